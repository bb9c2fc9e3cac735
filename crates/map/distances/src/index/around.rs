//! The distances of a cell and its four neighbours to one goal, for less than five queries would cost.
//!
//! If the shared ancestors fit the first block of a label, the goal's block is read once for all
//! five. If not, the steps from the cell's four portals to the goal are worked out once, and reused
//! for each neighbour that has the same portals, as most have.

use std::hint::select_unpredictable;

use gridbench_grid::simd::{Simd, cast};
use gridbench_grid::{Pos, dispatch};

use super::NO_WAY;
use super::ancestry::deciding_bits;
use super::hubs::{End, Hubs};
use super::labels::{onward, sums};
use super::lengths::Vector;
use super::prepared::{Engine, Prepared, Within};
use super::segments::SegmentTable;
use super::trees::RunTrees;
use crate::runs::Cell;

/// What [`Prepared::around`] gives for a wall, and beyond the edge of the map.
pub const CLOSED: u32 = NO_WAY - 1;

/// A cell, and those above, below, left and right of it. The cell itself stands in for a closed
/// neighbour, so that no branch depends on the walls.
type Five = [Cell; 5];

impl Prepared {
    /// The steps to `goal` from the cell at `pos`, and from those above, below, left and right of it.
    /// Each may be [`NO_WAY`], or [`CLOSED`].
    pub fn around(&self, pos: Pos, goal: u32) -> [u32; 5] {
        let goal = goal as Cell;
        match &self.engine {
            Engine::Short(within, hubs @ Hubs { table: Some(table), .. }) => {
                dispatch!(self.tuning.level, simd => {
                    let cells = self.five(pos);
                    with_closed(cells, self.around_by_labels(simd, (within, hubs, table), cells, goal))
                })
            }
            Engine::Trees(trees) => self.around_by_trees(trees, pos, goal),
            _ => {
                let cells = self.five(pos);
                let own = self.distance(cells[0] as u32, goal as u32);
                let is_known = |cell| cell == cells[0] || own == NO_WAY;
                with_closed(
                    cells,
                    cells.map(|cell| {
                        if is_known(cell) { own } else { self.distance(cell as u32, goal as u32) }
                    }),
                )
            }
        }
    }

    #[inline(always)]
    fn five(&self, pos: Pos) -> Five {
        let (size, open) = (self.grid().size(), self.grid().bits());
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

    #[inline(never)]
    fn around_by_trees(&self, trees: &RunTrees, pos: Pos, goal: Cell) -> [u32; 5] {
        dispatch!(self.tuning.level, _simd => {
            let cells = self.five(pos);
            with_closed(cells, trees.around(cells, goal))
        })
    }

    #[inline(always)]
    fn around_by_labels(
        &self,
        simd: impl Simd,
        (within, hubs, table): (&Within, &Hubs<u16>, &SegmentTable<u16>),
        cells: Five,
        goal: Cell,
    ) -> [u32; 5] {
        let (own, goal) = (table.get(cells[0]), End { cell: goal, segment: table.get(goal) });
        let mut is_near = false;
        let mut steps = if let Some(shared) = hubs.shared_in_first_block(own, goal.segment) {
            let onward = onward(hubs.labels.first_block(simd, goal.portals(simd)), shared, 0);
            let [mask, branches] =
                [deciding_bits(own.branches, goal.segment.branches), own.branches]
                    .map(cast::<_, u32>);
            for_each_of(
                cells,
                #[inline(always)]
                |cell| {
                    let end = End { cell, segment: table.get(cell) };
                    is_near |= end.segment.is_near(goal.segment);
                    if (cast::<_, u32>(end.segment.branches) ^ branches) & mask != 0 {
                        return self.over_stops(hubs, end, goal);
                    }
                    end.total(
                        goal,
                        sums(hubs.labels.first_block(simd, end.portals(simd)), onward).least(),
                    )
                },
            )
        } else {
            let onward = hubs.labels.meet_each(
                simd,
                own.labels,
                goal.portals(simd),
                hubs.shared(own, goal.segment),
            );
            for_each_of(
                cells,
                #[inline(always)]
                |cell| {
                    let end = End { cell, segment: table.get(cell) };
                    is_near |= end.segment.is_near(goal.segment);
                    if end.segment.labels != own.labels {
                        return self.over_stops(hubs, end, goal);
                    }
                    end.total(
                        goal,
                        end.segment.steps(simd, cell).plus(Vector::of_four(simd, onward)).least(),
                    )
                },
            )
        };
        if is_near {
            let direct = self.without_stops((within, hubs, table), &cells, goal);
            (0..5).for_each(|at| steps[at] = steps[at].min(direct[at]));
        }
        steps
    }

    #[inline(never)]
    fn over_stops(&self, hubs: &Hubs<u16>, a: End<u16>, b: End<u16>) -> u32 {
        dispatch!(self.tuning.level, simd => hubs.over_stops(simd, a, b).0)
    }

    /// The shortest ways that meet no stop, for the cells that are near the goal.
    #[inline(never)]
    fn without_stops(
        &self,
        (within, hubs, table): (&Within, &Hubs<u16>, &SegmentTable<u16>),
        cells: &Five,
        goal: End<u16>,
    ) -> [u32; 5] {
        dispatch!(self.tuning.level, simd => {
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
                    *steps = self.in_piece(within, cell, goal.cell);
                }
                // Two cells of one dead end leave by one exit, so skip its channel.
                let is_dead_end =
                    segment.is_in_channel == [true; 2] && segment.gaps[0] == segment.gaps[1];
                if segment.piece != piece || !is_dead_end {
                    *steps = hubs.in_channel(simd, End { cell, segment }, goal).min(*steps);
                }
            }
            steps
        })
    }
}

/// Unlike `map`, this is sure to be inlined and unrolled, which keeps the five in registers.
#[inline(always)]
fn for_each_of([a, b, c, d, e]: Five, mut steps: impl FnMut(Cell) -> u32) -> [u32; 5] {
    [steps(a), steps(b), steps(c), steps(d), steps(e)]
}

#[inline(always)]
fn with_closed(cells: Five, steps: [u32; 5]) -> [u32; 5] {
    let side = |side: usize| select_unpredictable(cells[side] == cells[0], CLOSED, steps[side]);
    [steps[0], side(1), side(2), side(3), side(4)]
}
