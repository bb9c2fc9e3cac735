//! Splits the runs into junctions and pieces without a loop.
//!
//! Once the dead ends are peeled off, a run with three doors or more is a *junction*, and the runs
//! with two form *corridors* between junctions. (A lone loop gets one of its runs as a junction.)
//! Each wall that open cells surround makes at most two junctions, whatever its size and shape.
//!
//! Without the junctions the map falls into *pieces*: corridors with their dead ends, dead ends on
//! junctions, and whole islands. Each is a tree of runs with at most two *exits* to junctions. A
//! shortest path stays within one piece, or leaves its first and enters its last by an exit.

use gridbench_grid::{Grid, Pos};

use super::bitmap::Bitmap;
use super::passage::Passage;
use super::runs::{Door, Node, Runs};

/// The degree that marks a junction. Others have more.
const JUNCTION: u32 = 3;

/// A way between two junctions, or from one back to itself, that meets no other.
#[derive(Clone, Copy)]
pub(super) struct Corridor {
    /// The first cell of the row that it starts from. A straight corridor starts from the top.
    pub(super) row_start: u32,
    pub(super) passage: Passage,
}

/// A run's place in its piece. A junction counts as a piece of its own.
#[derive(Clone, Copy)]
pub(super) struct Member {
    /// The run at the root of the piece.
    pub(super) root: u32,
    /// The doors between the two.
    pub(super) depth: u32,
}

pub(super) struct Pieces {
    pub(super) open: Bitmap,
    open_count: usize,
    /// Here the runs of corridors count as peeled too, towards the start of their corridor.
    pub(super) runs: Runs,
    pub(super) members: Vec<Member>,
    /// For each run, the ways to the junctions next to its piece; the same twice if there is one.
    /// It is empty if the map has no junction.
    pub(super) exits: Vec<[Passage; 2]>,
    /// The straight ones are in the order of their top rows.
    pub(super) corridors: Vec<Corridor>,
}

impl Pieces {
    #[inline(always)]
    pub(super) fn new(grid: &Grid) -> Self {
        let open = Bitmap::open_cells(grid);
        let runs = Runs::new(&open);
        let members = (0..runs.nodes.len() as u32).map(|root| Member { root, depth: 0 }).collect();
        let mut pieces = Self {
            open,
            open_count: grid.open_count(),
            runs,
            members,
            exits: Vec::new(),
            corridors: Vec::new(),
        };
        if pieces.runs.peeled.len() < pieces.runs.doors.len() {
            pieces.exits = vec![[Passage::NOWHERE; 2]; pieces.members.len()];
            pieces.follow_corridors();
        }
        pieces.hang_peeled_runs();
        pieces
    }

    /// The run of the open cell `pos`.
    #[inline(always)]
    pub(super) fn run_of(&self, pos: Pos) -> usize {
        self.runs.numbers.latest(self.open.size.index(pos) as u32) as usize
    }

    /// The stretches of open cells within a column. Each has a cell more than it has steps.
    pub(super) fn vertical_runs(&self) -> usize {
        let steps: u32 = self.runs.doors.iter().map(|door| door.right - door.left + 1).sum();
        self.open_count - steps as usize
    }

    #[inline(always)]
    pub(super) fn is_junction(&self, run: usize) -> bool {
        self.runs.nodes[run].degree >= JUNCTION
    }

    /// Whether the island of `run` has a junction.
    #[inline(always)]
    pub(super) fn has_exit(&self, run: usize) -> bool {
        self.exits.get(run).is_some_and(|exits| exits[0].leads_somewhere())
    }

    /// Follows each corridor once: its runs are peeled on the way, which closes its far door.
    #[inline(always)]
    fn follow_corridors(&mut self) {
        for lone_loops in [false, true] {
            for number in 0..self.runs.doors.len() {
                let Door { upper, lower, .. } = self.runs.doors[number];
                let nodes = &mut self.runs.nodes;
                let degrees = [nodes[upper as usize].degree, nodes[lower as usize].degree];
                let (least, most) = (degrees[0].min(degrees[1]), degrees[0].max(degrees[1]));
                if lone_loops && least == 2 {
                    nodes[upper as usize].degree = JUNCTION;
                    self.follow(upper, number as u32);
                } else if !lone_loops && least > 0 && most >= JUNCTION {
                    self.follow(if degrees[0] >= JUNCTION { upper } else { lower }, number as u32);
                }
            }
        }
    }

    /// Follows the corridor that leaves the junction `start` by the door `first`.
    #[inline(always)]
    fn follow(&mut self, start: u32, first: u32) {
        let Runs { doors, nodes, peeled, .. } = &mut self.runs;
        let cols = self.open.size.cols();
        let row_start = |run: u32, door: &Door| (door.row + u32::from(run == door.lower)) * cols;
        let (mut previous, mut door, known) = (start, first, peeled.len());
        let first = &doors[first as usize];
        let mut run = first.upper ^ first.lower ^ start;
        while let Node { degree: 2, door: both, neighbour } = nodes[run as usize] {
            nodes[run as usize] = Node { degree: 0, door, neighbour: previous };
            peeled.push(run);
            (previous, door, run) = (run, both ^ door, neighbour ^ previous);
        }
        let mut onward = Passage::stay(row_start(run, &doors[door as usize]));
        self.exits[run as usize] = [onward; 2];
        let mut back = Passage::stay(row_start(start, first));
        self.exits[start as usize] = [back; 2];
        for &run in &peeled[known..] {
            back = back.behind(&doors[nodes[run as usize].door as usize]);
            self.exits[run as usize][0] = back;
        }
        peeled[known..].reverse();
        onward = onward.behind(&doors[door as usize]);
        for &run in &peeled[known..] {
            self.exits[run as usize][1] = onward;
            onward = onward.behind(&doors[nodes[run as usize].door as usize]);
        }
        self.corridors.push(Corridor { row_start: row_start(start, first), passage: onward });
    }

    /// Gives each peeled run its piece and, if it has none yet, its exits, from those of its parent.
    #[inline(always)]
    fn hang_peeled_runs(&mut self) {
        for &run in self.runs.peeled.iter().rev() {
            let Node { door, neighbour, .. } = self.runs.nodes[run as usize];
            let (run, parent) = (run as usize, neighbour as usize);
            if !self.is_junction(parent) {
                let Member { root, depth } = self.members[parent];
                self.members[run] = Member { root, depth: depth + 1 };
            }
            if self.has_exit(parent) && !self.has_exit(run) {
                let ([back, onward], door) = (self.exits[parent], &self.runs.doors[door as usize]);
                self.exits[run] = [back.behind(door), onward.behind(door)];
            }
        }
    }

    /// The steps between two cells of one piece without leaving it, door by door, and the number of
    /// those doors.
    #[inline(always)]
    pub(super) fn walk(&self, from: Pos, to: Pos) -> (u32, u32) {
        let (mut deeper, mut other) = ((self.run_of(from), from.col), (self.run_of(to), to.col));
        let (mut sideways, mut doors) = (0, 0);
        while deeper.0 != other.0 {
            if self.members[deeper.0].depth < self.members[other.0].depth {
                (deeper, other) = (other, deeper);
            }
            let Node { door, neighbour, .. } = self.runs.nodes[deeper.0];
            let col = self.runs.doors[door as usize].nearest(deeper.1);
            (sideways, doors) = (sideways + col.abs_diff(deeper.1), doors + 1);
            deeper = (neighbour as usize, col);
        }
        (doors + sideways + deeper.1.abs_diff(other.1), doors)
    }
}
