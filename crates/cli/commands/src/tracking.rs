//! What the commands that work on a checkout share.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use std::sync::Mutex;
use std::{env, slice};

use anyhow::{Context, Result, ensure};
use clap::Args;
use gridbench_definition::AnyProblem;
use gridbench_definition::cases::FILE_SIZE;
use gridbench_measure::{Layout, one_line};
use gridbench_track::{Checkout, Plan, Progress, Settings, Tracker, UNCOUNTABLE_LEVEL};
use indicatif::ProgressBar;
use regex_lite::Regex;

use crate::arguments::{Machine, problems};
use crate::commands::probe::save_inputs;
use crate::files::Inputs;
use crate::folders::input_files;
use crate::signals;
use crate::terminal::progress;
use crate::verdict::Verdict;

/// The checkout that the current folder is in, with the source of this program.
pub fn checkout() -> Result<Checkout> {
    let folder = env::current_dir().context("cannot find the current folder")?;
    let program = env::current_exe().context("cannot find this program")?;
    Ok(Checkout::around(&folder, &program.file_stem().unwrap_or_default().to_string_lossy())?)
}

/// Which benchmarks are counted.
#[derive(Args, Debug, Default)]
pub struct Choice {
    /// Only what matches, as problem/family/size/variant
    #[arg(long, value_name = "REGEX")]
    pub filter: Option<Regex>,

    /// Count a variant even where it expects to be slow
    #[arg(long)]
    pub slow: bool,

    /// Take this file, or the files of this folder, as the cases; give it again for more
    #[arg(long, value_name = "PROBLEM=PATH", value_parser = problem_and_path)]
    pub inputs: Vec<(&'static AnyProblem, PathBuf)>,
}

impl Choice {
    /// Does `job` with these settings. The inputs are read now, so a bad one is found before a build.
    pub fn with_settings<T>(
        &self,
        machine: &Machine,
        job: impl FnOnce(&Settings) -> Result<T>,
    ) -> Result<T> {
        let (simd, threads) = (machine.simd.map(|it| it.to_string()), machine.threads);
        signals::end_runs_on_interrupt();
        let folder = (!self.inputs.is_empty()).then(tempfile::tempdir).transpose()?;
        let files = folder.as_ref().map(|it| path::absolute(it.path())).transpose()?;
        files.iter().try_for_each(|folder| self.save_inputs(folder))?;
        let (filter, counts_slow) = (self.filter.clone(), self.slow);
        job(&Settings { filter, simd, threads, counts_slow, files, ..Settings::default() })
    }

    /// Each file is a case, named after its path within the folder that was given.
    fn save_inputs(&self, folder: &Path) -> Result<()> {
        for (problem, path) in &self.inputs {
            for file in input_files(problem, slice::from_ref(path))? {
                let input = Inputs::default().read(problem, Some(&file))?;
                let within = file.strip_prefix(path).ok().filter(|_| file != *path);
                let name = within.map_or(file.file_name().unwrap_or_default(), Path::as_os_str);
                let mut name = one_line(&name.to_string_lossy()).replace(path::is_separator, "-");
                while folder.join(problem.name).join(&name).exists() {
                    name.push('+');
                }
                save_inputs(&[input], folder, &format!("{}/{name}/{FILE_SIZE}", problem.name))?;
            }
        }
        Ok(())
    }
}

fn problem_and_path(text: &str) -> Result<(&'static AnyProblem, PathBuf)> {
    let (name, path) = text
        .split_once('=')
        .filter(|it| !it.1.is_empty())
        .context("expected PROBLEM=PATH, such as treasure=maps")?;
    let problem = problems().iter().find(|it| it.name.eq_ignore_ascii_case(name));
    Ok((
        problem.with_context(|| format!("there is no problem {name:?}; `list` names them"))?,
        path.into(),
    ))
}

/// Names what was too slow to run.
pub fn left_out_list(layout: Layout, ids: &[String]) -> String {
    let title = format!(
        "Left out as too slow: {} (--slow runs your own inputs, and cases up to side 128)",
        ids.len()
    );
    layout.list(&title, &by_family(ids))
}

/// Names of cases or of benchmarks, with those that differ only in their family on one line.
pub fn by_family(names: &[String]) -> Vec<String> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for name in names {
        if let [problem, family, rest] = name.splitn(3, '/').collect::<Vec<_>>()[..] {
            let (size, variant) = rest.split_once('/').unwrap_or((rest, ""));
            groups.entry((problem, variant, size.len(), rest)).or_default().push(family);
        }
    }
    let line = |((problem, _, _, rest), families): (_, Vec<_>)| match families[..] {
        [only] => format!("{problem}/{only}/{rest}"),
        _ => format!("{problem}/*/{rest}: {}", families.join(" ")),
    };
    groups.into_iter().map(line).collect()
}

/// Refuses `--simd avx512`: valgrind would run AVX2 in its place, and the code that was asked
/// for would go unmeasured.
pub fn require_countable_level(machine: &Machine) -> Result<()> {
    ensure!(
        machine.simd.is_none_or(|level| level.name() != UNCOUNTABLE_LEVEL),
        "valgrind cannot run AVX-512; leave --simd out to measure AVX2, or time it with `compare` or a plain `diff`"
    );
    Ok(())
}

/// Does `job` on the current checkout, with a progress bar.
///
/// If the build that is measured reports a variant that hangs, panics or is wrong, that is entered in
/// `verdict`, and the job has no result.
pub fn with_tracker<T>(
    settings: &Settings,
    verdict: &mut Verdict,
    job: impl FnOnce(&Tracker<'_>) -> Result<T, gridbench_track::Error>,
) -> Result<Option<T>> {
    match job(&Tracker { checkout: &checkout()?, settings, progress: &Bar::default() }) {
        Err(gridbench_track::Error::VariantFailed(fault)) => {
            verdict.found_fault(fault);
            Ok(None)
        }
        result => Ok(Some(result?)),
    }
}

/// Enters the counts of the working tree in `verdict`, with their wrong answers and their gaps.
pub fn enter_counts(verdict: &mut Verdict, counts: &Plan, settings: &Settings) {
    verdict.tested("the cases", counts.cases.len() as u64);
    verdict.found(counts.wrong().len() as u64);
    counts.gaps(settings).iter().for_each(|(subject, why)| verdict.could_not_test(subject, why));
}

/// The bar of the current stage. Between stages there is none, and cargo has the terminal.
#[derive(Default)]
struct Bar(Mutex<Option<ProgressBar>>);

impl Bar {
    fn with(&self, change: impl FnOnce(&mut Option<ProgressBar>)) {
        change(&mut self.0.lock().expect("drawing a bar does not panic"));
    }
}

impl Progress for Bar {
    fn begin(&self, stage: &'static str) {
        self.with(|bar| bar.insert(progress(stage, 0)).tick());
    }

    fn add_steps(&self, steps: usize) {
        self.with(|bar| bar.iter().for_each(|bar| bar.inc_length(steps as u64)));
    }

    fn step(&self) {
        self.with(|bar| bar.iter().for_each(|bar| bar.inc(1)));
    }

    fn end(&self) {
        self.with(|bar| *bar = None);
    }
}
