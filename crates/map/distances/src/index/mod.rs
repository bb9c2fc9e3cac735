//! The index: it shrinks the map to its loops, and answers a pair from labels on those.
//!
//! | File | Step |
//! |---|---|
//! | `peel` | The dead ends are peeled off the graph of horizontal runs |
//! | `passage` | Any sequence of runs is crossed in one step |
//! | `pieces` | Junctions part the runs into pieces without a loop |
//! | `trees` | Within a piece, a distance is the sum of two tree distances |
//! | `graph` | A few cells of the junctions, the stops, form a graph with the same distances |
//! | `dissection`, `ancestry` | Small cuts arrange that graph in a tree |
//! | `shortcuts` | Shortest paths are made to climb that tree and then descend it |
//! | `labels`, `lengths` | A distance is then a minimum of sums over common ancestors |
//! | `gaps`, `segments` | Any cell enters the graph by one of four stops |
//! | `hubs` | A pair goes through those steps |
//! | `windows` | A list of pairs does, with labels for a few depths at a time |
//! | `trunk` | Where labels do not pay or do not fit, the pieces still shorten a search |
//!
//! `list` builds only what one list of pairs needs, and `prepared` what any pair may need. `around`
//! answers for a cell and its four neighbours at once.
//!
//! The first four steps take time in proportion to the runs, and the others to the walls that open
//! cells surround. The index loses on open ground with many scattered obstacles, where nearly every
//! cell is a stop and every cut is as long as the map is wide.

mod ancestry;
pub(crate) mod around;
mod dissection;
pub(crate) mod estimate;
mod gaps;
mod graph;
mod hubs;
mod labels;
mod lengths;
pub(crate) mod list;
mod passage;
mod peel;
mod pieces;
pub(crate) mod prepared;
mod segments;
mod shortcuts;
mod trees;
mod trunk;
mod windows;

/// The distance of two cells that no path joins.
pub const NO_WAY: u32 = u32::MAX;
