//! Moving AI map files as cases.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridbench_definition::cases::Case;
use gridbench_grid::text::read_map;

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

/// Every problem's cases on the map in `file`.
pub fn cases(file: &Path) -> Result<Vec<Case>> {
    let name = || file.display().to_string();
    let map = read_map(&mut File::open(file).with_context(name)?).with_context(name)?;
    let stem = file.file_stem().unwrap_or_default().display().to_string();
    Ok(gridbench_problems::all().iter().flat_map(|problem| problem.cases_on(&stem, &map)).collect())
}
