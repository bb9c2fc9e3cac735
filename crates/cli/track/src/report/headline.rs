//! The few figures that the README and the results open with.

use std::collections::BTreeSet;

use gridbench_measure::{CaseResults, Table, ranking, units};

use super::charts::{self, Series};
use super::page::{chart_path, circumstances};
use super::speed_up::{SpeedUp, best_peer_time};
use crate::{Error, Record};

pub(super) const CHART: &str = "headline";
pub(super) const TITLE: &str = "Speed-ups on one thread";
/// The best plain search. A record that lacks it has only its oracle to measure against.
const BASELINE: &str = "queue";
const BEST_PEER: &str = "the best peer";
/// For the two rivals, places in the palette.
const COLOURS: [usize; 2] = [4, 3];

/// One variant against its two rivals, on one set of cases.
struct Row<'a> {
    /// The problem, and the variant unless it is the default.
    subject: String,
    /// The plain search, and the best peer. An added variant has the default in place of a peer.
    rivals: [&'a str; 2],
    /// Only over a rival that ran on all of the cases.
    speed_ups: [Option<SpeedUp<'a>>; 2],
    cases: Vec<&'a CaseResults>,
    all_cases: usize,
}

fn rows(record: &Record) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for (problem, all) in ranking::by_problem(&record.cases) {
        let CaseResults { oracle, default_variant, added_variants, .. } = &all[0];
        let has_baseline = all.iter().any(|case| case.time(BASELINE).is_some());
        let baseline = if has_baseline { BASELINE } else { oracle };
        if added_variants.is_empty() {
            rows.extend(rows_of(problem, default_variant, [baseline, BEST_PEER], all));
        }
        for variant in added_variants {
            rows.extend(rows_of(
                &format!("{problem}: {variant}"),
                variant,
                [baseline, default_variant],
                all,
            ));
        }
    }
    rows
}

/// A row for the cases on which the first rival ran, one for those of both, and one for the rest.
fn rows_of<'a>(
    subject: &str,
    variant: &str,
    rivals: [&'a str; 2],
    all: &'a [CaseResults],
) -> Vec<Row<'a>> {
    let ratio = |case: &CaseResults, rival: &str| {
        let time = if rival == BEST_PEER { best_peer_time(case) } else { case.time(rival) };
        Some(time? / case.time(variant)?)
    };
    let sets: [fn([bool; 2]) -> bool; 3] =
        [|ran| ran[0], |ran| ran == [true, true], |ran| ran == [false, true]];
    let mut rows = Vec::from(sets.map(|is_in| {
        let cases: Vec<_> =
            all.iter().filter(|case| is_in(rivals.map(|it| ratio(case, it).is_some()))).collect();
        let over = |rival| SpeedUp::of(cases.iter().copied(), |case| ratio(case, rival));
        let speed_ups = rivals.map(|rival| over(rival).filter(|it| it.cases == cases.len()));
        Row { subject: subject.to_owned(), rivals, speed_ups, cases, all_cases: all.len() }
    }));
    rows.retain(|row| !row.cases.is_empty());
    rows.dedup_by(|a, b| a.cases == b.cases);
    rows
}

/// The table, and how to read it.
pub(super) fn text(record: &Record) -> String {
    let rows = rows(record);
    let names = [0, 1].map(|at| {
        let having = rows.iter().filter(|row| row.speed_ups[at].is_some());
        Vec::from_iter(having.map(|row| row.rivals[at]).collect::<BTreeSet<_>>())
    });
    let columns = [0, 1].into_iter().filter(|&at| !names[at].is_empty());
    let headings = columns.clone().map(|at| format!("Over {}", names[at].join(" or ")));
    let header = ["Problem", "Cases", "Sizes"].map(String::from);
    let mut table = Table::new(5, header.into_iter().chain(headings));
    for Row { subject, rivals, speed_ups, cases, all_cases } in rows {
        let mut sizes: Vec<_> = cases.iter().map(|case| case.size.as_str()).collect();
        sizes.dedup();
        let cell = |at: usize| {
            let Some(it) = &speed_ups[at] else { return String::new() };
            let [mean, worst] = [it.ratios.mean, it.ratios.least].map(units::rough_ratio);
            let over =
                if names[at].len() > 1 { format!(" over {}", rivals[at]) } else { String::new() };
            format!("{mean}{over}; at worst {worst}, on {}", it.worst_name())
        };
        let start = [subject, format!("{} of {all_cases}", cases.len()), sizes.join(", ")];
        table.row(start.into_iter().chain(columns.clone().map(cell)));
    }
    format!(
        "{}\n\nThese are speed-ups on one thread, as geometric means, of the default variant unless \
         another is named. The figures of a row are over the same cases, and those of different rows \
         are not. A cell is empty where the rival did not run on all of them.",
        table.markdown()
    )
}

/// Each subject's first row, so that its bars are over the same cases, the worst among them.
pub(super) fn chart(record: &Record) -> Result<String, Error> {
    let (mut rows, mut series) = (rows(record), Vec::new());
    rows.dedup_by(|a, b| a.subject == b.subject);
    for row in rows {
        for ((speed_up, rival), colour) in row.speed_ups.iter().zip(row.rivals).zip(COLOURS) {
            let name = format!("{} ({} cases) over {rival}", row.subject, row.cases.len());
            series.extend(speed_up.as_ref().map(|it| Series { name, colour, data: it.ratios }));
        }
    }
    charts::speed_ups(TITLE, "geometric mean, and worst to best case", &series)
}

/// What stands between the README's markers.
pub(super) fn for_readme(record: &Record) -> String {
    format!(
        "![{TITLE}](results/{})\n\n{} {} [The full results](results/README.md) include the cases \
         that we lose.",
        chart_path(CHART),
        text(record),
        circumstances(record)
    )
}
