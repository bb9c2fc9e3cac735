//! The index of an eight-way map, which answers a pair without a search.
//!
//! The corners of the walls form a graph. They are arranged in a tree, so that every path between two
//! corners passes an ancestor of both. A corner's *label* lists its distance to each of its ancestors,
//! so the distance of two corners is the least sum of two entries of their labels.
//!
//! On a large map, labels for all corners would not fit in memory. Most corners are near the leaves of
//! the tree, so those go without one. A query climbs from them to their labelled ancestors, which takes
//! longer the more labels are left out.
//!
//! | File | Job |
//! |---|---|
//! | `corners`, `scan` | Bit maps that find the corners seen from a cell, faster than a map that changes can |
//! | `graph` | The corners, and the edges between them |
//! | `order`, `cover` | The tree |
//! | `labels` | The labels, and the choice of the corners that get one |
//! | `query` | From each end to the corners that it sees, and on by their labels |
//! | `hierarchy`, `climb` | From corners without a label to those with one |
//! | `path` | The corners along a shortest path |

mod climb;
mod corners;
mod cover;
mod graph;
mod hierarchy;
mod labels;
mod order;
mod path;
mod query;
mod scan;

use gridbench_grid::simd::SimdLevel;
use gridbench_grid::{Grid, Pos, dispatch};

use self::corners::Corners;
use self::graph::{Adjacency, Graph};
use self::hierarchy::Hierarchy;
use self::labels::Labels;
pub use self::query::TooFar;
use crate::runs::bytes_of;
use crate::shortcuts::Shortcuts;

/// The least bytes that a corner takes: its position, its numbers, and a few edges and shortcuts.
const BYTES_PER_CORNER: usize = 80;

/// The index of one map. A corner's *place* is its position in a depth-first walk of the tree, so an
/// ancestor has a lower place than its descendants.
#[derive(Clone)]
pub struct OctileIndex {
    corners: Corners,
    /// The place of each corner, by its number in reading order.
    places: Vec<u32>,
    /// The position of each corner, by place.
    positions: Vec<Pos>,
    links: Links,
    labels: Labels,
    /// The places of the roots. Parts of the graph that no edge joins have a tree each.
    roots: Vec<u32>,
}

/// What leads from corner to corner.
#[derive(Clone)]
enum Links {
    /// If every corner has a label, only paths need links, and the edges of the graph are enough.
    Edges(Adjacency),
    Shortcuts(Hierarchy),
}

impl OctileIndex {
    /// Builds the index of `grid`, unless even one with few labels would take over `most_bytes`.
    pub fn within(grid: &Grid, level: SimdLevel, most_bytes: usize) -> Option<Self> {
        let corners = Corners::new(grid, level);
        let room = most_bytes.checked_sub(corners.bytes())?;
        let graph =
            Graph::new(&corners, room.checked_sub(corners.count() * BYTES_PER_CORNER)? / 2)?;
        let tree = order::tree(&graph, room / size_of::<u32>())?;
        let Graph { positions, edges } = graph.renumbered(&tree.places);
        let is_root = |&place: &u32| tree.depths[place as usize] == 0;
        let roots: Vec<_> = (0..corners.count() as u32).filter(is_root).collect();
        let room =
            room.checked_sub(bytes_of(&positions) + bytes_of(&tree.places) + bytes_of(&roots))?;
        // Where no choice of labels can fit, give up before the shortcuts take their time.
        Labels::smallest_subtree(&tree, room)?;
        let is_whole = Labels::bytes_for(&tree, 1) + edges.bytes() <= room;
        let (labels, links) = dispatch!(level, simd => {
            let edges_of = |place| edges.of(place as u32).iter().copied();
            let shortcuts = Shortcuts::new::<u32, _>(simd, &tree.depths, edges_of, !is_whole, most_bytes)?;
            let edges = is_whole.then_some(edges);
            let smallest = match is_whole {
                true => 1,
                false => Labels::smallest_subtree(&tree, room.checked_sub(Hierarchy::bytes_for(&shortcuts))?)?,
            };
            let (labels, ranks) = Labels::new(simd, &tree, &shortcuts, smallest);
            let hierarchy = || Links::Shortcuts(Hierarchy::new(&tree, &shortcuts, &ranks));
            Some((labels, edges.map_or_else(hierarchy, Links::Edges)))
        })?;
        Some(Self { corners, places: tree.places, positions, links, labels, roots })
    }

    /// Returns whether every corner has a label.
    #[inline]
    pub fn is_whole(&self) -> bool {
        matches!(self.links, Links::Edges(_))
    }

    /// Returns the memory that it holds.
    pub fn bytes(&self) -> usize {
        let numbers = bytes_of(&self.places) + bytes_of(&self.roots) + bytes_of(&self.positions);
        let links = match &self.links {
            Links::Edges(edges) => edges.bytes(),
            Links::Shortcuts(hierarchy) => hierarchy.bytes(),
        };
        self.corners.bytes() + numbers + links + self.labels.bytes()
    }
}
