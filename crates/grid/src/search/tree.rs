//! Distances on a map without a loop, with no search at all.
//!
//! In a tree, `d(a, b) = depth(a) + depth(b) - 2 * depth(fork)`, where the fork is their lowest
//! common ancestor. List the cells in depth-first order: the shallowest one after `a`, up to `b`, is
//! a child of the fork. So a distance is one minimum over a range.

use crate::{Grid, Pos, Size};

/// Depths in a block; a table holds the minimum of every power-of-two run of blocks.
const BLOCK: usize = 64;

/// A map that is one tree.
pub struct Tree {
    size: Size,
    /// For each cell, its place in `depths`.
    places: Vec<u32>,
    depths: Vec<u32>,
    runs: Vec<Vec<u32>>,
}

impl Tree {
    /// The tree of `grid`, unless it has a loop or a second island.
    pub fn new(grid: &Grid) -> Option<Self> {
        let (size, bits) = (grid.size(), grid.bits());
        let (cols, cells) = (size.cols(), grid.open_count());
        let (mut places, mut depths) = (vec![0; size.cells()], Vec::with_capacity(cells));
        let root = grid.open_cells().next()?;
        let mut stack = vec![(size.index(root) as u32, root.col, u32::MAX, 0)];
        while let Some((cell, col, parent, depth)) = stack.pop() {
            // Nothing is marked as seen, so a loop shows as a walk with too many cells.
            if depths.len() == cells {
                return None;
            }
            places[cell as usize] = depths.len() as u32;
            depths.push(depth);
            let steps = [
                (cell.wrapping_sub(cols), col),
                (cell.wrapping_sub(1), col.wrapping_sub(1)),
                (cell + 1, col + 1),
                (cell + cols, col),
            ];
            for (next, col) in steps {
                let is_on_map = col < cols && (next as usize) < size.cells();
                if is_on_map && next != parent && bits.get(next as usize) {
                    stack.push((next, col, cell, depth + 1));
                }
            }
        }
        (depths.len() == cells).then(|| Self { size, places, runs: block_minima(&depths), depths })
    }

    /// The steps between two different open cells.
    #[inline]
    pub fn distance(&self, a: Pos, b: Pos) -> u32 {
        let [a, b] = [a, b].map(|pos| self.places[self.size.index(pos)] as usize);
        let fork = self.least_depth(a.min(b) + 1, a.max(b) + 1) - 1;
        self.depths[a] + self.depths[b] - 2 * fork
    }

    #[inline]
    fn least_depth(&self, start: usize, end: usize) -> u32 {
        let (first, last) = (start.div_ceil(BLOCK), end / BLOCK);
        if first >= last {
            return least(&self.depths[start..end]);
        }
        let power = (last - first).ilog2() as usize;
        let ends =
            least(&self.depths[start..first * BLOCK]).min(least(&self.depths[last * BLOCK..end]));
        ends.min(self.runs[power][first]).min(self.runs[power][last - (1 << power)])
    }
}

#[inline]
fn least(depths: &[u32]) -> u32 {
    depths.iter().copied().fold(u32::MAX, u32::min)
}

fn block_minima(depths: &[u32]) -> Vec<Vec<u32>> {
    let mut runs: Vec<Vec<u32>> = vec![depths.chunks(BLOCK).map(least).collect()];
    for power in 0..runs[0].len().ilog2() as usize {
        let halves = runs[power].iter().zip(&runs[power][1 << power..]);
        runs.push(halves.map(|(&first, &second)| first.min(second)).collect());
    }
    runs
}
