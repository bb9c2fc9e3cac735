//! Finds a shortest path using only distance queries.
//!
//! The path goes straight on for as long as each step lowers the distance to the goal. A few
//! queries find the end of such a stretch, however long it is, so the cost depends on the number of
//! turns.

use gridbench_grid::{Grid, Heading, Pos};

use crate::{Index, NO_WAY};

impl Index {
    /// Returns a shortest path between two open cells of `grid`, the map of this index, if there is
    /// a way.
    pub fn path(&self, grid: &Grid, from: Pos, to: Pos) -> Option<Vec<Pos>> {
        let goal = grid.size().index(to) as u32;
        let to_goal = |pos| self.distance(grid.size().index(pos) as u32, goal);
        let mut left = Some(to_goal(from)).filter(|&steps| steps != NO_WAY)?;
        let (mut path, mut pos) = (Vec::with_capacity(left as usize + 1), from);
        path.push(from);
        // After a straight stretch the path must turn, so the two axes alternate.
        let mut headings = [[(1, 0), (-1, 0)], [(0, 1), (0, -1)]];
        headings[0].rotate_left(usize::from(to.row < from.row));
        headings[1].rotate_left(usize::from(to.col < from.col));
        for axis in [0, 1].into_iter().cycle() {
            if left == 0 {
                break;
            }
            for _ in 0..2 {
                let heading = headings[axis][0];
                let open = open_ahead(grid, pos, heading, left);
                let steps = falling_steps(open, left, |steps| to_goal(pos.ahead(heading, steps)));
                if steps > 0 {
                    path.extend((1..steps + 1).map(|steps| pos.ahead(heading, steps)));
                    (pos, left) = (pos.ahead(heading, steps), left - steps);
                    break;
                }
                // The heading that worked last is tried first.
                headings[axis].swap(0, 1);
            }
        }
        Some(path)
    }
}

/// Counts the open cells in a line from `pos`, up to `most`.
fn open_ahead(grid: &Grid, pos: Pos, heading: Heading, most: u32) -> u32 {
    let (size, bits) = (grid.size(), grid.bits());
    let most = most.min(match heading {
        (0, 1) => size.cols() - 1 - pos.col,
        (0, _) => pos.col,
        (1, _) => size.rows() - 1 - pos.row,
        _ => pos.row,
    });
    let (mut cell, mut open) = (size.index(pos), 0);
    let step = heading.0 as isize * size.cols() as isize + heading.1 as isize;
    while open < most {
        cell = cell.wrapping_add_signed(step);
        if !bits.get(cell) {
            break;
        }
        open += 1;
    }
    open
}

/// Returns how many of the `open` steps in a line can be taken while each nears the goal. The
/// distance is `left` at the start, and `distance_after(k)` after `k` steps.
///
/// Each step raises or lowers the distance by 1. So if the distance after some steps is `2 * n`
/// more than it should be, `n` of those steps went the wrong way. Usually they are the last `n`,
/// and a second query confirms that. Otherwise a binary search finds the first wrong step.
#[inline]
fn falling_steps(open: u32, left: u32, distance_after: impl Fn(u32) -> u32) -> u32 {
    let (mut least, mut most, mut tries) = (0, open, 0);
    while least < most {
        let steps = match tries {
            0 | 1 => most,
            2 => 1,
            _ => (least + most).div_ceil(2),
        };
        match (distance_after(steps) + steps - left) / 2 {
            0 => least = steps,
            wrong_steps => most = steps - wrong_steps,
        }
        tries += 1;
    }
    least
}
