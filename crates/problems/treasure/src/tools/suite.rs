//! The built-in treasure inputs.

use gridbench_definition::AnyProblem;
use gridbench_definition::suite::*;
use gridbench_generators::{Recipe, Rng};

use crate::{Grid, Size, Treasure};

pub(super) fn test_sets(problem: &'static AnyProblem, seed: u64) -> Vec<TestSet> {
    let small = (1..=4).flat_map(|rows| (1..=4).map(move |cols| Size::of(rows, cols)));
    vec![
        every_map(problem, "every map up to 4 x 4", small, Treasure::new),
        seeded(problem, "seeded, at boundary sizes", &SIDES, 1, seed, rectangle),
        seeded(problem, "seeded, larger", &[72, 127, 128, 144, 200], 1, seed, larger),
        known(problem, KNOWN),
    ]
}

/// The other side stays under 129: on a folded loop, any reference takes the square of the cells.
fn larger(recipe: Recipe, side: u32, rng: &mut Rng) -> Recipe {
    let size = Size::of(side, 65 + rng.below(64));
    recipe.size(if rng.chance(50) { size } else { size.turned() })
}

const KNOWN: &[Known<Treasure>] = &[
    ("an open 1 x 70000 map", 69_999, || Treasure::new(open(1, 70_000))),
    ("an open 70000 x 1 map", 69_999, || Treasure::new(open(70_000, 1))),
    ("an open 3 x 140000 map", 140_001, || Treasure::new(open(3, 140_000))),
    ("an open 500 x 700 map", 1198, || Treasure::new(open(500, 700))),
    ("a corridor that fills 401 x 401", SNAKE_STEPS, || Treasure::new(snake())),
    ("that corridor with a short cut", LOOPED_SNAKE_STEPS, || Treasure::new(snake_with_loop())),
    ("a loop along the edge of 300 x 500", 798, || {
        Treasure::new(Grid::from_fn(Size::of(300, 500), |pos| {
            pos.row % 299 == 0 || pos.col % 499 == 0
        }))
    }),
];
