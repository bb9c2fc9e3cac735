//! Lists of pairs of each length and kind, which take each of the ways that `distances` may choose.

use gridbench_distances::{METHODS, distances};
use gridbench_generators::Rng;
use gridbench_grid::simd::SimdLevel;
use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos};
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

/// On such a map the index is dear, so the shared ends get fields and the other pairs searches.
#[test]
fn shared_ends_on_either_side_among_other_pairs() {
    let rng = &mut Rng::new(2);
    let grid = maps::family("noise:land=72", 260, 250, rng);
    let shared = maps::cells(&grid, 3, rng);
    let mut pairs =
        maps::product(&shared, &[maps::cells(&grid, 300, rng), shared.clone()].concat());
    pairs.extend(maps::cells(&grid, 40, rng).into_iter().zip(maps::cells(&grid, 40, rng)));
    let expected = plain_distances(&grid, &pairs);
    pairs.iter_mut().step_by(3).for_each(|pair| *pair = (pair.1, pair.0));
    check(&grid, &pairs, &expected);
}

/// The names of the methods that finish some work on `count` random pairs, whose answers it checks.
fn methods(grid: &Grid, count: usize, off: &[&Method]) -> Vec<&'static str> {
    let rng = &mut Rng::new(5);
    let firsts = maps::cells(grid, count.min(8), rng);
    let pairs = maps::product(&firsts, &maps::cells(grid, count / firsts.len(), rng));
    let tuning =
        off.iter().fold(Tuning::new(SimdLevel::best()).without(THREADS), |all, it| all.without(it));
    let (found, steps) = tuning.explain(|tuning| distances(grid, &pairs, tuning));
    assert_same(grid, &pairs, &found, &plain_distances(grid, &pairs));
    assert!(steps.iter().all(|it| METHODS.contains(&it.method) && !off.contains(&it.method)));
    steps.iter().filter(|it| it.runs > it.gave_up).map(|it| it.method.name).collect()
}

#[test]
fn each_kind_of_list_takes_its_method_and_is_exact_without_it() {
    let rng = &mut Rng::new(3);
    for (family, count, method) in [
        ("open", 1, CORNER),
        ("serpentine:upright=1", 40, TRANSPOSE),
        ("serpentine", 2, WALK),
        ("maze", 400, RUN_TREES),
        ("rooms", 2000, LABELS),
        ("border", 2000, PREPARE),
        ("noise:land=80", 6000, SHARED_ENDS),
    ] {
        let grid = maps::family(family, 200, 200, rng);
        let used = methods(&grid, count, &[]);
        assert!(used.contains(&method.name), "{family}: {used:?}");
        methods(&grid, count, &[method]);
    }
}

#[test]
fn without_labels_the_pieces_still_shorten_the_searches() {
    let rng = &mut Rng::new(4);
    for family in ["maze:loops=4", "caves", "islands"] {
        let used = methods(&maps::family(family, 120, 120, rng), 800, &[LABELS, SHARED_ENDS]);
        assert!(used.contains(&DEAD_ENDS.name), "{family}: {used:?}");
    }
}
