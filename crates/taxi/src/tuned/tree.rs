//! Cities whose roads are one tree, where nothing needs a search.
//!
//! A ride is a look-up. For a pick-up, the waiting passengers are kept in depth-first order. Going
//! along that list from the taxi, in either direction, the fork with the taxi can only rise towards
//! the root. Once the way to the fork alone is longer than the best approach, the rest are too far.
//! Those below a waiting passenger are passed over, or a long corridor would be read to its end.

use gridbench_grid::dispatch;
use gridbench_search::tree::Tree;

use crate::{Pos, Problem, SimdLevel, Taxi, fuel_after};

/// So few passengers are quicker to read than to pass over.
const FEW: usize = 8;

/// What it [costs](gridbench_search::cost). A pick-up may pass over, and its removal move, all
/// the others.
pub(super) fn cost(roads: u64, passengers: u64) -> u64 {
    10 * roads + passengers * (100 + passengers / 8)
}

/// The fuel at the end, if the taxi gets there; nothing at all if the city is not one tree.
pub(super) fn drive(input: &Taxi, level: SimdLevel) -> Option<Option<u64>> {
    dispatch!(level, _simd => Some(drive_on(&Tree::new(input.grid())?, input)))
}

#[derive(Clone, Copy)]
struct Waiting {
    place: u32,
    depth: u32,
    /// The depth of the fork with the one before in the list.
    fork_depth: u32,
    passenger: u32,
}

#[inline(always)]
fn drive_on(tree: &Tree, input: &Taxi) -> Option<u64> {
    let mut waiting = list(tree, input);
    let ends = ends(&waiting);
    let (mut taxi, mut fuel) = (input.position(), input.fuel());
    while !waiting.is_empty() {
        let (approach, at) = nearest(tree, input, &waiting, &ends, taxi);
        let taken = waiting.remove(at);
        if let Some(next) = waiting.get_mut(at) {
            next.fork_depth = next.fork_depth.min(taken.fork_depth);
        }
        let passenger = input.passengers()[taken.passenger as usize];
        taxi = passenger.destination;
        fuel = fuel_after(fuel, approach, tree.distance(passenger.start, taxi))?;
    }
    Some(fuel)
}

#[inline(always)]
fn list(tree: &Tree, input: &Taxi) -> Vec<Waiting> {
    let starts = input.passengers().iter().map(|passenger| tree.place(passenger.start));
    let mut waiting: Vec<_> = (starts.zip(0..))
        .map(|(place, passenger)| Waiting {
            place,
            depth: tree.depth(place),
            fork_depth: 0,
            passenger,
        })
        .collect();
    waiting.sort_unstable_by_key(|entry| entry.place);
    for at in 1..waiting.len() {
        waiting[at].fork_depth = tree.fork_depth(waiting[at - 1].place, waiting[at].place);
    }
    waiting
}

/// For each passenger, the place of the first who comes later in `waiting` and is not below them.
#[inline(always)]
fn ends(waiting: &[Waiting]) -> Vec<u32> {
    let (mut ends, mut above) = (vec![u32::MAX; waiting.len()], Vec::<&Waiting>::new());
    for entry in waiting {
        while let Some(left) = above.pop_if(|it| it.depth > entry.fork_depth) {
            ends[left.passenger as usize] = entry.place;
        }
        above.push(entry);
    }
    ends
}

/// The length of the approach, and the passenger's place in `waiting`, which is not empty.
#[inline(always)]
fn nearest(
    tree: &Tree,
    input: &Taxi,
    waiting: &[Waiting],
    ends: &[u32],
    taxi: Pos,
) -> (u32, usize) {
    let place = tree.place(taxi);
    let (depth, split) = (tree.depth(place), waiting.partition_point(|entry| entry.place < place));
    let start = |at: usize| input.passengers()[waiting[at].passenger as usize].start;
    let mut best = (u32::MAX, 0);
    // False once nobody behind this fork can be as near as the best.
    let mut offer = |at: usize, fork_depth: u32| {
        let approach = depth + waiting[at].depth - 2 * fork_depth;
        if approach < best.0 || approach == best.0 && start(at) < start(best.1) {
            best = (approach, at);
        }
        depth - fork_depth <= best.0
    };
    if let Some(first) = waiting.get(split) {
        let (mut at, mut fork_depth) = (split, tree.fork_depth(place, first.place));
        while offer(at, fork_depth) {
            let end = ends[waiting[at].passenger as usize];
            at += 1;
            if waiting.get(at + FEW).is_some_and(|it| it.place < end) {
                at += waiting[at..].partition_point(|it| it.place < end);
            }
            let Some(next) = waiting.get(at) else { break };
            fork_depth = fork_depth.min(next.fork_depth);
        }
    }
    if split > 0 {
        let (mut at, mut fork_depth) =
            (split - 1, tree.fork_depth(place, waiting[split - 1].place));
        while offer(at, fork_depth) && at > 0 {
            fork_depth = fork_depth.min(waiting[at].fork_depth);
            at -= 1;
        }
    }
    best
}
