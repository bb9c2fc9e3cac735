//! The distance of every cell from the nearest of some sources, as an array.
//!
//! Where runs are long, `ramps` writes them a vector at a time. Elsewhere a queue goes cell by cell.

mod ramps;

use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos, dispatch, with_bit_instructions};
use gridbench_search::cost;
use gridbench_search::meter::Meter;
use gridbench_search::methods::RAMPS;
use gridbench_search::padded::Padded;
use gridbench_search::queue::Queue;
use gridbench_search::shape::Shape;

use self::ramps::{Ramps, VECTOR};
use crate::NO_WAY;

/// One thread's buffers for fields. Each is built when first needed, so every call must be given the
/// same map.
#[derive(Default)]
pub(crate) struct Field {
    /// The distance of each cell, and padding so that a vector can be written at the last one.
    distances: Vec<u32>,
    ramps: Option<Ramps>,
    queue: Option<(Padded, Queue)>,
    /// Ramps have lost to the queue on this map.
    is_tangled: bool,
}

/// What a field [costs](cost) by ramps and by the queue, besides clearing it.
fn costs(shape: Shape, tuning: Tuning) -> (u64, u64) {
    (ramps::likely_work(shape) * cost::RAMP_VECTOR.at(tuning.level), shape.open * cost::FIELD_CELL)
}

impl Field {
    /// About what [`from`](Self::from) costs.
    pub(crate) fn cost(&self, grid: &Grid, shape: Shape, tuning: Tuning) -> u64 {
        let (by_ramps, by_queue) = costs(shape, tuning);
        let writing = if self.is_tangled { by_queue } else { by_ramps.min(by_queue) };
        grid.size().cells() as u64 / 64 * cost::FIELD_SETUP + writing
    }

    /// For every cell in reading order, the steps from the nearest of the open `sources`; [`NO_WAY`]
    /// where it is closed or out of reach. `shape` is that of `grid`.
    pub(crate) fn from(
        &mut self,
        grid: &Grid,
        shape: Shape,
        tuning: Tuning,
        sources: &[Pos],
    ) -> &[u32] {
        let (cells, (by_ramps, by_queue)) = (grid.size().cells(), costs(shape, tuning));
        self.distances.clear();
        self.distances.resize(cells + VECTOR, NO_WAY);
        if by_ramps < by_queue && !self.is_tangled {
            let rate = cost::RAMP_VECTOR.at(tuning.level);
            // Loops can make ramps rewrite a run many times, so they give up at twice the queue's
            // cost.
            let outcome = Meter::new(tuning).attempt(RAMPS, rate, 2 * by_queue, |most| {
                let new = || with_bit_instructions!(tuning.level, Ramps::new(grid));
                let ramps = self.ramps.get_or_insert_with(new);
                dispatch!(tuning.level, simd => ramps.write(simd, grid.size(), sources, &mut self.distances, most))
            });
            self.is_tangled = outcome.is_err();
        }
        if by_ramps >= by_queue || self.is_tangled {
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
