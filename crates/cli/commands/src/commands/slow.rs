//! `stress --slow`: runs the search, and says what it found.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use gridbench_definition::AnyInput;
use gridbench_measure::units;
use gridbench_stress::slow::{Find, SlowResult, SlowSearch};
use gridbench_stress::tester::Solution;

use crate::failure::print_failure;
use crate::terminal::{note, spinner};
use crate::verdict::Verdict;

pub fn run(
    search: &SlowSearch<'_>,
    save: &dyn Fn(&AnyInput) -> Result<PathBuf>,
    verdict: &mut Verdict,
) -> Result<()> {
    if cfg!(debug_assertions) {
        note("this is a debug build, whose times mislead; use `cargo run --release`");
    }
    let spinner = spinner("searching");
    let result = search.run(&|| spinner.inc(1))?;
    spinner.finish_and_clear();
    let who = search.solution.name();
    match &result {
        SlowResult::Found { tried, gap, .. } => {
            verdict.tested(who, *tried);
            gap.iter().for_each(|gap| verdict.could_not_test(who, gap));
        }
        SlowResult::Failed(failure) => {
            search.solution.program().map(|it| it.rule_out_setup_fault(failure)).transpose()?;
            verdict.found(1);
        }
    }
    report(search, result, save)
}

fn report(
    search: &SlowSearch<'_>,
    result: SlowResult,
    save: &dyn Fn(&AnyInput) -> Result<PathBuf>,
) -> Result<()> {
    let (out, problem, who) =
        (&mut anstream::stdout(), search.problem.name, search.solution.name());
    let path = save(match &result {
        SlowResult::Found { slowest, .. } => &slowest.input,
        SlowResult::Failed(failure) => &failure.input,
    })?;
    match result {
        SlowResult::Found { slowest, family, tried, .. } => {
            let against = search.against.as_ref().map(Solution::name).unwrap_or_default();
            writeln!(out, "{problem}: the slowest of {tried} inputs is {}", slowest.input.size())?;
            writeln!(out, "On it, {who} takes {}.", times(&slowest, against))?;
            if let Some((family, find)) = family {
                writeln!(
                    out,
                    "On the slowest family, {family}, it takes {}.",
                    times(&find, against)
                )?;
            }
            writeln!(out, "\n{}", gridbench_draw::brief_text(&slowest.input.picture()))?;
        }
        SlowResult::Failed(failure) => {
            writeln!(out, "{problem}: {}; `stress` without --slow shrinks it\n", failure.fault)?;
            print_failure(out, who, &search.solution.text(&failure.input), &failure)?;
        }
    }
    Ok(writeln!(out, "Saved as {}.", path.display())?)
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
