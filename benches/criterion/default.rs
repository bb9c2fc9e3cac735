//! A plain `cargo bench`: every case within the judge's limits, and a few larger ones.

fn main() -> std::process::ExitCode {
    gridbench_commands::bench(gridbench_problems::definitions(), &|case| case.is_default)
}
