//! Shortest paths where moves go eight ways, at 1 and √2, and cut no corner.
//!
//! A path needs to bend only at the *corners* of walls: open cells that have a wall diagonally beside
//! them, and no wall between. So a search can jump from corner to corner (subgoal graphs: Uras, Koenig
//! and Hernández, 2013).
//!
//! ```text
//! s . . . . . . . .     From s, a scan goes down each diagonal, and from each cell of it
//! . \ - - c . c . .     along the row and the column. It finds the first corner c,
//! . . \ . . # . . .     and so the edge from s to that corner.
//! . . . \ c . c . .
//! ```
//!
//! | File | Job |
//! |---|---|
//! | `length` | Lengths that are ordered exactly |
//! | `corners` | The bit maps that let a scan pass 64 cells at once |
//! | `scan` | The edges from one cell |
//! | `bearing` | Which edges may follow which |
//! | `search` | A* over those edges |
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

mod bearing;
mod corners;
mod length;
mod scan;
mod search;

pub use self::corners::Corners;
pub use self::length::{Length, Scale};
pub use self::scan::{Edge, Edges, Ways};
pub use self::search::Search;
