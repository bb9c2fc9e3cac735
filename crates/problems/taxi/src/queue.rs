//! The best plain search: walls around the map, and no branch per cell.
//!
//! It is the honest baseline, since it needs no idea beyond care. Each search stops at the level
//! that has what it looks for. A ride still visits every cell nearer than its destination.

use super::dispatcher::Dispatcher;
use crate::{Answer, Passenger, SimdLevel, Taxi, Variant};

pub(super) const VARIANT: Variant<Taxi> =
    Variant::new("queue", "the same searches, padded, without branches and stopping early", solve)
        .cost(|input| super::naive::cost(input) / 8);

fn solve(input: &Taxi, _: SimdLevel) -> Answer {
    let mut dispatcher = Dispatcher::new(input);
    let fuel = input.passengers().iter().try_fold(input.fuel(), |fuel, _| {
        let (index, approach) = dispatcher.next_pickup()?;
        let Passenger { start, destination } = input.passengers()[index];
        super::fuel_after(fuel, approach, dispatcher.queue.distance(start, destination)?)
    });
    fuel.into()
}
