//! A small weighted graph from which the distance between any two cells of junctions can be found.
//!
//! Its vertices, the *stops*, are cells of junctions: those at the outermost columns of each
//! corridor, and every cell that a straight corridor joins to another stop. Edges join a stop to
//! the next along its junction, and to the stop at the other end of its corridor.
//!
//! ```text
//! o - o - o - - o . .        a junction, with four stops
//! |   | # |     |            two straight corridors
//! o - o - o - o-o - o        a junction: the stop that is second from the right ...
//! # # # # # # |     |        ... comes from a corridor below, and is then carried up
//! ```
//!
//! Why the stops are enough: take a shortest path between two cells of junctions that steps
//! sideways only when it must. It starts straight down (or up) one column. The first corridor that
//! forces it sideways puts it on a stop, and from there it follows edges. Trace that stop's column
//! back towards the start: each corridor on the way has a stop in that column, or has an outermost
//! column nearer to the path. So the straight start can slide over onto stops at no cost, and it is
//! enough to enter the graph at the nearest stop on either side.
//!
//! The only other case is a path that meets no stop at all. Both its ends then lie in one
//! *channel*, an open rectangle between two columns of stops, so its length is the Manhattan
//! distance.

use gridbench_grid::Size;
use gridbench_grid::bits::{Bits, Ranks, low_bits, ones};

use crate::passage::Passage;
use crate::runs::{Cell, Runs};

/// Returns the cells that are stops, numbered in reading order. Their count tells what the graph
/// would cost, before it is built.
#[inline(always)]
pub(crate) fn find_stops(size: Size, corridors: &[Passage]) -> Ranks {
    let mut stops = Bits::zeros(size.cells());
    for &Passage { door, offset, .. } in corridors {
        for cell in [door.first, door.last, door.first + offset, door.last + offset] {
            stops.words_mut()[cell as usize / 64] |= 1 << (cell % 64);
        }
    }
    // Copy each stop through the straight corridors: downwards in one pass, and upwards in another.
    let is_wide = |corridor: &&Passage| corridor.door.last - corridor.door.first > 1;
    for &Passage { door, offset, .. } in corridors.iter().filter(is_wide) {
        copy(&mut stops, door.first, door.first + offset, door.last - door.first);
    }
    for &Passage { door, offset, .. } in corridors.iter().rev().filter(is_wide) {
        copy(&mut stops, door.first + offset, door.first, door.last - door.first);
    }
    Ranks::new(stops.words())
}

/// Adds the `width` cells at `from` to those at `to`.
#[inline(always)]
fn copy(cells: &mut Bits, from: Cell, to: Cell, width: Cell) {
    for done in (0..width).step_by(64) {
        let stops = cells.window((from + done) as usize) & low_bits((width - done) as u32);
        cells.insert((to + done) as usize, stops);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub(crate) cell: Cell,
    /// The channel to its right, named after the stop at that channel's top left.
    pub(crate) channel: u32,
}

/// The way to a neighbouring stop.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) to: u32,
    pub(crate) steps: u32,
}

pub(crate) struct Graph {
    pub(crate) size: Size,
    pub(crate) stops: Vec<Stop>,
    /// For each stop: left, right and two corridors. A missing edge leads to the stop itself.
    pub(crate) edges: Vec<[Edge; 4]>,
}

impl Graph {
    /// Returns the graph on the stops that have these `numbers`.
    #[inline(always)]
    pub(crate) fn new(size: Size, runs: &Runs, corridors: &[Passage], numbers: &Ranks) -> Self {
        let mut stops = vec![Stop { cell: 0, channel: 0 }; numbers.count];
        let mut edges = vec![[Edge { to: 0, steps: 0 }; 4]; numbers.count];
        let (mut number, mut left) = (0, (usize::MAX, 0));
        for word in 0..size.cells().div_ceil(64) {
            for bit in ones(numbers.word(word)) {
                let cell = 64 * word as Cell + bit as Cell;
                let junction = runs.of(cell);
                let (is_joined, steps) = (junction == left.0, cell.abs_diff(left.1));
                let before = number - u32::from(is_joined);
                stops[number as usize] = Stop { cell, channel: number };
                edges[number as usize] = [Edge { to: number, steps }; 4];
                edges[number as usize][0].to = before;
                edges[before as usize][1] = Edge { to: number, steps };
                (number, left) = (number + 1, (junction, cell));
            }
        }
        for &Passage { door, steps, offset } in corridors {
            let (first, last) =
                (numbers.latest(door.first as u32), numbers.latest(door.last as u32));
            for (near, far) in (first..last + 1).zip(numbers.latest((door.first + offset) as u32)..)
            {
                for (from, to) in [(near, far), (far, near)] {
                    let edges = &mut edges[from as usize];
                    edges[2 + usize::from(edges[2].to != from)] = Edge { to, steps };
                }
                if near < last {
                    stops[far as usize].channel = stops[near as usize].channel;
                }
            }
        }
        Self { size, stops, edges }
    }

    /// Returns the greatest depth of a spanning forest, in steps. No distance between two stops is
    /// more than twice that.
    pub(crate) fn spanning_depth(&self) -> u64 {
        let count = self.stops.len();
        let (mut is_unseen, mut queue) = (vec![true; count], vec![(0, 0u32); count + 1]);
        let (mut next, mut reached, mut deepest) = (0, 0, 0);
        for root in 0..count {
            queue[reached] = (root as u32, 0);
            reached += usize::from(std::mem::take(&mut is_unseen[root]));
            while next < reached {
                let (stop, depth) = queue[next];
                for edge in &self.edges[stop as usize] {
                    queue[reached] = (edge.to, depth + edge.steps);
                    reached += usize::from(std::mem::take(&mut is_unseen[edge.to as usize]));
                }
                (next, deepest) = (next + 1, deepest.max(depth));
            }
        }
        deepest.into()
    }
}
