//! Pick-ups on a graph that shrinks as the passengers leave, for cities of corridors with few loops.
//!
//! There the gaps between waiting passengers grow long, and a search crosses the same empty corridors
//! again and again. So a corridor becomes one link, and a vertex with no passenger and at most two
//! neighbours is removed: a dead end just goes, and two links become one. The rest keep their distances.
//!
//! ```text
//! p - o - o - o - p        p ----- o ----- p
//!         |   |       ->           |
//!         p   o                    p
//! ```
//!
//! A removed vertex keeps its last links as *exits*, for a taxi that starts there. An exit to a
//! vertex that is removed later is replaced by that vertex's exits. A vertex never has more than
//! two: removing it linked its two neighbours, so the first of them to go has the other as an exit.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridbench_core::Tuning;
use gridbench_grid::bits::{Bits, Ranks};
use gridbench_grid::with_bit_instructions;
use gridbench_search::cost;
use gridbench_search::meter::{Meter, UNLIMITED};
use gridbench_search::methods::NETWORK;
use gridbench_search::nearest::Found;
use gridbench_search::shape::Shape;
use gridbench_search::targets::Targets;

use super::roads::Roads;
use crate::{Grid, Pos, Problem, SimdLevel, Taxi};

/// A way from one vertex to another.
#[derive(Clone, Copy, Default)]
struct Link {
    to: u32,
    steps: u32,
}

#[derive(Clone, Copy)]
struct Vertex {
    pos: Pos,
    links: [Link; 4],
    degree: u8,
    is_waiting: bool,
    is_removed: bool,
    /// The last search that reached it.
    search: u32,
}

impl Vertex {
    fn links(&self) -> &[Link] {
        &self.links[..self.degree.into()]
    }

    /// Of two links to one vertex, the shorter is kept.
    fn join(&mut self, to: u32, steps: u32) {
        if let Some(link) = self.links[..self.degree.into()].iter_mut().find(|link| link.to == to) {
            link.steps = link.steps.min(steps);
        } else {
            self.links[usize::from(self.degree)] = Link { to, steps };
            self.degree += 1;
        }
    }

    fn cut(&mut self, to: u32) {
        let at = self.links().iter().position(|link| link.to == to).expect("links go both ways");
        self.degree -= 1;
        self.links[at] = self.links[usize::from(self.degree)];
    }
}

/// The vertices are the starts, the destinations, and the roads that do not have two neighbours.
pub struct Network {
    /// In reading order.
    vertices: Vec<Vertex>,
    /// From a cell of the padded map to the number of its vertex.
    numbers: Ranks,
    stride: u32,
    heap: BinaryHeap<Reverse<(u32, u32)>>,
    stack: Vec<u32>,
    searches: u32,
    pub(super) meter: Meter,
}

/// What the network of `grid` [costs](cost) to build. It is unlimited if loops would make the graph
/// slower to search than the roads: each loop leaves about two vertices that cannot be removed.
pub(super) fn setup_cost(grid: &Grid, level: SimdLevel) -> u64 {
    let (roads, loops) = with_bit_instructions!(level, {
        let shape = Shape::of(grid);
        (shape.open, shape.loops_less_islands().max(0) as u64)
    });
    match 2 * loops * cost::NETWORK_VERTEX < roads * cost::QUEUE_CELL {
        true => roads * cost::NETWORK_ROAD + grid.size().cells() as u64 * cost::NETWORK_CELL,
        false => UNLIMITED,
    }
}

impl Network {
    /// The graph for those who are still `waiting`, with the taxi at `taxi`.
    pub fn new(input: &Taxi, waiting: &Targets, taxi: Pos, tuning: Tuning) -> Self {
        let roads = Roads::new(input.grid());
        let mut marks = Bits::zeros(roads.sides.len());
        for (cell, sides) in roads.sides.iter().enumerate() {
            marks.set(cell, !matches!(sides.count_ones(), 0 | 2));
        }
        let passengers = input.passengers().iter().filter(|it| waiting.contains(it.start));
        for pos in passengers.flat_map(|it| [it.start, it.destination]).chain([taxi]) {
            marks.set(roads.cell(pos) as usize, true);
        }
        let vertex = |cell: usize| {
            let (pos, links) = (roads.pos(cell as u32), Default::default());
            Vertex {
                pos,
                links,
                degree: 0,
                is_waiting: waiting.contains(pos),
                is_removed: false,
                search: 0,
            }
        };
        let (mut vertices, numbers): (Vec<_>, _) =
            (marks.ones().map(vertex).collect(), Ranks::new(marks.words()));
        let (stride, mut roads) = (roads.stride, roads);
        for (cell, number) in marks.ones().zip(0..) {
            while let Some((end, steps)) = roads.take_corridor(cell as u32, &marks) {
                let other = numbers.latest(end);
                if other != number {
                    vertices[number as usize].join(other, steps);
                    vertices[other as usize].join(number, steps);
                }
            }
        }
        let (heap, stack) = Default::default();
        let mut network =
            Self { vertices, numbers, stride, heap, stack, searches: 0, meter: Meter::new(tuning) };
        (0..network.vertices.len() as u32).for_each(|number| network.shrink_from(number));
        network
    }

    fn number(&self, pos: Pos) -> u32 {
        self.numbers.latest((pos.row + 1) * self.stride + pos.col)
    }

    /// Notes that the passenger at `start` has left.
    pub fn take(&mut self, start: Pos) {
        let number = self.number(start);
        self.vertices[number as usize].is_waiting = false;
        self.shrink_from(number);
    }

    /// Removes a vertex if it has no passenger and at most two links, and then tries its
    /// neighbours.
    fn shrink_from(&mut self, first: u32) {
        self.stack.push(first);
        while let Some(number) = self.stack.pop() {
            let vertex = &mut self.vertices[number as usize];
            if vertex.is_waiting || vertex.is_removed || vertex.degree > 2 {
                continue;
            }
            vertex.is_removed = true;
            let vertex = *vertex;
            for link in vertex.links() {
                let neighbour = &mut self.vertices[link.to as usize];
                neighbour.cut(number);
                for other in vertex.links().iter().filter(|other| other.to != link.to) {
                    neighbour.join(other.to, link.steps + other.steps);
                }
                self.stack.push(link.to);
            }
        }
    }

    /// Redirects the exits of the removed vertex `first` to vertices that still exist. Each vertex
    /// on the way is updated too, which keeps the next walk short.
    fn update_exits(&mut self, first: u32) {
        let Self { vertices, stack, .. } = self;
        let is_stale = |vertices: &[Vertex], link: &Link| vertices[link.to as usize].is_removed;
        stack.push(first);
        while let Some(&number) = stack.last() {
            let old = vertices[number as usize];
            let waits_for = |link: &&Link| {
                is_stale(vertices, link)
                    && vertices[link.to as usize].links().iter().any(|it| is_stale(vertices, it))
            };
            if let Some(link) = old.links().iter().find(waits_for) {
                stack.push(link.to);
                continue;
            }
            let mut new = Vertex { degree: 0, ..old };
            for link in old.links() {
                let stay = [Link { to: link.to, steps: 0 }];
                let onward = if is_stale(vertices, link) {
                    vertices[link.to as usize].links()
                } else {
                    &stay
                };
                onward.iter().for_each(|exit| new.join(exit.to, link.steps + exit.steps));
            }
            vertices[number as usize] = new;
            stack.pop();
        }
    }

    /// The nearest waiting passenger to a destination, by Dijkstra's search. Of equals, the first in
    /// reading order, because that is the order of their numbers.
    pub fn nearest(&mut self, taxi: Pos) -> Found {
        let first = self.number(taxi);
        if self.vertices[first as usize].is_removed {
            self.update_exits(first);
        }
        self.searches += 1;
        let Self { vertices, heap, searches, meter, .. } = self;
        heap.clear();
        heap.push(Reverse((0, first)));
        let found = meter.attempt(NETWORK, cost::NETWORK_VERTEX, UNLIMITED, |_| {
            let mut reached = 0;
            while let Some(Reverse((steps, number))) = heap.pop() {
                let vertex = &mut vertices[number as usize];
                if vertex.is_waiting {
                    return (Ok(Some((vertex.pos, steps))), reached);
                } else if std::mem::replace(&mut vertex.search, *searches) != *searches {
                    reached += 1;
                    for link in vertices[number as usize].links() {
                        if vertices[link.to as usize].search != *searches {
                            heap.push(Reverse((steps + link.steps, link.to)));
                        }
                    }
                }
            }
            (Ok(None), reached)
        });
        found.expect("a network is built only if it is allowed")
    }
}
