//! The distance of every cell from the nearest of some sources, as an array.
//!
//! Where runs are long, ramps write them a vector at a time. Loops can make them rewrite a run many
//! times, so they hand over to a queue once they have cost as much as that would.

use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos};
use gridbench_index::NO_WAY;
use gridbench_index::ramps::{self, Ramps, VECTOR};
use gridbench_search::methods::RAMPS;
use gridbench_search::padded::Padded;
use gridbench_search::queue::Queue;
use gridbench_search::shape::Shape;

/// The nanoseconds of clearing a field, for 64 cells of the map.
const CLEARED_WORD: u64 = 8;
/// The nanoseconds of a cell that a queue writes. A vector of ramps takes as long.
const CELL: u64 = 6;

/// One thread's buffers for fields. Each is built when first needed, so every call must be given the
/// same map.
#[derive(Default)]
pub(super) struct Fields {
    /// The distance of each cell, and padding so that a vector can be written at the last one.
    distances: Vec<u32>,
    ramps: Option<Ramps>,
    queue: Option<(Padded, Queue)>,
    /// Ramps have lost to the queue on this map, or its runs are too short for them.
    is_tangled: bool,
}

impl Fields {
    /// About the nanoseconds of a field on `grid`, which has that `shape`.
    pub(super) fn cost(grid: &Grid, shape: Shape) -> u64 {
        let writes = ramps::likely_work(shape).min(shape.open);
        grid.size().cells() as u64 / 64 * CLEARED_WORD + writes * CELL
    }

    /// For every cell in reading order, the steps from the nearest of the open `sources`; [`NO_WAY`]
    /// where it is closed or out of reach. `shape` is that of `grid`.
    pub(super) fn from(
        &mut self,
        grid: &Grid,
        shape: Shape,
        tuning: Tuning,
        sources: &[Pos],
    ) -> &[u32] {
        let cells = grid.size().cells();
        self.distances.clear();
        self.distances.resize(cells + VECTOR, NO_WAY);
        self.is_tangled |= !tuning.allows(RAMPS) || ramps::likely_work(shape) > shape.open;
        if !self.is_tangled {
            let ramps = self.ramps.get_or_insert_with(|| Ramps::new(grid, tuning.level));
            let work =
                ramps.write(tuning.level, grid.size(), sources, &mut self.distances, shape.open);
            tuning.note(RAMPS, work.unwrap_or(shape.open), work.is_some());
            self.is_tangled = work.is_none();
        }
        if self.is_tangled {
            self.by_queue(grid, sources);
        }
        &self.distances[..cells]
    }

    fn by_queue(&mut self, grid: &Grid, sources: &[Pos]) {
        let (open, queue) = self.queue.get_or_insert_with(|| (Padded::new(grid), Queue::new(grid)));
        let (field, cols) = (&mut self.distances[..], grid.size().cols() as usize);
        // Padding adds one wall per row, so the row is needed to undo it. Multiplying by
        // `reciprocal` divides by the stride.
        let reciprocal = u128::from(u64::MAX / u64::from(open.stride) + 1);
        let index = |cell: usize| cell - ((cell as u128 * reciprocal) >> 64) as usize - cols;
        queue.start_from_all(open, sources);
        while let level = queue.level()
            && queue.advance_with(|cell| field[index(cell)] = level)
        {}
    }
}
