//! The built-in treasure inputs.

use gridbench_definition::AnyProblem;
use gridbench_definition::suite::*;

use crate::{Grid, Size, Treasure};

pub(super) fn batches(problem: &'static AnyProblem, seed: u64) -> Vec<Batch> {
    vec![
        every_small_map(problem),
        seeded(problem, "seeded, at boundary sizes", &SIDES, 1, seed, rectangle).dropping(3),
        seeded(
            problem,
            "seeded, larger",
            &[72, 127, 128, 144, 200],
            1,
            seed,
            |recipe, side, rng| recipe.size(Size::of(side, 65 + rng.below(side))),
        ),
        known(problem, KNOWN),
    ]
}

fn every_small_map(problem: &'static AnyProblem) -> Batch {
    let sizes = (1..=4).flat_map(|rows| (1..=4).map(move |cols| Size::of(rows, cols)));
    let maps: Vec<_> = sizes.flat_map(|it| (0..1u32 << it.cells()).map(move |n| (it, n))).collect();
    Batch::new("every map up to 4 x 4", maps.len(), move |slot| {
        let (size, land) = maps[slot];
        let input = Treasure::new(Grid::from_fn(size, |pos| land >> size.index(pos) & 1 == 1));
        Some(TestInput {
            origin: format!("a {size} map"),
            input: problem.input(input),
            answer: None,
        })
    })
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
