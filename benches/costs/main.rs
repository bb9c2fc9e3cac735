//! `cargo bench --bench costs -- [NAME...]`: each entry of `crates/map/search/src/cost.rs`, beside what it
//! costs on this machine. A name selects the entries that contain it.
//!
//! A section of the table has a file here, with a [`Probe`] for each entry. A probe runs one method on
//! an input that suits it, and divides the time by the work that the method counts.

mod diameter;
mod index;
mod pickups;
mod searches;

use std::hint::black_box;
use std::io::{self, Write};
use std::time::Instant;

use gridbench_generators::{Family, Rng, largest_island};
use gridbench_grid::simd::SimdLevel;
use gridbench_grid::tuning::{Method, Tuning};
use gridbench_grid::{Grid, Pos, Size};
use gridbench_measure::{Table, units};
use gridbench_search::cost::ByLevel;

const SECTIONS: &[&[Probe]] = &[searches::PROBES, pickups::PROBES, diameter::PROBES, index::PROBES];

/// The side of most maps. Their buffers fit the second-level cache.
const SIDE: u32 = 256;
/// The runs of each probe, of which the quickest counts.
const RUNS: usize = 15;

/// An entry of the table, and how to measure it in nanoseconds.
struct Probe {
    name: &'static str,
    entry: Entry,
    measure: fn(Tuning) -> f64,
}

enum Entry {
    Fixed(u64),
    ByLevel(ByLevel),
}

/// The probe for `cost::$name`. With `by level`, that is a [`ByLevel`].
macro_rules! probe {
    ($name:ident by level, $measure:expr) => {
        $crate::probe!($name, ByLevel, $measure)
    };
    ($name:ident, $measure:expr) => {
        $crate::probe!($name, Fixed, $measure)
    };
    ($name:ident, $kind:ident, $measure:expr) => {
        $crate::Probe {
            name: stringify!($name),
            entry: $crate::Entry::$kind(gridbench_search::cost::$name),
            measure: $measure,
        }
    };
}
use probe;

fn main() -> io::Result<()> {
    // The table is for one thread.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    pool.build_global().map_err(io::Error::other)?;
    let names: Vec<_> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let is_wanted = |probe: &&Probe| {
        names.is_empty() || names.iter().any(|name| probe.name.contains(&name.to_uppercase()))
    };
    let mut table = Table::new(2, ["cost", "level", "table, ns", "here, ns", "here over table"]);
    for probe in SECTIONS.iter().copied().flatten().filter(is_wanted) {
        let values: Vec<_> = match probe.entry {
            Entry::Fixed(value) => vec![(SimdLevel::best(), value)],
            Entry::ByLevel(values) => {
                SimdLevel::available().map(|it| (it, values.at(it))).collect()
            }
        };
        for (level, value) in values {
            let here = (probe.measure)(Tuning::new(level));
            let figures =
                [value.to_string(), units::number(here), units::ratio(here / value as f64)];
            table.row([probe.name.to_owned(), level.to_string()].into_iter().chain(figures));
        }
    }
    writeln!(io::stdout(), "{table}")
}

/// The nanoseconds of the quickest of a few calls of `run`.
fn time<T>(mut run: impl FnMut() -> T) -> f64 {
    let once = |_| {
        let start = Instant::now();
        black_box(run());
        start.elapsed().as_nanos() as f64
    };
    (0..RUNS).map(once).fold(f64::INFINITY, f64::min)
}

/// The work that `run` counts for `method`. It must be some.
fn work<T>(method: &Method, tuning: Tuning, run: impl FnOnce(Tuning) -> T) -> f64 {
    let step = tuning.explain(run).1.into_iter().find(|step| step.method == method);
    step.unwrap_or_else(|| panic!("{} did not run", method.name)).work as f64
}

/// The nanoseconds of `run` for each unit of the work of `method`, which should be nearly all it does.
fn time_a_unit<T>(method: &Method, tuning: Tuning, mut run: impl FnMut(Tuning) -> T) -> f64 {
    time(|| run(tuning)) / work(method, tuning, &mut run)
}

/// A square map of `family`.
fn map(family: &str, side: u32) -> Grid {
    map_of(family, Size::of(side, side))
}

fn map_of(family: &str, size: Size) -> Grid {
    let family: Family = family.parse().expect("a family of the table");
    family.draw(size, &mut Rng::new(0))
}

/// Random pairs of cells with a way between them.
fn pairs(grid: &Grid, count: usize) -> Vec<(Pos, Pos)> {
    let (island, rng) = (largest_island(grid), &mut Rng::new(0));
    let mut cell = || rng.pick(&island).expect("the map has land");
    (0..count).map(|_| (cell(), cell())).collect()
}

/// The words of 64 cells in `grid`, which are the unit of a set-up.
fn words(grid: &Grid) -> f64 {
    grid.size().cells() as f64 / 64.0
}
