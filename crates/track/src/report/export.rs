//! Every result of every record, as CSV.

use gridbench_measure::Kind;
use serde::Serialize;

use crate::{Error, Record};

#[derive(Serialize)]
struct Row<'a> {
    date: &'a str,
    commit: &'a str,
    dirty: bool,
    case: String,
    variant: &'a str,
    kind: Kind,
    threads: usize,
    cells: u64,
    input_hash: &'a str,
    answer: Option<i64>,
    instructions: Option<f64>,
    median_ns: Option<f64>,
    low_ns: Option<f64>,
    high_ns: Option<f64>,
    samples: Option<usize>,
    peak_heap_bytes: Option<u64>,
}

pub(super) fn csv(records: &[Record]) -> Result<String, Error> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in records {
        for (case, result) in record.results() {
            let row = Row {
                date: &record.date,
                commit: &record.commit,
                dirty: record.dirty,
                case: case.name(),
                variant: &result.variant,
                kind: result.kind,
                threads: result.threads,
                cells: case.cells,
                input_hash: &case.input_hash,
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
