//! **Inexact.** Search only from cells with at most two land neighbours: corners and corridors.
//!
//! Every neighbour of a diameter's end is one step nearer to the other end. With three such
//! neighbours, two lie opposite each other, and the shortest paths through them go around water. So
//! the rule is right on islands without a lake, and can fall short on the others. Its answer is
//! never too large. It saves most on open maps, and nothing in corridors.

use gridbench_search::queue::Queue;

use crate::{Answer, Problem, SimdLevel, Treasure, Variant};

pub(super) const VARIANT: Variant<Treasure> =
    Variant::new("pruned", "searches only from cells with at most two land neighbours", solve)
        .cost(|input| super::naive::cost(input) / 3)
        .inexact();

fn solve(input: &Treasure, _: SimdLevel) -> Answer {
    let grid = input.grid();
    let mut queue = Queue::new(grid);
    let sources = grid.open_cells().filter(|&pos| grid.open_neighbours(pos).count() <= 2);
    let longest = sources.map(|source| queue.eccentricity(source)).max();
    Answer::Value(longest.unwrap_or(0).into())
}
