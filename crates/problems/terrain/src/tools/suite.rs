//! The built-in terrain inputs.

use gridbench_core::Grid;
use gridbench_definition::AnyProblem;
use gridbench_definition::suite::*;
use gridbench_generators::{Costs, Rng};

use super::generate::{MOVES, scattered, terrain};
use super::stress::any_moves;
use crate::{Journeys, Moves, Pos, Size, Terrain};

/// Sides around the edges of tiles, which lie 15 apart, and of words.
const TILE_SIDES: [u32; 8] = [3, 15, 16, 17, 30, 31, 46, 65];

pub(super) fn test_sets(problem: &'static AnyProblem, seed: u64) -> Vec<TestSet> {
    vec![
        every_map(problem, "every pair on every 3 x 3 map", [Size::of(3, 3)], every_pair),
        seeded(problem, "seeded, at boundary sizes", &TILE_SIDES, 1, seed, |recipe, side, rng| {
            let mut any = |names| rng.pick(names).unwrap_or_default();
            let recipe = recipe.flag("costs", any(Costs::NAMES)).flag("moves", any(MOVES));
            rectangle(recipe.flag("pairs", 3), side, rng)
        }),
        under_any_moves(problem, seed),
        known(problem, KNOWN),
    ]
}

/// With diagonals that may not cut corners, so that every pattern of walls beside one is met.
fn every_pair(grid: Grid) -> Journeys {
    let cost = |pos: Pos| u8::from(grid.is_open(pos)) * (1 + (pos.row * 5 + pos.col * 2) as u8 % 7);
    let terrain =
        Terrain::from_fn(grid.size(), cost, Moves::new(2, Some(3), false).expect("valid"));
    let pairs =
        grid.open_cells().flat_map(|start| grid.open_cells().map(move |goal| (start, goal)));
    Journeys::new(terrain, pairs.collect()).expect("open cells")
}

/// A recipe has three rules of moves, and keeps to one island.
fn under_any_moves(problem: &'static AnyProblem, seed: u64) -> TestSet {
    let families = families();
    TestSet::new("any factors, and cut-off pairs", 4 * families.len(), move |slot| {
        let (family, costs) = (&families[slot / 4], Costs::ALL[slot % 4]);
        let rng = &mut Rng::new(seed << 20 | slot as u64);
        let size = Size::of(1 + rng.below(60), 1 + rng.below(60));
        let terrain = terrain(&family.draw(size, rng), costs, any_moves(rng), rng);
        let input = problem.input(scattered(terrain, 3, rng));
        TestInput { origin: format!("a {size} map of {family}"), input, answer: None }
    })
}

/// From the first cell to the last, where each open cell costs `cost`.
fn across(grid: Grid, cost: u8, moves: Moves) -> Journeys {
    let terrain = Terrain::from_fn(grid.size(), |pos| cost * u8::from(grid.is_open(pos)), moves);
    scattered(terrain, 0, &mut Rng::new(0))
}

const KNOWN: &[Known<Journeys>] = &[
    ("a 1 x 9000 map of 9s", 9 * 8999, || across(open(1, 9000), 9, Moves::FOUR_WAYS)),
    ("a corridor of 3s that fills 401 x 401", 3 * SNAKE_STEPS, || {
        across(snake(), 3, Moves::FOUR_WAYS)
    }),
    ("a 50 x 90 map of 255s, in eight ways", 255 * (49 * 7 + 40 * 5), || {
        across(open(50, 90), 255, Moves::new(5, Some(7), false).expect("valid factors"))
    }),
];
