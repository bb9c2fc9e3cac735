//! Distances on a map without a loop, with no search at all.
//!
//! In a tree, `d(a, b) = depth(a) + depth(b) - 2 * depth(fork)`, where the fork is their lowest
//! common ancestor. List the cells in depth-first order: the shallowest one after `a`, up to `b`,
//! is a child of the fork. So a distance is one minimum over a range.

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

/// Whether `grid` has one open cell more than it has pairs of neighbours, as every tree has.
#[inline(always)]
pub fn has_counts_of_tree(grid: &Grid) -> bool {
    let (size, bits) = (grid.size(), grid.bits());
    let (cols, words) = (size.cols() as usize, bits.words());
    let mut surplus = 0i64;
    for (word, start) in words.iter().zip((0..size.cells()).step_by(64)) {
        let below = if start + cols < size.cells() { bits.window(start + cols) } else { 0 };
        let pairs = (word & bits.window(start + 1)).count_ones() + (word & below).count_ones();
        surplus += i64::from(word.count_ones()) - i64::from(pairs);
    }
    // The end of a row and the start of the next are neighbours only as bits.
    let wraps = (cols..size.cells()).step_by(cols).filter(|&at| bits.window(at - 1) & 3 == 3);
    surplus + wraps.count() as i64 == 1
}

/// Calls `visit` with the index and the depth of every open cell, in depth-first order. False if
/// the map turns out to have a loop or a second island.
#[inline(always)]
fn walk(grid: &Grid, mut visit: impl FnMut(usize, u32)) -> bool {
    let (size, mut unseen) = (grid.size(), grid.bits().clone());
    let (cols, mut left) = (size.cols(), grid.open_count());
    let Some(root) = grid.open_cells().next() else { return false };
    let mut stack = vec![(size.index(root) as u32, root.col, 0)];
    while let Some((cell, col, depth)) = stack.pop() {
        if !unseen.get(cell as usize) {
            return false;
        }
        unseen.set(cell as usize, false);
        left -= 1;
        visit(cell as usize, depth);
        let steps = [
            (cell.wrapping_sub(cols), col),
            (cell.wrapping_sub(1), col.wrapping_sub(1)),
            (cell + 1, col + 1),
            (cell + cols, col),
        ];
        for (next, col) in steps {
            if col < cols && (next as usize) < size.cells() && unseen.get(next as usize) {
                stack.push((next, col, depth + 1));
            }
        }
    }
    left == 0
}

/// The longest path of `grid` and one of its ends, unless it has a loop or a second island.
#[inline(always)]
pub fn diameter(grid: &Grid) -> Option<(u32, Pos)> {
    // The best `depth(a)`, then `depth(a) - 2 * depth(fork)`, then the whole sum, so far.
    let (mut deepest, mut descent, mut longest) = ((0, 0), i64::MIN, 0);
    let is_tree = walk(grid, |cell, depth| {
        if depth > 0 {
            descent = descent.max(i64::from(deepest.0) - 2 * i64::from(depth - 1));
            longest = longest.max(descent + i64::from(depth));
        }
        if depth >= deepest.0 {
            deepest = (depth, cell);
        }
    });
    // In a tree, the farthest cell from anywhere ends a longest path.
    is_tree.then(|| (longest as u32, grid.size().pos(deepest.1)))
}

impl Tree {
    /// The tree of `grid`, unless it has a loop or a second island.
    #[inline(always)]
    pub fn new(grid: &Grid) -> Option<Self> {
        let size = grid.size();
        let (mut places, mut depths) =
            (vec![0; size.cells()], Vec::with_capacity(grid.open_count()));
        let is_tree = walk(grid, |cell, depth| {
            places[cell] = depths.len() as u32;
            depths.push(depth);
        });
        is_tree.then(|| Self { size, places, runs: block_minima(&depths), depths })
    }

    /// The place of an open cell in depth-first order.
    #[inline]
    pub fn place(&self, pos: Pos) -> u32 {
        self.places[self.size.index(pos)]
    }

    /// The steps from the root to the cell at `place`.
    #[inline]
    pub fn depth(&self, place: u32) -> u32 {
        self.depths[place as usize]
    }

    /// The depth of the fork of the cells at two places.
    #[inline(always)]
    pub fn fork_depth(&self, a: u32, b: u32) -> u32 {
        let (start, end) = (a.min(b) as usize + 1, a.max(b) as usize + 1);
        let (first, last) = (start.div_ceil(BLOCK), end / BLOCK);
        if a == b {
            return self.depth(a);
        } else if first >= last {
            return least(&self.depths[start..end]) - 1;
        }
        let power = (last - first).ilog2() as usize;
        let ends =
            least(&self.depths[start..first * BLOCK]).min(least(&self.depths[last * BLOCK..end]));
        ends.min(self.runs[power][first]).min(self.runs[power][last - (1 << power)]) - 1
    }

    /// The steps between two open cells.
    #[inline(always)]
    pub fn distance(&self, a: Pos, b: Pos) -> u32 {
        let (a, b) = (self.place(a), self.place(b));
        self.depth(a) + self.depth(b) - 2 * self.fork_depth(a, b)
    }
}

#[inline(always)]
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
