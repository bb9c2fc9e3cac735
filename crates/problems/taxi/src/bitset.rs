//! The frontier and the waiting passengers as bit sets.
//!
//! Bits are in reading order, so the lowest bit of `frontier & waiting` is the tie-break. A search
//! costs levels x words, so it loses in large cities and in corridors.

use std::collections::BTreeMap;

use gridbench_search::bitset::Wave;

use crate::{Answer, Problem, SimdLevel, Taxi, Variant, cost};

pub(super) const VARIANT: Variant<Taxi> =
    Variant::new("bitset", "the same searches, with the frontier as a bit set", solve)
        .cost(cost)
        .vectorized();

fn cost(input: &Taxi) -> u64 {
    (input.passengers().len() as u64).saturating_mul(cost::bitset_search(input.grid()) / 2)
}

fn solve(input: &Taxi, level: SimdLevel) -> Answer {
    let passengers = input.passengers().iter();
    let destinations: BTreeMap<_, _> =
        passengers.map(|passenger| (passenger.start, passenger.destination)).collect();
    let mut wave = Wave::new(input.grid(), level);
    let mut waiting = wave.set_of(destinations.keys().copied());
    let mut taxi = input.position();
    let fuel = input.passengers().iter().try_fold(input.fuel(), |fuel, _| {
        let (start, approach) = wave.nearest(taxi, &waiting)?;
        waiting.set(wave.bit(start), false);
        taxi = destinations[&start];
        super::fuel_after(fuel, approach, wave.distance(start, taxi)?)
    });
    fuel.into()
}
