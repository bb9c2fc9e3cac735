//! Distances within a piece, as the sum of two distances in trees.
//!
//! A piece has no loop, so its horizontal runs form a tree, and so do its vertical runs. Every step
//! up or down crosses one edge of the first tree, and every step sideways crosses one edge of the
//! second. So no path is shorter than the two tree distances added together.
//!
//! A shortest path is no longer than that either. To cross an edge twice, it would have to come
//! back to a run that it has left, and staying on that run would have been shorter.

use std::borrow::Borrow;

use gridbench_grid::bits::{Ranks, low_bits};
use gridbench_grid::simd::SimdLevel;
use gridbench_grid::{Grid, Size, dispatch, with_bit_instructions};
use gridbench_search::minima::Minima;

use crate::NO_WAY;
use crate::peel::Peeled;
use crate::pieces::Pieces;
use crate::runs::{Cell, bytes_of, number_runs};

/// Measures the paths within one piece: by the trees if they were built, and otherwise by a walk.
#[derive(Clone)]
pub(crate) struct Within {
    pub(crate) pieces: Pieces,
    pub(crate) trees: Option<RunTrees>,
    pub(crate) level: SimdLevel,
}

impl Within {
    /// Returns the steps between two cells of one piece without leaving it.
    #[inline(never)]
    pub(crate) fn distance(&self, from: Cell, to: Cell) -> u32 {
        match &self.trees {
            Some(trees) => {
                dispatch!(self.level, _simd => trees.distance(from, to)).unwrap_or(NO_WAY)
            }
            None => with_bit_instructions!(self.level, self.pieces.walk(from, to)),
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.pieces.bytes() + self.trees.as_ref().map_or(0, RunTrees::bytes)
    }
}

#[derive(Clone)]
pub(crate) struct RunTrees {
    horizontal: Forest,
    /// On the map with rows and columns swapped.
    vertical: Forest,
    size: Size,
}

impl RunTrees {
    /// Returns the trees of `pieces`.
    pub(crate) fn new(grid: &Grid, pieces: &Pieces, level: SimdLevel) -> Self {
        let mut open = grid.bits().clone();
        for (run, span) in pieces.runs.spans.iter().enumerate() {
            if pieces.is_junction(run) {
                for cell in (span.first..=span.last).step_by(64) {
                    open.remove(cell as usize, low_bits((span.last + 1 - cell) as u32));
                }
            }
        }
        let horizontal = Forest::new(pieces.runs.numbers.clone(), &pieces.peeled);
        Self::with_vertical(horizontal, &Grid::from_bits(grid.size(), open), level)
    }

    /// The same for a map without a loop. The trees replace its pieces, whose memory is freed
    /// early.
    pub(crate) fn instead_of(grid: &Grid, pieces: Pieces, level: SimdLevel) -> Self {
        let horizontal = Forest::new(pieces.runs.numbers.clone(), &pieces.peeled);
        drop(pieces);
        Self::with_vertical(horizontal, grid, level)
    }

    fn with_vertical(horizontal: Forest, open: &Grid, level: SimdLevel) -> Self {
        let turned = open.transposed();
        let (peeled, numbers) = with_bit_instructions!(level, {
            let numbers = number_runs(&turned);
            (Peeled::new(&turned, &numbers), numbers)
        });
        Self { horizontal, vertical: Forest::new(numbers, peeled), size: open.size() }
    }

    /// Returns the steps between two cells without leaving their piece. On a map with a loop, they
    /// must be in one piece. On a map without, cells in different pieces give `None`.
    #[inline(always)]
    pub(crate) fn distance(&self, from: Cell, to: Cell) -> Option<u32> {
        let rows = self.horizontal.distance(from, to)?;
        // Two cells of one run need no vertical tree. That covers junctions, which are not in it.
        if rows == 0 {
            return Some(from.abs_diff(to));
        }
        Some(rows + self.vertical.distance(self.turned(from), self.turned(to))?)
    }

    /// Returns the steps to `goal` from a cell and from those above, below, left and right of it,
    /// as [`distance`](Self::distance) gives them. The entry of a closed neighbour means nothing.
    /// The cell must not be in a junction, and the [subtrees](Self::count_subtrees) must be
    /// counted.
    #[inline(always)]
    pub(crate) fn around(&self, [cell, up, down, left, right]: [Cell; 5], goal: Cell) -> [u32; 5] {
        let (turned, rows) = (self.turned(cell), self.size.rows() as Cell);
        let sideways = [turned + (left - cell) * rows, turned + (right - cell) * rows];
        let Some([rows, up, down]) = self.horizontal.around(cell, [up, down], goal) else {
            return [NO_WAY; 5];
        };
        let [cols, left, right] =
            self.vertical.around(turned, sideways, self.turned(goal)).unwrap_or_default();
        [
            rows + cols,
            up.wrapping_add(cols),
            down.wrapping_add(cols),
            rows.wrapping_add(left),
            rows.wrapping_add(right),
        ]
    }

    /// Adds what [`around`](Self::around) needs.
    pub(crate) fn count_subtrees(mut self) -> Self {
        self.horizontal.count_subtrees();
        self.vertical.count_subtrees();
        self
    }

    /// The same cell on the map with rows and columns swapped.
    #[inline(always)]
    fn turned(&self, cell: Cell) -> Cell {
        let pos = self.size.pos(cell as usize);
        (pos.col * self.size.rows() + pos.row) as Cell
    }

    pub(crate) fn bytes(&self) -> usize {
        self.horizontal.bytes() + self.vertical.bytes()
    }
}

/// The peeled runs, each under its parent.
#[derive(Clone)]
struct Forest {
    /// Gives the run of a cell.
    numbers: Ranks,
    /// For each run, its place in depth-first order.
    places: Vec<u32>,
    /// The depth of each run, indexed by place.
    depths: Minima,
    /// The size of each run's subtree, indexed by place. It is empty until `count_subtrees`.
    subtrees: Vec<u32>,
}

impl Forest {
    /// If `peeled` is owned, it is freed before the last step, which lowers the peak.
    fn new(numbers: Ranks, peeled: impl Borrow<Peeled>) -> Self {
        let Peeled { nodes, order, .. } = peeled.borrow();
        let (mut sizes, mut places) = (vec![1; nodes.len() + Minima::SPARE], vec![0; nodes.len()]);
        sizes.truncate(nodes.len());
        // Leaves first: a child comes after its parent and the subtrees of its earlier siblings.
        for &run in order {
            let parent = nodes[run as usize].neighbour as usize;
            places[run as usize] = sizes[parent];
            sizes[parent] += std::mem::take(&mut sizes[run as usize]);
        }
        // Only roots still have a size.
        let mut next = 0;
        for (place, size) in places.iter_mut().zip(&mut sizes) {
            *place += if *size > 0 { next } else { 0 };
            next += std::mem::take(size);
        }
        let mut depths = sizes;
        for &run in order.iter().rev() {
            let above = places[nodes[run as usize].neighbour as usize];
            places[run as usize] += above;
            depths[places[run as usize] as usize] = depths[above as usize] + 1;
        }
        drop(peeled);
        Self { numbers, places, depths: Minima::new(depths), subtrees: Vec::new() }
    }

    /// Fills `subtrees`, in reverse depth-first order. `below` sums, for each depth, the subtrees
    /// whose parent is still to come.
    fn count_subtrees(&mut self) {
        let (mut below, count) = (vec![0; self.places.len() + 1], self.places.len() as u32);
        self.subtrees = vec![0; self.places.len()];
        for (place, subtree) in (0..count).zip(&mut self.subtrees).rev() {
            let depth = self.depths.get(place) as usize;
            *subtree = 1 + std::mem::take(&mut below[depth + 1]);
            below[depth] += *subtree;
        }
    }

    #[inline(always)]
    fn place(&self, cell: Cell) -> u32 {
        self.places[self.numbers.latest(cell as u32) as usize]
    }

    /// Counts the doors between the runs of two cells, if they are in one tree.
    #[inline(always)]
    fn distance(&self, a: Cell, b: Cell) -> Option<u32> {
        self.doors_between(self.place(a), self.place(b))
    }

    #[inline(always)]
    fn doors_between(&self, a: u32, b: u32) -> Option<u32> {
        let (a_depth, b_depth) = (self.depths.get(a), self.depths.get(b));
        let fork_depth = self.depths.least_between(a, b).checked_sub(1)?.min(a_depth);
        Some(a_depth + b_depth - 2 * fork_depth)
    }

    /// Returns the doors to `goal` from `cell`, and from two cells in the rows `beside` it. A step
    /// into a subtree leads towards the goal if the goal is in that subtree. A step out of a
    /// subtree does if the goal is not.
    #[inline(always)]
    fn around(&self, cell: Cell, beside: [Cell; 2], goal: Cell) -> Option<[u32; 3]> {
        let (own, goal) = (self.place(cell), self.place(goal));
        let mut doors = [self.doors_between(own, goal)?; 3];
        for side in 0..2 {
            let next = self.place(beside[side]);
            let child = own.max(next);
            let holds_goal = goal.wrapping_sub(child) < self.subtrees[child as usize];
            doors[1 + side] =
                (doors[0] + 1).wrapping_sub(2 * u32::from(holds_goal == (next > own)));
        }
        Some(doors)
    }

    fn bytes(&self) -> usize {
        self.numbers.bytes()
            + bytes_of(&self.places)
            + self.depths.bytes()
            + bytes_of(&self.subtrees)
    }
}
