//! A few counts of a map, from a sample of it, which tell what searches and an index would cost.

use gridbench_grid::simd::SimdLevel;
use gridbench_grid::{Grid, dispatch};

/// The words of 64 cells in the sample.
const SAMPLE: usize = 256;

/// The counts. On a map of more than [`SAMPLE`] words they are estimates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) open: u64,
    /// The stretches of open cells within a row.
    pub(crate) runs: u64,
    /// The walls that open cells surround, erring on the low side.
    pub(crate) holes: u64,
    /// Whether it is nearly all corridors one cell wide, with short runs and few loops.
    pub(crate) is_maze: bool,
}

impl Shape {
    pub(crate) fn of(grid: &Grid, level: SimdLevel) -> Self {
        dispatch!(level, Self::count(grid))
    }

    #[inline(always)]
    fn count(grid: &Grid) -> Self {
        let (cells, cols, bits) = (grid.size().cells(), grid.size().cols(), grid.bits());
        let scale = cells.div_ceil(64 * SAMPLE);
        let (mut open, mut runs, mut surplus, mut scatter, mut squares) = (0, 0, 0, 0, 0);
        for (first, turn) in (0..cells).step_by(64 * scale).zip(0u32..) {
            // One word of each `scale`, not always the same: a regular map would look all alike.
            let word = (u64::from(turn.wrapping_mul(0x9E37_79B9)) * scale as u64) >> 32;
            let start = first + 64 * word as usize;
            if start >= cells {
                break;
            }
            // The end of a row and the start of the next are neighbours only as bits.
            let (own, mut row_end) = (bits.window(start), cols - 1 - start as u32 % cols);
            let mut joined = own & bits.window(start + 1);
            while row_end < 64 {
                (joined, row_end) = (joined & !(1 << row_end), row_end + cols);
            }
            let below = start + cols as usize;
            let (under, after) =
                if below < cells { (bits.window(below), bits.window(below + 1)) } else { (0, 0) };
            let (run_ends, door_ends) =
                ((own & !joined).count_ones(), (own & under & !(joined & after)).count_ones());
            squares += (joined & under & after).count_ones();
            let more_doors = i64::from(door_ends) - i64::from(run_ends);
            (open, runs) = (open + own.count_ones(), runs + run_ends);
            (surplus, scatter) = (surplus + more_doors, scatter + more_doors * more_doors);
        }
        // A forest of runs has a door fewer than runs for each island, and each hole adds a door.
        let doubt = if scale > 1 { 2 * scatter.isqrt() } else { 0 };
        let is_maze = 64 * squares < open && open < 3 * runs && 32 * surplus < i64::from(runs);
        let counts = [open.into(), runs.into(), (surplus + 1 - doubt).max(0) as u64];
        let [open, runs, holes] = counts.map(|count| count * scale as u64);
        Self { open, runs, holes, is_maze }
    }
}

#[cfg(test)]
mod tests {
    use gridbench_grid::Size;

    use super::*;

    #[test]
    fn pillars_are_counted_on_a_small_map_and_estimated_on_a_large_one() {
        let shape = |side| {
            let grid =
                Grid::from_fn(Size::of(side, side), |pos| pos.row % 4 != 2 || pos.col % 4 != 2);
            Shape::of(&grid, SimdLevel::best())
        };
        assert_eq!(shape(40), Shape { open: 1500, runs: 140, holes: 100, is_maze: false });
        let large = shape(1024);
        assert!(large.open.abs_diff(15 << 16) < 30_000 && large.runs.abs_diff(1 << 16) < 15_000);
        assert!((1 << 14..1 << 16).contains(&large.holes), "{large:?}");
    }
}
