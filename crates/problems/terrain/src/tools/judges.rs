//! Our own form of the problem, and that of Advent of Code 2021, day 15.

use gridbench_definition::AnyInput;
use gridbench_definition::judge::{Form, Guarantee, Judge};

use crate::text::{corner_to_corner, write_rows};
use crate::{Journeys, Moves, Size, Terrain};

pub(super) const JUDGES: &[Judge] = &[
    Judge { form: Some(Form::own("a header, rows and pairs")), ..Judge::plain("plain") },
    Judge {
        side: Some(100),
        form: Some(Form {
            about: "bare rows",
            text: bare_rows,
            was_read: |input| input.typed::<Journeys>().was_bare,
            // The answers are 7, 12 and 4.
            samples: &["131\n142\n213\n", "219\n351\n185\n", "199\n119\n911\n"],
        }),
        guarantee: Some(Guarantee {
            holds: is_a_puzzle,
            mend: as_a_puzzle,
            harmless_mistakes: &[],
        }),
        ..Judge::plain("aoc")
    },
];

/// Whether the rows alone say all of the input.
fn fits_bare_rows(input: &Journeys) -> bool {
    let terrain = input.terrain();
    terrain.moves() == Moves::FOUR_WAYS && input.pairs() == [corner_to_corner(terrain.size())]
}

/// The rows alone, unless the input needs its header and its pairs.
fn bare_rows(input: &AnyInput) -> String {
    let (input, mut text) = (input.typed::<Journeys>(), String::new());
    if !fits_bare_rows(input) {
        return input.to_string();
    }
    write_rows(&mut text, input.terrain()).expect("a string takes any text");
    text
}

/// The puzzle's maps are squares of digits, without walls.
fn is_a_puzzle(input: &AnyInput) -> bool {
    let (size, input) = (input.size(), input.typed::<Journeys>());
    let are_digits = input.terrain().costs().iter().all(|cost| (1..=9).contains(cost));
    size.rows() == size.cols() && size.rows() > 1 && are_digits && fits_bare_rows(input)
}

/// The largest square in the top left, with a 9 for each wall.
fn as_a_puzzle(input: &AnyInput) -> AnyInput {
    let (old, side) =
        (input.typed::<Journeys>().terrain(), input.size().rows().min(input.size().cols()));
    let cost = |pos| Some(old.cost(pos)).filter(|cost| (1..=9).contains(cost)).unwrap_or(9);
    let terrain = Terrain::from_fn(Size::of(side, side), cost, Moves::FOUR_WAYS);
    let pairs = vec![corner_to_corner(terrain.size())];
    input.problem.input(Journeys::new(terrain, pairs).expect("a small total between open cells"))
}
