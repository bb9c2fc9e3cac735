//! What `compare` prints: a table an input, or one JSON object.

use gridbench_definition::work::Work;
use gridbench_grid::simd::SimdLevel;
use gridbench_measure::{Benchmark, Fault, Kind, Layout, Measurement, Skip, Table, Timing, units};
use gridbench_stress::outcome::Outcome;
use serde::{Serialize, Serializer};

use super::machines::Setting;
use super::processes::PROGRAM;
use super::summary::{Summary, Times};
use super::sweep::{Overtaking, Point, Sweep};
use crate::route_json::work_json;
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

/// One benchmark's result on one input.
#[derive(Serialize)]
pub struct Row {
    variant: String,
    /// Its SIMD level and its threads, where the same variant runs with others too.
    simd: Option<&'static str>,
    threads: Option<u16>,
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
    #[serde(serialize_with = "write_work")]
    work: Option<Work>,
}

fn write_work<S: Serializer>(work: &Option<Work>, out: S) -> Result<S::Ok, S::Error> {
    work_json(*work).serialize(out)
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
    /// The ranking of `rows`, which are in the order of the problem's table.
    pub fn new(
        input: String,
        family: Option<String>,
        cells: usize,
        mut rows: Vec<Row>,
        skipped: Vec<Skip>,
    ) -> Self {
        let baseline = rows.iter().find_map(|row| Some((row.label(), row.time?.median_ns)));
        rank(&mut rows);
        Self { input, family, cells, baseline, rows, skipped }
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

    /// Adds its times to `sweep` at `point`. An input without a point is swept along the
    /// `thread_counts`, if there are several.
    pub fn add_to(&self, sweep: &mut Sweep, point: Option<Point>, thread_counts: &[u16]) {
        for (row, time) in self.rows.iter().filter_map(|row| Some((row, row.time?))) {
            if let Some(point) = &point {
                sweep.add(point, &row.variant, row.title(), time);
                continue;
            }
            // A variant that uses no threads has one time for all.
            let is_its_own = |count: &&u16| {
                thread_counts.len() > 1 && row.threads.is_none_or(|it| it == **count)
            };
            for &count in thread_counts.iter().filter(is_its_own) {
                let (panel, axis) = (self.input.clone(), "threads".to_owned());
                let point = Point { panel, axis, x: count.into(), label: count.to_string() };
                sweep.add(
                    &point,
                    &row.variant,
                    row.title().replace(&format!("@{count}"), ""),
                    time,
                );
            }
        }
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
    /// The result of a benchmark that has been timed. A program has no `setting`.
    pub fn of(
        benchmark: &Benchmark,
        setting: Option<&Setting>,
        fault: Option<Fault>,
        work: Option<Work>,
    ) -> Self {
        let row = Self::new(benchmark.measurement(), None);
        let mut row = Self {
            simd: setting.and_then(|setting| setting.level_word),
            threads: setting.and_then(|setting| setting.threads_word),
            checked: benchmark.is_checked,
            cpu_ns: benchmark.cpu_ns(),
            disturbed: benchmark.is_disturbed(),
            has_failed: row.exact && fault.is_some() || benchmark.breakdown().is_some(),
            work,
            ..row
        };
        row.fault = fault.map(|fault| format!("{} {}", row.label(), fault.how));
        row
    }

    /// The result of a program that gave no answer.
    pub fn of_failed_program(outcome: Outcome) -> Self {
        Self::new(Measurement::new(PROGRAM, Kind::Process), Some(format!("{PROGRAM} {outcome}")))
    }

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
            simd: None,
            threads: None,
            work: None,
            fault,
            time,
            rank,
            cpu_ns,
            peak_heap_bytes,
        }
    }

    /// Its name, with whatever sets it apart from other runs of the same variant.
    fn label(&self) -> String {
        let threads = self.threads.map(|count| format!("@{count}")).unwrap_or_default();
        let level = self.simd.map(|name| format!(" {name}")).unwrap_or_default();
        format!("{}{threads}{level}", self.variant)
    }

    fn title(&self) -> String {
        self.label() + if self.exact { "" } else { " (inexact)" }
    }

    /// Its CPU time if it is a process, and else its heap.
    fn usage(&self) -> Option<String> {
        self.cpu_ns.map(units::time).or(self.peak_heap_bytes.map(|it| units::bytes(it as f64)))
    }

    fn cells(
        &self,
        is_tie: bool,
        baseline_ns: f64,
        shows_work: bool,
    ) -> impl Iterator<Item = String> {
        let start = [
            self.rank.map_or("-".to_owned(), |rank| {
                format!("{rank}{}", if is_tie { " (tie)" } else { "" })
            }),
            self.title(),
            self.answer.map(|answer| answer.to_string()).unwrap_or_default(),
        ];
        let times = self.time.map(|Timing { median_ns, low_ns, high_ns, .. }| {
            let spread = format!("±{:.0}%", 50.0 * (high_ns - low_ns) / median_ns);
            let work =
                units::work(self.work, Some(median_ns)).into_iter().filter(move |_| shows_work);
            let times = [units::time(median_ns), spread, units::ratio(baseline_ns / median_ns)];
            times.into_iter().chain(work).chain(self.usage())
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
            ranked.filter_map(|row| Some((row.label(), row.time?.median_ns))).collect();
        nanoseconds.sort_by(|a, b| a.1.total_cmp(&b.1));
        self.times.push(Times { family, cells, nanoseconds });
        self.results.extend(rows.into_iter().map(|item| OnInput { input: input.clone(), item }));
        self.skipped.extend(skipped.into_iter().map(|item| OnInput { input: input.clone(), item }));
    }

    /// Works out the summary, once every input is added.
    pub fn sum_up(&mut self, overtakings: Vec<Overtaking>) {
        self.summary = Summary::of(&self.times);
        self.summary.overtakings = overtakings;
    }

    pub fn table(&self, layout: Layout, ranking: &Ranking) -> String {
        let Ranking { input, baseline, rows, skipped, .. } = ranking;
        let input = if input == "-" { "standard input" } else { input };
        let title = format!("{input} (SIMD level {}, threads: {})", self.simd, self.threads);
        let (over, baseline_ns) = match baseline {
            Some((name, time)) => (format!("over {name}"), *time),
            None => ("speed-up".to_owned(), f64::NAN),
        };
        let shows_work = rows.iter().any(|row| row.work.is_some());
        let work = units::WORK_HEADINGS.into_iter().filter(|_| shows_work);
        let header =
            ["rank", "variant", "answer", "median", "spread", &over].into_iter().chain(work);
        let usage = rows.iter().find(|row| row.usage().is_some());
        let usage = usage.map(|row| if row.cpu_ns.is_some() { "CPU time" } else { "peak heap" });
        let (mut table, mut remarks) = (Table::new(2, header.chain(usage)), Vec::new());
        for row in rows {
            let is_tie = rows.iter().filter(|other| other.rank == row.rank).count() > 1;
            table.row(row.cells(is_tie, baseline_ns, shows_work));
            let kind = if row.has_failed { "WRONG" } else { "an inexact miss" };
            remarks.extend(row.fault.as_ref().map(|fault| format!("{kind}: {fault}")));
            if !row.checked {
                remarks.push(format!("{} is NOT CHECKED", row.variant));
            }
        }
        let disturbed = Vec::from_iter(rows.iter().filter(|it| it.disturbed).map(Row::label));
        if !disturbed.is_empty() {
            remarks.push(format!(
                "the machine is busy: the spread of {} includes the time lost to other programs",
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
