//! The path behind the answer.

use gridbench_map::Map;

use crate::{Pos, Problem, Treasure};

/// Returns a longest shortest path, both ends included. Empty if no two land cells touch.
pub fn route(input: &Treasure) -> Vec<Pos> {
    let map = Map::new(input.grid().clone());
    let ends = map.diameter().filter(|diameter| diameter.steps > 0).map(|diameter| diameter.ends);
    ends.and_then(|(from, to)| map.path(from, to).ok()?).unwrap_or_default()
}
