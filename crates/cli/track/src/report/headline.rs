//! The few figures that the README and the results open with.

use std::collections::BTreeSet;

use gridbench_draw::variant_colour;
use gridbench_measure::{CaseResults, Table, ranking, units};

use super::charts::{self, Series};
use super::page::{chart_path, circumstances};
use super::speed_up::{SpeedUp, best_peer_time};
use crate::{Error, Record};

pub(super) const CHART: &str = "headline";
pub(super) const TITLE: &str = "Speed-ups on one thread";
const BEST_PEER: &str = "the best peer";
/// The colour of the peers, which no variant has.
const PEERS_COLOUR: u32 = 0x5F7F95;

/// One variant and its two rivals, on all the cases of a problem.
struct Subject<'a> {
    /// The problem, and the variant unless it is the default.
    name: String,
    variant: &'a str,
    /// The plain search, and the best peer. An added variant has the default in place of a peer.
    rivals: [&'a str; 2],
    cases: &'a [CaseResults],
}

impl Subject<'_> {
    fn speed_up(&self, case: &CaseResults, rival: &str) -> Option<f64> {
        let time = if rival == BEST_PEER { best_peer_time(case) } else { case.time(rival) };
        Some(time? / case.time(self.variant)?)
    }
}

/// A subject on one set of cases.
struct Row<'a> {
    subject: String,
    rivals: [&'a str; 2],
    /// Only over a rival that ran on all of the cases.
    speed_ups: [Option<SpeedUp<'a>>; 2],
    cases: Vec<&'a CaseResults>,
    all_cases: usize,
}

/// The best plain search of `problem`. A record that lacks it has only its oracle to measure against.
fn baseline<'a>(problem: &str, cases: &'a [CaseResults]) -> &'a str {
    let plain = match problem {
        // Where steps differ in cost, a queue will not do.
        "octile" => "astar",
        "terrain" => "buckets",
        _ => "queue",
    };
    if cases.iter().any(|case| case.time(plain).is_some()) { plain } else { &cases[0].oracle }
}

/// Each problem's default variant, or else those that were added to it.
fn subjects(record: &Record) -> Vec<Subject<'_>> {
    let mut subjects = Vec::new();
    for (problem, cases) in ranking::by_problem(&record.cases) {
        let CaseResults { default_variant, added_variants, .. } = &cases[0];
        let baseline = baseline(problem, cases);
        if added_variants.is_empty() {
            let (name, rivals) = (problem.to_owned(), [baseline, BEST_PEER]);
            subjects.push(Subject { name, variant: default_variant, rivals, cases });
        }
        for variant in added_variants {
            let (name, rivals) = (format!("{problem}: {variant}"), [baseline, default_variant]);
            subjects.push(Subject { name, variant, rivals, cases });
        }
    }
    subjects
}

fn rows(record: &Record) -> Vec<Row<'_>> {
    subjects(record).iter().flat_map(rows_of).collect()
}

/// A row for the cases on which the first rival ran, one for those of both, and one for the rest.
fn rows_of<'a>(subject: &Subject<'a>) -> Vec<Row<'a>> {
    let &Subject { rivals, cases: all, .. } = subject;
    let ratio = |case: &CaseResults, rival: &str| subject.speed_up(case, rival);
    let sets: [fn([bool; 2]) -> bool; 3] =
        [|ran| ran[0], |ran| ran == [true, true], |ran| ran == [false, true]];
    let mut rows = Vec::from(sets.map(|is_in| {
        let cases: Vec<_> =
            all.iter().filter(|case| is_in(rivals.map(|it| ratio(case, it).is_some()))).collect();
        let over = |rival| SpeedUp::of(cases.iter().copied(), |case| ratio(case, rival));
        let speed_ups = rivals.map(|rival| over(rival).filter(|it| it.cases == cases.len()));
        Row { subject: subject.name.clone(), rivals, speed_ups, cases, all_cases: all.len() }
    }));
    rows.retain(|row| !row.cases.is_empty());
    rows.dedup_by(|a, b| a.cases == b.cases);
    rows
}

/// The full table, and how to read it.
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
        for (speed_up, rival) in row.speed_ups.iter().zip(row.rivals) {
            let colour = if rival == BEST_PEER { PEERS_COLOUR } else { variant_colour(rival) };
            let name = format!("{} ({} cases) over {rival}", row.subject, row.cases.len());
            series.extend(speed_up.as_ref().map(|it| Series { name, colour, data: it.ratios }));
        }
    }
    Ok(charts::speed_ups(TITLE, "geometric mean, and worst to best case", &series)?.svg)
}

/// A row for each subject, with each rival on all the cases that it ran.
fn short_table(record: &Record) -> String {
    let subjects = subjects(record);
    let others: BTreeSet<_> = subjects.iter().map(|it| it.rivals[1]).collect();
    let over_other = format!("Over {}", Vec::from_iter(others).join(" or "));
    let mut table = Table::new(4, ["Problem", "Baseline", "Over the baseline", &over_other]);
    for subject in &subjects {
        let cells = subject.rivals.map(|rival| {
            let Some(it) = SpeedUp::of(subject.cases, |case| subject.speed_up(case, rival)) else {
                return "not timed".to_owned();
            };
            let [mean, worst] = [it.ratios.mean, it.ratios.least].map(units::rough_ratio);
            let ending = if it.cases == 1 { "" } else { "s" };
            format!("{mean}, worst {worst} ({} case{ending})", it.cases)
        });
        table.row([subject.name.clone(), subject.rivals[0].to_owned()].into_iter().chain(cells));
    }
    table.markdown()
}

/// What stands between the README's markers.
pub(super) fn for_readme(record: &Record) -> String {
    format!(
        "![{TITLE}](results/{})\n\n{}\n\nThese are speed-ups on one thread, as geometric means. Each \
         is over the cases that its rival finished, so the two of a row may be over different cases. \
         {} [The full results](results/README.md) compare them on the same cases, and include those \
         that we lose.",
        chart_path(CHART),
        short_table(record),
        circumstances(record)
    )
}
