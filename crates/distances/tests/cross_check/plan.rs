//! Lists of pairs of each length and kind, which take each of the ways that `distances` may choose.

use gridbench_distances::distances;
use gridbench_generators::Rng;
use gridbench_grid::simd::SimdLevel;
use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos};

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
