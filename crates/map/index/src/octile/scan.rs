//! Finds the edges of the index's graph: from one cell to the corners that it sees.
//!
//! A *corner* is an open cell with a wall as a diagonal neighbour, where the two cells that touch
//! both of them are open. The corners and their edges are the subgoal graph of Uras, Koenig and
//! Hernández (2013). Unlike the jumps of a search, its edges are the same in both directions, as
//! labels need.
//!
//! ```text
//! s . . . . . . . .     From s, a scan goes down each diagonal, and from each cell of it
//! . \ - - c . c . .     along the row and the column. It finds the first corner c,
//! . . \ . . # . . .     and so the edge from s to that corner.
//! . . . \ c . c . .
//! ```
//!
//! # Why the edges are enough
//!
//! 1. Join the centres of the open cells, and fill each square of four. Every path is a line in that
//!    shape. Pulled tight, it gets no longer in our measure, and bends only at corners. Each straight
//!    piece then *touches* the walls at its ends without pointing into them or away from them: one
//!    that runs down and right has the wall above right, or below left. Rounded to cells, the piece is
//!    a path of two kinds of step, such as right and diagonal, and none is shorter.
//! 2. Take such a path from `u` to `v`, and move its diagonal steps as early as they will go. Where a
//!    straight step must stay before a diagonal one, a wall is in the way, and the cell between the
//!    two steps is a corner that this direction touches. So the path falls into parts that go
//!    diagonally and then straight, between corners that they touch. A scan finds each.
//! 3. A scan skips `v` if an earlier row had such a corner `w` no farther along. Take the last such
//!    row. A wall in the rows after it would make a corner in the next, so `u`, `w`, `v` is a path as
//!    short, and its two parts are shorter pairs for this same argument.
//!
//! By the same reasoning, all the cells between the ends of an edge are open, so its steps can be taken
//! in any order.

use std::hint::select_unpredictable;

use gridbench_grid::Pos;
use gridbench_grid::bits::{Bits, ones};
use gridbench_search::octile::{Edge, Edges, Found};

use super::corners::{Corners, Lines, slant, window};

/// The directions to scan. Entry 0 is for up or left, and 1 for down or right.
#[derive(Clone, Copy)]
pub(super) struct Ways {
    /// Along the row, from the cell and from its diagonals.
    pub by_row: [bool; 2],
    /// The same along the column.
    pub by_column: [bool; 2],
    /// By whether they go down, and then by whether they go right.
    pub diagonals: [[bool; 2]; 2],
}

impl Ways {
    /// Every direction, as from the end of a path.
    pub const ALL: Self =
        Self { by_row: [true; 2], by_column: [true; 2], diagonals: [[true; 2]; 2] };
}

impl Corners {
    /// Returns the directions that touch a wall at the corner `cell`.
    #[inline(always)]
    pub(super) fn touching(&self, cell: u32) -> Ways {
        let [falling, rising] = [0, 1].map(|slant| self.rows.corners[slant].get(cell as usize));
        Ways { diagonals: [[falling, rising], [rising, falling]], ..Ways::ALL }
    }

    /// Returns the number of the corner that an `edge` from `cell` leads to.
    #[inline(always)]
    pub(super) fn end_of(&self, cell: u32, edge: Edge) -> u32 {
        self.numbers.latest(cell.wrapping_add_signed(edge.down * self.stride as i32 + edge.right))
    }

    /// Returns the edges from the open `cell` that go in these `ways`.
    pub(super) fn scan<'a>(&self, cell: u32, ways: Ways, room: &'a mut Edges) -> &'a [Edge] {
        gridbench_grid::with_bit_instructions!(self.level, {
            let (turned, mut edges) = (self.turned(cell, 0), room.begin());
            let found = &mut edges;
            let left = straight::<false>(&self.rows, cell, ways.by_row[0], (0, -1), found);
            let right = straight::<true>(&self.rows, cell, ways.by_row[1], (0, 1), found);
            let up = straight::<false>(&self.columns, turned, ways.by_column[0], (-1, 0), found);
            let down = straight::<true>(&self.columns, turned, ways.by_column[1], (1, 0), found);
            if ways.diagonals[0][0] {
                self.diagonal::<false, false>(cell, turned, [left, up], found);
            }
            if ways.diagonals[0][1] {
                self.diagonal::<false, true>(cell, turned, [right, up], found);
            }
            if ways.diagonals[1][0] {
                self.diagonal::<true, false>(cell, turned, [left, down], found);
            }
            if ways.diagonals[1][1] {
                self.diagonal::<true, true>(cell, turned, [right, down], found);
            }
            edges.finish()
        })
    }

    /// Scans one diagonal from `cell`, which is at `turned` among the columns. `limits` are those of
    /// [`straight`] along its row and its column.
    #[inline(always)]
    fn diagonal<const DOWN: bool, const RIGHT: bool>(
        &self,
        cell: u32,
        turned: u32,
        limits: [[u32; 2]; 2],
        found: &mut Found,
    ) {
        let (down, right, slant) = (sign(DOWN), sign(RIGHT), slant(DOWN, RIGHT));
        let lines = &self.diagonals[usize::from(DOWN)][usize::from(RIGHT)];
        let after =
            |first: u32, step: i32, steps: u32| first.wrapping_add_signed(step * steps as i32);
        let (step, turned_step) =
            (down * self.stride as i32 + right, right * self.column_height() + down);
        let (start, mut passed) = (self.turned(cell, down * right), 0);
        let [mut row_limit, mut column_limit] = [limits[0][slant], limits[1][slant]];
        let end = loop {
            // Of the next 64 cells, only the marked ones before the end have a corner to find.
            let first = after(start, down, passed);
            let ends = ahead::<DOWN>(&lines.ends, first);
            let before_end = !ends & ends.wrapping_sub(1);
            for steps in
                ones(ahead::<DOWN>(&lines.by_row, first) & before_end).map(|bit| passed + bit + 1)
            {
                let along =
                    next::<RIGHT>(&self.rows.corners[slant], after(cell, step, steps), row_limit);
                found.add_if(
                    along <= row_limit,
                    down * steps as i32,
                    right * (steps + along) as i32,
                );
                row_limit = row_limit.min(along - 1);
            }
            for steps in ones(ahead::<DOWN>(&lines.by_column, first) & before_end)
                .map(|bit| passed + bit + 1)
            {
                let along = next::<DOWN>(
                    &self.columns.corners[slant],
                    after(turned, turned_step, steps),
                    column_limit,
                );
                found.add_if(
                    along <= column_limit,
                    down * (steps + along) as i32,
                    right * steps as i32,
                );
                column_limit = column_limit.min(along - 1);
            }
            if ends != 0 {
                break passed + ends.trailing_zeros() + 1;
            }
            passed += 64;
        };
        found.add_if(
            self.may_step_onto(after(cell, step, end), DOWN, RIGHT),
            down * end as i32,
            right * end as i32,
        );
    }

    /// Returns whether a diagonal step in that direction can end on `cell`.
    #[inline(always)]
    fn may_step_onto(&self, cell: u32, is_down: bool, is_right: bool) -> bool {
        self.squares.get((cell - u32::from(is_down) * self.stride - u32::from(is_right)) as usize)
    }

    /// Returns whether the path is free that goes diagonally from the upper of two open cells and then
    /// straight, without passing a corner that its diagonal touches. If not, there is a shortest path
    /// through a corner, or no path at all.
    pub(super) fn is_direct(&self, from: Pos, to: Pos) -> bool {
        let (top, bottom) = (from.min(to), from.max(to));
        let (rows, cols, is_right) =
            (bottom.row - top.row, top.col.abs_diff(bottom.col), top.col < bottom.col);
        let (diagonal, goal) = (rows.min(cols), self.cell(bottom));
        let ends = &self.diagonals[1][usize::from(is_right)].ends;
        let end = next::<true>(ends, self.turned(self.cell(top), sign(is_right)), diagonal);
        let bend = self.cell(top) + diagonal * self.stride.wrapping_add_signed(sign(is_right));
        (end > diagonal || end == diagonal && self.may_step_onto(bend, true, is_right))
            && match (rows > cols, is_right) {
                (true, _) => {
                    next::<false>(&self.columns.walls, self.turned(goal, 0), rows - cols)
                        > rows - cols
                }
                (_, true) => next::<false>(&self.rows.walls, goal, cols - rows) > cols - rows,
                (_, false) => next::<true>(&self.rows.walls, goal, cols - rows) > cols - rows,
            }
    }
}

#[inline(always)]
fn sign(is_forward: bool) -> i32 {
    if is_forward { 1 } else { -1 }
}

/// Scans a row or a column from `start` for a corner, if it `is_wanted`. For each slant, it returns how far
/// the scans from a diagonal may then go in this direction.
#[inline(always)]
fn straight<const FORWARD: bool>(
    lines: &Lines,
    start: u32,
    is_wanted: bool,
    (down, right): (i32, i32),
    found: &mut Found,
) -> [u32; 2] {
    if !is_wanted {
        return [0; 2];
    }
    let steps = next::<FORWARD>(&lines.stops, start, u32::MAX);
    let stop = start.wrapping_add_signed(sign(FORWARD) * steps as i32) as usize;
    let is_corner = [lines.corners[0].get(stop), lines.corners[1].get(stop)];
    found.add_if(is_corner[0] | is_corner[1], down * steps as i32, right * steps as i32);
    is_corner.map(|is_corner| select_unpredictable(is_corner, steps - 1, u32::MAX))
}

/// Returns the 64 bits after `start`, or before it, with the nearest lowest.
#[inline(always)]
fn ahead<const FORWARD: bool>(bits: &Bits, start: u32) -> u64 {
    if FORWARD {
        bits.window(start as usize + 1)
    } else {
        window(bits, start as isize - 64).reverse_bits()
    }
}

/// Returns the steps from `start` to the next bit that is set. If there is none within `most`
/// steps, it may return any number over `most`. So if `most` is unlimited, a set bit must lie
/// ahead.
#[inline(always)]
fn next<const FORWARD: bool>(bits: &Bits, start: u32, most: u32) -> u32 {
    let mut passed = 0;
    loop {
        let zeros = match FORWARD {
            true => bits.window((start + passed) as usize + 1).trailing_zeros(),
            false => window(bits, start as isize - passed as isize - 64).leading_zeros(),
        };
        passed += zeros;
        if (zeros < 64) | (passed >= most) {
            return passed + 1;
        }
    }
}
