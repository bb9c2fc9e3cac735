//! Start Taxi (Baekjoon 19238): the fuel left after driving every passenger, nearest first.
//!
//! A *trip* is an *approach* to the nearest waiting passenger (of equals, the first in reading
//! order) and a *ride* to their destination. A step burns 1 fuel, and delivery refunds twice the
//! ride. The variants read as a ladder: `naive`, `bitset`, `pruned`, `parallel`, `tuned`.

mod bitset;
mod dispatcher;
mod input;
mod naive;
mod parallel;
mod pruned;
mod route;
mod text;
mod tuned;

pub use input::{JUDGE_FUEL, MAX_FUEL, Passenger, Taxi};
#[doc(hidden)]
pub use route::{Ending, Legs, Route, Trip, least_fuel, route};

use crate::Variant;

const VARIANTS: &[Variant<Taxi>] =
    &[naive::VARIANT, bitset::VARIANT, pruned::VARIANT, parallel::VARIANT, tuned::VARIANT];

/// The fuel after a trip, unless it runs out on the way. Arriving with none is enough.
#[inline]
fn fuel_after(fuel: u64, approach: u32, ride: u32) -> Option<u64> {
    Some(fuel.checked_sub(u64::from(approach) + u64::from(ride))? + 2 * u64::from(ride))
}
