//! Cities of any size, trip by trip.
//!
//! The map builds its index only once its searches have cost as much, so a taxi that runs dry early
//! pays only for the trips that it makes. With enough fuel for a step on every cell, running dry is
//! unlikely. The rides are then measured first, as one list, which finds out sooner whether the
//! index pays. Once it is built, it serves the long approaches too.

use gridbench_core::Tuning;
use gridbench_map::Map;

use super::pickups::Pickups;
use crate::{Passenger, Problem, Taxi, fuel_after};

const OPEN: &str = "an input's cells are open";

/// Returns the fuel at the end, or `None` if the taxi stops early.
pub(super) fn drive(input: &Taxi, tuning: Tuning) -> Option<u64> {
    let city = Map::with_tuning(input.grid().clone(), tuning);
    let is_tank_full = input.fuel() >= input.grid().size().cells() as u64;
    let rides = is_tank_full.then(|| city.distances(&input.rides()).expect(OPEN));
    let (mut pickups, mut fuel) = (Pickups::new(input, &city, tuning), input.fuel());
    for _ in input.passengers() {
        let (passenger, approach) = pickups.next()?;
        let Passenger { start, destination } = input.passengers()[passenger];
        // No ride is shorter than this, so a tank that is nearly empty saves the search.
        if u64::from(approach + start.manhattan(destination)) > fuel {
            return None;
        }
        let ride = match &rides {
            Some(rides) => rides[passenger],
            None => city.distance(start, destination).expect(OPEN),
        };
        fuel = fuel_after(fuel, approach, ride?)?;
    }
    Some(fuel)
}
