//! Which inputs a solution must get right, and how one is shrunk.

use std::collections::HashSet;

use gridbench_definition::Scope;
use gridbench_definition::edit::{Edit, fills, halvings, moves, pieces, square_cuts};
use gridbench_definition::maps::{closed_count, coordinate_sum};
use gridbench_definition::stress::{CELLS_AN_ITEM, Mistake, Stress, Weight};
use gridbench_generators::Rng;

use super::fuel::{least_fuel, pickups, with_fuel};
use super::inputs;
use super::mistakes::MISTAKES;
use crate::{Passenger, Pos, Problem, Size, Taxi};

/// With more positions than this, lower coordinates would make nothing clearer.
const MOST_MARKS_MOVED: usize = 17;

impl Stress for Taxi {
    const MISTAKES: &'static [Mistake<Self>] = MISTAKES;

    /// Only a map that is over the judge's size may have more than the judge's fuel.
    fn is_within(&self, scope: &Scope) -> bool {
        self.suits_judge() || self.grid().size().rows() > scope.judge.rows()
    }

    fn random(size: Size, scope: &Scope, rng: &mut Rng) -> Option<Self> {
        inputs::random(square(size), scope, rng)
    }

    fn extremes(size: Size, rng: Rng) -> impl Iterator<Item = (&'static str, Self)> + Send {
        inputs::extremes(square(size), rng)
    }

    fn weight(&self) -> Weight {
        Weight {
            bulk: self.grid().size().cells() + CELLS_AN_ITEM * self.passengers().len(),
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
            [Edit::SkipItems(length)].into_iter().chain(pieces(count, length).map(Edit::DropItems))
        });
        let marks = Some(marks(self)).filter(|marks| marks.len() <= MOST_MARKS_MOVED);
        let places =
            square_cuts(size).chain(fills(size, true)).chain(moves(marks.unwrap_or_default()));
        round_fuels(self)
            .map(|value| Edit::SetNumber { index: 0, value })
            .chain(drops)
            .chain(places)
    }

    fn mutation(&self, rng: &mut Rng) -> Edit {
        Edit::random(self.grid(), 1 + 2 * self.passengers().len(), rng)
    }

    fn edited(&self, edit: &Edit, _: &Scope) -> Option<Self> {
        let mut marks = marks(self);
        let grid = edit.apply(self.grid(), &mut marks)?;
        let (mut taxi, mut dropped) = (marks[0], HashSet::<usize>::new());
        match edit {
            Edit::SetNumber { value, .. } => return with_fuel(self, *value),
            Edit::DropItems(trips) => {
                dropped.extend(&trip_order(self)[trips.start as usize..trips.end as usize]);
            }
            Edit::SkipItems(count) => {
                let skipped = &trip_order(self)[..*count as usize];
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

/// The passengers' indices in the order of their trips, and then of those who get none.
fn trip_order(input: &Taxi) -> Vec<usize> {
    let mut turns = vec![usize::MAX; input.passengers().len()];
    for (turn, (passenger, _)) in pickups(input).enumerate() {
        turns[passenger] = turn;
    }
    let mut order: Vec<_> = (0..turns.len()).collect();
    order.sort_by_key(|&passenger| turns[passenger]);
    order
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
