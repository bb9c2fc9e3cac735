//! Breadth-first search with the frontier as a bit set.
//!
//! Each row starts a new word, and ends in a wall. A step up or down is then just another word, and
//! a step sideways is a shift:
//!
//! ```text
//! next = (row << 1 | row >> 1 | above | below) & unseen
//! ```
//!
//! That has no branch, so a vector takes eight words at once. A level costs a pass over the whole
//! map, however few cells the frontier has.

use bitvec::prelude::{BitVec, Lsb0};
use gridbench_grid::simd::{LANES, Portable, Simd, SimdLevel};
use gridbench_grid::work::{self, WHOLE_ISLAND};
use gridbench_grid::{Grid, Pos, vectorized};

/// Like `dispatch!`, but it uses the AVX2 code at the AVX-512 level too.
///
/// This kernel was measured 1.5 times slower with 512-bit vectors. The likely cause is that each
/// level loads vectors a word or a row away from those that the last level stored. Such a load
/// cannot be served from a pending store, and at 512 bits it also spans two cache lines.
macro_rules! with_vectors {
    ($level:expr, $simd:ident => $body:expr) => {
        match ($level.bit_instructions(), Portable) {
            (Some($simd), _) => vectorized!($simd, $body),
            (None, $simd) => $body,
        }
    };
}

/// A set of the cells of one [`Wave`].
pub type CellSet = BitVec<u64, Lsb0>;

/// A reusable search over one map.
pub struct Wave {
    level: SimdLevel,
    /// The words of a row. The sets have as many empty words before the map, and after it.
    stride: usize,
    open: CellSet,
    unseen: CellSet,
    /// The frontier, and room for the next.
    frontiers: [CellSet; 2],
}

impl Wave {
    /// Returns a search over `grid` with the vectors of `level`.
    pub fn new(grid: &Grid, level: SimdLevel) -> Self {
        let (rows, cols) = (grid.size().rows(), grid.size().cols());
        let stride = cols as usize / 64 + 1;
        let mut words = vec![0; (rows as usize * stride).next_multiple_of(LANES) + 2 * stride];
        for (row, words) in (0..rows).zip(words[stride..].chunks_mut(stride)) {
            (0..cols.div_ceil(64)).for_each(|at| words[at as usize] = grid.row_word(row, at));
        }
        let [unseen, frontiers @ ..] = [0; 3].map(|_| CellSet::from_vec(vec![0; words.len()]));
        Self { level, stride, open: CellSet::from_vec(words), unseen, frontiers }
    }

    /// Returns the bit of `pos` in a [`CellSet`].
    #[inline]
    pub fn bit(&self, pos: Pos) -> usize {
        (pos.row as usize + 1) * self.stride * 64 + pos.col as usize
    }

    /// Returns the set of `cells`.
    pub fn set_of(&self, cells: impl Iterator<Item = Pos>) -> CellSet {
        let mut set = CellSet::repeat(false, self.open.len());
        cells.for_each(|pos| set.set(self.bit(pos), true));
        set
    }

    /// Returns the largest distance from `source` on its island.
    pub fn eccentricity(&mut self, source: Pos) -> u32 {
        with_vectors!(self.level, simd => self.search(simd, source, |_| None::<()>)).1
    }

    /// Returns the steps between two open cells, if there is a way.
    pub fn distance(&mut self, from: Pos, goal: Pos) -> Option<u32> {
        let goal = self.bit(goal);
        let find = |frontier: &[u64]| (frontier[goal / 64] >> (goal % 64) & 1 == 1).then_some(());
        let (found, steps) = with_vectors!(self.level, simd => self.search(simd, from, find));
        found.map(|()| steps)
    }

    /// Returns the nearest of `wanted` and its distance. Ties go to the first in reading order.
    pub fn nearest(&mut self, from: Pos, wanted: &CellSet) -> Option<(Pos, u32)> {
        let stride = self.stride;
        let find = |frontier: &[u64]| {
            let hits = frontier.iter().zip(wanted.as_raw_slice()).map(|(own, other)| own & other);
            let (at, hits) = hits.enumerate().find(|&(_, hits)| hits != 0)?;
            Some(Pos::new(
                (at / stride - 1) as u32,
                (at % stride * 64) as u32 + hits.trailing_zeros(),
            ))
        };
        let (found, steps) = with_vectors!(self.level, simd => self.search(simd, from, find));
        found.map(|pos| (pos, steps))
    }

    /// Moves the frontier out from `source`, until `find` gives something for it or the island
    /// ends. Also returns the distance of that last frontier.
    #[inline(always)]
    fn search<T>(
        &mut self,
        simd: impl Simd,
        source: Pos,
        find: impl Fn(&[u64]) -> Option<T>,
    ) -> (Option<T>, u32) {
        let bit = self.bit(source);
        self.unseen.as_raw_mut_slice().copy_from_slice(self.open.as_raw_slice());
        self.unseen.set(bit, false);
        self.frontiers[0].as_raw_mut_slice().fill(0);
        self.frontiers[0].set(bit, true);
        // `bitvec` shifts in place, a pass for each; its raw words let one pass do all four steps.
        let [mut frontier, mut next] = self.frontiers.each_mut().map(CellSet::as_raw_mut_slice);
        let (unseen, mut steps) = (self.unseen.as_raw_mut_slice(), 0);
        loop {
            let found = find(frontier);
            if found.is_some() || !advance(simd, self.stride, frontier, next, unseen) {
                work::report_ball(source, if found.is_some() { steps } else { WHOLE_ISLAND });
                return (found, steps);
            }
            (frontier, next, steps) = (next, frontier, steps + 1);
        }
    }
}

/// Moves the `unseen` cells that are beside `frontier` into `next`. Returns false if there are
/// none.
#[inline(always)]
fn advance<S: Simd>(
    simd: S,
    stride: usize,
    frontier: &[u64],
    next: &mut [u64],
    unseen: &mut [u64],
) -> bool {
    let count = (frontier.len() - 2 * stride) / LANES;
    let from = |first: usize| &frontier[first..].as_chunks::<LANES>().0[..count];
    let (above, own, below) = (from(0), from(stride), from(2 * stride));
    let (before, after) = (from(stride - 1), from(stride + 1));
    let next = &mut next[stride..].as_chunks_mut().0[..count];
    let unseen = &mut unseen[stride..].as_chunks_mut().0[..count];
    let mut any = simd.load([0; LANES]);
    for at in 0..count {
        let (row, left) = (simd.load(own[at]), simd.load(unseen[at]));
        let mut beside = simd.or(simd.shl(row, 1), simd.shr(row, 1));
        if stride > 1 {
            // In a row of several words, the cells at their ends step into the next word.
            let (before, after) = (simd.load(before[at]), simd.load(after[at]));
            beside = simd.or_or(beside, simd.shr(before, 63), simd.shl(after, 63));
        }
        let reached =
            simd.and(simd.or_or(beside, simd.load(above[at]), simd.load(below[at])), left);
        (next[at], unseen[at]) = (*S::words(&reached), *S::words(&simd.xor(left, reached)));
        any = simd.or(any, reached);
    }
    simd.nonzero_lanes(any) != 0
}
