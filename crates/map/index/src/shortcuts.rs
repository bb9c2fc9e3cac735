//! Adds *shortcuts* to the graph of stops, so that every shortest path climbs the tree and then
//! descends.
//!
//! The stops are removed one by one, from the leaves up. When a stop is removed, each pair of its
//! neighbours gets a shortcut as long as the way through it, so the remaining stops keep their
//! distances. At that moment all its neighbours are its ancestors, and the edges to them are what
//! is stored. This is a contraction hierarchy (Geisberger et al., 2008) in the order of a nested
//! dissection (Dibbelt et al., 2016).
//!
//! A depth-first walk needs only the edges among the current stop's ancestors, and an ancestor is
//! known by its depth. So the graph is a small triangular matrix, and the shortcuts from one
//! neighbour to all the others are a few vector operations on its row.
//!
//! An edge is dropped if the way through another neighbour is just as short. That changes no
//! distance, and on open ground it removes most edges.

use std::marker::PhantomData;
use std::ops::Range;

use gridbench_grid::simd::Simd;

use crate::graph::Edge;
use crate::lengths::{Length, Lengths, Vector};

/// About how many edges a stop keeps on the Moving AI maps, rounded up.
const USUAL_EDGES: usize = 4;

/// The edges from each stop to its ancestors. Stops are known by their places.
pub(crate) struct Shortcuts {
    ranges: Vec<Range<u32>>,
    edges: Vec<Edge>,
    pub(crate) depths: Vec<u32>,
}

impl Shortcuts {
    /// Returns the shortcuts that are shorter than `L::FAR`, unless they need more than
    /// `most_bytes`. `depths` and `edges_of` describe the graph, with its vertices known by their
    /// places.
    ///
    /// Set `unpackable` if the caller will expand shortcuts back into the graph's edges, to get a
    /// path. Every shortcut is then made of two others that are kept too, which takes longer to
    /// build.
    #[inline(always)]
    pub(crate) fn new<L: Length, E: Iterator<Item = Edge>>(
        simd: impl Simd,
        depths: &[u32],
        edges_of: impl Fn(usize) -> E,
        unpackable: bool,
        most_bytes: usize,
    ) -> Option<Self> {
        let height = depths.iter().max().map_or(0, |&depth| depth as usize + 1);
        let fixed = row_start::<L>(height) * size_of::<Lengths>() + 12 * depths.len();
        // While a `Vec` doubles, its old and new buffers take three times its old size.
        let most_edges = most_bytes.checked_sub(fixed)? / size_of::<Edge>() / 3;
        let edges = Vec::with_capacity(most_edges.min(USUAL_EDGES * depths.len()));
        let mut shortcuts =
            Self { ranges: vec![0..0; depths.len()], edges, depths: depths.to_vec() };
        let mut matrix = Matrix::<_, L>::new(simd, height);
        for place in 0..depths.len() + 1 {
            let depth = depths.get(place).map_or(0, |&depth| depth as usize);
            while matrix.places.len() > depth {
                let start = shortcuts.edges.len() as u32;
                let gone = matrix.remove_deepest(&mut shortcuts.edges, unpackable);
                shortcuts.ranges[gone as usize] = start..shortcuts.edges.len() as u32;
                if shortcuts.edges.len() > most_edges {
                    return None;
                }
            }
            if place == depths.len() {
                break;
            }
            matrix.places.push(place as u32);
            for edge in edges_of(place) {
                let to = edge.to as usize;
                if to < place {
                    matrix.join(depth, depths[to] as usize, L::of(edge.steps));
                }
            }
        }
        Some(shortcuts)
    }

    /// Returns the edges of the stop at `place`, to the deepest ancestor first.
    #[inline(always)]
    pub(crate) fn from(&self, place: usize) -> &[Edge] {
        let Range { start, end } = self.ranges[place];
        &self.edges[start as usize..end as usize]
    }
}

/// The edges among the stops on one way down the tree. Row `i` has those from depth `i` upwards.
struct Matrix<S, L> {
    simd: S,
    /// The place of the stop at each depth.
    places: Vec<u32>,
    blocks: Vec<Lengths>,
    /// The blocks of the deepest row that hold an edge.
    in_use: Vec<usize>,
    length: PhantomData<L>,
}

/// Returns the first block of a row. Row `i` has `i / WIDTH + 1` blocks.
#[inline(always)]
fn row_start<L: Length>(depth: usize) -> usize {
    let full = depth / L::WIDTH;
    (full + 1) * (full * L::WIDTH / 2 + depth % L::WIDTH)
}

impl<S: Simd, L: Length> Matrix<S, L> {
    fn new(simd: S, height: usize) -> Self {
        let blocks = vec![Lengths::far::<L>(); row_start::<L>(height)];
        let (places, in_use) = (Vec::with_capacity(height), vec![0; height / L::WIDTH + 2]);
        Self { simd, places, blocks, in_use, length: PhantomData }
    }

    #[inline(always)]
    fn join(&mut self, deeper: usize, higher: usize, steps: L) {
        let block = &mut self.blocks[row_start::<L>(deeper) + higher / L::WIDTH];
        *block = Vector::load(self.simd, block).lowered(higher % L::WIDTH, steps).stored();
    }

    /// Replaces the deepest stop by shortcuts, appends its edges to `kept`, and returns its place.
    #[inline(always)]
    fn remove_deepest(&mut self, kept: &mut Vec<Edge>, unpackable: bool) -> u32 {
        let (simd, depth) = (self.simd, self.places.len() - 1);
        let (above, own) = self.blocks.split_at_mut(row_start::<L>(depth));
        let (own, mut count) = (&mut own[..depth / L::WIDTH + 1], 0);
        for (block, lengths) in own.iter().enumerate() {
            self.in_use[count] = block;
            count += usize::from(Vector::<S, L>::load(simd, lengths).last_near().is_some());
        }
        // Below, an edge may be handed over to one neighbour before a later one shows that it is not
        // needed. Dropping such edges first keeps them out of all shortcuts.
        for last in (0..if unpackable { count } else { 0 }).rev() {
            let (block, mut lanes) = (self.in_use[last], L::WIDTH);
            while let Some(lane) = Vector::<S, L>::load(simd, &own[block]).first(lanes).last_near()
            {
                let steps = own[block].get::<L>(lane);
                let theirs = &above[row_start::<L>(block * L::WIDTH + lane)..];
                for &block in &self.in_use[..=last] {
                    let through = Vector::load(simd, &theirs[block]).after(steps);
                    own[block] =
                        Vector::load(simd, &own[block]).where_shorter_than(through).stored();
                }
                lanes = lane;
            }
        }
        while let Some((&block, earlier)) = self.in_use[..count].split_last() {
            let mut left = Vector::<S, L>::load(simd, &own[block]);
            while let Some(lane) = left.last_near() {
                let (neighbour, steps) = (block * L::WIDTH + lane, own[block].get::<L>(lane));
                kept.push(Edge { to: self.places[neighbour], steps: steps.into() });
                let theirs = &mut above[row_start::<L>(neighbour)..];
                for &block in earlier {
                    let edges = Vector::load(simd, &own[block]);
                    own[block] = hand_over(simd, edges, &mut theirs[block], steps).stored();
                }
                left = hand_over(simd, left.first(lane), &mut theirs[block], steps);
            }
            (own[block], count) = (Lengths::far::<L>(), count - 1);
        }
        self.places.pop().expect("a stop to remove")
    }
}

/// Gives a neighbour that is `steps` away a shortcut for each of a stop's `edges`, and keeps those
/// edges that are shorter than the way through that neighbour.
#[inline(always)]
fn hand_over<S: Simd, L: Length>(
    simd: S,
    edges: Vector<S, L>,
    neighbour: &mut Lengths,
    steps: L,
) -> Vector<S, L> {
    let theirs = Vector::load(simd, neighbour);
    *neighbour = theirs.min(edges.after(steps)).stored();
    edges.where_shorter_than(theirs.after(steps))
}
