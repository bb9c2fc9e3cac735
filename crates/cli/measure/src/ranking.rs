//! The ranking of a problem's variants: their times, their speed-ups and each case's winner.

use std::iter;

use crate::figure::is_reduced;
use crate::statistics::Ratios;
use crate::{CaseResults, Kind, Measurement, Table, units};

/// How to read a [`table`].
pub const LEGEND: &str = "Times are for one input, on one thread unless marked @N. The winner is \
    the fastest exact variant on one thread. Speed-ups are over the variant in their heading, where it ran. Their \
    mean is geometric, and only for a variant that ran on all those cases.";

/// The cases of each problem, which stand together.
pub fn by_problem(cases: &[CaseResults]) -> impl Iterator<Item = (&str, &[CaseResults])> {
    cases.chunk_by(|a, b| a.problem == b.problem).map(|cases| (cases[0].problem.as_str(), cases))
}

/// One problem's cases of each size, which stand together.
pub fn by_size(cases: &[CaseResults]) -> impl Iterator<Item = &[CaseResults]> {
    cases.chunk_by(|a, b| a.size == b.size)
}

/// One result for each label that occurs in `cases`: variants first, in the order of their table.
pub fn benchmarks(cases: &[CaseResults]) -> Vec<&Measurement> {
    let mut found: Vec<&Measurement> = Vec::new();
    for case in cases {
        // A newcomer goes before the next one of its case that has a place already.
        let mut place = found.len();
        for result in case.results.iter().rev().filter(|it| !is_reduced(&it.variant, it.kind)) {
            match found.iter().position(|known| known.label() == result.label()) {
                Some(known) => place = known,
                None => found.insert(place, result),
            }
        }
    }
    found.sort_by_key(|it| (!matches!(it.kind, Kind::Exact | Kind::Inexact), it.threads));
    found
}

/// The speed-ups of `label` over the baseline, if it ran on every case that the baseline did. A mean
/// over other cases could not be set beside the rest.
fn speed_ups(cases: &[CaseResults], label: &str, baseline: &str) -> Option<Ratios> {
    let shared = cases.iter().filter(|case| case.time(baseline).is_some());
    Ratios::of(shared.map(|case| case.speed_up(label, baseline)).collect::<Option<Vec<_>>>()?)
}

/// A row for each of one problem's `cases`, and after each size the speed-ups at that size.
pub fn table(cases: &[CaseResults]) -> Table {
    let benchmarks = benchmarks(cases);
    // The first variant that ran, which is the oracle unless that was left out.
    let has_run = |label: &String| cases.iter().any(|case| case.time(label).is_some());
    let baseline = &benchmarks
        .iter()
        .filter(|it| it.kind != Kind::Reader)
        .map(|it| it.label())
        .find(has_run)
        .unwrap_or_default();
    let over = if baseline.is_empty() { "speed-up".to_owned() } else { format!("over {baseline}") };
    let header = ["case".to_owned(), "winner".to_owned(), over];
    let mut table = Table::new(2, header.into_iter().chain(benchmarks.iter().map(|it| it.title())));
    for cases in by_size(cases) {
        for case in cases {
            let winner = case.fastest(|it| it.kind == Kind::Exact).map_or("", |(name, _)| name);
            let speed_up = case.speed_up(winner, baseline).map(units::ratio).unwrap_or_default();
            let times =
                benchmarks.iter().map(|it| cell(case, it, |it| it.median_ns().map(units::time)));
            table.row([row_name(case), winner.to_owned(), speed_up].into_iter().chain(times));
        }
        if cases.iter().filter_map(|case| case.time(baseline)).count() < 2 {
            continue;
        }
        let mut summary = |name: &str, pick: fn(Ratios) -> f64| {
            let cells = benchmarks.iter().map(|it| {
                let ratios =
                    speed_ups(cases, &it.label(), baseline).filter(|_| it.kind != Kind::Reader);
                ratios.map(pick).map(units::ratio).unwrap_or_default()
            });
            table.row([name, "", ""].map(String::from).into_iter().chain(cells));
        };
        summary("= mean speed-up", |ratios| ratios.mean);
        summary("= worst speed-up", |ratios| ratios.least);
    }
    table
}

/// A [`table`] for each problem, timed at the SIMD level `simd`, and then how to read them.
pub fn tables(cases: &[CaseResults], simd: &str) -> String {
    let tables = by_problem(cases)
        .map(|(problem, cases)| format!("\n{problem} (SIMD level {simd})\n{}\n", table(cases)));
    tables.chain(cases.first().map(|_| format!("\n{LEGEND}\n"))).collect()
}

/// The instructions of each benchmark on each of one problem's `cases`.
pub fn counts(cases: &[CaseResults]) -> Table {
    let benchmarks = benchmarks(cases);
    let titles = benchmarks.iter().map(|it| it.title());
    let mut table = Table::new(1, iter::once("case".to_owned()).chain(titles));
    for case in cases {
        let cells =
            benchmarks.iter().map(|it| cell(case, it, |it| it.instructions.map(units::number)));
        table.row(iter::once(row_name(case)).chain(cells));
    }
    table
}

fn row_name(case: &CaseResults) -> String {
    format!("{}/{}", case.family, case.size)
}

/// What `show` makes of the benchmark's result on `case`, or why there is none.
fn cell(
    case: &CaseResults,
    benchmark: &Measurement,
    show: fn(&Measurement) -> Option<String>,
) -> String {
    let label = benchmark.label();
    let skip = || case.skipped.iter().find(|it| it.variant == label).map(|it| it.reason.clone());
    case.result(&label).and_then(show).or_else(skip).unwrap_or_default()
}
