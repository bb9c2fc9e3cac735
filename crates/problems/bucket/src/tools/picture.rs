//! The line of cows.

use gridbench_definition::ink::{Colour, Ink};
use gridbench_definition::picture::{Panel, Picture, place};

use crate::{Bucket, Problem, route};

const FIELD: Ink = Ink::new(0, "field", '.', Colour::Faint, 0xDDEBC4);
const ROCK: Ink = Ink::new(1, "rock", 'R', Colour::Plain, 0x5B6470);
const COWS: Ink = Ink::new(Ink::ROUTE, "cows", 'C', Colour::Yellow, 0x8C5A2B);
const BARN: Ink = Ink::new(Ink::MARK, "barn", 'B', Colour::Red, 0xC8321E);
const LAKE: Ink = Ink::new(Ink::MARK + 1, "lake", 'L', Colour::Blue, 0x0072B2);

pub(super) fn picture(input: &Bucket) -> Picture<'_> {
    let mut panel = Panel::default();
    panel.mark(input.barn(), BARN);
    panel.mark(input.lake(), LAKE);
    let ends =
        format!("the barn at {} and the lake at {}", place(input.barn()), place(input.lake()));
    let headline = match route(input) {
        Some(path) => {
            let cows = path.len() - 2;
            panel.lines.push((COWS, path));
            format!("Answer {cows}: the cows between {ends}")
        }
        None => format!("Answer -1: rocks leave no way between {ends}"),
    };
    Picture::new(headline, input.grid(), [FIELD, ROCK], panel)
}
