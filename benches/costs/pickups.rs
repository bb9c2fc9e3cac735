//! The taxi's pick-ups.

use gridbench_generators::{Layout, Passengers, Recipe};
use gridbench_grid::bits::Bits;
use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Pos, Size};
use gridbench_problems::{Problem, Taxi};
use gridbench_search::meter::UNLIMITED;
use gridbench_search::methods::{FLOOD, LANDMARKS, NETWORK, QUEUE};
use gridbench_search::targets::Targets;
use gridbench_taxi::{Landmarks, Network, drive_in_tree};

use crate::{Probe, SIDE, probe, time, time_a_unit};

pub const PROBES: &[Probe] = &[
    probe!(TARGET_CELL, |tuning| {
        let city = city("noise", FEW, Layout::Random);
        time_a_unit(QUEUE, tuning.without(FLOOD), |tuning| {
            let mut waiting = waiting(&city, tuning);
            destinations(&city).map(|taxi| waiting.nearest(taxi)).max()
        })
    }),
    probe!(TREE_CELL, |tuning| in_tree(1, tuning) / roads("maze")),
    probe!(TREE_TRIP, |tuning| (in_tree(MANY, tuning) - in_tree(1, tuning)) / f64::from(MANY)),
    probe!(NETWORK_CELL, |tuning| network("border", 1, tuning) / f64::from(SIDE * SIDE)),
    probe!(NETWORK_ROAD, |tuning| {
        (network(CORRIDORS, 1, tuning) - network("border", 1, tuning)) / roads(CORRIDORS)
    }),
    probe!(NETWORK_VERTEX, |tuning| {
        // With many loops the searches far outweigh the building.
        let city = city("maze:loops=500", MANY, Layout::Depot);
        time_a_unit(NETWORK, tuning, |tuning| by_network(&city, tuning))
    }),
    probe!(NETWORK_PICKUP, |tuning| {
        (network(CORRIDORS, MANY, tuning) - network(CORRIDORS, 1, tuning)) / f64::from(MANY)
    }),
    probe!(LANDMARK_STEP, |tuning| {
        let city = city("rooms", MANY, Layout::Depot);
        time_a_unit(LANDMARKS, tuning, |tuning| by_landmarks(&city, tuning))
    }),
    probe!(LANDMARK_PICKUP, |tuning| {
        let city = city("open", MANY, Layout::Depot);
        time(|| by_landmarks(&city, tuning)) / f64::from(MANY)
    }),
];

/// Numbers of passengers.
const FEW: u32 = 200;
const MANY: u32 = 4000;
/// A family that suits the network.
const CORRIDORS: &str = "maze:loops=1";

fn city(family: &str, passengers: u32, layout: Layout) -> Taxi {
    let recipe = Recipe::default().family(family.parse().expect("a family of the table"));
    let recipe = recipe.size(Size::of(SIDE, SIDE)).passengers(Passengers::Count(passengers));
    recipe.layout(layout).generate().expect("the passengers fit")
}

fn roads(family: &str) -> f64 {
    city(family, 1, Layout::Random).grid().open_count() as f64
}

fn destinations(city: &Taxi) -> impl Iterator<Item = Pos> {
    city.passengers().iter().map(|passenger| passenger.destination)
}

fn waiting(city: &Taxi, tuning: Tuning) -> Targets<'_> {
    let (size, mut starts) = (city.grid().size(), Bits::zeros(city.grid().size().cells()));
    city.passengers().iter().for_each(|it| starts.set(size.index(it.start), true));
    Targets::of(city.grid(), tuning, starts)
}

/// The time of a whole drive in a maze.
fn in_tree(passengers: u32, tuning: Tuning) -> f64 {
    let city = city("maze", passengers, Layout::Random);
    time(|| drive_in_tree(&city, tuning).expect("a maze is a tree"))
}

/// The time of building the network, and picking everyone up.
fn network(family: &str, passengers: u32, tuning: Tuning) -> f64 {
    let city = city(family, passengers, Layout::Random);
    time(|| by_network(&city, tuning))
}

/// Takes the nearest passenger from each destination in turn.
fn by_network(city: &Taxi, tuning: Tuning) {
    let mut network = Network::new(city, &waiting(city, tuning), city.position(), tuning);
    for taxi in destinations(city) {
        let (start, _) = network.nearest(taxi).expect("someone still waits");
        network.take(start);
    }
}

/// The same by the landmarks.
fn by_landmarks(city: &Taxi, tuning: Tuning) {
    let (mut waiting, starts) =
        (waiting(city, tuning), city.passengers().iter().map(|it| it.start));
    let mut landmarks = Landmarks::new(city.grid(), starts.collect(), tuning).expect("it fits");
    for taxi in destinations(city) {
        let found = landmarks.nearest(taxi, &waiting, UNLIMITED).expect("there is no budget");
        waiting.set(found.expect("someone still waits").0, false);
    }
}
