//! Pick-ups on a graph that shrinks as the passengers leave, for cities of corridors with few loops.
//!
//! There the gaps between waiting passengers grow long, and a search crosses the same empty corridors
//! again and again. So a corridor becomes one edge, and a vertex with no passenger and at most two
//! neighbours is removed: a dead end just goes, and two edges become one. The rest keep their distances.
//!
//! ```text
//! p - o - o - o - p        p ----- o ----- p
//!         |   |       ->           |
//!         p   o                    p
//! ```
//!
//! A removed vertex keeps its last edges as *exits*, for a taxi that starts there. Exits that are removed
//! in turn are replaced by their own. That never makes more than two, because the two were neighbours.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridbench_grid::bits::{Bits, Ranks};
use gridbench_search::shape::Shape;
use gridbench_search::targets::Targets;

use super::roads::Roads;
use crate::{Grid, Pos, Problem, Taxi};

/// What building it [costs](gridbench_search::cost), for each road and for each cell.
const BUILD_COST: (u64, u64) = (8, 2);
/// What a search costs, for each vertex that it reaches.
const VERTEX_COST: u64 = 40;

#[derive(Clone, Copy, Default)]
struct Edge {
    to: u32,
    steps: u32,
}

#[derive(Clone, Copy)]
struct Vertex {
    pos: Pos,
    edges: [Edge; 4],
    degree: u8,
    is_waiting: bool,
    is_removed: bool,
    /// The last search that reached it.
    search: u32,
}

impl Vertex {
    fn edges(&self) -> &[Edge] {
        &self.edges[..self.degree.into()]
    }

    /// Of two edges to one vertex, the shorter is kept.
    fn join(&mut self, to: u32, steps: u32) {
        if let Some(edge) = self.edges[..self.degree.into()].iter_mut().find(|edge| edge.to == to) {
            edge.steps = edge.steps.min(steps);
        } else {
            self.edges[usize::from(self.degree)] = Edge { to, steps };
            self.degree += 1;
        }
    }

    fn cut(&mut self, to: u32) {
        let at = self.edges().iter().position(|edge| edge.to == to).expect("edges go both ways");
        self.degree -= 1;
        self.edges[at] = self.edges[usize::from(self.degree)];
    }
}

/// The vertices are the starts, the destinations, and the roads that do not have two neighbours.
pub(super) struct Network {
    /// In reading order.
    vertices: Vec<Vertex>,
    numbers: Ranks,
    stride: u32,
    heap: BinaryHeap<Reverse<(u32, u32)>>,
    stack: Vec<u32>,
    searches: u32,
    pub(super) spent: u64,
}

/// What it costs to build for `grid`, which has so many `roads`.
pub(super) fn build_cost(grid: &Grid, roads: u64) -> u64 {
    roads * BUILD_COST.0 + grid.size().cells() as u64 * BUILD_COST.1
}

/// Whether `grid` has so few loops that the graph will be far smaller. A loop leaves two vertices.
pub(super) fn suits(grid: &Grid) -> bool {
    let shape = Shape::of(grid);
    shape.loops_less_islands() * (VERTEX_COST as i64) < shape.open as i64
}

impl Network {
    /// The graph for those who are still `waiting`, with the taxi at `taxi`.
    pub(super) fn new(input: &Taxi, waiting: &Targets, taxi: Pos) -> Self {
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
            let (pos, edges) = (roads.pos(cell as u32), Default::default());
            Vertex {
                pos,
                edges,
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
        let mut network = Self { vertices, numbers, stride, heap, stack, searches: 0, spent: 0 };
        (0..network.vertices.len() as u32).for_each(|number| network.shrink_from(number));
        network
    }

    fn number(&self, pos: Pos) -> u32 {
        self.numbers.latest((pos.row + 1) * self.stride + pos.col)
    }

    /// Notes that the passenger at `start` has left.
    pub(super) fn take(&mut self, start: Pos) {
        let number = self.number(start);
        self.vertices[number as usize].is_waiting = false;
        self.shrink_from(number);
    }

    /// Removes a vertex if it may go, and then each neighbour that may go in turn.
    fn shrink_from(&mut self, first: u32) {
        self.stack.push(first);
        while let Some(number) = self.stack.pop() {
            let vertex = &mut self.vertices[number as usize];
            if vertex.is_waiting || vertex.is_removed || vertex.degree > 2 {
                continue;
            }
            vertex.is_removed = true;
            let vertex = *vertex;
            for edge in vertex.edges() {
                let neighbour = &mut self.vertices[edge.to as usize];
                neighbour.cut(number);
                for other in vertex.edges().iter().filter(|other| other.to != edge.to) {
                    neighbour.join(other.to, edge.steps + other.steps);
                }
                self.stack.push(edge.to);
            }
        }
    }

    /// Makes the exits of a removed vertex lead to vertices that are not removed. So do those of each
    /// vertex on the way, which keeps the next walk short.
    fn update_exits(&mut self, first: u32) {
        let Self { vertices, stack, .. } = self;
        let is_stale = |vertices: &[Vertex], edge: &Edge| vertices[edge.to as usize].is_removed;
        stack.push(first);
        while let Some(&number) = stack.last() {
            let old = vertices[number as usize];
            let waits_for = |edge: &&Edge| {
                is_stale(vertices, edge)
                    && vertices[edge.to as usize].edges().iter().any(|it| is_stale(vertices, it))
            };
            if let Some(edge) = old.edges().iter().find(waits_for) {
                stack.push(edge.to);
                continue;
            }
            let mut new = Vertex { degree: 0, ..old };
            for edge in old.edges() {
                let stay = [Edge { to: edge.to, steps: 0 }];
                let onward = if is_stale(vertices, edge) {
                    vertices[edge.to as usize].edges()
                } else {
                    &stay
                };
                onward.iter().for_each(|exit| new.join(exit.to, edge.steps + exit.steps));
            }
            vertices[number as usize] = new;
            stack.pop();
        }
    }

    /// The nearest waiting passenger to a destination, by Dijkstra's search. Of equals, the first in
    /// reading order, because that is the order of their numbers.
    pub(super) fn nearest(&mut self, taxi: Pos) -> Option<(Pos, u32)> {
        let first = self.number(taxi);
        if self.vertices[first as usize].is_removed {
            self.update_exits(first);
        }
        self.searches += 1;
        self.heap.clear();
        self.heap.push(Reverse((0, first)));
        while let Some(Reverse((steps, number))) = self.heap.pop() {
            let vertex = &mut self.vertices[number as usize];
            if vertex.is_waiting {
                return Some((vertex.pos, steps));
            } else if std::mem::replace(&mut vertex.search, self.searches) != self.searches {
                self.spent += VERTEX_COST;
                for edge in self.vertices[number as usize].edges() {
                    if self.vertices[edge.to as usize].search != self.searches {
                        self.heap.push(Reverse((steps + edge.steps, edge.to)));
                    }
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use gridbench_generators::{Passengers, Recipe};

    use super::*;
    use crate::dispatcher::Dispatcher;
    use crate::{SimdLevel, Size};
    use std::borrow::Cow;

    use gridbench_core::Tuning;

    /// It is exact on any city, whether or not it would be chosen there.
    #[test]
    fn every_pickup_is_that_of_a_plain_search() {
        let families = ["maze", "maze:loops=6", "loops", "border", "noise:land=62", "open"];
        for (seed, family) in (0..).zip(families.repeat(12)) {
            let recipe = Recipe::default().family(family.parse().unwrap()).size(Size::of(25, 25));
            let count = Passengers::Count(1 + seed as u32 % 31);
            let city: Taxi = recipe.seed(seed).passengers(count).generate().unwrap();
            let mut waiting =
                Targets::new(Cow::Borrowed(city.grid()), Tuning::new(SimdLevel::best()));
            city.passengers().iter().for_each(|it| waiting.set(it.start, true));
            let (mut taxi, mut plain) = (city.position(), Dispatcher::new(&city));
            let mut network = Network::new(&city, &waiting, taxi);
            while let Some((index, approach)) = plain.next_pickup() {
                let passenger = city.passengers()[index];
                assert_eq!(network.nearest(taxi), Some((passenger.start, approach)), "{city}");
                network.take(passenger.start);
                taxi = passenger.destination;
            }
            assert_eq!(network.nearest(taxi), None);
        }
    }
}
