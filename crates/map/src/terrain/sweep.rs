//! Relaxes all the steps within one tile, sixteen cells at a time. To *relax* a step is to lower the
//! total at its end, if the total at its start plus its cost is less.
//!
//! A *pass* sweeps down and up: each row takes the lesser of its own totals, and those of the row
//! before plus the cost of the step. That follows every path as far as it goes straight on. Then the
//! tile is transposed, and the next pass follows the paths that go left and right. So a path takes
//! one pass per turn, and the tile is done when a pass changes nothing.
//!
//! Totals are held relative to a base, so that 16 bits are usually enough and a row is one register.
//! Sums stop at the largest number, `S::MAX`. That number also stands for a wall, for a cell that is
//! not reached, and for one that is too far above the base.

use gridbench_grid::simd::rows::{RowSimd, SIDE};

use super::blocks::Block;
use super::costs::Costs;
use super::query::{Direction, Query};
use crate::Pos;

type Rows<S> = [<S as RowSimd>::Row; SIDE];

/// The cost of entering each cell by a straight and by a diagonal step; `S::MAX` for a wall.
struct Steps<S: RowSimd> {
    straight: Rows<S>,
    diagonal: Rows<S>,
}

/// The tile that is being relaxed. Each array holds it twice: by rows, and by columns.
pub struct Sweeper<S: RowSimd> {
    pub simd: S,
    costs: [Rows<S>; 2],
    steps: [Steps<S>; 2],
    totals: [Rows<S>; 2],
    spare: [[u8; SIDE]; SIDE],
}

/// What relaxing a tile did.
pub struct Relaxed {
    pub passes: u32,
    /// Cells with this total or more were too far above the base to take all their steps.
    pub ceiling: u32,
}

impl<S: RowSimd> Sweeper<S> {
    /// The largest step cost that is accepted. A row can add up enough such steps to cross the tile.
    /// With larger ones, the tile would have to be relaxed again and again from higher bases.
    const LARGEST_STEP: u64 = S::MAX as u64 / SIDE as u64;

    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let rows = [simd.filled(0); SIDE];
        let steps = || Steps { straight: rows, diagonal: rows };
        let (steps, spare) = ([steps(), steps()], Default::default());
        Self { simd, costs: [rows; 2], steps, totals: [rows; 2], spare }
    }

    /// Relaxes the tile whose top left cell is `corner`. Totals below `base` must have taken their
    /// steps already. Returns `None`, and changes nothing, if a step costs too much for these rows.
    #[inline(always)]
    pub fn relax(
        &mut self,
        query: &Query,
        corner: Pos,
        tile: &mut Block,
        base: u32,
    ) -> Option<Relaxed> {
        let (simd, moves) = (self.simd, query.moves);
        let factor = moves.straight().max(moves.diagonal().unwrap_or(0));
        let largest_step = u64::from(self.load_costs(query.costs, corner)) * u64::from(factor);
        if largest_step > Self::LARGEST_STEP {
            return None;
        }
        for (row, totals) in self.totals[0].iter_mut().zip(&*tile) {
            *row = simd.row_above(totals, base);
        }
        let passes = match (moves.diagonal(), moves.cuts_corners()) {
            (None, _) => self.settle::<false, false>(query),
            (Some(_), true) => self.settle::<true, true>(query),
            (Some(_), false) => self.settle::<true, false>(query),
        };
        for (&row, totals) in self.totals[0].iter().zip(tile) {
            simd.lower_to_row(totals, base, row);
        }
        Some(Relaxed { passes, ceiling: base + S::MAX - largest_step as u32 })
    }

    /// Returns a row or a column of the tile that was relaxed last, relative to its base.
    #[inline(always)]
    pub fn line(&self, is_column: bool, at: usize) -> S::Row {
        self.totals[usize::from(is_column)][at]
    }

    /// Counts the open cells of the tile that was relaxed last.
    #[inline(always)]
    pub fn open_cells(&self) -> u64 {
        let (simd, mut open) = (self.simd, self.simd.filled(0));
        for &row in &self.costs[0] {
            open = simd.add_rows(open, simd.min_rows(row, simd.filled(1)));
        }
        simd.numbers(open).into_iter().sum::<u16>().into()
    }

    /// Reads the tile's costs, with walls beyond the map, and returns the greatest.
    #[inline(always)]
    fn load_costs(&mut self, costs: &Costs, corner: Pos) -> u32 {
        let (simd, size, [rows, columns]) = (self.simd, costs.size, &mut self.costs);
        let (cols, cells) = (size.cols() as usize, &costs.cells()[size.index(corner)..]);
        let width = SIDE.min(cols - corner.col as usize);
        let on_map = simd.row(std::array::from_fn(|at| if at < width { u16::MAX } else { 0 }));
        let (mut greatest, spare) = (simd.filled(0), &mut self.spare);
        let is_whole = cells.len() >= (SIDE - 1) * cols + SIDE;
        let (cells, stride) =
            if is_whole { (cells, cols) } else { (padded(cells, cols, spare), SIDE) };
        for (at, row) in rows.iter_mut().enumerate() {
            let bytes = cells[at * stride..].first_chunk().expect("a whole row");
            *row = simd.min_rows(simd.row_of_bytes(bytes), on_map);
            greatest = simd.max_rows(greatest, *row);
        }
        simd.transpose(rows, columns);
        // Flipping every bit turns the greatest number into the least.
        S::MAX ^ simd.least(simd.xor_rows(greatest, simd.filled(S::MAX)))
    }

    /// Makes passes until one changes nothing, and returns their number. The totals by rows and by
    /// columns then agree.
    #[inline(always)]
    fn settle<const DIAGONAL: bool, const CUTS: bool>(&mut self, query: &Query) -> u32 {
        let (simd, moves) = (self.simd, query.moves);
        let straight = simd.filled(moves.straight());
        let diagonal = simd.filled(moves.diagonal().unwrap_or(0));
        for (steps, costs) in self.steps.iter_mut().zip(&self.costs) {
            for (at, &costs) in costs.iter().enumerate() {
                let walls = simd.equal_rows(costs, simd.filled(0));
                steps.straight[at] = simd.max_rows(simd.multiply_rows(costs, straight), walls);
                if DIAGONAL {
                    steps.diagonal[at] = simd.max_rows(simd.multiply_rows(costs, diagonal), walls);
                }
            }
        }
        let [mut this, mut other] = self.totals.each_mut();
        // A pass can miss only a straight step that turns back after a diagonal one. If a step costs
        // the cell that the search enters, one step sideways does better, and the next pass takes it.
        // Otherwise the tile is done only when passes along both axes change nothing.
        let quiet_needed = 1 + usize::from(DIAGONAL && query.direction == Direction::ToSources);
        let (mut passes, mut quiet) = (0, 0);
        loop {
            let steps = &self.steps[passes % 2];
            let has_changed = match query.direction {
                Direction::FromSources => pass::<S, DIAGONAL, CUTS, false>(simd, this, steps),
                Direction::ToSources => pass::<S, DIAGONAL, CUTS, true>(simd, this, steps),
            };
            passes += 1;
            quiet = if has_changed { 0 } else { quiet + 1 };
            if quiet >= quiet_needed && passes > 1 {
                return passes as u32;
            }
            simd.transpose(this, other);
            (this, other) = (other, this);
        }
    }
}

/// Returns the costs of a tile at the bottom of the map, which begins at `cells`, with walls below.
#[cold]
fn padded<'a>(cells: &[u8], cols: usize, tile: &'a mut [[u8; SIDE]; SIDE]) -> &'a [u8] {
    *tile = Default::default();
    for (row, costs) in tile.iter_mut().zip(cells.chunks(cols)) {
        let length = costs.len().min(SIDE);
        row[..length].copy_from_slice(&costs[..length]);
    }
    tile.as_flattened()
}

/// Sweeps down and up, and returns whether a total fell. Each row must wait for the one before, so
/// the two sweeps alternate: the CPU works on one while the other waits.
///
/// If the walker goes `BACKWARDS` to the search, a step costs the cell that the search leaves.
#[inline(always)]
fn pass<S: RowSimd, const DIAGONAL: bool, const CUTS: bool, const BACKWARDS: bool>(
    simd: S,
    totals: &mut Rows<S>,
    steps: &Steps<S>,
) -> bool {
    const LAST: usize = SIDE - 1;
    let (mut changes, mut previous) = (simd.filled(0), [totals[0], totals[LAST]]);
    for at in 1..SIDE {
        for (sweep, (from, to)) in [(at - 1, at), (SIDE - at, LAST - at)].into_iter().enumerate() {
            let (before, old) = (previous[sweep], totals[to]);
            let walls_left = simd.equal_rows(steps.straight[from], simd.filled(S::MAX));
            let walls_entered = simd.equal_rows(steps.straight[to], simd.filled(S::MAX));
            let mut offered =
                simd.add_rows(before, steps.straight[if BACKWARDS { from } else { to }]);
            if BACKWARDS {
                offered = simd.max_rows(offered, walls_entered);
            }
            let mut new = simd.min_rows(old, offered);
            if DIAGONAL {
                let (mut starts, mut on_arrival) = match BACKWARDS {
                    false => (before, steps.diagonal[to]),
                    true => (simd.add_rows(before, steps.diagonal[from]), walls_entered),
                };
                // A diagonal step passes one cell of the row that it enters, and one of the row that
                // it leaves.
                if !CUTS {
                    starts = simd.max_rows(starts, walls_entered);
                    on_arrival = simd.max_rows(on_arrival, walls_left);
                }
                new = simd.min_rows(new, simd.add_rows(simd.least_beside(starts), on_arrival));
            }
            changes = simd.max_rows(changes, simd.xor_rows(old, new));
            (previous[sweep], totals[to]) = (new, new);
        }
    }
    !simd.is_zero(changes)
}
