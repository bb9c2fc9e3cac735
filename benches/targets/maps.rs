//! Moving AI map files as cases.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridbench_measure::CaseResults;
use gridbench_problems::{Problem, Treasure};

pub fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let folder = crate::checkout()?.join(folder);
    let entries = fs::read_dir(&folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let entries = entries.with_context(|| folder.display().to_string())?;
    let mut files: Vec<_> = entries.iter().map(fs::DirEntry::path).collect();
    files.retain(|file| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("map")));
    ensure!(!files.is_empty(), "{} holds no .map file", folder.display());
    files.sort();
    Ok(files)
}

pub fn read(file: &Path) -> Result<Treasure> {
    let name = || file.display().to_string();
    Treasure::read(File::open(file).with_context(name)?).with_context(name)
}

/// A map file as a case, with nothing measured yet.
pub fn case(file: &Path) -> CaseResults {
    CaseResults {
        problem: Treasure::NAME.to_owned(),
        family: file.file_stem().unwrap_or_default().display().to_string(),
        size: "map".to_owned(),
        pool: 1,
        batch: 1,
        ..CaseResults::default()
    }
}
