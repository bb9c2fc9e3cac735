//! The first pairs with their paths, and a table of distances.

use gridbench_core::Tuning;
use gridbench_definition::ink::{Colour, Ink};
use gridbench_definition::picture::{Panel, Picture, place};
use gridbench_definition::{AnyAnswer, ToAnswer};
use gridbench_map::strategy::stream::Stream;

use crate::{Pos, Routes, SimdLevel};

const OPEN: Ink = Ink::new(0, "open", '.', Colour::Faint, 0xEEEEE8);
const WALL: Ink = Ink::new(1, "wall", '#', Colour::Plain, 0x5B6470);
const OTHER_PATHS: Ink = Ink::new(2, "next paths", ':', Colour::Cyan, 0x8FBCE0);
const PATH: Ink = Ink::new(Ink::ROUTE, "path", '*', Colour::Red, 0xC8321E);
const START: Ink = Ink::new(Ink::MARK, "start", 'S', Colour::Blue, 0x0072B2);
const GOAL: Ink = Ink::new(Ink::MARK + 1, "goal", 'G', Colour::Green, 0x007A5A);

/// More paths would hide the map.
const MOST_SHOWN: usize = 8;

pub(super) fn picture(input: &Routes) -> Picture<'_> {
    let mut finder = Stream::new(input.grid(), Tuning::new(SimdLevel::best()));
    picture_of(input, &input.solve().to_answer(), "steps", |start, goal| finder.path(start, goal))
}

/// The picture of `answer`, whose numbers are called `measure`, with the paths that `find` gives.
pub fn picture_of<'a>(
    input: &'a Routes,
    answer: &AnyAnswer,
    measure: &str,
    mut find: impl FnMut(Pos, Pos) -> Option<Vec<Pos>>,
) -> Picture<'a> {
    let shown = &input.pairs()[..input.pairs().len().min(MOST_SHOWN)];
    let paths: Vec<_> = shown.iter().map(|&(a, b)| find(a, b).unwrap_or_default()).collect();
    let panel = |at: usize| {
        let mut panel = Panel {
            caption: format!("pair {}", input.listing.pair_number(at)),
            ..Panel::default()
        };
        panel.mark(shown[at].0, START);
        panel.mark(shown[at].1, GOAL);
        panel.lines.extend((paths[at].len() > 1).then(|| (PATH, paths[at].clone())));
        panel
    };
    let mut overview = if shown.is_empty() { Panel::default() } else { panel(0) };
    overview.tints.extend(paths.iter().skip(1).map(|path| (OTHER_PATHS, path.clone())));
    let headline = match answer.len() {
        0..=MOST_SHOWN => format!("Answer {}: the {measure} of each pair", answer.brief()),
        _ => format!("Answer {}: the first {MOST_SHOWN} pairs are shown", answer.brief()),
    };
    let mut picture = Picture::new(headline, input.grid(), [OPEN, WALL], overview);
    picture.steps = (0..shown.len()).map(panel).collect();
    picture.table.push(["pair", "from", "to", measure].map(String::from).into());
    for (at, &(start, goal)) in shown.iter().enumerate() {
        let number = if paths[at].is_empty() { &"no way" } else { answer.number(at) };
        picture.table.push(vec![
            input.listing.pair_number(at).to_string(),
            place(start),
            place(goal),
            number.to_string(),
        ]);
    }
    picture
}
