//! Dijkstra's algorithm with a binary heap, from each start until its goal comes up.
//!
//! This is the definition, so it is the oracle. It costs pairs x cells x log(frontier).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridbench_core::work;

use crate::{Journeys, Pos, SimdLevel, Terrain, Totals, Variant};

pub(super) const VARIANT: Variant =
    Variant::new("naive", "Dijkstra's algorithm with a heap, for each pair", solve)
        .cost(|input| 100 * input.expected_cells());

fn solve(input: &Journeys, _: SimdLevel) -> Totals {
    let total = |&(start, goal): &(Pos, Pos)| {
        let size = input.terrain().size();
        let mut totals = vec![u64::MAX; size.cells()];
        let total = search(input.terrain(), start, goal, &mut totals);
        let cells = || totals.into_iter().zip(size.positions());
        work::report_numbered_cells(|| cells().filter(|&(total, _)| total != u64::MAX));
        total
    };
    input.pairs().iter().map(total).collect()
}

#[inline(never)]
fn search(terrain: &Terrain, start: Pos, goal: Pos, totals: &mut [u64]) -> Option<u32> {
    let size = terrain.size();
    let mut heap = BinaryHeap::from([Reverse((0, start))]);
    totals[size.index(start)] = 0;
    while let Some(Reverse((total, pos))) = heap.pop() {
        if pos == goal {
            return Some(total as u32);
        } else if total > totals[size.index(pos)] {
            continue;
        }
        for (next, cost) in steps(terrain, pos) {
            let total = total + u64::from(cost);
            if total < totals[size.index(next)] {
                totals[size.index(next)] = total;
                heap.push(Reverse((total, next)));
            }
        }
    }
    None
}

/// Returns each cell that is one step from `pos`, and the cost of that step.
#[inline]
pub fn steps(terrain: &Terrain, pos: Pos) -> impl Iterator<Item = (Pos, u32)> {
    const WAYS: [(i32, i32); 8] =
        [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];
    let moves = terrain.moves();
    let ways = &WAYS[..if moves.diagonal().is_some() { 8 } else { 4 }];
    ways.iter().filter_map(move |&(down, right)| {
        let (row, col) = (pos.row.checked_add_signed(down)?, pos.col.checked_add_signed(right)?);
        let cost = |row, col| u32::from(terrain.cost(Pos::new(row, col)));
        let factor = if down == 0 || right == 0 {
            moves.straight()
        } else {
            let is_clear =
                moves.cuts_corners() || cost(pos.row, col) != 0 && cost(row, pos.col) != 0;
            moves.diagonal().filter(|_| is_clear)?
        };
        (cost(row, col) != 0).then(|| (Pos::new(row, col), cost(row, col) * factor))
    })
}
