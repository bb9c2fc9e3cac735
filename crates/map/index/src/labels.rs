//! The *labels*: for each stop, its distance to each of its ancestors, using only shortcuts that
//! lead up the tree.
//!
//! Any two stops have a shortest path that first climbs the tree and then descends it (see
//! `shortcuts`). So their distance is the least sum of their labels, over the ancestors that they
//! share. A label lists its ancestors from the root down, so the shared ones come first in both
//! labels, and a query is a sum and a minimum of vectors. Making a label is the same kind of work:
//! it is the minimum of the labels of the stops that its shortcuts lead to, each plus the
//! shortcut's length.
//!
//! Labels are made for one *window* of depths at a time, which bounds the memory. A list of pairs
//! goes through the windows in turn. A prepared map has one window, which covers all depths.

use std::marker::PhantomData;
use std::ops::Range;

use gridbench_grid::simd::Simd;

use crate::ancestry::deepest;
use crate::lengths::{Length, Lengths, Vector};
use crate::runs::bytes_of;
use crate::shortcuts::Shortcuts;

#[derive(Clone)]
pub(crate) struct Labels<L> {
    /// The depths that the labels are for.
    pub(crate) window: Range<usize>,
    /// The blocks of one label.
    pub(crate) width: usize,
    /// The labels, in order of place. A lane for a depth below the stop itself is `FAR`.
    blocks: Vec<Lengths>,
    length: PhantomData<L>,
}

/// The four stops by which a cell enters the graph: two for each exit. Of those two, one is an
/// ancestor of the other, so the lanes of their labels agree.
#[derive(Clone, Copy)]
pub(crate) struct Portals<L> {
    /// The first block of each label.
    pub(crate) labels: [u32; 4],
    /// The steps to each from the cell.
    pub(crate) steps: [L; 4],
}

impl<L: Length> Portals<L> {
    /// For each exit, returns a block of the label that the cell would have through it.
    #[inline(always)]
    fn by_exit<S: Simd>(self, simd: S, blocks: &[Lengths]) -> [Vector<S, L>; 2] {
        let mut exits = [Vector::far(simd); 2];
        for portal in 0..4 {
            let label = Vector::load(simd, &blocks[self.labels[portal] as usize]);
            exits[portal / 2] = exits[portal / 2].min(label.after(self.steps[portal]));
        }
        exits
    }
}

impl<L: Length> Labels<L> {
    /// Labels of `width` blocks, before the first window.
    pub(crate) fn new(width: usize) -> Self {
        Self { window: 0..0, width, blocks: Vec::new(), length: PhantomData }
    }

    /// Moves on to the next window.
    #[inline(always)]
    pub(crate) fn advance(&mut self, simd: impl Simd, shortcuts: &Shortcuts) {
        let depths = &shortcuts.depths;
        let (width, start) = (self.width, self.window.end);
        self.window = start..start + width * L::WIDTH;
        self.blocks.clear();
        self.blocks.reserve_exact(depths.len() * width);
        // The current stop's highest ancestor in the window.
        let mut top = 0;
        for (place, &depth) in depths.iter().enumerate() {
            let ancestors = (depth as usize + 1).saturating_sub(start);
            top = if ancestors == 1 { place as u32 } else { top };
            for block in 0..width {
                let mut label = Vector::far(simd);
                if let Some(own_lane) = ancestors.checked_sub(block * L::WIDTH + 1) {
                    for edge in shortcuts.from(place).iter().take_while(|edge| edge.to >= top) {
                        let theirs =
                            Vector::load(simd, &self.blocks[edge.to as usize * width + block]);
                        label = label.min(theirs.after(L::of(edge.steps)));
                    }
                    label = label.lowered(own_lane, L::of(0));
                }
                self.blocks.push(label.stored());
            }
        }
    }

    /// Returns the shortest way between two cells over an ancestor in the window. `shared` has the
    /// ancestors that each exit of `a` shares with each of `b`.
    #[inline(always)]
    pub(crate) fn meet(
        &self,
        simd: impl Simd,
        a: Portals<L>,
        b: Portals<L>,
        shared: [[u32; 2]; 2],
    ) -> L {
        let mut best = Vector::far(simd);
        for (blocks, depth) in self.blocks_for(shared) {
            best = best
                .min(sums(a.by_exit(simd, blocks), onward(b.by_exit(simd, blocks), shared, depth)));
        }
        best.least()
    }

    /// Returns the first block of the labels that a cell would have through each exit.
    #[inline(always)]
    pub(crate) fn first_block<S: Simd>(&self, simd: S, portals: Portals<L>) -> [Vector<S, L>; 2] {
        portals.by_exit(simd, &self.blocks)
    }

    /// As [`meet`](Self::meet), from each of four portals by itself, given by their `labels`.
    #[inline(always)]
    pub(crate) fn meet_each(
        &self,
        simd: impl Simd,
        labels: [u32; 4],
        goal: Portals<L>,
        shared: [[u32; 2]; 2],
    ) -> [L; 4] {
        let mut best = [Vector::far(simd); 4];
        for (blocks, depth) in self.blocks_for(shared) {
            let onward = onward(goal.by_exit(simd, blocks), shared, depth);
            for portal in 0..4 {
                let label = Vector::load(simd, &blocks[labels[portal] as usize]);
                best[portal] = best[portal].min(label.plus(onward[portal / 2]));
            }
        }
        [best[0].least(), best[1].least(), best[2].least(), best[3].least()]
    }

    /// For each block of a label that holds a `shared` ancestor: the labels, offset so that a
    /// label's start indexes that block, and the depth of the block's first lane. The slices are
    /// equally long, so bounds are checked only once.
    #[inline(always)]
    fn blocks_for(&self, shared: [[u32; 2]; 2]) -> impl Iterator<Item = (&[Lengths], u32)> {
        let (slices, deepest) =
            (self.blocks.windows(self.blocks.len() + 1 - self.width), deepest(shared));
        let depths = (0..).map(|block| (self.window.start + block * L::WIDTH) as u32);
        slices.zip(depths).take_while(move |&(_, depth)| depth < deepest)
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.blocks)
    }
}

/// Returns the length of the way through each ancestor: a cell's labels by its `exits`, plus the
/// steps [`onward`] to the goal.
#[inline(always)]
pub(crate) fn sums<S: Simd, L: Length>(
    exits: [Vector<S, L>; 2],
    onward: [Vector<S, L>; 2],
) -> Vector<S, L> {
    exits[0].plus(onward[0]).min(exits[1].plus(onward[1]))
}

/// For each exit of the start, returns the steps from each shared ancestor on to the goal. `exits`
/// is one block of the goal's label by each of its exits, and that block starts at `depth`.
#[inline(always)]
pub(crate) fn onward<S: Simd, L: Length>(
    exits: [Vector<S, L>; 2],
    shared: [[u32; 2]; 2],
    depth: u32,
) -> [Vector<S, L>; 2] {
    let mut onward = exits;
    for (onward, [first, second]) in onward.iter_mut().zip(shared) {
        let (first, second) =
            (first.saturating_sub(depth) as usize, second.saturating_sub(depth) as usize);
        *onward = exits[0].first(first).min(exits[1].first(second));
    }
    onward
}
