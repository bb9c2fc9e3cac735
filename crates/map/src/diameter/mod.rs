//! The diameter of a map, by as few searches as possible, each as fast as possible.
//!
//! A map that is one tree needs none, only a depth-first walk. For the others:
//!
//! | File | Job |
//! |---|---|
//! | `cover` | Chooses the sources, and argues why the other cells need no search |
//! | `small` | Its searches up to 64 x 64, in vector registers |
//! | `islands` | For other maps: picks `wide` or `narrow` for each island |
//! | `scout` | Finds the islands, and rules out the small ones |
//! | `wide` | Searches over blocks of 48 x 48, eight levels at a visit, on several threads |
//! | `narrow` | Searches cell by cell, with stronger bounds for the loops on which `cover` stalls |
//!
//! `small` and `wide` are guesses that many cells move at once. Each runs on a budget that is
//! counted in the time of `narrow`, and hands over when that is spent.
//!
//! It gains least in long thin corridors, where a word holds one cell of the frontier.

mod cover;
mod islands;
mod narrow;
mod scout;
mod small;
#[cfg(test)]
mod tests;
mod wide;

use gridbench_grid::tuning::{Method, Tuning};
use gridbench_grid::with_bit_instructions;
use gridbench_search::methods::TREE;
use gridbench_search::tree;

use crate::{Grid, Pos};

/// The methods that it may use.
pub const METHODS: &[&Method] = &[TREE];

/// On a smaller map, searching a tree is as quick as walking it.
const LEAST_WALKED_CELLS: usize = 256;

/// The longest shortest path found so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Longest {
    /// Its length.
    pub steps: u32,
    /// One of its ends, once it has a step.
    pub end: Option<Pos>,
}

impl Longest {
    #[inline(always)]
    fn offer(&mut self, steps: u32, end: impl FnOnce() -> Pos) {
        if steps > self.steps {
            *self = Self { steps, end: Some(end()) };
        }
    }
}

/// The diameter of `grid`.
pub fn longest_path(grid: &Grid, tuning: Tuning) -> Longest {
    let level = tuning.level;
    if grid.size().cells() >= LEAST_WALKED_CELLS
        && tuning.allows(TREE)
        && let Some((steps, end)) = with_bit_instructions!(
            level,
            if tree::has_counts_of_tree(grid) { tree::diameter(grid) } else { None }
        )
    {
        tuning.note(TREE, grid.size().cells() as u64, true);
        return Longest { steps, end: (steps > 0).then_some(end) };
    }
    let mut longest = Longest::default();
    if !small::suits(grid) {
        islands::settle(grid, level, &mut longest);
    } else if let Err(small::Unsettled(rows)) = small::settle(grid, level, &mut longest) {
        islands::settle_rows(grid, &rows, &mut longest);
    }
    longest
}
