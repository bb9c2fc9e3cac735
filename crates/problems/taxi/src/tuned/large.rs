//! Cities of any size, trip by trip.
//!
//! The map builds its index only once its searches have cost as much, so a taxi that runs dry early
//! pays only for the trips that it makes. With enough fuel for a step on every cell, running dry is
//! unlikely. The rides are then measured first, as one list, which finds out sooner whether the
//! index pays.

use gridbench_core::Tuning;
use gridbench_map::Map;
use gridbench_map::strategy::list;

use super::pickups::Pickups;
use crate::{Passenger, Problem, Taxi, fuel_after};

/// Returns the fuel at the end, or `None` if the taxi stops early.
pub(super) fn drive(input: &Taxi, tuning: Tuning) -> Option<u64> {
    if input.fuel() >= input.grid().size().cells() as u64 {
        let rides = list::distances(input.grid(), &input.rides(), tuning);
        drive_with(input, tuning, &|passenger| rides[passenger])
    } else {
        let city = Map::with_tuning(input.grid().clone(), tuning);
        drive_with(input, tuning, &|passenger| {
            let Passenger { start, destination } = input.passengers()[passenger];
            city.distance(start, destination).expect("an input's cells are open")
        })
    }
}

/// `ride` returns the length of a passenger's ride, if there is a way.
fn drive_with(input: &Taxi, tuning: Tuning, ride: &dyn Fn(usize) -> Option<u32>) -> Option<u64> {
    let (mut pickups, mut fuel) = (Pickups::new(input, tuning), input.fuel());
    for _ in input.passengers() {
        let (passenger, approach) = pickups.next()?;
        let Passenger { start, destination } = input.passengers()[passenger];
        // No ride is shorter than this, so a tank that is nearly empty saves the search.
        if u64::from(approach + start.manhattan(destination)) > fuel {
            return None;
        }
        fuel = fuel_after(fuel, approach, ride(passenger)?)?;
    }
    Some(fuel)
}
