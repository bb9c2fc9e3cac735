//! What the commands that work on a checkout share.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use std::sync::Mutex;
use std::{env, slice};

use anyhow::{Context, Result};
use clap::Args;
use gridbench_definition::AnyProblem;
use gridbench_definition::cases::FILE_SIZE;
use gridbench_measure::{Layout, one_line};
use gridbench_track::{Checkout, Progress, Settings, Tracker};
use indicatif::ProgressBar;
use regex_lite::Regex;

use crate::arguments::{Machine, problems};
use crate::commands::probe::save_inputs;
use crate::files::Inputs;
use crate::folders::input_files;
use crate::terminal::progress;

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
    slow: bool,

    /// Take this file, or the files of this folder, as the cases; give it again for more
    #[arg(long, value_name = "PROBLEM=PATH", value_parser = problem_and_path)]
    inputs: Vec<(&'static AnyProblem, PathBuf)>,
}

impl Choice {
    /// Does `job` with these settings. The inputs are read now, so a bad one is found before a build.
    pub fn with_settings<T>(
        &self,
        machine: &Machine,
        job: impl FnOnce(&Settings) -> Result<T>,
    ) -> Result<T> {
        let (simd, threads) = (machine.simd.map(|it| it.to_string()), machine.threads);
        let folder = (!self.inputs.is_empty()).then(tempfile::tempdir).transpose()?;
        let files = folder.as_ref().map(|it| path::absolute(it.path())).transpose()?;
        files.iter().try_for_each(|folder| self.save_inputs(folder))?;
        job(&Settings { filter: self.filter.clone(), simd, threads, counts_slow: self.slow, files })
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

/// Names what was too slow to run, on a line for each variant and size.
pub fn left_out_list(layout: Layout, ids: &[String]) -> String {
    let mut families = BTreeMap::<_, Vec<_>>::new();
    for id in ids {
        if let [problem, family, size, variant] = id.split('/').collect::<Vec<_>>()[..] {
            families.entry((problem, variant, size.len(), size)).or_default().push(family);
        }
    }
    let line = |((problem, variant, _, size), families): (_, Vec<_>)| {
        format!("{problem}/*/{size}/{variant}: {}", families.join(" "))
    };
    let title = format!(
        "Left out as too slow: {} (--slow runs your own inputs, and cases up to side 128)",
        ids.len()
    );
    layout.list(&title, &families.into_iter().map(line).collect::<Vec<_>>())
}

/// Does `job` on the current checkout, with a progress bar.
pub fn with_tracker<T>(
    settings: &Settings,
    job: impl FnOnce(&Tracker<'_>) -> Result<T, gridbench_track::Error>,
) -> Result<T> {
    Ok(job(&Tracker { checkout: &checkout()?, settings, progress: &Bar::default() })?)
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
