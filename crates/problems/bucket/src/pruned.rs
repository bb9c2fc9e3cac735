//! Aim at the lake: try the paths with the fewest steps away from it first.
//!
//! It is exact because a path's length is the Manhattan distance plus twice those steps. In the
//! open it walks straight there; in a maze, aiming says little and it visits as much as `naive`.

use gridbench_search::hadlock::Hadlock;

use crate::{Answer, Bucket, Problem, SimdLevel, Variant};

pub(super) const VARIANT: Variant<Bucket> =
    Variant::new("pruned", "Hadlock's search, which aims at the lake", solve)
        .cost(super::naive::cost);

fn solve(input: &Bucket, _: SimdLevel) -> Answer {
    super::cows(Hadlock::new(input.grid()).distance(input.barn(), input.lake()))
}
