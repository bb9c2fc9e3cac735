//! `stress --slow`: runs the search, and says what it found.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use gridbench_definition::AnyInput;
use gridbench_measure::units;
use gridbench_stress::slow::{Find, SlowResult, SlowSearch};
use gridbench_stress::tester::Solution;

use super::Status;
use crate::failure::print_failure;
use crate::terminal::{note, spinner};

pub fn run(search: &SlowSearch<'_>, save: &dyn Fn(&AnyInput) -> Result<PathBuf>) -> Result<Status> {
    if cfg!(debug_assertions) {
        note("this is a debug build, whose times mislead; use `cargo run --release`");
    }
    let spinner = spinner("searching");
    let result = search.run(&|| spinner.inc(1))?;
    spinner.finish_and_clear();
    let (out, problem, who) =
        (&mut anstream::stdout(), search.problem.name, name(&search.solution));
    let (slowest, family, tried) = match result {
        SlowResult::Found { slowest, family, tried } => (slowest, family, tried),
        SlowResult::Failed(failure) => {
            search.solution.program().map(|it| it.rule_out_setup_fault(&failure)).transpose()?;
            let (path, text) = (save(&failure.input)?, search.solution.text(&failure.input));
            let printed =
                writeln!(out, "{problem}: {}; `stress` without --slow shrinks it\n", failure.fault)
                    .and_then(|()| print_failure(out, who, &text, &failure))
                    .and_then(|()| writeln!(out, "Saved as {}.", path.display()));
            return Status::of(false, printed);
        }
    };
    let path = save(&slowest.input)?;
    let against = search.against.as_ref().map(name).unwrap_or_default();
    writeln!(out, "{problem}: the slowest of {tried} inputs is {}", slowest.input.size())?;
    writeln!(out, "On it, {who} takes {}.", times(&slowest, against))?;
    if let Some((family, find)) = family {
        writeln!(out, "On the slowest family, {family}, it takes {}.", times(&find, against))?;
    }
    writeln!(
        out,
        "\n{}\nSaved as {}.",
        gridbench_draw::brief_text(&slowest.input.picture()),
        path.display()
    )?;
    Ok(Status::Fine)
}

fn name(solution: &Solution<'_>) -> &'static str {
    solution.variant().map_or("the program", |variant| variant.name)
}

fn times(find: &Find, against: &str) -> String {
    let time = |time: Duration| units::time(time.as_nanos() as f64);
    let relative = find.other_time.map(|other| {
        format!(
            ", {} the {} of {against}",
            units::ratio(find.time.div_duration_f64(other)),
            time(other)
        )
    });
    format!(
        "{}{}{}",
        if find.was_given_up { "over " } else { "" },
        time(find.time),
        relative.unwrap_or_default()
    )
}
