//! Lists of pairs of each length and kind, which take each of the ways that `distances` may choose.

use gridbench_generators::Rng;
use gridbench_grid::simd::SimdLevel;
use gridbench_grid::tuning::{Step, Tuning};
use gridbench_grid::{Grid, Pos};
use gridbench_map::strategy::list::{METHODS, distances};
use gridbench_search::methods::*;

use crate::{assert_same, maps, plain_distances};

fn check(grid: &Grid, pairs: &[(Pos, Pos)], expected: &[Option<u32>]) {
    for (level, threads) in SimdLevel::available().zip([3, 1, 2]) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_same(
            grid,
            pairs,
            &pool.install(|| distances(grid, pairs, Tuning::new(level))),
            expected,
        );
    }
}

#[test]
fn any_number_of_pairs() {
    let rng = &mut Rng::new(1);
    for grid in maps::assorted(140, rng) {
        for (firsts, seconds) in [(0, 0), (1, 1), (3, 1), (17, 1), (20, 13), (20, 450)] {
            let pairs =
                maps::product(&maps::cells(&grid, firsts, rng), &maps::cells(&grid, seconds, rng));
            check(&grid, &pairs, &plain_distances(&grid, &pairs));
        }
    }
}

#[test]
fn pairs_that_share_their_starts_or_their_goals_are_read_off_fields() {
    let rng = &mut Rng::new(2);
    let grid = maps::family("noise:land=72", 160, 150, rng);
    let shared = maps::cells(&grid, 3, rng);
    let pairs = maps::product(&shared, &[maps::cells(&grid, 300, rng), shared.clone()].concat());
    let expected = plain_distances(&grid, &pairs);
    for pairs in [pairs.iter().map(|&(from, to)| (to, from)).collect(), pairs] {
        let (found, steps) =
            Tuning::new(SimdLevel::best()).explain(|it| distances(&grid, &pairs, it));
        assert_same(&grid, &pairs, &found, &expected);
        assert!(steps.iter().any(|it| it.method == SHARED_ENDS), "{steps:?}");
    }
}

/// Returns the methods that were tried on `count` random pairs, whose answers it checks.
fn methods(grid: &Grid, count: usize, off: &[&Method]) -> Vec<Step> {
    let rng = &mut Rng::new(5);
    let firsts = maps::cells(grid, count.min(40), rng);
    let pairs = maps::product(&firsts, &maps::cells(grid, count / firsts.len(), rng));
    let tuning =
        off.iter().fold(Tuning::new(SimdLevel::best()).without(THREADS), |all, it| all.without(it));
    let (found, steps) = tuning.explain(|tuning| distances(grid, &pairs, tuning));
    assert_same(grid, &pairs, &found, &plain_distances(grid, &pairs));
    assert!(steps.iter().all(|it| METHODS.contains(&it.method) && !off.contains(&it.method)));
    steps
}

#[test]
fn each_kind_of_list_takes_its_method_and_is_exact_without_it() {
    let rng = &mut Rng::new(3);
    for (family, count, method) in [
        ("open", 1, CORNER),
        ("noise:land=90", 2, DIVE),
        ("noise:land=65", 4, FLOOD),
        ("maze", 400, RUN_TREES),
        ("rooms", 2000, INDEX),
        ("border", 2000, TABLE),
    ] {
        let grid = maps::family(family, 200, 200, rng);
        let used = methods(&grid, count, &[]);
        let has_finished = |step: &Step| step.method == method && step.runs > step.gave_up;
        assert!(used.iter().any(has_finished), "{family}: {used:?}");
        methods(&grid, count, &[method]);
    }
}

#[test]
fn a_list_builds_the_index_only_if_its_sample_of_searches_is_expensive() {
    let grid = maps::family("maze:width=3", 200, 200, &mut Rng::new(4));
    let is_search = |step: &Step| [DIVE, FLOOD].contains(&step.method);
    for (count, indexes) in [(1, false), (4000, true)] {
        let used = methods(&grid, count, &[SHARED_ENDS]);
        let has_index = used.iter().any(|step| step.method == INDEX);
        assert_eq!((used.iter().any(is_search), has_index), (true, indexes));
    }
    let step = |from| grid.open_neighbours(from).map(move |to| (from, to));
    let short_moves: Vec<_> = grid.open_cells().flat_map(step).collect();
    let (_, steps) =
        Tuning::new(SimdLevel::best()).explain(|tuning| distances(&grid, &short_moves, tuning));
    assert!(steps.iter().all(|step| step.method == CORNER), "{steps:?}");
}
