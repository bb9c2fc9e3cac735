//! Shortest paths where moves go eight ways, at 1 and √2, and cut no corner.
//!
//! This is jump point search (Harabor and Grastien, 2011). Of all the equally short paths between two
//! cells, it follows the one that takes its diagonal steps as early as possible. Such a path leaves a
//! straight line only at a *corner*: a cell just past the end of a wall beside that line. Anywhere
//! else, an earlier diagonal step would have done as well.
//!
//! ```text
//! s - - - - - - - -     From s, a scan goes down the diagonal, and from each of its
//! | \ - - - - - - -     cells along the row and the column. Only two of those lines
//! | | \ - - - 1 - -     pass the end of the wall, at the corners 1 and 2.
//! | | | # # # . . .
//! | | 2 . . . . . g     So s has two edges. From 1, a diagonal leads to g.
//! ```
//!
//! An *edge* is one such jump: diagonal steps, and then straight steps to a corner. A* runs over these
//! edges, and keeps them for later searches.
//!
//! | File | Job |
//! |---|---|
//! | `length` | Lengths that are ordered exactly |
//! | `lines` | The cells as bits, so that a scan passes dozens of them at once |
//! | `walls`, `edges` | The scan, which finds the edges from one cell |
//! | `quadrants` | Which edges may follow which |
//! | `graph`, `area` | The edges that are kept between searches, until an edit comes near them |
//! | `search` | A* over those edges |

mod area;
mod edges;
mod graph;
mod length;
mod lines;
mod quadrants;
mod search;
mod walls;

pub use self::edges::{Edge, Edges, Found};
pub use self::length::{Length, Scale};
pub use self::lines::padded;
pub use self::search::{Effort, Route, Search, bend};
pub use self::walls::Walls;
