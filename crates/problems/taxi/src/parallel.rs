//! A ride's length does not depend on the order of pick-up, so all rides run at once.
//!
//! One thread works out the order while the others measure the rides, each by a queue search. Fuel
//! is counted at the end, so a taxi that runs dry early costs as much as one that finishes.

use gridbench_search::queue::Queue;
use rayon::prelude::*;

use super::Passenger;
use super::dispatcher::Dispatcher;
use crate::{Answer, Problem, SimdLevel, Taxi, Variant};

pub(super) const VARIANT: Variant<Taxi> =
    Variant::new("parallel", "the rides as queue searches, spread over threads", solve)
        .cost(|input| super::naive::cost(input) / 3)
        .threaded();

fn solve(input: &Taxi, _: SimdLevel) -> Answer {
    drive(input).into()
}

fn drive(input: &Taxi) -> Option<u64> {
    let passengers = input.passengers();
    let (pickups, rides): (Option<Vec<_>>, Option<Vec<_>>) = rayon::join(
        || {
            let mut dispatcher = Dispatcher::new(input);
            passengers.iter().map(|_| dispatcher.next_pickup()).collect()
        },
        || passengers.par_iter().map_with(Queue::new(input.grid()), ride).collect(),
    );
    let rides = rides?;
    pickups?.into_iter().try_fold(input.fuel(), |fuel, (index, approach)| {
        super::fuel_after(fuel, approach, rides[index])
    })
}

fn ride(queue: &mut Queue, passenger: &Passenger) -> Option<u32> {
    queue.distance(passenger.start, passenger.destination)
}
