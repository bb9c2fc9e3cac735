//! `check` for the variants of one problem.
//!
//! The check is incomplete, which gives status 2, in these cases:
//!
//! - On the built-in inputs, a variant was skipped on every one. A slow variant may skip the large
//!   ones.
//! - A file cannot be read, or has neither an answer file nor a reference that ends in time.
//! - The problem asks about pairs, and no file has a pair.
//! - The default variant, a named one or an outside crate's is too slow for a file, or takes none
//!   of the files.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use gridbench_definition::suite::TestInput;
use gridbench_definition::{AnyVariant, Scope, patience};
use gridbench_stress::cross_check::{Checker, Miss, Tallies, Tally};
use gridbench_stress::search::Search;
use gridbench_stress::tester::Solution;

use super::{Check, report_answer_files};
use crate::failure::print_failure;
use crate::files::NOTHING_TO_COMPARE;
use crate::terminal::{note, progress};
use crate::verdict::Verdict;

/// Checks `files`, or without any, the built-in inputs. `verdict` is filled before anything is printed.
pub fn check(
    command: &Check,
    mut checker: Checker,
    files: &[PathBuf],
    verdict: &mut Verdict,
) -> Result<()> {
    let (problem, seed) = (checker.problem, command.seed);
    let (mut own, mut tallies, mut with_answer) = (Verdict::default(), checker.no_tallies(), 0);
    // On files, which may be large, the slower built-in variants run only if they can.
    let is_asked_for = |variant: &AnyVariant| {
        let is_default = variant.name == problem.default_variant().name;
        files.is_empty() || !command.variants.is_empty() || variant.is_added || is_default
    };
    if files.is_empty() {
        for set in problem.suite(seed) {
            let bar = progress(format!("{}: {}", problem.name, set.name), set.slots);
            tallies = tallies.merge(checker.check_set(&set, &|| bar.inc(1)));
        }
        tallies = tallies.merge(checker.check_large_maps(seed));
    } else {
        checker.patience = patience::LONG;
        let mut remark = None;
        for file in progress(problem.name, files.len()).wrap_iter(files.iter()) {
            let Some((input, answer)) = command.inputs.read_or_note_gap(problem, file, &mut own)
            else {
                continue;
            };
            with_answer += usize::from(answer.is_some());
            remark = remark.or_else(|| (problem.scenarios?.remark)(&input));
            let (origin, mut on_file) = (file.display().to_string(), checker.no_tallies());
            checker.check(&TestInput { origin: origin.clone(), input, answer }, &mut on_file);
            if on_file.unchecked > 0 {
                own.could_not_test(&origin, "no reference ends in time, and it has no answer file");
            }
            for it in
                on_file.variants.iter().filter(|it| it.too_slow > 0 && is_asked_for(it.variant))
            {
                own.could_not_test(format_args!("{} on {origin}", it.variant.name), "too slow");
            }
            tallies = tallies.merge(on_file);
        }
        remark.into_iter().for_each(note);
        if tallies.empty == files.len() as u64 {
            own.could_not_test(problem.name, NOTHING_TO_COMPARE);
        }
    }
    enter(&mut own, problem.name, &tallies, &is_asked_for);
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

/// Enters the tallies in the account. A variant that was asked for must be tested on some input.
fn enter(
    verdict: &mut Verdict,
    problem: &str,
    tallies: &Tallies,
    is_asked_for: &dyn Fn(&AnyVariant) -> bool,
) {
    for &Tally { variant, agreed, missed, failed, too_slow, not_applicable, .. } in
        &tallies.variants
    {
        verdict.tested(problem, agreed + missed);
        verdict.found(failed);
        if agreed + missed == 0 && too_slow + not_applicable > 0 && is_asked_for(variant) {
            verdict.could_not_test(
                format_args!("{problem}'s {}", variant.name),
                "skipped on every input",
            );
        }
    }
    if let Some(reference) = tallies.broken_reference {
        verdict.could_not_test(problem, format_args!("the reference, {reference}, panics"));
    }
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
        (tally.missed, if tally.failed > 0 { "WRONG" } else { "missed" }),
        (tally.not_applicable, "skipped as not applicable"),
        (tally.too_slow, "skipped as too slow"),
    ];
    let others = others.into_iter().filter(|&(count, _)| count > 0);
    let largest = tally.largest.map(|size| format!("largest map {size}:")).unwrap_or_default();
    let agreed = format!("{largest:<22} {:>7} agree", tally.agreed);
    others.fold(agreed, |line, (count, what)| format!("{line}, {count} {what}"))
}

fn print_miss(out: &mut impl Write, variant: &AnyVariant, miss: &Miss) -> io::Result<()> {
    let [did, expected] = miss.failure.contrast();
    let source = match miss.reference {
        Some(name) => format!("the reference, {name}, gives"),
        None => "the known answer is".to_owned(),
    };
    let charge = match (variant.is_exact, miss.depends_on_level) {
        (false, _) => "is inexact".to_owned(),
        (true, true) => format!("is wrong at {}", miss.level),
        (true, false) => "is wrong".to_owned(),
    };
    let (name, origin) = (variant.name, &miss.origin);
    writeln!(out, "  {name} {charge}: it {did}, where {source} {expected}, on: {origin}")
}

fn print_shrunk(
    out: &mut impl Write,
    variant: &'static AnyVariant,
    miss: &Miss,
    seed: u64,
) -> Result<()> {
    let input = &miss.failure.input;
    let scope =
        Scope { size: Some(input.size()), has_guarantees: false, ..Scope::of(input.problem) };
    let search = Search { scope, seed, time: Duration::ZERO, shrink_time: None };
    let shrunk = search.shrink_found(Solution::Variant(variant, miss.level), &miss.failure)?;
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
