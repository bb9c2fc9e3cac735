//! One thread's part of a flood, and of the passes between floods. Each step takes a whole block.

use gridbench_grid::simd::Simd;
use gridbench_grid::vectorized;
use gridbench_search::flood::layout::{self, Both, CORE, HALO};
use gridbench_search::flood::{Balls, Block, Flood, Front, Visitor};
use gridbench_search::numbers::{Numbers, USUAL_PLACES};

use super::distances::BlockDistances;
use crate::diameter::cover::Role;
use crate::diameter::finder::IslandFinder;
use crate::{Grid, Pos};

/// One thread's blocks. Each pass leaves its result here, for `FloodSearch` to merge.
pub(super) struct Worker<S: Simd> {
    pub(super) flood: Flood<S, BlockState<S>>,
    /// The visits of the last leap.
    pub(super) visits: usize,
    /// The number of digits on the heap, in blocks whose distances outgrew their inline room.
    pub(super) allocated_digits: usize,
    /// The blocks that have candidates, as indices into `flood.blocks`.
    with_candidates: Vec<usize>,
    /// The first this many of `with_candidates` may still hold a candidate that the search has not
    /// reached.
    pub(super) unreached: usize,
    /// The largest distance that the search wrote.
    pub(super) eccentricity: u32,
    /// The farthest candidate, and its distance.
    pub(super) farthest: Option<(u32, Pos)>,
    /// The number of cells that the search reached, if it was an island's first.
    pub(super) island_cells: usize,
    /// The bound and the position of some central cells.
    pub(super) centres: Vec<(u32, Pos)>,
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

impl<S: Simd> Worker<S> {
    pub(super) fn new(simd: S, grid: &Grid, thread: usize, threads: usize) -> Self {
        Self {
            flood: vectorized!(simd, Flood::new(simd, grid, thread, threads)),
            visits: 0,
            allocated_digits: 0,
            with_candidates: Vec::new(),
            unreached: 0,
            eccentricity: 0,
            farthest: None,
            island_cells: 0,
            centres: Vec::new(),
        }
    }

    pub(super) fn forget_island(&mut self) {
        // A search that gave up has not cleared its flood.
        self.flood.clear();
        self.flood.unload();
        self.allocated_digits = 0;
        self.with_candidates.clear();
    }

    /// Begins a search. One from a centre writes distances only in the blocks with candidates.
    pub(super) fn start(&mut self, role: Role) {
        for block in &mut self.flood.blocks {
            (block.data.distances.end, block.data.is_written) = (0, role != Role::Centre);
        }
        self.with_candidates
            .iter()
            .for_each(|&place| self.flood.blocks[place].data.is_written = true);
        self.unreached = self.with_candidates.len();
    }

    /// Grows the ball from `level`. If the search `may_stop` early, it also updates `unreached`.
    pub(super) fn leap(&mut self, grid: &Grid, level: u32, exchanged: &[Front<S>], may_stop: bool) {
        vectorized!(self.flood.simd, {
            self.flood.publish(exchanged);
            let mut writer = DistanceWriter {
                simd: self.flood.simd,
                allocated_digits: &mut self.allocated_digits,
            };
            self.visits = self.flood.visit(grid, level, &mut writer);
            while may_stop
                && let Some(last) = self.unreached.checked_sub(1)
                && let Block { data: BlockState { distances, candidates, .. }, .. } =
                    &self.flood.blocks[self.with_candidates[last]]
                && distances.end > 0
                && (*candidates - distances.seen).is_empty()
            {
                self.unreached = last;
            }
        });
    }

    /// Ends a search. The cells that a first search reached become the candidates.
    pub(super) fn finish(&mut self, role: Role) {
        vectorized!(self.flood.simd, {
            self.flood.clear();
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
                        farthest.max(cells.first().map(|it| (distance, blocks[place].pos(it))));
                }
            }
            (self.eccentricity, self.farthest, self.island_cells) = (eccentricity, farthest, cells);
        });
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

    /// Whether each candidate's bound and distance add up to at most `best`.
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
                    // The two need the same base. The distances are still in use, so they are copied.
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

    /// Lists the most central cell of each block, among the cells whose bound and distance add up to
    /// at most `best`. It skips blocks that cannot match the lowest bound so far.
    pub(super) fn find_centres(&mut self, best: u32) {
        vectorized!(self.flood.simd, {
            self.centres.clear();
            let mut least = u32::MAX;
            for block @ Block { data: BlockState { distances, bounds, .. }, .. } in
                &self.flood.blocks
            {
                if bounds.base <= least && bounds.base + distances.numbers.base <= best {
                    let cells = distances.seen - bounds.sum_over(&distances.numbers, best);
                    if !cells.is_empty() {
                        let (bound, cells) = bounds.smallest(cells);
                        least = least.min(bound);
                        self.centres.extend(cells.middle().map(|it| (bound, block.pos(it))));
                    }
                }
            }
        });
    }

    pub(super) fn candidates(&self) -> usize {
        let count = |&place: &usize| self.flood.blocks[place].data.candidates.count() as usize;
        vectorized!(self.flood.simd, self.with_candidates.iter().map(count).sum())
    }
}
