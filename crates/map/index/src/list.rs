//! Answers one list of pairs with an index that is built for it and then dropped.
//!
//! Knowing the pairs saves work in two ways. The trees and the table of segments only make queries
//! faster, so each is built only if the list is long enough to repay it. And labels that do not fit
//! in memory are made for one *window* of depths at a time, with a pass over the pairs for each
//! window.

use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos, Size, dispatch, with_bit_instructions};
use gridbench_search::methods::{RUN_TREES, TABLE, THREADS};
use rayon::prelude::*;

use crate::NO_WAY;
use crate::junctions::{Dissected, End};
use crate::lengths::{Length, Lengths};
use crate::pieces::Pieces;
use crate::runs::Cell;
use crate::segments::Segment;
use crate::trees::{RunTrees, Within};

/// Labels may take this many bytes per cell at one time. Longer ones are made in several windows.
const WINDOW_BYTES_PER_CELL: usize = 24;
/// A window may take this many bytes however small the map is.
const WINDOW_BYTES_ON_ANY_MAP: usize = 32 << 20;
/// The shortcuts may take this many times the memory of a window. Only a map that is built to
/// defeat the cuts comes near that.
const SHORTCUT_WINDOWS: usize = 16;
/// The graph may have one stop per this many cells. A stop takes about 220 bytes at the peak.
const CELLS_PER_STOP: usize = 3;
/// The graph may have this many stops however small the map is.
const STOPS_ON_ANY_MAP: usize = 1 << 21;
/// Building the trees costs as much as walking through this many doors for each run.
const TREE_DOORS_PER_RUN: u64 = 8;
/// Threads take the pairs this many at a time. That is about 100 µs of work, which hides a
/// hand-over.
const CHUNK: usize = 1 << 12;

type Pair = (Pos, Pos);

/// Whether the labels may be made in several windows, if they are too large to keep all at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Windows {
    /// If they need more than one, return [`Refusal::NeedsWindows`].
    One,
    /// Use as many as they need.
    Many,
}

/// Why a list was not answered.
pub enum Refusal {
    /// The index does not fit in memory, even in windows.
    TooLarge,
    /// The windows after the first would take this much work.
    NeedsWindows {
        /// The blocks of labels to make.
        label_blocks: u64,
        /// The pairs to look up, counted once per window.
        queries: u64,
    },
}

/// Returns the steps between the open cells of each pair, or [`NO_WAY`].
///
/// The length of the labels is known only after the map has been cut, so a refusal takes some time.
pub fn distances(
    grid: &Grid,
    pairs: &[Pair],
    tuning: Tuning,
    windows: Windows,
) -> Result<Vec<u32>, Refusal> {
    let (size, level) = (grid.size(), tuning.level);
    let mut list = List { size, pairs, steps: vec![NO_WAY; pairs.len()], tuning };
    let (pieces, stops) = Pieces::with_stops(grid, level);
    let wants_trees = tuning.allows(RUN_TREES) && list.repays_trees(&pieces);
    if wants_trees {
        tuning.note(RUN_TREES, pieces.members.len() as u64, true);
    }
    match stops {
        None if wants_trees => {
            let trees = RunTrees::instead_of(grid, pieces, level);
            list.each(&|chunk| {
                dispatch!(level, _simd => for (from, to, steps) in chunk {
                    *steps = trees.distance(from, to).unwrap_or(NO_WAY);
                });
            });
        }
        None => {
            let within = Within { pieces, trees: None, level };
            list.each(&|chunk| {
                for (from, to, steps) in
                    chunk.filter(|&(from, to, _)| within.pieces.are_in_one_piece(from, to))
                {
                    *steps = within.distance(from, to);
                }
            });
        }
        Some(stops) => {
            if stops.count > (size.cells() / CELLS_PER_STOP).max(STOPS_ON_ANY_MAP) {
                return Err(Refusal::TooLarge);
            }
            let trees = wants_trees.then(|| RunTrees::new(grid, &pieces, level));
            let dissected = Dissected::new(size, &pieces, &stops, level);
            let within = Within { pieces, trees, level };
            match dissected.fits_16_bits() {
                true => list.by_labels::<u16>(&within, dissected, windows)?,
                false => list.by_labels::<u32>(&within, dissected, windows)?,
            }
        }
    }
    Ok(list.steps)
}

/// Calls `answer` with chunks of `pairs` and of their `steps`, on the current pool if they are
/// many.
pub fn in_chunks<T: Send>(
    pairs: &[Pair],
    steps: &mut [T],
    tuning: Tuning,
    answer: &(dyn Fn(&[Pair], &mut [T]) + Sync),
) {
    if pairs.len() > 2 * CHUNK && tuning.allows(THREADS) && rayon::current_num_threads() > 1 {
        tuning.note(THREADS, rayon::current_num_threads() as u64, true);
        let chunks = pairs.par_chunks(CHUNK).zip(steps.par_chunks_mut(CHUNK));
        chunks.for_each(|(pairs, steps)| answer(pairs, steps));
    } else {
        answer(pairs, steps);
    }
}

/// The pairs, and the shortest way that is known for each.
struct List<'a> {
    size: Size,
    pairs: &'a [Pair],
    steps: Vec<u32>,
    tuning: Tuning,
}

/// An iterator over some pairs, which yields the two cells of each and the place for its answer.
struct Chunk<'a>(Size, std::iter::Zip<std::slice::Iter<'a, Pair>, std::slice::IterMut<'a, u32>>);

impl<'a> Iterator for Chunk<'a> {
    type Item = (Cell, Cell, &'a mut u32);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (&(from, to), steps) = self.1.next()?;
        Some((self.0.index(from) as Cell, self.0.index(to) as Cell, steps))
    }
}

impl List<'_> {
    fn each(&mut self, answer: &(dyn Fn(Chunk) + Sync)) {
        let size = self.size;
        in_chunks(self.pairs, &mut self.steps, self.tuning, &|pairs, steps| {
            answer(Chunk(size, pairs.iter().zip(steps)));
        });
    }

    /// Returns whether walking the pairs that lie in one piece could cost more than the trees.
    fn repays_trees(&self, pieces: &Pieces) -> bool {
        let (mut doors, most) = (0, TREE_DOORS_PER_RUN * pieces.members.len() as u64);
        with_bit_instructions!(self.tuning.level, {
            for &(from, to) in self.pairs {
                let member = |pos| pieces.members[pieces.runs.of(self.size.index(pos) as Cell)];
                let (a, b) = (member(from), member(to));
                doors += u64::from(a.root == b.root) * u64::from(a.depth + b.depth);
                if doors > most {
                    return true;
                }
            }
            false
        })
    }

    /// Answers with lengths of type `L`.
    fn by_labels<L: Length>(
        &mut self,
        within: &Within,
        dissected: Dissected,
        windows: Windows,
    ) -> Result<(), Refusal> {
        let (pieces, tuning, stops) = (&within.pieces, self.tuning, dissected.stops());
        let bytes = (WINDOW_BYTES_PER_CELL * self.size.cells()).max(WINDOW_BYTES_ON_ANY_MAP);
        let width =
            (bytes / (stops * size_of::<Lengths>())).clamp(1, dissected.label_blocks::<L>());
        let more = dissected.label_blocks::<L>().div_ceil(width) as u64 - 1;
        if more > 0 && windows == Windows::One {
            let (label_blocks, queries) = ((stops * width) as u64, self.pairs.len() as u64);
            return Err(Refusal::NeedsWindows {
                label_blocks: more * label_blocks,
                queries: more * queries,
            });
        }
        let (mut junctions, shortcuts) = dissected
            .into_junctions::<L>(pieces, width, SHORTCUT_WINDOWS * bytes, tuning.level)
            .ok_or(Refusal::TooLarge)?;
        // A table works out every segment once. Without one, each pair works out its own two. So
        // the table pays only if it has fewer segments than there are pairs.
        let table_bytes = (self.pairs.len() * size_of::<Segment<L>>()).min(bytes / 2);
        let table = tuning.allows(TABLE).then(|| junctions.tabulate(pieces, table_bytes)).flatten();
        if table.is_some() {
            tuning.note(TABLE, self.pairs.len() as u64, true);
        }
        while junctions.is_partial() {
            junctions.advance(&shortcuts);
            let sources = junctions.sources(pieces);
            self.each(&|chunk| {
                dispatch!(tuning.level, simd => for (from, to, steps) in chunk {
                    let segments;
                    let (a, b) = match &table {
                        Some(table) => (table.end(from), table.end(to)),
                        None => {
                            segments = [Segment::of_cell(sources, from), Segment::of_cell(sources, to)];
                            (End { cell: from, segment: &segments[0] }, End { cell: to, segment: &segments[1] })
                        }
                    };
                    *steps = match junctions.labels.window.start {
                        0 => junctions.distance(simd, within, a, b),
                        _ => junctions.over_stops(simd, a, b).min(*steps),
                    };
                });
            });
        }
        Ok(())
    }
}
