//! Distances within a piece, as the sum of two distances in trees.
//!
//! A piece has no loop, so its runs form a tree, and so do its vertical runs. Every step up or down
//! crosses one edge of the first tree, and every step sideways one of the second, so no path is
//! shorter than the two tree distances together. A shortest path is no longer either: to cross an
//! edge twice it would have to come back to a run that it has left, and staying on that run would
//! have been shorter.

use gridbench_grid::bits::Ranks;
use gridbench_grid::{Pos, Size};

use super::pieces::Pieces;
use super::runs::Runs;
use gridbench_search::minima::Minima;

pub(super) struct RunTrees {
    horizontal: Forest,
    vertical: Forest,
    /// Numbers the vertical runs, on the map with rows and columns swapped.
    vertical_runs: Ranks,
    turned: Size,
}

impl RunTrees {
    #[inline(always)]
    pub(super) fn new(pieces: &Pieces) -> Self {
        let mut open = pieces.open.clone();
        if !pieces.corridors.is_empty() {
            let (firsts, lasts) = open.run_ends();
            for (run, (first, last)) in firsts.cells().zip(lasts.cells()).enumerate() {
                if pieces.is_junction(run) {
                    open.remove(first as usize, last as usize);
                }
            }
        }
        let turned = open.transposed();
        let runs = Runs::new(&turned);
        let (horizontal, vertical) = (Forest::new(&pieces.runs), Forest::new(&runs));
        Self { horizontal, vertical, vertical_runs: runs.numbers, turned: turned.size }
    }

    /// The steps between two cells of one piece without leaving it. They are on two `runs`, so
    /// the piece is no junction.
    #[inline(always)]
    pub(super) fn distance(&self, from: Pos, to: Pos, runs: [usize; 2]) -> u32 {
        let vertical_runs = [self.vertical_run(from), self.vertical_run(to)];
        self.horizontal.distance(runs) + self.vertical.distance(vertical_runs)
    }

    #[inline(always)]
    fn vertical_run(&self, Pos { row, col }: Pos) -> usize {
        self.vertical_runs.latest(self.turned.index(Pos::new(col, row)) as u32) as usize
    }
}

/// The peeled runs, each under its parent.
struct Forest {
    /// For each run, its place in depth-first order and its depth.
    runs: Vec<(u32, u32)>,
    /// By place.
    depths: Minima,
}

impl Forest {
    #[inline(always)]
    fn new(Runs { nodes, peeled, .. }: &Runs) -> Self {
        // Leaves first: a child comes after its parent and the subtrees of its earlier siblings.
        let (mut sizes, mut runs) = (vec![1; nodes.len()], vec![(0, 0); nodes.len()]);
        for &run in peeled {
            let parent = nodes[run as usize].neighbour as usize;
            runs[run as usize].0 = sizes[parent];
            sizes[parent] += std::mem::take(&mut sizes[run as usize]);
        }
        // Only roots still have a size.
        let mut place = 0;
        for (run, size) in runs.iter_mut().zip(&mut sizes) {
            run.0 += if *size > 0 { place } else { 0 };
            place += std::mem::take(size);
        }
        let mut depths = sizes;
        for &run in peeled.iter().rev() {
            let (above, depth) = runs[nodes[run as usize].neighbour as usize];
            let place = above + runs[run as usize].0;
            (runs[run as usize], depths[place as usize]) = ((place, depth + 1), depth + 1);
        }
        Self { runs, depths: Minima::new(depths) }
    }

    #[inline(always)]
    fn distance(&self, [a, b]: [usize; 2]) -> u32 {
        let ((a, a_depth), (b, b_depth)) = (self.runs[a], self.runs[b]);
        let shared = self.depths.least_between(a, b).min(a_depth + 1);
        a_depth + b_depth + 2 - 2 * shared
    }
}
