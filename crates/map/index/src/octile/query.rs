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
use crate::lengths::{Length, Vector};

/// The path is too long for the labels, and must be searched for.
pub struct TooFar;

/// A corner that one end sees: its place, a bit that is set for the goal, and the steps from that end.
/// Entries order as their places do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u64);

impl Entry {
    fn place(self) -> u32 {
        (self.0 >> 33) as u32
    }

    fn is_goal(self) -> bool {
        self.0 >> 32 & 1 == 1
    }

    fn steps(self) -> u32 {
        self.0 as u32
    }
}

/// The entries of both ends in order, and how many ancestors each shares with the one before.
#[derive(Default)]
struct Entries {
    all: Vec<Entry>,
    shared: Vec<u32>,
    edges: Edges,
}

thread_local! {
    /// Allocating these for each query would slow it.
    static ENTRIES: RefCell<Entries> = RefCell::default();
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
        let met = ENTRIES.with_borrow_mut(
            |entries| dispatch!(self.level, simd => self.meet(simd, corners, [from, to], entries)),
        )?;
        Ok(met.map(|(steps, _)| length(steps)))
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
        ENTRIES.with_borrow_mut(|entries| dispatch!(self.level, simd => {
            let Some((steps, block)) = self.meet(simd, corners, [from, to], entries)? else { return Ok(None) };
            let ([first, last], depth) = self.witnesses(simd, entries, steps, block);
            let mut points = Vec::with_capacity(64);
            points.push(from);
            self.climb(first, depth, &mut points);
            points.pop();
            let top = points.len();
            self.climb(last, depth, &mut points);
            points[top..].reverse();
            points.push(to);
            Ok(Some(points))
        }))
    }

    /// The steps of a shortest path through a corner, and the block of the labels that gave them.
    #[inline(always)]
    fn meet(
        &self,
        simd: impl Simd,
        corners: &Corners,
        ends: [Pos; 2],
        entries: &mut Entries,
    ) -> Result<Option<(u32, usize)>, TooFar> {
        entries.all.clear();
        entries.shared.clear();
        for (end, cell) in (0..).zip(ends.map(|pos| corners.cell(pos))) {
            for edge in corners.scan(cell, Ways::ALL, &mut entries.edges) {
                let place = u64::from(self.places[corners.end_of(cell, *edge) as usize]);
                entries.all.push(Entry(place << 33 | end << 32 | u64::from(units(edge))));
            }
        }
        entries.all.sort_unstable();
        entries.shared.push(0);
        let mut deepest = 0;
        for pair in entries.all.windows(2) {
            let (a, b) = (pair[0].place(), pair[1].place());
            let shared = self.depths.least_between(a, b).min(self.depths.get(a) + 1);
            entries.shared.push(shared);
            deepest = deepest.max(shared * u32::from(pair[0].is_goal() != pair[1].is_goal()));
        }
        let mut best = None;
        for block in 0..(deepest as usize).div_ceil(u32::WIDTH) {
            let mut least = Vector::far(simd);
            self.pass(
                simd,
                entries,
                block,
                #[inline(always)]
                |_, sums| least = least.min(sums),
            );
            best = Some(best.unwrap_or((u32::FAR, 0)).min((least.least(), block)));
        }
        if best.is_some_and(|(steps, _)| steps == u32::FAR) { Err(TooFar) } else { Ok(best) }
    }

    /// Calls `see` for each entry, with the ways to the other end by an earlier entry: one through each
    /// ancestor in that `block` of the labels.
    #[inline(always)]
    fn pass<S: Simd>(
        &self,
        simd: S,
        entries: &Entries,
        block: usize,
        mut see: impl FnMut(usize, Vector<S, u32>),
    ) {
        let (mut own, mut other, mut is_goal) = (Vector::far(simd), Vector::far(simd), false);
        for (at, (entry, &shared)) in entries.all.iter().zip(&entries.shared).enumerate() {
            let shared = (shared as usize).saturating_sub(block * u32::WIDTH);
            (own, other) = (own.first(shared), other.first(shared));
            if entry.is_goal() != is_goal {
                (own, other, is_goal) = (other, own, !is_goal);
            }
            let label =
                Vector::load(simd, self.labels.block(entry.place(), block)).after(entry.steps());
            see(at, label.plus(other));
            own = own.min(label);
        }
    }

    /// The places of the start's entry and of the goal's that give a path of `steps` in that `block`,
    /// and the depth of the ancestor through which they do.
    #[inline(always)]
    fn witnesses(
        &self,
        simd: impl Simd,
        entries: &Entries,
        steps: u32,
        block: usize,
    ) -> ([u32; 2], u32) {
        let mut found = None;
        self.pass(
            simd,
            entries,
            block,
            #[inline(always)]
            |at, sums| {
                if found.is_none() && sums.least() == steps {
                    found = Some((at, sums.stored()));
                }
            },
        );
        let (at, sums) = found.expect("the same pass gave these steps");
        let lane = (0..u32::WIDTH).position(|lane| sums.get::<u32>(lane) == steps);
        let (later, depth) =
            (entries.all[at], (block * u32::WIDTH + lane.expect("one lane is the least")) as u32);
        let through = |entry: &Entry| entry.steps() + self.labels.get(entry.place(), depth);
        let fits = |entry: &&Entry| {
            entry.is_goal() != later.is_goal() && through(entry) + through(&later) == steps
        };
        let earlier = entries.all[..at].iter().rfind(fits).expect("the pass met an earlier entry");
        let places = [earlier.place(), later.place()];
        (if later.is_goal() { places } else { [places[1], places[0]] }, depth)
    }

    /// Appends the corners from `place` up to its ancestor at `depth`, both included. A label holds the
    /// distance within that ancestor's subtree, so some neighbour's is shorter by just its edge.
    #[inline(always)]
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
