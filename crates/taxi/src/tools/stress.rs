//! Start Taxi as a subject.

mod inputs;
mod zoo;

use std::collections::HashSet;

use gridbench_generators::Dice;
use gridbench_problems::taxi::{MAX_FUEL, Passenger, least_fuel, route};
use gridbench_problems::{Pos, Problem, Size, Taxi};

use crate::edit::{Edit, fills, halvings, moves, pieces, square_cuts};
use crate::maps::{closed_count, coordinate_sum};
use crate::subject::Weight;
use crate::{Mistake, Scope, Subject};

/// One more passenger is about as much to trace as this many more cells.
const CELLS_A_PASSENGER: usize = 8;
/// With more positions than this, lower coordinates would make nothing clearer.
const MOST_MARKS_MOVED: usize = 17;

impl Subject for Taxi {
    const ZOO: &'static [Mistake<Self>] = zoo::ZOO;

    /// Only a map that is over the judge's size may have more than the judge's fuel.
    fn is_within(&self, scope: &Scope) -> bool {
        scope.has_room_for(self) && (self.suits_judge() || !Scope::default().has_room_for(self))
    }

    fn random(size: Size, scope: &Scope, dice: &mut Dice) -> Option<Self> {
        inputs::random(square(size), scope, dice)
    }

    fn extremes(size: Size, dice: Dice) -> impl Iterator<Item = (&'static str, Self)> + Send {
        inputs::extremes(square(size), dice)
    }

    fn weight(&self) -> Weight {
        Weight {
            bulk: self.grid().size().cells() + CELLS_A_PASSENGER * self.passengers().len(),
            clutter: closed_count(self.grid()) + usize::from(shortfall(self).is_some()),
            numbers: self.fuel() + coordinate_sum(marks(self)),
        }
    }

    fn is_small(&self) -> bool {
        self.grid().size().rows() <= 5 && self.passengers().len() <= 3
    }

    fn simplifications(&self) -> impl Iterator<Item = Edit> + Send {
        let (size, count) = (self.grid().size(), self.passengers().len() as u32);
        let drops = halvings(count).flat_map(move |length| {
            [Edit::SkipTrips(length)].into_iter().chain(pieces(count, length).map(Edit::DropTrips))
        });
        let marks = Some(marks(self)).filter(|marks| marks.len() <= MOST_MARKS_MOVED);
        let places =
            square_cuts(size).chain(fills(size, true)).chain(moves(marks.unwrap_or_default()));
        round_fuels(self).map(Edit::Fuel).chain(drops).chain(places)
    }

    fn mutation(&self, dice: &mut Dice) -> Edit {
        Edit::random(self.grid(), 1 + 2 * self.passengers().len(), dice)
    }

    fn edited(&self, edit: &Edit, _: &Scope) -> Option<Self> {
        let mut marks = marks(self);
        let grid = edit.apply(self.grid(), &mut marks)?;
        let (mut taxi, mut dropped) = (marks[0], HashSet::<usize>::new());
        match edit {
            Edit::Fuel(fuel) => return with_fuel(self, *fuel),
            Edit::DropTrips(trips) => {
                dropped.extend(&trip_order(self)?[trips.start as usize..trips.end as usize]);
            }
            Edit::SkipTrips(count) => {
                let skipped = &trip_order(self)?[..*count as usize];
                taxi = self.passengers()[*skipped.last()?].destination;
                dropped.extend(skipped);
            }
            _ => {}
        }
        // A cut can put two starts, or a start and its destination, on one cell.
        let mut starts = HashSet::new();
        let passengers = (marks[1..].chunks(2).enumerate())
            .filter(|(index, it)| {
                !dropped.contains(index) && it[0] != it[1] && starts.insert(it[0])
            })
            .map(|(_, it)| Passenger { start: it[0], destination: it[1] });
        let edited = Self::new(grid, taxi, self.fuel(), passengers.collect()).ok()?;
        keep_margin(self, edited)
    }
}

fn square(size: Size) -> Size {
    let side = size.rows().min(size.cols());
    Size::of(side, side)
}

/// The taxi, and then each passenger's start and destination.
fn marks(input: &Taxi) -> Vec<Pos> {
    let ends = input.passengers().iter().flat_map(|it| [it.start, it.destination]);
    [input.position()].into_iter().chain(ends).collect()
}

fn with_fuel(input: &Taxi, fuel: u64) -> Option<Taxi> {
    Taxi::new(input.grid().clone(), input.position(), fuel, input.passengers().to_vec()).ok()
}

/// The passengers' indices in the order of their trips, and then of those who get none.
fn trip_order(input: &Taxi) -> Option<Vec<usize>> {
    let mut turns = vec![usize::MAX; input.passengers().len()];
    for (turn, trip) in route(&with_fuel(input, MAX_FUEL)?, drop).trips.iter().enumerate() {
        turns[trip.passenger] = turn;
    }
    let mut order: Vec<_> = (0..turns.len()).collect();
    order.sort_by_key(|&passenger| turns[passenger]);
    Some(order)
}

/// How much fuel is lacking, unless there is some to spare or no amount would do.
fn shortfall(input: &Taxi) -> Option<u64> {
    least_fuel(input)?.checked_sub(input.fuel())
}

/// A mistake about fuel shows only with just enough, or too little. Where the fuel was so before
/// an edit, it is so afterwards.
fn keep_margin(before: &Taxi, after: Taxi) -> Option<Taxi> {
    match shortfall(before).and_then(|lacking| Some(least_fuel(&after)? - lacking.min(1))) {
        Some(fuel) => with_fuel(&after, fuel),
        None => Some(after),
    }
}

/// 10, 20, 50, 100 and so on. They leave some to spare, so that a wrong route shows as a wrong
/// number, and not as a -1 that looks like a mistake about fuel.
fn round_fuels(input: &Taxi) -> impl Iterator<Item = u64> + use<> {
    let least = 2 * least_fuel(input).unwrap_or(0);
    let useful = least..=input.fuel().max(10 * least);
    let round = (1..18).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10u64.pow(zeros)));
    round.filter(move |fuel| useful.contains(fuel))
}
