//! Takes the stops out of the graph, leaves first, and keeps the edges that each has when it goes.
//!
//! When a stop goes, each two of its neighbours get a *shortcut* as long as the way through it, so
//! the stops that are left keep their distances. All its neighbours are its ancestors by then. Any
//! two stops therefore have a shortest path that only climbs such edges and then only descends
//! them. This is a contraction hierarchy (Geisberger et al., 2008) in the order of a nested
//! dissection (Dibbelt et al., 2016).
//!
//! A depth-first walk needs only the edges among the current stop's ancestors, and an ancestor is
//! known by its depth. So the graph is a small triangular matrix, and the shortcuts from one
//! neighbour to all the others are a few vector operations on its row.
//!
//! An edge is dropped if the way through another neighbour is as short. No distance changes, and
//! on open ground most edges go.

use std::ops::Range;

use gridbench_grid::simd::Simd;

use super::dissection::Dissection;
use super::graph::{Edge, Graph};
use super::lanes::{LANES, Lanes, Length};

/// The edges from each stop to its ancestors. Stops are known by their places.
pub(super) struct Shortcuts {
    ranges: Vec<Range<u32>>,
    edges: Vec<Edge>,
}

impl Shortcuts {
    /// Those that are shorter than `L::FAR`.
    #[inline(always)]
    pub(super) fn new<L: Length>(simd: impl Simd, graph: &Graph, tree: &Dissection) -> Self {
        let depths = &tree.depths;
        let mut shortcuts = Self { ranges: vec![0..0; depths.len()], edges: Vec::new() };
        let mut matrix = Matrix::<L>::new(tree.height);
        for place in 0..depths.len() + 1 {
            let depth = depths.get(place).map_or(0, |&depth| depth as usize);
            while matrix.places.len() > depth {
                let start = shortcuts.edges.len() as u32;
                let gone = matrix.remove_deepest(simd, &mut shortcuts.edges);
                shortcuts.ranges[gone as usize] = start..shortcuts.edges.len() as u32;
            }
            let Some(&stop) = tree.stops.get(place) else { break };
            matrix.places.push(place as u32);
            for edge in &graph.edges[stop as usize] {
                let to = tree.places[edge.to as usize] as usize;
                if to < place {
                    matrix.join(depth, depths[to] as usize, L::of(edge.steps));
                }
            }
        }
        shortcuts
    }

    /// The edges of the stop at `place`, to the deepest ancestor first.
    #[inline(always)]
    pub(super) fn from(&self, place: usize) -> &[Edge] {
        let Range { start, end } = self.ranges[place];
        &self.edges[start as usize..end as usize]
    }
}

/// The edges among the stops on one way down the tree. Row `i` has those from depth `i` upwards.
struct Matrix<L> {
    /// The place of the stop at each depth.
    places: Vec<u32>,
    blocks: Vec<Lanes<L>>,
    /// The blocks of the deepest row that hold an edge.
    in_use: Vec<usize>,
}

/// The first block of a row. Row `i` has `i / LANES + 1` blocks.
#[inline(always)]
fn row_start(depth: usize) -> usize {
    let full = depth / LANES;
    (full + 1) * (full * LANES / 2 + depth % LANES)
}

impl<L: Length> Matrix<L> {
    fn new(height: usize) -> Self {
        let blocks = vec![Lanes::FAR; row_start(height)];
        Self { places: Vec::new(), blocks, in_use: vec![0; height / LANES + 2] }
    }

    #[inline(always)]
    fn join(&mut self, deeper: usize, higher: usize, steps: L) {
        let known = &mut self.blocks[row_start(deeper) + higher / LANES].0[higher % LANES];
        *known = steps.min(*known);
    }

    /// Replaces the deepest stop by shortcuts, appends its edges to `kept`, and gives its place.
    #[inline(always)]
    fn remove_deepest(&mut self, simd: impl Simd, kept: &mut Vec<Edge>) -> u32 {
        let depth = self.places.len() - 1;
        let (above, own) = self.blocks.split_at_mut(row_start(depth));
        let (own, mut count) = (&mut own[..depth / LANES + 1], 0);
        for (block, lanes) in own.iter().enumerate() {
            self.in_use[count] = block;
            count += usize::from(lanes.near(simd) != 0);
        }
        while let Some((&block, earlier)) = self.in_use[..count].split_last() {
            let mut lanes = std::mem::replace(&mut own[block], Lanes::FAR);
            let mut left = lanes.near(simd);
            while let Some(lane) = left.checked_ilog2() {
                let (neighbour, steps) = (block * LANES + lane as usize, lanes.0[lane as usize]);
                kept.push(Edge { to: self.places[neighbour], steps: steps.into() });
                let theirs = &mut above[row_start(neighbour)..];
                for &block in earlier {
                    own[block] = own[block].where_shorter_than(theirs[block].after(steps));
                    theirs[block] = theirs[block].min(own[block].after(steps));
                }
                lanes =
                    lanes.shallower_than(lane, 0).where_shorter_than(theirs[block].after(steps));
                theirs[block] = theirs[block].min(lanes.after(steps));
                left = lanes.near(simd);
            }
            count -= 1;
        }
        self.places.pop().expect("a stop to remove")
    }
}
