//! What the commands that work on a checkout share.

use std::collections::BTreeMap;
use std::env;
use std::io::{self, Write};
use std::sync::Mutex;

use anyhow::{Context, Result};
use clap::Args;
use gridbench_track::{Checkout, Progress, Settings, Tracker};
use indicatif::ProgressBar;
use regex_lite::Regex;

use crate::arguments::Machine;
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
}

impl Choice {
    pub fn settings(&self, machine: &Machine) -> Settings {
        let (simd, threads) = (machine.simd.map(|it| it.to_string()), machine.threads);
        Settings { filter: self.filter.clone(), simd, threads, counts_slow: self.slow }
    }
}

/// Names what was too slow to run, on a line for each variant and size.
pub fn print_left_out(out: &mut impl Write, ids: &[String]) -> io::Result<()> {
    let mut families = BTreeMap::<_, Vec<_>>::new();
    for id in ids {
        if let [problem, family, size, variant] = id.split('/').collect::<Vec<_>>()[..] {
            families.entry((problem, variant, size.len(), size)).or_default().push(family);
        }
    }
    if !ids.is_empty() {
        writeln!(out, "Left out as too slow: {} (--slow runs those up to side 128)", ids.len())?;
        for ((problem, variant, _, size), families) in families {
            writeln!(out, "  {problem}/*/{size}/{variant}: {}", families.join(" "))?;
        }
        writeln!(out)?;
    }
    Ok(())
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
