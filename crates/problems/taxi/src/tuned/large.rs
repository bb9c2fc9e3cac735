//! Cities of any size. Rides are measured *trip by trip* while that may be cheaper, and then the
//! rest *all at once*, as one list.
//!
//! A list can share a tree, an index or threads, but that work is lost if the taxi stops early. So
//! the trips are first driven in order, each ride on a budget. With a full tank, a ride gets its
//! share of the list's estimated cost, so the first few rides decide. With little fuel, the rides
//! together get half that cost, so that running dry wastes no more than twice the work that was
//! needed.

use gridbench_core::Tuning;
use gridbench_distances::{Rival, Searcher, is_worth_threads};
use gridbench_grid::with_bit_instructions;
use gridbench_search::cost;
use gridbench_search::methods::{THREADS, TREE};
use gridbench_search::shape::Shape;

use super::pickups::Pickups;
use super::tree;
use crate::{Passenger, Problem, Taxi, fuel_after};

/// After this many rides, their mean cost is used as the estimate for the rest.
const SAMPLED_RIDES: u64 = 4;
/// If the list costs more than this many distance fields, one field first checks that nobody is cut
/// off.
const FIELDS_AT_RISK: u64 = 8;

/// What the solver does next. The number is the estimated [cost] of all at once, in nanoseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// Trip by trip, until the tree would have been cheaper.
    BeforeTree(u64),
    /// The whole drive again, by look-ups.
    Tree,
    /// Trip by trip, until the index would have been cheaper, by a low guess at its cost.
    BeforeIndex(u64),
    /// Builds the first part of the index, which gives a better guess.
    PriceIndex(u64),
    /// Trip by trip, against that better guess.
    BeforePricedIndex(u64),
    /// The rest of the rides as one list, and the pick-ups beside them.
    AllAtOnce(u64),
}

/// How far the taxi has come, trip by trip.
#[derive(Clone, Copy)]
struct Progress {
    done: u64,
    left: u64,
    /// The nanoseconds spent on searches that all at once would replace.
    spent: u64,
    /// Whether the fuel is at least the number of road cells, so that the taxi is unlikely to run
    /// dry.
    is_tank_full: bool,
}

/// The first stage. `roads` and `passengers` are counts, and `index` is the index's estimated cost.
fn first_stage(may_be_tree: bool, roads: u64, passengers: u64, index: u64) -> Stage {
    // The pick-up searches cover each road about twice every time the waiting passengers halve.
    let pickups = 2 * roads * u64::from(passengers.ilog2()) * cost::TARGET_CELL;
    match tree::cost(roads, passengers) {
        tree if may_be_tree && tree < index.saturating_add(pickups) => Stage::BeforeTree(tree),
        _ => Stage::BeforeIndex(index),
    }
}

/// What follows `stage` once a ride has overrun its budget.
fn after_overrun(stage: Stage, is_tank_full: bool) -> Stage {
    match stage {
        Stage::BeforeTree(_) => Stage::Tree,
        // The index may cost far more than guessed, which is all wasted if the taxi runs dry.
        Stage::BeforeIndex(cost) if !is_tank_full => Stage::PriceIndex(cost),
        Stage::BeforeIndex(cost) | Stage::BeforePricedIndex(cost) => Stage::AllAtOnce(cost),
        other => other,
    }
}

impl Progress {
    /// The nanoseconds that the next ride may cost.
    fn budget(self, rival: Rival) -> u64 {
        match self.is_tank_full {
            true => rival.budget(self.done, self.left, self.spent),
            false => (rival.cost / 2).saturating_sub(self.spent),
        }
    }

    /// The estimated cost of searching the remaining rides, which decides whether threads take
    /// them. It is `None` until enough rides are sampled and the taxi is likely to finish.
    fn searches_ahead(self) -> Option<u64> {
        let will_finish = self.is_tank_full || 2 * self.done > self.left;
        (self.done >= SAMPLED_RIDES && will_finish).then(|| self.spent / self.done * self.left)
    }
}

/// The fuel at the end, unless the taxi stops early.
pub(super) fn drive(input: &Taxi, tuning: Tuning) -> Option<u64> {
    let (grid, count) = (input.grid(), input.passengers().len());
    let mut pickups = Pickups::new(input, tuning);
    let next = pickups.next()?;
    let (roads, may_be_tree) = with_bit_instructions!(tuning.level, {
        let shape = Shape::of(grid);
        (shape.open, shape.loops_less_islands() == -1 && tuning.allows(TREE))
    });
    let mut searcher = Searcher::new(grid, tuning);
    let index = searcher.index_cost(count);
    let mut driver =
        Driver { input, tuning, roads, searcher, pickups, next, done: 0, fuel: input.fuel() };
    let mut stage = first_stage(may_be_tree, roads, count as u64, index);
    while driver.done < count {
        stage = match stage {
            Stage::BeforeTree(cost) | Stage::BeforeIndex(cost) | Stage::BeforePricedIndex(cost) => {
                driver.trip_by_trip(stage, cost)?
            }
            Stage::Tree => match tree::drive_in_tree(input, tuning) {
                Some(fuel) => return fuel,
                None => Stage::BeforeIndex(index),
            },
            Stage::PriceIndex(guess) => {
                let rest = driver.searcher.rest_of_index_cost(count - driver.done);
                Stage::BeforePricedIndex(guess.saturating_add(rest))
            }
            Stage::AllAtOnce(cost) => return driver.all_at_once(cost),
        };
    }
    Some(driver.fuel)
}

/// A taxi that has picked its next passenger.
struct Driver<'a> {
    input: &'a Taxi,
    tuning: Tuning,
    roads: u64,
    searcher: Searcher<'a>,
    pickups: Pickups<'a>,
    /// The index of that passenger, and the length of the approach.
    next: (usize, u32),
    /// The trips before this one, and the fuel after them.
    done: usize,
    fuel: u64,
}

impl Driver<'_> {
    /// Drives trip by trip while that is cheaper than `cost`, the estimate for all at once. Gives
    /// the next stage, or `None` if the taxi stops early.
    fn trip_by_trip(&mut self, stage: Stage, cost: u64) -> Option<Stage> {
        let passengers = self.input.passengers();
        let rival = Rival { cost, hard_search: self.searcher.hard_search_cost() };
        let is_before_tree = matches!(stage, Stage::BeforeTree(_));
        loop {
            let (Passenger { start, destination }, approach) =
                (passengers[self.next.0], self.next.1);
            (u64::from(approach + start.manhattan(destination)) <= self.fuel).then_some(())?;
            let progress = Progress {
                done: self.done as u64,
                left: (passengers.len() - self.done) as u64,
                spent: self.searcher.spent()
                    + if is_before_tree { self.pickups.spent() } else { 0 },
                is_tank_full: self.fuel >= self.roads,
            };
            if !is_before_tree
                && let Some(searches) = progress.searches_ahead()
                && is_worth_threads(self.tuning, searches)
            {
                return Some(Stage::AllAtOnce(searches.min(cost)));
            }
            let Ok(ride) =
                self.searcher.distance_within(start, destination, progress.budget(rival))
            else {
                return Some(after_overrun(stage, progress.is_tank_full));
            };
            self.fuel = fuel_after(self.fuel, approach, ride?)?;
            self.done += 1;
            if self.done == passengers.len() {
                return Some(stage);
            }
            self.next = self.pickups.next()?;
        }
    }

    /// Drives all the remaining trips. `cost` is the estimate for their rides, in nanoseconds.
    fn all_at_once(self, cost: u64) -> Option<u64> {
        let Self { input, tuning, mut searcher, pickups, next, done, fuel, .. } = self;
        let (size, passengers) = (input.grid().size(), input.passengers());
        if cost > FIELDS_AT_RISK * searcher.field_cost() {
            let field = searcher.field(&[input.position()]);
            let mut ends = passengers.iter().flat_map(|it| [it.start, it.destination]);
            ends.all(|pos| field[size.index(pos)] != u32::MAX).then_some(())?;
        }
        // A finished ride stays in the list with length 0, so that passenger indices still match.
        let ride = |(index, &Passenger { start, destination })| {
            let is_due = pickups.waiting.contains(start) || index == next.0;
            (start, if is_due { destination } else { start })
        };
        let pairs: Vec<_> = passengers.iter().enumerate().map(ride).collect();
        let left = passengers.len() - done;
        let order = std::iter::once(next).chain(pickups);
        if is_worth_threads(tuning, cost) {
            tuning.note(THREADS, 2, true);
            let (order, rides) =
                rayon::join(|| order.collect::<Vec<_>>(), || searcher.distances(&pairs));
            fuel_after_trips(fuel, order.into_iter(), left, &rides)
        } else {
            // The pick-ups come last, so that none is searched for after the taxi has stopped.
            fuel_after_trips(fuel, order, left, &searcher.distances(&pairs))
        }
    }
}

/// The fuel after the first `count` trips of `order`, if there are that many and none fails.
fn fuel_after_trips(
    fuel: u64,
    mut order: impl Iterator<Item = (usize, u32)>,
    count: usize,
    rides: &[Option<u32>],
) -> Option<u64> {
    rides.iter().all(Option::is_some).then_some(())?;
    (0..count).try_fold(fuel, |fuel, _| {
        let (index, approach) = order.next()?;
        fuel_after(fuel, approach, rides[index]?)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tree_is_planned_where_it_beats_the_index_and_the_searches() {
        let (roads, index) = (10_000, 50_000);
        let tree = tree::cost(roads, 100);
        assert_eq!(first_stage(true, roads, 100, index), Stage::BeforeTree(tree));
        assert_eq!(first_stage(false, roads, 100, index), Stage::BeforeIndex(index));
        assert_eq!(first_stage(true, roads, 1, index), Stage::BeforeIndex(index));
    }

    #[test]
    fn only_a_taxi_that_may_run_dry_prices_the_index_and_only_once() {
        assert_eq!(after_overrun(Stage::BeforeTree(9), false), Stage::Tree);
        assert_eq!(after_overrun(Stage::BeforeIndex(9), true), Stage::AllAtOnce(9));
        assert_eq!(after_overrun(Stage::BeforeIndex(9), false), Stage::PriceIndex(9));
        assert_eq!(after_overrun(Stage::BeforePricedIndex(9), false), Stage::AllAtOnce(9));
    }

    const FULL: Progress = Progress { done: 10, left: 1000, spent: 500, is_tank_full: true };
    const LOW: Progress = Progress { is_tank_full: false, ..FULL };

    #[test]
    fn a_full_tank_gives_a_ride_its_share_and_a_low_one_up_to_half() {
        let rival = Rival { cost: 100_000, hard_search: 50 };
        assert!((100..10_000).contains(&FULL.budget(rival)));
        assert_eq!(LOW.budget(rival), 49_500);
    }

    #[test]
    fn threads_wait_for_a_sample_and_for_a_taxi_that_will_finish() {
        assert_eq!(FULL.searches_ahead(), Some(50_000));
        assert_eq!(Progress { done: 1, ..FULL }.searches_ahead(), None);
        assert_eq!(LOW.searches_ahead(), None);
        assert_eq!(Progress { left: 10, ..LOW }.searches_ahead(), Some(500));
    }
}
