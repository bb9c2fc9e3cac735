//! The `gridbench` command.

fn main() -> std::process::ExitCode {
    gridbench::Workbench::new().run()
}
