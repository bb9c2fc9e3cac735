# Fails a pull request that is slower, adds heap, or spoils an answer. The job's summary says why.
# The `gridbench` dependency in Cargo.toml must be one that the runner can get, such as `git = "URL"`.
name: gridbench

on: pull_request

permissions:
  contents: read

jobs:
  diff:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          # The pull request merged into its base, and that base.
          fetch-depth: 2
      - run: sudo apt-get update && sudo apt-get install --yes valgrind
      # Naming the shell turns on `pipefail`, without which `tee` would hide a failure.
      - shell: bash
        run: cargo run --release -- diff --base HEAD^ --markdown | tee -a "$GITHUB_STEP_SUMMARY"
