//! The table of map families.
//!
//! A recipe's bytes are a promise: never change what an entry draws. Add a family, or a parameter
//! whose default keeps the old maps. All arithmetic is on integers, so machines agree.
//!
//! To add a family:
//!
//! 1. Write a function from a size, parameter values and an `Rng` to a `Grid`. It must take any
//!    size, 1 x 1 included, and use only integers and the `Rng`.
//! 2. Add its entry to the end of `FAMILIES`.
//! 3. Pin its bytes with a line in `generators/tests/pins.txt`. The digest is the first 16 digits
//!    that the command below prints.
//! 4. Run `cargo test -p gridbench-stress -- --ignored`. It says how many of the family's seeded
//!    recipes give no input, as a line to add to `crates/cli/stress/tests/stress/refused.txt`.
//!
//! ```sh
//! for seed in 0 1 2; do
//!   gridbench gen treasure --family NAME --size 97x150 --seed $seed
//! done | sha256sum
//! ```

mod built;
mod entry;
mod mazes;
mod natural;
mod shapes;
mod thin_loops;

pub(crate) use entry::Entry;
pub use entry::Parameter;
use gridbench_grid::Grid;
pub(crate) use natural::add_hills;
pub use natural::without_dead_ends;

const fn percent(name: &'static str, about: &'static str, default: u32) -> Parameter {
    Parameter { name, about, range: 0..=100, default }
}

const fn cells(name: &'static str, about: &'static str, default: u32) -> Parameter {
    Parameter { name, about, range: 1..=8192, default }
}

const fn pitch_or_none(name: &'static str, about: &'static str) -> Parameter {
    Parameter { name, about, range: 0..=8192, default: 0 }
}

const WIDTH: Parameter = cells("width", "cells across a corridor", 1);
const LOOPS: Parameter = Parameter {
    name: "loops",
    about: "walls opened afterwards, at most",
    range: 0..=1 << 20,
    default: 0,
};
const UPRIGHT: Parameter =
    Parameter { name: "upright", about: "1 runs it up and down", range: 0..=1, default: 0 };

pub(crate) const FAMILIES: &[Entry] = &[
    Entry {
        name: "open",
        about: "no walls",
        parameters: &[],
        draw: |size, _, _| Grid::from_fn(size, |_| true),
    },
    Entry {
        name: "noise",
        about: "every cell open by chance",
        parameters: &[percent("land", "percent of cells that are open", 75)],
        draw: |size, values, rng| natural::noise(size, values[0], rng),
    },
    Entry {
        name: "caves",
        about: "noise smoothed into caverns",
        parameters: &[percent("land", "percent open before smoothing", 55)],
        draw: |size, values, rng| natural::caves(size, values[0], rng),
    },
    Entry {
        name: "maze",
        about: "winding corridors, with one way between any two junctions",
        parameters: &[WIDTH, LOOPS],
        draw: |size, values, rng| mazes::maze(size, values[0], values[1], rng),
    },
    Entry {
        name: "rooms",
        about: "square rooms joined by doors one cell wide",
        parameters: &[
            cells("side", "cells across a room", 7),
            percent("doors", "percent of walls with a door, besides those that join all rooms", 50),
        ],
        draw: |size, values, rng| mazes::rooms(size, values[0], values[1], rng),
    },
    Entry {
        name: "serpentine",
        about: "one corridor folded back and forth, for the longest distances",
        parameters: &[
            WIDTH,
            UPRIGHT,
            pitch_or_none("pillars", "cells from one pillar to the next along its middle, or 0"),
            pitch_or_none("hall", "rows from one pillar to the next in a hall above it, or 0"),
        ],
        draw: |size, values, rng| {
            let corridor = shapes::serpentine(size, values[0], values[1] == 1, values[2], rng);
            shapes::with_hall(corridor, values[3])
        },
    },
    Entry {
        name: "ring",
        about: "a round band about a lake, where eccentricities are nearly equal",
        parameters: &[percent("thickness", "percent of the radius", 25)],
        draw: |size, values, _| shapes::ring(size, values[0]),
    },
    Entry {
        name: "islands",
        about: "an archipelago with ragged coasts",
        parameters: &[percent("land", "percent of cells that are open", 45)],
        draw: |size, values, rng| natural::islands(size, values[0], rng),
    },
    Entry {
        name: "loops",
        about: "a maze with no dead ends",
        parameters: &[WIDTH],
        draw: |size, values, rng| mazes::loops(size, values[0], rng),
    },
    Entry {
        name: "border",
        about: "one loop along the edge, where all eccentricities are equal",
        parameters: &[
            WIDTH,
            Parameter {
                name: "doors",
                about: "1 or more fills it with nested loops, with so many doors in each wall",
                range: 0..=4,
                default: 0,
            },
        ],
        draw: |size, values, _| match values[1] {
            0 => shapes::border(size, values[0]),
            doors => thin_loops::nested(size, values[0], doors),
        },
    },
    Entry {
        name: "trimmed",
        about: "noise with its dead ends cut off, so that every coast goes around a lake",
        parameters: &[percent("land", "percent open before trimming", 70)],
        draw: |size, values, rng| natural::trimmed(size, values[0], rng),
    },
    Entry {
        name: "warehouse",
        about: "rows of racks between aisles",
        parameters: &[
            cells("rack", "cells along a rack", 10),
            cells("aisle", "cells across an aisle", 1),
        ],
        draw: |size, values, _| built::warehouse(size, values[0], values[1]),
    },
    Entry {
        name: "streets",
        about: "city blocks of uneven size, with avenues and squares",
        parameters: &[
            cells("block", "most cells along a block", 14),
            cells("width", "cells across a side street", 2),
        ],
        draw: |size, values, rng| built::streets(size, values[0], values[1], rng),
    },
    Entry {
        name: "corridors",
        about: "long parallel corridors between two bars",
        parameters: &[
            Parameter { name: "count", about: "corridors", range: 2..=8192, default: 7 },
            WIDTH,
            UPRIGHT,
        ],
        draw: |size, values, _| {
            thin_loops::turned(size, values[2], thin_loops::corridors(values[0], values[1]))
        },
    },
    Entry {
        name: "folded",
        about: "one loop, folded to fill the map",
        parameters: &[WIDTH, UPRIGHT],
        draw: |size, values, _| thin_loops::turned(size, values[1], thin_loops::folded(values[0])),
    },
    Entry {
        name: "diagonals",
        about: "slanting streets inside a frame",
        parameters: &[
            cells("pitch", "cells from one street to the next", 27),
            cells("width", "cells across a street, along a row", 2),
        ],
        draw: |size, values, _| thin_loops::diagonals(size, values[0], values[1]),
    },
    Entry {
        name: "lattice",
        about: "thin streets around square blocks",
        parameters: &[cells("pitch", "cells from one street to the next", 16), WIDTH],
        draw: |size, values, _| thin_loops::lattice(size, values[0], values[1]),
    },
];
