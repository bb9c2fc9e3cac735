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
          rustup target add wasm32-unknown-unknown
      - run: .ci/full
