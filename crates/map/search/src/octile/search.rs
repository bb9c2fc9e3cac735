//! A* from corner to corner.
//!
//! A corner is scanned when a search first leaves it, and its edges are kept for later searches. They
//! are the same edges in the same order either way, so no path depends on what was asked before.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;
use std::ops::Range;

use gridbench_grid::{Pos, with_bit_instructions};

use super::bearing::Bearing;
use super::{Corners, Edges, Length, Ways};

const UNSEEN: Length = Length(u64::MAX);
const NONE: u32 = u32::MAX;
/// The kept edges are forgotten once they are this many for each corner. That bounds their memory.
const EDGES_A_CORNER: usize = 32;
/// The edges of a corner on a game's map. A maze has 2, and a large city 9.
const USUAL_EDGES: u64 = 5;

#[derive(Clone)]
struct Node {
    /// The shortest way to this corner so far.
    length: Length,
    /// The corner that this way comes from, or `NONE` for the start.
    parent: u32,
    /// The bearing of its last edge.
    arrival: Bearing,
    /// Whether an edge joins it to the goal.
    sees_goal: bool,
    /// Which cells diagonally beside it are walls. It is 0 until the corner is scanned.
    walls: u8,
    /// It is set once an edge leads here.
    pos: Pos,
    /// Where its edges are in `links`, once it is scanned.
    links: Range<u32>,
}

/// An edge that is kept.
#[derive(Clone, Copy)]
struct Link {
    length: Length,
    to: u32,
    bearing: Bearing,
}

/// A corner that waits its turn. The least estimate is the greatest, and so comes first.
#[derive(Clone, Copy)]
struct Open {
    estimate: Length,
    corner: u32,
}

/// One thread's buffers. Every call must be given the same corners.
#[derive(Default)]
pub struct Search {
    /// A node for each corner, by its number.
    nodes: Vec<Node>,
    links: Vec<Link>,
    /// The corners whose nodes the last search changed.
    touched: Vec<u32>,
    heap: BinaryHeap<Open>,
    /// The corners whose estimate is as low as any can be. They need no heap.
    ties: Vec<Open>,
    edges: Edges,
    /// The last corner of the last path, or `NONE`.
    last: u32,
    /// The corners that the last search left.
    pub visits: u64,
    /// The corners whose edges are in `links`.
    scanned: u64,
}

impl Search {
    /// The length of a shortest path between two open cells, if there is a way.
    pub fn distance(&mut self, corners: &Corners, from: Pos, to: Pos) -> Option<Length> {
        (self.last, self.visits) = (NONE, 0);
        if corners.is_direct(from, to) {
            return Some(Length::between(from, to));
        }
        for corner in self.touched.drain(..) {
            let node = &mut self.nodes[corner as usize];
            (node.length, node.sees_goal) = (UNSEEN, false);
        }
        if self.nodes.is_empty() || self.links.len() > EDGES_A_CORNER * corners.count() {
            let (arrival, pos) = (Bearing::of(0, 1), Pos::new(0, 0));
            let new = Node {
                length: UNSEEN,
                parent: NONE,
                arrival,
                sees_goal: false,
                walls: 0,
                pos,
                links: 0..0,
            };
            (self.nodes, self.links) = (vec![new; corners.count()], Vec::new());
            self.scanned = 0;
        }
        self.heap.clear();
        self.ties.clear();
        with_bit_instructions!(corners.level, self.search(corners, from, to))
    }

    /// The ends of a shortest path and the corners between them, if there is a way.
    pub fn waypoints(&mut self, corners: &Corners, from: Pos, to: Pos) -> Option<Vec<Pos>> {
        self.distance(corners, from, to)?;
        let (mut points, mut corner) = (Vec::with_capacity(64), self.last);
        points.push(to);
        while let Some(node) = self.nodes.get(corner as usize) {
            points.push(node.pos);
            corner = node.parent;
        }
        points.push(from);
        points.reverse();
        Some(points)
    }

    /// How many edges the map's corners have in all, judged by those that were scanned. Before the first,
    /// it is a guess.
    pub fn likely_edges(&self, corners: &Corners) -> u64 {
        corners.count() as u64 * (self.links.len() as u64 + USUAL_EDGES) / (self.scanned + 1)
    }

    #[inline(always)]
    fn search(&mut self, corners: &Corners, from: Pos, to: Pos) -> Option<Length> {
        let kept = self.links.len();
        self.scan(corners, to, Ways::ALL);
        for link in self.links.drain(kept..) {
            self.nodes[link.to as usize].sees_goal = true;
            self.touched.push(link.to);
        }
        let first = self.scan(corners, from, Ways::ALL);
        self.relax(NONE, first, u16::MAX, [Length(0), Length::between(from, to)], to);
        self.links.truncate(kept);
        loop {
            let Open { estimate, corner } = self.ties.pop().or_else(|| self.heap.pop())?;
            let Node { length, pos, sees_goal, walls, .. } = self.nodes[corner as usize];
            // A corner is queued again for each shorter way, and only its last entry counts.
            if length + Length::between(pos, to) != estimate {
                continue;
            } else if sees_goal {
                self.last = corner;
                return Some(estimate);
            } else if walls == 0 {
                let cell = corners.cell(pos);
                let links = self.scan(corners, pos, corners.touching(cell));
                let node = &mut self.nodes[corner as usize];
                (node.links, node.walls) = (links, corners.walls_around(cell));
                self.scanned += 1;
            }
            let Node { ref links, arrival, walls, .. } = self.nodes[corner as usize];
            self.relax(corner, links.clone(), arrival.onward(walls), [length, estimate], to);
            self.visits += 1;
        }
    }

    /// Appends the edges from `pos` to `links`, and gives their places there.
    #[inline(always)]
    fn scan(&mut self, corners: &Corners, pos: Pos, ways: Ways) -> Range<u32> {
        let (cell, start) = (corners.cell(pos), self.links.len() as u32);
        for &edge in corners.scan(cell, ways, &mut self.edges) {
            let (to, bearing) = (corners.end_of(cell, edge), Bearing::of(edge.down, edge.right));
            let end = Pos::new(
                pos.row.wrapping_add_signed(edge.down),
                pos.col.wrapping_add_signed(edge.right),
            );
            self.nodes[to as usize].pos = end;
            self.links.push(Link { length: Length::between(pos, end), to, bearing });
        }
        start..self.links.len() as u32
    }

    /// Follows those `links` of `parent` that have one of the `bearings`. The way to `parent` has this
    /// `length`, and no path to the `goal` is shorter than `least`.
    #[inline(always)]
    fn relax(
        &mut self,
        parent: u32,
        links: Range<u32>,
        bearings: u16,
        [length, least]: [Length; 2],
        goal: Pos,
    ) {
        for link in &self.links[links.start as usize..links.end as usize] {
            let length =
                select_unpredictable(link.bearing.is_in(bearings), length + link.length, UNSEEN);
            let node = &mut self.nodes[link.to as usize];
            if length < node.length {
                (node.length, node.parent, node.arrival) = (length, parent, link.bearing);
                self.touched.push(link.to);
                let open =
                    Open { estimate: length + Length::between(node.pos, goal), corner: link.to };
                if open.estimate == least { self.ties.push(open) } else { self.heap.push(open) }
            }
        }
    }
}

impl Ord for Open {
    fn cmp(&self, other: &Self) -> Ordering {
        other.estimate.cmp(&self.estimate)
    }
}

impl PartialOrd for Open {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Open {
    fn eq(&self, other: &Self) -> bool {
        self.estimate == other.estimate
    }
}

impl Eq for Open {}
