# Shared by the checks that plant a fault in a copy of the source.

# expect STATUS COMMAND...: runs it, shows what it prints and keeps that in $found.
expect() {
  local status=0
  "${@:2}" > "$found" || status=$?
  cat "$found"
  test "$status" -eq "$1" || { echo "expected status $1, not $status, of: ${*:2}"; exit 1; }
}

# plant FILE FUNCTION STATEMENT: makes the statement the first of that function.
plant() {
  sed -i "/fn $2(.*{\$/a $3" "$1"
}

# expect_named_slowdown CASE FILE FUNCTION GRIDBENCH...: an unchanged tree passes `diff` on the case,
# and with 5% more instructions in the function it fails, and names the cause first.
expect_named_slowdown() {
  local instructions
  expect 0 "${@:4}" diff --filter "^$1\$"
  instructions=$(sed -n 's/^totals: //p' "target/gridbench/profiles/head/$1.callgrind")
  plant "$2" "$3" 'planted_slowdown();'
  # A turn of the loop takes about four instructions.
  cat >> "$2" <<RUST
fn planted_slowdown() {
    let mut left = $((instructions * 5 / 100 / 4))_u64;
    while left > 0 {
        left = std::hint::black_box(left) - 1;
    }
}
RUST
  expect 1 "${@:4}" diff --counts-only --filter "^$1\$"
  grep -qE "$1 +more instructions +\+[4-6]\.[0-9]%" "$found"
  grep -A2 '^Functions behind the regressions' "$found" | tail -1 | grep -q '::planted_slowdown '
  git checkout --quiet "$2"
}
