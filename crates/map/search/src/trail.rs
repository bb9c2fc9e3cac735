//! The least that a flood must remember so that a path can be traced back to its source.
//!
//! Colour the map like a chessboard. A path visits a black cell at every second step, so it can be
//! traced two steps at a time. Two steps from a black cell, a cell's distance is 2 less, the same,
//! or 2 more. To tell these apart, it is enough to know in which quarter of a leap each black cell
//! was reached. That is its *phase*, and it takes two bits.
//!
//! ```text
//! level in the leap    2  4  6  8
//! phase                1  2  3  0
//! `early`              x  x  .  .       reached after level 0, and by level 4
//! `middle`             .  x  x  .       reached after level 2, and by level 6
//! ```

use gridbench_grid::simd::Simd;
use gridbench_grid::{Grid, Heading, Pos};

use crate::flood::layout::{self, OneColour};
use crate::flood::{Balls, Flood};

/// The phases of the black cells of one block.
pub struct Trail<S: Simd> {
    early: OneColour<S>,
    middle: OneColour<S>,
}

impl<S: Simd> Trail<S> {
    #[inline(always)]
    pub(crate) fn empty(simd: S) -> Self {
        Self { early: OneColour::empty(simd), middle: OneColour::empty(simd) }
    }

    /// Records a visit. It overwrites every cell that was not reached before, so a new search does
    /// not have to clear the trail.
    #[inline(always)]
    pub(crate) fn extend(&mut self, balls: &Balls<S>) {
        self.early = balls[0].select(self.early, balls[4]);
        self.middle = balls[0].select(self.middle, balls[6] - balls[2]);
    }
}

/// Extends `path` to the `source` of `flood`. The last cell of `path` must be black, and `steps`
/// away from the source. The path goes straight on where it can.
pub(crate) fn trace_back<S: Simd>(
    flood: &Flood<S, Trail<S>>,
    grid: &Grid,
    source: Pos,
    mut steps: u32,
    path: &mut Vec<Pos>,
) {
    let (mut pos, mut heading) = (path[path.len() - 1], (0, 1));
    while steps >= 2 {
        steps -= 2;
        let is_on_path = |cell: Pos| match steps {
            // The flood started from these cells, so no visit has written their phases.
            0 | 1 => grid.is_open(cell) && cell.manhattan(source) == steps,
            _ => has_phase(flood, grid, cell, steps / 2 % 4),
        };
        let (between, next, last_heading) =
            two_steps(grid, pos, heading, is_on_path).expect("a reached cell has a way back");
        path.extend([between, next]);
        (pos, heading) = (next, last_heading);
    }
    if steps == 1 {
        path.push(source);
    }
}

/// Returns the two cells of a way from `pos` to a cell that `is_on_path`, and its last heading.
#[inline(always)]
fn two_steps(
    grid: &Grid,
    pos: Pos,
    heading: Heading,
    is_on_path: impl Fn(Pos) -> bool,
) -> Option<(Pos, Pos, Heading)> {
    let straight_first = |(down, right): Heading| [(down, right), (right, down), (-right, -down)];
    for first in straight_first(heading).into_iter().chain([(-heading.0, -heading.1)]) {
        let between = pos.ahead(first, 1);
        if grid.is_open(between) {
            for second in straight_first(first) {
                if is_on_path(between.ahead(second, 1)) {
                    return Some((between, between.ahead(second, 1), second));
                }
            }
        }
    }
    None
}

/// Returns whether `flood` has reached the black `cell` in this `phase`. `cell` may lie off the
/// map.
#[inline(always)]
fn has_phase<S: Simd>(flood: &Flood<S, Trail<S>>, grid: &Grid, cell: Pos, phase: u32) -> bool {
    if !grid.size().contains(cell) {
        return false;
    }
    let Some(block) = flood.block(cell) else { return false };
    let Pos { row, col } = layout::bit(cell);
    let has = |cells: &OneColour<S>| cells.row(row / 2) >> col & 1 == 1;
    has(flood.ball(block.index))
        & (has(&block.data.early) == (phase == 1 || phase == 2))
        & (has(&block.data.middle) == (phase >= 2))
}
