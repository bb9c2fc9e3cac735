//! Splits the runs into junctions and pieces without a loop.
//!
//! Once the dead ends are peeled off, a run with three doors or more is a *junction*, and the runs
//! with two form *corridors* between junctions. (A lone loop gets one of its runs as a junction.)
//! Each wall that open cells surround makes at most two junctions, whatever its size and shape.
//!
//! Removing the junctions splits the map into *pieces*: corridors with their dead ends, dead ends
//! that hang on a junction, and whole islands without a loop. Each piece is a tree of runs with at
//! most two *exits* to junctions. So a shortest path either stays within one piece, or leaves the
//! start's piece by one of two exits and enters the goal's piece by one of two.

use gridbench_grid::bits::Ranks;
use gridbench_grid::simd::SimdLevel;
use gridbench_grid::{Grid, with_bit_instructions};

use crate::graph::find_stops;
use crate::passage::Passage;
use crate::peel::{Node, Peeled};
use crate::runs::{Cell, Runs, bytes_of};

/// The least degree of a junction. The run that is chosen on a lone loop is given this degree too.
const JUNCTION: u32 = 3;

/// A run's place in its piece. A junction counts as a piece of its own.
#[derive(Clone, Copy)]
pub(crate) struct Member {
    /// The run at the root of the piece.
    pub(crate) root: u32,
    /// The number of doors between this run and the root.
    pub(crate) depth: u32,
}

#[derive(Clone)]
pub(crate) struct Pieces {
    pub(crate) runs: Runs,
    /// Here the runs of corridors count as peeled too, towards the start of their corridor.
    pub(crate) peeled: Peeled,
    /// How many of the peeled runs are dead ends. They come first.
    dead_ends: usize,
    pub(crate) members: Vec<Member>,
    /// For each run, the ways to the junctions next to its piece; the same twice if there is one.
    /// It is empty if the map has no junction.
    pub(crate) exits: Vec<[Passage; 2]>,
    /// Each corridor, as the way from the junction at one end to that at the other. The straight
    /// ones start from the top, and are in the order of their top rows.
    pub(crate) corridors: Vec<Passage>,
}

impl Pieces {
    /// Returns the pieces of `grid`, and its [stops](find_stops) unless it has no loop.
    pub(crate) fn with_stops(grid: &Grid, level: SimdLevel) -> (Self, Option<Ranks>) {
        with_bit_instructions!(level, {
            let pieces = Self::new(grid);
            let has_loops = pieces.peeled.has_loops;
            let stops =
                if has_loops { Some(find_stops(grid.size(), &pieces.corridors)) } else { None };
            (pieces, stops)
        })
    }

    #[inline(always)]
    fn new(grid: &Grid) -> Self {
        let runs = Runs::new(grid);
        let peeled = Peeled::new(grid, &runs.numbers);
        let members = (0..runs.spans.len() as u32).map(|root| Member { root, depth: 0 }).collect();
        let (dead_ends, exits, corridors) = (peeled.order.len(), Vec::new(), Vec::new());
        let mut pieces = Self { runs, peeled, dead_ends, members, exits, corridors };
        if pieces.peeled.has_loops {
            pieces.exits = vec![[Passage::NOWHERE; 2]; pieces.members.len()];
            pieces.follow_corridors();
        }
        pieces.hang_peeled_runs();
        pieces
    }

    #[inline(always)]
    pub(crate) fn is_junction(&self, run: usize) -> bool {
        self.peeled.nodes[run].degree >= JUNCTION
    }

    /// Returns whether the island of `run` has a junction.
    #[inline(always)]
    fn has_exit(&self, run: usize) -> bool {
        self.exits.get(run).is_some_and(|exits| exits[0].leads_somewhere())
    }

    /// Follows each corridor once. Its runs are marked as peeled on the way, so that it is not
    /// found again from its other end.
    #[inline(always)]
    fn follow_corridors(&mut self) {
        // The second round finds the lone loops, which no junction leads to.
        for degrees in [JUNCTION..u32::MAX, 2..JUNCTION] {
            for run in 0..self.members.len() {
                let degree = &mut self.peeled.nodes[run].degree;
                if !degrees.contains(degree) {
                    continue;
                }
                *degree = JUNCTION;
                self.exits[run] = [Passage::stay(self.runs.spans[run]); 2];
                for step in [-self.runs.cols, self.runs.cols] {
                    for next in self.runs.neighbours(run, step) {
                        let degree = self.peeled.nodes[next].degree;
                        if degree == 2 || degree >= JUNCTION && next > run {
                            self.follow(run, next);
                        }
                    }
                }
            }
        }
    }

    /// Follows the corridor that leaves the junction `start` for its neighbour `run`.
    #[inline(always)]
    fn follow(&mut self, start: usize, mut run: usize) {
        let Self { runs, peeled: Peeled { nodes, order, .. }, exits, .. } = self;
        let (mut previous, known) = (start, order.len());
        let mut back = Passage::stay(runs.spans[start]);
        while let Node { degree: 2, neighbour } = nodes[run] {
            nodes[run] = Node { degree: 0, neighbour: previous as u32 };
            order.push(run as u32);
            back = back.entered_from(runs.spans[run], runs.step(run, previous));
            exits[run][0] = back;
            (previous, run) = (run, neighbour as usize ^ previous);
        }
        order[known..].reverse();
        let (mut onward, mut next) = (Passage::stay(runs.spans[run]), run);
        for run in order[known..].iter().map(|&run| run as usize) {
            onward = onward.entered_from(runs.spans[run], runs.step(run, next));
            (exits[run][1], next) = (onward, run);
        }
        self.corridors.push(onward.entered_from(runs.spans[start], runs.step(start, next)));
    }

    /// Gives each peeled run its piece, and each dead end its exits, from those of its parent.
    fn hang_peeled_runs(&mut self) {
        for (at, &run) in self.peeled.order.iter().enumerate().rev() {
            let (run, parent) = (run as usize, self.peeled.nodes[run as usize].neighbour as usize);
            if !self.is_junction(parent) {
                let Member { root, depth } = self.members[parent];
                self.members[run] = Member { root, depth: depth + 1 };
            }
            if at < self.dead_ends && self.has_exit(parent) {
                let (span, step) = (self.runs.spans[run], self.runs.step(run, parent));
                self.exits[run] = self.exits[parent].map(|exit| exit.entered_from(span, step));
            }
        }
    }

    /// Returns whether two open cells are in one piece.
    #[inline(always)]
    pub(crate) fn are_in_one_piece(&self, a: Cell, b: Cell) -> bool {
        self.members[self.runs.of(a)].root == self.members[self.runs.of(b)].root
    }

    /// Returns the steps between two cells of one piece without leaving it, door by door.
    #[inline(always)]
    pub(crate) fn walk(&self, from: Cell, to: Cell) -> u32 {
        let (mut deeper, mut other) = ((self.runs.of(from), from), (self.runs.of(to), to));
        let (mut sideways, mut doors) = (0, 0);
        while deeper.0 != other.0 {
            if self.members[deeper.0].depth < self.members[other.0].depth {
                (deeper, other) = (other, deeper);
            }
            let parent = self.peeled.nodes[deeper.0].neighbour as usize;
            let straight_on = deeper.1 + self.runs.step(deeper.0, parent);
            deeper = (parent, self.runs.spans[parent].nearest(straight_on));
            (sideways, doors) = (sideways + deeper.1.abs_diff(straight_on), doors + 1);
        }
        doors + sideways + deeper.1.abs_diff(other.1)
    }

    pub(crate) fn bytes(&self) -> usize {
        let Self { runs, peeled, members, exits, corridors, .. } = self;
        let graph = bytes_of(&peeled.nodes) + bytes_of(&peeled.order);
        runs.bytes() + graph + bytes_of(members) + bytes_of(exits) + bytes_of(corridors)
    }
}
