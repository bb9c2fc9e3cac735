//! Peak heap, which the `heap` program measures in a process of its own.

use std::process::Command;

use anyhow::Result;
use gridbench_definition::patience;
use gridbench_measure::{CaseResults, Kind, tool};

pub fn measure(case: &mut CaseResults) -> Result<()> {
    let mut command = Command::new(crate::path_from_cargo("CARGO_BIN_EXE_heap")?);
    command.arg(case.name());
    let batch = case.batch as f64;
    let mut measured = Vec::new();
    for result in &mut case.results {
        let is_ours = matches!(result.kind, Kind::Exact | Kind::Inexact);
        // It takes one more run, which is not worth its time for a slow variant.
        let is_quick =
            result.median_ns().is_some_and(|it| it * batch < patience::SAMPLE.as_nanos() as f64);
        if result.variant == case.default_variant || is_ours && is_quick {
            command.arg(result.label());
            measured.push(result);
        }
    }
    for (result, peak) in measured.into_iter().zip(tool::json::<Vec<u64>>(&mut command)?) {
        result.peak_heap_bytes = Some(peak);
    }
    Ok(())
}
