//! The text of the report, and which charts go where.

use std::collections::BTreeSet;

use gridbench_definition::targets::{Figure, Target};
use gridbench_measure::statistics::Ratios;
use gridbench_measure::{
    CaseResults, Kind, Measurement, Table, markdown_text, ranking, targets, units,
};
use plotters::prelude::{BindKeyPoints, IntoLogRange};

use super::charts::{self, Axis, Series};
use crate::{Error, Record};

/// The family whose time is drawn against size.
const SIZED_FAMILY: &str = "noise";

const MAPS_CREDIT: &str = "Cases of size `map` are Moving AI maps: N. Sturtevant, \"Benchmarks for \
    Grid-Based Pathfinding\", IEEE TCIAIG 4(2), 2012. The game maps are BioWare's, released for \
    research.";

/// The page and its charts, each with its name under `results/`.
pub(super) fn render(
    newest: &Record,
    records: &[Record],
    targets: &[Target],
) -> Result<Vec<(String, String)>, Error> {
    let mut page = Page { newest, blocks: Vec::new(), files: Vec::new() };
    page.add("# Results");
    page.add(format!(
        "{} `gridbench report` generates this page from the records in this folder, and \
         [results.csv](results.csv) has all their numbers. \
         [The method and its biases](../docs/benchmarking.md#method) say what they cannot show.",
        circumstances(newest)
    ));
    page.add("## Targets");
    page.add("Each figure is worked out for each case. Means are geometric.");
    page.add(targets::table(targets, &newest.cases).markdown());
    for (problem, cases) in ranking::by_problem(&newest.cases) {
        page.problem(problem, cases)?;
    }
    page.peers(targets)?;
    page.losses();
    page.history(records)?;
    page.files.push(("README.md".to_owned(), page.blocks.join("\n\n") + "\n"));
    Ok(page.files)
}

/// The speed-ups that the README shows.
pub(super) fn headline(record: &Record, targets: &[Target]) -> String {
    let mut table = Table::new(1, ["Speed-up on one thread", "Geometric mean", "Worst case"]);
    for target in targets
        .iter()
        .filter(|it| matches!(it.figure, Figure::SpeedUpOver(_) | Figure::SpeedUpOverPeers))
    {
        if let Some(result) = targets::result(target, &record.cases) {
            let (mean, worst) = (units::ratio(result.mean), units::ratio(result.worst.1));
            table.row([target.about.to_owned(), mean, worst]);
        }
    }
    let link = "[The full results](results/README.md) include the cases that `tuned` loses.";
    format!("{}\n\n{} {link}", table.markdown(), circumstances(record))
}

fn circumstances(record: &Record) -> String {
    let Record { cpu, simd, compiler, .. } = record;
    let (day, commit) = (day(record), commit(record));
    markdown_text(&format!("Measured on {day} at commit {commit}: {cpu} with {simd}, {compiler}."))
}

fn day(record: &Record) -> &str {
    record.date.split('T').next().unwrap_or_default()
}

pub(super) fn commit(record: &Record) -> String {
    record.short_commit().to_owned() + if record.dirty { " with changes" } else { "" }
}

fn is_variant(result: &&Measurement) -> bool {
    matches!(result.kind, Kind::Exact | Kind::Inexact)
}

pub(super) struct Page<'a> {
    pub(super) newest: &'a Record,
    blocks: Vec<String>,
    files: Vec<(String, String)>,
}

impl Page<'_> {
    pub(super) fn add(&mut self, block: impl Into<String>) {
        self.blocks.push(block.into());
    }

    pub(super) fn chart(&mut self, name: &str, title: &str, svg: String) {
        self.add(format!("![{}](charts/{name}.svg)", markdown_text(title)));
        self.files.push((format!("charts/{name}.svg"), svg));
    }

    /// A variant has one colour in all charts: its place among the record's variants.
    fn colour(&self, variant: &str) -> usize {
        let variants = self.newest.results().map(|(_, result)| result).filter(is_variant);
        let earlier = variants.map(|it| &it.variant).take_while(|&name| name != variant);
        earlier.collect::<BTreeSet<_>>().len()
    }

    pub(super) fn series<T>(&self, result: &Measurement, data: T) -> Series<T> {
        Series { name: result.title(), colour: self.colour(&result.variant), data }
    }

    fn problem(&mut self, problem: &str, cases: &[CaseResults]) -> Result<(), Error> {
        self.add(format!("## {problem}"));
        for cases in ranking::by_size(cases) {
            if cases.len() > 1 && cases.iter().all(|case| case.time(&case.oracle).is_some()) {
                self.ranking(problem, cases)?;
            }
        }
        self.sizes(problem, cases)?;
        self.add(ranking::LEGEND);
        self.add(ranking::table(cases).markdown());
        Ok(())
    }

    fn ranking(&mut self, problem: &str, cases: &[CaseResults]) -> Result<(), Error> {
        let mut rows = Vec::new();
        for variant in ranking::benchmarks(cases).into_iter().filter(is_variant) {
            let Some(speed_ups) = ranking::speed_ups(cases, &variant.label()) else { continue };
            let mut row = self.series(variant, speed_ups);
            let timed = cases.iter().filter_map(|case| case.time(&variant.label())).count();
            if timed < cases.len() {
                row.name += &format!(" ({timed} of {} cases)", cases.len());
            }
            // Those that are not on equal terms come last, however fast they are.
            let is_apart =
                variant.kind != Kind::Exact || variant.threads > 1 || timed < cases.len();
            rows.push((is_apart, row));
        }
        rows.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.data.mean.total_cmp(&a.1.data.mean)));
        let rows: Vec<_> = rows.into_iter().map(|(_, row)| row).collect();
        let side = &cases[0].size;
        let title = format!("{problem}: ranking at size {side}");
        let axis = "speed-up over naive: geometric mean, and worst to best case";
        let svg = charts::speed_ups(&title, axis, &rows)?;
        self.chart(&format!("{problem}-ranking-{side}"), &title, svg);
        Ok(())
    }

    fn sizes(&mut self, problem: &str, cases: &[CaseResults]) -> Result<(), Error> {
        let sized: Vec<_> = cases.iter().filter(|it| it.family == SIZED_FAMILY).cloned().collect();
        if sized.len() < 2 {
            return Ok(());
        }
        let side = |case: &CaseResults| (case.cells as f64).sqrt();
        let variants = ranking::benchmarks(&sized).into_iter().filter(is_variant);
        let lines = variants.filter(|it| it.threads == 1).map(|variant| {
            let points = sized.iter().filter_map(|it| Some((side(it), it.time(&variant.variant)?)));
            self.series(variant, points.collect())
        });
        let (first, last) = (side(&sized[0]), side(&sized[sized.len() - 1]));
        let range = (first / 1.2..last * 1.2).log_scale();
        let x = Axis {
            title: "side of the map; a line stops where the variant is too slow to run",
            range: range.with_key_points(sized.iter().map(side).collect()),
            label: &|&side| charts::tick(side),
        };
        let title = format!("{problem}: time against size, on {SIZED_FAMILY}");
        let y = ("time on one thread", units::time as fn(f64) -> String);
        let svg = charts::lines(&title, x, y, &lines.collect::<Vec<_>>())?;
        self.chart(&format!("{problem}-sizes"), &title, svg);
        Ok(())
    }

    fn peers(&mut self, targets: &[Target]) -> Result<(), Error> {
        self.add("## Peers");
        let networkit = self.newest.networkit.as_deref().unwrap_or("(not installed for this run)");
        self.add(format!(
            "The peers are NetworKit {}, and the `pathfinding` crate at the version in that \
             commit's `Cargo.lock`. Their answers equal ours. Their times are in the tables above.",
            markdown_text(networkit)
        ));
        let colour = self.colour(&self.newest.cases[0].default_variant);
        for target in targets {
            let is_peer = target.figure == Figure::SpeedUpOverPeers;
            let Some(mut result) = targets::result(target, &self.newest.cases).filter(|_| is_peer)
            else {
                continue;
            };
            result.figures.sort_by(|a, b| b.1.total_cmp(&a.1));
            let rows = result.figures.iter().filter_map(|&(case, figure)| {
                Some(Series { name: case.family.clone(), colour, data: Ratios::of([figure])? })
            });
            let axis = "speed-up on one thread";
            let svg = charts::speed_ups(target.about, axis, &rows.collect::<Vec<_>>())?;
            self.chart(target.name, target.about, svg);
        }
        if self.newest.cases.iter().any(|case| case.size == "map") {
            self.add(MAPS_CREDIT);
        }
        Ok(())
    }

    fn losses(&mut self) {
        let mut losses: Vec<_> = (self.newest.cases.iter())
            .filter_map(|case| {
                let (winner, best) =
                    case.fastest(|it| matches!(it.kind, Kind::Exact | Kind::Peer))?;
                case.time(&case.default_variant)
                    .filter(|&ours| ours > best)
                    .map(|ours| (case, winner, best, ours))
            })
            .collect();
        losses.sort_by(|a, b| (b.3 / b.2).total_cmp(&(a.3 / a.2)));
        let mut table = Table::new(2, ["case", "faster", "its time", "ours", "slower by"]);
        for (case, winner, best, ours) in losses {
            let numbers = [units::time(best), units::time(ours), units::ratio(ours / best)];
            table.row([case.name(), winner.to_owned()].into_iter().chain(numbers));
        }
        self.add("## The cases we lose");
        if table.is_empty() {
            self.add("On no case of this run was an exact variant or a peer faster than `tuned`.");
        } else {
            self.add("Every case on which an exact variant or a peer was faster than `tuned`.");
            self.add(table.markdown());
        }
    }
}
