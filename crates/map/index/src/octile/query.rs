//! Answers one pair. The start and the goal each enter the graph at the corners that they see. An
//! *entry* is one such corner, with the steps to it from its end. The answer is the shortest way
//! from an entry of the start, through an ancestor that the two share, to an entry of the goal.
//!
//! Trying every entry of one end with every entry of the other would cost their product. But in
//! depth-first order, an entry shares with an earlier one only ancestors that it also shares with all
//! the entries between them. So one pass over the sorted entries is enough. For each end, it carries
//! the least steps to each ancestor of the current entry.

use std::cell::RefCell;

use gridbench_grid::simd::Simd;
use gridbench_grid::{Pos, dispatch};
use gridbench_search::octile::{self, Edges, bend};

use super::climb::{Climb, Summit};
use super::graph::{length, units};
use super::labels::WIDTH;
use super::path::Walk;
use super::scan::Ways;
use super::{Links, OctileIndex};
use crate::lengths::{Length, Lengths, Vector};

/// The path is too long for the labels, and must be searched for.
pub struct TooFar;

/// A corner that one end has reached, and the steps from that end. Entries sort by their corners.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry(u64);

impl Entry {
    pub(super) fn new(corner: u32, end: usize, steps: u32) -> Self {
        Self(u64::from(corner) << 33 | (end as u64) << 32 | u64::from(steps))
    }

    /// Returns the corner's place, or after a climb its rank.
    pub(super) fn corner(self) -> u32 {
        (self.0 >> 33) as u32
    }

    /// Returns 0 for the start, and 1 for the goal.
    pub(super) fn end(self) -> usize {
        (self.0 >> 32 & 1) as usize
    }

    pub(super) fn steps(self) -> u32 {
        self.0 as u32
    }
}

/// How many ancestors an entry shares with others.
#[derive(Clone, Copy, Default)]
struct Shared {
    /// With the entry before it.
    with_last: u32,
    /// The most with any entry of the other end. Deeper ones are of no use.
    with_other_end: u32,
}

/// One thread's buffers.
#[derive(Default)]
struct Query {
    edges: Edges,
    /// The corners that the ends see, sorted.
    seen: Vec<Entry>,
    climb: Climb,
    pass: Pass,
    walk: Walk,
}

/// The buffers of the pass over the labels.
#[derive(Default)]
struct Pass {
    /// One for each entry, and one more that shares nothing.
    shared: Vec<Shared>,
    /// For each end, the least steps to each ancestor of the current entry. Between queries all are `FAR`.
    least: [Vec<Lengths>; 2],
}

thread_local! {
    static QUERY: RefCell<Query> = RefCell::default();
}

/// The shortest way that the pass has found.
struct Meeting {
    steps: u32,
    /// The number of entries that the pass had seen.
    entries: usize,
    /// The block of the labels with the ancestor that it goes through, and the ways through each of those.
    block: u32,
    sums: Lengths,
}

impl OctileIndex {
    /// Returns the length of a shortest path between two open cells, if there is a way.
    pub fn distance(&self, from: Pos, to: Pos) -> Result<Option<octile::Length>, TooFar> {
        if self.corners.is_direct(from, to) {
            return Ok(Some(octile::Length::between(from, to)));
        }
        QUERY.with_borrow_mut(|query| {
            let (below_labels, meeting) = self.meet([from, to], query);
            match below_labels.map_or(u32::FAR, |summit| summit.steps).min(meeting.steps) {
                u32::FAR => self.no_way(&query.seen),
                steps => Ok(Some(length(steps))),
            }
        })
    }

    /// Returns the ends of a shortest path and the corners between them, if there is a way.
    pub fn waypoints(&self, from: Pos, to: Pos) -> Result<Option<Vec<Pos>>, TooFar> {
        if self.corners.is_direct(from, to) {
            return Ok(Some(vec![from, bend(from.min(to), from.max(to)), to]));
        }
        QUERY.with_borrow_mut(|query| {
            let summit = match self.meet([from, to], query) {
                (Some(summit), meeting) if summit.steps <= meeting.steps => summit,
                (_, Meeting { steps: u32::FAR, .. }) => return self.no_way(&query.seen),
                (_, meeting) => self.summit_of(&meeting, query),
            };
            Ok(Some(self.walk([from, to], summit, &mut query.walk)))
        })
    }

    /// Returns the shortest way that meets below the labels, and the shortest that meets in them.
    fn meet(&self, ends: [Pos; 2], query: &mut Query) -> (Option<Summit>, Meeting) {
        let Query { edges, seen, climb, pass, .. } = query;
        seen.clear();
        dispatch!(self.corners.level, simd => {
            for (end, cell) in ends.map(|pos| self.corners.cell(pos)).into_iter().enumerate() {
                for edge in self.corners.scan(cell, Ways::ALL, edges) {
                    let place = self.places[self.corners.end_of(cell, *edge) as usize];
                    seen.push(Entry::new(place, end, units(edge)));
                }
            }
            seen.sort_unstable();
            let (below_labels, entries) = match &self.links {
                Links::Edges(_) => (None, &*seen),
                Links::Shortcuts(hierarchy) => (climb.run(hierarchy, &self.labels, seen), &climb.reached),
            };
            let deepest = self.count_shared(entries, &mut pass.shared);
            (below_labels, self.pass(simd, entries, deepest, pass))
        })
    }

    /// Explains why the labels gave no way: either there is none, or it is too long for them.
    #[cold]
    fn no_way<T>(&self, seen: &[Entry]) -> Result<Option<T>, TooFar> {
        let tree = |entry: Entry| self.roots.partition_point(|&root| root <= entry.corner());
        let is_joined =
            |pair: &[Entry]| pair[0].end() != pair[1].end() && tree(pair[0]) == tree(pair[1]);
        if seen.windows(2).any(is_joined) { Err(TooFar) } else { Ok(None) }
    }

    /// Fills in what each entry has `shared`, and returns the most ancestors that the two ends share.
    #[inline(always)]
    fn count_shared(&self, entries: &[Entry], shared: &mut Vec<Shared>) -> u32 {
        shared.clear();
        shared.resize(entries.len() + 1, Shared::default());
        // The nearest entry of the other end shares the most, so one sweep each way finds that.
        let onward = |so_far: u32, pair: &[Entry], with_last: u32| {
            with_last.min(if pair[0].end() == pair[1].end() { so_far } else { u32::MAX })
        };
        let (mut with_other_end, mut deepest) = (0, 0);
        for (pair, shared) in entries.windows(2).zip(&mut shared[1..]) {
            let with_last = self.labels.shared_ancestors(pair[0].corner(), pair[1].corner());
            with_other_end = onward(with_other_end, pair, with_last);
            (*shared, deepest) =
                (Shared { with_last, with_other_end }, deepest.max(with_other_end));
        }
        with_other_end = 0;
        for (at, pair) in entries.windows(2).enumerate().rev() {
            with_other_end = onward(with_other_end, pair, shared[at + 1].with_last);
            shared[at].with_other_end = shared[at].with_other_end.max(with_other_end);
        }
        deepest
    }

    /// Goes through the entries. Before it forgets an ancestor, it tries the way through that one.
    #[inline(always)]
    fn pass(
        &self,
        simd: impl Simd,
        entries: &[Entry],
        deepest: u32,
        buffers: &mut Pass,
    ) -> Meeting {
        let (Pass { shared, least }, far) = (buffers, Lengths::far::<u32>());
        for blocks in &mut *least {
            blocks.resize(blocks.len().max(deepest.div_ceil(WIDTH) as usize), far);
        }
        let (mut best, mut filled) =
            (Meeting { steps: u32::FAR, entries: 0, block: 0, sums: far }, 0);
        for (at, &Shared { with_last, with_other_end }) in shared.iter().enumerate() {
            if with_last < filled {
                for block in with_last / WIDTH..filled.div_ceil(WIDTH) {
                    let [start, goal] = least.each_mut().map(|blocks| &mut blocks[block as usize]);
                    let ends: [Vector<_, u32>; 2] =
                        [Vector::load(simd, start), Vector::load(simd, goal)];
                    let (sums, kept) =
                        (ends[0].plus(ends[1]), with_last.saturating_sub(block * WIDTH) as usize);
                    if sums.least() < best.steps {
                        best = Meeting {
                            steps: sums.least(),
                            entries: at,
                            block,
                            sums: sums.stored(),
                        };
                    }
                    (*start, *goal) = (ends[0].first(kept).stored(), ends[1].first(kept).stored());
                }
                filled = with_last;
            }
            let Some(entry) = entries.get(at) else { break };
            let blocks = with_other_end.div_ceil(WIDTH);
            for (least, label) in least[entry.end()][..blocks as usize]
                .iter_mut()
                .zip(self.labels.of(entry.corner()).0)
            {
                *least = Vector::load(simd, label)
                    .after(entry.steps())
                    .min(Vector::load(simd, least))
                    .stored();
            }
            filled = filled.max(blocks * WIDTH);
        }
        best
    }

    /// Works out which two entries made the `meeting`, and at which ancestor.
    fn summit_of(&self, meeting: &Meeting, query: &Query) -> Summit {
        let lane = (0..WIDTH).find(|&lane| meeting.sums.get::<u32>(lane as usize) == meeting.steps);
        let depth = meeting.block * WIDTH + lane.expect("one lane is the least");
        let entries = if self.is_whole() { &query.seen } else { &query.climb.reached };
        let mut best = [(u32::MAX, 0); 2];
        // The entries under that ancestor are the last few of those that the pass had seen.
        for (index, entry) in entries[..meeting.entries].iter().enumerate().rev() {
            let through = entry.steps() + self.labels.of(entry.corner()).get(depth);
            best[entry.end()] = best[entry.end()].min((through, index));
            if query.pass.shared[index].with_last <= depth {
                break;
            }
        }
        let origins = best.map(|(_, index)| match self.is_whole() {
            true => entries[index].corner(),
            false => query.climb.origins[index],
        });
        Summit { steps: meeting.steps, origins, depth }
    }
}
