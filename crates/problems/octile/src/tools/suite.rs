//! The built-in octile inputs: those of `routes`, with known answers of their own.

use std::f64::consts::SQRT_2;

use gridbench_core::Size;
use gridbench_definition::suite::*;
use gridbench_definition::{AnyProblem, Decimal, ToAnswer};
use gridbench_routes::tools as shared;

use crate::{Grid, OctileRoutes, Pos};

/// A description, the straight and the diagonal steps from the first cell to the last, and the map.
type Known = (&'static str, u32, u32, fn() -> Grid);

const KNOWN: &[Known] = &[
    ("an open 1 x 70000 map", 69_999, 0, || open(1, 70_000)),
    ("an open 70000 x 3 map", 69_997, 2, || open(70_000, 3)),
    ("an open 300 x 200 map", 100, 199, || open(300, 200)),
    // A corridor of one cell has no room for a diagonal step.
    ("a corridor that fills 401 x 401", SNAKE_STEPS as u32, 0, snake),
    // It has 10,000 gates, at the bottom and the top in turn. Each takes a step in and a step out,
    // and the hall before or after one takes two diagonal steps.
    ("a slalom of 3 x 40003", 2 * 10_000, 2 * 10_000 + 2, slalom),
];

fn slalom() -> Grid {
    let is_open = |pos: Pos| pos.col % 4 != 3 || pos.row == if pos.col % 8 == 3 { 2 } else { 0 };
    Grid::from_fn(Size::of(3, 40_003), is_open)
}

pub(super) fn test_sets(problem: &'static AnyProblem, seed: u64) -> Vec<TestSet> {
    let mut sets = shared::drawn_sets::<OctileRoutes>(problem, seed);
    sets.push(TestSet::new("large, with known answers", KNOWN.len(), move |slot| {
        let (origin, straight, diagonal, grid) = KNOWN[slot];
        let (grid, length) = (grid(), f64::from(straight) + f64::from(diagonal) * SQRT_2);
        let ends = (Pos::new(0, 0), grid.size().pos(grid.size().cells() - 1));
        let input = problem.input(OctileRoutes::new(grid, vec![ends]).expect("two open cells"));
        let answer = Some(vec![Decimal::<8>(length)].to_answer());
        TestInput { origin: origin.into(), input, answer }
    }));
    sets
}
