//! The table of map families.
//!
//! A recipe's bytes are a promise: never change what an entry draws. Add a family, or a parameter
//! whose default keeps the old maps. All arithmetic is on integers, so machines agree.

mod mazes;
mod natural;
mod shapes;

use gridbench_grid::search::queue::Queue;
use gridbench_problems::{Grid, Pos};
pub use natural::without_dead_ends;

use crate::family::{Kind, Parameter};

const fn percent(name: &'static str, about: &'static str, default: u32) -> Parameter {
    Parameter { name, about, range: 0..=100, default }
}

const fn cells(name: &'static str, about: &'static str, default: u32) -> Parameter {
    Parameter { name, about, range: 1..=8192, default }
}

const WIDTH: Parameter = cells("width", "cells across a corridor", 1);

pub(crate) const KINDS: &[Kind] = &[
    Kind {
        name: "open",
        about: "no walls",
        parameters: &[],
        draw: |size, _, _| Grid::from_fn(size, |_| true),
    },
    Kind {
        name: "noise",
        about: "every cell open by chance",
        parameters: &[percent("land", "percent of cells that are open", 75)],
        draw: |size, values, dice| natural::noise(size, values[0], dice),
    },
    Kind {
        name: "caves",
        about: "noise smoothed into caverns",
        parameters: &[percent("land", "percent open before smoothing", 55)],
        draw: |size, values, dice| natural::caves(size, values[0], dice),
    },
    Kind {
        name: "maze",
        about: "winding corridors, with one way between any two junctions",
        parameters: &[WIDTH],
        draw: |size, values, dice| mazes::maze(size, values[0], dice),
    },
    Kind {
        name: "rooms",
        about: "square rooms joined by doors one cell wide",
        parameters: &[
            cells("side", "cells across a room", 7),
            percent("doors", "percent of walls with a door, besides those that join all rooms", 50),
        ],
        draw: |size, values, dice| mazes::rooms(size, values[0], values[1], dice),
    },
    Kind {
        name: "serpentine",
        about: "one corridor folded back and forth, for the longest distances",
        parameters: &[
            WIDTH,
            Parameter { name: "upright", about: "1 runs it up and down", range: 0..=1, default: 0 },
        ],
        draw: |size, values, dice| shapes::serpentine(size, values[0], values[1] == 1, dice),
    },
    Kind {
        name: "ring",
        about: "a round band about a lake, where eccentricities are nearly equal",
        parameters: &[percent("thickness", "percent of the radius", 25)],
        draw: |size, values, _| shapes::ring(size, values[0]),
    },
    Kind {
        name: "islands",
        about: "an archipelago with ragged coasts",
        parameters: &[percent("land", "percent of cells that are open", 45)],
        draw: |size, values, dice| natural::islands(size, values[0], dice),
    },
    Kind {
        name: "loops",
        about: "a maze with no dead ends",
        parameters: &[WIDTH],
        draw: |size, values, dice| mazes::loops(size, values[0], dice),
    },
    Kind {
        name: "border",
        about: "one loop along the edge, where all eccentricities are equal",
        parameters: &[WIDTH],
        draw: |size, values, _| shapes::border(size, values[0]),
    },
    Kind {
        name: "trimmed",
        about: "noise with its dead ends cut off, so that every coast goes around a lake",
        parameters: &[percent("land", "percent open before trimming", 70)],
        draw: |size, values, dice| natural::trimmed(size, values[0], dice),
    },
];

/// The cells of the largest island in reading order. Of equals, the one that starts first.
pub(crate) fn largest_island(grid: &Grid) -> Vec<Pos> {
    let mut queue = Queue::new(grid);
    let mut uncharted = grid.clone();
    let (mut largest, mut its_source) = (0, None);
    for pos in grid.open_cells() {
        if uncharted.is_open(pos) {
            queue.eccentricity(queue.cell(pos));
            queue.reached().iter().for_each(|&cell| uncharted.set_open(queue.pos(cell), false));
            if queue.reached().len() > largest {
                (largest, its_source) = (queue.reached().len(), Some(queue.cell(pos)));
            }
        }
    }
    if let Some(source) = its_source.filter(|&source| queue.distance(source).is_none()) {
        queue.eccentricity(source);
    }
    grid.open_cells().filter(|&pos| queue.distance(queue.cell(pos)).is_some()).collect()
}
