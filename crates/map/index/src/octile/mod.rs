//! The index of an eight-way map. Its graph has the corners of the walls as vertices, and gets the
//! same shortcuts and labels as the stops of a four-way map.
//!
//! | File | Job |
//! |---|---|
//! | `graph` | The corners, and the edges that scans find between them |
//! | `order` | Which corners go deep in the tree, and which go high |
//! | `cover` | The fewest corners that cut the graph along a line |
//! | `query` | From each end to the corners that it sees, and on by their labels |

mod cover;
mod graph;
mod order;
mod query;

use gridbench_grid::dispatch;
use gridbench_grid::simd::SimdLevel;
use gridbench_search::minima::SparseTable;
use gridbench_search::octile::Corners;

use self::graph::Graph;
pub use self::query::TooFar;
use crate::labels::Labels;
use crate::lengths::{Length, Lengths};
use crate::runs::bytes_of;
use crate::shortcuts::Shortcuts;

/// The least bytes that a corner takes: a block of its label, its position, its numbers and an edge.
const BYTES_A_CORNER: usize = size_of::<Lengths>() + 32;

/// The labels of one map's corners. A corner's *place* is its index in depth-first order.
#[derive(Clone)]
pub struct OctileIndex {
    level: SimdLevel,
    /// The place of each corner, by its number.
    places: Vec<u32>,
    /// The graph, with corners known by their places.
    graph: Graph,
    /// The least depth in any range of places.
    depths: SparseTable,
    labels: Labels<u32>,
}

impl OctileIndex {
    /// The index of `corners`, unless it would take over `most_bytes`.
    pub fn within(corners: &Corners, level: SimdLevel, most_bytes: usize) -> Option<Self> {
        let count = corners.count();
        let graph = Graph::new(corners, most_bytes.checked_sub(count * BYTES_A_CORNER)? / 2)?;
        // A corner also has a place, and an entry in each row of the table of depths.
        let numbers = (count + 1) * ((count + 1).ilog2() as usize + 3) * size_of::<u32>();
        let for_labels = most_bytes.checked_sub(graph.bytes() + numbers)?;
        let most_height = for_labels / (count.max(1) * size_of::<Lengths>()) * u32::WIDTH;
        let (places, depths) = order::tree(&graph, most_height)?;
        let graph = graph.renumbered(&places);
        let height = depths.iter().max().map_or(1, |&depth| depth as usize + 1);
        (height <= most_height).then_some(())?;
        let mut labels = Labels::new(height.div_ceil(u32::WIDTH));
        dispatch!(level, simd => {
            let edges = |place| graph.edges(place as u32).iter().copied();
            let shortcuts = Shortcuts::new::<u32, _>(simd, &depths, edges, most_bytes / 2)?;
            labels.advance(simd, &shortcuts);
            Some(())
        })?;
        Some(Self { level, places, graph, depths: SparseTable::new(&depths), labels })
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        bytes_of(&self.places) + self.graph.bytes() + self.depths.bytes() + self.labels.bytes()
    }
}
