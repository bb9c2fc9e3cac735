//! The report in `results/`, the README's headline and the lessons' gains and pictures. Every time in
//! them comes from a record.
//!
//! | File | Holds |
//! |---|---|
//! | `results/README.md` | The newest record's headline, heat maps, peers, losses and targets |
//! | `results/details/`, `charts/` | Every case and target, and each variant's history |
//! | `results/results.csv` | A line for each result of each record |
//! | `README.md` | The headline, between the [`MARKERS`] |
//! | The lessons in `docs` | Gains and pictures, as `lesson.rs` and `pictures.rs` describe |
//!
//! A time that rests on one sample of under half a second appears only in the CSV file.

mod charts;
mod export;
mod folder;
mod front;
mod headline;
mod heat_map;
mod history;
mod lesson;
mod page;
mod pictures;
mod problem;
mod speed_up;

use std::path::PathBuf;
use std::{fs, io};

use gridbench_definition::AnyProblem;
use gridbench_measure::{STEADY_TIME, Skip, ranking, targets};

pub use self::charts::{GrowthPanel, Series, growth_chart};
pub use self::heat_map::heat_map;
use crate::output::Existing;
use crate::{Checkout, Error, Record, files};

/// The README's headline figures stand between these two lines.
pub const MARKERS: [&str; 2] = ["<!-- headline:start -->", "<!-- headline:end -->"];
const LESSONS: [&str; 3] = ["docs/optimizations.md", "docs/octile.md", "docs/terrain.md"];

/// What [`write()`] wrote.
#[derive(Clone, Debug)]
pub struct Written {
    /// The pages, their charts, the CSV file and the lesson.
    pub files: Vec<PathBuf>,
    /// The README, if it has the [`MARKERS`].
    pub readme: Option<PathBuf>,
}

/// Writes the report. The same records and solvers always give the same bytes.
pub fn write(checkout: &Checkout, problems: &'static [AnyProblem]) -> Result<Written, Error> {
    let (records, targets) = (Record::all(checkout)?, &targets::all(problems));
    let mut newest = records.last().ok_or_else(|| Error::NoRecord(checkout.results()))?.clone();
    let unpublished = drop_single_samples(&mut newest);
    group_by_size(&mut newest);

    let mut outputs = front::page(&newest, targets, unpublished)?;
    for (problem, cases) in ranking::by_problem(&newest.cases) {
        outputs.extend(problem::page(&newest, problem, cases)?);
    }
    if newest.program.is_none() {
        outputs.extend(front::targets_page(&newest, targets));
    }
    outputs.extend(history::page(&newest, &records)?);
    outputs.push((export::FILE.to_owned(), export::csv(&records)?));
    for page in LESSONS.into_iter().chain(["README.md"]) {
        // A page that cannot be read is reported when it is edited.
        let text = fs::read_to_string(checkout.program.home.join(page)).unwrap_or_default();
        outputs.extend(pictures::draw(&text, &newest, problems)?);
    }
    let mut files = folder::write(&checkout.results(), outputs)?;
    for page in LESSONS {
        files.extend(edit(checkout.program.home.join(page), |it| {
            Some(pictures::link(&lesson::fill(it, &newest), "../results"))
        })?);
    }
    let headline = headline::for_readme(&newest);
    let readme = edit(checkout.program.home.join("README.md"), |text| {
        splice(&pictures::link(text, "results"), &headline)
    })?;
    Ok(Written { files, readme })
}

/// One stall of the machine can be most of one short sample. Gives how many times were dropped.
fn drop_single_samples(record: &mut Record) -> usize {
    let mut dropped = 0;
    for case in &mut record.cases {
        let steady_ns = STEADY_TIME.as_nanos() as f64 / case.batch.max(1) as f64;
        for result in &mut case.results {
            if result.time.take_if(|time| time.samples < 2 && time.median_ns < steady_ns).is_some()
            {
                case.skipped
                    .push(Skip { variant: result.label(), reason: "one sample".to_owned() });
                dropped += 1;
            }
        }
    }
    dropped
}

/// Brings each problem's cases together, and among them those of each size.
fn group_by_size(record: &mut Record) {
    let groups: Vec<_> =
        record.cases.iter().map(|it| (it.problem.clone(), it.size.clone())).collect();
    record.cases.sort_by_cached_key(|case| {
        let problem = groups.iter().position(|(problem, _)| *problem == case.problem);
        (problem, groups.iter().position(|it| it.0 == case.problem && it.1 == case.size))
    });
}

/// Gives `path`, if that page exists and `change` makes something of it.
fn edit(path: PathBuf, change: impl Fn(&str) -> Option<String>) -> Result<Option<PathBuf>, Error> {
    let text = match fs::read_to_string(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        text => text.map_err(Error::at(&path))?,
    };
    let Some(changed) = change(&text) else { return Ok(None) };
    if changed != text {
        files::write(&path, changed, Existing::Replace)?;
    }
    Ok(Some(path))
}

fn splice(readme: &str, headline: &str) -> Option<String> {
    let [start, end] = MARKERS;
    let (before, rest) = readme.split_once(start)?;
    let (_, after) = rest.split_once(end)?;
    Some(format!("{before}{start}\n\n{headline}\n\n{end}{after}"))
}
