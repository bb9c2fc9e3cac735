//! The path behind the answer.

use gridbench_distances::Searcher;

use crate::{Grid, Pos, Problem, SimdLevel, Treasure};

/// The diameter of `grid` and its two ends in reading order, unless no two open cells touch.
pub fn farthest_pair(grid: &Grid) -> Option<(u32, (Pos, Pos))> {
    let longest = super::tuned::diameter(grid, SimdLevel::best());
    let (end, mut searcher) = (longest.end?, Searcher::new(grid, SimdLevel::best()));
    let other = searcher.field(&[end]).iter().position(|&steps| steps == longest.steps);
    let other = grid.size().pos(other.expect("a cell is that far from the end"));
    Some((longest.steps, (end.min(other), end.max(other))))
}

/// A longest shortest path, both ends included. Empty if no two land cells touch.
pub fn route(input: &Treasure) -> Vec<Pos> {
    let path = |(_, (from, to))| Searcher::new(input.grid(), SimdLevel::best()).path(from, to);
    farthest_pair(input.grid()).and_then(path).unwrap_or_default()
}
