//! `--costs`: prints the costs by which `tuned` chooses its methods, beside their measured values.
//!
//! Each cost is measured by a job that does little else, with the other methods switched off. The job's
//! time is divided by the work that it reports.

use std::hint::black_box;
use std::time::Instant;

use gridbench_generators::{Rng, largest_island};
use gridbench_grid::simd::SimdLevel;
use gridbench_grid::tuning::{Method, Tuning};
use gridbench_index::Index;
use gridbench_index::list::{Refusal, Windows};
use gridbench_map::strategy::buffers::Buffers;
use gridbench_map::strategy::nearest::Targets;
use gridbench_map::strategy::{costs, list};
use gridbench_map::terrain::{BUCKETS, SWEEPS};
use gridbench_map::{Grid, Map, Moves, Octile, Pos, Size, Terrain, diameter};
use gridbench_measure::statistics::Ratios;
use gridbench_measure::{Table, units};
use gridbench_search::methods::*;
use gridbench_search::octile::{Search, Walls};
use gridbench_search::queue::Queue;
use gridbench_search::shape::Shape;

/// Each job counts with its best time of this many runs.
const RUNS: usize = 3;
const SEARCHED_PAIRS: usize = 20;
const OCTILE_PAIRS: usize = 100;
const INDEXED_PAIRS: usize = 20_000;

/// One cost on one map.
struct Reading {
    name: &'static str,
    per: &'static str,
    in_table: u64,
    /// It is `None` if the map gave the job no such work.
    measured: Option<f64>,
}

/// Returns a row for each cost, with its geometric mean and its range over the `maps`.
pub fn table(maps: &[Grid]) -> Table {
    let readings: Vec<_> = maps
        .iter()
        .map(|grid| {
            [four_ways, eight_ways, terrain]
                .into_iter()
                .flat_map(|read| read(grid))
                .collect::<Vec<_>>()
        })
        .collect();
    let header = ["cost", "nanoseconds per", "table", "measured", "least", "most", "maps"];
    let mut table = Table::new(2, header);
    for (row, first) in readings.iter().take(1).flatten().enumerate() {
        let measured: Vec<_> = readings.iter().filter_map(|map| map[row].measured).collect();
        let ratios = Ratios::of(measured.iter().copied());
        let figures = ratios.map_or([const { String::new() }; 3], |ratios| {
            [ratios.mean, ratios.least, ratios.greatest].map(units::number)
        });
        let start = [first.name.into(), first.per.into(), first.in_table.to_string()];
        table.row(start.into_iter().chain(figures).chain([measured.len().to_string()]));
    }
    table
}

fn four_ways(grid: &Grid) -> Vec<Reading> {
    let (island, rng, level) = (largest_island(grid), &mut Rng::new(0), SimdLevel::best());
    let mut cell = || rng.pick(&island).expect("a routes input has an open cell");
    let many: Vec<_> = (0..INDEXED_PAIRS).map(|_| (cell(), cell())).collect();
    let (few, tuning) = (&many[..SEARCHED_PAIRS], Tuning::new(level));
    let without =
        |off: &[&Method]| off.iter().fold(tuning, |tuning, method| tuning.without(method));

    let distances = |pairs: &[(Pos, Pos)], buffers: &mut Buffers| {
        pairs.iter().for_each(|&(from, to)| _ = black_box(buffers.router.distance(grid, from, to)));
    };
    let far = |buffers: &mut Buffers| distances(few, buffers);
    let paths = |buffers: &mut Buffers| {
        few.iter().for_each(|&(from, to)| drop(black_box(buffers.router.path(grid, from, to))));
    };
    let field = |buffers: &mut Buffers| _ = black_box(buffers.field(grid, &[few[0].0]));
    let down = |&(from, _): &(Pos, Pos)| {
        let rows = (1..).take_while(|&rows| grid.is_open(from.ahead((1, 0), rows))).count();
        (from, from.ahead((1, 0), rows as u32))
    };
    let columns: Vec<_> = many.iter().map(down).collect();
    let step = |&(from, _): &(Pos, Pos)| (from, grid.open_neighbours(from).next().unwrap_or(from));
    let steps: Vec<_> = many.iter().map(step).collect();

    let each = |count: usize, job: &mut dyn FnMut()| Some(nanoseconds(job) / count as f64);
    let with_buffers = |count: usize, tuning: Tuning, job: &dyn Fn(&mut Buffers)| {
        let mut buffers = Buffers::new(tuning);
        each(count, &mut || job(&mut buffers))
    };
    let per_unit = |method: &Method, tuning: Tuning, job: &dyn Fn(&mut Buffers)| {
        with_buffers(work(method, tuning, |tuning| job(&mut Buffers::new(tuning)))?, tuning, job)
    };
    let in_diameter = |method: &Method, grid: &Grid| {
        let job = |tuning| _ = black_box(diameter::longest_path(grid, tuning));
        each(work(method, tuning, job)?, &mut || job(tuning))
    };
    let with_new_buffers =
        |tuning| few.chunks(1).for_each(|pair| distances(pair, &mut Buffers::new(tuning)));
    let first_floods = work(FLOOD, without(&[DIVE]), with_new_buffers)
        .and_then(|visits| each(visits, &mut || with_new_buffers(without(&[DIVE]))));
    let (mut queue, map) = (Queue::new(grid), Map::new(grid.clone()).prepare());
    let [list_price, whole_price] = [costs::list_index, costs::whole_index]
        .map(|price| price(grid.size(), Shape::of(grid)) as usize);
    let walk = map.path(few[0].0, few[0].1).ok().flatten().unwrap_or_default();
    let by_index =
        |count: usize, job: &mut dyn FnMut()| map.has_index().then(|| each(count, job))?;

    let lone_cell = Grid::from_fn(grid.size(), |pos| pos == few[0].0);
    let mut lone_buffers = Buffers::new(tuning);

    let reading = |name, per, in_table, measured| Reading { name, per, in_table, measured };
    vec![
        reading(
            "CORNER_CALL",
            "path of one step",
            costs::CORNER_CALL,
            with_buffers(steps.len(), tuning, &|buffers| distances(&steps, buffers)),
        ),
        reading(
            "CORNER_ROW",
            "row",
            costs::CORNER_ROW,
            per_unit(CORNER, tuning, &|buffers| distances(&columns, buffers)),
        ),
        reading(
            "DIVE_CALL",
            "dive of one step",
            costs::DIVE_CALL,
            with_buffers(steps.len(), without(&[CORNER]), &|buffers| distances(&steps, buffers)),
        ),
        reading("DIVE_ROW", "row", costs::DIVE_ROW, per_unit(DIVE, without(&[FLOOD]), &far)),
        reading(
            "QUEUE_CELL",
            "cell",
            costs::QUEUE_CELL,
            each(island.len(), &mut || _ = queue.eccentricity(few[0].0)),
        ),
        reading(
            "FIELD_CELL",
            "cell",
            costs::FIELD_CELL,
            with_buffers(island.len(), without(&[RAMPS]), &field),
        ),
        reading(
            "FIELD_WORD",
            "64 cells",
            costs::FIELD_WORD,
            each(grid.size().cells().div_ceil(64), &mut || {
                _ = black_box(lone_buffers.field(&lone_cell, &[few[0].0]))
            }),
        ),
        reading("RAMP_VECTOR", "vector", costs::RAMP_VECTOR, per_unit(RAMPS, tuning, &field)),
        reading(
            "flood_visit",
            "visit",
            costs::flood_visit(level),
            per_unit(FLOOD, without(&[DIVE]), &far),
        ),
        reading("first_flood_visit", "visit", costs::first_flood_visit(level), first_floods),
        reading(
            "PATH_VISIT",
            "visit",
            costs::PATH_VISIT,
            per_unit(FLOOD, without(&[DIVE]), &paths),
        ),
        reading("island_visit", "visit", costs::island_visit(level), in_diameter(FLOOD, grid)),
        reading(
            "board_level",
            "level of 64 rows",
            costs::board_level(level, 8),
            in_diameter(BOARD, &window(grid, few[0].0)),
        ),
        reading(
            "list_index",
            "estimated nanosecond",
            1,
            by_index(list_price, &mut || drop(list::indexed(grid, few, tuning))),
        ),
        reading(
            "whole_index",
            "estimated nanosecond",
            1,
            by_index(whole_price, &mut || drop(map.to_map().prepare())),
        ),
        reading(
            "INDEX_QUERY",
            "pair",
            costs::INDEX_QUERY,
            by_index(many.len(), &mut || {
                many.iter().for_each(|&(from, to)| drop(black_box(map.distance(from, to))));
            }),
        ),
        reading("LOOK_UP_TARGET", "target", costs::LOOK_UP_TARGET, per_target(grid, &island)),
        windows(grid, &many),
        reading(
            "TOWARD_QUERY",
            "cell of a path",
            costs::TOWARD_QUERY,
            by_index(walk.len(), &mut || {
                let mut toward = map.toward(few[0].1).expect("an open cell");
                walk.iter().for_each(|&cell| drop(black_box(toward.distance(cell))));
            }),
        ),
    ]
}

/// Looks up a cell that is a target itself, so that all the other targets are ruled out.
fn per_target(grid: &Grid, targets: &[Pos]) -> Option<f64> {
    let tuning = Tuning::new(SimdLevel::best());
    let (index, mut set) =
        (Index::new(grid, tuning)?, Targets::new(grid.size(), targets.into(), tuning));
    Some(nanoseconds(&mut || _ = black_box(set.look_up(&index, targets[0]))) / targets.len() as f64)
}

/// Only a map with very many holes needs windows. The time includes the rest of building the index.
fn windows(grid: &Grid, pairs: &[(Pos, Pos)]) -> Reading {
    let tuning = Tuning::new(SimdLevel::best()).without(THREADS);
    let answer = |windows| gridbench_index::list::distances(grid, pairs, tuning, windows);
    let name = "windows";
    let Err(Refusal::NeedsWindows { label_blocks, queries }) = answer(Windows::One) else {
        return estimate(name, 0.0, 0);
    };
    let measured = nanoseconds(&mut || drop(answer(Windows::Many)));
    estimate(name, measured, costs::windows(label_blocks, queries))
}

fn eight_ways(grid: &Grid) -> Vec<Reading> {
    let (island, rng) = (largest_island(grid), &mut Rng::new(0));
    let mut cell = || rng.pick(&island).expect("a routes input has an open cell");
    let pairs: Vec<_> = (0..OCTILE_PAIRS).map(|_| (cell(), cell())).collect();
    let (walls, mut effort) = (Walls::new(grid, SimdLevel::best()), Default::default());
    let searching = nanoseconds(&mut || {
        let mut search = Search::default();
        pairs.iter().for_each(|&(from, to)| {
            _ = black_box(search.route(&walls, [from, to], u64::MAX, drop))
        });
        effort = search.effort();
    });
    let mut map = Octile::new(grid.clone());
    let building = nanoseconds(&mut || {
        map = Octile::new(grid.clone());
        map.prepare();
    });
    let querying = nanoseconds(&mut || {
        pairs.iter().for_each(|&(from, to)| drop(black_box(map.distance(from, to))))
    });

    let (corners, sight) =
        (walls.count_corners(), effort.first_edges as f64 / effort.searches.max(1) as f64);
    vec![
        estimate("OCTILE_SEARCH, OCTILE_VISIT", searching, costs::octile_searches(effort)),
        estimate("octile_index", building, costs::octile_index(grid.size(), corners, sight)),
        estimate(
            "octile_query",
            querying,
            pairs.len() as u64 * costs::octile_query(corners, sight),
        ),
    ]
}

fn terrain(grid: &Grid) -> Vec<Reading> {
    let (source, rng, tuning) =
        (largest_island(grid)[0], &mut Rng::new(0), Tuning::new(SimdLevel::best()));
    let cost = |pos| if grid.is_open(pos) { 1 + rng.below(9) as u8 } else { 0 };
    let terrain = Terrain::from_fn(grid.size(), cost, Moves::FOUR_WAYS);
    let field = |tuning| drop(black_box(terrain.with_tuning(tuning).field(&[source])));
    let per_unit = |method, tuning| {
        work(method, tuning, field).map(|units| nanoseconds(&mut || field(tuning)) / units as f64)
    };
    let reading = |name, per, in_table, measured| Reading { name, per, in_table, measured };
    vec![
        reading(
            "TERRAIN_CELL",
            "cell",
            costs::TERRAIN_CELL,
            per_unit(BUCKETS, tuning.without(SWEEPS)),
        ),
        reading(
            "TERRAIN_FIELD_CELL",
            "cell",
            costs::TERRAIN_FIELD_CELL,
            Some(nanoseconds(&mut || field(tuning)) / grid.size().cells() as f64),
        ),
        reading(
            "TERRAIN_PASS, TERRAIN_TILE",
            "pass, at six per turn",
            costs::TERRAIN_PASS + costs::TERRAIN_TILE / 6,
            per_unit(SWEEPS, tuning),
        ),
        reading("TERRAIN_RUN", "run", costs::TERRAIN_RUN, Some(per_closed_run())),
    ]
}

/// Returns how much longer it takes to rule out a closed room for each row that it has. No map is
/// needed for this.
fn per_closed_run() -> f64 {
    const ROWS: u32 = 60;
    let [low, tall] = [1, 1 + ROWS].map(|rows| {
        let is_room = |pos: Pos| pos.col == 50 && pos.row < rows;
        let cost = |pos: Pos| u8::from(pos.col < 49 || is_room(pos));
        let terrain = Terrain::from_fn(Size::of(100, 100), cost, Moves::FOUR_WAYS);
        nanoseconds(&mut || drop(terrain.path_to_closest(Pos::new(0, 40), Pos::new(0, 50))))
    });
    (tall - low) / f64::from(ROWS)
}

/// Returns the reading of a formula that has estimated a time which was then `measured`.
fn estimate(name: &'static str, measured: f64, estimated: u64) -> Reading {
    let measured = (estimated > 0).then(|| measured / estimated as f64);
    Reading { name, per: "estimated nanosecond", in_table: 1, measured }
}

/// Returns the 64 x 64 cells around `centre`, which fit a board.
fn window(grid: &Grid, centre: Pos) -> Grid {
    let (top, left) = (centre.row.saturating_sub(32), centre.col.saturating_sub(32));
    let size = Size::of(64, 64);
    Grid::from_fn(size, |pos| grid.is_open(Pos::new(top + pos.row, left + pos.col)))
}

/// Returns the work that `method` reports during `job`, unless it gave up or did none.
fn work(method: &Method, tuning: Tuning, job: impl FnOnce(Tuning)) -> Option<usize> {
    let ((), steps) = tuning.explain(job);
    let step = steps.iter().find(|step| step.method == method)?;
    (step.gave_up == 0 && step.work > 0).then_some(step.work as usize)
}

fn nanoseconds(job: &mut dyn FnMut()) -> f64 {
    let run = |_| {
        let start = Instant::now();
        job();
        start.elapsed()
    };
    (0..RUNS).map(run).min().expect("there is a run").as_nanos() as f64
}
