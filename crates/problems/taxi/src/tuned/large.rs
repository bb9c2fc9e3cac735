//! Cities of any size, trip by trip.
//!
//! Nothing is built before the searches have cost as much as it does, so a taxi that runs dry early
//! pays only for the trips that it makes. With fuel for a step on every cell that is unlikely, and the
//! rides are measured first, as one list.

use gridbench_core::Tuning;
use gridbench_map::strategy::list;
use gridbench_map::strategy::stream::Stream;

use super::pickups::Pickups;
use super::tree;
use crate::{Passenger, Problem, Taxi, fuel_after};

/// The fuel at the end, unless the taxi stops early.
pub(super) fn drive(input: &Taxi, tuning: Tuning) -> Option<u64> {
    let (mut city, mut pickups) = (Stream::new(input.grid(), tuning), Pickups::new(input, tuning));
    let (mut fuel, mut tree_price) = (input.fuel(), tree::price(input, tuning));
    let is_tank_full = fuel >= input.grid().size().cells() as u64;
    let rides = (is_tank_full && tree_price.is_none()).then(|| {
        let pairs: Vec<_> =
            input.passengers().iter().map(|it| (it.start, it.destination)).collect();
        list::distances(input.grid(), &pairs, tuning)
    });
    for _ in input.passengers() {
        if tree_price.take_if(|price| city.spent() > *price).is_some()
            && let Some(fuel) = tree::drive(input, tuning)
        {
            return fuel;
        }
        let (index, approach) = pickups.next(&mut city)?;
        let Passenger { start, destination } = input.passengers()[index];
        (u64::from(approach + start.manhattan(destination)) <= fuel).then_some(())?;
        let ride =
            rides.as_ref().map_or_else(|| city.distance(start, destination), |all| all[index]);
        fuel = fuel_after(fuel, approach, ride?)?;
    }
    Some(fuel)
}
