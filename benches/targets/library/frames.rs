//! The frames of a game, beside a plain A*. In each frame a building of 2 x 2 cells goes up, the oldest
//! building comes down, and then some paths are asked for. The edits are on the clock.

use std::collections::VecDeque;
use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use gridbench_definition::targets::Figure;
use gridbench_generators::{Family, Rng, largest_island};
use gridbench_map::Octile;
use gridbench_measure::{Benchmark, Comparison, Kind};
use gridbench_problems::{Grid, Map, Pos, Size};

use super::WrongAnswer;
use super::astar::{AStar, length};

/// How many buildings stand at a time.
const BUILDINGS: usize = 50;
/// The goal of a short path is at most this many rows and columns from its start.
const SHORT_REACH: u32 = 16;

/// A kind of map that a game can edit and ask for paths.
pub trait GameMap: Send + 'static {
    /// Whether moves go eight ways.
    const HAS_DIAGONALS: bool;

    fn new(grid: Grid) -> Self;
    fn set_open(&mut self, pos: Pos, is_open: bool);
    /// Returns a shortest path: all its cells, or only its ends and its turns.
    fn path(&self, from: Pos, to: Pos) -> Option<Vec<Pos>>;
    /// Drops whatever the map has learned from its searches, so that no pass gains from the one before.
    fn forget(&mut self) {}
}

impl GameMap for Map {
    const HAS_DIAGONALS: bool = false;

    fn new(grid: Grid) -> Self {
        Map::new(grid)
    }

    fn set_open(&mut self, pos: Pos, is_open: bool) {
        Map::set_open(self, pos, is_open);
    }

    fn path(&self, from: Pos, to: Pos) -> Option<Vec<Pos>> {
        Map::path(self, from, to).expect("open cells")
    }
}

impl GameMap for Octile {
    const HAS_DIAGONALS: bool = true;

    fn new(grid: Grid) -> Self {
        Octile::new(grid)
    }

    fn set_open(&mut self, pos: Pos, is_open: bool) {
        Octile::set_open(self, pos, is_open);
    }

    fn path(&self, from: Pos, to: Pos) -> Option<Vec<Pos>> {
        self.turns(from, to).expect("open cells")
    }

    fn forget(&mut self) {
        // A clone starts without the edges that searches have kept.
        *self = self.clone();
    }
}

/// What the frames of one benchmark ask for.
#[derive(Clone, Copy)]
struct Workload {
    frames: usize,
    paths_per_frame: usize,
    is_short: bool,
}

struct Frame {
    edits: Vec<(Pos, bool)>,
    pairs: Vec<(Pos, Pos)>,
}

/// Adds the benchmarks that `figure` names, if they are frames. `frame-short`, `frame-one` and `frame-16`
/// run on `grid`, each beside its `astar-` twin. `frame-4096` and `frame-256` have a short path on
/// generated rooms of those sides.
pub fn add<M: GameMap>(comparison: &mut Comparison, grid: &Grid, figure: Figure) -> Result<()> {
    let (Figure::SpeedUp(name, other) | Figure::TimeOver(name, other)) = figure else {
        return Ok(());
    };
    let workload = match name {
        "frame-short" => Workload { frames: 400, paths_per_frame: 1, is_short: true },
        "frame-one" => Workload { frames: 32, paths_per_frame: 1, is_short: false },
        "frame-16" => Workload { frames: 2, paths_per_frame: 16, is_short: false },
        "frame-4096" => return add_growth::<M>(comparison),
        _ => return Ok(()),
    };
    let frames = checked_frames::<M>(grid, workload)?;
    comparison.add(of_library::<M>(name, grid, &frames));
    let search = AStar::new(grid.clone(), M::HAS_DIAGONALS);
    let ask = |search: &mut AStar, from, to| _ = black_box(search.length(from, to));
    comparison.add(benchmark(other, grid, &frames, search, AStar::set_open, ask, |_| ()));
    Ok(())
}

fn add_growth<M: GameMap>(comparison: &mut Comparison) -> Result<()> {
    for side in [256, 4096] {
        let grid = "rooms".parse::<Family>()?.draw(Size::of(side, side), &mut Rng::new(0));
        // The frames are many, so that they reach too much of the large map for the fastest caches.
        let workload = Workload { frames: 4000, paths_per_frame: 1, is_short: true };
        let frames = checked_frames::<M>(&grid, workload)?;
        comparison.add(of_library::<M>(&format!("frame-{side}"), &grid, &frames));
    }
    Ok(())
}

fn of_library<M: GameMap>(name: &str, grid: &Grid, frames: &Arc<[Frame]>) -> Benchmark {
    let ask = |map: &mut M, from, to| drop(black_box(map.path(from, to)));
    benchmark(name, grid, frames, M::new(grid.clone()), M::set_open, ask, M::forget)
}

/// Returns a benchmark of the mean frame. Between two passes, `map` is edited back to `grid`.
fn benchmark<T: Send + 'static>(
    name: &str,
    grid: &Grid,
    frames: &Arc<[Frame]>,
    mut map: T,
    set_open: impl Fn(&mut T, Pos, bool) + Send + 'static,
    ask: impl Fn(&mut T, Pos, Pos) + Send + 'static,
    forget: fn(&mut T),
) -> Benchmark {
    let (grid, frames, scale) = (grid.clone(), frames.clone(), 1.0 / frames.len() as f64);
    let mut benchmark = Benchmark::new(name, Kind::Reader, 1, move |_, passes, _| {
        let mut total = Duration::ZERO;
        for _ in 0..passes {
            let start = Instant::now();
            for Frame { edits, pairs } in frames.iter() {
                edits.iter().for_each(|&(pos, is_open)| set_open(&mut map, pos, is_open));
                pairs.iter().for_each(|&(from, to)| ask(&mut map, from, to));
            }
            total += start.elapsed();
            let edits = frames.iter().flat_map(|frame| &frame.edits);
            edits.for_each(|&(pos, _)| set_open(&mut map, pos, grid.is_open(pos)));
            forget(&mut map);
        }
        Ok(total)
    });
    benchmark.scale = scale;
    benchmark
}

/// Returns random frames, after checking the library's path of each pair against A*.
fn checked_frames<M: GameMap>(grid: &Grid, workload: Workload) -> Result<Arc<[Frame]>> {
    let frames = random_frames(grid.clone(), workload)?;
    let (mut map, mut search) = (M::new(grid.clone()), AStar::new(grid.clone(), M::HAS_DIAGONALS));
    for Frame { edits, pairs } in &frames {
        for &(pos, is_open) in edits {
            map.set_open(pos, is_open);
            search.set_open(pos, is_open);
        }
        for &(from, to) in pairs {
            let leg = |ends: &[Pos]| length(ends[0], ends[1], M::HAS_DIAGONALS);
            let found = map.path(from, to).map(|path| path.windows(2).map(leg).sum());
            ensure!(
                found == search.length(from, to),
                WrongAnswer("a path after an edit is not a shortest one")
            );
        }
    }
    Ok(frames.into())
}

fn random_frames(mut grid: Grid, workload: Workload) -> Result<Vec<Frame>> {
    let (island, rng) = (largest_island(&grid), &mut Rng::new(1));
    ensure!(island.len() > 4 * (BUILDINGS + 1), "the map is too small for a game's buildings");
    let mut is_on_island = Grid::from_fn(grid.size(), |_| false);
    island.iter().for_each(|&pos| is_on_island.set_open(pos, true));
    let draw = |rng: &mut Rng| rng.pick(&island).expect("the island has cells");
    let near = |line: u32, rng: &mut Rng| {
        (line + rng.below(2 * SHORT_REACH + 1)).wrapping_sub(SHORT_REACH)
    };

    let (mut frames, mut buildings) = (Vec::new(), VecDeque::new());
    for _ in 0..workload.frames {
        let site = draw(rng);
        let cells = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|corner| site.ahead(corner, 1));
        let building: Vec<_> = cells.into_iter().filter(|&pos| grid.is_open(pos)).collect();
        let mut edits: Vec<_> = building.iter().map(|&pos| (pos, false)).collect();
        buildings.push_back(building);
        if buildings.len() > BUILDINGS {
            edits.extend(buildings.pop_front().into_iter().flatten().map(|pos| (pos, true)));
        }
        edits.iter().for_each(|&(pos, is_open)| grid.set_open(pos, is_open));

        let mut pairs = Vec::new();
        while pairs.len() < workload.paths_per_frame {
            let from = draw(rng);
            let to = match workload.is_short {
                true => Pos::new(near(from.row, rng), near(from.col, rng)),
                false => draw(rng),
            };
            if grid.is_open(from) && grid.is_open(to) && is_on_island.is_open(to) {
                pairs.push((from, to));
            }
        }
        frames.push(Frame { edits, pairs });
    }
    Ok(frames)
}
