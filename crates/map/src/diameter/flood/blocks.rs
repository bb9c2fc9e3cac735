//! The state of all the blocks of an island: a flood that writes their distances, and the passes
//! that update their candidates and bounds between floods. Every operation handles a whole block at
//! once.

use gridbench_grid::simd::Simd;
use gridbench_grid::vectorized;
use gridbench_search::flood::layout::{self, Both, CORE, HALO};
use gridbench_search::flood::{Balls, Block, Flood, LEAP, Visitor};
use gridbench_search::numbers::{Numbers, USUAL_PLACES};

use super::distances::BlockDistances;
use crate::diameter::cover::Role;
use crate::diameter::finder::IslandFinder;
use crate::{Grid, Pos};

/// The blocks of one island.
pub(super) struct Blocks<S: Simd> {
    pub(super) flood: Flood<S, BlockState<S>>,
    /// The number of digits on the heap, in blocks whose distances outgrew their inline room.
    allocated_digits: usize,
    /// The blocks that have candidates, as indices into `flood.blocks`.
    with_candidates: Vec<usize>,
    /// The last search's farthest candidate, and its distance.
    pub(super) farthest: Option<(u32, Pos)>,
    /// The number of cells that the search reached, if it was an island's first.
    pub(super) island_cells: usize,
}

/// What is known of the cells of one block.
pub(super) struct BlockState<S: Simd> {
    candidates: Both<S>,
    /// Whether the search writes `distances`.
    is_written: bool,
    pub(super) distances: BlockDistances<S>,
    /// Lower bounds on the eccentricities.
    bounds: Numbers<S, 8>,
}

/// Writes the distances during a flood.
struct DistanceWriter<'a, S> {
    simd: S,
    allocated_digits: &'a mut usize,
}

impl<S: Simd> Visitor<S> for DistanceWriter<'_, S> {
    type Data = BlockState<S>;

    #[inline(always)]
    fn load(&mut self, _: Pos) -> BlockState<S> {
        BlockState {
            candidates: Both::empty(self.simd),
            is_written: true,
            distances: BlockDistances::new(self.simd),
            bounds: Numbers::zero(self.simd),
        }
    }

    #[inline(always)]
    fn prepare(
        &mut self,
        BlockState { is_written, distances, .. }: &mut BlockState<S>,
        level: u32,
    ) {
        if *is_written && distances.is_unprepared(level) {
            let before = distances.numbers.digits.capacity();
            distances.prepare(self.simd, level);
            let after = distances.numbers.digits.capacity();
            if after > before {
                *self.allocated_digits += after - if before > USUAL_PLACES { before } else { 0 };
            }
        }
    }

    #[inline(always)]
    fn see(&mut self, block: &mut Block<S, BlockState<S>>, level: u32, balls: &Balls<S>) {
        if block.data.is_written {
            block.data.distances.record(self.simd, level, balls);
        }
    }
}

impl<S: Simd> Blocks<S> {
    pub(super) fn new(simd: S, grid: &Grid) -> Self {
        let flood = vectorized!(simd, Flood::new(simd, grid));
        Self {
            flood,
            allocated_digits: 0,
            with_candidates: Vec::new(),
            farthest: None,
            island_cells: 0,
        }
    }

    pub(super) fn forget_island(&mut self) {
        self.flood.unload();
        self.allocated_digits = 0;
        self.with_candidates.clear();
    }

    /// Searches from `source`, and returns the largest distance that it wrote. It gives up after
    /// `most_visits`, or if the digits of its distances outgrow `most_bytes`.
    ///
    /// A flood from a white source starts at the source's neighbours, so the source's own distance
    /// is written as 2. That only weakens the bounds, and `drop_ball` drops the source explicitly.
    pub(super) fn search(
        &mut self,
        grid: &Grid,
        source: Pos,
        role: Role,
        most_visits: u64,
        most_bytes: usize,
    ) -> Option<u32> {
        let Self { flood, with_candidates, allocated_digits, .. } = self;
        // A search from a centre needs distances only in the blocks with candidates.
        for block in &mut flood.blocks {
            (block.data.distances.end, block.data.is_written) = (0, role != Role::Centre);
        }
        with_candidates.iter().for_each(|&place| flood.blocks[place].data.is_written = true);
        vectorized!(flood.simd, {
            // The blocks that may still hold a candidate which the search has not reached.
            let mut unreached = &with_candidates[..];
            flood.start(grid, source);
            while flood.listed() > 0 {
                let may_stop = role.may_stop_at(flood.level + LEAP);
                flood.leap(grid, &mut DistanceWriter { simd: flood.simd, allocated_digits });
                while may_stop
                    && let [rest @ .., last] = unreached
                    && let BlockState { distances, candidates, .. } = &flood.blocks[*last].data
                    && distances.end > 0
                    && (*candidates - distances.seen).is_empty()
                {
                    unreached = rest;
                }
                // The bounds may need as many digits as the distances.
                let bytes = 2 * *allocated_digits * size_of::<Both<S>>();
                if flood.visits > most_visits || bytes > most_bytes {
                    return None;
                } else if may_stop && unreached.is_empty() {
                    break;
                }
                flood.publish();
            }
            Some(())
        })?;
        Some(self.finish(role))
    }

    /// Ends a search, and returns its largest distance. The cells that a first search reached
    /// become the candidates.
    fn finish(&mut self, role: Role) -> u32 {
        vectorized!(self.flood.simd, {
            let (simd, blocks) = (self.flood.simd, &mut self.flood.blocks);
            let (mut last, mut cells) = ((0, 0), 0);
            for (place, block) in blocks.iter_mut().enumerate() {
                block.data.distances.finish(simd);
                last = last.max((block.data.distances.end, place));
                if role == Role::Whole && !block.data.distances.seen.is_empty() {
                    block.data.candidates = block.data.distances.seen;
                    cells += block.data.candidates.count() as usize;
                    self.with_candidates.push(place);
                }
            }
            // The block that was visited last goes first: its result rules out most of the others.
            let mut eccentricity = 0;
            for Block { data: BlockState { distances, .. }, .. } in
                blocks.get(last.1).into_iter().chain(&*blocks)
            {
                if distances.end > eccentricity && !distances.seen.is_empty() {
                    eccentricity = eccentricity.max(distances.numbers.largest(distances.seen).0);
                }
            }
            let (last, mut farthest) = (
                self.with_candidates.iter().max_by_key(|&&place| blocks[place].data.distances.end),
                None,
            );
            for &place in last.into_iter().chain(&self.with_candidates) {
                let Block { data: BlockState { distances, candidates, .. }, .. } = &blocks[place];
                if farthest.is_none_or(|(far, _)| distances.end > far) {
                    let (distance, cells) = distances.numbers.largest(*candidates);
                    farthest =
                        farthest.max(cells.first().map(|bit| (distance, blocks[place].pos(bit))));
                }
            }
            (self.farthest, self.island_cells) = (farthest, cells);
            eccentricity
        })
    }

    /// Removes the candidates from `finder`. After the first search, they are the whole island.
    pub(super) fn remove_island_from(&self, finder: &mut IslandFinder) {
        vectorized!(
            self.flood.simd,
            for &place in &self.with_candidates {
                let Block { data: BlockState { candidates, .. }, corner, .. } =
                    self.flood.blocks[place];
                let rows = layout::rows(self.flood.simd, candidates);
                for row in 0..CORE.min(finder.rows() - corner.row) {
                    finder.remove(
                        Pos::new(corner.row + row, corner.col),
                        rows.row(HALO + row) >> HALO,
                    );
                }
            }
        );
    }

    /// Drops the candidates within `radius`, and `source`.
    pub(super) fn drop_ball(&mut self, source: Pos, radius: u32) {
        vectorized!(self.flood.simd, {
            let corner = Pos::new(source.row / CORE * CORE, source.col / CORE * CORE);
            let mut kept = 0;
            for at in 0..self.with_candidates.len() {
                let block = &mut self.flood.blocks[self.with_candidates[at]];
                if block.data.distances.numbers.base <= radius || block.corner == corner {
                    block.data.candidates =
                        block.data.candidates & block.data.distances.numbers.over(radius);
                    if block.corner == corner {
                        let bit = layout::bit(source);
                        block
                            .data
                            .candidates
                            .set_row(bit.row, block.data.candidates.row(bit.row) & !(1 << bit.col));
                    }
                    if block.data.candidates.is_empty() {
                        continue;
                    }
                }
                self.with_candidates[kept] = self.with_candidates[at];
                kept += 1;
            }
            self.with_candidates.truncate(kept);
        });
    }

    /// Returns whether each candidate's bound and distance add up to at most `best`.
    pub(super) fn is_within_ellipse(&self, best: u32) -> bool {
        vectorized!(self.flood.simd, {
            for &place in &self.with_candidates {
                let Block { data: BlockState { distances, candidates, bounds, .. }, .. } =
                    &self.flood.blocks[place];
                if !(*candidates & bounds.sum_over(&distances.numbers, best)).is_empty() {
                    return false;
                }
            }
            true
        })
    }

    pub(super) fn raise_bounds(&mut self) {
        vectorized!(self.flood.simd, {
            let mut rebased = Numbers::zero(self.flood.simd);
            for Block { data: BlockState { distances, bounds, .. }, .. } in &mut self.flood.blocks {
                if distances.end > bounds.base {
                    // The two need the same base. The distances are still in use, so they are
                    // copied.
                    let (new, base) = (&distances.numbers, bounds.base.max(distances.numbers.base));
                    let is_copied = new.base < base;
                    if is_copied {
                        rebased.copy_from(new);
                    }
                    (if is_copied { &mut rebased } else { &mut *bounds }).raise_to(base);
                    bounds.raise(if is_copied { &rebased } else { new });
                }
            }
        });
    }

    /// Returns cells of the lowest bound, at most one per block, among those whose bound and
    /// distance add up to at most `best`.
    pub(super) fn centres(&self, best: u32) -> Vec<Pos> {
        vectorized!(self.flood.simd, {
            let (mut least, mut ties) = (u32::MAX, Vec::new());
            for block @ Block { data: BlockState { distances, bounds, .. }, .. } in
                &self.flood.blocks
            {
                if bounds.base <= least && bounds.base + distances.numbers.base <= best {
                    let cells = distances.seen - bounds.sum_over(&distances.numbers, best);
                    if !cells.is_empty() {
                        let (bound, cells) = bounds.smallest(cells);
                        if bound < least {
                            (least, ties) = (bound, Vec::new());
                        }
                        ties.extend(
                            cells.middle().filter(|_| bound == least).map(|bit| block.pos(bit)),
                        );
                    }
                }
            }
            ties
        })
    }

    pub(super) fn candidates(&self) -> usize {
        let count = |&place: &usize| self.flood.blocks[place].data.candidates.count() as usize;
        vectorized!(self.flood.simd, self.with_candidates.iter().map(count).sum())
    }
}
