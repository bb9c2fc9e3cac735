//! Finds the distances of a cell and its four neighbours to one goal, in less time than five
//! queries.
//!
//! The five queries have the same goal, and usually the same portals, so most of their work is
//! shared. If the ancestors that matter fit in the first block of a label, the goal's block is read
//! once for all five. Otherwise the steps from the cell's four portals to the goal are worked out
//! once, and reused for each neighbour that has the same portals.

use std::hint::select_unpredictable;

use gridbench_grid::simd::{Simd, cast};
use gridbench_grid::{Grid, Pos, dispatch, vectorized};

use crate::ancestry::deciding_bits;
use crate::index::{Engine, Index, Loops};
use crate::junctions::End;
use crate::labels::{onward, sums};
use crate::lengths::{Length, Vector};
use crate::runs::Cell;
use crate::{CLOSED, NO_WAY};

/// A cell, and those above, below, left and right of it. The cell itself stands in for a closed
/// neighbour, so that no branch depends on the walls.
type Five = [Cell; 5];

impl Index {
    /// Returns the steps to `goal` from the cell at `pos`, and from those above, below, left and
    /// right of it. Each may be [`NO_WAY`], or [`CLOSED`]. `grid` is the map of this index.
    pub fn around(&self, grid: &Grid, pos: Pos, goal: u32) -> [u32; 5] {
        let goal = goal as Cell;
        match &self.engine {
            Engine::Trees(trees) => dispatch!(self.level, _simd => {
                let cells = five(grid, pos);
                with_closed(cells, trees.around(cells, goal))
            }),
            Engine::Short(loops) => {
                dispatch!(self.level, simd => loops.around(simd, five(grid, pos), goal))
            }
            Engine::Long(loops) => {
                dispatch!(self.level, simd => loops.around(simd, five(grid, pos), goal))
            }
        }
    }
}

#[inline(always)]
fn five(grid: &Grid, pos: Pos) -> Five {
    let (size, open) = (grid.size(), grid.bits());
    let (cell, cols) = (size.index(pos) as Cell, size.cols() as Cell);
    let beside = |step: Cell, is_on_map: bool| {
        let next = if is_on_map { cell + step } else { cell };
        select_unpredictable(open.get(next as u32 as usize), next, cell)
    };
    [
        cell,
        beside(-cols, pos.row > 0),
        beside(cols, pos.row + 1 < size.rows()),
        beside(-1, pos.col > 0),
        beside(1, pos.col + 1 < size.cols()),
    ]
}

impl<L: Length> Loops<L> {
    #[inline(always)]
    fn around(&self, simd: impl Simd, cells: Five, goal: Cell) -> [u32; 5] {
        let Self { junctions, table, .. } = self;
        let (own, goal) = (table.get(cells[0]), table.end(goal));
        let mut is_near = false;
        let mut steps = if let Some(shared) = junctions.shared_in_first_block(own, goal.segment) {
            let onward = onward(junctions.labels.first_block(simd, goal.portals(simd)), shared, 0);
            let [mask, branches] =
                [deciding_bits(own.branches, goal.segment.branches), own.branches]
                    .map(cast::<_, u32>);
            for_each_of(
                cells,
                #[inline(always)]
                |cell| {
                    let end = table.end(cell);
                    is_near |= end.segment.is_near(goal.segment);
                    if (cast::<_, u32>(end.segment.branches) ^ branches) & mask != 0 {
                        return self.over_stops(simd, end, goal);
                    }
                    end.total(
                        goal,
                        sums(junctions.labels.first_block(simd, end.portals(simd)), onward).least(),
                    )
                },
            )
        } else {
            let onward = junctions.labels.meet_each(
                simd,
                own.labels,
                goal.portals(simd),
                junctions.shared(own, goal.segment),
            );
            for_each_of(
                cells,
                #[inline(always)]
                |cell| {
                    let end = table.end(cell);
                    is_near |= end.segment.is_near(goal.segment);
                    if end.segment.labels != own.labels {
                        return self.over_stops(simd, end, goal);
                    }
                    end.total(
                        goal,
                        end.segment.steps(simd, cell).plus(Vector::of_four(simd, onward)).least(),
                    )
                },
            )
        };
        if is_near {
            let direct = self.without_stops(simd, &cells, goal);
            (0..5).for_each(|at| steps[at] = steps[at].min(direct[at]));
        }
        with_closed(cells, steps)
    }

    #[inline(never)]
    fn over_stops(&self, simd: impl Simd, a: End<L>, b: End<L>) -> u32 {
        vectorized!(simd, self.junctions.over_stops(simd, a, b))
    }

    /// Returns the shortest ways that meet no stop, for the cells that are near the goal.
    #[inline(never)]
    fn without_stops(&self, simd: impl Simd, cells: &Five, goal: End<L>) -> [u32; 5] {
        let Self { within, junctions, table } = self;
        vectorized!(simd, {
            let (piece, mut steps) = (goal.segment.piece, [NO_WAY; 5]);
            let is_in_trees =
                table.get(cells[0]).piece == piece && !within.pieces.is_junction(piece as usize);
            let trees = within.trees.as_ref().filter(|_| is_in_trees);
            if let Some(trees) = trees {
                steps = trees.around(*cells, goal.cell);
            }
            for (steps, &cell) in steps.iter_mut().zip(cells) {
                let segment = table.get(cell);
                if segment.piece != piece {
                    *steps = NO_WAY;
                } else if trees.is_none() {
                    *steps = within.distance(cell, goal.cell);
                }
                // Two cells of one dead end leave by one exit, so skip its channel.
                let is_dead_end =
                    segment.is_in_channel == [true; 2] && segment.gaps[0] == segment.gaps[1];
                if segment.piece != piece || !is_dead_end {
                    *steps = junctions.in_channel(simd, End { cell, segment }, goal).min(*steps);
                }
            }
            steps
        })
    }
}

/// Calls `steps` for each of the five cells. Unlike `map`, this is sure to be inlined and unrolled,
/// which keeps the results in registers.
#[inline(always)]
fn for_each_of([a, b, c, d, e]: Five, mut steps: impl FnMut(Cell) -> u32) -> [u32; 5] {
    [steps(a), steps(b), steps(c), steps(d), steps(e)]
}

#[inline(always)]
fn with_closed(cells: Five, steps: [u32; 5]) -> [u32; 5] {
    let side = |side: usize| select_unpredictable(cells[side] == cells[0], CLOSED, steps[side]);
    [steps[0], side(1), side(2), side(3), side(4)]
}
