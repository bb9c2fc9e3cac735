//! The few lines for each problem with which `cargo bench` ends.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use gridbench_measure::statistics::{Ratios, quantile};
use gridbench_measure::{CaseResults, Kind, Layout, Skip, Table, ranking, units};
use gridbench_track::report::heat_map;

use crate::files::{self, Existing};

/// What a run of the suite measured.
pub struct Summary<'a> {
    pub cases: &'a [CaseResults],
    pub simd: &'a str,
    /// The samples of each benchmark in the baseline, if one was named.
    pub baseline: Option<&'a BTreeMap<String, Vec<f64>>>,
    /// The benchmarks whose samples other programs disturbed.
    pub disturbed: &'a [String],
}

impl Summary<'_> {
    /// Writes the heat maps and the full tables into `folder`, and returns the text that points to them.
    pub fn write(&self, folder: &Path) -> Result<String> {
        if self.cases.is_empty() {
            return Ok(String::new());
        }
        let (mut text, mut tables) = (String::new(), String::new());
        for (problem, cases) in ranking::by_problem(self.cases) {
            text += &format!("\n{}", self.lines(problem, cases));
            tables += &(Layout::Markdown.table(problem, &ranking::table(cases)) + "\n");
            if let Some(svg) = heat_map(cases) {
                let path = folder.join(format!("{problem}.svg"));
                files::write(&path, &svg, Existing::Replace)?;
                text += &format!("  Heat map: {}\n", path.display());
            }
        }
        let path = folder.join("times.md");
        files::write(&path, &(tables + ranking::LEGEND + "\n"), Existing::Replace)?;
        Ok(format!(
            "{text}\nMeans are geometric, and times are for one input, on one thread unless marked @N.\n\
             The SIMD level was {}. Every case is in {}\n",
            self.simd,
            path.display()
        ))
    }

    fn lines(&self, problem: &str, all: &[CaseResults]) -> String {
        // Means can stand side by side only if they are over the same cases.
        let is_whole =
            |case: &&CaseResults| case.skipped.iter().all(|it| it.reason != Skip::TOO_SLOW);
        let mut cases = Vec::from_iter(all.iter().filter(is_whole));
        if cases.is_empty() {
            cases.extend(all);
        }
        let mut benchmarks = ranking::benchmarks(all);
        let mean_time = |label: &str| {
            Some(
                Ratios::of(cases.iter().map(|case| case.time(label)).collect::<Option<Vec<_>>>()?)?
                    .mean,
            )
        };
        let solvers = benchmarks.iter().filter(|it| it.kind != Kind::Reader).map(|it| it.label());
        let first = solvers.clone().find(|label| mean_time(label).is_some()).unwrap_or_default();
        benchmarks.sort_by_key(|it| {
            (
                it.kind == Kind::Reader,
                mean_time(&it.label()).map_or(u64::MAX, |time| (100.0 * time) as u64),
            )
        });

        let over = if first.is_empty() { "speed-up".to_owned() } else { format!("over {first}") };
        let header = ["variant", "wins", "mean time", &over, "at worst"];
        let mut table = Table::new(1, header.into_iter().chain(self.baseline.map(|_| "change")));
        for benchmark in benchmarks {
            let (label, is_solver) = (benchmark.label(), benchmark.kind != Kind::Reader);
            let has_won = |case: &&CaseResults| {
                case.fastest(|it| it.kind == Kind::Exact).is_some_and(|(winner, _)| winner == label)
            };
            let speed_ups =
                cases.iter().map(|case| case.speed_up(&label, &first).filter(|_| is_solver));
            let speed_ups = speed_ups.collect::<Option<Vec<_>>>().and_then(Ratios::of);
            let cells = [
                Some(all.iter().filter(has_won).count())
                    .filter(|&wins| wins > 0)
                    .map(|it| it.to_string()),
                mean_time(&label).map(units::time),
                speed_ups.map(|ratios| units::rough_ratio(ratios.mean)),
                speed_ups.map(|ratios| units::rough_ratio(ratios.least)),
            ];
            let change =
                self.baseline.map(|baseline| change(all, &label, baseline).map(units::change));
            let cells = cells.into_iter().chain(change).map(|cell| cell.unwrap_or("-".to_owned()));
            table.row([benchmark.title()].into_iter().chain(cells));
        }

        let mut title =
            format!("{problem}: {}", units::counted(all.len() as u64, ["case", "cases"]));
        if cases.len() < all.len() {
            title +=
                &format!(", with means over the {} on which no variant was too slow", cases.len());
        }
        let prefix = format!("{problem}/");
        let warning = match self.disturbed.iter().filter(|id| id.starts_with(&prefix)).count() {
            0 => String::new(),
            count => format!(
                "  Warning: other programs disturbed the samples of {count} of these times.\n"
            ),
        };
        Layout::Plain.table(&title, &table) + &warning
    }
}

/// The time of `label` over its time in the `baseline`, as a mean over the cases that have both.
fn change(
    cases: &[CaseResults],
    label: &str,
    baseline: &BTreeMap<String, Vec<f64>>,
) -> Option<f64> {
    let ratio = |case: &CaseResults| {
        let before = quantile(baseline.get(&format!("{}/{label}", case.name()))?, 0.5)?;
        Some(case.time(label)? / before)
    };
    Some(Ratios::of(cases.iter().filter_map(ratio))?.mean)
}
