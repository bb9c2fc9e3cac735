//! `check` for the variants of one problem.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use gridbench_definition::suite::TestInput;
use gridbench_definition::{AnyVariant, Scope, patience};
use gridbench_stress::cross_check::{Checker, Miss, Tallies, Tally};
use gridbench_stress::failure::Failure;
use gridbench_stress::outcome::Fault;
use gridbench_stress::search::Search;
use gridbench_stress::tester::Solution;

use super::report_answer_files;
use crate::failure::print_failure;
use crate::files::Inputs;
use crate::terminal::{note, progress};
use crate::verdict::Verdict;

/// Checks `files`, or without any, the built-in inputs. `verdict` is filled before anything is printed.
pub fn check(
    mut checker: Checker,
    reader: &Inputs,
    files: &[PathBuf],
    seed: u64,
    verdict: &mut Verdict,
) -> Result<()> {
    let problem = checker.problem;
    let (mut tallies, mut with_answer) = (checker.no_tallies(), 0);
    if files.is_empty() {
        for set in problem.suite(seed) {
            let bar = progress(format!("{}: {}", problem.name, set.name), set.slots);
            tallies = tallies.merge(checker.check_set(&set, &|| bar.inc(1)));
        }
    } else {
        checker.patience = patience::LONG;
        let mut remark = None;
        for file in progress(problem.name, files.len()).wrap_iter(files.iter()) {
            let (input, answer) = reader.read_test(problem, file)?;
            with_answer += usize::from(answer.is_some());
            remark = remark.or_else(|| (problem.scenarios?.remark)(&input));
            checker.check(
                &TestInput { origin: file.display().to_string(), input, answer },
                &mut tallies,
            );
        }
        remark.into_iter().for_each(note);
    }
    let mut own = Verdict::default();
    for tally in &tallies.variants {
        own.tested(problem.name, tally.agreed + tally.missed);
        own.found(if tally.variant.is_exact { tally.missed } else { 0 });
    }
    if tallies.unchecked > 0 && !files.is_empty() {
        own.could_not_test(
            problem.name,
            "no reference solver ends in time, and there is no answer file",
        );
    }
    let word = own.to_string();
    verdict.merge(own);
    let out = &mut anstream::stdout();
    print_tallies(out, &word, &checker, &tallies)?;
    if !files.is_empty() {
        report_answer_files(with_answer, files.len())?;
    }
    for Tally { variant, first_miss, .. } in &tallies.variants {
        let Some(miss) = first_miss else { continue };
        print_miss(out, variant, miss)?;
        // The built-in inputs are known to defeat an inexact variant.
        if variant.is_exact || !files.is_empty() {
            print_shrunk(out, variant, miss, seed)?;
        }
    }
    Ok(())
}

fn print_tallies(
    out: &mut impl Write,
    verdict: &str,
    checker: &Checker,
    tallies: &Tallies,
) -> io::Result<()> {
    let levels: Vec<_> = checker.levels.iter().map(|level| level.name()).collect();
    writeln!(out, "{}: {verdict} (SIMD levels: {})", checker.problem.name, levels.join(", "))?;
    let width = tallies.variants.iter().map(|it| it.variant.name.len()).fold(17, usize::max);
    for tally in &tallies.variants {
        let label = if tally.variant.is_exact { "" } else { " (inexact)" };
        writeln!(out, "  {:<width$} {}", format!("{}{label}", tally.variant.name), counts(tally))?;
    }
    if tallies.unchecked > 0 {
        writeln!(out, "  inputs not checked, as no reference ends in time: {}", tallies.unchecked)?;
    }
    Ok(())
}

fn counts(tally: &Tally) -> String {
    let others = [
        (tally.missed, if tally.variant.is_exact { "WRONG" } else { "missed" }),
        (tally.not_applicable, "skipped as not applicable"),
        (tally.too_slow, "skipped as too slow"),
    ];
    let others = others.into_iter().filter(|&(count, _)| count > 0);
    others.fold(format!("{:>7} agree", tally.agreed), |line, (count, what)| {
        format!("{line}, {count} {what}")
    })
}

fn print_miss(out: &mut impl Write, variant: &AnyVariant, miss: &Miss) -> io::Result<()> {
    let ([did, expected], reference) =
        (miss.failure.contrast(), miss.reference.unwrap_or("the known answer"));
    let kind = match (variant.is_exact, miss.depends_on_level) {
        (false, _) => "an inexact miss".to_owned(),
        (true, true) => format!("wrong at {}", miss.level),
        (true, false) => "wrong".to_owned(),
    };
    writeln!(
        out,
        "  {} {did} and {reference} {expected} ({kind}) on: {}",
        variant.name, miss.origin
    )
}

fn print_shrunk(
    out: &mut impl Write,
    variant: &'static AnyVariant,
    miss: &Miss,
    seed: u64,
) -> Result<()> {
    let found @ Failure { input, fault, .. } = &miss.failure;
    // A variant that hangs cannot be ended, and so is not run again.
    let shrunk = if *fault == Fault::TimeOut {
        Some(found.clone())
    } else {
        let scope =
            Scope { size: Some(input.size()), has_guarantees: false, ..Scope::of(input.problem) };
        let search = Search { scope, seed, time: Duration::ZERO, shrink_time: None };
        search.shrink_found(Solution::Variant(variant, miss.level), found)?
    };
    if let Some(shrunk) = shrunk {
        writeln!(
            out,
            "\nFirst found at {}; after shrinking, {}:\n",
            input.size(),
            shrunk.input.size()
        )?;
        print_failure(out, variant.name, &shrunk.input.to_string(), &shrunk)?;
    }
    Ok(())
}
