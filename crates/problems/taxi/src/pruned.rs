//! Search less: an approach stops at the first level with a passenger, and a ride aims at its goal.
//!
//! Finishing that level keeps the tie-break exact. With `k` passengers waiting, an approach covers
//! about one `k`-th of the city, so the rides are most of the cost. In a maze, aiming saves little.

use gridbench_search::hadlock::Hadlock;

use super::dispatcher::Dispatcher;
use crate::{Answer, Problem, SimdLevel, Taxi, Variant};

pub(super) const VARIANT: Variant<Taxi> = Variant::new(
    "pruned",
    "stops at the first level with a passenger; rides aim at the goal",
    solve,
)
.cost(cost);

pub(super) fn cost(input: &Taxi) -> u64 {
    super::naive::cost(input) / 5
}

fn solve(input: &Taxi, _: SimdLevel) -> Answer {
    let (mut dispatcher, mut rides) = (Dispatcher::new(input), Hadlock::new(input.grid()));
    let fuel = input.passengers().iter().try_fold(input.fuel(), |fuel, _| {
        let (index, approach) = dispatcher.next_pickup()?;
        let passenger = input.passengers()[index];
        super::fuel_after(fuel, approach, rides.distance(passenger.start, passenger.destination)?)
    });
    fuel.into()
}
