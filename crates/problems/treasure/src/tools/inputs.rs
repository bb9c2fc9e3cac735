//! Random and extreme treasure maps.

use gridbench_definition::Scope;
use gridbench_definition::maps::{self, draw, staircase};
use gridbench_generators::{Rng, without_dead_ends};

use crate::{Grid, Pos, Size, Treasure};

type Extreme = (&'static str, fn(Size, &mut Rng) -> Grid);

pub(super) const EXTREMES: &[Extreme] = &[
    ("one-row", |most, rng| draw("open", Size::of(1, most.cols()), rng)),
    ("one-column", |most, rng| draw("open", Size::of(most.rows(), 1), rng)),
    ("last-two-cells", |most, _| Grid::from_fn(most, |pos| most.index(pos) + 2 >= most.cells())),
    ("wide", |most, rng| draw("loops", Size::of(most.rows().min(5), most.cols()), rng)),
    ("tall", |most, rng| draw("loops", Size::of(most.rows(), most.cols().min(5)), rng)),
    ("most-islands", |most, _| most_islands(most)),
    ("border", |most, rng| draw("border", most, rng)),
    ("archipelago", |most, rng| draw("noise:land=55", most, rng)),
    ("serpentine", |most, rng| draw("serpentine", most, rng)),
    ("longest-path", |most, _| staircase(most)),
    ("loops", |most, rng| draw("loops", most, rng)),
    ("lakes", |most, rng| draw("trimmed", most, rng)),
    ("all-land", |most, rng| draw("open", most, rng)),
];

/// A checkerboard, whose only island of more than one cell is the last.
fn most_islands(size: Size) -> Grid {
    Grid::from_fn(size, |pos| (pos.row + pos.col) % 2 == 0 || size.index(pos) + 2 >= size.cells())
}

pub(super) fn random(size: Size, scope: &Scope, rng: &mut Rng) -> Treasure {
    if scope.family.is_none() && rng.chance(25) {
        return symmetric(size, rng);
    }
    Treasure::new(maps::random(size, scope, rng))
}

/// Where shortcuts fail: a [`symmetric`] map with room for a few lakes.
pub(super) fn lakeland<const LEAST_SIDE: u32>(rng: &mut Rng) -> Treasure {
    symmetric(Size::of(LEAST_SIDE + rng.below(3), LEAST_SIDE + rng.below(3)), rng)
}

/// Noise without dead ends, mirrored top to bottom and left to right.
///
/// A rule for where to start fails only if it skips both ends of every longest path. Here the ends
/// are often each other's image, so one rare chance is enough where plain noise needs two.
fn symmetric(size: Size, rng: &mut Rng) -> Treasure {
    let land = 72 + rng.below(12);
    let quarter = Size::of(size.rows().div_ceil(2), size.cols().div_ceil(2));
    let noise = Grid::from_fn(quarter, |_| rng.chance(land));
    let fold = |at: u32, count: u32| at.min(count - 1 - at);
    let grid = Grid::from_fn(size, |Pos { row, col }| {
        noise.is_open(Pos::new(fold(row, size.rows()), fold(col, size.cols())))
    });
    Treasure::new(without_dead_ends(grid))
}
