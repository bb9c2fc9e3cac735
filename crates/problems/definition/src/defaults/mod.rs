//! What a problem gets where it has nothing of its own.
//!
//! Shrinking and pictures work on an input's text. The problem's own parser decides whether an
//! edited text is an input.
//!
//! - The inputs of `check` and `stress` come from the problem's generator, on every family, at
//!   small sizes and at sizes around word and block boundaries.
//! - Shrinking cuts rows, columns and listed lines, and mends the counts that state them. It also
//!   gives cells the commonest state, and lowers numbers.
//! - A picture gives each letter or number of the map its own look.
//! - The benchmark cases are every family at the problem's side and, if that is smaller, at side
//!   128. A plain `cargo bench` runs only two of the families at side 128.

mod shrink;
mod table;

use gridbench_core::Size;
use gridbench_generators::Recipe;
pub(crate) use shrink::ByText;
use table::Table;

use crate::cases::{AT_MEDIUM_SIZE, Group, Scale};
use crate::ink::{Colour, Ink};
use crate::picture::{Panel, Picture};
use crate::suite::{SIDES, TestSet, rectangle, seeded};
use crate::{AnyInput, AnyProblem, patience};

/// The cells of a pool, so that it is many small maps or a few large ones.
const POOL_CELLS: u32 = 1 << 14;

pub(crate) fn groups(side: u32) -> Vec<Group> {
    let pool = (POOL_CELLS / side.saturating_mul(side).max(1)).clamp(1, 64) as usize;
    let usual = Group::new(side, Scale::Judge, "the usual size, in each shape").pool(pool, 1);
    let larger = Group::new(128, Scale::Medium, AT_MEDIUM_SIZE).by_default(&["noise", "maze"]);
    [usual].into_iter().chain((side < 128).then_some(larger)).collect()
}

pub(crate) fn suite(problem: &'static AnyProblem, seed: u64) -> Vec<TestSet> {
    let set = |name, sides, rounds, is_square| {
        seeded(problem, name, sides, rounds, seed, move |recipe: Recipe, side, rng| {
            let recipe = problem.with_random_flags(recipe, rng);
            if is_square { recipe.size(Size::of(side, side)) } else { rectangle(recipe, side, rng) }
        })
    };
    vec![
        set("seeded, tiny", &[2, 3, 4, 5, 6], 20, true),
        set("seeded, square", &SIDES, 1, true),
        set("seeded, at boundary sizes", &SIDES, 1, false),
    ]
}

/// A glyph for a state that is no single letter, and looks for each state in turn.
const LOOKS: [(char, Colour, u32); 8] = [
    ('#', Colour::Plain, 0x5B6470),
    ('@', Colour::Faint, 0xEEEEE8),
    ('%', Colour::Red, 0xC8321E),
    ('&', Colour::Blue, 0x0072B2),
    ('$', Colour::Yellow, 0xE69F00),
    ('?', Colour::Green, 0x007A5A),
    ('!', Colour::Magenta, 0x8A6BB1),
    ('=', Colour::Cyan, 0x8FBCE0),
];

/// The map's own letters or numbers, under the reference's answer.
pub(crate) fn picture(input: &AnyInput) -> Picture<'_> {
    let headline = match input.expected(None, patience::LONG) {
        Ok((_, answer)) => format!("Answer {}", answer.brief()),
        _ => "The reference solver gives no answer".to_owned(),
    };
    let size = input.size();
    let (mut words, cells) = match Table::of(input) {
        Some(table) => (table.words, table.cells),
        None => (vec!["a map that its text does not show".to_owned()], vec![0; size.cells()]),
    };
    let most = usize::from(Ink::ROUTE);
    if words.len() > most {
        words.splice(most - 1.., ["others".to_owned()]);
    }
    let ink = |(word, layer): (String, u8)| {
        let (sign, colour, rgb) = LOOKS[usize::from(layer) % LOOKS.len()];
        let glyph = word.parse().ok().filter(char::is_ascii_graphic).unwrap_or(sign);
        Ink { layer, name: word.into(), glyph, colour, rgb }
    };
    let ground = words.into_iter().zip(0..).map(ink).collect();
    let state = Box::new(move |pos| cells[size.index(pos)].min(most - 1));
    let (steps, table) = Default::default();
    Picture { headline, size, ground, state, overview: Panel::default(), steps, table }
}
