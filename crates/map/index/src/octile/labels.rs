//! The labels: for a corner, its distance to each ancestor, over paths within that ancestor's subtree.
//!
//! Corners get a label if their subtree is large enough. So the ancestors of a labelled corner are
//! labelled too, and the labelled corners form a tree of their own. A corner's *rank* is its place in
//! that tree. If every corner has a label, ranks and places are the same.

use gridbench_grid::simd::Simd;
use gridbench_search::minima::SparseTable;

use super::order::Tree;
use crate::graph::Edge;
use crate::lengths::{Length, Lengths, Vector};
use crate::runs::bytes_of;
use crate::shortcuts::Shortcuts;

/// The lengths in one block of a label.
pub(super) const WIDTH: u32 = u32::WIDTH as u32;
/// The rank of a corner that has no label.
pub(super) const NONE: u32 = u32::MAX;
/// Subtrees with this many corners always get labels. A climb through larger ones would cost about as
/// much as a search.
pub(super) const LARGEST_CLIMB: u32 = 2048;

#[derive(Clone)]
pub(super) struct Labels {
    /// All the labels. Each has just enough blocks for its corner's ancestors, and for itself.
    blocks: Vec<Lengths>,
    /// The first block of each label by rank, and then the end of the last.
    starts: Vec<u32>,
    /// The depth in the tree of each labelled corner, by rank.
    depths: Vec<u32>,
    /// The least of those depths in any range of ranks.
    least_depths: SparseTable,
}

/// The label of one corner.
#[derive(Clone, Copy)]
pub(super) struct Label<'a>(pub(super) &'a [Lengths]);

impl Label<'_> {
    /// Returns the steps to the ancestor at `depth`, or `FAR` if the corner lies above that depth.
    #[inline(always)]
    pub(super) fn get(self, depth: u32) -> u32 {
        let block = self.0.get((depth / WIDTH) as usize);
        block.map_or(u32::FAR, |block| block.get((depth % WIDTH) as usize))
    }
}

impl Labels {
    /// Labels the corners whose subtrees have at least the `smallest` size. It also returns the rank of
    /// each corner, by place.
    #[inline(always)]
    pub(super) fn new(
        simd: impl Simd,
        tree: &Tree,
        shortcuts: &Shortcuts,
        smallest: u32,
    ) -> (Self, Vec<u32>) {
        let labelled = (0..tree.sizes.len()).filter(|&place| tree.sizes[place] >= smallest);
        let mut depths: Vec<_> = labelled.clone().map(|place| tree.depths[place]).collect();
        depths.shrink_to_fit();
        let mut labels = Self {
            blocks: Vec::with_capacity(depths.iter().map(|&depth| blocks_at(depth)).sum()),
            starts: Vec::with_capacity(depths.len() + 1),
            least_depths: SparseTable::new(&depths),
            depths,
        };
        let mut ranks = vec![NONE; tree.sizes.len()];
        for (place, rank) in labelled.zip(0..) {
            ranks[place] = rank;
            labels.add_label(simd, shortcuts.from(place), &ranks);
        }
        labels.starts.push(labels.blocks.len() as u32);
        (labels, ranks)
    }

    /// Returns the least size from which on subtrees can have labels within `most_bytes`.
    pub(super) fn smallest_subtree(tree: &Tree, most_bytes: usize) -> Option<u32> {
        let sizes = std::iter::successors(Some(1), |size| Some(size + 1 + size / 4));
        sizes
            .take_while(|&size| size <= LARGEST_CLIMB)
            .find(|&size| Self::bytes_for(tree, size) <= most_bytes)
    }

    /// Returns the memory that labels would take for the subtrees of at least the `smallest` size.
    pub(super) fn bytes_for(tree: &Tree, smallest: u32) -> usize {
        let (mut blocks, mut labels) = (0, 0usize);
        for (&size, &depth) in tree.sizes.iter().zip(&tree.depths) {
            labels += usize::from(size >= smallest);
            blocks += if size >= smallest { blocks_at(depth) } else { 0 };
        }
        // A label also has a start, a depth, and an entry in each row of the table of depths.
        let numbers = (labels + 1) * ((labels + 1).ilog2() as usize + 4);
        blocks * size_of::<Lengths>() + numbers * size_of::<u32>()
    }

    /// Adds the next label. The way to an ancestor starts with one of the corner's `shortcuts`, and
    /// goes on as the label at the end of that shortcut says.
    #[inline(always)]
    fn add_label(&mut self, simd: impl Simd, shortcuts: &[Edge], ranks: &[u32]) {
        let (start, depth) = (self.blocks.len(), self.depths[self.starts.len()]);
        self.starts.push(start as u32);
        self.blocks.resize(start + blocks_at(depth), Lengths::far::<u32>());
        let (earlier, own) = self.blocks.split_at_mut(start);
        let last = &mut own[(depth / WIDTH) as usize];
        *last = Vector::load(simd, last).lowered((depth % WIDTH) as usize, 0u32).stored();
        for shortcut in shortcuts {
            let rank = ranks[shortcut.to as usize] as usize;
            let theirs = &earlier[self.starts[rank] as usize..self.starts[rank + 1] as usize];
            for (own, theirs) in own.iter_mut().zip(theirs) {
                let through = Vector::load(simd, theirs).after(shortcut.steps);
                *own = through.min(Vector::load(simd, own)).stored();
            }
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, rank: u32) -> Label<'_> {
        let bounds = &self.starts[rank as usize..][..2];
        Label(&self.blocks[bounds[0] as usize..bounds[1] as usize])
    }

    /// Counts the ancestors that two corners share, where a corner is its own ancestor. `first` must not
    /// be a higher rank than `second`.
    #[inline(always)]
    pub(super) fn shared_ancestors(&self, first: u32, second: u32) -> u32 {
        self.least_depths
            .least(first as usize + 1, second as usize + 1)
            .min(self.depths[first as usize] + 1)
    }

    pub(super) fn bytes(&self) -> usize {
        let numbers = bytes_of(&self.starts) + bytes_of(&self.depths) + self.least_depths.bytes();
        bytes_of(&self.blocks) + numbers
    }
}

/// Returns the blocks in the label of a corner at `depth`.
#[inline(always)]
fn blocks_at(depth: u32) -> usize {
    (depth / WIDTH) as usize + 1
}
