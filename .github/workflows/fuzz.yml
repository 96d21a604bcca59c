name: Continuous fuzzing

on:
  schedule:
    - cron: "17 */6 * * *"
  workflow_dispatch:

permissions: read-all

jobs:
  fuzz:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      max-parallel: 1
      matrix:
        include:
          - { sanitizer: address, mode: batch }
          - { sanitizer: undefined, mode: batch }
          - { sanitizer: address, mode: prune }
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
          sanitizer: ${{ matrix.sanitizer }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          fuzz-seconds: 1800
          mode: ${{ matrix.mode }}
          sanitizer: ${{ matrix.sanitizer }}
