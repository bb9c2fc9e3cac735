//! Aim at the goal: take first the cell whose way so far, plus its length to the goal on an empty map,
//! is least. This is A* (Hart, Nilsson and Raphael, 1968).
//!
//! That estimate is never too long, so the first path to come up is a shortest one. Of equal cells it
//! takes the one that has come farthest, and so walks straight across open ground. Behind a wall it
//! still fills every pocket, and in a maze it visits as much as `naive`.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use gridbench_core::work;

use crate::moves::{HEADINGS, Heading, Padded, ahead};
use crate::{Length, Lengths, OctileRoutes, Pos, SimdLevel, Variant, cost, printed};

pub(super) const VARIANT: Variant = Variant::new("astar", "A*, which aims at each goal", solve)
    .cost(|input| cost::dijkstra(input) / 2);

fn solve(input: &OctileRoutes, _: SimdLevel) -> Lengths {
    let map = Padded::new(input.grid());
    let mut search = AStar::new(&map);
    let length = |&(start, goal): &(Pos, Pos)| {
        printed(search.length(start, goal, |search, from| {
            for heading in HEADINGS {
                if map.may_step(from.pos, heading) {
                    search.reach(from, ahead(from.pos, heading, 1), heading);
                }
            }
        }))
    };
    input.pairs().iter().map(length).collect()
}

/// A cell that a search has come to.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub(crate) pos: Pos,
    /// The heading of its last step. It is `(0, 0)` at the start.
    pub(crate) heading: Heading,
    so_far: Length,
}

/// A reusable search. The later variants keep it, and change only which cells follow a cell.
pub(crate) struct AStar<'a> {
    map: &'a Padded,
    goal: Pos,
    best: Vec<Length>,
    /// The cells whose `best` the next search must forget.
    reached: Vec<u32>,
    /// The estimate of the whole path comes first, and then the way so far.
    heap: BinaryHeap<(Reverse<Length>, Length, Pos, Heading)>,
}

fn unreached() -> Length {
    Length::new(u32::MAX, 0)
}

impl<'a> AStar<'a> {
    pub(crate) fn new(map: &'a Padded) -> Self {
        let (goal, best) = (Pos::new(0, 0), vec![unreached(); map.cells()]);
        Self { map, goal, best, reached: Vec::new(), heap: BinaryHeap::new() }
    }

    /// Returns the length of a shortest path, where `expand` calls [`reach`](Self::reach) for each cell that
    /// may follow a visit.
    pub(crate) fn length(
        &mut self,
        start: Pos,
        goal: Pos,
        expand: impl Fn(&mut Self, Visit),
    ) -> Option<Length> {
        self.reached.drain(..).for_each(|cell| self.best[cell as usize] = unreached());
        self.heap.clear();
        self.goal = goal;
        self.reach(Visit { pos: start, heading: (0, 0), so_far: Length::default() }, start, (0, 0));
        while let Some((_, so_far, pos, heading)) = self.heap.pop() {
            if pos == goal {
                self.report();
                return Some(so_far);
            } else if so_far == self.best[self.map.index(pos)] {
                expand(self, Visit { pos, heading, so_far });
            }
        }
        self.report();
        None
    }

    /// A cell is listed again whenever a shorter way to it is found, and counts only once.
    #[inline]
    fn report(&self) {
        work::report_cells(|| {
            let mut seen = HashSet::new();
            let cells = self.reached.iter().filter(move |&&cell| seen.insert(cell));
            cells.map(|&cell| self.map.pos(cell as usize))
        });
    }

    /// Offers `pos`, to which the way from `from` is as short as on an empty map.
    #[inline]
    pub(crate) fn reach(&mut self, from: Visit, pos: Pos, heading: Heading) {
        let (cell, so_far) = (self.map.index(pos), from.so_far + Length::between(from.pos, pos));
        if so_far < self.best[cell] {
            self.best[cell] = so_far;
            self.reached.push(cell as u32);
            let whole = so_far + Length::between(pos, self.goal);
            self.heap.push((Reverse(whole), so_far, pos, heading));
        }
    }
}
