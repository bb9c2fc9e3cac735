//! A prepared map, in each of the forms that it may take.

use gridbench_generators::Rng;
use gridbench_grid::simd::SimdLevel;
use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos, Size};
use gridbench_index::Index;
use gridbench_map::{CLOSED, Map, NO_WAY, Prepared};
use gridbench_search::methods::{INDEX, RUN_TREES};

use crate::{assert_path, maps, plain_field};

/// At each level, and then without the trees, and without any index.
fn forms(grid: &Grid) -> Vec<Prepared> {
    let best = Tuning::new(SimdLevel::best());
    let tunings = SimdLevel::available()
        .map(Tuning::new)
        .chain([RUN_TREES, INDEX].map(|method| best.without(method)));
    tunings.map(|tuning| Map::with_tuning(grid.clone(), tuning).prepare()).collect()
}

/// Asks every kind of question from each of `cells` to each of `goals`.
fn check(forms: &[Prepared], cells: &[Pos], goals: &[Pos]) {
    let (grid, size) = (forms[0].grid(), forms[0].grid().size());
    for &goal in goals {
        let (field, goal_cell) = (plain_field(grid, &[goal]), size.index(goal) as u32);
        let steps = |(row, col)| match Pos::new(row, col) {
            pos if grid.is_open(pos) => field[size.index(pos)],
            _ => CLOSED,
        };
        for (at, &pos @ Pos { row, col }) in cells.iter().enumerate() {
            let (above, left) = ((row.wrapping_sub(1), col), (row, col.wrapping_sub(1)));
            let expected = [(row, col), above, (row + 1, col), left, (row, col + 1)].map(steps);
            for (form, prepared) in forms.iter().enumerate() {
                let found = (
                    prepared.unchecked_distance(size.index(pos) as u32, goal_cell),
                    prepared.unchecked_around(pos, goal_cell),
                );
                assert_eq!(
                    found,
                    (expected[0], expected),
                    "form {form}, {pos:?} to {goal:?} on\n{}",
                    maps::text(grid)
                );
            }
            let (prepared, steps) =
                (&forms[at % forms.len()], Some(expected[0]).filter(|&it| it != NO_WAY));
            assert_path(grid, (pos, goal), prepared.path(pos, goal).unwrap(), steps);
        }
    }
}

#[test]
fn every_cell_of_small_maps() {
    let rng = &mut Rng::new(1);
    for grid in [18; 6].map(|longest| maps::assorted(longest, rng)).concat() {
        check(&forms(&grid), &grid.open_cells().collect::<Vec<_>>(), &maps::cells(&grid, 5, rng));
    }
}

#[test]
fn far_and_near_cells_of_larger_maps() {
    let rng = &mut Rng::new(2);
    for grid in [60, 130].map(|longest| maps::assorted(longest, rng)).concat() {
        let (forms, goals) = (forms(&grid), maps::cells(&grid, 2, rng));
        let mut cells = maps::cells(&grid, 24, rng);
        cells.extend(grid.open_cells().filter(|pos| pos.manhattan(goals[0]) < 5));
        check(&forms, &cells, &goals);
    }
}

#[test]
fn an_index_keeps_to_its_memory_or_is_not_built() {
    let tuning = Tuning::new(SimdLevel::best());
    let grid = maps::family("noise:land=88", 90, 90, &mut Rng::new(3));
    let whole = Index::new(&grid, tuning).unwrap().bytes();
    let bytes = |limit| Index::within(&grid, tuning, limit).map(|index| index.bytes());
    assert_eq!(bytes(whole + 1000), Some(whole));
    assert_eq!([whole - 1, whole / 2, whole / 10, 0].map(bytes), [None; 4]);
}

/// The first has a long loop, and needs labels of 32 bits. The second has only a long dead end.
#[test]
fn distances_over_16_bits() {
    let rng = &mut Rng::new(4);
    for cut in [false, true] {
        let mut grid = maps::folded_loop(560);
        (0..6).for_each(|door| grid.set_open(Pos::new(1, 10 + 7 * door), true));
        grid.set_open(Pos::new(5, 0), !cut);
        let goal = Pos::new(0, 30);
        let field = plain_field(&grid, &[goal]);
        let mut cells = maps::cells(&grid, 6, rng);
        cells.extend(
            grid.open_cells().filter(|&pos| field[grid.size().index(pos)].abs_diff(65_535) < 2),
        );
        assert!(cells.len() > 8);
        check(&forms(&grid), &cells, &[goal, cells[0]]);
    }
}

#[test]
fn a_path_over_open_ground_has_one_corner() {
    let open = Grid::from_fn(Size::of(150, 300), |_| true);
    let path = Map::new(open).prepare().path(Pos::new(140, 7), Pos::new(3, 250));
    let path = path.unwrap().unwrap();
    assert_eq!(
        path.windows(3).filter(|it| it[0].row != it[2].row && it[0].col != it[2].col).count(),
        1
    );
}

#[test]
fn the_nearest_of_a_few_targets_takes_no_buffers_for_a_search() {
    let map = Map::from_fn(Size::of(300, 300), |pos| pos.col != 150 || pos.row == 0).prepare();
    let (before, targets) = (map.bytes(), [Pos::new(299, 151), Pos::new(0, 299)]);
    assert_eq!(map.nearest(Pos::new(299, 149), &targets), Ok(Some((1, 449))));
    assert!(map.bytes() < before + 4096);
}
