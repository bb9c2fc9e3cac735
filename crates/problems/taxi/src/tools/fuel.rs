//! The order of the trips and the fuel that they need, by the generators' own search.
//!
//! No variant takes part, so one that is wrong cannot hide the inputs that would show it.

use std::collections::BTreeMap;

use gridbench_generators::Levels;

use crate::{Grid, Problem, Taxi};

/// Each passenger's index and the length of their approach, in order, until nobody is in reach.
pub(super) fn pickups(input: &Taxi) -> impl Iterator<Item = (usize, u32)> {
    let (passengers, mut search) = (input.passengers(), Levels::new(input.grid()));
    let indices: BTreeMap<_, _> = passengers.iter().map(|it| it.start).zip(0..).collect();
    let mut waiting = Grid::from_fn(input.grid().size(), |_| false);
    indices.keys().for_each(|&start| waiting.set_open(start, true));
    let mut taxi = input.position();
    passengers.iter().map_while(move |_| {
        let (start, approach) = search.nearest(taxi, |pos| waiting.is_open(pos))?;
        waiting.set_open(start, false);
        let index: usize = indices[&start];
        taxi = passengers[index].destination;
        Some((index, approach))
    })
}

/// The least starting fuel that delivers everyone, unless someone is cut off.
pub(super) fn least_fuel(input: &Taxi) -> Option<u64> {
    let (mut pickups, mut search) = (pickups(input), Levels::new(input.grid()));
    let (mut balance, mut lowest) = (0i64, 0);
    for _ in input.passengers() {
        let (index, approach) = pickups.next()?;
        let passenger = input.passengers()[index];
        let ride = search.distance(passenger.start, passenger.destination)?;
        lowest = lowest.min(balance - i64::from(approach) - i64::from(ride));
        balance += i64::from(ride) - i64::from(approach);
    }
    Some(lowest.unsigned_abs())
}

pub(super) fn with_fuel(input: &Taxi, fuel: u64) -> Option<Taxi> {
    Taxi::new(input.grid().clone(), input.position(), fuel, input.passengers().to_vec()).ok()
}
