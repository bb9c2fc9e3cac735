//! The built-in routes inputs.

use gridbench_definition::AnyProblem;
use gridbench_definition::suite::*;
use gridbench_generators::{Recipe, Rng};

use super::Pairs;
use super::stress::{every_pair, scattered};
use crate::{Grid, Pos, Routes, Size};

pub(super) fn test_sets(problem: &'static AnyProblem, seed: u64) -> Vec<TestSet> {
    let mut sets = drawn_sets::<Routes>(problem, seed);
    sets.push(known(problem, KNOWN));
    sets
}

/// The inputs whose answers are left to a reference.
pub fn drawn_sets<I: Pairs>(problem: &'static AnyProblem, seed: u64) -> Vec<TestSet> {
    // From one pair, which is searched, to so many that the index pays.
    let with_pairs = |recipe: Recipe, rng: &mut Rng| {
        let most = 1 << rng.below(10);
        recipe.flag("pairs", 1 + rng.below(most))
    };
    vec![
        every_map(problem, "every pair on every 4 x 4 map", [Size::of(4, 4)], |it| {
            I::from(every_pair(it))
        }),
        seeded(problem, "seeded, at boundary sizes", &SIDES, 1, seed, move |recipe, side, rng| {
            with_pairs(rectangle(recipe, side, rng), rng)
        }),
        seeded(problem, "seeded, larger", &[127, 193], 1, seed, |recipe, side, rng| {
            recipe.size(Size::of(side, 65 + rng.below(side))).flag("pairs", 3000)
        }),
        on_all_islands::<I>(problem, seed),
    ]
}

/// A recipe keeps to one island, and its pairs are mostly far apart.
fn on_all_islands<I: Pairs>(problem: &'static AnyProblem, seed: u64) -> TestSet {
    let families = families();
    TestSet::new("near, repeated and cut-off pairs", 12 * families.len(), move |slot| {
        let (family, rng) =
            (&families[slot % families.len()], &mut Rng::new(seed << 20 | slot as u64));
        let size = Size::of(1 + rng.below(100), 1 + rng.below(100));
        let input = scattered(family.draw(size, rng), 1 << rng.below(10), rng);
        let input = problem.input(I::from(input));
        TestInput { origin: format!("a {size} map of {family}"), input, answer: None }
    })
}

fn one_pair(grid: Grid, pair: (Pos, Pos)) -> Routes {
    Routes::new(grid, vec![pair]).expect("two open cells")
}

const KNOWN: &[Known<Routes>] = &[
    ("an open 1 x 70000 map", 69_999, || {
        one_pair(open(1, 70_000), (Pos::new(0, 69_999), Pos::new(0, 0)))
    }),
    ("an open 70000 x 1 map", 69_999, || {
        one_pair(open(70_000, 1), (Pos::new(0, 0), Pos::new(69_999, 0)))
    }),
    ("a corridor that fills 401 x 401", SNAKE_STEPS, || one_pair(snake(), SNAKE_ENDS)),
    ("that corridor with a short cut", LOOPED_SNAKE_STEPS, || {
        one_pair(snake_with_loop(), SNAKE_ENDS)
    }),
];
