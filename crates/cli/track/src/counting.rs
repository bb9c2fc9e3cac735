//! Counts benchmarks under callgrind, and keeps the counts for later runs.
//!
//! No process runs two variants, so that none finds what another has set up. A variant's first case
//! bears whatever happens once in a program, such as filling a table. So counts are only ever
//! compared, or used again, between processes that began with the same case.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use gridbench_measure::tool::{FILES_VARIABLE, INPUTS_VARIABLE};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::callgrind::{Callgrind, Cost, Dump, require_valgrind};
use crate::kept::key_of;
use crate::probe::{Probe, Role};
use crate::{Error, Plan, Progress, Settings, files};

/// Valgrind takes most of a second to start. On the other hand, each case of a process keeps a
/// thread, and 64 MiB of address space for that thread's heap.
const CASES_PER_PROCESS: usize = 64;

/// What counts have in common, whichever side they are of.
pub(crate) struct Counter<'a> {
    /// Where the working tree's plans saved the inputs. The base reads the same files.
    pub(crate) inputs: &'a Path,
    /// With a SIMD level that valgrind can run.
    pub(crate) settings: &'a Settings,
}

/// The count of one batch.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Count {
    instructions: u64,
    is_threaded: bool,
}

/// A case that is to be counted.
struct Case {
    /// Its place in its plan.
    place: usize,
    name: String,
    /// What tells its inputs from others under the same name.
    inputs: String,
}

impl Counter<'_> {
    /// Fills in the instructions of each plan, on the cases whose inputs the last plan has too.
    /// Counts do not mind a busy machine, so all cores work.
    pub(crate) fn count(
        &self,
        plans: &mut [(&Probe, &mut Plan)],
        uses_kept: bool,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let saved = &plans.last().expect("there is a plan").1.cases;
        let saved: BTreeMap<_, _> = saved.iter().map(|case| (case.name(), case)).collect();
        let mut variants = BTreeMap::<_, Vec<_>>::new();
        for (side, (_, plan)) in plans.iter().enumerate() {
            for (place, case) in plan.cases.iter().enumerate() {
                if !saved.get(&case.name()).is_some_and(|other| other.has_inputs_of(case)) {
                    continue;
                }
                for result in &case.results {
                    let inputs = format!("{} of {}", case.batch, case.input_hash);
                    let cases =
                        variants.entry((case.problem.clone(), result.label(), side)).or_default();
                    cases.push(Case { place, name: case.name(), inputs });
                }
            }
        }
        let processes: Vec<_> = (variants.iter())
            .flat_map(|((_, label, side), cases)| {
                cases.chunks(CASES_PER_PROCESS).map(move |cases| (*side, label, cases))
            })
            .collect();
        progress.add_steps(processes.len());
        let valgrind = require_valgrind()?;
        let counted = processes.into_iter().par_bridge().map(|(side, label, cases)| {
            let probe = plans[side].0;
            let uses_kept = uses_kept || probe.role == Role::Base;
            let counts = self.count_variant(probe, label, cases, &valgrind, uses_kept)?;
            progress.step();
            Ok((side, label, cases, counts))
        });
        for (side, label, cases, counts) in counted.collect::<Result<Vec<_>, Error>>()? {
            let plan = &mut *plans[side].1;
            for (Case { place, name, .. }, count) in cases.iter().zip(counts) {
                let case = &mut plan.cases[*place];
                let result = case.results.iter_mut().find(|result| result.label() == *label);
                result.expect("it was planned").instructions =
                    Some(count.instructions as f64 / case.batch as f64);
                plan.threaded.extend(count.is_threaded.then(|| format!("{name}/{label}")));
            }
        }
        Ok(())
    }

    /// The costs of a batch of each of `cases`, with more `options` for callgrind. Nothing is kept.
    pub(crate) fn costs(
        &self,
        probe: &Probe,
        label: &str,
        cases: &[&str],
        options: &[&str],
    ) -> Result<Vec<Cost>, Error> {
        let folder = tempfile::tempdir_in(self.inputs).map_err(Error::at(self.inputs))?;
        Ok(self
            .profiles(probe, label, cases, options, folder.path())?
            .iter()
            .map(Dump::total)
            .collect())
    }

    /// Counts one variant, and puts its profiles where [`Probe::profile`] says.
    fn count_variant(
        &self,
        probe: &Probe,
        label: &str,
        cases: &[Case],
        valgrind: &str,
        uses_kept: bool,
    ) -> Result<Vec<Count>, Error> {
        let names: Vec<_> = cases.iter().map(|case| case.name.as_str()).collect();
        let more: Vec<_> =
            cases.iter().map(|case| case.inputs.as_str()).chain([valgrind]).collect();
        let command = probe.command(&[&["count", label], &names[..]].concat(), self.settings);
        let key = key_of(&command, &[FILES_VARIABLE], &more);
        let folder = probe.kept.place(&key);
        let publish = || {
            names.iter().enumerate().try_for_each(|(at, name)| {
                let copy = probe.profile(&format!("{name}/{label}"));
                let made = fs::create_dir_all(copy.parent().expect("it is in a folder"));
                made.and_then(|()| fs::copy(numbered(&folder, at), &copy))
                    .map(drop)
                    .map_err(Error::at(&copy))
            })
        };
        if uses_kept
            && let Some(counts) = probe.kept.load(&key)
            && publish().is_ok()
        {
            return Ok(counts);
        }
        files::remove_folder(&folder)?;
        let count = |dump: &Dump| Count {
            instructions: dump.total().instructions,
            is_threaded: dump.has_other_threads(),
        };
        let counts: Vec<_> =
            self.profiles(probe, label, &names, &[], &folder)?.iter().map(count).collect();
        probe.kept.store(&key, &counts)?;
        publish().map(|()| counts)
    }

    /// Runs a variant on `cases`, and leaves their profiles in `folder` under their numbers.
    fn profiles(
        &self,
        probe: &Probe,
        label: &str,
        cases: &[&str],
        options: &[&str],
        folder: &Path,
    ) -> Result<Vec<Dump>, Error> {
        let run = |cases: &[&str], paths: &[PathBuf]| {
            let arguments = [&["probe", "count", label], cases].concat();
            let mut callgrind = Callgrind::new(options, &probe.kept.program(), arguments);
            self.settings.pass_to(&mut callgrind.0).env(INPUTS_VARIABLE, self.inputs);
            callgrind.run(folder, paths)?;
            paths.iter().map(|path| Dump::read(path)).collect::<Result<Vec<_>, _>>()
        };
        let paths: Vec<_> = (0..cases.len()).map(|at| numbered(folder, at)).collect();
        let mut dumps = run(cases, &paths)?;
        for at in 1..cases.len() {
            // The other thread may have been one of the case before, on its way to sleep.
            if dumps[at].has_other_threads() {
                dumps[at] = run(&cases[at..=at], &paths[at..=at])?.remove(0);
            }
        }
        Ok(dumps)
    }
}

fn numbered(folder: &Path, number: usize) -> PathBuf {
    folder.join(format!("{number}.callgrind"))
}
