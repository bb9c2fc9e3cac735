//! Measures the paths that pass through a junction: from each end of a pair to the exits of its
//! piece, from there to the nearest stops, and on by their labels.

use gridbench_grid::simd::SimdLevel;
use gridbench_grid::{Pos, dispatch};

use super::dissection::Dissection;
use super::gaps::{Gaps, Landing};
use super::graph::{Graph, Stops};
use super::labels::{Labels, Meeting};
use super::lanes::{LANES, Lanes, Length};
use super::pieces::Pieces;
use super::shortcuts::Shortcuts;
use crate::batch::{Batch, Threads};

/// The memory for labels: this many bytes a cell, but no less than the second.
const LABEL_BYTES: (usize, usize) = (24, 32 << 20);

/// The pairs that go through each step together. Short loops let the CPU wait for many loads at once.
const GROUP: usize = 64;

pub(super) struct Hubs<'a> {
    pieces: &'a Pieces,
    graph: Graph,
    gaps: Gaps,
    tree: Dissection,
    level: SimdLevel,
}

impl<'a> Hubs<'a> {
    pub(super) fn new(pieces: &'a Pieces, stops: Stops, level: SimdLevel) -> Self {
        let graph = dispatch!(level, _simd => Graph::new(pieces, stops));
        let tree = dispatch!(level, _simd => Dissection::new(&graph));
        let gaps = dispatch!(level, _simd => Gaps::new(&pieces.open, &graph, &tree));
        Self { pieces, graph, gaps, tree, level }
    }

    /// Lowers the answer of each open pair to the shortest path through a junction.
    pub(super) fn measure(&self, batches: &mut [Batch], threads: Threads) {
        // Half the bits are twice the speed, and few maps have a distance that needs more.
        self.measure_in::<u16>(batches, threads);
        if batches.iter().any(|batch| !batch.open.is_empty()) {
            self.measure_in::<u32>(batches, threads);
        }
    }

    /// Leaves open the pairs that are too far apart for an `L`.
    fn measure_in<L: Length>(&self, batches: &mut [Batch], threads: Threads) {
        let Self { graph, tree, level, .. } = self;
        let shortcuts = dispatch!(level, simd => Shortcuts::new::<L>(simd, graph, tree));
        let open = |batches: &[Batch]| batches.iter().map(|batch| batch.open.len()).sum::<usize>();
        let mut labels = Labels::<L>::new(tree.stops.len(), self.width::<L>(open(batches)));
        let mut too_far = vec![Vec::new(); batches.len()];
        while open(batches) > 0 {
            let wanted = self.wanted(batches, open(batches));
            dispatch!(level, _simd => labels.advance(&shortcuts, &tree.depths, &wanted));
            let mut jobs: Vec<_> = batches.iter_mut().zip(&mut too_far).collect();
            threads.each(&mut jobs, |(batch, too_far)| {
                dispatch!(level, _simd => self.measure_batch(&labels, batch, too_far));
            });
        }
        batches.iter_mut().zip(too_far).for_each(|(batch, too_far)| batch.open = too_far);
    }

    /// The blocks in a window. Each window is a pass over the pairs, and a wide one holds labels
    /// that no pair may need.
    fn width<L>(&self, pairs: usize) -> usize {
        let stops = self.tree.stops.len();
        let bytes = (LABEL_BYTES.0 * self.graph.size.cells()).max(LABEL_BYTES.1);
        let most = (bytes / (stops * size_of::<Lanes<L>>())).min(2 + 8 * pairs / stops);
        most.clamp(1, self.tree.height.div_ceil(LANES))
    }

    /// For each place, whether one of the `open` pairs may need its label.
    fn wanted(&self, batches: &[Batch], open: usize) -> Vec<bool> {
        let depths = &self.tree.depths;
        if 4 * open > depths.len() {
            return vec![true; depths.len()];
        }
        let mut wanted = vec![false; depths.len()];
        dispatch!(self.level, _simd => {
            for batch in batches {
                for &at in &batch.open {
                    for end in <[Pos; 2]>::from(batch.pairs[usize::from(at)]) {
                        for landing in self.landings(end) {
                            let [left, right] = self.gaps.of(landing).places;
                            wanted[left.max(right) as usize] = true;
                        }
                    }
                }
            }
        });
        // Going backwards, the ancestors of a stop are those that are higher than all since.
        let mut highest = 0;
        for (wanted, &depth) in wanted.iter_mut().zip(depths).rev() {
            *wanted |= depth < highest;
            highest = if *wanted { depth } else { highest };
        }
        wanted
    }

    /// Tries the ancestors in one window, and leaves open the pairs that share more.
    #[inline(always)]
    fn measure_batch<L: Length>(
        &self,
        labels: &Labels<L>,
        batch: &mut Batch,
        too_far: &mut Vec<u16>,
    ) {
        let Batch { pairs, answers, open } = batch;
        let mut landings = [[[Landing::default(); 2]; 2]; GROUP];
        let (mut meetings, mut still_open) = ([Meeting::EMPTY; GROUP], 0);
        for start in (0..open.len()).step_by(GROUP) {
            let group = start..open.len().min(start + GROUP);
            for (&at, landings) in open[group.clone()].iter().zip(&mut landings) {
                let (from, to) = pairs[usize::from(at)];
                *landings = [self.landings(from), self.landings(to)];
            }
            for (&at, (landings, meeting)) in
                open[group.clone()].iter().zip(landings.iter().zip(&mut meetings))
            {
                self.prepare(landings, meeting, &mut answers[usize::from(at)]);
            }
            for (next, meeting) in group.zip(&meetings) {
                let at = open[next];
                let Some(answer) = &mut answers[usize::from(at)] else { continue };
                let over_stops = labels.meet(meeting);
                *answer =
                    if over_stops < L::FAR { over_stops.into() } else { u32::MAX }.min(*answer);
                let is_done = meeting.depth() <= labels.window.end;
                if *answer > L::FAR.into() && is_done {
                    too_far.push(at);
                }
                open[still_open] = at;
                still_open += usize::from(!is_done);
            }
        }
        open.truncate(still_open);
    }

    #[inline(always)]
    fn landings(&self, pos: Pos) -> [Landing; 2] {
        let [back, onward] = self.pieces.exits[self.pieces.run_of(pos)];
        [self.gaps.land(back, pos.col), self.gaps.land(onward, pos.col)]
    }

    /// Fills in `meeting`. If there is a way at all, `answer` becomes the best that meets no stop,
    /// or `u32::MAX`.
    #[inline(always)]
    fn prepare<L: Length>(
        &self,
        landings: &[[Landing; 2]; 2],
        meeting: &mut Meeting<L>,
        answer: &mut Option<u32>,
    ) {
        let [[a, b], [c, d]] = *landings;
        let (landings, gaps) =
            ([a, b, c, d], [self.gaps.of(a), self.gaps.of(b), self.gaps.of(c), self.gaps.of(d)]);
        if gaps[0].island != gaps[2].island {
            return;
        }
        for exit in 0..4 {
            let (Landing { cell, steps, .. }, gap) = (landings[exit], gaps[exit]);
            meeting.places[exit] = gap.places;
            for side in 0..2 {
                meeting.steps[exit][side] = L::of(steps + gap.cells[side].abs_diff(cell));
            }
        }
        let best = answer.get_or_insert(u32::MAX);
        for from in 0..2 {
            for to in 2..4 {
                meeting.shared[from][to - 2] =
                    self.tree.shared(gaps[from].lineage, gaps[to].lineage);
                if gaps[from].channel == gaps[to].channel {
                    *best = self.in_channel(landings[from], landings[to]).min(*best);
                }
            }
        }
    }

    #[cold]
    fn in_channel(&self, from: Landing, to: Landing) -> u32 {
        let size = self.graph.size;
        from.steps + size.pos(from.cell as usize).manhattan(size.pos(to.cell as usize)) + to.steps
    }
}
