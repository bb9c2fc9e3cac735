//! The path behind the answer, for pictures.

use gridbench_grid::search::queue::Queue;

use crate::{Bucket, Pos, Problem};

/// A shortest path from the barn to the lake, both included, if there is one.
pub fn route(input: &Bucket) -> Option<Vec<Pos>> {
    let mut queue = Queue::new(input.grid());
    let lake = queue.cell(input.lake());
    queue.nearest(queue.cell(input.barn()), |cell| cell == lake)?;
    Some(queue.path_to(lake))
}
