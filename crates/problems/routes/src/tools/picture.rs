//! The first pairs with their paths, and a table of distances.

use gridbench_definition::ink::{Colour, Ink};
use gridbench_definition::pairs::ShownPair;
use gridbench_definition::picture::Picture;
use gridbench_definition::{AnyAnswer, ToAnswer};
use gridbench_map::Map;

use crate::{Pos, Routes};

const OPEN: Ink = Ink::new(0, "open", '.', Colour::Faint, 0xEEEEE8);
const WALL: Ink = Ink::new(1, "wall", '#', Colour::Plain, 0x5B6470);

/// More paths would hide the map.
const MOST_SHOWN: usize = 8;

pub(super) fn picture(input: &Routes) -> Picture<'_> {
    let map = Map::new(input.grid().clone());
    let path = |start, goal| map.path(start, goal).ok().flatten();
    picture_of(input, &input.solve().to_answer(), "steps", path)
}

/// The picture of `answer`, whose numbers are called `measure`, with the paths that `find` gives.
pub fn picture_of<'a>(
    input: &'a Routes,
    answer: &AnyAnswer,
    measure: &str,
    mut find: impl FnMut(Pos, Pos) -> Option<Vec<Pos>>,
) -> Picture<'a> {
    let show = |(at, &ends): (usize, &(Pos, Pos))| ShownPair {
        number: input.listing.pair_number(at),
        ends,
        path: find(ends.0, ends.1).unwrap_or_default(),
    };
    let shown: Vec<_> = input.pairs().iter().take(MOST_SHOWN).enumerate().map(show).collect();
    let state = |pos| usize::from(!input.grid().is_open(pos));
    Picture::of_ground(input.grid().size(), vec![OPEN, WALL], state)
        .with_pairs(&shown, answer, measure)
}
