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
    /// Its place among the right and exact ones. Those whose quartiles overlap share one.
    rank: Option<usize>,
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
            rows.push(Row { checked: benchmark.is_checked, cpu_ns: benchmark.cpu_ns(), ..row });
        }
        let program = Measurement::new(PROGRAM, Kind::Process);
        rows.extend(failure.map(|outcome| Row::new(program, Some(format!("{PROGRAM} {outcome}")))));
        let baseline = rows.iter().find_map(|row| Some((row.variant.clone(), row.time?.median_ns)));
        if !rows.iter().any(Row::lacks_samples) {
            rank(&mut rows);
        }
        let cells = comparison.inputs[0].size().cells();
        Ok(Self { input, family, cells, baseline, rows, skipped: comparison.skipped })
    }

    /// Enters it in the command's account. Only an inexact variant may miss.
    pub fn enter(&self, verdict: &mut Verdict) {
        for row in &self.rows {
            verdict.tested(&self.input, 1);
            verdict.tested(&row.variant, 1);
            verdict.found((row.exact && row.fault.is_some()).into());
            if !row.checked {
                let answer = format_args!("the answer of {} on {}", row.variant, self.input);
                verdict.could_not_test(answer, "no other exact variant ends in time");
            }
        }
        if self.rows.iter().any(Row::lacks_samples) {
            verdict.could_not_test(
                format_args!("the ranking on {}", self.input),
                "too many samples lost the CPU; wait for a quiet machine, or give --all-samples",
            );
        }
    }

    /// The median nanoseconds of each variant that has a time.
    pub fn times(&self) -> impl Iterator<Item = (String, f64)> {
        self.rows.iter().filter_map(|row| Some((row.title(), row.time?.median_ns)))
    }
}

/// Sorts the rows, and gives a place to those that have one.
fn rank(rows: &mut [Row]) {
    rows.sort_by_key(|row| (!row.is_ranked(), row.time.map(|it| (it.median_ns * 1e2) as u64)));
    let (mut rank, mut slowest_so_far) = (0, f64::MIN);
    for (row, place) in rows.iter_mut().filter(|row| row.exact).zip(1..) {
        let Some(time) = row.time else { break };
        if time.low_ns > slowest_so_far {
            rank = place;
        }
        (row.rank, slowest_so_far) = (Some(rank), slowest_so_far.max(time.high_ns));
    }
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
            fault,
            time,
            rank,
            cpu_ns,
            peak_heap_bytes,
        }
    }

    fn is_ranked(&self) -> bool {
        self.exact && self.time.is_some()
    }

    /// Whether it should have a place, and has no time because its samples lost the CPU.
    fn lacks_samples(&self) -> bool {
        self.exact && self.fault.is_none() && self.time.is_none()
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
            let kind = if row.exact { "WRONG" } else { "an inexact miss" };
            remarks.extend(row.fault.as_ref().map(|fault| format!("{kind}: {fault}")));
            if !row.checked {
                remarks.push(format!("{} is NOT CHECKED", row.variant));
            } else if row.lacks_samples() {
                remarks.push(format!("NO RANKING: {} lost the CPU too often", row.variant));
            }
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

    #[test]
    fn rows_whose_quartiles_overlap_share_a_rank() {
        let row = |time: f64| {
            let time = Timing::of(&[time - 2.0, time, time + 2.0]);
            Row::new(Measurement { time, ..Measurement::new("", Kind::Exact) }, None)
        };
        let mut rows = [20.0, 10.0, 11.5, 30.0, 29.0].map(row);
        rank(&mut rows);
        assert_eq!(rows.map(|row| row.rank.unwrap()), [1, 1, 3, 4, 4]);
    }
}
