//! What the commands that work on a checkout share.

use std::env;
use std::sync::Mutex;

use anyhow::{Context, Result};
use gridbench_track::{Checkout, Progress, Settings, Tracker};
use indicatif::ProgressBar;
use regex_lite::Regex;

use crate::arguments::Machine;
use crate::terminal::progress;

/// The checkout that the current folder is in.
pub fn checkout() -> Result<Checkout> {
    Ok(Checkout::around(&env::current_dir().context("cannot find the current folder")?)?)
}

pub fn settings(machine: &Machine, filter: Option<Regex>) -> Settings {
    Settings { filter, simd: machine.simd.map(|it| it.to_string()), threads: machine.threads }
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
