//! Wrong terrain solvers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridbench_definition::stress::Mistake;

use crate::naive::steps;
use crate::{Journeys, Pos, Terrain};

pub(super) const MISTAKES: &[Mistake<Journeys>] = &[
    Mistake::new("marked-when-pushed", |it| each(it, Fault::MarkedWhenPushed)),
    Mistake::new("charges-the-cell-left", |it| each(it, Fault::ChargesTheCellLeft)),
    Mistake::new("only-right-and-down", |it| each(it, Fault::OnlyRightAndDown)),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fault {
    /// The first way to a cell is kept. Dijkstra's algorithm gets away with that in four ways, where
    /// every step into a cell costs the same, so this solver is A*.
    MarkedWhenPushed,
    ChargesTheCellLeft,
    OnlyRightAndDown,
}

fn each(input: &Journeys, fault: Fault) -> i64 {
    let total = |&(start, goal): &(Pos, Pos)| search(input.terrain(), start, goal, fault);
    input.pairs().iter().map(|pair| total(pair).map_or(-1, i64::from)).sum()
}

fn search(terrain: &Terrain, start: Pos, goal: Pos, fault: Fault) -> Option<u32> {
    let (size, marks_early) = (terrain.size(), fault == Fault::MarkedWhenPushed);
    let (mut totals, mut heap) = (vec![u32::MAX; size.cells()], BinaryHeap::new());
    totals[size.index(start)] = 0;
    heap.push(Reverse((0, start)));
    while let Some(Reverse((_, pos))) = heap.pop().filter(|it| it.0.1 != goal) {
        for (next, mut cost) in steps(terrain, pos) {
            if fault == Fault::ChargesTheCellLeft {
                cost = cost / u32::from(terrain.cost(next)) * u32::from(terrain.cost(pos));
            }
            let (old, total) =
                (totals[size.index(next)], totals[size.index(pos)].saturating_add(cost));
            let is_barred = marks_early && old != u32::MAX
                || fault == Fault::OnlyRightAndDown && (next.row < pos.row || next.col < pos.col);
            if total < old && !is_barred {
                totals[size.index(next)] = total;
                let estimate = if marks_early { next.manhattan(goal) } else { 0 };
                heap.push(Reverse((total.saturating_add(estimate), next)));
            }
        }
    }
    Some(totals[size.index(goal)]).filter(|&total| total != u32::MAX)
}
