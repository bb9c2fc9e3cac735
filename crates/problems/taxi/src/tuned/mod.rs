//! The default: the order of pick-up and the rides as two separate bit-parallel jobs.
//!
//! Who is nearest depends only on where the last ride ended, not on its length or on the fuel. So
//! the rides can be measured in any order, many at once, and the fuel added up afterwards.
//!
//! | File | Job |
//! |---|---|
//! | `small`, `lanes` | Cities up to the judge's 20 x 20, in vector registers |
//! | `large` | The others: trip by trip, or all rides at once by an index and on several threads |
//! | `pickups` | The order of pick-up in those larger cities |
//! | `rankings` | Pick-ups from a destination that many share |
//! | `network`, `roads` | Pick-ups in corridors with few loops |
//! | `landmarks` | Pick-ups from many destinations that lie together |
//! | `tree` | Cities without a loop, by look-ups |
//!
//! It gains least when the fuel runs out early, and when the rides are only a few steps long.

mod landmarks;
mod lanes;
mod large;
mod network;
mod pickups;
mod rankings;
mod roads;
mod small;
mod tree;

use gridbench_core::{Method, Tuning};
use gridbench_search::methods::{LANDMARKS, NETWORK, ONE_VECTOR, RANKING, RIDE_LANES, TREE};

pub use self::landmarks::Landmarks;
pub use self::network::Network;
pub(super) use self::pickups::Pickups;
pub use self::tree::drive_in_tree;
use crate::{Answer, Problem, SimdLevel, Taxi, Variant};

pub(super) const VARIANT: Variant<Taxi> = Variant::new(
    "tuned",
    "bit-parallel pick-ups, with the rides batched over lanes, an index or threads",
    solve,
)
.cost(|input| super::pruned::cost(input) / 8)
.methods(METHODS, solve_tuned)
.vectorized()
.threaded();

/// Its own methods, and then those of the searches and the index.
const METHODS: &[&Method] = &{
    const OWN: &[&Method] = &[ONE_VECTOR, RIDE_LANES, TREE, RANKING, NETWORK, LANDMARKS];
    let mut all = [TREE; OWN.len() + gridbench_distances::METHODS.len()];
    let (own, shared) = all.split_at_mut(OWN.len());
    own.copy_from_slice(OWN);
    shared.copy_from_slice(gridbench_distances::METHODS);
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
    small::drive(input, tuning).into()
}
