//! The few figures that the README and the results open with.

use gridbench_measure::{Table, ranking, units};

use super::charts::{self, Series};
use super::page::{chart_path, circumstances};
use super::speed_up::{SpeedUp, over_best_peer};
use crate::{Error, Record};

pub(super) const CHART: &str = "headline";
pub(super) const TITLE: &str = "The default variant's speed-up on one thread";
/// The best plain search. A record that lacks it has only its oracle to measure against.
const BASELINE: &str = "queue";
/// Places in the palette.
const BASELINE_COLOUR: usize = 4;
const PEER_COLOUR: usize = 3;

struct Row<'a> {
    problem: &'a str,
    over: &'a str,
    colour: usize,
    speed_up: SpeedUp<'a>,
    all_cases: usize,
}

fn rows(record: &Record) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for (problem, cases) in ranking::by_problem(&record.cases) {
        let has_baseline = cases.iter().any(|case| case.time(BASELINE).is_some());
        let baseline = if has_baseline { BASELINE } else { &cases[0].oracle };
        let figures = [
            (baseline, BASELINE_COLOUR, SpeedUp::of_default(cases, baseline)),
            ("the best peer", PEER_COLOUR, SpeedUp::of(cases, over_best_peer)),
        ];
        rows.extend(figures.into_iter().filter_map(|(over, colour, speed_up)| {
            Some(Row { problem, over, colour, speed_up: speed_up?, all_cases: cases.len() })
        }));
    }
    rows
}

/// The table, and how to read it.
pub(super) fn text(record: &Record) -> String {
    let header = ["Problem", "Speed-up over", "Worst case", "Worst", "Mean", "Cases"];
    let mut table = Table::new(3, header);
    for Row { problem, over, speed_up, all_cases, .. } in rows(record) {
        let [worst, mean] = [speed_up.ratios.least, speed_up.ratios.mean].map(units::rough_ratio);
        let cases = format!("{} of {all_cases}", speed_up.cases);
        table.row([problem.to_owned(), over.to_owned(), speed_up.worst_name(), worst, mean, cases]);
    }
    format!(
        "{}\n\nThese are the default variant's speed-ups on one thread, over every family, size and \
         map file on which the other ran too. Means are geometric.",
        table.markdown()
    )
}

pub(super) fn chart(record: &Record) -> Result<String, Error> {
    let series = |row: Row<'_>| {
        let name = format!("{} over {}", row.problem, row.over);
        Series { name, colour: row.colour, data: row.speed_up.ratios }
    };
    let rows: Vec<_> = rows(record).into_iter().map(series).collect();
    charts::speed_ups(TITLE, "geometric mean, and worst to best case", &rows)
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
