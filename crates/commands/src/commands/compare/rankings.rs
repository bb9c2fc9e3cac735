//! What `compare` prints: a table an input, or one JSON object.

use std::io::{self, Write};

use anyhow::Result;
use gridbench_grid::simd::SimdLevel;
use gridbench_measure::{Comparison, Kind, Measurement, Skip, Table, Timing, units};
use gridbench_stress::outcome::Outcome;
use serde::Serialize;

use super::processes::PROGRAM;
use super::summary::{Summary, Times};

const JSON_FORMAT: u32 = 1;

#[derive(Serialize)]
pub struct Rankings {
    format: u32,
    simd: &'static str,
    threads: usize,
    results: Vec<OnInput<Row>>,
    skipped: Vec<OnInput<Skip>>,
    #[serde(flatten)]
    summary: Summary,
    #[serde(skip)]
    times: Vec<Times>,
}

#[derive(Serialize)]
struct OnInput<T> {
    input: String,
    #[serde(flatten)]
    item: T,
}

#[derive(Serialize)]
struct Row {
    variant: String,
    exact: bool,
    /// The number, or the sum of a list.
    answer: Option<i64>,
    /// A hash of the whole answer.
    answer_hash: Option<String>,
    /// False if no reference solver ended in time.
    checked: bool,
    /// What is wrong with the answer.
    fault: Option<String>,
    /// A fault leaves none, unless the variant is inexact.
    #[serde(flatten)]
    time: Option<Timing>,
}

/// The results on one input: the right and exact ones by time, and then the others.
pub struct Ranking {
    input: String,
    family: Option<String>,
    cells: usize,
    oracle: &'static str,
    rows: Vec<Row>,
    skipped: Vec<Skip>,
}

impl Ranking {
    /// The ranking of a comparison that has been timed. `failure` is that of a program that gave no answer.
    pub fn new(
        input: String,
        family: Option<String>,
        mut comparison: Comparison,
        selected: &[usize],
        failure: Option<Outcome>,
    ) -> Result<Self> {
        let mut rows = Vec::new();
        for &at in selected {
            let fault = comparison.check(at)?.map(|miss| miss.to_string());
            let Measurement { variant, kind, answer, answers_hash: answer_hash, time, .. } =
                comparison.benchmarks[at].measurement();
            let checked = comparison.benchmarks[at].is_checked;
            rows.push(Row {
                variant,
                exact: kind != Kind::Inexact,
                answer,
                answer_hash,
                checked,
                fault,
                time,
            });
        }
        rows.extend(failure.map(|outcome| Row {
            variant: PROGRAM.to_owned(),
            exact: true,
            answer: None,
            answer_hash: None,
            checked: true,
            fault: Some(format!("{PROGRAM} {outcome}")),
            time: None,
        }));
        rows.sort_by_key(|row| (!row.is_ranked(), row.time.map(|it| (it.median_ns * 1e2) as u64)));
        let oracle = comparison.inputs[0].problem.oracle().name;
        Ok(Self {
            input,
            family,
            cells: comparison.inputs[0].size().cells(),
            oracle,
            rows,
            skipped: comparison.skipped,
        })
    }
}

impl Row {
    fn is_ranked(&self) -> bool {
        self.exact && self.time.is_some()
    }

    fn cells(&self, place: usize, baseline: Option<Timing>) -> impl Iterator<Item = String> {
        let start = [
            if self.is_ranked() { place.to_string() } else { "-".to_owned() },
            self.variant.clone() + if self.exact { "" } else { " (inexact)" },
            self.answer.map(|answer| answer.to_string()).unwrap_or_default(),
        ];
        let times = self.time.map(|Timing { median_ns, low_ns, high_ns, samples }| {
            [
                units::time(median_ns),
                format!("{} to {}", units::time(low_ns), units::time(high_ns)),
                samples.to_string(),
                baseline.map(|it| units::ratio(it.median_ns / median_ns)).unwrap_or_default(),
            ]
        });
        start.into_iter().chain(times.into_iter().flatten())
    }
}

impl Rankings {
    pub fn new(level: SimdLevel) -> Self {
        let (simd, threads) = (level.name(), rayon::current_num_threads());
        let (results, skipped, summary, times) = Default::default();
        Self { format: JSON_FORMAT, simd, threads, results, skipped, summary, times }
    }

    pub fn add(&mut self, Ranking { input, family, cells, rows, skipped, .. }: Ranking) {
        let ranked = rows.iter().filter(|row| row.exact);
        let nanoseconds =
            ranked.filter_map(|row| Some((row.variant.clone(), row.time?.median_ns))).collect();
        self.times.push(Times { family, cells, nanoseconds });
        self.results.extend(rows.into_iter().map(|item| OnInput { input: input.clone(), item }));
        self.skipped.extend(skipped.into_iter().map(|item| OnInput { input: input.clone(), item }));
    }

    /// Works out the summary, once every input is added.
    pub fn sum_up(&mut self) {
        self.summary = Summary::of(&self.times);
    }

    pub fn print_summary(&self, out: &mut impl Write) -> io::Result<()> {
        self.summary.print(out)
    }

    /// Whether only inexact variants missed.
    pub fn passed(&self) -> bool {
        self.results.iter().all(|it| it.item.is_ranked() || !it.item.exact)
    }

    pub fn print_table(&self, out: &mut impl Write, ranking: &Ranking) -> io::Result<()> {
        let Ranking { input, oracle, rows, skipped, .. } = ranking;
        let input = if input == "-" { "standard input" } else { input };
        writeln!(out, "{input} (SIMD level {}, threads: {})", self.simd, self.threads)?;
        let header = [
            "rank",
            "variant",
            "answer",
            "median",
            "quartiles",
            "samples",
            &format!("over {oracle}"),
        ];
        let mut table = Table::new(2, header);
        let baseline = rows.iter().find(|row| row.variant == *oracle).and_then(|row| row.time);
        rows.iter().zip(1..).for_each(|(row, place)| table.row(row.cells(place, baseline)));
        writeln!(out, "{table}")?;
        for (row, fault) in rows.iter().filter_map(|row| Some((row, row.fault.as_ref()?))) {
            writeln!(out, "  {}: {fault}", if row.exact { "WRONG" } else { "an inexact miss" })?;
        }
        for row in rows.iter().filter(|row| !row.checked) {
            writeln!(out, "  {} is NOT CHECKED: no other exact variant ends in time", row.variant)?;
        }
        skipped.iter().try_for_each(|it| writeln!(out, "  {} skipped: {}", it.variant, it.reason))
    }
}
