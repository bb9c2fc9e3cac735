//! Measures the paths that pass through a junction: from each end of a pair to its portals, and on
//! by their labels.

use gridbench_grid::bits::Ranks;
use gridbench_grid::simd::{Simd, SimdLevel};
use gridbench_grid::{Size, dispatch, with_bit_instructions};

use super::NO_WAY;
use super::ancestry::{Ancestry, DEEPER, deepest};
use super::dissection::Dissection;
use super::gaps::Gaps;
use super::graph::Graph;
use super::labels::{Labels, Portals};
use super::lengths::Length;
use super::pieces::Pieces;
use super::segments::{Segment, SegmentTable, Sources};
use super::shortcuts::Shortcuts;
use crate::runs::Cell;

/// The graph of stops, arranged in a tree. The tree's depths tell what the labels would cost.
pub(super) struct Dissected {
    graph: Graph,
    pub(super) tree: Dissection,
}

impl Dissected {
    pub(super) fn new(size: Size, pieces: &Pieces, stops: &Ranks, level: SimdLevel) -> Self {
        let graph =
            with_bit_instructions!(level, Graph::new(size, &pieces.runs, &pieces.corridors, stops));
        Self { tree: Dissection::new(&graph), graph }
    }

    /// Whether 16-bit lengths hold every sum along a shortest path. They are twice as quick as
    /// 32-bit ones.
    pub(super) fn fits_16_bits(&self) -> bool {
        // Two stops are at most twice the spanning depth apart. Each end adds up to three map
        // widths to reach its portal, and the sum in `in_channel` holds up to two more.
        2 * self.graph.spanning_depth() + 8 * u64::from(self.graph.size.cols()) < u16::MAX.into()
    }

    /// Hubs whose labels have `width` blocks but no window yet, with the shortcuts and the depths
    /// that windows are made from. It fails if the shortcuts need more than `most_bytes`.
    pub(super) fn into_hubs<L: Length>(
        self,
        pieces: &Pieces,
        width: usize,
        most_bytes: usize,
        level: SimdLevel,
    ) -> Option<(Hubs<L>, Shortcuts, Vec<u32>)> {
        let Self { graph, tree } = self;
        (tree.height < u16::MAX.into()).then_some(())?;
        let shortcuts =
            dispatch!(level, simd => Shortcuts::new::<L>(simd, &graph, &tree, most_bytes))?;
        let gaps = with_bit_instructions!(level, Gaps::new(&pieces.runs, &graph, &tree));
        let (labels, size) = (Labels::new(width), graph.size);
        let hubs =
            Hubs { gaps, ancestry: tree.ancestry, labels, table: None, size, height: tree.height };
        Some((hubs, shortcuts, tree.depths))
    }
}

/// All that measures a path through junctions: the labels, and how a cell reaches them.
#[derive(Clone)]
pub(super) struct Hubs<L> {
    pub(super) gaps: Gaps,
    ancestry: Ancestry,
    pub(super) labels: Labels<L>,
    pub(super) table: Option<SegmentTable<L>>,
    pub(super) size: Size,
    /// The most ancestors that a stop has.
    pub(super) height: usize,
}

/// One end of a pair.
#[derive(Clone, Copy)]
pub(super) struct End<'a, L> {
    pub(super) cell: Cell,
    pub(super) segment: &'a Segment<L>,
}

impl<L: Length> End<'_, L> {
    #[inline(always)]
    pub(super) fn portals(self, simd: impl Simd) -> Portals<L> {
        Portals {
            labels: self.segment.labels,
            steps: self.segment.steps(simd, self.cell).to_four(),
        }
    }

    /// The steps to `other`: `between`, plus the `base` that each end's segment leaves out.
    #[inline(always)]
    pub(super) fn total(self, other: Self, between: L) -> u32 {
        between.beyond(self.segment.base + other.segment.base)
    }
}

impl<L: Length> Hubs<L> {
    #[inline(always)]
    pub(super) fn sources<'a>(&'a self, pieces: &'a Pieces) -> Sources<'a> {
        let label_width = self.labels.width as u32;
        Sources { pieces, gaps: &self.gaps, label_width }
    }

    /// Whether the window leaves out the deepest ancestors.
    pub(super) fn is_partial(&self) -> bool {
        self.labels.window.end < self.height
    }

    /// Moves the labels on to their next window. See [`Labels::advance`].
    pub(super) fn advance(
        &mut self,
        from: &Shortcuts,
        depths: &[u32],
        wanted: &[bool],
        level: SimdLevel,
    ) {
        dispatch!(level, simd => self.labels.advance(simd, from, depths, wanted));
    }

    /// Makes the table of segments, unless they are more than `most`.
    pub(super) fn tabulate(&mut self, pieces: &Pieces, most: usize, level: SimdLevel) {
        let (from, cells) = (self.sources(pieces), self.size.cells());
        self.table = with_bit_instructions!(level, SegmentTable::new(from, cells, most));
    }

    /// Writes the segment of each of `cells`.
    #[inline(never)]
    pub(super) fn find_segments(
        &self,
        pieces: &Pieces,
        cells: &[Cell],
        segments: &mut [Segment<L>],
        level: SimdLevel,
    ) {
        with_bit_instructions!(level, {
            for (&cell, segment) in cells.iter().zip(segments) {
                *segment = match &self.table {
                    Some(table) => *table.get(cell),
                    None => Segment::of_cell(self.sources(pieces), cell),
                };
            }
        });
    }

    /// The ancestors that each exit of `a` shares with each of `b`.
    #[inline(always)]
    pub(super) fn shared(&self, a: &Segment<L>, b: &Segment<L>) -> [[u32; 2]; 2] {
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

    /// The shared ancestors, if they all lie in the first block of a label, as for most pairs.
    #[inline(always)]
    pub(super) fn shared_in_first_block(
        &self,
        a: &Segment<L>,
        b: &Segment<L>,
    ) -> Option<[[u32; 2]; 2]> {
        let shared @ [[c, d], [e, f]] = self.ancestry.shared_by_branch(a.branches, b.branches);
        (((c | d | e | f) as usize) < L::WIDTH).then_some(shared)
    }

    /// The shortest way that meets a stop, by the ancestors in the window, or [`NO_WAY`]. Also gives
    /// the depth that windows must reach for that to be final.
    #[inline(always)]
    pub(super) fn over_stops(&self, simd: impl Simd, a: End<L>, b: End<L>) -> (u32, usize) {
        let shared = self.shared(a.segment, b.segment);
        let between = self.labels.meet(simd, a.portals(simd), b.portals(simd), shared);
        (a.total(b, between), deepest(shared) as usize)
    }

    /// The shortest way across a channel that both ends land in, or [`NO_WAY`].
    ///
    /// Add the steps from one end to the channel's left side and from the other end to its right,
    /// and do the same with the sides swapped. The larger sum, less the channel's width, counts the
    /// columns between the two landings once. The rows between them are then added.
    #[inline(always)]
    pub(super) fn in_channel(&self, simd: impl Simd, a: End<L>, b: End<L>) -> u32 {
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

    pub(super) fn bytes(&self) -> usize {
        let table = self.table.as_ref().map_or(0, SegmentTable::bytes);
        self.gaps.bytes() + self.ancestry.bytes() + self.labels.bytes() + table
    }
}
