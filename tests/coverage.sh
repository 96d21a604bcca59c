#!/usr/bin/env bash
# coverage.sh BUILD CLANG_VERSION: replays the corpus, and lists each branch of lib/linearize that it misses.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
build=$1

rm -rf "$build/profiles"
LLVM_PROFILE_FILE="$build/profiles/%p.profraw" ctest --test-dir "$build" -R '^replay[.]' --no-tests=error --quiet
"llvm-profdata-$2" merge -o "$build/corpus.profdata" "$build"/profiles/*.profraw

objects=("$build/bin/c3check")
for program in "$build"/bin/*_replay; do objects+=(-object "$program"); done
# Half of the branches in invariants.cpp are taken only when the engine is broken.
cover() {
  "llvm-cov-$1" "$2" "${objects[@]}" -instr-profile "$build/corpus.profdata" "${@:3}" \
    -ignore-filename-regex 'invariants[.]cpp' -sources lib/linearize lib/explain
}

cover "$2" report -show-region-summary=false
# A branch of a template or inline function counts as taken if any copy of it is.
cover "$2" show -show-branches=count | awk '
  /^\/.*:$/ { file = $0; sub(/.*\//, "", file) }
  /Branch \(.*True:/ {
    match($0, /\([0-9]+:[0-9]+\)/)
    place = file substr($0, RSTART + 1, RLENGTH - 2)
    seen[place]
    if ($0 !~ /True: 0,/) taken[place]
    if ($0 !~ /False: 0\]/) passed[place]
  }
  END {
    for (place in seen) {
      total++
      if (!(place in taken) || !(place in passed)) { print place, "is never", (place in taken ? "false" : "true"); missed++ }
    }
    print total - missed, "of", total, "conditions go both ways"
  }'
