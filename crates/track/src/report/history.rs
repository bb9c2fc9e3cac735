//! How a variant's instructions have moved from record to record.

use gridbench_measure::statistics::Ratios;

use crate::Record;
use crate::diff::pairs;

/// For each record that counted `label` on `problem`: its place, and the instructions relative to
/// the first such record.
///
/// Cases come and go, so each step is the geometric mean over the cases that two neighbours share,
/// and the steps are multiplied. Where they share none, the history starts again.
pub(super) fn index(records: &[Record], problem: &str, label: &str) -> Vec<(usize, f64)> {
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
pub(super) fn counts(record: &Record, problem: &str, label: &str) -> Vec<f64> {
    let cases = record.cases.iter().filter(|case| case.problem == problem);
    cases.filter_map(|case| case.result(label)?.instructions).collect()
}
