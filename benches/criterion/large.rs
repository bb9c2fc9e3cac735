//! `cargo bench --bench large`: every case above the judge's size.

mod suite;

use gridbench_generators::cases::Scale;

fn main() {
    suite::run(|case| case.scale > Scale::Judge)
        .unwrap_or_else(|error| gridbench_benches::exit(&error));
}
