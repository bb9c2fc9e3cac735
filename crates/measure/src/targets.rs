//! The speed and memory that the project holds itself to, read from the results of one run.

use regex_lite::Regex;

use crate::statistics::Ratios;
use crate::{BASELINE, CaseResults, DEFAULT, Entrant, Kind, Table, Wish, units};

/// NetworKit's exact diameter.
pub const NETWORKIT: &str = "networkit";
/// The `pathfinding` crate's breadth-first search, for bucket.
pub const PATHFINDING_BFS: &str = "pathfinding-bfs";
/// The `pathfinding` crate's A*, for bucket.
pub const PATHFINDING_ASTAR: &str = "pathfinding-astar";
/// The taxi's route, driven with the `pathfinding` crate.
pub const PATHFINDING: &str = "pathfinding";
/// A whole `gridbench solve`.
pub const SOLVE_PROCESS: &str = "gridbench-solve";
/// A whole `wc -l`.
pub const WC_PROCESS: &str = "wc-l";

/// A call's overhead can decide a race between variants that take a few nanoseconds.
const SLACK_NS: f64 = 10.0;

/// One figure, the cases that it is taken on, and how good it must be.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// What selects it on a command line.
    pub name: &'static str,
    /// What it measures.
    pub about: &'static str,
    /// What is worked out for each case.
    pub figure: Figure,
    /// A regular expression for the whole name of a case.
    cases: &'static str,
    mean_goal: Option<f64>,
    each_goal: Option<f64>,
}

/// What a target works out for one case. The first two are better high, and the others low.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// How many times faster the default variant is than the fastest of these.
    SpeedUpOver(&'static [&'static str]),
    /// How many times faster this variant is on two threads than on one.
    TwoThreads(&'static str),
    /// The default variant's time over that of the best other exact one.
    OverBestOther,
    /// The default variant's time over its time on the same family at this size.
    OverSize(&'static str),
    /// The default variant's peak heap over the cells.
    BytesPerCell,
    /// The time of a whole `solve` over that of `wc -l`.
    OverWc,
}

/// Every target.
pub const TARGETS: &[Target] = &[
    Target::new(
        "treasure-judge",
        r"treasure/(open|noise(:land=\d+)?)/50",
        Figure::SpeedUpOver(&[BASELINE]),
    )
    .about("treasure 50, 75 to 100% land: tuned over naive")
    .mean(1000.0),
    Target::new("taxi-judge", "taxi/.*,full/20", Figure::SpeedUpOver(&[BASELINE]))
        .about("taxi 20, a passenger on every road: tuned over naive")
        .mean(50.0),
    Target::new("bucket-judge", "bucket/open/10", Figure::SpeedUpOver(&[BASELINE]))
        .about("bucket 10, one rock: tuned over naive")
        .mean(20.0),
    Target::new("treasure-maps", "treasure/.*/map", Figure::SpeedUpOver(&[NETWORKIT]))
        .about("treasure, Moving AI maps: tuned over NetworKit")
        .mean(20.0)
        .each(5.0),
    Target::new("treasure-large", "treasure/.*/1024", Figure::SpeedUpOver(&[NETWORKIT]))
        .about("treasure 1024: tuned over NetworKit")
        .each(5.0),
    Target::new(
        "bucket-large",
        "bucket/.*/1024",
        Figure::SpeedUpOver(&[PATHFINDING_BFS, PATHFINDING_ASTAR]),
    )
    .about("bucket 1024: tuned over pathfinding")
    .mean(10.0)
    .each(1.0),
    Target::new("taxi-large", "taxi/.*/512", Figure::SpeedUpOver(&[BASELINE]))
        .about("taxi 512, 2,000 passengers: tuned over naive")
        .mean(100.0),
    Target::new("taxi-peer", "taxi/.*/512", Figure::SpeedUpOver(&[PATHFINDING]))
        .about("taxi 512, 2,000 passengers: tuned over pathfinding")
        .mean(20.0),
    Target::new("treasure-threads", "treasure/.*/128", Figure::TwoThreads("parallel"))
        .about("treasure 128: parallel, two threads over one")
        .mean(1.6),
    Target::new("taxi-threads", "taxi/.*/512", Figure::TwoThreads("parallel"))
        .about("taxi 512: parallel, two threads over one")
        .mean(1.6),
    Target::new("taxi-tuned-threads", "taxi/.*/512", Figure::TwoThreads(DEFAULT))
        .about("taxi 512: tuned, two threads over one")
        .mean(1.6),
    Target::new("treasure-memory", "treasure/.*/4096", Figure::BytesPerCell)
        .about("treasure 4096: tuned's peak heap, bytes a cell")
        .each(12.0),
    Target::new(
        "treasure-growth",
        "treasure/(open|noise:land=80)/(1024|4096)",
        Figure::OverSize("1024"),
    )
    .about("treasure: tuned's time at 4096 over 1024")
    .each(25.0),
    Target::new("best-other", ".*", Figure::OverBestOther)
        .about("any case: tuned's time, less 10 ns, over the best other's")
        .each(1.25),
    Target::new("whole-solve", "bucket/open/4096", Figure::OverWc)
        .about("bucket 4096: a whole solve's time over wc -l's")
        .each(5.0),
];

/// How a target came out.
#[derive(Clone, Debug)]
pub struct Outcome<'a> {
    /// The figure of each case that has one.
    pub figures: Vec<(&'a CaseResults, f64)>,
    /// Their geometric mean.
    pub mean: f64,
    /// The case with the worst figure, and that figure.
    pub worst: (&'a CaseResults, f64),
    /// Whether these cases reach the goal.
    pub is_met: bool,
}

impl Target {
    const fn new(name: &'static str, cases: &'static str, figure: Figure) -> Self {
        Self { name, about: name, figure, cases, mean_goal: None, each_goal: None }
    }

    const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    const fn mean(self, goal: f64) -> Self {
        Self { mean_goal: Some(goal), ..self }
    }

    const fn each(self, goal: f64) -> Self {
        Self { each_goal: Some(goal), ..self }
    }

    /// Whether it needs the case called `name`.
    pub fn covers(&self, name: &str) -> bool {
        Regex::new(&format!("(?s)^{}$", self.cases)).expect("a valid pattern").is_match(name)
    }

    /// Whether it needs `entrant`, on a case that it covers.
    pub fn wish(&self, entrant: &Entrant) -> Wish {
        let is_rival = entrant.kind == Kind::Exact && entrant.threads == 1;
        match self.figure {
            figure if figure.names(&entrant.label()) => Wish::Always,
            Figure::OverBestOther if is_rival => Wish::IfQuick,
            _ => Wish::No,
        }
    }

    /// How it came out on `cases`, unless none of them has its figure.
    pub fn outcome<'a>(&self, cases: &'a [CaseResults]) -> Option<Outcome<'a>> {
        let covered = cases.iter().filter(|case| self.covers(&case.name()));
        let figures: Vec<_> =
            covered.filter_map(|case| Some((case, self.figure.of(case, cases)?))).collect();
        let mean = Ratios::of(figures.iter().map(|&(_, figure)| figure))?.mean;
        let merit = |figure: f64| if self.figure.is_better_high() { figure } else { -figure };
        let worst = *figures.iter().min_by(|a, b| merit(a.1).total_cmp(&merit(b.1)))?;
        let reaches = |figure, goal: Option<f64>| goal.is_none_or(|it| merit(figure) >= merit(it));
        let is_met = reaches(mean, self.mean_goal) && reaches(worst.1, self.each_goal);
        Some(Outcome { figures, mean, worst, is_met })
    }

    fn goal(&self) -> String {
        let sign = if self.figure.is_better_high() { '≥' } else { '≤' };
        let goals = [("mean", self.mean_goal), ("each", self.each_goal)];
        let goals = goals.iter().filter_map(|&(of, goal)| Some(format!("{of} {sign} {}", goal?)));
        goals.collect::<Vec<_>>().join(", ")
    }
}

impl Figure {
    /// Whether it cannot be worked out without the entrant that has `label`.
    pub fn names(self, label: &str) -> bool {
        match self {
            Self::SpeedUpOver(others) => label == DEFAULT || others.contains(&label),
            Self::TwoThreads(variant) => label.strip_suffix("@2").unwrap_or(label) == variant,
            Self::OverBestOther | Self::OverSize(_) | Self::BytesPerCell => label == DEFAULT,
            Self::OverWc => label == SOLVE_PROCESS || label == WC_PROCESS,
        }
    }

    fn is_better_high(self) -> bool {
        matches!(self, Self::SpeedUpOver(_) | Self::TwoThreads(_))
    }

    fn of(self, case: &CaseResults, all: &[CaseResults]) -> Option<f64> {
        match self {
            Self::SpeedUpOver(others) => {
                let (_, other) = case.fastest(|it| others.contains(&it.variant.as_str()))?;
                Some(other / case.time(DEFAULT)?)
            }
            Self::TwoThreads(variant) => case.speed_up(&format!("{variant}@2"), variant),
            Self::OverBestOther => {
                let (_, other) =
                    case.fastest(|it| it.kind == Kind::Exact && it.variant != DEFAULT)?;
                // The slack excuses a loss. It never makes a win, or a win larger.
                let time = case.time(DEFAULT)?;
                Some((time - SLACK_NS).max(time.min(other)) / other)
            }
            Self::OverSize(size) if case.size == size => None,
            Self::OverSize(size) => {
                let name = format!("{}/{}/{size}", case.problem, case.family);
                Some(case.time(DEFAULT)? / all.iter().find(|it| it.name() == name)?.time(DEFAULT)?)
            }
            Self::BytesPerCell => {
                Some(case.result(DEFAULT)?.peak_heap_bytes? as f64 / case.cells as f64)
            }
            Self::OverWc => case.speed_up(WC_PROCESS, SOLVE_PROCESS),
        }
    }
}

/// A row for each of `targets`, with what `cases` show of it.
pub fn table<'a>(targets: impl IntoIterator<Item = &'a Target>, cases: &[CaseResults]) -> Table {
    let header = ["target", "figure", "goal", "verdict", "worst case", "worst", "mean", "cases"];
    let mut table = Table::new(5, header);
    for target in targets {
        let measured = match target.outcome(cases) {
            Some(Outcome { figures, mean, worst: (case, worst), is_met }) => vec![
                if is_met { "met" } else { "MISSED" }.to_owned(),
                case.name(),
                units::number(worst),
                units::number(mean),
                figures.len().to_string(),
            ],
            None => vec!["not measured".to_owned()],
        };
        let start = [target.name.to_owned(), target.about.to_owned(), target.goal()];
        table.row(start.into_iter().chain(measured));
    }
    table
}
