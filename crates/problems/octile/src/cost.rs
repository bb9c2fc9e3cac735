//! Rough times of the variants in nanoseconds, for random pairs. The tools skip a variant by them.

use crate::OctileRoutes;

/// A search settles half of the open cells.
pub(crate) fn dijkstra(input: &OctileRoutes) -> u64 {
    (1 + pairs(input)) * (70 * input.grid().open_count() as u64 + cells(input))
}

pub(crate) fn jumps_by_cells(input: &OctileRoutes) -> u64 {
    jumps_by_words(input) + pairs(input) * 2 * input.grid().open_count() as u64
}

pub(crate) fn jumps_by_words(input: &OctileRoutes) -> u64 {
    let size = input.grid().size();
    let scans = 20 * u64::from(size.rows().min(size.cols())) + cells(input) / 64;
    15 * cells(input) + pairs(input) * (40 * corners(input) + scans)
}

/// A pair reads labels as long as the cuts, which on most maps grow as the root of the corners.
pub(crate) fn index(input: &OctileRoutes) -> u64 {
    let corners = corners(input);
    cells(input) + 2000 * corners + pairs(input) * (500 + 20 * corners.isqrt())
}

fn pairs(input: &OctileRoutes) -> u64 {
    input.pairs().len() as u64
}

fn cells(input: &OctileRoutes) -> u64 {
    input.grid().size().cells() as u64
}

/// About how many corners the walls have: four times those that point up and to the left.
fn corners(input: &OctileRoutes) -> u64 {
    let (bits, size) = (input.grid().bits(), input.grid().size());
    let cols = size.cols() as usize;
    let in_word = |at| {
        let open = bits.window(at) & bits.window(at + 1) & bits.window(at + cols);
        u64::from((open & !bits.window(at + cols + 1)).count_ones())
    };
    4 * (0..size.cells()).step_by(64).map(in_word).sum::<u64>()
}
