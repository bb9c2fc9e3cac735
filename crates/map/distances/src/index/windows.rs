//! Answers a list of pairs by labels, which are made for one window of depths at a time.
//!
//! Most maps need one window. On the others, a pair stays open until the windows have passed all the
//! ancestors that its ends share.

use gridbench_grid::dispatch;
use gridbench_grid::simd::SimdLevel;

use super::ancestry::deepest;
use super::hubs::{Dissected, End, Hubs};
use super::labels::Portals;
use super::lengths::{Length, Lengths};
use super::pieces::Pieces;
use super::segments::Segment;
use crate::batch::{Batch, Threads};
use crate::runs::cells;

/// Pairs go through each step this many at a time. Short loops let the CPU overlap their loads.
const GROUP: usize = 32;
/// The shortcuts may take this many times the memory of a window. Only a map that is built to defeat
/// the cuts comes near that.
const SHORTCUT_WINDOWS: usize = 16;
/// The least width of a window, in blocks. Nearly all the labels of a game's map fit in that.
const LEAST_WIDTH: usize = 2;
/// A pair reads the labels of this many stops: four for each end.
pub(super) const PORTALS_A_PAIR: usize = 8;

/// What a list of pairs is measured with.
#[derive(Clone, Copy)]
pub(super) struct Windows<'a> {
    pub(super) pieces: &'a Pieces,
    /// The memory for the labels of one window.
    pub(super) bytes: usize,
    pub(super) level: SimdLevel,
    pub(super) threads: Threads,
}

/// What later windows need to know of an open pair. Finding it again would miss the cache many times.
#[derive(Clone, Copy)]
struct Meeting<L> {
    portals: [Portals<L>; 2],
    /// Depths fit, because `into_hubs` refuses a taller tree.
    shared: [[u16; 2]; 2],
    /// The steps from both ends to their nearer exits.
    base: u32,
}

impl Windows<'_> {
    /// Answers the open pairs with lengths of type `L`. False if the shortcuts do not fit.
    pub(super) fn measure<L: Length>(self, dissected: Dissected, batches: &mut [Batch]) -> bool {
        let stops = dissected.tree.depths.len();
        let fitting = self.bytes / (stops * size_of::<Lengths>());
        let whole = dissected.tree.height.div_ceil(L::WIDTH);
        let width = window_width(fitting, whole, stops, Batch::open_pairs(batches));
        let Some((mut hubs, shortcuts, depths)) =
            dissected.into_hubs::<L>(self.pieces, width, SHORTCUT_WINDOWS * self.bytes, self.level)
        else {
            return false;
        };
        let mut jobs: Vec<_> = batches.iter_mut().map(|batch| (batch, Vec::new())).collect();
        while jobs.iter().any(|(batch, _)| !batch.open.is_empty()) {
            let wanted = self.wanted(&hubs, &depths, jobs.iter().map(|(batch, _)| &**batch));
            hubs.advance(&shortcuts, &depths, &wanted, self.level);
            self.threads.each(&mut jobs, &|(batch, meetings)| match hubs.labels.window.start {
                0 => *meetings = self.first_window(&hubs, batch),
                _ => self.later_window(&hubs, batch, meetings),
            });
        }
        true
    }

    /// For each place, whether an open pair may need its label. Empty if nearly all will be needed.
    fn wanted<'b, L: Length>(
        self,
        hubs: &Hubs<L>,
        depths: &[u32],
        batches: impl Iterator<Item = &'b Batch<'b>> + Clone,
    ) -> Vec<bool> {
        // A pair has four exits.
        if 4 * batches.clone().map(|batch| batch.open.len()).sum::<usize>() > depths.len() {
            return Vec::new();
        }
        let mut wanted = vec![false; depths.len()];
        for Batch { open, pairs, .. } in batches {
            for cell in open.iter().flat_map(|&at| cells(hubs.size, pairs[usize::from(at)])) {
                for exit in self.pieces.exits[self.pieces.runs.of(cell)] {
                    let gap = hubs.gaps.numbers.latest(exit.walk(cell).0 as u32);
                    let [left, right] = hubs.gaps.gaps[gap as usize].places;
                    wanted[left.max(right) as usize] = true;
                }
            }
        }
        // Ancestors are wanted too. Going backwards, they are the stops shallower than the last
        // wanted one.
        let mut highest = 0;
        for (wanted, &depth) in wanted.iter_mut().zip(depths).rev() {
            *wanted |= depth < highest;
            highest = if *wanted { depth } else { highest };
        }
        wanted
    }

    /// Tries the ancestors in the first window. The pairs that share deeper ones stay open, and it
    /// gives their meetings.
    fn first_window<L: Length>(self, hubs: &Hubs<L>, batch: &mut Batch) -> Vec<Meeting<L>> {
        let (mut ends, mut segments) = ([[0; 2]; GROUP], [[Segment::without_portals(0); 2]; GROUP]);
        let mut meetings = Vec::new();
        for start in (0..batch.open.len()).step_by(GROUP) {
            let group = start..batch.open.len().min(start + GROUP);
            for (ends, &at) in ends.iter_mut().zip(&batch.open[group.clone()]) {
                *ends = cells(hubs.size, batch.pairs[usize::from(at)]);
            }
            let group_ends = ends[..group.len()].as_flattened();
            hubs.find_segments(self.pieces, group_ends, segments.as_flattened_mut(), self.level);
            dispatch!(self.level, simd => {
                for ((next, &[from, to]), [a, b]) in group.zip(&ends).zip(&segments) {
                    let (shared, base) = (hubs.shared(a, b), a.base + b.base);
                    let (a, b) = (End { cell: from, segment: a }, End { cell: to, segment: b });
                    let portals = [a.portals(simd), b.portals(simd)];
                    let between = hubs.labels.meet(simd, portals[0], portals[1], shared);
                    let at = batch.open[next];
                    batch.offer(at, between.beyond(base).min(hubs.in_channel(simd, a, b)));
                    if deepest(shared) as usize > hubs.labels.window.end {
                        batch.open[meetings.len()] = at;
                        let shared = shared.map(|[first, second]| [first as u16, second as u16]);
                        meetings.push(Meeting { portals, shared, base });
                    }
                }
            });
        }
        batch.open.truncate(meetings.len());
        meetings.shrink_to_fit();
        meetings
    }

    /// Tries the ancestors in another window, and closes the pairs that share no deeper one.
    fn later_window<L: Length>(
        self,
        hubs: &Hubs<L>,
        batch: &mut Batch,
        meetings: &mut Vec<Meeting<L>>,
    ) {
        let mut still_open = 0;
        dispatch!(self.level, simd => {
            for next in 0..meetings.len() {
                let (at, meeting) = (batch.open[next], meetings[next]);
                let Meeting { portals: [a, b], shared: [[c, d], [e, f]], base } = meeting;
                let shared = [[c.into(), d.into()], [e.into(), f.into()]];
                batch.offer(at, hubs.labels.meet(simd, a, b, shared).beyond(base));
                (batch.open[still_open], meetings[still_open]) = (at, meeting);
                still_open += usize::from(deepest(shared) as usize > hubs.labels.window.end);
            }
        });
        batch.open.truncate(still_open);
        meetings.truncate(still_open);
    }
}

/// The width of a window, in blocks per label: `fitting` fit in memory, and `whole` make a full
/// label. A narrow window costs more passes over the open pairs, and a wide one makes labels that
/// few pairs need. So it grows by a block for each time that the pairs read all the labels.
fn window_width(fitting: usize, whole: usize, stops: usize, pairs: usize) -> usize {
    fitting.min(LEAST_WIDTH + PORTALS_A_PAIR * pairs / stops).clamp(1, whole)
}
