//! Cities of any size: trip by trip for as long as that may be the cheaper way, and then all at once.
//!
//! All at once, the rides can share an index or threads, but that work is lost if the taxi stops early.
//! So the trips are first driven in order, within an allowance. With a full tank that is their share
//! of what all at once would cost, and the first few decide. With little fuel it is half of that cost,
//! so that running dry wastes no more than twice the work that was needed.

use gridbench_core::Tuning;
use gridbench_distances::{Rival, Searcher, is_worth_threads};
use gridbench_grid::with_bit_instructions;
use gridbench_search::cost::QUEUE_CELL;
use gridbench_search::tree::has_counts_of_tree;

use super::pickups::Pickups;
use super::tree;
use crate::{Passenger, Problem, Taxi, fuel_after};

/// The trips that make a fair sample of what the others cost.
const SAMPLE: u64 = 4;
/// Work that costs more than this many fields is begun only once a field shows nobody cut off.
const FIELDS_AT_RISK: u64 = 8;

/// The fuel at the end, unless the taxi stops early.
pub(super) fn drive(input: &Taxi, tuning: Tuning) -> Option<u64> {
    let (grid, passengers, level) = (input.grid(), input.passengers(), tuning.level);
    let mut searcher = Searcher::new(grid, tuning);
    let (roads, may_be_tree) =
        with_bit_instructions!(level, (grid.open_count() as u64, has_counts_of_tree(grid)));
    let (count, index_cost) = (passengers.len() as u64, searcher.index_cost(passengers.len()));
    // In a tree, searches for the pick-ups cover each cell many times as the passengers thin out.
    let searched = index_cost + 2 * roads * QUEUE_CELL * u64::from(count.ilog2());
    let tree_cost = Some(tree::cost(roads, count)).filter(|&it| may_be_tree && it < searched);
    let mut rival =
        Rival { cost: tree_cost.unwrap_or(index_cost), hard_search: searcher.hard_search_cost() };
    let (mut tree_is_next, mut is_first_guess) = (tree_cost.is_some(), true);

    let (mut pickups, mut fuel) = (Pickups::new(input, tuning), input.fuel());
    for done in 0..count {
        let (index, approach) = pickups.next()?;
        let Passenger { start, destination } = passengers[index];
        (u64::from(approach + start.manhattan(destination)) <= fuel).then_some(())?;
        // Approaches that burn more than the city has cells are most of a whole route.
        let (left, is_full) = (count - done, fuel >= roads);
        let ride = loop {
            let spent = searcher.spent() + if tree_is_next { pickups.spent() } else { 0 };
            let budget = if is_full {
                rival.budget(done, left, spent)
            } else {
                (rival.cost / 2).saturating_sub(spent)
            };
            let searches = spent / done.max(1) * left;
            let wants_threads = !tree_is_next
                && done >= SAMPLE
                && (is_full || spent > searches / 2)
                && is_worth_threads(tuning, searches);
            if !wants_threads && let Ok(ride) = searcher.distance_within(start, destination, budget)
            {
                break ride?;
            } else if std::mem::take(&mut tree_is_next) {
                match tree::drive(input, level) {
                    Some(fuel) => return fuel,
                    None => rival.cost = index_cost,
                }
            } else if !wants_threads && !is_full && std::mem::take(&mut is_first_guess) {
                // That guess can be far too low, and a stop would then lose far more than twice.
                rival.cost = rival.cost.saturating_add(searcher.rest_of_index_cost(left as usize));
            } else {
                let cost = if wants_threads { searches.min(rival.cost) } else { rival.cost };
                return drive_the_rest(input, searcher, pickups, (index, approach), fuel, cost);
            }
        };
        fuel = fuel_after(fuel, approach, ride)?;
    }
    Some(fuel)
}

/// Drives the trip that has just been `picked` and all after it. Their rides `cost` about so much.
fn drive_the_rest(
    input: &Taxi,
    mut searcher: Searcher,
    pickups: Pickups,
    picked: (usize, u32),
    fuel: u64,
    cost: u64,
) -> Option<u64> {
    let (size, passengers) = (input.grid().size(), input.passengers());
    if cost > FIELDS_AT_RISK * searcher.field_cost() {
        let field = searcher.field(&[input.position()]);
        let mut ends = passengers.iter().flat_map(|it| [it.start, it.destination]);
        ends.all(|pos| field[size.index(pos)] != u32::MAX).then_some(())?;
    }
    let mut left = 0;
    let ride = |(index, &Passenger { start, destination })| {
        let is_waiting = pickups.waiting.contains(start);
        left += usize::from(is_waiting);
        (start, if is_waiting || index == picked.0 { destination } else { start })
    };
    let pairs: Vec<_> = passengers.iter().enumerate().map(ride).collect();
    let order = || Some(pickups.take(left).collect::<Vec<_>>()).filter(|order| order.len() == left);
    let (order, rides) = if is_worth_threads(searcher.tuning(), cost) {
        rayon::join(order, || searcher.distances(&pairs))
    } else {
        (order(), searcher.distances(&pairs))
    };
    let mut trips = std::iter::once(picked).chain(order?);
    trips.try_fold(fuel, |fuel, (index, approach)| fuel_after(fuel, approach, rides[index]?))
}
