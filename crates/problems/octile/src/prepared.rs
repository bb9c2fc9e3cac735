//! No search for a pair: index the corners of the walls first, and then take one pair at a time, as a
//! game asks.
//!
//! It is the map library's `Octile` after `prepare`, and `gridbench-index` says why it is exact. It
//! loses where the pairs are few or short, and in large cities, where a cell sees hundreds of corners.

use gridbench_core::Tuning;
use gridbench_map::Octile;

use crate::{Lengths, OctileRoutes, SimdLevel, Variant, cost, printed};

pub(super) const VARIANT: Variant =
    Variant::new("prepared", "an index of the corners first, and then one pair at a time", solve)
        .cost(cost::index)
        .vectorized();

fn solve(input: &OctileRoutes, level: SimdLevel) -> Lengths {
    let mut map = Octile::with_tuning(input.grid().clone(), Tuning::new(level));
    map.prepare();
    let length = |&(start, goal): &_| map.distance(start, goal).expect("an input's cells are open");
    input.pairs().iter().map(length).map(printed).collect()
}
