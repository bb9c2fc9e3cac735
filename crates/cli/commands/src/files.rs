//! Inputs and answers on disk.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use gridbench_definition::{AnyAnswer, AnyInput, AnyProblem, Origin};
use gridbench_grid::Grid;
use gridbench_grid::text::{self, ParseError};
use tempfile::NamedTempFile;

use crate::folders::answer_file;
use crate::terminal::note;

/// How inputs are read.
#[derive(Args, Debug, Default)]
pub struct Inputs {
    /// The map of a scenario, or of a list of agents [default: the one that it names]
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
        let input = read(path, &what, |source| (scenarios.read)(problem, source, origin))?;
        if let Some(text) = (scenarios.left_out_note)(&input) {
            note(format_args!("{}: {text}", path.unwrap_or(Path::new("-")).display()));
        }
        Ok(input)
    }

    /// Reads the file, and the answer in its [answer file](answer_file) if it has one.
    pub fn read_test(
        &self,
        problem: &'static AnyProblem,
        path: &Path,
    ) -> Result<(AnyInput, Option<AnyAnswer>)> {
        let input = self.read(problem, Some(path))?;
        let Some(path) = answer_file(path) else { return Ok((input, None)) };
        let answer = read(Some(&path), "", |it| AnyAnswer::read(it, problem.has_list_answers()))?;
        let answer = input.answer_from_file(answer);
        Ok((input, Some(answer)))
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

/// Writes a file that is not there yet, and its folder. It appears whole or not at all.
pub fn create(path: &Path, text: &str) -> io::Result<()> {
    Ok(draft(path, text)?.persist_noclobber(path).map(drop)?)
}

/// As [`create`], in place of any file that is there. A link or a device is written through.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    match path.symlink_metadata() {
        Ok(there) if !there.is_file() => fs::write(path, text),
        _ => Ok(draft(path, text)?.persist(path).map(drop)?),
    }
}

/// A hidden file beside `path`, which is removed unless it is persisted.
fn draft(path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    fs::create_dir_all(&folder)?;
    // Made by us, so that it has the usual permissions and not those of a temporary file.
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    draft.as_file_mut().write_all(text.as_bytes()).map(|()| draft)
}
