//! Measures the paths that pass through a junction.
//!
//! Such a path goes from its start to one of the start's four portals, through the graph of stops,
//! and from one of the goal's portals to the goal. `segments` has the first and the last part, and
//! `labels` has the middle. A path that crosses a channel without meeting a stop is measured here
//! too.

use gridbench_grid::bits::Ranks;
use gridbench_grid::simd::{Simd, SimdLevel};
use gridbench_grid::{Size, dispatch, vectorized, with_bit_instructions};

use crate::NO_WAY;
use crate::ancestry::{Ancestry, DEEPER, deepest};
use crate::dissection::Dissection;
use crate::gaps::Gaps;
use crate::graph::{Edge, Graph};
use crate::labels::{Labels, Portals, onward, sums};
use crate::lengths::Length;
use crate::pieces::Pieces;
use crate::runs::Cell;
use crate::segments::{Segment, SegmentTable, Sources};
use crate::shortcuts::Shortcuts;
use crate::trees::Within;

/// The graph of stops, arranged in a tree. The tree's depths tell what the labels would cost.
pub(crate) struct Dissected {
    graph: Graph,
    tree: Dissection,
}

impl Dissected {
    pub(crate) fn new(size: Size, pieces: &Pieces, stops: &Ranks, level: SimdLevel) -> Self {
        let graph =
            with_bit_instructions!(level, Graph::new(size, &pieces.runs, &pieces.corridors, stops));
        Self { tree: Dissection::new(&graph), graph }
    }

    pub(crate) fn stops(&self) -> usize {
        self.graph.stops.len()
    }

    /// Returns the number of blocks in the longest label.
    pub(crate) fn label_blocks<L: Length>(&self) -> usize {
        self.tree.height.div_ceil(L::WIDTH)
    }

    /// Returns whether 16-bit lengths hold every sum along a shortest path. They are twice as quick
    /// as 32-bit ones.
    pub(crate) fn fits_16_bits(&self) -> bool {
        // Two stops are at most twice the spanning depth apart. Each end adds up to three map
        // widths to reach its portal, and the sum in `in_channel` holds up to two more.
        2 * self.graph.spanning_depth() + 8 * u64::from(self.graph.size.cols()) < u16::MAX.into()
    }

    /// Returns the junctions, with room for labels of `width` blocks, and the shortcuts from which
    /// those labels will be made. Returns `None` if the shortcuts need more than `most_bytes`.
    pub(crate) fn into_junctions<L: Length>(
        self,
        pieces: &Pieces,
        width: usize,
        most_bytes: usize,
        level: SimdLevel,
    ) -> Option<(Junctions<L>, Shortcuts)> {
        let Self { graph, tree } = self;
        if tree.height >= u16::MAX.into() {
            return None;
        }
        let by_place = |edge: &Edge| Edge { to: tree.places[edge.to as usize], ..*edge };
        let edges = |place: usize| graph.edges[tree.stops[place] as usize].iter().map(by_place);
        let shortcuts = dispatch!(level, simd => Shortcuts::new::<L, _>(simd, &tree.depths, edges, false, most_bytes))?;
        let gaps = with_bit_instructions!(level, Gaps::new(&pieces.runs, &graph, &tree));
        let Dissection { ancestry, height, .. } = tree;
        let (labels, size) = (Labels::new(width), graph.size);
        Some((Junctions { gaps, ancestry, labels, size, height, level }, shortcuts))
    }
}

/// Everything needed to measure a path through junctions: the labels, and how a cell reaches them.
#[derive(Clone)]
pub(crate) struct Junctions<L> {
    gaps: Gaps,
    ancestry: Ancestry,
    pub(crate) labels: Labels<L>,
    size: Size,
    /// The most ancestors that a stop has.
    height: usize,
    level: SimdLevel,
}

/// One end of a pair.
#[derive(Clone, Copy)]
pub(crate) struct End<'a, L> {
    pub(crate) cell: Cell,
    pub(crate) segment: &'a Segment<L>,
}

impl<L: Length> End<'_, L> {
    #[inline(always)]
    pub(crate) fn portals(self, simd: impl Simd) -> Portals<L> {
        Portals {
            labels: self.segment.labels,
            steps: self.segment.steps(simd, self.cell).to_four(),
        }
    }

    /// Returns the steps to `other`: `between`, plus the `base` that each end's segment leaves out.
    #[inline(always)]
    pub(crate) fn total(self, other: Self, between: L) -> u32 {
        between.beyond(self.segment.base + other.segment.base)
    }
}

impl<L: Length> Junctions<L> {
    #[inline(always)]
    pub(crate) fn sources<'a>(&'a self, pieces: &'a Pieces) -> Sources<'a> {
        let label_width = self.labels.width as u32;
        Sources { pieces, gaps: &self.gaps, label_width }
    }

    /// Returns whether another window of labels is still to be made. A *window* is the range of
    /// depths in the tree that the labels cover at one time (see `labels`).
    pub(crate) fn is_partial(&self) -> bool {
        self.labels.window.end < self.height
    }

    /// Makes the labels of the next window.
    pub(crate) fn advance(&mut self, shortcuts: &Shortcuts) {
        dispatch!(self.level, simd => self.labels.advance(simd, shortcuts));
    }

    /// Returns the table of segments, unless it would take over `most_bytes`.
    pub(crate) fn tabulate(&self, pieces: &Pieces, most_bytes: usize) -> Option<SegmentTable<L>> {
        let (from, cells) = (self.sources(pieces), self.size.cells());
        with_bit_instructions!(self.level, SegmentTable::new(from, cells, most_bytes))
    }

    /// Returns the steps between any two ends, or [`NO_WAY`]. The labels must be in their first
    /// window.
    #[inline(always)]
    pub(crate) fn distance(&self, simd: impl Simd, within: &Within, a: End<L>, b: End<L>) -> u32 {
        // This is the common case. The rarer ones are in a function of their own, to keep this one
        // short.
        if !a.segment.is_near(b.segment)
            && let Some(shared) = self.shared_in_first_block(a.segment, b.segment)
        {
            let own = self.labels.first_block(simd, a.portals(simd));
            let other = self.labels.first_block(simd, b.portals(simd));
            return a.total(b, sums(own, onward(other, shared, 0)).least());
        }
        self.distance_by_any_way(simd, within, a, b)
    }

    /// Returns the steps between two ends in any case, including ends that share a piece or a
    /// channel.
    #[inline(never)]
    pub(crate) fn distance_by_any_way(
        &self,
        simd: impl Simd,
        within: &Within,
        a: End<L>,
        b: End<L>,
    ) -> u32 {
        let is_in_one_piece = a.segment.piece == b.segment.piece;
        let direct = if is_in_one_piece { within.distance(a.cell, b.cell) } else { NO_WAY };
        vectorized!(simd, self.over_stops(simd, a, b).min(self.in_channel(simd, a, b))).min(direct)
    }

    /// Returns how many ancestors each exit of `a` shares with each of `b`.
    #[inline(always)]
    pub(crate) fn shared(&self, a: &Segment<L>, b: &Segment<L>) -> [[u32; 2]; 2] {
        let shared = self.ancestry.shared_by_branch(a.branches, b.branches);
        if deepest(shared) < DEEPER.into() { shared } else { self.shared_deep_down(a, b) }
    }

    #[cold]
    fn shared_deep_down(&self, a: &Segment<L>, b: &Segment<L>) -> [[u32; 2]; 2] {
        let lineages = |end: &Segment<L>| {
            [0, 1].map(|exit| {
                self.gaps.gaps[end.gaps[exit] as usize].lineages
                    [usize::from(end.is_in_channel[exit])]
            })
        };
        let others = lineages(b);
        lineages(a).map(|own| others.map(|other| self.ancestry.shared(own, other)))
    }

    /// Returns the shared ancestors, if they all lie in the first block of a label, as for most
    /// pairs.
    #[inline(always)]
    pub(crate) fn shared_in_first_block(
        &self,
        a: &Segment<L>,
        b: &Segment<L>,
    ) -> Option<[[u32; 2]; 2]> {
        let shared @ [[c, d], [e, f]] = self.ancestry.shared_by_branch(a.branches, b.branches);
        (((c | d | e | f) as usize) < L::WIDTH).then_some(shared)
    }

    /// Returns the shortest way that meets a stop, by the ancestors in the window, or [`NO_WAY`].
    #[inline(always)]
    pub(crate) fn over_stops(&self, simd: impl Simd, a: End<L>, b: End<L>) -> u32 {
        let shared = self.shared(a.segment, b.segment);
        a.total(b, self.labels.meet(simd, a.portals(simd), b.portals(simd), shared))
    }

    /// Returns the shortest way across a channel that both ends land in, or [`NO_WAY`].
    ///
    /// Add the steps from one end to the channel's left side and from the other end to its right,
    /// and do the same with the sides swapped. The larger sum, less the channel's width, counts the
    /// columns between the two landings once. The rows between them are then added.
    #[inline(always)]
    pub(crate) fn in_channel(&self, simd: impl Simd, a: End<L>, b: End<L>) -> u32 {
        if a.segment.channel != b.segment.channel || a.segment.is_in_channel == [false; 2] {
            return NO_WAY;
        }
        let sides =
            |end: End<L>, exit: usize| self.gaps.gaps[end.segment.gaps[exit] as usize].cells;
        // Of two exits in the channel, the one that leads towards the other end.
        let towards = |end: End<L>, cell: Cell| {
            let is_nearer = sides(end, 1)[0].abs_diff(cell) < sides(end, 0)[0].abs_diff(cell);
            let [first, second] = end.segment.is_in_channel;
            usize::from(!first | second & is_nearer)
        };
        let from = towards(a, sides(b, usize::from(b.segment.is_in_channel[1]))[0]);
        let [left, right] = sides(a, from);
        let to = towards(b, left);
        let ([a_left, a_right], [b_left, b_right]) =
            (a.portals(simd).steps.as_chunks().0[from], b.portals(simd).steps.as_chunks().0[to]);
        let sum = a.total(b, a_left.plus(b_right).max(a_right.plus(b_left)));
        let rows = left.abs_diff(sides(b, to)[0]) / self.size.cols();
        if sum == NO_WAY { NO_WAY } else { sum + rows - left.abs_diff(right) }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.gaps.bytes() + self.ancestry.bytes() + self.labels.bytes()
    }
}
