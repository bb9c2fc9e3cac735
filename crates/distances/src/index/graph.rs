//! A small weighted graph that has the distances between all the cells of junctions.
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
//! Take a shortest path between two cells of junctions that steps sideways only when it must. Once
//! a corridor has moved it, it is on a stop, and it goes on along edges. Before that it runs down
//! (or up) one column. Trace the corner that first moves it backwards: each corridor passes that
//! stop on, or has an outermost column nearer to the path. So the path can slide over to stops,
//! from the very start and at no cost, and it is enough to enter the graph at the nearest stop on
//! either side.
//!
//! That leaves a path that meets no stop at all. Both its ends then lie in one *channel*, an open
//! rectangle between two columns of stops, and their distance is the Manhattan distance.

use gridbench_grid::Size;
use gridbench_grid::bits::{Ranks, low_bits};

use super::bitmap::Bitmap;
use super::pieces::{Corridor, Pieces};

/// The cells that are stops. They tell what the graph would cost, before it is built.
pub(super) struct Stops {
    cells: Bitmap,
    /// Stops are numbered in reading order.
    pub(super) numbers: Ranks,
}

impl Stops {
    #[inline(always)]
    pub(super) fn new(pieces: &Pieces) -> Self {
        let mut cells = Bitmap::empty(pieces.open.size);
        for &Corridor { row_start, passage } in &pieces.corridors {
            for col in [passage.left, passage.right] {
                for cell in [row_start + col, passage.walk(col).0] {
                    cells.words[cell as usize / 64] |= 1 << (cell % 64);
                }
            }
        }
        // A column of stops grows downwards in one pass, and upwards in another.
        for corridor in &pieces.corridors {
            let (top, bottom, width) = corridor.ends();
            copy(&mut cells, top, bottom, width);
        }
        for corridor in pieces.corridors.iter().rev() {
            let (top, bottom, width) = corridor.ends();
            copy(&mut cells, bottom, top, width);
        }
        Self { numbers: Ranks::new(&cells.words), cells }
    }
}

/// Adds the `width` cells at `from` to those at `to`.
#[inline(always)]
fn copy(cells: &mut Bitmap, from: u32, to: u32, width: u32) {
    for done in (0..width).step_by(64) {
        let stops = cells.window((from + done) as usize) & low_bits(width - done);
        cells.insert((to + done) as usize, stops);
    }
}

impl Corridor {
    /// The leftmost cell at its start, that at its end, and its width.
    #[inline(always)]
    fn ends(&self) -> (u32, u32, u32) {
        let Self { row_start, passage } = *self;
        (row_start + passage.left, passage.walk(passage.left).0, passage.right - passage.left + 1)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub(super) cell: u32,
    /// The run that it is on.
    pub(super) junction: u32,
    /// The channel to its right, named after the stop at that channel's top left.
    pub(super) channel: u32,
    /// The first stop of its island.
    pub(super) island: u32,
}

/// The way to a neighbouring stop.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) to: u32,
    pub(super) steps: u32,
}

pub(super) struct Graph {
    pub(super) size: Size,
    numbers: Ranks,
    pub(super) stops: Vec<Stop>,
    /// For each stop: left, right and two corridors. A missing edge leads to the stop itself.
    pub(super) edges: Vec<[Edge; 4]>,
}

impl Graph {
    #[inline(always)]
    pub(super) fn new(pieces: &Pieces, Stops { cells, numbers }: Stops) -> Self {
        let mut stops: Vec<Stop> = Vec::with_capacity(numbers.count);
        let mut edges: Vec<[Edge; 4]> = Vec::with_capacity(numbers.count);
        for (cell, number) in cells.cells().zip(0..) {
            let junction = pieces.runs.numbers.latest(cell);
            let mut stop = Stop { cell, junction, channel: number, island: number };
            edges.push([Edge { to: number, steps: 0 }; 4]);
            if let Some(left) = stops.last().filter(|left| left.junction == junction) {
                let steps = cell - left.cell;
                edges[number as usize - 1][1] = Edge { to: number, steps };
                edges[number as usize][0] = Edge { to: number - 1, steps };
                stop.island = left.island;
            }
            stops.push(stop);
        }
        let mut graph = Self { size: cells.size, numbers, stops, edges };
        for corridor in &pieces.corridors {
            graph.add(corridor);
        }
        for number in 0..graph.stops.len() {
            graph.stops[number].island = graph.stops[graph.stops[number].island as usize].island;
        }
        graph
    }

    #[inline(always)]
    fn add(&mut self, corridor: &Corridor) {
        let ((start, end, width), steps) = (corridor.ends(), corridor.passage.steps);
        let (first, last) = (self.numbers.latest(start), self.numbers.latest(start + width - 1));
        let opposite = self.numbers.latest(end);
        for (near, far) in (first..last + 1).zip(opposite..) {
            for (from, to) in [(near, far), (far, near)] {
                let edges = &mut self.edges[from as usize];
                edges[2 + usize::from(edges[2].to != from)] = Edge { to, steps };
            }
            if near < last {
                self.stops[far as usize].channel = self.stops[near as usize].channel;
            }
        }
        let (a, b) = (self.island(first), self.island(opposite));
        self.stops[a.max(b) as usize].island = a.min(b);
    }

    /// While the graph is built, `island` is a union-find forest whose parents come first.
    #[inline(always)]
    fn island(&mut self, mut stop: u32) -> u32 {
        loop {
            let parent = self.stops[stop as usize].island;
            let grandparent = self.stops[parent as usize].island;
            if parent == grandparent {
                return parent;
            }
            (self.stops[stop as usize].island, stop) = (grandparent, grandparent);
        }
    }
}
