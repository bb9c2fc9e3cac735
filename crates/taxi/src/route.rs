//! The trips behind the answer, for pictures.

use gridbench_grid::search::queue::Queue;

use super::dispatcher::Dispatcher;
use crate::{Answer, Pos, Problem, Taxi};

/// What the taxi does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The trips in order. The last is unfinished if the ending says so.
    pub trips: Vec<Trip>,
    /// Why there are no more.
    pub ending: Ending,
}

/// One passenger's trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trip {
    /// The index into [`Taxi::passengers`].
    pub passenger: usize,
    /// The steps from the taxi to the passenger.
    pub approach: u32,
    /// The steps on to the destination, if there is a way.
    pub ride: Option<u32>,
    /// The fuel after the refund, if the trip was finished.
    pub fuel_after: Option<u64>,
}

/// The cells of a trip's two legs, with both ends.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legs {
    /// From the taxi to the passenger.
    pub approach: Vec<Pos>,
    /// From the passenger to the destination; empty if there is no way.
    pub ride: Vec<Pos>,
}

/// How a route ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Everyone was delivered, with this fuel left.
    Delivered(u64),
    /// The last trip needed more fuel than there was.
    OutOfFuel {
        /// Where the taxi stopped.
        at: Pos,
    },
    /// No waiting passenger can be reached.
    PassengerCutOff,
    /// The destination of the last trip cannot be reached.
    DestinationCutOff,
}

impl Route {
    /// The answer that this route stands for.
    pub fn answer(&self) -> Answer {
        match self.ending {
            Ending::Delivered(fuel) => Answer::Value(fuel),
            _ => Answer::NoWay,
        }
    }
}

/// Every trip, up to the first that fails.
///
/// The legs go to `on_trip` one by one, because together they can be passengers x cells.
pub fn route(input: &Taxi, mut on_trip: impl FnMut(Legs)) -> Route {
    let (mut dispatcher, mut queue) = (Dispatcher::new(input), Queue::new(input.grid()));
    let (mut trips, mut fuel) = (Vec::new(), input.fuel());
    for _ in input.passengers() {
        let Some((passenger, approach)) = dispatcher.next_pickup() else {
            return Route { trips, ending: Ending::PassengerCutOff };
        };
        let ends = input.passengers()[passenger];
        let (start, destination) = (queue.cell(ends.start), queue.cell(ends.destination));
        let arrival = queue.nearest(start, |cell| cell == destination);
        let ride = arrival.map(|_| queue.level());
        let fuel_after = ride.and_then(|ride| super::fuel_after(fuel, approach, ride));
        trips.push(Trip { passenger, approach, ride, fuel_after });
        let legs = Legs {
            approach: dispatcher.queue.path_to(start),
            ride: arrival.map_or_else(Vec::new, |cell| queue.path_to(cell)),
        };
        let failure = fuel_after.is_none().then(|| failure(&legs, fuel));
        on_trip(legs);
        if let Some(ending) = failure {
            return Route { trips, ending };
        }
        fuel = fuel_after.unwrap_or(fuel);
    }
    Route { trips, ending: Ending::Delivered(fuel) }
}

fn failure(legs: &Legs, fuel: u64) -> Ending {
    let path: Vec<_> = legs.approach.iter().chain(legs.ride.iter().skip(1)).copied().collect();
    if fuel + 1 < path.len() as u64 {
        Ending::OutOfFuel { at: path[fuel as usize] }
    } else {
        Ending::DestinationCutOff
    }
}
