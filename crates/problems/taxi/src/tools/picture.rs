//! The taxi's trips, with the fuel after each, and what went wrong if the answer is -1.

use gridbench_definition::ink::{Colour, Ink};
use gridbench_definition::picture::{Panel, Picture, place};

use crate::{Ending, Grid, Legs, Pos, Problem, Route, Taxi, Trip, route};

const ROAD: Ink = Ink::new(0, "road", '.', Colour::Faint, 0xEEEEE8);
const WALL: Ink = Ink::new(1, "wall", '#', Colour::Plain, 0x5B6470);
const EARLIER_TRIPS: Ink = Ink::new(2, "earlier trips", ':', Colour::Cyan, 0x8FBCE0);
const WAITING: Ink = Ink::new(3, "waiting", 'p', Colour::Magenta, 0x8A6BB1);
const APPROACH: Ink = Ink::new(Ink::ROUTE, "approach", '+', Colour::Yellow, 0xE69F00);
const RIDE: Ink = Ink::new(Ink::ROUTE + 1, "ride", '*', Colour::Green, 0x0072B2);
const NUMBERED: Ink = Ink::new(Ink::MARK, "waiting", 'n', Colour::Magenta, 0x8A6BB1);
const DESTINATION: Ink = Ink::new(Ink::MARK + 1, "destination", 'D', Colour::Green, 0x007A5A);
const PASSENGER: Ink = Ink::new(Ink::MARK + 2, "passenger", 'P', Colour::Magenta, 0x0072B2);
const TAXI: Ink = Ink::new(Ink::MARK + 3, "taxi", 'T', Colour::Yellow, 0xB36B00);
const FAILURE: Ink = Ink::new(Ink::MARK + 4, "failure", 'X', Colour::Red, 0xC8321E);

/// More trips get only the overview.
const MOST_STEPS: usize = 24;
/// On a larger map, or with longer numbers, waiting passengers are only coloured.
const LONGEST_NUMBERED_SIDE: u32 = 25;
const HIGHEST_NUMBER: usize = 99;

/// A route, as a list of *turns*: its trips, and one more if nobody who waits is in reach.
struct Story<'a> {
    input: &'a Taxi,
    route: Route,
    /// One for each trip. Those that will not be drawn are empty.
    legs: Vec<Legs>,
    /// Open where a turn before the last one drove.
    driven: Grid,
}

pub(super) fn picture(input: &Taxi) -> Picture<'_> {
    let story = Story::of(input);
    let headline = format!("Answer {}: {}", story.route.answer(), story.ending());
    let mut picture = Picture::new(headline, input.grid(), [ROAD, WALL], story.overview());
    if story.turns() <= MOST_STEPS && is_numbered(input) {
        picture.steps = (0..story.turns()).map(|turn| story.panel(turn)).collect();
    }
    picture.table = story.table();
    picture
}

fn is_numbered(input: &Taxi) -> bool {
    input.grid().size().rows() <= LONGEST_NUMBERED_SIDE
        && input.passengers().len() <= HIGHEST_NUMBER
}

impl<'a> Story<'a> {
    fn of(input: &'a Taxi) -> Self {
        let (mut legs, mut driven) = (Vec::new(), Grid::from_fn(input.grid().size(), |_| false));
        let mut end_turn = |legs: &mut [Legs]| {
            let Some(last) = legs.last_mut() else { return };
            last.approach.iter().chain(&last.ride).for_each(|&pos| driven.set_open(pos, true));
            if !is_numbered(input) {
                *last = Legs::default();
            }
        };
        let route = route(input, |next| {
            end_turn(&mut legs);
            legs.push(next);
        });
        if route.ending == Ending::PassengerCutOff {
            end_turn(&mut legs);
        }
        Self { input, route, legs, driven }
    }

    fn turns(&self) -> usize {
        self.route.trips.len() + usize::from(self.route.ending == Ending::PassengerCutOff)
    }

    /// Where the taxi stands before `turn`.
    fn taxi(&self, turn: usize) -> Pos {
        let last = self.route.trips[..turn].last();
        last.map_or(self.input.position(), |trip| {
            self.input.passengers()[trip.passenger].destination
        })
    }

    /// The numbers and starts of those who still wait after the pick-up of `turn`.
    fn waiting(&self, turn: usize) -> impl Iterator<Item = (usize, Pos)> {
        let mut starts: Vec<_> = self.input.passengers().iter().map(|it| Some(it.start)).collect();
        self.route.trips.iter().take(turn + 1).for_each(|trip| starts[trip.passenger] = None);
        (1..).zip(starts).filter_map(|(number, start)| Some((number, start?)))
    }

    /// The first passenger whom the taxi never fetches.
    fn left_behind(&self) -> (usize, Pos) {
        self.waiting(self.route.trips.len()).next().expect("a passenger who is cut off still waits")
    }

    fn ending(&self) -> String {
        let trips = &self.route.trips;
        let last = trips.last().map_or(0, |trip| trip.passenger);
        match self.route.ending {
            Ending::Delivered(_) => "the fuel left when everyone is delivered".to_owned(),
            Ending::OutOfFuel { at } => {
                format!("the fuel runs out at {}, on trip {}", place(at), trips.len())
            }
            Ending::PassengerCutOff => {
                let (number, start) = self.left_behind();
                format!("passenger {number} at {} cannot be reached", place(start))
            }
            Ending::DestinationCutOff => {
                let destination = place(self.input.passengers()[last].destination);
                format!("the destination {destination} of passenger {} cannot be reached", last + 1)
            }
        }
    }

    /// The last turn, over the roads of all before it.
    fn overview(&self) -> Panel {
        let mut panel = self.panel(self.turns() - 1);
        panel.tints.insert(0, (EARLIER_TRIPS, self.driven.open_cells().collect()));
        panel
    }

    fn panel(&self, turn: usize) -> Panel {
        let mut panel = Panel { caption: format!("trip {}", turn + 1), ..Panel::default() };
        let trip = self.route.trips.get(turn);
        let ends = trip.map(|trip| self.input.passengers()[trip.passenger]);
        let failure = match self.route.ending {
            Ending::OutOfFuel { at } => Some(at),
            Ending::PassengerCutOff => Some(self.left_behind().1),
            Ending::DestinationCutOff => ends.map(|ends| ends.destination),
            Ending::Delivered(_) => None,
        };
        if let Some(pos) = failure.filter(|_| turn + 1 == self.turns()) {
            panel.mark(pos, FAILURE);
        }
        panel.mark(self.taxi(turn), TAXI);
        if let Some((legs, ends)) = self.legs.get(turn).zip(ends) {
            panel.mark(ends.start, PASSENGER);
            panel.mark(ends.destination, DESTINATION);
            let legs = [(APPROACH, &legs.approach), (RIDE, &legs.ride)];
            panel.lines.extend(legs.map(|(ink, leg)| (ink, leg.clone())));
            panel.lines.retain(|(_, leg)| leg.len() > 1);
        }
        if is_numbered(self.input) {
            self.waiting(turn)
                .for_each(|(number, at)| panel.label(at, NUMBERED, &number.to_string()));
        } else {
            panel.tints.push((WAITING, self.waiting(turn).map(|(_, start)| start).collect()));
        }
        panel
    }

    fn table(&self) -> Vec<Vec<String>> {
        let header = ["trip", "passenger", "from", "to", "approach", "ride", "fuel"];
        let start = ["start", "", "", "", "", "", &self.input.fuel().to_string()].map(String::from);
        let trips = self.route.trips.iter().zip(1..).map(|(trip, turn)| self.row(trip, turn));
        [header.map(String::from), start].into_iter().chain(trips).map(Vec::from).collect()
    }

    fn row(&self, trip: &Trip, turn: usize) -> [String; 7] {
        let ends = self.input.passengers()[trip.passenger];
        [
            turn.to_string(),
            (trip.passenger + 1).to_string(),
            place(ends.start),
            place(ends.destination),
            trip.approach.to_string(),
            trip.ride.map_or("no way".to_owned(), |steps| steps.to_string()),
            trip.fuel_after.map_or("-".to_owned(), |fuel| fuel.to_string()),
        ]
    }
}

#[cfg(test)]
mod tests {
    use gridbench_generators::Recipe;

    use super::*;

    #[test]
    fn a_large_city_keeps_the_legs_of_its_last_trip_alone() {
        let recipe = Recipe::default().family("serpentine".parse().unwrap());
        let city = recipe.size(crate::Size::of(40, 40)).generate().unwrap();
        let story = Story::of(&city);
        let kept = story.legs.iter().map(|legs| legs.ride.capacity() + legs.approach.capacity());
        assert_eq!(kept.take_while(|&cells| cells == 0).count(), 39);
        assert!(story.driven.open_count() > story.legs[39].ride.len());
    }
}
