//! The job that measures everything for a record.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::SystemTime;

use gridbench_measure::{CaseResults, RunResults};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use super::Tracker;
use crate::record::FORMAT;
use crate::{Error, Plan, Record, git, probe};

impl Tracker<'_> {
    /// Times everything, with the Moving AI `maps` of a folder, and adds the working tree's `counts`.
    pub fn record(&self, counts: Plan, maps: Option<&Path>) -> Result<Record, Error> {
        let date = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let (commit, dirty) = (self.checkout.commit("HEAD")?, self.checkout.is_dirty()?);
        let (compiler, head) = (self.checkout.compiler()?, self.build()?);

        let RunResults { simd, peers, peer_extras, mut cases, .. } =
            match self.checkout.outside_program() {
                Some(_) => head.probe.record(maps, self.settings)?,
                None => self.run_targets_bench(maps)?,
            };
        cases.iter_mut().for_each(|case| add_counts(case, &counts.cases));

        let results = cases.iter().flat_map(|case| &case.results);
        Ok(Record {
            format: FORMAT,
            date,
            commit,
            dirty,
            compiler,
            cpu: cpu_name().unwrap_or_else(|| "unknown".to_owned()),
            simd,
            counted_simd: counts.simd,
            threads: results.map(|result| result.threads).max().unwrap_or(1),
            networkit: peers.get("networkit").cloned(),
            peers,
            peer_extras,
            program: self.checkout.outside_program().map(String::from),
            cases,
        })
    }

    /// Our own record has the peers too, which only that bench is linked with.
    fn run_targets_bench(&self, maps: Option<&Path>) -> Result<RunResults, Error> {
        let (mut cargo, target) = (Command::new("cargo"), self.checkout.target());
        git::shield(&mut cargo).current_dir(self.checkout.root()).stderr(Stdio::inherit());
        cargo.env("CARGO_TARGET_DIR", &target).env("CARGO_BUILD_BUILD_DIR", &target);
        cargo.args(["bench", "--locked", "--bench=targets", "--", "--json"]);
        cargo.args(maps.iter().flat_map(|maps| [Path::new("--maps"), maps]));
        // Cargo passes the bench's own status on.
        probe::timed_results(self.settings.pass_to(&mut cargo))
    }
}

/// A count comes with answers to the whole pool, which a slow variant's time does not.
fn add_counts(case: &mut CaseResults, counts: &[CaseResults]) {
    let Some(counts) = counts.iter().find(|it| it.name() == case.name()) else { return };
    for result in &mut case.results {
        if let Some(counted) = counts.result(&result.label()) {
            result.instructions = counted.instructions;
            result.peak_heap_bytes = counted.peak_heap_bytes.or(result.peak_heap_bytes);
            result.answers_hash.clone_from(&counted.answers_hash);
        }
    }
}

fn cpu_name() -> Option<String> {
    let cpus = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
    Some(System::new_with_specifics(cpus).ok()?.cpus().first()?.brand().trim().to_owned())
}
