//! The flood against a plain queue, and the budgets.

use gridbench_generators::{Family, Rng};
use gridbench_grid::dispatch;
use gridbench_grid::simd::Simd;

use super::{Outcome, Wide};
use crate::diameter::Longest;
use crate::diameter::cover::{IslandSearch, Role};
use crate::diameter::scout::Scout;
use crate::diameter::tests::{dented, distances};
use crate::{Grid, Pos, SimdLevel, Size};
use gridbench_search::flood::layout;

fn check_distances<S: Simd>(simd: S, grid: &Grid, source: Pos, threads: usize) {
    let (mut wide, distance) =
        (Wide::new(simd, grid, threads, usize::MAX, usize::MAX), distances(grid, source));
    // The second search must not see what the first one left.
    let other = grid.open_cells().filter(|&pos| distance(pos).is_some()).last().unwrap();
    wide.search(other, Role::First);
    wide.search(source, Role::Outer { best: 0 });
    let mut reached = 0;
    for block in wide.shares.iter().flat_map(|share| &share.flood.blocks) {
        let numbers = &block.data.chart.distances;
        for row in 0..64 {
            for col in gridbench_grid::bits::ones(block.data.chart.seen.row(row)) {
                let pos = block.pos(Pos::new(row, col));
                assert_eq!(layout::bit(pos), Pos::new(row, col));
                let digits = numbers.digits.iter().rev().map(|digit| digit.row(row) >> col & 1);
                let charted = numbers.base + digits.fold(0, |high, low| 2 * high + low as u32);
                assert!(pos == source || distance(pos) == Some(charted), "{pos:?} from {source:?}");
                reached += 1;
            }
        }
    }
    assert_eq!(reached, grid.open_cells().filter_map(distance).count());
}

#[test]
fn every_cell_is_charted_at_its_distance_on_any_number_of_threads() {
    let rng = &mut Rng::new(1);
    for (round, family) in
        ["noise", "maze:width=3", "open", "folded:width=2"].repeat(3).iter().enumerate()
    {
        let grid = dented(family, Size::of(30 + rng.below(100), 700 + rng.below(200)), rng);
        let joined: Vec<_> =
            grid.open_cells().filter(|&it| grid.open_neighbours(it).count() > 1).collect();
        let source = rng.pick(&joined).unwrap();
        for level in SimdLevel::available() {
            dispatch!(level, simd => check_distances(simd, &grid, source, 1 + round % 3));
        }
    }
}

#[test]
fn a_spent_budget_leaves_the_island_to_the_scout() {
    let draw =
        |family: &str| family.parse::<Family>().unwrap().draw(Size::of(100, 100), &mut Rng::new(0));
    // The second map's distances need more digits than a chart has room for.
    for (grid, budget, memory) in
        [(draw("open"), 100, usize::MAX), (draw("serpentine"), usize::MAX, 0)]
    {
        let (mut scout, mut longest) = (Scout::new(&grid, grid.open_count()), Longest::default());
        let outcome = dispatch!(SimdLevel::best(), simd => {
            Wide::new(simd, &grid, 1, budget, memory).settle(Pos::new(0, 0), &mut scout, &mut longest)
        });
        assert!(matches!(outcome, Outcome::OverBudget));
        assert_eq!((scout.land, longest.steps), (grid.open_count(), 0));
    }
}
