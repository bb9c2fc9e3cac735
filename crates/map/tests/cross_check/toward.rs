//! The distances to one goal, from the index and from a table, in any order of questions.

use gridbench_generators::Rng;
use gridbench_grid::simd::SimdLevel;
use gridbench_grid::tuning::Tuning;
use gridbench_index::CLOSED;
use gridbench_map::{Grid, Map, NO_WAY, Pos};
use gridbench_search::methods::INDEX;

use crate::{maps, plain_field};

/// At each level, and then without an index.
fn forms(grid: &Grid) -> Vec<Map> {
    let searching = Tuning::new(SimdLevel::best()).without(INDEX);
    let tunings = SimdLevel::available().map(Tuning::new).chain([searching]);
    tunings.map(|tuning| Map::with_tuning(grid.clone(), tuning)).collect()
}

/// Asks for each of `cells`, with a new handle after every `stretch` of them. Gives the last one's bytes.
fn check(map: &Map, goal: Pos, cells: &[Pos], stretch: usize) -> usize {
    let (grid, field) = (map.grid(), plain_field(map.grid(), &[goal]));
    let bytes = cells.chunks(stretch).map(|cells| {
        let mut toward = map.toward(goal).unwrap();
        for &pos in cells {
            let steps = toward.distance(pos).unwrap().unwrap_or(NO_WAY);
            assert_eq!(
                steps,
                field[grid.size().index(pos)],
                "{pos:?} to {goal:?} on\n{}",
                maps::text(grid)
            );
        }
        toward.bytes()
    });
    bytes.fold(0, |_, last| last)
}

#[test]
fn in_reading_order_backwards_and_at_random() {
    let rng = &mut Rng::new(1);
    for grid in [20, 40, 70].map(|longest| maps::assorted(longest, rng)).concat() {
        let open: Vec<_> = grid.open_cells().collect();
        let orders =
            [open.iter().rev().copied().collect(), maps::cells(&grid, open.len(), rng), open];
        for map in forms(&grid) {
            for cells in &orders {
                // Short stretches stay with the index, and the whole turns into a table on the way.
                let goal = rng.pick(cells).unwrap();
                check(&map, goal, cells, cells.len().div_ceil(12));
                check(&map, goal, cells, cells.len());
            }
        }
    }
}

#[test]
fn a_walker_is_told_of_walls_and_edges_too() {
    let rng = &mut Rng::new(4);
    for grid in [40, 150].map(|longest| maps::assorted(longest, rng)).concat() {
        let (ends, cols) = (maps::cells(&grid, 2, rng), grid.size().cols());
        let field = plain_field(&grid, &ends[1..]);
        let expected = |cell: u32| match field.get(cell as usize) {
            Some(&steps) if grid.bits().get(cell as usize) => steps,
            _ => CLOSED,
        };
        for map in forms(&grid) {
            let mut toward = map.toward(ends[1]).unwrap();
            let mut next = Some(grid.size().index(ends[0]) as u32);
            while let Some(at) = next {
                let five = [at, at.wrapping_sub(cols), at + cols, at.wrapping_sub(1), at + 1];
                let steps = five.map(|cell| toward.steps_or_code(cell));
                assert_eq!(steps, five.map(expected), "{at} to {ends:?} on\n{}", maps::text(&grid));
                next = five.into_iter().find(|&cell| expected(cell) < steps[0].min(CLOSED));
            }
        }
    }
}

#[test]
fn a_handle_is_small_until_it_repays_a_table_and_then_smaller_than_a_plain_one() {
    let rng = &mut Rng::new(2);
    let grid = maps::family("rooms", 200, 200, rng);
    let (map, cells) = (&forms(&grid)[0], maps::cells(&grid, 40_000, rng));
    assert!(check(map, cells[0], &cells[..500], 500) < 1000);
    assert!((2 * 40_000..3 * 40_000).contains(&check(map, cells[0], &cells, cells.len())));
}

#[test]
fn distances_over_16_bits() {
    let (grid, goal) = (maps::folded_loop(560), Pos::new(0, 30));
    let field = plain_field(&grid, &[goal]);
    let is_wanted = |pos: &Pos| {
        [5, 65_533, 70_000].iter().any(|&it| field[grid.size().index(*pos)].abs_diff(it) < 4)
    };
    let cells: Vec<_> = grid.open_cells().filter(is_wanted).collect();
    assert!(cells.len() > 30);
    forms(&grid).iter().for_each(|map| _ = check(map, goal, &cells, cells.len()));
}

#[test]
fn many_threads_share_one_map() {
    let grid = maps::family("caves", 90, 90, &mut Rng::new(3));
    for map in &forms(&grid) {
        std::thread::scope(|scope| {
            for seed in 0..8 {
                let cells = maps::cells(&grid, 4000, &mut Rng::new(seed));
                scope.spawn(move || check(map, cells[0], &cells, 100 << seed));
            }
        });
    }
}
