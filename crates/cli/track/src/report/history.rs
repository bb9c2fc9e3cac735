//! How a variant's instructions have moved from record to record.

use gridbench_measure::statistics::Ratios;
use gridbench_measure::{Table, ranking, units};
use plotters::prelude::BindKeyPoints;

use super::charts::{self, Axis, Line};
use super::page::{File, Page, commit};
use crate::diff::pairs;
use crate::{Error, Record};

pub(super) const PAGE: &str = "instruction-history";
/// The most commits that can be named under a history chart.
const MOST_COMMITS: usize = 6;

pub(super) fn page(newest: &Record, records: &[Record]) -> Result<Vec<File>, Error> {
    let mut page = Page::details(newest, PAGE, "History");
    page.add(
        "History is kept in instructions, because records come from different days and \
             machines. A change is the geometric mean over the cases that neighbouring records \
             share. A new compiler or SIMD level moves it too.",
    );
    let mut table = Table::new(5, ["date", "commit", "compiler", "CPU", "counted with"]);
    for it in records.iter().rev() {
        let machine = [&it.compiler, &it.cpu, &it.counted_simd].map(String::clone);
        table.row([it.date.clone(), commit(it)].into_iter().chain(machine));
    }
    page.add(table.markdown());

    let header = ["problem", "variant", "cases", "last change", "in all"];
    let mut table = Table::new(2, header);
    for (problem, cases) in ranking::by_problem(&newest.cases) {
        let mut lines = Vec::new();
        for variant in ranking::benchmarks(cases) {
            let counts = counts(newest, problem, &variant.label());
            if counts.is_empty() {
                continue;
            }
            let index = index(records, problem, &variant.label());
            let changes = match index[..] {
                [.., (_, before), (_, now)] => [now / before, now].map(units::change),
                _ => ["new", ""].map(String::from),
            };
            let cases = counts.len().to_string();
            table.row([problem.into(), variant.title(), cases].into_iter().chain(changes));
            lines.push(Line::of(&variant.variant, variant.title(), index));
        }
        if lines.iter().any(|line| line.data.len() > 1) {
            chart(&mut page, problem, records, &lines)?;
        }
    }
    page.add(table.markdown());
    Ok(page.finish())
}

fn chart(
    page: &mut Page<'_>,
    problem: &str,
    records: &[Record],
    lines: &[Line<usize>],
) -> Result<(), Error> {
    let labelled = (0..records.len()).rev().step_by(records.len().div_ceil(MOST_COMMITS));
    let x = Axis {
        title: "record",
        range: (0..records.len() - 1).with_key_points(labelled.collect()),
        label: &|&at| records[at].short_commit().to_owned(),
    };
    let title = format!("{problem}: instructions from record to record");
    let y: (_, fn(f64) -> _) = ("against its first record", |it| charts::tick(it) + "x");
    let svg = charts::lines(&title, x, y, lines, &[])?.svg;
    page.chart(&format!("{problem}-history"), &title, svg);
    Ok(())
}

/// For each record that counted `label` on `problem`: its place, and the instructions relative to
/// the first such record.
///
/// Cases come and go, so each step is the geometric mean over the cases that two neighbours share,
/// and the steps are multiplied. Where they share none, the history starts again.
fn index(records: &[Record], problem: &str, label: &str) -> Vec<(usize, f64)> {
    let mut points: Vec<(usize, f64)> = Vec::new();
    for (at, record) in records.iter().enumerate() {
        if counts(record, problem, label).is_empty() {
            continue;
        }
        let level = points.last().and_then(|&(earlier, level)| {
            let shared = pairs(&records[earlier].cases, &record.cases)
                .filter(|(case, _, new)| case.problem == problem && new.label() == label);
            let steps =
                shared.filter_map(|(_, old, new)| Some(new.instructions? / old.instructions?));
            Some(level * Ratios::of(steps)?.mean)
        });
        if level.is_none() {
            points.clear();
        }
        points.push((at, level.unwrap_or(1.0)));
    }
    points
}

/// The instructions of `label` on each case of `problem` that has them.
fn counts(record: &Record, problem: &str, label: &str) -> Vec<f64> {
    let cases = record.cases.iter().filter(|case| case.problem == problem);
    cases.filter_map(|case| case.result(label)?.instructions).collect()
}
