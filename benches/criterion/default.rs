//! A plain `cargo bench`: every case within the judge's limits, and a few larger ones.

mod suite;

fn main() {
    suite::run(|case| case.is_default).unwrap_or_else(|error| gridbench_benches::exit(&error));
}
