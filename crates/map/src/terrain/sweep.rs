//! Relaxes all the steps within one tile, sixteen cells at a time.
//!
//! A *pass* sweeps down and up: each row takes the lesser of its own totals, and those of the row
//! before plus its costs. That follows every path as far as it goes straight on. Then the tile is
//! transposed, and the next pass follows the paths that go left and right. So a path takes a pass for
//! each turn, and the tile is done when a pass changes nothing.
//!
//! Totals are held as 16 bits above a base, so a row is one register. Sums stop at `u16::MAX`, which
//! stands for a wall, for a cell that is not reached, and for one that is too far above the base.

use gridbench_grid::simd::rows::{RowSimd, SIDE};

use super::Moves;
use super::blocks::Block;
use super::costs::Costs;
use crate::Pos;

/// The dearest step that sweeps take. It leaves a quarter of the 16 bits' range for totals that can take
/// any step, so each turn gets on.
const DEAREST_STEP: u64 = 3 << 14;

type Rows<S> = [<S as RowSimd>::Row; SIDE];

/// The cost of entering each cell by a straight and by a diagonal step; `u16::MAX` for a wall.
struct Steps<S: RowSimd> {
    straight: Rows<S>,
    diagonal: Rows<S>,
}

/// The tile that is being relaxed, by rows and by columns.
pub struct Sweeper<S: RowSimd> {
    pub simd: S,
    moves: Moves,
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
    #[inline(always)]
    pub fn new(simd: S, moves: Moves) -> Self {
        let rows = [simd.row([0; SIDE]); SIDE];
        let steps = || Steps { straight: rows, diagonal: rows };
        let (steps, spare) = ([steps(), steps()], Default::default());
        Self { simd, moves, costs: [rows; 2], steps, totals: [rows; 2], spare }
    }

    /// Relaxes the tile whose top left cell is `corner`. Totals below `base` must have taken their
    /// steps already. It does nothing, and gives `None`, if a step is too dear for 16 bits.
    #[inline(always)]
    pub fn relax(
        &mut self,
        costs: &Costs,
        corner: Pos,
        tile: &mut Block,
        base: u32,
    ) -> Option<Relaxed> {
        let (simd, moves) = (self.simd, self.moves);
        let factor = moves.straight().max(moves.diagonal().unwrap_or(0));
        let dearest = u64::from(self.load_costs(costs, corner)) * u64::from(factor);
        if dearest > DEAREST_STEP {
            return None;
        }
        for (row, totals) in self.totals[0].iter_mut().zip(&*tile) {
            *row = simd.row_above(totals, base);
        }
        let passes = match (moves.diagonal(), moves.cuts_corners()) {
            (None, _) => self.settle::<false, false>(),
            (Some(_), true) => self.settle::<true, true>(),
            (Some(_), false) => self.settle::<true, false>(),
        };
        for (&row, totals) in self.totals[0].iter().zip(tile) {
            simd.lower_to_row(totals, base, row);
        }
        Some(Relaxed { passes, ceiling: base + u32::from(u16::MAX) - dearest as u32 })
    }

    /// A row or a column of the tile that was relaxed last, above its base.
    #[inline(always)]
    pub fn line(&self, is_column: bool, at: usize) -> S::Row {
        self.totals[usize::from(is_column)][at]
    }

    /// The open cells of the tile that was relaxed last.
    #[inline(always)]
    pub fn open_cells(&self) -> u32 {
        let (simd, mut open) = (self.simd, self.simd.row([0; SIDE]));
        for &row in &self.costs[0] {
            open = simd.add_rows(open, simd.min_rows(row, simd.row([1; SIDE])));
        }
        simd.numbers(open).into_iter().sum::<u16>().into()
    }

    /// Reads the tile's costs, with walls beyond the map, and gives the greatest.
    #[inline(always)]
    fn load_costs(&mut self, costs: &Costs, corner: Pos) -> u16 {
        let (simd, size, [rows, columns]) = (self.simd, costs.size, &mut self.costs);
        let (cols, cells) = (size.cols() as usize, &costs.cells()[size.index(corner)..]);
        let width = SIDE.min(cols - corner.col as usize);
        let on_map = simd.row(std::array::from_fn(|at| if at < width { u16::MAX } else { 0 }));
        let (mut greatest, spare) = (simd.row([0; SIDE]), &mut self.spare);
        let is_whole = cells.len() >= (SIDE - 1) * cols + SIDE;
        let (cells, stride) =
            if is_whole { (cells, cols) } else { (padded(cells, cols, spare), SIDE) };
        for (at, row) in rows.iter_mut().enumerate() {
            let bytes = cells[at * stride..].first_chunk().expect("a whole row");
            *row = simd.min_rows(simd.row_of_bytes(bytes), on_map);
            greatest = simd.max_rows(greatest, *row);
        }
        simd.transpose(rows, columns);
        !simd.least(simd.xor_rows(greatest, simd.row([u16::MAX; SIDE])))
    }

    /// Makes passes until one changes nothing, and gives their number. Rows and columns then agree.
    #[inline(always)]
    fn settle<const DIAGONAL: bool, const CUTS: bool>(&mut self) -> u32 {
        let (simd, moves) = (self.simd, self.moves);
        let straight = simd.row([moves.straight() as u16; SIDE]);
        let diagonal = simd.row([moves.diagonal().unwrap_or(0) as u16; SIDE]);
        for (steps, costs) in self.steps.iter_mut().zip(&self.costs) {
            for (at, &costs) in costs.iter().enumerate() {
                let walls = simd.equal_rows(costs, simd.row([0; SIDE]));
                steps.straight[at] = simd.max_rows(simd.multiply_rows(costs, straight), walls);
                if DIAGONAL {
                    steps.diagonal[at] = simd.max_rows(simd.multiply_rows(costs, diagonal), walls);
                }
            }
        }
        let [mut this, mut other] = self.totals.each_mut();
        let mut passes = 0;
        loop {
            let has_changed = pass::<S, DIAGONAL, CUTS>(simd, this, &self.steps[passes % 2]);
            passes += 1;
            if !has_changed && passes > 1 {
                return passes as u32;
            }
            simd.transpose(this, other);
            (this, other) = (other, this);
        }
    }
}

/// The costs of a tile at the bottom of the map, which begins at `cells`, with walls below them.
#[cold]
fn padded<'a>(cells: &[u8], cols: usize, tile: &'a mut [[u8; SIDE]; SIDE]) -> &'a [u8] {
    *tile = Default::default();
    for (row, costs) in tile.iter_mut().zip(cells.chunks(cols)) {
        let length = costs.len().min(SIDE);
        row[..length].copy_from_slice(&costs[..length]);
    }
    tile.as_flattened()
}

/// Sweeps down and up, and tells whether a total fell. Each row must wait for the one before, so the
/// two sweeps take turns, and one runs while the other waits.
#[inline(always)]
fn pass<S: RowSimd, const DIAGONAL: bool, const CUTS: bool>(
    simd: S,
    totals: &mut Rows<S>,
    steps: &Steps<S>,
) -> bool {
    const LAST: usize = SIDE - 1;
    let (mut changes, mut previous) = (simd.row([0; SIDE]), [totals[0], totals[LAST]]);
    for at in 1..SIDE {
        for (sweep, (from, to)) in [(at - 1, at), (SIDE - at, LAST - at)].into_iter().enumerate() {
            let (before, old) = (previous[sweep], totals[to]);
            let mut new = simd.min_rows(old, simd.add_rows(before, steps.straight[to]));
            if DIAGONAL {
                // A diagonal step passes one cell of the row that it leaves, and one of the next.
                let max = simd.row([u16::MAX; SIDE]);
                let (mut starts, mut step) = (before, steps.diagonal[to]);
                if !CUTS {
                    starts = simd.max_rows(starts, simd.equal_rows(steps.straight[to], max));
                    step = simd.max_rows(step, simd.equal_rows(steps.straight[from], max));
                }
                new = simd.min_rows(new, simd.add_rows(simd.least_beside(starts), step));
            }
            changes = simd.max_rows(changes, simd.xor_rows(old, new));
            (previous[sweep], totals[to]) = (new, new);
        }
    }
    !simd.is_zero(changes)
}
