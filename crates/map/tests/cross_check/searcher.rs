//! Paths, fields and nearest targets, with one searcher's buffers used again and again.

use gridbench_generators::Rng;
use gridbench_grid::simd::SimdLevel;
use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos, Size};
use gridbench_index::Index;
use gridbench_map::strategy::buffers::Buffers;
use gridbench_map::strategy::nearest::Targets;
use gridbench_map::strategy::pair::Router;

use crate::{assert_path, maps, plain_distances, plain_field};

/// Assorted maps, thin ones, and ones large enough for every level to flood.
fn all_maps(rng: &mut Rng) -> Vec<Grid> {
    let mut all = maps::assorted(150, rng);
    all.extend(
        [(2, 300), (300, 3), (200, 11)]
            .map(|(rows, cols)| maps::family("noise:land=92", rows, cols, rng)),
    );
    let large = ["open", "caves", "noise:land=66", "maze", "maze:width=14", "serpentine:width=9"];
    all.extend(large.map(|name| maps::family(name, 250, 290, rng)));
    all.push(maps::folded_loop(200));
    all
}

#[test]
fn paths_are_walks_of_the_right_length() {
    let rng = &mut Rng::new(1);
    for grid in all_maps(rng) {
        let cells = maps::cells(&grid, 5, rng);
        let pairs = maps::product(&cells[..3], &cells);
        let expected = plain_distances(&grid, &pairs);
        for level in SimdLevel::available() {
            let mut router = Router::new(Tuning::new(level));
            for (&(from, to), &steps) in pairs.iter().zip(&expected) {
                assert_eq!(router.distance(&grid, from, to), steps);
                assert_path(&grid, (from, to), router.path(&grid, from, to), steps);
            }
        }
    }
}

#[test]
fn a_path_over_open_ground_has_one_corner() {
    let (rng, grid) = (&mut Rng::new(2), Grid::from_fn(Size::of(150, 300), |_| true));
    let mut router = Router::new(Tuning::new(SimdLevel::best()));
    for (from, to) in maps::product(&maps::cells(&grid, 8, rng), &maps::cells(&grid, 8, rng)) {
        let path = router.path(&grid, from, to).unwrap();
        let corners = path.windows(3).filter(|it| it[0].row != it[2].row && it[0].col != it[2].col);
        assert!(corners.count() <= 1, "{from:?} to {to:?}");
    }
}

#[test]
fn fields_from_any_sources() {
    let rng = &mut Rng::new(3);
    for grid in all_maps(rng) {
        let mut searchers: Vec<_> =
            SimdLevel::available().map(|it| Buffers::new(Tuning::new(it))).collect();
        for count in [1, 0, 2, 1, 9, 150] {
            let mut sources = maps::cells(&grid, count, rng);
            sources.extend_from_within(..count / 2);
            let expected = plain_field(&grid, &sources);
            for searcher in &mut searchers {
                assert!(
                    *searcher.field(&grid, &sources) == expected,
                    "{sources:?} on\n{}",
                    maps::text(&grid)
                );
            }
        }
    }
}

/// The targets in reach, nearest first and then in reading order.
fn plain_ranking(grid: &Grid, from: Pos, targets: &[Pos]) -> Vec<(Pos, u32)> {
    let field = plain_field(grid, &[from]);
    let mut ranking: Vec<_> =
        targets.iter().map(|&pos| (pos, field[grid.size().index(pos)])).collect();
    ranking.retain(|&(_, steps)| steps != u32::MAX);
    ranking.sort_by_key(|&(pos, steps)| (steps, pos));
    ranking.dedup();
    ranking
}

#[test]
fn the_nearest_of_any_targets() {
    let rng = &mut Rng::new(4);
    for grid in all_maps(rng) {
        let new = |level| Targets::new(grid.size(), Vec::new(), Tuning::new(level));
        let mut sets: Vec<_> = SimdLevel::available().map(new).collect();
        let index = Index::new(&grid, Tuning::new(SimdLevel::best())).unwrap();
        for count in [0, 1, 2, 40, 5000, 3, 2] {
            let (from, targets) = (maps::cells(&grid, 1, rng)[0], maps::cells(&grid, count, rng));
            let ranking = plain_ranking(&grid, from, &targets);
            for set in &mut sets {
                set.replace(&targets);
                // Each is removed in turn, so that the next must be found.
                for place in 0..3 {
                    let expected = ranking.get(place).copied();
                    assert_eq!(set.nearest(&grid, None, from).0, expected);
                    assert_eq!(set.nearest(&grid, Some(&index), from).0, expected);
                    assert_eq!(set.look_up(&index, from), expected);
                    expected.inspect(|&(pos, _)| set.remove(pos));
                }
            }
        }
    }
}
