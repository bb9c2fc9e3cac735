//! The built-in taxi inputs.

use gridbench_definition::AnyProblem;
use gridbench_definition::suite::*;
use gridbench_generators::{Fuel, Layout, Passengers, Recipe, Rng};

use crate::{Grid, MAX_FUEL, Passenger, Pos, Size, Taxi};

pub(super) fn test_sets(problem: &'static AnyProblem, seed: u64) -> Vec<TestSet> {
    vec![
        seeded(problem, "seeded, tiny", &[2, 3, 4, 5, 6], 100, seed, city),
        seeded(problem, "seeded, at boundary sizes", &SIDES, 6, seed, city),
        seeded(problem, "seeded, larger", &[100, 128, 193], 3, seed, city),
        known(problem, KNOWN),
    ]
}

fn city(recipe: Recipe, side: u32, rng: &mut Rng) -> Recipe {
    let passengers = match rng.below(4) {
        0 if side <= 33 => Passengers::Full,
        1 => Passengers::Count(1 + rng.below(3)),
        _ => Passengers::Count(1 + rng.below(2 * side)),
    };
    let layout = rng.pick(Layout::WORDS).map_or(Layout::Random, |(_, layout)| layout);
    let fuel = match layout {
        Layout::CutOff | Layout::CutOffDestination => Fuel::Plenty,
        _ => {
            rng.pick(&[Fuel::Plenty, Fuel::Exact, Fuel::Exact, Fuel::Short]).unwrap_or(Fuel::Plenty)
        }
    };
    recipe.size(Size::of(side, side)).passengers(passengers).layout(layout).fuel(fuel).hasty()
}

/// A taxi at `a`, with one passenger from `a` to `b` and one back: it gains twice their distance.
fn there_and_back(grid: Grid, (a, b): (Pos, Pos), fuel: u64) -> Taxi {
    let rides = [(a, b), (b, a)].map(|(start, destination)| Passenger { start, destination });
    Taxi::new(grid, a, fuel, rides.into()).expect("two roads")
}

const KNOWN: &[Known<Taxi>] = &[
    ("there and back on an open 600 x 600 map, with the most fuel", MAX_FUEL + 2 * 1198, || {
        there_and_back(open(600, 600), (Pos::new(0, 599), Pos::new(599, 0)), MAX_FUEL)
    }),
    ("there and back in a corridor that fills 401 x 401", 3 * SNAKE_STEPS, || {
        there_and_back(snake(), SNAKE_ENDS, SNAKE_STEPS)
    }),
    ("there and back in that corridor with a short cut", 3 * LOOPED_SNAKE_STEPS, || {
        there_and_back(snake_with_loop(), SNAKE_ENDS, LOOPED_SNAKE_STEPS)
    }),
    ("a passenger at the far end of that corridor", SNAKE_STEPS * 2, || {
        let (taxi, start) = SNAKE_ENDS;
        let passengers = vec![Passenger { start, destination: taxi }];
        Taxi::new(snake(), taxi, 2 * SNAKE_STEPS, passengers).expect("two roads")
    }),
];
