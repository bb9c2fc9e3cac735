//! A* from corner to corner.
//!
//! A scan goes on until it meets a wall, which on open ground may be far away. So a search between
//! nearby cells first looks only in a small *window* around them. A path that leaves the window is a
//! detour of known length, so any path that is shorter than that is a shortest one.

use std::collections::HashSet;
use std::hint::select_unpredictable;
use std::ops::AddAssign;

use gridbench_grid::{MAX_CELLS, Pos, with_bit_instructions, work};

use super::area::Area;
use super::graph::{Graph, NONE, Node, UNSEEN, capacity_bytes};
use super::quadrants::Quadrants;
use super::{Length, Walls};
use crate::OverBudget;
use crate::buckets::BucketQueue;

/// Two cells are nearby if they are at most this many rows and columns apart.
const NEARBY: u32 = 24;
/// A window reaches this many cells beyond the two ends.
const MARGIN: i32 = 15;
/// Each cell that a path goes beyond its ends and back adds at least 2 x (√2 - 1) to its length. So
/// leaving the window adds more than this many straight steps.
const DETOUR: u32 = (MARGIN as u32 + 1) * 82 / 100;

/// A corner's *estimate* is its distance from the start, plus the direct length on to the goal.
/// Dropping this many low bits of it gives the corner's bucket in the queue, so a bucket spans 0.3
/// steps. With narrower buckets, more corners fall beyond the queue's ring. With wider ones, more are
/// visited twice. On 20 Moving AI maps, 24 bits took 3% longer than this, and 27 made no difference.
const BUCKET_BITS: u32 = 26;

#[inline(always)]
fn bucket(estimate: Length) -> u32 {
    (estimate.0 >> BUCKET_BITS) as u32
}

/// Counts of what searches have done. A direct path takes no search.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    /// The runs of A*.
    pub searches: u64,
    /// The corners whose edges they followed.
    pub visits: u64,
    /// The corners that their starts saw: few in corridors, and many on open ground.
    pub first_edges: u64,
}

impl AddAssign for Effort {
    fn add_assign(&mut self, Self { searches, visits, first_edges }: Self) {
        self.searches += searches;
        self.visits += visits;
        self.first_edges += first_edges;
    }
}

/// One thread's buffers. Every call must be given the same map, which may be edited in between.
#[derive(Default)]
pub struct Search {
    /// Its scans stop at a window, so it starts afresh each time.
    nearby: AStar,
    /// It keeps its edges from one search to the next.
    anywhere: AStar,
    effort: Effort,
}

/// A shortest path that a search has found.
pub struct Route<'a> {
    /// Its length.
    pub length: Length,
    ends: [Pos; 2],
    /// The corners, each with its parent, and the number of the last one on the path.
    nodes: &'a [Node],
    last: u32,
}

impl Route<'_> {
    /// Returns the ends of the path, and the corners between them. From each to the next, the path goes
    /// diagonally and then straight.
    pub fn waypoints(&self) -> Vec<Pos> {
        let (mut points, mut corner) = (Vec::with_capacity(64), self.last);
        points.push(self.ends[1]);
        while let Some(node) = self.nodes.get(corner as usize) {
            points.push(node.pos);
            corner = node.parent;
        }
        points.push(self.ends[0]);
        points.reverse();
        points
    }
}

/// Returns the cell where a path turns that goes diagonally `from` one cell, and then straight `to` another.
#[inline(always)]
pub fn bend(from: Pos, to: Pos) -> Pos {
    let steps = from.row.abs_diff(to.row).min(from.col.abs_diff(to.col)) as i32;
    let toward = |from: u32, to: u32| {
        from.wrapping_add_signed((to as i32 - from as i32).min(steps).max(-steps))
    };
    Pos::new(toward(from.row, to.row), toward(from.col, to.col))
}

impl Search {
    /// Returns whether two cells are so close that a search is likely to be quick.
    #[inline]
    pub fn is_nearby(from: Pos, to: Pos) -> bool {
        from.row.abs_diff(to.row).max(from.col.abs_diff(to.col)) <= NEARBY
    }

    /// Finds a shortest path between two open cells, if there is a way. `report` gets the effort that this
    /// one path took. A search of the whole map gives up after `most_visits`.
    pub fn route(
        &mut self,
        walls: &Walls,
        ends @ [from, to]: [Pos; 2],
        most_visits: u64,
        report: impl FnOnce(Effort),
    ) -> Result<Option<Route<'_>>, OverBudget> {
        let mut effort = Effort::default();
        let route = match self.nearby.short_route(walls, from, to, &mut effort) {
            Some(route) => Ok(Some(route)),
            None => {
                if self.anywhere.graph.needs_clearing() {
                    self.anywhere.clear();
                }
                let window = Area::at(from).grown(MAX_CELLS as i32);
                let bounds = Bounds { window, longest: UNSEEN, most_visits };
                self.anywhere.route(walls, ends, bounds, &mut effort)
            }
        };
        self.effort += effort;
        report(effort);
        route
    }

    /// Like [`route`](Self::route), but finds only paths that are direct, or short enough to lie within
    /// a window. `None` does not mean that there is no way.
    pub fn short_route(
        &mut self,
        walls: &Walls,
        from: Pos,
        to: Pos,
        report: impl FnOnce(Effort),
    ) -> Option<Route<'_>> {
        let mut effort = Effort::default();
        let route = self.nearby.short_route(walls, from, to, &mut effort);
        report(effort);
        route
    }

    /// Returns the effort of all its searches so far.
    #[inline]
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// Returns the memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.nearby.bytes() + self.anywhere.bytes()
    }
}

#[derive(Default)]
struct AStar {
    graph: Graph,
    /// The corners whose nodes the last search changed.
    touched: Vec<u32>,
    /// The corners still to visit, by their estimates. A bucket is not sorted, so a corner is visited
    /// again if a shorter way to it turns up.
    queue: BucketQueue<u32>,
}

/// How far one search goes.
#[derive(Clone, Copy)]
struct Bounds {
    /// Scans stop at the edge of this area. It must contain every path of at most `longest`.
    window: Area,
    /// Longer paths are not found.
    longest: Length,
    most_visits: u64,
}

/// What holds for all the edges that leave one cell.
struct Departure {
    /// The corner, or `NONE` for the start.
    corner: u32,
    pos: Pos,
    length: Length,
    quadrants: Quadrants,
}

impl AStar {
    fn clear(&mut self) {
        self.graph.clear();
        self.touched.clear();
    }

    fn short_route(
        &mut self,
        walls: &Walls,
        from: Pos,
        to: Pos,
        effort: &mut Effort,
    ) -> Option<Route<'_>> {
        let direct = Length::between(from, to);
        if walls.is_direct(from, to) {
            work::report_cells(|| [from, to].into_iter().take(1 + usize::from(from != to)));
            return Some(Route { length: direct, ends: [from, to], nodes: &[], last: NONE });
        } else if !Search::is_nearby(from, to) {
            return None;
        }
        self.clear();
        let window = Area::at(from).joined(Area::at(to)).grown(MARGIN);
        let bounds =
            Bounds { window, longest: direct + Length::new(DETOUR, 0), most_visits: u64::MAX };
        self.route(walls, [from, to], bounds, effort).ok()?
    }

    /// Finds a shortest path within `bounds`.
    fn route(
        &mut self,
        walls: &Walls,
        ends: [Pos; 2],
        bounds: Bounds,
        effort: &mut Effort,
    ) -> Result<Option<Route<'_>>, OverBudget> {
        for corner in self.touched.drain(..) {
            self.graph.nodes[corner as usize].length = UNSEEN;
        }
        self.queue.restart(bucket(Length::between(ends[0], ends[1])));
        let found = with_bit_instructions!(walls.level, {
            self.begin(walls, ends, bounds.window, effort);
            self.run(walls, ends[1], bounds, effort)
        });
        work::report_cells(|| {
            let corners = self.touched.iter().map(|&corner| self.graph.nodes[corner as usize].pos);
            let mut seen = HashSet::new();
            let cells =
                [ends[0]].into_iter().chain(corners).chain(found.ok().flatten().map(|_| ends[1]));
            cells.filter(move |&pos| seen.insert(pos))
        });
        Ok(found?.map(|(length, last)| Route { length, ends, nodes: &self.graph.nodes, last }))
    }

    /// Queues the corners that the start sees.
    #[inline(always)]
    fn begin(&mut self, walls: &Walls, [from, to]: [Pos; 2], window: Area, effort: &mut Effort) {
        let kept = self.graph.links.len();
        let (first, _) = self.graph.scan(walls, from, Quadrants::ALL, window);
        effort.searches += 1;
        effort.first_edges += (self.graph.links.len() - kept) as u64;
        self.follow(
            first,
            &Departure { corner: NONE, pos: from, length: Length(0), quadrants: Quadrants::ALL },
            to,
        );
        self.graph.links.truncate(kept);
    }

    /// Visits corners until it has found a shortest path of at most `longest`. Returns its length, and
    /// its last corner, which has a direct path to the `goal`.
    #[inline(always)]
    fn run(
        &mut self,
        walls: &Walls,
        goal: Pos,
        Bounds { window, mut longest, most_visits }: Bounds,
        effort: &mut Effort,
    ) -> Result<Option<(Length, u32)>, OverBudget> {
        // Testing a direct path takes time, but its bend must lie on a free line through the goal.
        let sight = walls.sight(goal, window);
        let mut best = None;
        while let Some((key, corner)) = self.queue.pop()
            && key <= bucket(longest)
        {
            let node = &mut self.graph.nodes[corner as usize];
            let Node { length, pos, onward, .. } = *node;
            let estimate = length + Length::between(pos, goal);
            // A corner can be in the queue several times, but needs only one visit per shorter way.
            if !std::mem::take(&mut node.is_waiting) || estimate > longest {
                continue;
            } else if sight.overlaps(Area::at(bend(pos, goal))) && walls.is_direct(pos, goal) {
                // The rest of this bucket may still hold a slightly shorter path. Later buckets
                // hold only longer ones.
                (best, longest) = (Some((estimate, corner)), Length(estimate.0 - 1));
                continue;
            } else if effort.visits > most_visits {
                return Err(OverBudget);
            }
            effort.visits += 1;
            let departure = Departure { corner, pos, length, quadrants: onward };
            // Only a path that arrives along a row can go on both down and up. Choosing the first
            // half without a branch leaves one that is nearly always predicted.
            let [no_down, no_up] = Quadrants::HALVES.map(|half| !onward.overlaps(half));
            let mut half = usize::from(no_down);
            loop {
                let first = self.graph.fan(walls, corner, half, window);
                self.follow(first, &departure, goal);
                if (half == 1) | no_up {
                    break;
                }
                half = 1;
            }
        }
        Ok(best)
    }

    /// Follows each link of a fan that lies in one of the quadrants of `from`, and gives a shorter
    /// way to its end.
    #[inline(always)]
    fn follow(&mut self, first: u32, from: &Departure, goal: Pos) {
        for link in &self.graph.links[first as usize..] {
            let node = &mut self.graph.nodes[link.to as usize];
            let length = from.length + Length::between(from.pos, node.pos);
            let length =
                select_unpredictable(from.quadrants.overlaps(link.quadrants), length, UNSEEN);
            if length < node.length {
                (node.length, node.parent, node.onward) = (length, from.corner, link.onward);
                self.touched.push(link.to);
                node.is_waiting = true;
                self.queue.push(bucket(length + Length::between(node.pos, goal)), link.to);
            }
            if link.is_last {
                break;
            }
        }
    }

    fn bytes(&self) -> usize {
        self.graph.bytes() + capacity_bytes(&self.touched) + self.queue.bytes()
    }
}
