//! The complete index of a four-way map, which can answer any pair at any time.

use gridbench_grid::simd::SimdLevel;
use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Size, dispatch};
use gridbench_search::methods::RUN_TREES;

use crate::NO_WAY;
use crate::gaps::Gap;
use crate::junctions::{Dissected, Junctions};
use crate::lengths::{Length, Lengths};
use crate::pieces::Pieces;
use crate::runs::Cell;
use crate::segments::{Segment, SegmentTable};
use crate::trees::{RunTrees, Within};

/// An index may take this many bytes per cell.
const BYTES_PER_CELL: usize = 64;
/// An index may take this many bytes however small its map is.
const BYTES_ON_ANY_MAP: usize = 64 << 20;
/// The least bytes that a stop takes: a block of its label, its gap and a segment.
const BYTES_PER_STOP: usize = size_of::<Lengths>() + size_of::<Gap>() + size_of::<Segment<u16>>();
/// If no piece is deeper than this many doors, queries walk through the pieces and no trees are
/// built. Such a short walk is about as quick as a look-up, and the trees would make building half
/// as slow again.
const WALKED_DEPTH: u32 = 8;

/// Returns how many bytes a prepared map of this size may hold. Building it may take twice as many.
pub fn memory_limit(size: Size) -> usize {
    (BYTES_PER_CELL * size.cells()).max(BYTES_ON_ANY_MAP)
}

/// The index of one map. Cells are given by their place in reading order, and must be open.
#[derive(Clone)]
pub struct Index {
    pub(crate) level: SimdLevel,
    pub(crate) engine: Engine,
}

#[derive(Clone)]
pub(crate) enum Engine {
    /// The map has no loop.
    Trees(RunTrees),
    /// Labels of 16 bits, as on nearly every map.
    Short(Loops<u16>),
    /// Labels of 32 bits.
    Long(Loops<u32>),
}

/// The index of a map that has a loop.
#[derive(Clone)]
pub(crate) struct Loops<L> {
    pub(crate) within: Within,
    pub(crate) junctions: Junctions<L>,
    pub(crate) table: SegmentTable<L>,
}

impl Index {
    /// Returns the index of `grid`, or `None` if it would exceed the [`memory_limit`].
    pub fn new(grid: &Grid, tuning: Tuning) -> Option<Self> {
        let map_bytes = size_of_val(grid.bits().words());
        Self::within(grid, tuning, memory_limit(grid.size()) - map_bytes)
    }

    /// Returns the index of `grid`, or `None` if it would take more than `most_bytes`. The index of
    /// a map without a loop is always small, and is always built.
    pub fn within(grid: &Grid, tuning: Tuning, most_bytes: usize) -> Option<Self> {
        let level = tuning.level;
        let (pieces, stops) = Pieces::with_stops(grid, level);
        let Some(stops) = stops else {
            let trees = RunTrees::instead_of(grid, pieces, level).count_subtrees();
            return Some(Self { level, engine: Engine::Trees(trees) });
        };
        if pieces.bytes() + stops.count * BYTES_PER_STOP > most_bytes {
            return None;
        }
        let dissected = Dissected::new(grid.size(), &pieces, &stops, level);
        let engine = match dissected.fits_16_bits() {
            true => Engine::Short(Loops::new(grid, pieces, dissected, tuning, most_bytes)?),
            false => Engine::Long(Loops::new(grid, pieces, dissected, tuning, most_bytes)?),
        };
        Some(Self { level, engine })
    }

    /// Returns the memory that it holds.
    pub fn bytes(&self) -> usize {
        match &self.engine {
            Engine::Trees(trees) => trees.bytes(),
            Engine::Short(loops) => loops.bytes(),
            Engine::Long(loops) => loops.bytes(),
        }
    }

    /// Returns the steps between two cells, or [`NO_WAY`].
    pub fn distance(&self, from: u32, to: u32) -> u32 {
        let (from, to) = (from as Cell, to as Cell);
        match &self.engine {
            Engine::Trees(trees) => {
                dispatch!(self.level, _simd => trees.distance(from, to).unwrap_or(NO_WAY))
            }
            Engine::Short(loops) => loops.distance(self.level, from, to),
            Engine::Long(loops) => loops.distance(self.level, from, to),
        }
    }
}

impl<L: Length> Loops<L> {
    fn new(
        grid: &Grid,
        pieces: Pieces,
        dissected: Dissected,
        tuning: Tuning,
        most_bytes: usize,
    ) -> Option<Self> {
        let (level, width) = (tuning.level, dissected.label_blocks::<L>());
        let label_bytes = dissected.stops() * width * size_of::<Lengths>();
        let spare = most_bytes.checked_sub(label_bytes + pieces.bytes())?;
        let (mut junctions, shortcuts) =
            dissected.into_junctions(&pieces, width, most_bytes / 2, level)?;
        let is_deep = pieces.members.iter().any(|member| member.depth > WALKED_DEPTH);
        let trees = (is_deep && tuning.allows(RUN_TREES))
            .then(|| RunTrees::new(grid, &pieces, level).count_subtrees());
        let tree_bytes = trees.as_ref().map_or(0, RunTrees::bytes);
        let spare = spare.checked_sub(junctions.bytes() + tree_bytes)?;
        let table = junctions.tabulate(&pieces, spare)?;
        junctions.advance(&shortcuts);
        Some(Self { within: Within { pieces, trees, level }, junctions, table })
    }

    #[inline(always)]
    fn distance(&self, level: SimdLevel, from: Cell, to: Cell) -> u32 {
        let Self { within, junctions, table } = self;
        dispatch!(level, simd => junctions.distance(simd, within, table.end(from), table.end(to)))
    }

    fn bytes(&self) -> usize {
        self.within.bytes() + self.junctions.bytes() + self.table.bytes()
    }
}
