//! Cities whose roads are one tree, where nothing needs a search of the map.
//!
//! A ride is a look-up: `depth(a) + depth(b) - 2 * depth(fork)`, where the *fork* of two cells is their
//! lowest common ancestor. For the pick-ups, the passengers are listed in depth-first order. Going
//! along that list from the taxi, in either direction, the fork with the taxi can only rise towards
//! the root. So two numbers bound the approach to everyone in a range: the taxi's fork with the
//! range's nearer end, and the least depth within it. A segment tree holds the ranges, and most are
//! skipped whole.

use gridbench_core::Tuning;
use gridbench_grid::with_bit_instructions;
use gridbench_search::methods::TREE;
use gridbench_search::tree::{Tree, has_counts_of_tree};

use crate::{Passenger, Pos, Problem, Taxi, fuel_after};

/// Longer than any path.
const FAR: u32 = 1 << 28;
/// The depth of a passenger who has left. An approach to them would be longer than [`FAR`].
const GONE: u32 = 2 * FAR;

/// The nanoseconds of walking the tree and setting its look-ups up, for an open cell.
const CELL: u64 = 10;
/// The nanoseconds of a whole trip.
const TRIP: u64 = 250;

/// The nanoseconds of the whole drive, unless the counts of the city show that it is no tree.
pub(super) fn price(input: &Taxi, tuning: Tuning) -> Option<u64> {
    let (grid, trips) = (input.grid(), input.passengers().len() as u64);
    with_bit_instructions!(tuning.level, {
        (tuning.allows(TREE) && has_counts_of_tree(grid))
            .then(|| grid.open_count() as u64 * CELL + trips * TRIP)
    })
}

/// The outer `None` means that the city is not one tree. Inside is the fuel at the end, or `None`
/// if the taxi stops early.
pub(super) fn drive(input: &Taxi, tuning: Tuning) -> Option<Option<u64>> {
    let fuel = with_bit_instructions!(tuning.level, build_and_drive(input));
    tuning.note(TREE, input.grid().size().cells() as u64, fuel.is_some());
    fuel
}

#[inline(always)]
fn build_and_drive(input: &Taxi) -> Option<Option<u64>> {
    Some(drive_on(&Tree::new(input.grid())?, input))
}

#[inline(always)]
fn drive_on(tree: &Tree, input: &Taxi) -> Option<u64> {
    let (mut waiting, mut taxi, mut fuel) =
        (Waiting::new(tree, input), input.position(), input.fuel());
    for _ in input.passengers() {
        let Nearest { approach, at, .. } = waiting.nearest(tree, taxi);
        waiting.remove(at);
        let passenger = input.passengers()[waiting.list[at].passenger as usize];
        taxi = passenger.destination;
        fuel = fuel_after(fuel, approach, tree.distance(passenger.start, taxi))?;
    }
    Some(fuel)
}

struct Entry {
    /// The place of their start in depth-first order.
    place: u32,
    start: Pos,
    /// An index into the input's passengers.
    passenger: u32,
}

/// A range of the list.
#[derive(Clone, Copy)]
struct Node {
    /// The least depth of those who still wait.
    least_depth: u32,
    /// The depth of the fork of its first and its last start.
    whole_fork: u32,
    /// The depth of the fork of the two starts on either side of its middle.
    middle_fork: u32,
}

/// The passengers in depth-first order, with a segment tree over them.
struct Waiting {
    list: Vec<Entry>,
    /// Node 1 is the whole list, and the halves of node `i` are `2 * i` and `2 * i + 1`.
    nodes: Vec<Node>,
    /// The node of the first entry alone.
    first_leaf: usize,
}

/// The best passenger so far. The fields compare in the order of the problem's tie-break.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Nearest {
    approach: u32,
    start: Pos,
    /// Their place in the list.
    at: usize,
}

/// A search along the list in one direction.
struct Sweep<'a> {
    waiting: &'a Waiting,
    taxi_depth: u32,
    /// Which child of a node the sweep meets first: 0 going forwards, and 1 going backwards.
    near_half: usize,
    best: Nearest,
}

impl Waiting {
    #[inline(always)]
    fn new(tree: &Tree, input: &Taxi) -> Self {
        let entry = |(it, passenger): (&Passenger, u32)| Entry {
            place: tree.place(it.start),
            start: it.start,
            passenger,
        };
        let mut list: Vec<_> = input.passengers().iter().zip(0..).map(entry).collect();
        list.sort_unstable_by_key(|entry| entry.place);
        let first_leaf = list.len().next_power_of_two();
        let empty = Node { least_depth: GONE, whole_fork: 0, middle_fork: 0 };
        let mut nodes = vec![empty; 2 * first_leaf];
        for (at, entry) in list.iter().enumerate() {
            let (leaf, depth) = (first_leaf + at, tree.depth(entry.place));
            nodes[leaf] = Node { least_depth: depth, whole_fork: depth, middle_fork: depth };
            if at > 0 {
                let parted_by = leaf >> (leaf.trailing_zeros() + 1);
                nodes[parted_by].middle_fork = tree.fork_depth(list[at - 1].place, entry.place);
            }
        }
        for node in (1..first_leaf).rev() {
            let (first, second) = (nodes[2 * node], nodes[2 * node + 1]);
            let node = &mut nodes[node];
            node.least_depth = first.least_depth.min(second.least_depth);
            node.whole_fork = first.whole_fork.min(node.middle_fork).min(second.whole_fork);
        }
        Self { list, nodes, first_leaf }
    }

    /// Notes that the passenger `at` this place of the list has left.
    fn remove(&mut self, at: usize) {
        let (mut node, mut least) = (self.first_leaf + at, GONE);
        while node > 0 && self.nodes[node].least_depth != least {
            self.nodes[node].least_depth = least;
            least = least.min(self.nodes[node ^ 1].least_depth);
            node /= 2;
        }
    }

    /// The nearest passenger. Someone must still wait.
    #[inline(always)]
    fn nearest(&self, tree: &Tree, taxi: Pos) -> Nearest {
        let place = tree.place(taxi);
        let after = self.list.partition_point(|entry| entry.place < place);
        let best = Nearest { approach: FAR, start: taxi, at: 0 };
        let mut sweep = Sweep { waiting: self, taxi_depth: tree.depth(place), near_half: 0, best };
        for (near_half, at) in [(0, after), (1, after.wrapping_sub(1))] {
            if let Some(entry) = self.list.get(at) {
                sweep.near_half = near_half;
                sweep.run(self.first_leaf + at, tree.fork_depth(place, entry.place));
            }
        }
        sweep.best
    }
}

impl Sweep<'_> {
    /// Searches ever larger ranges, from the leaf `node` on. Here and below, `fork` is the depth of
    /// the taxi's fork with the near end of `node`.
    fn run(&mut self, mut node: usize, mut fork: u32) {
        while self.taxi_depth - fork <= self.best.approach {
            self.search(node, fork);
            fork = fork.min(self.waiting.nodes[node].whole_fork);
            while node > 1 && node % 2 != self.near_half {
                node /= 2;
            }
            if node == 1 {
                return;
            }
            (node, fork) = (node ^ 1, fork.min(self.waiting.nodes[node / 2].middle_fork));
        }
    }

    /// No approach to a passenger of `node` is shorter than this. For a leaf it is exact.
    #[inline]
    fn bound(&self, node: usize, fork: u32) -> u32 {
        self.taxi_depth - fork + self.waiting.nodes[node].least_depth.saturating_sub(fork)
    }

    #[inline]
    fn search(&mut self, node: usize, fork: u32) {
        let approach = self.bound(node, fork);
        if approach > self.best.approach {
            return;
        }
        match node.checked_sub(self.waiting.first_leaf) {
            Some(at) => {
                self.best =
                    self.best.min(Nearest { approach, start: self.waiting.list[at].start, at });
            }
            None => self.search_halves(node, fork),
        }
    }

    /// The more promising half goes first, so that the other can often be skipped.
    fn search_halves(&mut self, node: usize, fork: u32) {
        let (nodes, near) = (&self.waiting.nodes, 2 * node + self.near_half);
        let far_fork = fork.min(nodes[near].whole_fork).min(nodes[node].middle_fork);
        let mut halves = [(near, fork), (near ^ 1, far_fork)];
        if self.bound(near ^ 1, far_fork) < self.bound(near, fork) {
            halves.reverse();
        }
        for (half, fork) in halves {
            self.search(half, fork);
        }
    }
}
