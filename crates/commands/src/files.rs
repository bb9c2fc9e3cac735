//! Inputs and answers on disk.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use gridbench_definition::{AnyAnswer, AnyInput, AnyProblem, Origin};
use gridbench_grid::Grid;
use gridbench_grid::text::{self, ParseError};

use crate::terminal::note;

/// How inputs are read.
#[derive(Args, Debug)]
pub struct Inputs {
    /// The map of a scenario file [default: the one that it names]
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
}

impl Inputs {
    /// Reads the file, or standard input for `-` or no file.
    pub fn read(&self, problem: &'static AnyProblem, path: Option<&Path>) -> Result<AnyInput> {
        let (what, map) = (format!("a {} input", problem.name), self.map.as_deref());
        let Some(scenarios) = problem.scenarios else {
            ensure!(map.is_none(), "{what} holds its own map, so --map is not for it");
            return read(path, &what, |source| problem.read(source));
        };
        let origin = Origin { folder: path.and_then(Path::parent).unwrap_or(Path::new("")), map };
        read(path, &what, |source| (scenarios.read)(problem, source, origin))
    }
}

/// As [`Inputs::read`], for a bare map.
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
