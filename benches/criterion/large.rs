//! `cargo bench --bench large`: every case above the judge's size.

use gridbench_definition::cases::Scale;

fn main() -> std::process::ExitCode {
    gridbench_commands::bench(gridbench_problems::definitions(), &|case| case.scale > Scale::Judge)
}
