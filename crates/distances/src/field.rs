//! The distance of every cell from the nearest of some sources, as an array.

use gridbench_grid::{Grid, Pos};
use gridbench_search::padded::Padded;
use gridbench_search::queue::Queue;

/// One thread's buffers for fields on one map. Each is built when first needed.
#[derive(Default)]
pub(crate) struct Field {
    distances: Vec<u32>,
    queue: Option<(Padded, Queue)>,
}

impl Field {
    /// About what [`from`](Self::from) costs.
    pub(crate) fn cost(grid: &Grid, open: u64) -> u64 {
        grid.size().cells() as u64 / 4 + open * 3
    }

    pub(crate) fn from(&mut self, grid: &Grid, sources: &[Pos]) -> &[u32] {
        self.distances.clear();
        self.distances.resize(grid.size().cells(), u32::MAX);
        let (open, queue) = self.queue.get_or_insert_with(|| (Padded::new(grid), Queue::new(grid)));
        queue.start_from_all(open, sources);
        while let level = queue.level()
            && queue.advance_with(|cell| {
                self.distances[grid.size().index(open.pos(cell as u32))] = level
            })
        {}
        &self.distances
    }
}
