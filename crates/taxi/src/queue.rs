//! The best plain search: walls around the map, and no branch for a cell.
//!
//! It is the honest baseline, since it needs no idea beyond care. Each search stops at the level that
//! has what it looks for. A ride still visits every cell nearer than its destination.

use gridbench_grid::search::padded::PaddedQueue;

use crate::{Answer, Problem, SimdLevel, Taxi, Variant};

pub(super) const VARIANT: Variant<Taxi> =
    Variant::new("queue", "the same searches, padded, without branches and stopping early", solve)
        .cost(|input| super::naive::cost(input) / 8);

const NOBODY: u32 = u32::MAX;

fn solve(input: &Taxi, _: SimdLevel) -> Answer {
    let (passengers, mut queue) = (input.passengers(), PaddedQueue::new(input.grid()));
    let mut waiting = vec![NOBODY; queue.cell_limit()];
    for (passenger, index) in passengers.iter().zip(0..) {
        waiting[queue.cell(passenger.start) as usize] = index;
    }
    let mut taxi = input.position();
    let fuel = passengers.iter().try_fold(input.fuel(), |fuel, _| {
        let (start, approach) = queue.nearest(taxi, |cell| waiting[cell as usize] != NOBODY)?;
        let passenger =
            passengers[std::mem::replace(&mut waiting[start as usize], NOBODY) as usize];
        taxi = passenger.destination;
        super::fuel_after(fuel, approach, queue.distance(passenger.start, taxi)?)
    });
    fuel.into()
}
