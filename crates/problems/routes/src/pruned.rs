//! Aim at each goal: try the paths with the fewest steps away from it first.
//!
//! It is exact because a path's length is the Manhattan distance plus twice those steps. In the
//! open it walks straight there; in a maze, aiming says little and it visits as much as `naive`.

use gridbench_search::hadlock::Hadlock;

use crate::{Distances, Routes, SimdLevel, Variant};

pub(super) const VARIANT: Variant =
    Variant::new("pruned", "Hadlock's search, which aims at each goal", solve)
        .cost(|input| super::naive::cost(input) / 2);

fn solve(input: &Routes, _: SimdLevel) -> Distances {
    let mut search = Hadlock::new(input.grid());
    input.pairs().iter().map(|&(start, goal)| search.distance(start, goal)).collect()
}
