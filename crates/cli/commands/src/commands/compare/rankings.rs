//! What `compare` prints: a table an input, or one JSON object.

use anyhow::Result;
use gridbench_grid::simd::SimdLevel;
use gridbench_measure::{Comparison, Kind, Layout, Measurement, Skip, Table, Timing, units};
use gridbench_stress::outcome::Outcome;
use serde::Serialize;

use super::processes::PROGRAM;
use super::summary::{Summary, Times};
use crate::verdict::Verdict;

const JSON_FORMAT: u32 = 1;

#[derive(Serialize)]
pub struct Rankings {
    format: u32,
    simd: &'static str,
    threads: usize,
    results: Vec<OnInput<Row>>,
    skipped: Vec<OnInput<Skip>>,
    #[serde(flatten)]
    pub summary: Summary,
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
    /// Its place among the right and exact ones: 1, plus the number that are clearly faster.
    rank: Option<usize>,
    /// Whether too few of its samples kept the CPU, so that its quartiles were widened.
    disturbed: bool,
    /// Whether its fault is a finding. An inexact variant's wrong answer is not.
    #[serde(skip)]
    has_failed: bool,
    /// Of a whole process.
    cpu_ns: Option<f64>,
    /// Unless it is a process, or this program has another allocator.
    peak_heap_bytes: Option<u64>,
}

/// The results on one input: the right and exact ones by time, and then the others.
pub struct Ranking {
    input: String,
    family: Option<String>,
    cells: usize,
    /// The first variant that has a time, which speed-ups are over, and its median.
    baseline: Option<(String, f64)>,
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
            let benchmark = &comparison.benchmarks[at];
            let row = Row::new(benchmark.measurement(), fault);
            rows.push(Row {
                checked: benchmark.is_checked,
                cpu_ns: benchmark.cpu_ns(),
                disturbed: benchmark.is_disturbed(),
                has_failed: row.has_failed || benchmark.breakdown().is_some(),
                ..row
            });
        }
        let program = Measurement::new(PROGRAM, Kind::Process);
        rows.extend(failure.map(|outcome| Row::new(program, Some(format!("{PROGRAM} {outcome}")))));
        let baseline = rows.iter().find_map(|row| Some((row.variant.clone(), row.time?.median_ns)));
        rank(&mut rows);
        let cells = comparison.inputs[0].size().cells();
        Ok(Self { input, family, cells, baseline, rows, skipped: comparison.skipped })
    }

    /// Enters it in the command's account. Only an inexact variant may miss.
    pub fn enter(&self, verdict: &mut Verdict) {
        for row in &self.rows {
            verdict.tested(&self.input, 1);
            verdict.tested(&row.variant, 1);
            verdict.found(row.has_failed.into());
            if !row.checked {
                let answer = format_args!("the answer of {} on {}", row.variant, self.input);
                verdict.could_not_test(answer, "no other exact variant ends in time");
            }
        }
    }

    /// The median nanoseconds of each variant that has a time.
    pub fn times(&self) -> impl Iterator<Item = (String, f64)> {
        self.rows.iter().filter_map(|row| Some((row.title(), row.time?.median_ns)))
    }
}

/// Sorts the rows, and gives a place to those that have one.
///
/// One row is clearly faster than another if their quartiles do not overlap. Counting the clearly
/// faster rows keeps ties from chaining: a row with wide quartiles cannot tie two that are apart.
fn rank(rows: &mut [Row]) {
    let times: Vec<_> = rows.iter().filter(|row| row.exact).filter_map(|row| row.time).collect();
    for row in rows.iter_mut().filter(|row| row.exact) {
        let faster = |own: Timing| times.iter().filter(|other| other.high_ns < own.low_ns).count();
        row.rank = row.time.map(|own| 1 + faster(own));
    }
    rows.sort_by_key(|row| {
        (row.rank.unwrap_or(usize::MAX), row.time.map(|it| (it.median_ns * 1e2) as u64))
    });
}

impl Row {
    fn new(measurement: Measurement, fault: Option<String>) -> Self {
        let Measurement {
            variant,
            kind,
            answer,
            answers_hash: answer_hash,
            time,
            peak_heap_bytes,
            ..
        } = measurement;
        let (exact, checked, rank, cpu_ns) = (kind != Kind::Inexact, true, None, None);
        Self {
            variant,
            exact,
            answer,
            answer_hash,
            checked,
            has_failed: exact && fault.is_some(),
            disturbed: false,
            fault,
            time,
            rank,
            cpu_ns,
            peak_heap_bytes,
        }
    }

    fn title(&self) -> String {
        self.variant.clone() + if self.exact { "" } else { " (inexact)" }
    }

    /// Its CPU time if it is a process, and else its heap.
    fn usage(&self) -> Option<String> {
        self.cpu_ns.map(units::time).or(self.peak_heap_bytes.map(|it| units::bytes(it as f64)))
    }

    fn cells(&self, is_tie: bool, baseline_ns: f64) -> impl Iterator<Item = String> {
        let start = [
            self.rank.map_or("-".to_owned(), |rank| {
                format!("{rank}{}", if is_tie { " (tie)" } else { "" })
            }),
            self.title(),
            self.answer.map(|answer| answer.to_string()).unwrap_or_default(),
        ];
        let times = self.time.map(|Timing { median_ns, low_ns, high_ns, samples }| {
            let quartiles = format!("{} to {}", units::time(low_ns), units::time(high_ns));
            let speed_up = units::ratio(baseline_ns / median_ns);
            [units::time(median_ns), quartiles, samples.to_string(), speed_up]
                .into_iter()
                .chain(self.usage())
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
        let ranked = rows.iter().filter(|row| row.rank.is_some());
        let mut nanoseconds: Vec<_> =
            ranked.filter_map(|row| Some((row.variant.clone(), row.time?.median_ns))).collect();
        nanoseconds.sort_by(|a, b| a.1.total_cmp(&b.1));
        self.times.push(Times { family, cells, nanoseconds });
        self.results.extend(rows.into_iter().map(|item| OnInput { input: input.clone(), item }));
        self.skipped.extend(skipped.into_iter().map(|item| OnInput { input: input.clone(), item }));
    }

    /// Works out the summary, once every input is added.
    pub fn sum_up(&mut self) {
        self.summary = Summary::of(&self.times);
    }

    pub fn table(&self, layout: Layout, ranking: &Ranking) -> String {
        let Ranking { input, baseline, rows, skipped, .. } = ranking;
        let input = if input == "-" { "standard input" } else { input };
        let title = format!("{input} (SIMD level {}, threads: {})", self.simd, self.threads);
        let (over, baseline_ns) = match baseline {
            Some((name, time)) => (format!("over {name}"), *time),
            None => ("speed-up".to_owned(), f64::NAN),
        };
        let header = ["rank", "variant", "answer", "median", "quartiles", "samples", &over];
        let usage = rows.iter().find(|row| row.usage().is_some());
        let usage = usage.map(|row| if row.cpu_ns.is_some() { "CPU time" } else { "peak heap" });
        let (mut table, mut remarks) = (Table::new(2, header.into_iter().chain(usage)), Vec::new());
        for row in rows {
            let is_tie = rows.iter().filter(|other| other.rank == row.rank).count() > 1;
            table.row(row.cells(is_tie, baseline_ns));
            let kind = if row.has_failed { "WRONG" } else { "an inexact miss" };
            remarks.extend(row.fault.as_ref().map(|fault| format!("{kind}: {fault}")));
            if !row.checked {
                remarks.push(format!("{} is NOT CHECKED", row.variant));
            }
        }
        let disturbed =
            Vec::from_iter(rows.iter().filter(|it| it.disturbed).map(|it| &*it.variant));
        if !disturbed.is_empty() {
            remarks.push(format!(
                "the machine is busy: the quartiles of {} are widened by the time lost to other programs",
                disturbed.join(", ")
            ));
        }
        remarks.extend(skipped.iter().map(|it| format!("{} skipped: {}", it.variant, it.reason)));
        let gap = if self.times.is_empty() { "" } else { "\n" };
        match table.is_empty() {
            true => format!("{gap}{}", layout.list(&title, &remarks)),
            false => format!("{gap}{}{}", layout.table(&title, &table), layout.list("", &remarks)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rank of each of these quartiles, from the fastest.
    fn ranks<const N: usize>(quartiles: [(f64, f64); N]) -> [usize; N] {
        let mut rows = quartiles.map(|(low_ns, high_ns)| {
            let time = Some(Timing { median_ns: low_ns, low_ns, high_ns, samples: 3 });
            Row::new(Measurement { time, ..Measurement::new("", Kind::Exact) }, None)
        });
        rank(&mut rows);
        rows.map(|row| row.rank.unwrap())
    }

    #[test]
    fn rows_whose_quartiles_overlap_share_a_rank() {
        let quartiles = [20.0, 10.0, 11.5, 30.0, 29.0].map(|time| (time - 1.0, time + 1.0));
        assert_eq!(ranks(quartiles), [1, 1, 3, 4, 4]);
    }

    #[test]
    fn ties_do_not_chain() {
        assert_eq!(ranks([(1.0, 3.0), (2.0, 5.0), (4.0, 7.0), (800.0, 2400.0)]), [1, 1, 2, 4]);
    }
}
