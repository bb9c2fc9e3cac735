//! The default: finds the order of pick-up and the lengths of the rides separately, each by
//! bit-parallel searches.
//!
//! Who is nearest depends only on where the last ride ended, not on its length or on the fuel. So
//! the rides can be measured in any order, many at once, and the fuel added up afterwards.
//!
//! | File | Job |
//! |---|---|
//! | `small`, `lanes` | Cities up to the judge's 20 x 20, in vector registers |
//! | `large` | The others: trip by trip, with the rides as one list if the tank is full |
//! | `pickups` | The order of pick-up in those larger cities |
//!
//! It gains least when the fuel runs out early, when the rides are only a few steps long, and when
//! the approaches are long in a maze, where the Manhattan distance rules few passengers out.

mod lanes;
mod large;
mod pickups;
mod small;

use gridbench_core::{Method, Tuning};
use gridbench_map::strategy::list;
use gridbench_search::methods::{LOOK_UPS, ONE_VECTOR, QUEUE, RIDE_LANES};

pub(super) use self::pickups::Pickups;
use crate::{Answer, Problem, SimdLevel, Taxi, Variant};

pub(super) const VARIANT: Variant<Taxi> = Variant::new(
    "tuned",
    "bit-parallel pick-ups, with the rides in vector lanes or from an index",
    solve,
)
.cost(|input| super::pruned::cost(input) / 8)
.methods(METHODS, solve_tuned)
.vectorized()
.threaded();

/// Its own methods, and then those of a list of rides.
const METHODS: &[&Method] = &{
    const OWN: &[&Method] = &[ONE_VECTOR, RIDE_LANES, QUEUE, LOOK_UPS];
    let mut all = [QUEUE; OWN.len() + list::METHODS.len()];
    let (own, shared) = all.split_at_mut(OWN.len());
    own.copy_from_slice(OWN);
    shared.copy_from_slice(list::METHODS);
    all
};

pub(super) fn solve(input: &Taxi, level: SimdLevel) -> Answer {
    solve_tuned(input, Tuning::new(level))
}

fn solve_tuned(input: &Taxi, tuning: Tuning) -> Answer {
    let size = input.grid().size();
    if size.rows() > lanes::SIDE || !tuning.allows(ONE_VECTOR) {
        return large::drive(input, tuning).into();
    }
    tuning.note(ONE_VECTOR, size.cells() as u64, true);
    match tuning.is_explained() {
        true => small::drive::<true>(input, tuning).into(),
        false => small::drive::<false>(input, tuning).into(),
    }
}
