//! The parts of a failure's report that `stress` and `check` share.

use std::io::{self, Write};

use gridbench_definition::AnyInput;
use gridbench_stress::failure::Failure;

/// Every input within a judge's limits is shorter.
const LONGEST_INPUT_SHOWN: usize = 6000;

/// Prints the input, what `who` did with it, and its picture.
pub fn print_failure(out: &mut impl Write, who: &str, failure: &Failure) -> io::Result<()> {
    print_input(out, &failure.input)?;
    print_run(out, who, failure)?;
    writeln!(out, "\n{}", gridbench_draw::text(&failure.input.picture()))
}

/// Prints it as it is, so that it can be copied.
pub fn print_input(out: &mut impl Write, input: &AnyInput) -> io::Result<()> {
    match input.to_string() {
        text if text.len() <= LONGEST_INPUT_SHOWN => writeln!(out, "{text}"),
        text => writeln!(out, "(an input of {} bytes)\n", text.len()),
    }
}

/// Prints both answers, and the standard error of `who`.
pub fn print_run(out: &mut impl Write, who: &str, failure: &Failure) -> io::Result<()> {
    let [did, expected] = failure.contrast();
    writeln!(out, "The answer is {expected}, and {who} {did}.")?;
    let stderr = failure.run.stderr.trim_end();
    if !stderr.is_empty() {
        writeln!(out, "Its standard error:")?;
    }
    for line in stderr.lines() {
        // A control character could take over the terminal.
        writeln!(out, "  {}", line.replace(|it: char| it.is_control() && it != '\t', "\u{FFFD}"))?;
    }
    Ok(())
}
