//! The built-in bucket inputs.

use gridbench_definition::AnyProblem;
use gridbench_definition::suite::*;
use gridbench_generators::Rock;

use crate::{Bucket, Grid, Pos, Size};

pub(super) fn test_sets(problem: &'static AnyProblem, seed: u64) -> Vec<TestSet> {
    vec![
        every_judge_farm(problem),
        seeded(problem, "seeded, at boundary sizes", &SIDES, 16, seed, |recipe, side, rng| {
            let recipe = rectangle(recipe, side, rng).hasty();
            match rng.pick(Rock::WORDS) {
                Some((_, rock)) if rng.chance(50) => recipe.rock(rock),
                _ => recipe,
            }
        }),
        seeded(
            problem,
            "seeded, larger",
            &[127, 128, 192, 193, 300],
            8,
            seed,
            |recipe, side, rng| recipe.size(Size::of(1 + rng.below(300), side)),
        ),
        known(problem, KNOWN),
    ]
}

fn every_judge_farm(problem: &'static AnyProblem) -> TestSet {
    let field = open(10, 10);
    TestSet::new("every 10 x 10 farm with one rock", 100 * 99 * 98, move |slot| {
        // The lake takes one of the 99 cells that the barn leaves, and the rock one of 98.
        let (barn, lake, rock) = (slot % 100, slot / 100 % 99, slot / 9900);
        let lake = lake + usize::from(lake >= barn);
        let rock = rock + usize::from(rock >= barn.min(lake));
        let rock = rock + usize::from(rock >= barn.max(lake));
        let (mut grid, size) = (field.clone(), field.size());
        grid.set_open(size.pos(rock), false);
        let input = problem.input(farm(grid, (size.pos(barn), size.pos(lake))));
        TestInput { origin: "a 10x10 farm".to_owned(), input, answer: None }
    })
}

fn farm(grid: Grid, (barn, lake): (Pos, Pos)) -> Bucket {
    Bucket::new(grid, barn, lake).expect("two open cells")
}

const ORIGIN: Pos = Pos::new(0, 0);

const KNOWN: &[Known<Bucket>] = &[
    ("an open 1 x 70000 farm", 69_998, || farm(open(1, 70_000), (Pos::new(0, 69_999), ORIGIN))),
    ("an open 70000 x 1 farm", 69_998, || farm(open(70_000, 1), (ORIGIN, Pos::new(69_999, 0)))),
    ("an open 500 x 700 farm", 1197, || farm(open(500, 700), (Pos::new(499, 699), ORIGIN))),
    ("a corridor that fills 401 x 401", SNAKE_STEPS - 1, || farm(snake(), SNAKE_ENDS)),
    ("that corridor with a short cut", LOOPED_SNAKE_STEPS - 1, || {
        farm(snake_with_loop(), SNAKE_ENDS)
    }),
    ("a wall 69999 cells long, to be walked around", 139_999, || {
        let grid = Grid::from_fn(Size::of(3, 70_000), |pos| pos.row != 1 || pos.col == 69_999);
        farm(grid, (ORIGIN, Pos::new(2, 0)))
    }),
];
