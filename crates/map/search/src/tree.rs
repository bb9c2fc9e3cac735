//! The diameter of a map without a loop, by one depth-first walk and no search.
//!
//! In a tree, `d(a, b) = depth(a) + depth(b) - 2 * depth(fork)`, where the fork is the lowest
//! common ancestor of `a` and `b`. A depth-first walk passes the fork between the two cells, so it
//! can find the largest such sum as it goes.

use gridbench_grid::{Grid, Pos};

use crate::shape::Shape;

/// Returns whether `grid` has one open cell more than it has pairs of neighbours, as every tree
/// has.
#[inline(always)]
pub fn has_counts_of_tree(grid: &Grid) -> bool {
    Shape::of(grid).loops_less_islands() == -1
}

/// Calls `visit` with the index and the depth of every open cell, in depth-first order. Returns
/// false if the map turns out to have a loop or a second island.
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

/// Returns the longest path of `grid` and one of its ends, unless it has a loop or a second island.
#[inline(always)]
pub fn diameter(grid: &Grid) -> Option<(u32, Pos)> {
    // A path is `depth(a) - 2 * depth(fork) + depth(b)` long, and the walk meets the terms in that
    // order. `deepest` is the largest first term so far, `descent` the largest sum of the first
    // two, and `longest` the largest sum of all three.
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
