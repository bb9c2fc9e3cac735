//! How a cell reaches the graph of stops.
//!
//! A cell can leave its piece by either of two exits. Each exit lands on a junction, from where the
//! nearest stop is to the left or to the right. Those four stops are the cell's *portals*.
//!
//! Neighbouring cells of a run mostly have the same portals, and such cells form a *segment*.
//! Working out a segment takes several memory reads that depend on each other, so a prepared map
//! stores all its segments in a table.

use gridbench_grid::bits::{Bits, Ranks, low_bits, ones};
use gridbench_grid::simd::Simd;

use crate::ancestry::{Branch, Part};
use crate::gaps::Gaps;
use crate::junctions::End;
use crate::lengths::{Length, Vector};
use crate::pieces::Pieces;
use crate::runs::{Cell, Span, bytes_of};

/// This bit in `channel` means that there is none. The other bits then hold the piece.
const NO_CHANNEL: u32 = 1 << 31;

/// Everything that a query needs to know about a cell. With 16-bit lengths it fills one cache line.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Segment<L> {
    /// The first block of each portal's label: left and right for one exit, then for the other.
    pub(crate) labels: [u32; 4],
    /// For each portal, the low bits of the run's cell that is nearest to it.
    pub(crate) nearest: [L; 4],
    /// The steps from that cell, less `base`.
    pub(crate) steps: [L; 4],
    /// The steps to the nearer exit. Storing them apart lets the other distances fit in 16 bits,
    /// even in a very long dead end.
    pub(crate) base: u32,
    /// The root of its piece.
    pub(crate) piece: u32,
    /// For each exit, the gap that it lands in.
    pub(crate) gaps: [u32; 2],
    /// For each exit, whether it lands between the gap's stops, and not on one.
    pub(crate) is_in_channel: [bool; 2],
    /// The channel that an exit lands in. If both do, they end a straight corridor and share it.
    pub(crate) channel: u32,
    /// For each exit, the branch of its deeper portal.
    pub(crate) branches: [Branch; 2],
}

/// What segments are worked out from.
#[derive(Clone, Copy)]
pub(crate) struct Sources<'a> {
    pub(crate) pieces: &'a Pieces,
    pub(crate) gaps: &'a Gaps,
    /// The blocks of one label.
    pub(crate) label_width: u32,
}

impl<L: Length> Segment<L> {
    /// Returns the segment of a cell whose island has no junction.
    #[inline(always)]
    fn without_portals(piece: u32) -> Self {
        Self {
            labels: [0; 4],
            nearest: [L::of(0); 4],
            steps: [L::FAR; 4],
            base: 0,
            piece,
            gaps: [0; 2],
            is_in_channel: [false; 2],
            channel: NO_CHANNEL | piece,
            branches: [Part::WHOLE.branch(); 2],
        }
    }

    /// Returns the segment of some `cells` of `run`, which land in the same gaps.
    #[inline(always)]
    pub(crate) fn new(from: Sources, run: usize, cells: Span) -> Self {
        let Sources { pieces, gaps: Gaps { numbers, gaps }, label_width } = from;
        let (mut segment, exits) =
            (Self::without_portals(pieces.members[run].root), pieces.exits[run]);
        if !exits[0].leads_somewhere() {
            return segment;
        }
        segment.base = exits[0].steps.min(exits[1].steps);
        for (side, exit) in exits.iter().enumerate() {
            let landing = exit.walk(cells.last).0;
            segment.gaps[side] = numbers.latest(landing as u32);
            let gap = &gaps[segment.gaps[side] as usize];
            // A path that lands on a stop needs no other portal.
            let right = usize::from(landing != gap.cells[0]);
            for (portal, stop) in [(2 * side, 0), (2 * side + 1, right)] {
                let opposite = gap.cells[stop] - exit.offset;
                let nearest = exit.door.nearest(opposite);
                segment.labels[portal] = gap.places[stop] * label_width;
                segment.nearest[portal] = L::wrapped(nearest);
                segment.steps[portal] =
                    L::of(exit.steps - segment.base + nearest.abs_diff(opposite));
            }
            segment.is_in_channel[side] = right == 1;
            segment.channel = if right == 1 { gap.channel } else { segment.channel };
            segment.branches[side] = gap.lineages[right].branch;
        }
        segment
    }

    /// Returns the segment of one open `cell`.
    #[inline(always)]
    pub(crate) fn of_cell(from: Sources, cell: Cell) -> Self {
        Self::new(from, from.pieces.runs.of(cell), Span { first: cell, last: cell })
    }

    /// Returns the steps from `cell` to each portal, less `base`, in the first four lanes.
    #[inline(always)]
    pub(crate) fn steps<S: Simd>(&self, simd: S, cell: Cell) -> Vector<S, L> {
        Vector::of_four(simd, self.nearest).steps_to(cell).plus(Vector::of_four(simd, self.steps))
    }

    /// Returns whether a shortest path to `other` might meet no stop, by staying in one piece or
    /// one channel.
    #[inline(always)]
    pub(crate) fn is_near(&self, other: &Self) -> bool {
        (self.piece == other.piece) | (self.channel == other.channel)
    }
}

impl Segment<u16> {
    /// Returns whether its island has a junction.
    #[inline(always)]
    pub(crate) fn has_portals(&self) -> bool {
        self.steps != [u16::FAR; 4]
    }
}

/// The segments of all open cells.
#[derive(Clone)]
pub(crate) struct SegmentTable<L> {
    /// Marks the first cell of each.
    numbers: Ranks,
    segments: Vec<Segment<L>>,
}

impl<L: Length> SegmentTable<L> {
    /// Returns the table for a map of `cells` cells, unless it would take over `most_bytes`.
    #[inline(always)]
    pub(crate) fn new(from: Sources, cells: usize, most_bytes: usize) -> Option<Self> {
        // Each run and each stop starts a segment, which rules most tables out at once.
        let most = most_bytes.checked_sub(cells / 4 + 32)? / size_of::<Segment<L>>();
        if from.pieces.members.len().max(from.gaps.gaps.len()) > most {
            return None;
        }
        let (Pieces { runs, exits, .. }, mut starts) = (from.pieces, Bits::zeros(cells));
        for (span, exits) in runs.spans.iter().zip(exits) {
            starts.words_mut()[span.first as usize / 64] |= 1 << (span.first % 64);
            for exit in exits {
                // A new segment starts wherever the landing comes into a new gap.
                for cell in (exit.door.first + 1..exit.door.last + 1).step_by(64) {
                    let gaps = from.gaps.numbers.window((cell + exit.offset) as usize);
                    starts
                        .insert(cell as usize, gaps & low_bits((exit.door.last + 1 - cell) as u32));
                }
            }
        }
        let numbers = Ranks::new(starts.words());
        if numbers.count > most {
            return None;
        }
        let mut firsts = Vec::with_capacity(numbers.count + 1);
        for (&word, at) in starts.words().iter().zip(0..) {
            ones(word).for_each(|bit| firsts.push(64 * at + bit as Cell));
        }
        firsts.push(Cell::MAX);
        let mut segments = Vec::with_capacity(numbers.count);
        for pair in firsts.windows(2) {
            let run = runs.of(pair[0]);
            let cells = Span { first: pair[0], last: runs.spans[run].last.min(pair[1] - 1) };
            segments.push(Segment::new(from, run, cells));
        }
        Some(Self { numbers, segments })
    }

    /// Returns the segment of the open `cell`.
    #[inline(always)]
    pub(crate) fn get(&self, cell: Cell) -> &Segment<L> {
        &self.segments[self.numbers.latest(cell as u32) as usize]
    }

    /// Returns the open `cell` with its segment.
    #[inline(always)]
    pub(crate) fn end(&self, cell: Cell) -> End<'_, L> {
        End { cell, segment: self.get(cell) }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.numbers.bytes() + bytes_of(&self.segments)
    }
}
