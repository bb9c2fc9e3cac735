//! Computes a field: the distance of every cell from the nearest of some sources, as an array.
//!
//! Where runs of open cells are long, ramps write them a vector at a time. Loops in the map can
//! make ramps rewrite a run many times, so a queue takes over once they have cost as much as it
//! would.

use gridbench_grid::tuning::Tuning;
use gridbench_grid::work::report_numbered_cells;
use gridbench_grid::{Grid, Pos, Size};
use gridbench_index::NO_WAY;
use gridbench_index::ramps::{self, Ramps, VECTOR};
use gridbench_search::methods::RAMPS;
use gridbench_search::padded::Padded;
use gridbench_search::queue::Queue;
use gridbench_search::shape::Shape;

use super::budget::{Budget, Nanos};
use super::costs::{FIELD_CELL, FIELD_WORD, RAMP_VECTOR};

/// One thread's buffers for fields. Each is built when it is first needed, so every call must be
/// given the same map.
#[derive(Default)]
pub(super) struct Fields {
    distances: Vec<u32>,
    ramps: Option<Ramps>,
    queue: Option<(Padded, Queue)>,
    /// Whether ramps have lost to the queue on this map, or its runs are too short for them.
    uses_queue: bool,
}

impl Fields {
    /// Returns the estimated cost of one field.
    pub(super) fn cost(size: Size, shape: Shape) -> Nanos {
        let writes = (ramps::likely_work(shape) * RAMP_VECTOR).min(shape.open * FIELD_CELL);
        size.cells() as u64 / 64 * FIELD_WORD + writes
    }

    /// Drops what was built from the map, after an edit. A field covers the whole map anyway, so
    /// the next one can afford to build it again.
    pub(super) fn forget_map(&mut self) {
        (self.ramps, self.queue, self.uses_queue) = (None, None, false);
    }

    pub(super) fn bytes(&self) -> usize {
        self.distances.capacity() * size_of::<u32>()
            + self.ramps.as_ref().map_or(0, Ramps::bytes)
            + self.queue.as_ref().map_or(0, |(open, queue)| open.bytes.len() + queue.bytes())
    }

    /// Returns the steps from the nearest of the open `sources` to every cell, in reading order.
    /// Walls and unreachable cells have [`NO_WAY`]. The caller may take the buffer.
    pub(super) fn from(
        &mut self,
        grid: &Grid,
        shape: Shape,
        tuning: Tuning,
        sources: &[Pos],
    ) -> &mut Vec<u32> {
        let cells = grid.size().cells();
        self.distances.clear();
        // The padding lets ramps write a whole vector at the last cell.
        self.distances.resize(cells + VECTOR, NO_WAY);
        let most = Budget::new(shape.open * FIELD_CELL).affords(RAMP_VECTOR);
        self.uses_queue |= !tuning.allows(RAMPS) || ramps::likely_work(shape) > most;
        if !self.uses_queue {
            let ramps = self.ramps.get_or_insert_with(|| Ramps::new(grid, tuning.level));
            let work = ramps.write(tuning.level, grid.size(), sources, &mut self.distances, most);
            tuning.note(RAMPS, work.unwrap_or(most), work.is_some());
            self.uses_queue = work.is_none();
        }
        if self.uses_queue {
            self.by_queue(grid, sources);
        }
        self.distances.truncate(cells);
        report_numbered_cells(|| {
            let reached = self.distances.iter().enumerate().filter(|&(_, &steps)| steps != NO_WAY);
            reached.map(|(cell, &steps)| (steps.into(), grid.size().pos(cell)))
        });
        &mut self.distances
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
