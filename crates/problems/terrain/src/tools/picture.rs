//! The costs in shades, the first pairs with their paths, and a table of totals.

use gridbench_definition::ToAnswer;
use gridbench_definition::ink::{Colour, Ink};
use gridbench_definition::pairs::ShownPair;
use gridbench_definition::picture::Picture;

use crate::Journeys;

/// The ink of each cost from a wall's 0 on, and of all over 9. The dearer, the darker.
const GROUND: [Ink; 11] = [
    Ink::new(10, "wall", '#', Colour::Plain, 0x30363D),
    Ink::new(0, "1", '1', Colour::Faint, 0xF7F5E8),
    Ink::new(1, "2", '2', Colour::Faint, 0xECE6C8),
    Ink::new(2, "3", '3', Colour::Green, 0xE0D7AB),
    Ink::new(3, "4", '4', Colour::Green, 0xD3C793),
    Ink::new(4, "5", '5', Colour::Green, 0xC6B77E),
    Ink::new(5, "6", '6', Colour::Yellow, 0xB8A66C),
    Ink::new(6, "7", '7', Colour::Yellow, 0xA9965D),
    Ink::new(7, "8", '8', Colour::Yellow, 0x9A8550),
    Ink::new(8, "9", '9', Colour::Yellow, 0x8A7545),
    Ink::new(9, "over 9", '+', Colour::Magenta, 0x69523A),
];

/// More paths would hide the costs.
const MOST_SHOWN: usize = 4;

pub(super) fn picture(input: &Journeys) -> Picture<'_> {
    let terrain = input.terrain();
    let show = |(&ends, number)| ShownPair { number, ends, path: super::path(input, &ends) };
    let shown: Vec<_> = input.pairs().iter().zip(1..=MOST_SHOWN).map(show).collect();

    // The legend has only the shades that the map has.
    let (shade, mut is_used) = (|cost: u8| usize::from(cost).min(10), [false; 11]);
    terrain.costs().iter().for_each(|&cost| is_used[shade(cost)] = true);
    let ground = GROUND.into_iter().zip(is_used).filter_map(|(ink, used)| used.then_some(ink));
    let places: [usize; 11] =
        std::array::from_fn(|at| is_used[..at].iter().filter(|it| **it).count());

    let state = move |pos| places[shade(terrain.cost(pos))];
    Picture::of_ground(terrain.size(), ground.collect(), state).with_pairs(
        &shown,
        &input.solve().to_answer(),
        "total",
    )
}
