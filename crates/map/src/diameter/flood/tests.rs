//! The flood against a plain queue, and the budgets.

use gridbench_generators::{Family, Rng};
use gridbench_grid::dispatch;
use gridbench_grid::simd::Simd;
use gridbench_grid::tuning::Tuning;
use gridbench_search::flood::layout;

use super::{FloodSearch, Outcome};
use crate::diameter::Longest;
use crate::diameter::cover::{IslandSearch, Role};
use crate::diameter::finder::IslandFinder;
use crate::diameter::tests::{dented, distances};
use crate::strategy::budget::Budget;
use crate::{Grid, Pos, SimdLevel, Size};

fn check_distances<S: Simd>(simd: S, grid: &Grid, source: Pos) {
    let tuning = Tuning::new(SimdLevel::best());
    let (mut floods, distance) = (
        FloodSearch::new(simd, grid, tuning, Budget::UNLIMITED, usize::MAX),
        distances(grid, source),
    );
    // The second search must not see what the first one left.
    let other = grid.open_cells().filter(|&pos| distance(pos).is_some()).last().unwrap();
    floods.search(other, Role::Whole);
    floods.search(source, Role::Outer { best: 0 });
    let mut reached = 0;
    for block in &floods.blocks.flood.blocks {
        let numbers = &block.data.distances.numbers;
        for row in 0..64 {
            for col in gridbench_grid::bits::ones(block.data.distances.seen.row(row)) {
                let pos = block.pos(Pos::new(row, col));
                assert_eq!(layout::bit(pos), Pos::new(row, col));
                let digits = numbers.digits.iter().rev().map(|digit| digit.row(row) >> col & 1);
                let written = numbers.base + digits.fold(0, |high, low| 2 * high + low as u32);
                assert!(pos == source || distance(pos) == Some(written), "{pos:?} from {source:?}");
                reached += 1;
            }
        }
    }
    assert_eq!(reached, grid.open_cells().filter_map(distance).count());
}

#[test]
fn every_cell_is_given_its_distance() {
    let rng = &mut Rng::new(1);
    for family in ["noise", "maze:width=3", "open", "folded:width=2"].repeat(2) {
        let grid = dented(family, Size::of(30 + rng.below(100), 200 + rng.below(200)), rng);
        let joined: Vec<_> =
            grid.open_cells().filter(|&it| grid.open_neighbours(it).count() > 1).collect();
        let source = rng.pick(&joined).unwrap();
        for level in SimdLevel::available() {
            dispatch!(level, simd => check_distances(simd, &grid, source));
        }
    }
}

#[test]
fn a_spent_budget_leaves_the_island_to_the_finder() {
    let draw =
        |family: &str| family.parse::<Family>().unwrap().draw(Size::of(100, 100), &mut Rng::new(0));
    // The second map's distances need more digits than a block has room for.
    for (grid, budget, memory) in
        [(draw("open"), 100, usize::MAX), (draw("serpentine"), u64::MAX, 0)]
    {
        let (mut finder, mut longest) =
            (IslandFinder::new(&grid, grid.open_count()), Longest::default());
        let outcome = dispatch!(SimdLevel::best(), simd => {
            FloodSearch::new(simd, &grid, Tuning::new(SimdLevel::best()), Budget::new(budget), memory)
                .settle(Pos::new(0, 0), &mut finder, &mut longest)
        });
        assert!(matches!(outcome, Outcome::OverBudget));
        assert_eq!((finder.land, longest.steps), (grid.open_count(), 0));
    }
}
