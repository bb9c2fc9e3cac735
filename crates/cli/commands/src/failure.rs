//! The parts of a failure's report that `stress` and `check` share.

use std::io::{self, Write};

use gridbench_stress::failure::Failure;

/// An input is shown if it fits on about a screen, as a 50 x 50 map does.
const MOST_INPUT_BYTES: usize = 6000;
const MOST_INPUT_LINES: usize = 55;
const STDERR_LINES_AT_EACH_END: usize = 15;

/// Prints the input as `text`, what `who` did with it, and its picture.
pub fn print_failure(
    out: &mut impl Write,
    who: &str,
    text: &str,
    failure: &Failure,
) -> io::Result<()> {
    print_input(out, text)?;
    print_run(out, who, failure)?;
    writeln!(out, "\n{}", gridbench_draw::brief_text(&failure.input.picture()))
}

/// Prints it as it is, so that it can be copied.
pub fn print_input(out: &mut impl Write, text: &str) -> io::Result<()> {
    match (text.lines().count(), text.len()) {
        (..=MOST_INPUT_LINES, ..=MOST_INPUT_BYTES) => writeln!(out, "{text}"),
        (lines, bytes) => writeln!(out, "(an input of {bytes} bytes, in {lines} lines)\n"),
    }
}

/// Prints both answers, and the standard error of `who`.
pub fn print_run(out: &mut impl Write, who: &str, failure: &Failure) -> io::Result<()> {
    let [did, expected] = failure.contrast();
    writeln!(out, "The answer is {expected}, and {who} {did}.")?;
    if failure.lacks_only_digits() {
        writeln!(
            out,
            "It is right as far as it goes, but has too few digits: a number without a point"
        )?;
        writeln!(out, "is taken to be whole. Print a fixed number of decimals, as `%.6f` does.")?;
    }
    if failure.comes_and_goes {
        writeln!(out, "The failure comes and goes: it also passes this input, when run alone.")?;
        writeln!(out, "If its runs share a file outside their folders, give --threads 1.")?;
    }
    if let Some(file) = &failure.run.access.other_answer_file {
        writeln!(out, "If its answer is what it writes to {file:?}, name that with --output.")?;
    }
    print_stderr(out, &failure.run.stderr)
}

/// Prints a program's standard error, if there is any.
pub fn print_stderr(out: &mut impl Write, stderr: &str) -> io::Result<()> {
    let stderr = stderr.trim_end();
    if !stderr.is_empty() {
        writeln!(out, "Its standard error:")?;
    }
    let mut lines: Vec<_> = stderr.lines().collect();
    let middle = STDERR_LINES_AT_EACH_END..lines.len().saturating_sub(STDERR_LINES_AT_EACH_END);
    if middle.len() > 1 {
        lines.splice(middle, ["[lines left out]"]);
    }
    for line in lines {
        // A control character could take over the terminal.
        writeln!(out, "  {}", line.replace(|it: char| it.is_control() && it != '\t', "\u{FFFD}"))?;
    }
    Ok(())
}
