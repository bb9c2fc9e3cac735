//! What was measured. Records store these types, so their fields are a promise.

use std::collections::BTreeMap;
use std::fmt::Display;

use gridbench_grid::simd::SimdLevel;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::statistics::quantile;

/// What the `targets` bench, or a probe, gives for a record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunResults {
    /// The SIMD level of the times.
    pub simd: String,
    /// The version of each peer that ran, where it is not in `Cargo.lock`.
    #[serde(default)]
    pub peers: BTreeMap<String, String>,
    /// The cases, by problem and then by size.
    pub cases: Vec<CaseResults>,
    /// What each peer that ran works out besides the answer, if anything.
    #[serde(default)]
    pub peer_extras: BTreeMap<String, String>,
}

impl RunResults {
    /// A run without peers.
    pub fn new(level: SimdLevel, cases: Vec<CaseResults>) -> Self {
        let (peers, peer_extras) = Default::default();
        Self { simd: level.to_string(), peers, cases, peer_extras }
    }
}

/// Everything that was measured on one case.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CaseResults {
    /// The problem's name.
    pub problem: String,
    /// The family, or the name of a map file.
    pub family: String,
    /// The side, `ROWSxCOLUMNS`, or `map` for a map file.
    pub size: String,
    /// The cells of one input.
    pub cells: u64,
    /// The generator's flags that it sets, such as `pairs=2000`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub flags: String,
    /// The number of inputs.
    pub pool: usize,
    /// How many of them, from the first, instructions and heap are measured on.
    pub batch: usize,
    /// A hash of the inputs' text.
    pub input_hash: String,
    /// The variant that speed-ups are over.
    #[serde(default = "usual_oracle")]
    pub oracle: String,
    /// The variant that the targets are about.
    #[serde(default = "usual_default")]
    pub default_variant: String,
    /// The variants that an outside crate added to the problem.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub added_variants: Vec<String>,
    /// Whoever ran.
    pub results: Vec<Measurement>,
    /// Whoever did not.
    pub skipped: Vec<Skip>,
}

impl CaseResults {
    /// `problem/family/size`.
    pub fn name(&self) -> String {
        format!("{}/{}/{}", self.problem, self.family, self.size)
    }

    /// `problem/family/size/variant`, which filters are matched against.
    pub fn id(&self, result: &Measurement) -> String {
        format!("{}/{}", self.name(), result.label())
    }

    /// The result with this [`label`](Measurement::label).
    pub fn result(&self, label: &str) -> Option<&Measurement> {
        self.results.iter().find(|result| result.label() == label)
    }

    /// The median nanoseconds of the result with this label.
    pub fn time(&self, label: &str) -> Option<f64> {
        self.result(label)?.median_ns()
    }

    /// How many times faster `label` is than `other`.
    pub fn speed_up(&self, label: &str, other: &str) -> Option<f64> {
        Some(self.time(other)? / self.time(label)?)
    }

    /// The quickest on one thread of those that `admits` lets in, and its time.
    pub fn fastest(&self, admits: impl Fn(&Measurement) -> bool) -> Option<(&str, f64)> {
        let admitted = self.results.iter().filter(|it| it.threads == 1 && admits(it));
        let timed = admitted.filter_map(|it| Some((it.variant.as_str(), it.median_ns()?)));
        timed.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Whether numbers of this case and of `other` are about the same work.
    pub fn has_inputs_of(&self, other: &Self) -> bool {
        self.input_hash == other.input_hash && self.batch == other.batch
    }
}

/// What is being measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// An exact variant. Only these win rankings.
    Exact,
    /// A variant that can be wrong.
    Inexact,
    /// Somebody else's library.
    Peer,
    /// A whole process that reads an input and prints its answer.
    Process,
    /// Something that reads an input and does not answer it.
    Reader,
}

/// One benchmark's numbers on one case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measurement {
    /// Its name.
    pub variant: String,
    /// What it is.
    pub kind: Kind,
    /// The threads that it had.
    pub threads: usize,
    /// Its answer to the first input, or the sum if that is a list.
    pub answer: Option<i64>,
    /// A hash of its answers to all inputs, unless it was too slow to come to them all.
    pub answers_hash: Option<String>,
    /// Instructions an input.
    pub instructions: Option<f64>,
    /// Time an input.
    pub time: Option<Timing>,
    /// The most heap that it held at once, besides the input.
    pub peak_heap_bytes: Option<u64>,
}

impl Measurement {
    /// A benchmark on one thread, of which nothing is known yet.
    pub fn new(variant: &str, kind: Kind) -> Self {
        let (answer, answers_hash, instructions, time, peak_heap_bytes) = Default::default();
        let variant = variant.to_owned();
        Self {
            variant,
            kind,
            threads: 1,
            answer,
            answers_hash,
            instructions,
            time,
            peak_heap_bytes,
        }
    }

    /// Its name, with `@N` if it had more than one thread.
    pub fn label(&self) -> String {
        label(&self.variant, self.threads)
    }

    /// Its label for people, which says if it is inexact.
    pub fn title(&self) -> String {
        self.label() + if self.kind == Kind::Inexact { " (inexact)" } else { "" }
    }

    /// The median of its time.
    pub fn median_ns(&self) -> Option<f64> {
        self.time.map(|time| time.median_ns)
    }
}

/// Nanoseconds an input, with their spread.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// The median sample.
    pub median_ns: f64,
    /// The first quartile.
    pub low_ns: f64,
    /// The third quartile.
    pub high_ns: f64,
    /// How many samples there were.
    pub samples: usize,
}

impl Timing {
    /// The summary of `samples`, to a hundredth of a nanosecond, unless there are none.
    pub fn of(samples: &[f64]) -> Option<Self> {
        let at = |share| quantile(samples, share).map(|it| (it * 100.0).ceil() / 100.0);
        let (low_ns, median_ns, high_ns) = (at(0.25)?, at(0.5)?, at(0.75)?);
        Some(Self { median_ns, low_ns, high_ns, samples: samples.len() })
    }
}

/// A benchmark that did not run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skip {
    /// Its label.
    pub variant: String,
    /// Why, in a few words.
    pub reason: String,
}

impl Skip {
    /// The reason of a benchmark that would take longer than the tool waits.
    pub const TOO_SLOW: &str = "too slow";
}

pub(crate) fn label(name: &str, threads: usize) -> String {
    if threads > 1 { format!("{name}@{threads}") } else { name.to_owned() }
}

/// The first 16 hex digits of the SHA-256 of the items' text, with `end` after each.
pub(crate) fn fingerprint(items: impl IntoIterator<Item = impl Display>, end: &str) -> String {
    let hash =
        items.into_iter().fold(Sha256::new(), |hash, it| hash.chain_update(format!("{it}{end}")));
    hash.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A record that names no oracle or default is of problems that all had these.
fn usual_oracle() -> String {
    "naive".to_owned()
}

fn usual_default() -> String {
    "tuned".to_owned()
}
