//! The first pairs with their paths, and a table of distances.

use gridbench_core::Tuning;
use gridbench_definition::ToAnswer;
use gridbench_definition::ink::{Colour, Ink};
use gridbench_definition::picture::{Panel, Picture, place};
use gridbench_map::strategy::stream::Stream;

use crate::{Routes, SimdLevel};

const OPEN: Ink = Ink::new(0, "open", '.', Colour::Faint, 0xEEEEE8);
const WALL: Ink = Ink::new(1, "wall", '#', Colour::Plain, 0x5B6470);
const OTHER_PATHS: Ink = Ink::new(2, "next paths", ':', Colour::Cyan, 0x8FBCE0);
const PATH: Ink = Ink::new(Ink::ROUTE, "path", '*', Colour::Red, 0xC8321E);
const START: Ink = Ink::new(Ink::MARK, "start", 'S', Colour::Blue, 0x0072B2);
const GOAL: Ink = Ink::new(Ink::MARK + 1, "goal", 'G', Colour::Green, 0x007A5A);

/// More paths would hide the map.
const MOST_SHOWN: usize = 8;

pub(super) fn picture(input: &Routes) -> Picture<'_> {
    let (distances, mut finder) =
        (input.solve(), Stream::new(input.grid(), Tuning::new(SimdLevel::best())));
    let shown = &input.pairs()[..input.pairs().len().min(MOST_SHOWN)];
    let paths: Vec<_> = shown.iter().map(|&(a, b)| finder.path(a, b).unwrap_or_default()).collect();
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
    let answer = distances.to_answer();
    let headline = match distances.len() {
        0..=MOST_SHOWN => format!("Answer {}: the steps of each pair", answer.brief()),
        _ => format!("Answer {}: the first {MOST_SHOWN} pairs are shown", answer.brief()),
    };
    let mut picture = Picture::new(headline, input.grid(), [OPEN, WALL], overview);
    picture.steps = (0..shown.len()).map(panel).collect();
    picture.table.push(["pair", "from", "to", "steps"].map(String::from).into());
    for ((&(start, goal), distance), at) in shown.iter().zip(distances).zip(0..) {
        let steps = distance.map_or("no way".to_owned(), |steps| steps.to_string());
        picture.table.push(vec![
            input.listing.pair_number(at).to_string(),
            place(start),
            place(goal),
            steps,
        ]);
    }
    picture
}
