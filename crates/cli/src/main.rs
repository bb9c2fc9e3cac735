//! The `gridbench` command.

gridbench::measure_heap!();

fn main() -> std::process::ExitCode {
    gridbench::Workbench::new().run()
}
