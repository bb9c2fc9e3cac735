//! Start Taxi (Baekjoon 19238): the fuel left after driving every passenger, nearest first.
//!
//! A *trip* is an *approach* to the nearest waiting passenger (of equals, the first in reading
//! order) and a *ride* to their destination. A step burns 1 fuel, and delivery refunds twice the
//! ride. The variants read as a ladder: `naive`, `queue`, `bitset`, `pruned`, `parallel`, `tuned`.
//! `tools` holds what the tools need to generate, check, shrink, draw and time it.
//!
//! **Internal.** `gridbench-problems` re-exports what is stable.

mod bitset;
mod dispatcher;
mod input;
mod naive;
mod parallel;
mod pruned;
mod queue;
mod route;
mod text;
mod tools;
mod tuned;

use input::JUDGE_FUEL;
pub use input::{MAX_FUEL, Passenger, Taxi};
pub use route::{Ending, Legs, Route, Trip, route};

use std::io::Read;

use gridbench_core::{
    Answer, Grid, InvalidInput, ParseError, Pos, Problem, Sealed, SimdLevel, Size, Variant, cost,
};
pub use tools::definition;

/// The most rows and columns that the judge's maps have.
const JUDGE_SIDE: u32 = 20;

const VARIANTS: &[Variant<Taxi>] = &[
    naive::VARIANT,
    queue::VARIANT,
    bitset::VARIANT,
    pruned::VARIANT,
    parallel::VARIANT,
    tuned::VARIANT,
];

impl Sealed for Taxi {}

impl Problem for Taxi {
    const NAME: &'static str = "taxi";
    const VARIANTS: &'static [Variant<Self>] = VARIANTS;

    fn read(mut source: impl Read) -> Result<Self, ParseError> {
        text::read(&mut source)
    }

    #[inline]
    fn grid(&self) -> &Grid {
        self.roads()
    }

    fn suits_judge(&self) -> bool {
        self.roads().size().rows() <= JUDGE_SIDE && self.fuel() <= JUDGE_FUEL
    }

    fn solve(&self) -> Answer {
        tuned::solve(self, SimdLevel::best())
    }
}

impl Taxi {
    /// Returns the two ends of each passenger's ride.
    fn rides(&self) -> Vec<(Pos, Pos)> {
        self.passengers().iter().map(|passenger| (passenger.start, passenger.destination)).collect()
    }
}

/// Returns the fuel after a trip, or `None` if it runs out on the way. Arriving with none is enough.
#[inline]
fn fuel_after(fuel: u64, approach: u32, ride: u32) -> Option<u64> {
    Some(fuel.checked_sub(u64::from(approach) + u64::from(ride))? + 2 * u64::from(ride))
}
