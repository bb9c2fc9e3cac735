//! Inputs and answers on disk.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridbench_definition::{AnyAnswer, AnyInput, AnyProblem};
use gridbench_grid::Grid;
use gridbench_grid::text::{self, ParseError};

use crate::terminal::note;

/// Reads the file, or standard input for `-` or no file.
pub fn read_input(problem: &'static AnyProblem, path: Option<&Path>) -> Result<AnyInput> {
    read(path, &format!("a {} input", problem.name), |source| problem.read(source))
}

/// As [`read_input`], for a bare map.
pub fn read_map(path: &Path) -> Result<Grid> {
    read(Some(path), "a map", text::read_map)
}

fn read<T>(
    path: Option<&Path>,
    what: &str,
    parse: impl FnOnce(&mut dyn Read) -> Result<T, ParseError>,
) -> Result<T> {
    match path.filter(|path| *path != Path::new("-")) {
        Some(path) => {
            let name = || path.display().to_string();
            ensure!(!path.is_dir(), "{} is a folder, not an input file", name());
            parse(&mut File::open(path).with_context(name)?).with_context(name)
        }
        None => {
            if io::stdin().is_terminal() {
                note(format_args!("reading {what} from the terminal; end it with Ctrl-D"));
            }
            parse(&mut io::stdin().lock()).context("standard input")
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
pub fn known_answer(problem: &AnyProblem, input: &Path) -> Result<Option<AnyAnswer>> {
    let path = input.with_extension("out");
    if input == Path::new("-") || input == path || !path.exists() {
        return Ok(None);
    }
    let name = || path.display().to_string();
    Ok(Some(problem.read_answer(File::open(&path).with_context(name)?).with_context(name)?))
}
