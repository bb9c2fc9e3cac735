//! The index. All the pairs of small maps reach every case of every argument in it.

use gridbench_generators::Rng;
use gridbench_grid::simd::SimdLevel;
use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos, Size};
use gridbench_index::list::Windows;
use gridbench_map::strategy::list::indexed;

use crate::{assert_same, maps, plain_distances};

fn check(grid: &Grid, pairs: &[(Pos, Pos)]) -> Vec<Option<u32>> {
    let expected = plain_distances(grid, pairs);
    for level in SimdLevel::available() {
        assert_same(grid, pairs, &indexed(grid, pairs, Tuning::new(level)), &expected);
    }
    expected
}

fn check_all_pairs(grid: &Grid) {
    let open: Vec<_> = grid.open_cells().collect();
    check(grid, &maps::product(&open, &open));
}

#[test]
fn every_map_of_three_by_four() {
    for size in [Size::of(3, 4), Size::of(4, 3)] {
        for cells in 0..1u32 << 12 {
            check_all_pairs(&Grid::from_fn(size, |pos| cells >> size.index(pos) & 1 == 1));
        }
    }
}

#[test]
fn all_pairs_of_small_maps() {
    let rng = &mut Rng::new(1);
    (0..8).flat_map(|_| maps::assorted(16, rng)).for_each(|grid| check_all_pairs(&grid));
}

/// Many pairs repay the trees and the table. A few are walked, and work out their own segments.
#[test]
fn many_pairs_and_few_on_larger_maps() {
    let rng = &mut Rng::new(2);
    for grid in [70, 150].map(|longest| maps::assorted(longest, rng)).concat() {
        for (firsts, seconds) in [(8, 700), (3, 4), (1, 1)] {
            check(
                &grid,
                &maps::product(&maps::cells(&grid, firsts, rng), &maps::cells(&grid, seconds, rng)),
            );
        }
    }
}

/// Near pairs share the most ancestors, so they need every window, and they share channels.
#[test]
fn near_pairs_under_a_tall_tree() {
    let rng = &mut Rng::new(3);
    for (name, side, has_windows) in [("noise:land=85", 130, false), ("noise:land=94", 330, true)] {
        let grid = maps::family(name, side, side + 10, rng);
        let near = |from: Pos| {
            grid.open_cells().filter(move |to| to.manhattan(from) < 6).map(move |to| (from, to))
        };
        let pairs: Vec<_> = maps::cells(&grid, 20, rng).into_iter().flat_map(near).collect();
        let first_window = gridbench_index::list::distances(
            &grid,
            &pairs,
            Tuning::new(SimdLevel::best()),
            Windows::One,
        );
        assert_eq!(first_window.is_err(), has_windows);
        check(&grid, &pairs);
    }
}

#[test]
fn thin_maps() {
    let rng = &mut Rng::new(4);
    for thin in 1..6 {
        for (rows, cols) in [(thin, 700), (700, thin)] {
            let size = Size::of(rows, cols);
            let grid = Grid::from_fn(size, |pos| pos.row == 0 || pos.col == 0 || rng.below(5) > 0);
            check(
                &grid,
                &maps::product(&maps::cells(&grid, 6, rng), &maps::cells(&grid, 100, rng)),
            );
        }
    }
}

#[test]
fn distances_on_both_sides_of_16_bits() {
    let (rng, mut grid) = (&mut Rng::new(5), maps::folded_loop(560));
    // Doors near the start of the loop give it a graph of more than one stop.
    (0..6).for_each(|door| grid.set_open(Pos::new(1, 10 + 7 * door), true));
    let (from, size) = (Pos::new(0, 30), grid.size());
    let field = crate::plain_field(&grid, &[from]);
    let mut seconds = maps::cells(&grid, 200, rng);
    seconds.extend(grid.open_cells().filter(|&pos| field[size.index(pos)].abs_diff(65_535) < 4));
    let firsts = [vec![from], maps::cells(&grid, 3, rng)].concat();
    let found = check(&grid, &maps::product(&firsts, &seconds));
    assert!([65_534, 65_535, 65_536].iter().all(|&steps| found.contains(&Some(steps))));
}
