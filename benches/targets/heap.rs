//! Peak heap, which the `heap` program measures in a process of its own.

use std::process::Command;

use anyhow::Result;
use gridbench_measure::{CaseResults, DEFAULT, Kind, tool};

/// The heap is measured by one more run, which is not worth its time for slower variants.
const PATIENCE_NS: f64 = 1e8;

pub fn measure(case: &mut CaseResults) -> Result<()> {
    let mut command = Command::new(crate::path_from_cargo("CARGO_BIN_EXE_heap")?);
    command.arg(case.name());
    let batch = case.batch as f64;
    let mut measured = Vec::new();
    for result in &mut case.results {
        let is_ours = matches!(result.kind, Kind::Exact | Kind::Inexact);
        let is_quick = result.median_ns().is_some_and(|time| time * batch < PATIENCE_NS);
        if result.variant == DEFAULT || is_ours && is_quick {
            command.arg(result.label());
            measured.push(result);
        }
    }
    for (result, peak) in measured.into_iter().zip(tool::json::<Vec<u64>>(&mut command)?) {
        result.peak_heap_bytes = Some(peak);
    }
    Ok(())
}
