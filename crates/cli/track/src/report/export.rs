//! Every result of every record, as CSV.

use gridbench_measure::{Kind, one_line};
use serde::Serialize;

use crate::{Error, Record};

pub(super) const FILE: &str = "results.csv";
/// The first columns of [`Row`].
pub(super) const START: &str = "date,commit,dirty,case,";

#[derive(Serialize)]
struct Row<'a> {
    date: &'a str,
    commit: &'a str,
    dirty: bool,
    case: String,
    variant: String,
    kind: Kind,
    threads: usize,
    cells: u64,
    input_hash: String,
    answer: Option<i64>,
    instructions: Option<f64>,
    median_ns: Option<f64>,
    low_ns: Option<f64>,
    high_ns: Option<f64>,
    samples: Option<usize>,
    peak_heap_bytes: Option<u64>,
}

/// A spreadsheet would run a name that begins as a formula does.
fn text(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, one_line(name))
}

pub(super) fn csv(records: &[Record]) -> Result<String, Error> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in records {
        for (case, result) in record.results() {
            let row = Row {
                date: &record.date,
                commit: &record.commit,
                dirty: record.dirty,
                case: text(&case.name()),
                variant: text(&result.variant),
                kind: result.kind,
                threads: result.threads,
                cells: case.cells,
                // Bare, a hash such as 6619380799e26689 is a number to a spreadsheet.
                input_hash: text(&format!("sha256:{}", case.input_hash)),
                answer: result.answer,
                instructions: result.instructions,
                median_ns: result.median_ns(),
                low_ns: result.time.map(|time| time.low_ns),
                high_ns: result.time.map(|time| time.high_ns),
                samples: result.time.map(|time| time.samples),
                peak_heap_bytes: result.peak_heap_bytes,
            };
            writer.serialize(row).map_err(|cause| Error::failed("the CSV export", cause))?;
        }
    }
    let bytes = writer.into_inner().map_err(|cause| Error::failed("the CSV export", cause))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
