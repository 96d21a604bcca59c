#!/bin/bash
# Builds the fuzzers with the compiler and flags in CXX, CXXFLAGS and LIB_FUZZING_ENGINE. Every
# library that they use is compiled here from headers, so any standard library will do.
set -euo pipefail

cmake -S . -B "$WORK/build" -G Ninja -DCMAKE_BUILD_TYPE=None -DC3_FUZZ=EXTERNAL -DC3_INSTALL=OFF
cmake --build "$WORK/build" --target fuzzers

for program in "$WORK"/build/bin/*_fuzzer; do
  name=$(basename "$program")
  cp "$program" "$OUT/"
  zip -qj "$OUT/${name}_seed_corpus.zip" "corpus/fuzz/${name%_fuzzer}"/*
  printf '[libfuzzer]\nmax_len = 600\n' >"$OUT/$name.options"
  if [[ $name == read_* ]]; then
    cp fuzz/text.dict "$OUT/$name.dict"
  fi
done
