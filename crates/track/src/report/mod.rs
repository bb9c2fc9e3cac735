//! The report in `results/`, and the README's headline, made from the records and nothing else.

mod charts;
mod export;
mod history;
mod page;

use std::path::PathBuf;
use std::{fs, io};

use gridbench_definition::targets::Target;

use crate::{Checkout, Error, Record, files};

/// The README's headline figures stand between these two lines.
pub const MARKERS: [&str; 2] = ["<!-- headline:start -->", "<!-- headline:end -->"];

/// What [`write()`] wrote.
#[derive(Clone, Debug)]
pub struct Written {
    /// The page, its charts and the CSV file.
    pub files: Vec<PathBuf>,
    /// The README, if it has the [`MARKERS`].
    pub readme: Option<PathBuf>,
}

/// Writes the report. The same records always give the same bytes.
pub fn write(checkout: &Checkout, targets: &[Target]) -> Result<Written, Error> {
    let records = Record::all(checkout)?;
    let newest = records.last().ok_or_else(|| Error::NoRecord(checkout.results()))?;
    let mut outputs = page::render(newest, &records, targets)?;
    outputs.push(("results.csv".to_owned(), export::csv(&records)?));
    let mut written = Written { files: Vec::new(), readme: None };
    for (name, text) in outputs {
        let path = checkout.results().join(name);
        files::replace(&path, &text)?;
        written.files.push(path);
    }

    let path = checkout.root().join("README.md");
    let readme = match fs::read_to_string(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        readme => readme.map_err(Error::at(&path))?,
    };
    if let Some(readme) = splice(&readme, &page::headline(newest, targets)) {
        files::replace(&path, &readme)?;
        written.readme = Some(path);
    }
    Ok(written)
}

fn splice(readme: &str, headline: &str) -> Option<String> {
    let [start, end] = MARKERS;
    let (before, rest) = readme.split_once(start)?;
    let (_, after) = rest.split_once(end)?;
    Some(format!("{before}{start}\n\n{headline}\n\n{end}{after}"))
}
