//! The default: the order of pick-up and the rides as two separate bit-parallel jobs.
//!
//! Who is nearest depends only on where the last ride ended, not on its length or on the fuel. So
//! the rides can be measured in any order, many at once, and the fuel added up afterwards.
//!
//! | File | Job |
//! |---|---|
//! | `small` | Cities up to the judge's 20 x 20, in vector registers |
//! | `large` | The others, over tiles and strips, on several threads |
//!
//! It gains least when the fuel runs out early, and in mazes with loops, where rides cannot aim.

mod large;
mod small;

use crate::{Answer, Problem, SimdLevel, Taxi, Variant};

pub(super) const VARIANT: Variant<Taxi> = Variant::new(
    "tuned",
    "bit-parallel pick-ups, with the rides batched over lanes or threads",
    |input| super::pruned::cost(input) / 8,
    solve,
)
.vectorized();

pub(super) fn solve(input: &Taxi, level: SimdLevel) -> Answer {
    let mut fuel = input.fuel();
    let finished = drive(input, level, |approach, ride| {
        fuel = super::fuel_after(fuel, approach, ride)?;
        Some(())
    });
    finished.map(|()| fuel).into()
}

/// Calls `trip` with the lengths of each approach and ride, in order. `None` if it gives `None`, or
/// if someone is cut off.
pub(super) fn drive(
    input: &Taxi,
    level: SimdLevel,
    trip: impl FnMut(u32, u32) -> Option<()>,
) -> Option<()> {
    if input.grid().size().rows() <= small::SIDE {
        small::drive(input, level, trip)
    } else {
        large::drive(input, level, trip)
    }
}
