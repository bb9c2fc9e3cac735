//! One pair: each end enters the graph at the corners that it sees, and their labels meet.
//!
//! Trying every entry of one end with every entry of the other would cost their product. But in
//! depth-first order, an entry shares with an earlier one only ancestors that it shares with all those
//! between. So one pass is enough. It carries, for each end, the least steps to each ancestor so far.

use std::cell::RefCell;

use gridbench_grid::simd::Simd;
use gridbench_grid::{Pos, dispatch};
use gridbench_search::octile::{self, Corners, Edges, Ways};

use super::OctileIndex;
use super::graph::{length, units};
use crate::lengths::{Length, Lengths, Vector};

/// The lengths in a block of a label.
const WIDTH: u32 = u32::WIDTH as u32;

/// The path is too long for the labels, and must be searched for.
pub struct TooFar;

/// A corner that one end sees: its place, 0 for the start or 1 for the goal, and the steps from that
/// end. Entries order as their places do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u64);

impl Entry {
    fn place(self) -> u32 {
        (self.0 >> 33) as u32
    }

    fn end(self) -> usize {
        (self.0 >> 32 & 1) as usize
    }

    fn steps(self) -> u32 {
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
    entries: Vec<Entry>,
    /// One for each entry, and one more that shares nothing.
    shared: Vec<Shared>,
    /// For each end, the least steps to each ancestor of the current entry. Between queries all are `FAR`.
    least: [Vec<Lengths>; 2],
}

thread_local! {
    static QUERY: RefCell<Query> = RefCell::default();
}

/// The shortest way so far.
struct Meeting {
    steps: u32,
    /// The number of entries that the pass had seen.
    entries: usize,
    /// The block of the labels with the ancestor that it goes through, and the ways through each of those.
    block: u32,
    sums: Lengths,
}

impl OctileIndex {
    /// The length of a shortest path between two open cells, if there is a way.
    pub fn distance(
        &self,
        corners: &Corners,
        from: Pos,
        to: Pos,
    ) -> Result<Option<octile::Length>, TooFar> {
        if corners.is_direct(from, to) {
            return Ok(Some(octile::Length::between(from, to)));
        }
        let meeting = QUERY.with_borrow_mut(|query| self.meet(corners, [from, to], query))?;
        Ok(meeting.map(|it| length(it.steps)))
    }

    /// The ends of a shortest path and the corners between them, if there is a way.
    pub fn waypoints(
        &self,
        corners: &Corners,
        from: Pos,
        to: Pos,
    ) -> Result<Option<Vec<Pos>>, TooFar> {
        if corners.is_direct(from, to) {
            return Ok(Some(vec![from, to]));
        }
        QUERY.with_borrow_mut(|query| {
            let Some(meeting) = self.meet(corners, [from, to], query)? else { return Ok(None) };
            let (([first, last], depth), mut points) =
                (self.entries_of(&meeting, query), Vec::with_capacity(64));
            points.push(from);
            self.climb(first, depth, &mut points);
            points.pop();
            let top = points.len();
            self.climb(last, depth, &mut points);
            points[top..].reverse();
            points.push(to);
            Ok(Some(points))
        })
    }

    /// The shortest way through a corner, if there is one.
    fn meet(
        &self,
        corners: &Corners,
        ends: [Pos; 2],
        query: &mut Query,
    ) -> Result<Option<Meeting>, TooFar> {
        dispatch!(self.level, simd => {
            let deepest = self.enter(corners, ends, query);
            match self.pass(simd, deepest, query) {
                _ if deepest == 0 => Ok(None),
                Meeting { steps: u32::FAR, .. } => Err(TooFar),
                meeting => Ok(Some(meeting)),
            }
        })
    }

    /// Lists the entries of both `ends`, and gives the most ancestors that the two share.
    #[inline(always)]
    fn enter(&self, corners: &Corners, ends: [Pos; 2], query: &mut Query) -> u32 {
        let Query { edges, entries, shared, .. } = query;
        entries.clear();
        for (end, cell) in (0..).zip(ends.map(|pos| corners.cell(pos))) {
            for edge in corners.scan(cell, Ways::ALL, edges) {
                let place = u64::from(self.places[corners.end_of(cell, *edge) as usize]);
                entries.push(Entry(place << 33 | end << 32 | u64::from(units(edge))));
            }
        }
        entries.sort_unstable();
        shared.clear();
        shared.resize(entries.len() + 1, Shared::default());
        // The nearest entry of the other end shares the most, so one sweep each way finds that.
        let onward = |so_far: u32, pair: &[Entry], with_last: u32| {
            with_last.min(if pair[0].end() == pair[1].end() { so_far } else { u32::MAX })
        };
        let (mut with_other_end, mut deepest) = (0, 0);
        for (pair, shared) in entries.windows(2).zip(&mut shared[1..]) {
            let (a, b) = (pair[0].place() as usize, pair[1].place() as usize);
            let with_last = self.depths.least(a + 1, b + 1).min(self.depths.least(a, a + 1) + 1);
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
    fn pass(&self, simd: impl Simd, deepest: u32, query: &mut Query) -> Meeting {
        let (Query { entries, shared, least, .. }, far) = (query, Lengths::far::<u32>());
        least
            .iter_mut()
            .for_each(|it| it.resize(it.len().max(deepest.div_ceil(WIDTH) as usize), far));
        let (mut best, mut filled) =
            (Meeting { steps: u32::FAR, entries: 0, block: 0, sums: far }, 0);
        for (at, &Shared { with_last, with_other_end }) in shared.iter().enumerate() {
            if with_last < filled {
                for block in with_last / WIDTH..filled.div_ceil(WIDTH) {
                    let [start, goal] = least.each_mut().map(|it| &mut it[block as usize]);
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
            for (least, label) in
                least[entry.end()][..blocks as usize].iter_mut().zip(self.labels.of(entry.place()))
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

    /// The places of the start's entry and of the goal's that make the `meeting`, and the depth of the
    /// ancestor through which they do.
    fn entries_of(&self, meeting: &Meeting, query: &Query) -> ([u32; 2], u32) {
        let lane = (0..WIDTH).find(|&lane| meeting.sums.get::<u32>(lane as usize) == meeting.steps);
        let (depth, mut best) =
            (meeting.block * WIDTH + lane.expect("one lane is the least"), [u64::MAX; 2]);
        // The entries under that ancestor are the last few of those that the pass had seen.
        for (entry, shared) in query.entries[..meeting.entries].iter().zip(&query.shared).rev() {
            let through = entry.steps() + self.labels.get(entry.place(), depth);
            best[entry.end()] =
                best[entry.end()].min(u64::from(through) << 32 | u64::from(entry.place()));
            if shared.with_last <= depth {
                break;
            }
        }
        (best.map(|best| best as u32), depth)
    }

    /// Appends the corners from `place` up to its ancestor at `depth`, both included. A label holds the
    /// distance within that ancestor's subtree, so some neighbour's is shorter by just its edge.
    fn climb(&self, mut place: u32, depth: u32, points: &mut Vec<Pos>) {
        let mut left = self.labels.get(place, depth);
        points.push(self.graph.positions[place as usize]);
        while left > 0 {
            let mut edges = self.graph.edges(place).iter();
            let edge = edges.find(|edge| self.labels.get(edge.to, depth) + edge.steps == left);
            let edge = edge.expect("a label is the length of a path");
            (place, left) = (edge.to, left - edge.steps);
            points.push(self.graph.positions[place as usize]);
        }
    }
}
