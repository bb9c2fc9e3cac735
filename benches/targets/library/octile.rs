//! A prepared eight-way map beside a plain A*: what its index costs, and what a pair costs then.

use std::hint::black_box;
use std::sync::Arc;

use anyhow::{Result, ensure};
use gridbench_map::Octile;
use gridbench_measure::{Benchmark, Comparison};
use gridbench_problems::{OctileRoutes, Pos};

use super::WrongAnswer;
use super::astar::{AStar, length};
use super::timed;

/// A* gets only this many of the pairs, because each takes it milliseconds.
const SEARCHED_PAIRS: usize = 20;

/// Adds `prepare`, and the time per pair of `prepared-pair`, `prepared-path` and `astar-pair`.
pub fn add(comparison: &mut Comparison) -> Result<()> {
    let input = comparison.inputs[0].typed::<OctileRoutes>();
    let (grid, pairs) = (input.grid().clone(), Arc::<[_]>::from(input.pairs()));
    let few: Arc<[_]> =
        pairs.iter().copied().step_by(pairs.len().div_ceil(SEARCHED_PAIRS)).collect();
    let (mut map, mut search) = (Octile::new(grid.clone()), AStar::new(grid.clone(), true));
    map.prepare();
    for &(from, to) in few.iter() {
        let leg = |ends: &[Pos]| length(ends[0], ends[1], true);
        let walked = map.turns(from, to)?.map(|turns| turns.windows(2).map(leg).sum());
        let steps =
            map.distance(from, to)?.map(|length| length.straight_steps() + length.diagonal_steps());
        let cells = map.path(from, to)?.map(|path| path.len() as u32 - 1);
        ensure!(
            walked == search.length(from, to) && steps == cells,
            WrongAnswer("the index gave a wrong length")
        );
    }

    comparison.add(timed("prepare", move || Octile::new(grid.clone()).prepare()));
    let copy = map.clone();
    comparison.add(per_pair("prepared-pair", &pairs, move |from, to| copy.distance(from, to)));
    comparison.add(per_pair("prepared-path", &pairs, move |from, to| map.turns(from, to)));
    comparison.add(per_pair("astar-pair", &few, move |from, to| search.length(from, to)));
    Ok(())
}

fn per_pair<T>(
    name: &str,
    pairs: &Arc<[(Pos, Pos)]>,
    mut ask: impl FnMut(Pos, Pos) -> T + Send + 'static,
) -> Benchmark {
    let (pairs, scale) = (pairs.clone(), 1.0 / pairs.len() as f64);
    let mut benchmark =
        timed(name, move || pairs.iter().for_each(|&(from, to)| drop(black_box(ask(from, to)))));
    benchmark.scale = scale;
    benchmark
}
