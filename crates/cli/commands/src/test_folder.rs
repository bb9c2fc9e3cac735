//! The folder into which `gen --out` writes inputs with their answers.
//!
//! An input that the folder has already is skipped. If another input has the usual name, the recipe
//! is added to the name.

use std::collections::HashMap;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::files::{self, Existing};

/// A folder of `NAME.in` and `NAME.out` files. No file in it is ever replaced.
pub struct TestFolder<'a> {
    path: &'a Path,
    /// The inputs that it holds, by a hash of their text.
    inputs: HashMap<u64, PathBuf>,
    hasher: RandomState,
}

impl<'a> TestFolder<'a> {
    /// The folder at `path`, which need not exist yet.
    pub fn open(path: &'a Path) -> Self {
        let hasher = RandomState::new();
        let files = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
        let files = files.filter(|file| file.extension() == Some("in".as_ref()) && file.is_file());
        let inputs = files.filter_map(|file| Some((hasher.hash_one(fs::read(&file).ok()?), file)));
        Self { path, inputs: inputs.collect(), hasher }
    }

    /// Writes an input and its answer under the first of `names` that no other input has. If the
    /// folder has this input already, under any name, only a missing answer is written.
    ///
    /// Returns whether the input is new. After a refusal, neither file has been written.
    pub fn add(&mut self, names: &[String], input: &str, answer: &str) -> Result<bool> {
        let hash = self.hasher.hash_one(input.as_bytes());
        let twin = self.inputs.get(&hash).filter(|file| holds(file, input).unwrap_or(false));
        let mut files = names.iter().map(|name| self.path.join(format!("{name}.in")));
        let Some(file) = twin.cloned().or_else(|| files.find(|it| it.symlink_metadata().is_err()))
        else {
            bail!(refusal(&self.path.join(format!("{}.in", names[names.len() - 1]))));
        };
        let (answer_file, is_new) = (file.with_extension("out"), twin.is_none());
        let has_answer = answer_file.symlink_metadata().is_ok();
        ensure!(!has_answer || holds(&answer_file, answer)?, refusal(&answer_file));
        if is_new {
            files::write(&file, input, Existing::Keep)?;
        }
        if !has_answer {
            let written = files::write(&answer_file, answer, Existing::Keep);
            if written.is_err() && is_new {
                // An input without its answer would look like a whole test.
                let _ = fs::remove_file(&file);
            }
            written?;
        }
        self.inputs.insert(hash, file);
        Ok(is_new)
    }
}

fn holds(file: &Path, text: &str) -> Result<bool> {
    Ok(fs::read(file).with_context(|| file.display().to_string())? == text.as_bytes())
}

fn refusal(file: &Path) -> String {
    format!("{} exists and differs; remove it, or change --seed or --out", file.display())
}
