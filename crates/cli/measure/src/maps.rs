//! Moving AI map files as cases.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use gridbench_definition::AnyProblem;
use gridbench_definition::cases::Case;
use gridbench_grid::text::read_map;

use crate::Error;

/// The cases of `problems`, with those on each map in the folder `maps`, by problem and then by size.
pub fn cases_with_maps(
    problems: &[&'static AnyProblem],
    maps: Option<&Path>,
) -> Result<Vec<Case>, Error> {
    let mut grids = Vec::new();
    if let Some(folder) = maps {
        let failed = |path: &Path, cause: String| {
            Error::failed(format!("reading {}", path.display()), cause)
        };
        let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let entries = entries.map_err(|cause| failed(folder, cause.to_string()))?;
        let mut files: Vec<_> = entries.iter().map(fs::DirEntry::path).collect();
        files.retain(|file| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("map")));
        files.sort();
        if files.is_empty() {
            return Err(failed(folder, "it holds no .map file".to_owned()));
        }
        for file in files {
            let mut text = File::open(&file).map_err(|cause| failed(&file, cause.to_string()))?;
            let grid = read_map(&mut text).map_err(|cause| failed(&file, cause.to_string()))?;
            grids.push((file.file_stem().unwrap_or_default().display().to_string(), grid));
        }
    }
    let on_maps =
        |it: &'static AnyProblem| grids.iter().flat_map(|(name, map)| it.cases_on(name, map));
    Ok(problems.iter().flat_map(|&problem| problem.cases().chain(on_maps(problem))).collect())
}
