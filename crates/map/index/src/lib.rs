//! The index, which finds the distance between two cells without a search.
//!
//! It works in three stages. First it shrinks the map to a small graph that keeps only the map's
//! loops, because a part without loops has just one way through it. Then it cuts that graph in two
//! again and again, and stores each vertex's distances to the cuts around it. Last, a query walks
//! from each of its cells to the graph, and adds up those stored distances. Step 11 of
//! `docs/optimizations.md` works a query through with numbers, and routes' `labels` variant is the
//! second stage alone, on plain cells.
//!
//! **Internal.** Any release may change this crate. Programs should depend on `gridbench-map`.
//!
//! ```text
//! # # d d # # # # #     d  a dead end     \  Both are in pieces: the parts
//! # c c c c c c c #     c  a corridor     /  of the map that have no loop.
//! # c # # # # # c #
//! J o J J o J J o J     J  a junction: a run with three doors or more
//! # | # # | # # | #     o  a stop: a cell of a junction where a corridor starts
//! J o J J o J J o J     |  a straight corridor
//! ```
//!
//! | Word | Means | File |
//! |---|---|---|
//! | Run | A stretch of open cells within a row | `runs` |
//! | Door | Where two runs touch | `runs` |
//! | Dead end | A run that is on no loop. It is peeled off first | `peel` |
//! | Junction | A run that then still has three doors or more | `pieces` |
//! | Corridor | The runs between two junctions | `pieces` |
//! | Piece | A corridor with its dead ends, a dead end alone, or an island without a loop | `pieces` |
//! | Exit | The way from a run to one of the two junctions next to its piece | `pieces` |
//! | Passage | A way through any number of doors, held in four numbers | `passage` |
//! | Stop | A vertex of the small graph that has the distances between the junctions | `graph` |
//! | Gap | The cells of a junction between two stops | `gaps` |
//! | Channel | An open rectangle between two columns of stops | `graph` |
//! | Portal | A stop by which a cell enters the graph: either end of the gap at either exit | `segments` |
//! | Segment | The cells of a run that have the same portals | `segments` |
//! | Cut | Stops that part the graph in two. Cuts within cuts arrange the stops in a tree | `dissection` |
//! | Label | The distances from a stop to its ancestors in that tree | `shortcuts`, `labels` |
//! | Block | The part of a label that fills one vector | `lengths` |
//!
//! A query takes the shortest of three kinds of path. One stays within a piece (`trees`), one
//! crosses a single channel, and one goes from a portal of the start to a portal of the goal (both
//! in `junctions`). The distance between two portals is the least sum of their labels, over the
//! ancestors that they share (`ancestry`).
//!
//! `index` builds everything that any pair may need, and `around`, `toward` and `path` use that.
//! `list` builds only what one list of pairs needs. `ramps` writes fields over the same runs, and
//! `octile` gives the same kind of labels to the corners of an eight-way map.
//!
//! Finding the pieces takes time in proportion to the runs. Making the labels takes time that grows
//! with the number of walls that open cells surround. So the index loses on open ground with many
//! scattered obstacles, where nearly every cell is a stop and every cut is as long as the map is
//! wide.

mod ancestry;
mod around;
mod dissection;
mod gaps;
mod graph;
mod index;
mod junctions;
mod labels;
mod lengths;
pub mod list;
pub mod octile;
mod passage;
mod path;
mod peel;
mod pieces;
pub mod ramps;
mod runs;
mod segments;
mod shortcuts;
mod toward;
mod trees;

pub use self::index::{Index, memory_limit};
pub use self::toward::Memo;

/// The distance of two cells that no path joins.
pub const NO_WAY: u32 = u32::MAX;
/// The distance that is reported for a wall, and for a cell off the map.
pub const CLOSED: u32 = NO_WAY - 1;
