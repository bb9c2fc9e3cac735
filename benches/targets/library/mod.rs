//! The map library beside what it replaces. Each benchmark checks its answers before it is timed.

mod agents;
mod astar;
mod frames;
mod octile;
mod queue;
mod terrain;

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};
use gridbench_definition::targets::Figure;
use gridbench_generators::{Rng, largest_island};
use gridbench_map::Octile;
use gridbench_measure::{Benchmark, Comparison, Fault, Kind};
use gridbench_problems::{Map, OctileRoutes, Pos, Routes};
use gridbench_search::queue::Queue;

use self::queue::FieldQueue;

/// The random pairs. They are too many for the caches or the branch predictor to learn.
const PAIRS: usize = 100_000;
/// The first so many of them give sources, paths and agents.
const SOURCES: usize = 4;
const PATHS: usize = 100;
const AGENTS: usize = 1000;
/// Tables are kept for this many of the agents, and their time is scaled up.
const AGENTS_WITH_TABLES: usize = 25;

type Work = Box<dyn FnMut(&[(Pos, Pos)]) + Send>;

/// Ends the setting up of a benchmark whose check has failed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct WrongAnswer(&'static str);

/// Adds the library's benchmarks that `figures` name, for an input of `problem`, unless the library
/// gives a wrong answer.
pub fn add(
    problem: &str,
    figures: &[Figure],
    comparison: &mut Comparison,
) -> Result<Result<(), Fault>> {
    let Err(error) = check_and_add(problem, figures, comparison) else { return Ok(Ok(())) };
    let how = format!("is wrong: {}", error.downcast::<WrongAnswer>()?);
    Ok(Err(Fault { benchmark: "the library".to_owned(), how, input: 0 }))
}

fn check_and_add(problem: &str, figures: &[Figure], comparison: &mut Comparison) -> Result<()> {
    let name = |figure: &Figure| match *figure {
        Figure::SpeedUp(name, _) | Figure::TimeOver(name, _) => Some(name),
        _ => None,
    };
    if problem == "routes" {
        let grid = comparison.inputs[0].typed::<Routes>().grid().clone();
        figures.iter().try_for_each(|&figure| frames::add::<Map>(comparison, &grid, figure))?;
    } else if problem == "octile" {
        let grid = comparison.inputs[0].typed::<OctileRoutes>().grid().clone();
        figures.iter().try_for_each(|&figure| frames::add::<Octile>(comparison, &grid, figure))?;
    }
    match problem {
        _ if figures.iter().filter_map(name).all(|name| name.starts_with("frame-")) => Ok(()),
        "octile" => octile::add(comparison),
        "terrain" => terrain::add(comparison),
        _ => add_four_ways(comparison),
    }
}

/// Adds the benchmarks for the map of a `routes` input, which does not change.
fn add_four_ways(comparison: &mut Comparison) -> Result<()> {
    let map = Map::new(comparison.inputs[0].typed::<Routes>().grid().clone());
    let (island, rng) = (largest_island(map.grid()), &mut Rng::new(0));
    let mut cell = || rng.pick(&island).expect("a routes input has an open cell");
    let pairs: Arc<[(Pos, Pos)]> = (0..PAIRS).map(|_| (cell(), cell())).collect();
    let (prepared, mut searcher, mut queue) =
        (Arc::new(map.prepare()), map.searcher(), FieldQueue::new(map.grid()));
    for &(source, _) in &pairs[..SOURCES] {
        queue.search(source);
        let field = searcher.field(&[source])?;
        ensure!(
            map.grid().size().positions().all(|pos| field.get(pos) == queue.get(pos)),
            WrongAnswer("the fields differ")
        );
        for &(_, goal) in &pairs[..PATHS] {
            let paths = [prepared.path(source, goal)?, searcher.path(source, goal)?];
            let lengths = paths.map(|path| path.map(|it| it.len() as u32 - 1));
            ensure!(
                [prepared.distance(source, goal)?, lengths[0], lengths[1]] == [queue.get(goal); 3],
                WrongAnswer("distances differ")
            );
        }
    }
    let few = &pairs[..AGENTS_WITH_TABLES];
    ensure!(
        agents::by_index(&map, few) == agents::by_tables(&map, few),
        WrongAnswer("the agents were told other distances")
    );

    // `work` gets the first so many pairs, and its time is multiplied by `scale`.
    let mut add = |name: &str, count: usize, scale: f64, mut work: Work| {
        let pairs = pairs.clone();
        let mut benchmark = Benchmark::new(name, Kind::Reader, 1, move |_, passes, _| {
            let start = Instant::now();
            (0..passes).for_each(|_| work(black_box(&pairs[..count])));
            Ok(start.elapsed())
        });
        benchmark.scale = scale;
        comparison.add(benchmark);
    };
    let each = |count: usize| 1.0 / count as f64;
    let searches = || {
        let mut queue = Queue::new(map.grid());
        Box::new(move |pairs: &[(Pos, Pos)]| {
            pairs.iter().for_each(|it| _ = black_box(queue.eccentricity(it.0)))
        })
    };
    add("queue-search", SOURCES, each(SOURCES), searches());
    // A search of as many cells as there are pairs.
    add("queue-cell", SOURCES, PAIRS as f64 * each(SOURCES * island.len()), searches());
    let (index, own) = (prepared.clone(), map.clone());
    add("prepare", 0, 1.0, Box::new(move |_| drop(black_box(own.to_map().prepare()))));
    // Where labels do not fit, a pair is a search, and fewer must do.
    let count = if prepared.has_index() { PAIRS } else { PATHS };
    add(
        "prepared-pair",
        count,
        PAIRS as f64 * each(count),
        Box::new(move |pairs| {
            pairs.iter().for_each(|&(a, b)| drop(black_box(index.distance(a, b))))
        }),
    );
    let (own, count) =
        (map.clone(), if prepared.has_index() { AGENTS } else { AGENTS_WITH_TABLES });
    add(
        "prepared-walk",
        count,
        AGENTS as f64 * each(count),
        Box::new(move |pairs| _ = black_box(agents::by_index(&own, pairs))),
    );
    let own = map.clone();
    add(
        "table-walk",
        few.len(),
        AGENTS as f64 * each(few.len()),
        Box::new(move |pairs| _ = black_box(agents::by_tables(&own, pairs))),
    );
    add(
        "prepared-path",
        PATHS,
        each(PATHS),
        Box::new(move |pairs| {
            pairs.iter().for_each(|&(a, b)| drop(black_box(prepared.path(a, b))))
        }),
    );
    let mut searcher = map.clone().into_searcher();
    add(
        "searcher-path",
        PATHS,
        each(PATHS),
        Box::new(move |pairs| {
            pairs.iter().for_each(|&(a, b)| drop(black_box(searcher.path(a, b))))
        }),
    );
    let mut searcher = map.clone().into_searcher();
    add(
        "field",
        SOURCES,
        each(SOURCES),
        Box::new(move |pairs| pairs.iter().for_each(|it| drop(black_box(searcher.field(&[it.0]))))),
    );
    add(
        "queue-field",
        SOURCES,
        each(SOURCES),
        Box::new(move |pairs| pairs.iter().for_each(|it| black_box(&mut queue).search(it.0))),
    );
    Ok(())
}

/// Returns a benchmark that calls `job` once per pass.
fn timed<T>(name: &str, mut job: impl FnMut() -> T + Send + 'static) -> Benchmark {
    Benchmark::new(name, Kind::Reader, 1, move |_, passes, _| {
        let start = Instant::now();
        (0..passes).for_each(|_| drop(black_box(job())));
        Ok(start.elapsed())
    })
}
