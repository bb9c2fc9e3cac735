//! Random and extreme treasure maps.

use gridbench_generators::{Dice, without_dead_ends};
use gridbench_problems::{Grid, Pos, Size, Treasure};

use crate::Scope;
use crate::maps::{self, draw, staircase};

type Extreme = (&'static str, fn(Size, &mut Dice) -> Grid);

pub(super) const EXTREMES: &[Extreme] = &[
    ("one-row", |most, dice| draw("open", Size::of(1, most.cols()), dice)),
    ("one-column", |most, dice| draw("open", Size::of(most.rows(), 1), dice)),
    ("last-two-cells", |most, _| Grid::from_fn(most, |pos| most.index(pos) + 2 >= most.cells())),
    ("wide", |most, dice| draw("loops", Size::of(most.rows().min(5), most.cols()), dice)),
    ("tall", |most, dice| draw("loops", Size::of(most.rows(), most.cols().min(5)), dice)),
    ("most-islands", |most, _| most_islands(most)),
    ("border", |most, dice| draw("border", most, dice)),
    ("archipelago", |most, dice| draw("noise:land=55", most, dice)),
    ("serpentine", |most, dice| draw("serpentine", most, dice)),
    ("longest-path", |most, _| staircase(most)),
    ("loops", |most, dice| draw("loops", most, dice)),
    ("lakes", |most, dice| draw("trimmed", most, dice)),
    ("all-land", |most, dice| draw("open", most, dice)),
];

/// A checkerboard, whose only island of more than one cell is the last.
fn most_islands(size: Size) -> Grid {
    Grid::from_fn(size, |pos| (pos.row + pos.col) % 2 == 0 || size.index(pos) + 2 >= size.cells())
}

pub(super) fn random(size: Size, scope: &Scope, dice: &mut Dice) -> Treasure {
    if scope.family.is_none() && dice.chance(25) {
        return symmetric(size, dice);
    }
    Treasure::new(maps::random(size, scope, dice))
}

/// Where shortcuts fail: a [`symmetric`] map with room for a few lakes.
pub(super) fn lakeland<const LEAST_SIDE: u32>(dice: &mut Dice) -> Treasure {
    symmetric(Size::of(LEAST_SIDE + dice.below(3), LEAST_SIDE + dice.below(3)), dice)
}

/// Noise without dead ends, mirrored top to bottom and left to right.
///
/// A rule for where to start fails only if it skips both ends of every longest path. Here the ends
/// are often each other's image, so one rare chance is enough where plain noise needs two.
fn symmetric(size: Size, dice: &mut Dice) -> Treasure {
    let land = 72 + dice.below(12);
    let quarter = Size::of(size.rows().div_ceil(2), size.cols().div_ceil(2));
    let noise = Grid::from_fn(quarter, |_| dice.chance(land));
    let fold = |at: u32, count: u32| at.min(count - 1 - at);
    let grid = Grid::from_fn(size, |Pos { row, col }| {
        noise.is_open(Pos::new(fold(row, size.rows()), fold(col, size.cols())))
    });
    Treasure::new(without_dead_ends(grid))
}
