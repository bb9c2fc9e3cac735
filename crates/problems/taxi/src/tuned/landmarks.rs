//! Pick-ups by lower bounds, for a taxi that keeps coming back to ground that it has cleared.
//!
//! A search from there crosses all of that ground each time. The index gives the distance to one
//! passenger quickly, but there are thousands. So most are ruled out without a query, by the
//! triangle inequality: for any cell `landmark`,
//!
//! ```text
//! d(taxi, start) >= d(landmark, start) - d(landmark, taxi)
//! ```
//!
//! That is nearly exact if the landmark lies behind the taxi, as seen from the start (the idea of
//! Goldberg and Harrelson's ALT search, SODA 2005). The first four landmarks cost nothing: they are the
//! corners of the city, with distances that ignore walls, and give the Manhattan distance as a bound.
//! Where that rules out too few, places where the taxi has stood are added.
//!
//! The passengers are the leaves of a k-d tree. A node keeps each landmark's least distance to the
//! waiting passengers below that node, and so bounds them all at once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridbench_map::Index;
use gridbench_map::strategy::nearest::Targets;
use gridbench_search::nearest::Found;

use crate::{Pos, Size};

/// The number of landmarks that are corners of the city.
const CITY_CORNERS: usize = 4;
/// The most landmarks, corners included. A node's distances then fill one cache line.
const MOST_LANDMARKS: usize = 16;
/// The children of a node.
const FAN_OUT: usize = 4;
/// Longer than any path.
const FAR: i32 = 1 << 28;
/// The distance of a passenger who has left or is out of reach. Their bound is over [`FAR`].
const GONE: i32 = 2 * FAR;

/// A distance from each landmark, and 0 from those that are not chosen yet.
type Distances = [i32; MOST_LANDMARKS];

#[derive(Clone, Copy)]
struct Node {
    /// For each landmark, the least distance to a waiting passenger below this node.
    distances: Distances,
    /// The first start below it in reading order. For a leaf, its own.
    first: Pos,
}

/// A node that may hold the nearest passenger. The fields compare in the order of the tie-break.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// No approach to a passenger below it is shorter.
    bound: i32,
    first: Pos,
    /// The node is `tiers[tier][at]`.
    tier: u32,
    at: u32,
}

/// A k-d tree of the waiting passengers. One who has left is removed when a search reaches their
/// leaf.
pub(super) struct Landmarks {
    size: Size,
    /// The landmarks after the corners.
    places: Vec<Pos>,
    /// The nodes, from the leaves up to the root.
    tiers: Vec<Vec<Node>>,
    candidates: BinaryHeap<Reverse<Candidate>>,
    /// The index queries since the last landmark was added, not counting each search's first.
    /// Better bounds might have saved them.
    vain_questions: usize,
}

impl Landmarks {
    /// Builds the tree over `starts`, which must not be empty, in a city of that `size`.
    pub(super) fn new(size: Size, mut starts: Vec<Pos>) -> Self {
        arrange(&mut starts, true);
        let leaf = |&first: &Pos| Node { distances: from_corners(first), first };
        let mut landmarks = Self {
            size,
            places: Vec::new(),
            tiers: vec![starts.iter().map(leaf).collect()],
            candidates: BinaryHeap::new(),
            vain_questions: 0,
        };
        landmarks.build_upper_tiers();
        landmarks
    }

    /// The nearest `waiting` passenger, and the number of candidates that it took. It takes them in
    /// order of their bounds, until none can beat the best. After `most_steps` of them it gives up.
    pub(super) fn nearest(
        &mut self,
        index: &Index,
        taxi: Pos,
        waiting: &Targets,
        most_steps: u64,
    ) -> (Option<Found>, u64) {
        // A new landmark costs one query per passenger, so it is added once as many have been
        // wasted.
        if self.vain_questions > self.tiers[0].len()
            && CITY_CORNERS + self.places.len() < MOST_LANDMARKS
        {
            self.add_landmark(index, taxi, waiting);
        }
        let mut own = from_corners(taxi);
        for (own, &place) in own[CITY_CORNERS..].iter_mut().zip(&self.places) {
            *own = self.distance(index, place, taxi);
        }
        let (mut best, mut steps) = ((FAR, taxi), 0);
        self.candidates.clear();
        self.offer_children(self.tiers.len(), 0, &own, best);
        while let Some(Reverse(Candidate { bound, first, tier, at })) = self.candidates.pop()
            && (bound, first) < best
        {
            steps += 1;
            if steps > most_steps {
                return (None, steps);
            } else if tier > 0 {
                self.offer_children(tier as usize, at as usize, &own, best);
            } else if waiting.contains(first) {
                self.vain_questions += usize::from(best.0 < FAR);
                best = best.min((self.distance(index, taxi, first), first));
            } else {
                self.remove(at as usize);
            }
        }
        (Some((best.0 < FAR).then_some((best.1, best.0 as u32))), steps)
    }

    /// Queues the children of a node that may beat `best`. `own` is the taxi's distances from the
    /// landmarks.
    fn offer_children(&mut self, tier: usize, parent: usize, own: &Distances, best: (i32, Pos)) {
        let children = self.tiers[tier - 1].iter().enumerate().skip(FAN_OUT * parent).take(FAN_OUT);
        for (at, &Node { ref distances, first }) in children {
            let bound = distances.iter().zip(own).map(|(its, own)| its - own).fold(0, i32::max);
            if (bound, first) < best {
                let (tier, at) = (tier as u32 - 1, at as u32);
                self.candidates.push(Reverse(Candidate { bound, first, tier, at }));
            }
        }
    }

    fn remove(&mut self, mut at: usize) {
        self.tiers[0][at].distances = [GONE; MOST_LANDMARKS];
        for tier in 1..self.tiers.len() {
            at /= FAN_OUT;
            let children =
                self.tiers[tier - 1].chunks(FAN_OUT).nth(at).expect("a node has children");
            self.tiers[tier][at] = parent(children);
        }
    }

    fn add_landmark(&mut self, index: &Index, place: Pos, waiting: &Targets) {
        for at in 0..self.tiers[0].len() {
            let start = self.tiers[0][at].first;
            if waiting.contains(start) {
                self.tiers[0][at].distances[CITY_CORNERS + self.places.len()] =
                    self.distance(index, place, start);
            } else {
                self.tiers[0][at].distances = [GONE; MOST_LANDMARKS];
            }
        }
        self.places.push(place);
        self.vain_questions = 0;
        self.build_upper_tiers();
    }

    fn build_upper_tiers(&mut self) {
        self.tiers.truncate(1);
        while let Some(top) = self.tiers.last().filter(|top| top.len() > 1) {
            self.tiers.push(top.chunks(FAN_OUT).map(parent).collect());
        }
    }

    /// Asks the index.
    fn distance(&self, index: &Index, from: Pos, to: Pos) -> i32 {
        let cell = |pos| self.size.index(pos) as u32;
        index.distance(cell(from), cell(to)).min(GONE as u32) as i32
    }
}

/// The Manhattan distances from the corners, each less a constant that cancels in a bound.
fn from_corners(pos: Pos) -> Distances {
    let (row, col, mut distances) = (pos.row as i32, pos.col as i32, [0; MOST_LANDMARKS]);
    distances[..CITY_CORNERS].copy_from_slice(&[row + col, row - col, col - row, -row - col]);
    distances
}

fn parent(children: &[Node]) -> Node {
    let merge = |a: Node, b: &Node| Node {
        distances: std::array::from_fn(|at| a.distances[at].min(b.distances[at])),
        first: a.first.min(b.first),
    };
    children[1..].iter().fold(children[0], merge)
}

/// Puts `starts` in the order of a k-d tree: split by row, each part by column, and so on. The first
/// part's length is a power of two, so that the parts are the ranges of the nodes.
fn arrange(starts: &mut [Pos], by_row: bool) {
    if starts.len() > FAN_OUT {
        let middle = starts.len().next_power_of_two() / 2;
        starts.select_nth_unstable_by_key(middle, |pos| if by_row { pos.row } else { pos.col });
        let (first, second) = starts.split_at_mut(middle);
        arrange(first, !by_row);
        arrange(second, !by_row);
    }
}
