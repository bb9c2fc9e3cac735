//! The path behind the answer, for pictures.

use gridbench_grid::search::queue::Queue;

use crate::{Pos, Problem, SimdLevel, Treasure};

/// A longest shortest path, both ends included. Empty if no two land cells touch.
pub fn route(input: &Treasure) -> Vec<Pos> {
    let longest = super::tuned::diameter(input.grid(), SimdLevel::best());
    let Some(end) = longest.end else { return Vec::new() };
    let mut queue = Queue::new(input.grid());
    queue.eccentricity(queue.cell(end));
    queue.path_to(queue.frontier()[0])
}
