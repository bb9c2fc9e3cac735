name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
        with:
          # The instruction gate builds the commit of the newest record.
          fetch-depth: 0
      - run: sudo apt-get update && sudo apt-get install --yes valgrind
      # A fixed compiler, so that a new release's lints do not fail an unrelated change.
      - run: |
          rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
          rustup default 1.95
          rustup target add wasm32-unknown-unknown x86_64-pc-windows-msvc aarch64-apple-darwin
      - run: .ci/full

  # These systems have no valgrind, so they get the tests and one sample of some benches.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      # Some tests compare the bytes of files in the repository.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - run: |
          rustup toolchain install 1.95 --profile minimal
          rustup default 1.95
      - run: cargo test --locked
      # Git's shell on Windows would take a filter that starts with `/` for a path.
      - run: cargo bench --locked -- --test '(open|maze)/'
