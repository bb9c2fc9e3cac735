//! A run, as it is kept under `results/`. `docs/tracking.md` describes the format.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use gridbench_measure::{CaseResults, Measurement};
use serde::{Deserialize, Serialize};

use crate::output::Existing;
use crate::{Checkout, Error, files};

pub(crate) const FORMAT: u64 = 1;

/// Everything that one run measured, and on what.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The version of this format.
    pub format: u64,
    /// When the run began, as `2026-01-31T12:00:00Z`.
    pub date: String,
    /// The full hash of `HEAD`.
    pub commit: String,
    /// Whether the tree differed from that commit.
    pub dirty: bool,
    /// What `rustc --version` said.
    pub compiler: String,
    /// The CPU's name.
    pub cpu: String,
    /// The SIMD level of the times.
    pub simd: String,
    /// The SIMD level of the instruction counts.
    pub counted_simd: String,
    /// The most threads that any result had.
    pub threads: usize,
    /// The version of NetworKit, if it ran.
    pub networkit: Option<String>,
    /// The version of each peer that ran, where it is not in `Cargo.lock`.
    #[serde(default)]
    pub peers: BTreeMap<String, String>,
    /// What each peer works out besides the answer, if anything.
    #[serde(default)]
    pub peer_extras: BTreeMap<String, String>,
    /// The outside crate's program that it is of, unless it is of gridbench itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub program: Option<String>,
    /// The cases, by problem and then by size.
    pub cases: Vec<CaseResults>,
}

impl Record {
    /// Reads a record, and refuses one that is damaged or too new.
    pub fn read(path: &Path) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Header {
            format: u64,
        }
        let bytes = files::read(path)?;
        let damaged = |cause: String| Error::DamagedRecord { path: path.to_owned(), cause };
        let unreadable = |error: serde_json::Error| damaged(error.to_string());
        let Header { format } = serde_json::from_slice(&bytes).map_err(unreadable)?;
        if format > FORMAT {
            return Err(Error::NewerRecord { path: path.to_owned(), format });
        }
        let record: Self = serde_json::from_slice(&bytes).map_err(unreadable)?;
        record.flaw().map_or(Ok(record), |flaw| Err(damaged(flaw)))
    }

    /// The checkout's records, oldest first.
    pub(crate) fn all(checkout: &Checkout) -> Result<Vec<Self>, Error> {
        let folder = checkout.results();
        let entries = match fs::read_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            entries => entries.and_then(Iterator::collect).map_err(Error::at(&folder))?,
        };
        let paths = entries.iter().map(fs::DirEntry::path);
        let paths = paths.filter(|path| path.extension().is_some_and(|it| it == "json"));
        let mut records = paths.map(|path| Self::read(&path)).collect::<Result<Vec<_>, _>>()?;
        records.sort_by(|a, b| (&a.date, &a.commit).cmp(&(&b.date, &b.commit)));
        Ok(records)
    }

    /// Saves it under the checkout's `results/`, whole and never over another. Gives its path.
    pub fn save(&self, checkout: &Checkout) -> Result<PathBuf, Error> {
        let name = format!("{}-{}.json", self.date.replace(':', ""), self.short_commit());
        let path = checkout.results().join(name);
        let json = serde_json::to_string_pretty(self).map_err(|it| Error::failed("saving", it))?;
        files::write(&path, json + "\n", Existing::Keep).map(|()| path)
    }

    /// The first seven digits of its commit.
    pub fn short_commit(&self) -> &str {
        self.commit.get(..7).unwrap_or(&self.commit)
    }

    /// Every result, with its case.
    pub(crate) fn results(&self) -> impl Iterator<Item = (&CaseResults, &Measurement)> {
        self.cases.iter().flat_map(|case| case.results.iter().map(move |result| (case, result)))
    }

    /// How the circumstances of a `later` record differ, in words.
    pub fn differences(&self, later: &Self) -> Vec<String> {
        let pairs =
            [("compilers", &self.compiler, &later.compiler), ("CPUs", &self.cpu, &later.cpu)];
        let differing = pairs.into_iter().filter(|(_, old, new)| old != new);
        differing.map(|(what, old, new)| format!("the {what} differ: {old}, and {new}")).collect()
    }

    /// What well-formed JSON can still get wrong.
    fn flaw(&self) -> Option<String> {
        let is_hash =
            self.commit.len() >= 40 && self.commit.bytes().all(|it| it.is_ascii_hexdigit());
        let flaws = [
            (self.format != FORMAT, "there is no such format"),
            (humantime::parse_rfc3339(&self.date).is_err(), "its date is not a date"),
            (!is_hash, "its commit is not a full hash"),
            (self.cases.is_empty(), "it has no cases"),
            (!self.cases.iter().all(|case| is_word(&case.problem)), "a problem is not one word"),
            (!self.cases.iter().all(|case| is_word(&case.size)), "a size is not one word"),
        ];
        if let Some((_, flaw)) = flaws.into_iter().find(|&(is_so, _)| is_so) {
            return Some(flaw.to_owned());
        }
        let mut seen = BTreeSet::new();
        self.results().find_map(|(case, result)| match case.id(result) {
            id if case.cells == 0 || !is_possible(result) => Some(format!("{id} is out of range")),
            id => seen.replace(id).map(|id| format!("{id} stands twice")),
        })
    }
}

/// Charts are named after problems and sizes.
fn is_word(name: &str) -> bool {
    name.chars().all(|it| it.is_alphanumeric() || "-_".contains(it))
}

/// Ratios and log axes need numbers above zero, and far from overflow.
fn is_possible(result: &Measurement) -> bool {
    let times = result.time.iter().flat_map(|time| [time.low_ns, time.median_ns, time.high_ns]);
    times.chain(result.instructions).all(|number| (1e-3..1e18).contains(&number))
}
