//! Puts the report in `results/`, where the user may keep files too.
//!
//! Each page and chart ends with a stamp that holds its own name. Only a file with that stamp is
//! removed, so a copy under another name is safe.

use std::fs;
use std::path::{Path, PathBuf};

use super::page::{CHARTS, DETAILS, FRONT, File};
use super::{export, front};
use crate::output::Existing;
use crate::{Error, files};

/// Writes the `outputs`, removes the rest of an earlier report, and gives the paths written. If a
/// file of the user's is in the way, nothing is changed.
pub(super) fn write(results: &Path, outputs: Vec<File>) -> Result<Vec<PathBuf>, Error> {
    let holds = |name: &str, part: &str| {
        fs::read(results.join(name)).is_ok_and(|it| String::from_utf8_lossy(&it).contains(part))
    };
    let is_stamped = |name: &str| holds(name, &stamp(name));
    // A stored report without stamps is known by the words of its front page.
    let is_unstamped_report = holds(FRONT, front::SIGNATURE) && !is_stamped(FRONT);
    for (name, _) in &outputs {
        let is_ours = match name.as_str() {
            export::FILE => holds(name, export::START),
            _ => is_unstamped_report || is_stamped(name),
        };
        if !is_ours && results.join(name).exists() {
            return Err(Error::NotAReport(results.join(name)));
        }
    }

    // The front page goes last, so a run that is cut short can be run again.
    let (last, first): (Vec<_>, _) = outputs.into_iter().partition(|(name, _)| name == FRONT);
    let mut written = Vec::new();
    for (name, text) in first.into_iter().chain(last) {
        let text = if name == export::FILE { text } else { format!("{text}\n{}\n", stamp(&name)) };
        files::write(&results.join(&name), text, Existing::Replace)?;
        written.push(results.join(name));
    }
    for (folder, _) in [CHARTS, DETAILS] {
        for entry in fs::read_dir(results.join(folder)).into_iter().flatten().flatten() {
            let (path, name) = (entry.path(), format!("{folder}/{}", entry.file_name().display()));
            if !written.contains(&path) && path.is_file() && is_stamped(&name) {
                fs::remove_file(&path).map_err(Error::at(&path))?;
            }
        }
    }
    Ok(written)
}

/// A comment, in Markdown and in SVG. XML allows no `--` within one.
fn stamp(name: &str) -> String {
    format!("<!-- `gridbench report` writes {} -->", name.replace("--", "__"))
}
