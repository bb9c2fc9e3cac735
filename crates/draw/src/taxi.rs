//! The taxi's trips, with the fuel after each, and what went wrong if the answer is -1.

use gridbench_problems::taxi::{self, Ending, Route, Trip};
use gridbench_problems::{Pos, Problem, Taxi};

use crate::ink::Ink;
use crate::picture::{Panel, place};
use crate::{Draw, Picture};

/// More trips get only the overview.
const MOST_STEPS: usize = 24;
/// On a larger map, or with longer numbers, waiting passengers are only coloured.
const LONGEST_NUMBERED_SIDE: u32 = 25;
const HIGHEST_NUMBER: usize = 99;

/// A route, as a list of *turns*: its trips, and one more if nobody who waits is in reach.
struct Story<'a> {
    input: &'a Taxi,
    route: Route,
}

impl Draw for Taxi {
    fn picture(&self) -> Picture<'_> {
        let story = Story { input: self, route: taxi::route(self) };
        let headline = format!("Answer {}: {}", story.route.answer(), story.ending());
        let mut picture =
            Picture::new(headline, self.grid(), [Ink::Road, Ink::Wall], story.overview());
        if story.turns() <= MOST_STEPS && story.is_numbered() {
            picture.steps = (0..story.turns()).map(|turn| story.panel(turn)).collect();
        }
        picture.table = story.table();
        picture
    }
}

impl Story<'_> {
    fn turns(&self) -> usize {
        self.route.trips.len() + usize::from(self.route.ending == Ending::PassengerCutOff)
    }

    fn is_numbered(&self) -> bool {
        self.input.grid().size().rows() <= LONGEST_NUMBERED_SIDE
            && self.input.passengers().len() <= HIGHEST_NUMBER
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
        let last = self.turns() - 1;
        let mut panel = self.panel(last);
        let mut driven = self.input.grid().clone();
        let earlier =
            self.route.trips[..last].iter().flat_map(|it| it.approach.iter().chain(&it.ride));
        // Each cell once: a long day drives over the same roads many times.
        let cells = earlier.copied().filter(|&pos| {
            let is_new = driven.is_open(pos);
            driven.set_open(pos, false);
            is_new
        });
        panel.tints.insert(0, (Ink::EarlierTrips, cells.collect()));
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
            panel.mark(pos, Ink::Failure);
        }
        panel.mark(self.taxi(turn), Ink::Taxi);
        if let Some((trip, ends)) = trip.zip(ends) {
            panel.mark(ends.start, Ink::Passenger);
            panel.mark(ends.destination, Ink::Destination);
            let legs = [(Ink::Approach, &trip.approach), (Ink::Ride, &trip.ride)];
            panel.lines.extend(legs.map(|(ink, leg)| (ink, leg.clone())));
            panel.lines.retain(|(_, leg)| leg.len() > 1);
        }
        if self.is_numbered() {
            self.waiting(turn)
                .for_each(|(number, at)| panel.label(at, Ink::Numbered, &number.to_string()));
        } else {
            panel.tints.push((Ink::Waiting, self.waiting(turn).map(|(_, start)| start).collect()));
        }
        panel
    }

    fn table(&self) -> Vec<String> {
        let header =
            ["trip", "passenger", "from", "to", "approach", "ride", "fuel"].map(str::to_owned);
        let mut start = <[String; 7]>::default();
        (start[0], start[6]) = ("start".to_owned(), self.input.fuel().to_string());
        let trips = self.route.trips.iter().zip(1..).map(|(trip, turn)| self.row(trip, turn));
        let rows: Vec<_> = [header, start].into_iter().chain(trips).collect();
        let widths: [_; 7] = std::array::from_fn(|column| {
            rows.iter().map(|row| row[column].len()).max().unwrap_or(0)
        });
        let aligned = |row: &[String; 7]| {
            let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}"));
            cells.collect::<Vec<_>>().join("  ")
        };
        rows.iter().map(aligned).collect()
    }

    fn row(&self, trip: &Trip, turn: usize) -> [String; 7] {
        let ends = self.input.passengers()[trip.passenger];
        let steps =
            |leg: &[Pos]| leg.len().checked_sub(1).map_or("no way".to_owned(), |it| it.to_string());
        [
            turn.to_string(),
            (trip.passenger + 1).to_string(),
            place(ends.start),
            place(ends.destination),
            steps(&trip.approach),
            steps(&trip.ride),
            trip.fuel_after.map_or("-".to_owned(), |fuel| fuel.to_string()),
        ]
    }
}
