//! The trips behind the answer, for pictures.

use gridbench_core::Tuning;
use gridbench_map::Map;

use super::tuned::Pickups;
use crate::{Answer, Passenger, Pos, Problem, SimdLevel, Taxi};

/// What the taxi does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The trips in order. The last is unfinished if the fuel ran out or its destination is cut
    /// off.
    pub trips: Vec<Trip>,
    /// Why the route ends.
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
    /// Returns the answer that this route stands for.
    pub fn answer(&self) -> Answer {
        match self.ending {
            Ending::Delivered(fuel) => Answer::Value(fuel),
            _ => Answer::NoWay,
        }
    }
}

/// Returns every trip, up to the first that fails.
///
/// Each trip's legs go to `on_trip` and are not kept: all of them could take passengers x cells of
/// memory.
pub fn route(input: &Taxi, mut on_trip: impl FnMut(Legs)) -> Route {
    let (level, mut taxi) = (SimdLevel::best(), input.position());
    let city = Map::for_paths(input.grid().clone(), &input.rides());
    let mut pickups = Pickups::new(input, &city, Tuning::new(level));
    let (mut trips, mut fuel) = (Vec::new(), input.fuel());
    for _ in input.passengers() {
        let Some((passenger, approach)) = pickups.next() else {
            return Route { trips, ending: Ending::PassengerCutOff };
        };
        let Passenger { start, destination } = input.passengers()[passenger];
        let path = |from, to| city.path(from, to).ok().flatten().unwrap_or_default();
        let legs = Legs { approach: path(taxi, start), ride: path(start, destination) };
        let ride = (legs.ride.len() as u32).checked_sub(1);
        let fuel_after = ride.and_then(|ride| super::fuel_after(fuel, approach, ride));
        trips.push(Trip { passenger, approach, ride, fuel_after });
        let failure = fuel_after.is_none().then(|| failure(&legs, fuel));
        on_trip(legs);
        if let Some(ending) = failure {
            return Route { trips, ending };
        }
        (taxi, fuel) = (destination, fuel_after.unwrap_or(fuel));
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
