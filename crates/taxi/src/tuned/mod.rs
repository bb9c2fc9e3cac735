//! The default: the order of pick-up and the rides as two separate bit-parallel jobs.
//!
//! Who is nearest depends only on where the last ride ended, not on its length or on the fuel. So
//! the rides can be measured in any order, many at once, and the fuel added up afterwards.
//!
//! | File | Job |
//! |---|---|
//! | `small`, `lanes` | Cities up to the judge's 20 x 20, in vector registers |
//! | `large` | The others: trip by trip, or all rides at once by an index and on several threads |
//! | `pickups` | Their order of pick-up |
//! | `network`, `roads` | The same where there are only corridors and few loops |
//! | `tree` | Cities without a loop, by look-ups |
//!
//! It gains least when the fuel runs out early, and when the rides are only a few steps long.

mod lanes;
mod large;
mod network;
mod pickups;
mod roads;
mod small;
mod tree;

use gridbench_core::Tuning;

pub(super) use self::pickups::Pickups;
use crate::{Answer, Problem, SimdLevel, Taxi, Variant};

pub(super) const VARIANT: Variant<Taxi> = Variant::new(
    "tuned",
    "bit-parallel pick-ups, with the rides batched over lanes, an index or threads",
    solve,
)
.cost(|input| super::pruned::cost(input) / 8)
.vectorized()
.threaded();

pub(super) fn solve(input: &Taxi, level: SimdLevel) -> Answer {
    let is_small = input.grid().size().rows() <= lanes::SIDE;
    if is_small { small::drive(input, level) } else { large::drive(input, Tuning::new(level)) }
        .into()
}
