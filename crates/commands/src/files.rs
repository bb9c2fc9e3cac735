//! Inputs and answers on disk.

use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridbench_problems::{Answer, Problem};

use crate::terminal::note;

/// Reads the file, or standard input for `-` or no file.
pub fn read_input<P: Problem>(path: Option<&Path>) -> Result<P> {
    match path.filter(|path| *path != Path::new("-")) {
        Some(path) => {
            let name = || path.display().to_string();
            ensure!(!path.is_dir(), "{} is a folder, not an input file", name());
            P::read(File::open(path).with_context(name)?).with_context(name)
        }
        None => {
            if io::stdin().is_terminal() {
                note(format_args!(
                    "reading a {} input from the terminal; end it with Ctrl-D",
                    P::NAME
                ));
            }
            P::read(io::stdin().lock()).context("standard input")
        }
    }
}

/// The files named, with each folder replaced by its `.in` and `.map` files in order of name.
pub fn input_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let entries = fs::read_dir(path).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let entries = entries.with_context(|| path.display().to_string())?;
        let mut found: Vec<_> = entries.iter().map(fs::DirEntry::path).collect();
        found.retain(|file| {
            let extension = file.extension().unwrap_or_default();
            extension.eq_ignore_ascii_case("in") || extension.eq_ignore_ascii_case("map")
        });
        ensure!(!found.is_empty(), "{} holds no .in or .map file", path.display());
        found.sort();
        files.append(&mut found);
    }
    Ok(files)
}

/// The answer in `NAME.out` beside an input, if that file exists.
pub fn known_answer(input: &Path) -> Result<Option<Answer>> {
    let path = input.with_extension("out");
    if input == Path::new("-") || input == path || !path.exists() {
        return Ok(None);
    }
    let name = || path.display().to_string();
    Ok(Some(Answer::read(File::open(&path).with_context(name)?).with_context(name)?))
}
