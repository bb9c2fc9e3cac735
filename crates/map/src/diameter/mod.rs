//! Finds the diameter of a map with few searches, and makes each search fast.
//!
//! The algorithm is that of treasure's `balls` variant, which is the same idea in plain code. Read
//! that first.
//!
//! A map that is one tree needs no search, only a depth-first walk. On other maps, each island gets
//! a first search, which shows that most small islands cannot hold the longest path. `cover`
//! *settles* each of the others with a few more searches: it finds the island's longest path, or
//! proves that it is no longer than the longest so far.
//!
//! | File | Job |
//! |---|---|
//! | `cover` | Picks the sources, and proves that the other cells need no search. Read it first |
//! | `board` | Searches a map of up to 64 x 64 in vector registers |
//! | `flood` | Searches a wide island by blocks of 48 x 48 |
//! | `queue` | Searches cell by cell, with stronger bounds for the loops on which `cover` stalls |
//! | `finder`, `islands` | Find the islands of a larger map, and give each to `flood` or `queue` |
//! | `budgets` | When `board` and `flood` give way to `queue` |
//!
//! `board` and `flood` are fast only if many cells of the frontier share a word. So each runs on a
//! budget, the time that `queue` would take, and leaves the island to `queue` when that is spent.
//!
//! It gains least in long thin corridors, where a word holds one cell of the frontier.

mod board;
mod budgets;
mod cover;
mod finder;
mod flood;
mod islands;
mod queue;
#[cfg(test)]
mod tests;

use gridbench_grid::tuning::{Method, Tuning};
use gridbench_grid::{with_bit_instructions, work};
use gridbench_search::methods::{BALLS, BOARD, FLOOD, HUBS, TREE};
use gridbench_search::tree;

use crate::{Grid, Pos};

/// The methods that the diameter may use.
pub const METHODS: &[&Method] = &[TREE, BOARD, FLOOD, BALLS, HUBS];

/// The longest shortest path found so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Longest {
    /// Its length.
    pub steps: u32,
    /// One of its ends, or `None` while `steps` is 0.
    pub end: Option<Pos>,
}

impl Longest {
    #[inline(always)]
    fn offer(&mut self, steps: u32, end: impl FnOnce() -> Pos) {
        if steps > self.steps {
            *self = Self { steps, end: Some(end()) };
        }
    }

    /// Returns whether `cells` cells could hold a longer path.
    #[inline(always)]
    fn may_be_beaten_on(&self, cells: usize) -> bool {
        cells > self.steps as usize + 1
    }
}

/// Returns the diameter of `grid`.
pub fn longest_path(grid: &Grid, tuning: Tuning) -> Longest {
    let cells = grid.size().cells();
    if tuning.allows(TREE)
        && let Some((steps, end)) = with_bit_instructions!(
            tuning.level,
            if tree::has_counts_of_tree(grid) { tree::diameter(grid) } else { None }
        )
    {
        tuning.note(TREE, cells as u64, true);
        work::report_pass();
        return Longest { steps, end: (steps > 0).then_some(end) };
    }
    let mut longest = Longest::default();
    if !board::suits(grid) || !tuning.allows(BOARD) {
        islands::settle(grid, tuning, &mut longest);
    } else if let Err(board::Unsettled(rows)) = board::settle(grid, tuning, &mut longest) {
        islands::settle_rows(grid, &rows, tuning, &mut longest);
    }
    longest
}
