//! Two searches per passenger: one over the whole map for the nearest, and one for the ride.
//!
//! This is the statement step by step, so it is the oracle. It costs passengers x cells.

use crate::{Answer, Problem, SimdLevel, Taxi, Variant, cost};
use gridbench_core::oracle::Bfs;

pub(super) const VARIANT: Variant<Taxi> =
    Variant::new("naive", "two queue searches a passenger", solve).cost(cost);

pub(super) fn cost(input: &Taxi) -> u64 {
    input.passengers().len() as u64 * cost::queue_search(input.grid()) * 3 / 2
}

fn solve(input: &Taxi, _: SimdLevel) -> Answer {
    drive(input).into()
}

fn drive(input: &Taxi) -> Option<u64> {
    let size = input.grid().size();
    let mut destinations = vec![None; size.cells()];
    for passenger in input.passengers() {
        destinations[size.index(passenger.start)] = Some(passenger.destination);
    }
    let mut bfs = Bfs::new(input.grid());
    let (mut taxi, mut fuel) = (input.position(), input.fuel());
    for _ in input.passengers() {
        let mut nearest = None;
        bfs.search(taxi, |pos, distance| {
            let is_waiting = destinations[size.index(pos)].is_some();
            if is_waiting && nearest.is_none_or(|nearest| (distance, pos) < nearest) {
                nearest = Some((distance, pos));
            }
            false
        });
        let (approach, start) = nearest?;
        fuel = fuel.checked_sub(approach.into())?;
        taxi = destinations[size.index(start)].take()?;
        let ride = u64::from(bfs.search(start, |pos, _| pos == taxi)?);
        fuel = fuel.checked_sub(ride)? + 2 * ride;
    }
    Some(fuel)
}
