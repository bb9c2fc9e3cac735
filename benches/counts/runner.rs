//! The program that iai-callgrind's macros hand their benchmarks to.

fn main() -> anyhow::Result<()> {
    iai_callgrind_runner::runner::run()
}
