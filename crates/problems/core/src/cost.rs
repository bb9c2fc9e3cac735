//! Rough times of the basic searches in nanoseconds, from which the variants estimate their own.

use crate::Grid;

/// A queue search that reaches every open cell.
pub fn queue_search(grid: &Grid) -> u64 {
    10 * grid.open_count() as u64 + grid.size().cells() as u64
}

/// A bit-set search that reaches every open cell: a pass over the words for each level.
pub fn bitset_search(grid: &Grid) -> u64 {
    let size = grid.size();
    // Corridors make levels: count the cells with a wall both above and below, or on both sides.
    let (bits, cols) = (grid.bits(), size.cols() as usize);
    let corridor_cells: u64 = (0..size.cells())
        .step_by(64)
        .map(|at| {
            let narrow = !bits.window(at + 1) & !bits.window(at + 2 * cols + 1);
            let thin = !bits.window(at + cols) & !bits.window(at + cols + 2);
            u64::from((bits.window(at + cols + 1) & (narrow | thin)).count_ones())
        })
        .sum();
    let levels = u64::from(size.rows() + size.cols()) + corridor_cells / 16;
    levels * (u64::from(size.rows()) * u64::from(size.cols() / 64 + 1) / 2 + 5)
}
