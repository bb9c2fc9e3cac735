//! Wrong octile solvers: one A*, with one rule changed in each.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use gridbench_definition::stress::Mistake;
use gridbench_definition::{Decimal, ToAnswer};

use crate::{Grid, Lengths, OctileRoutes, Pos};

pub(super) const MISTAKES: &[Mistake<OctileRoutes>] = &[
    Mistake::new("corner-cut", |it| Rules { open_sides: 1, ..RIGHT }.answer(it)),
    Mistake::new("root-of-2-as-1.4", |it| Rules { diagonal: 1.4, ..RIGHT }.answer(it)),
    Mistake::new("manhattan-heuristic", |it| Rules { estimated_diagonal: 2.0, ..RIGHT }.answer(it)),
];

struct Rules {
    /// How many of the two cells beside a diagonal step must be open.
    open_sides: usize,
    /// What that step costs.
    diagonal: f64,
    /// What the heuristic takes it to cost.
    estimated_diagonal: f64,
}

const RIGHT: Rules = Rules { open_sides: 2, diagonal: SQRT_2, estimated_diagonal: 1.0 };

impl Rules {
    fn answer(&self, input: &OctileRoutes) -> i64 {
        let length = |&(start, goal): &_| self.length(input.grid(), start, goal).map(Decimal);
        Lengths::from_iter(input.pairs().iter().map(length)).to_answer().checksum()
    }

    fn length(&self, grid: &Grid, start: Pos, goal: Pos) -> Option<f64> {
        let length = |[straight, diagonal]: [u32; 2], diagonal_cost: f64| {
            f64::from(straight) + f64::from(diagonal) * diagonal_cost
        };
        let mut is_done = vec![false; grid.size().cells()];
        let mut heap = BinaryHeap::from([(Reverse(0), [0, 0], start)]);
        while let Some((_, steps, pos)) = heap.pop() {
            if pos == goal {
                return Some(length(steps, self.diagonal));
            } else if std::mem::replace(&mut is_done[grid.size().index(pos)], true) {
                continue;
            }
            let around = |at: u32| at.saturating_sub(1)..at + 2;
            for next in around(pos.row).flat_map(|r| around(pos.col).map(move |c| Pos::new(r, c))) {
                let sides = [Pos::new(pos.row, next.col), Pos::new(next.row, pos.col)];
                if grid.is_open(next)
                    && !is_done[grid.size().index(next)]
                    && sides.iter().filter(|&&it| grid.is_open(it)).count() >= self.open_sides
                {
                    let (rows, cols) = (next.row.abs_diff(goal.row), next.col.abs_diff(goal.col));
                    let (rest, mut steps) = ([rows.abs_diff(cols), rows.min(cols)], steps);
                    steps[pos.manhattan(next) as usize - 1] += 1;
                    let whole =
                        length(steps, self.diagonal) + length(rest, self.estimated_diagonal);
                    // Positive doubles are ordered as their bits are.
                    heap.push((Reverse(whole.to_bits()), steps, next));
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_changed_rule_makes_a_solver_wrong() {
        let input = "3 4 3\n....\n....\n.#..\n3 1 3 4\n1 1 2 2\n1 1 1 1\n".parse().unwrap();
        assert_eq!(RIGHT.answer(&input), 441_421_356 + 141_421_356);
        assert_eq!(Rules { diagonal: 1.4, ..RIGHT }.answer(&input), 580_000_000);
    }
}
