//! The path behind the answer.

use gridbench_map::Map;

use crate::{Pos, Problem, Treasure};

/// A longest shortest path, both ends included. Empty if no two land cells touch.
pub fn route(input: &Treasure) -> Vec<Pos> {
    let map = Map::new(input.grid().clone());
    let ends = map.diameter().filter(|it| it.steps > 0).map(|it| it.ends);
    ends.and_then(|(from, to)| map.searcher().path(from, to).ok()?).unwrap_or_default()
}
