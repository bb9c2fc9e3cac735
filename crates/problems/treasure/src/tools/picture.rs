//! The two treasure cells, and a shortest path between them.

use gridbench_definition::ink::{Colour, Ink};
use gridbench_definition::picture::{Panel, Picture, place};

use crate::{Problem, Treasure, route};

const LAND: Ink = Ink::new(0, "land", '.', Colour::Plain, 0xEFE3BF);
const WATER: Ink = Ink::new(1, "water", '~', Colour::Blue, 0x6FA8D6);
const PATH: Ink = Ink::new(Ink::ROUTE, "path", '*', Colour::Red, 0xC8321E);
const TREASURE: Ink = Ink::new(Ink::MARK, "treasure", 'X', Colour::Yellow, 0x7A1F12);

pub(super) fn picture(input: &Treasure) -> Picture<'_> {
    let (path, mut panel) = (route(input), Panel::default());
    let headline = match path[..] {
        [first, .., last] => {
            let (steps, ends) = (path.len() - 1, [first.min(last), first.max(last)]);
            ends.into_iter().for_each(|end| panel.mark(end, TREASURE));
            panel.lines.push((PATH, path));
            let [from, to] = ends.map(place);
            format!("Answer {steps}: the steps between the treasures at {from} and {to}")
        }
        _ => "Answer 0: no two land cells touch".to_owned(),
    };
    Picture::new(headline, input.grid(), [LAND, WATER], panel)
}
