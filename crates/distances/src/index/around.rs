//! The distances of a cell and its four neighbours to one goal, for less than five queries would cost.
//!
//! Where the cell and the goal share only one block of their labels, the goal's is read once for all
//! five. Longer labels are read only once in all, for the steps from each of the cell's portals to the
//! goal, because its neighbours mostly have the same portals.

use std::hint::select_unpredictable;

use gridbench_grid::simd::Simd;
use gridbench_grid::{Pos, dispatch};

use super::NO_WAY;
use super::hubs::{End, Hubs};
use super::labels::sums;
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
        let (mut steps, mut is_near) = ([NO_WAY; 5], false);
        if hubs.shared_in_first_block(own, goal.segment).is_some() {
            let onward = hubs.labels.first_block(simd, goal.portals(simd));
            for (steps, cell) in steps.iter_mut().zip(cells) {
                let end = End { cell, segment: table.get(cell) };
                is_near |= end.segment.is_near(goal.segment);
                *steps = match hubs.shared_in_first_block(end.segment, goal.segment) {
                    Some(shared) => end.total(
                        goal,
                        sums(hubs.labels.first_block(simd, end.portals(simd)), onward, shared, 0)
                            .least(),
                    ),
                    None => self.over_stops(hubs, end, goal),
                };
            }
        } else {
            let onward = hubs.labels.meet_each(
                simd,
                own.labels,
                goal.portals(simd),
                hubs.shared(own, goal.segment),
            );
            for (steps, cell) in steps.iter_mut().zip(cells) {
                let end = End { cell, segment: table.get(cell) };
                is_near |= end.segment.is_near(goal.segment);
                *steps = match end.segment.labels == own.labels {
                    true => end.total(
                        goal,
                        end.segment.steps(simd, cell).plus(Vector::of_four(simd, onward)).least(),
                    ),
                    false => self.over_stops(hubs, end, goal),
                };
            }
        }
        if is_near {
            self.lower_without_stops((within, hubs, table), cells, goal, &mut steps);
        }
        steps
    }

    #[inline(never)]
    fn over_stops(&self, hubs: &Hubs<u16>, a: End<u16>, b: End<u16>) -> u32 {
        dispatch!(self.tuning.level, simd => hubs.over_stops(simd, a, b).0)
    }

    /// Lowers `steps` to the ways that meet no stop, for the cells that are near the goal.
    #[inline(never)]
    fn lower_without_stops(
        &self,
        (within, hubs, table): (&Within, &Hubs<u16>, &SegmentTable<u16>),
        cells: Five,
        goal: End<u16>,
        steps: &mut [u32; 5],
    ) {
        dispatch!(self.tuning.level, simd => {
            let mut in_piece = [false; 5];
            for ((steps, in_piece), cell) in steps.iter_mut().zip(&mut in_piece).zip(cells) {
                let end = End { cell, segment: table.get(cell) };
                *steps = hubs.in_channel(simd, end, goal).min(*steps);
                *in_piece = end.segment.piece == goal.segment.piece;
            }
            let is_junction = within.pieces.is_junction(goal.segment.piece as usize);
            let trees = within.trees.as_ref().filter(|_| in_piece[0] && !is_junction);
            #[expect(clippy::manual_map, reason = "a closure might lose the CPU features")]
            let by_trees = if let Some(trees) = trees { Some(trees.around(cells, goal.cell)) } else { None };
            for at in (0..5).filter(|&at| in_piece[at]) {
                let direct = by_trees.map_or_else(|| self.in_piece(within, cells[at], goal.cell), |all| all[at]);
                steps[at] = steps[at].min(direct);
            }
        });
    }
}

#[inline(always)]
fn with_closed(cells: Five, steps: [u32; 5]) -> [u32; 5] {
    let side = |side: usize| select_unpredictable(cells[side] == cells[0], CLOSED, steps[side]);
    [steps[0], side(1), side(2), side(3), side(4)]
}
