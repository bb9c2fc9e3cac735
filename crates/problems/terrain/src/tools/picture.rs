//! The costs in shades, the first pairs with their paths, and a table of totals.

use gridbench_definition::ToAnswer;
use gridbench_definition::ink::{Colour, Ink};
use gridbench_definition::picture::{Panel, Picture, place};

use crate::{Journeys, Pos};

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
const OTHER_PATHS: Ink = Ink::new(11, "next paths", ':', Colour::Cyan, 0x8FBCE0);
const PATH: Ink = Ink::new(Ink::ROUTE, "path", '*', Colour::Red, 0xC8321E);
const START: Ink = Ink::new(Ink::MARK, "start", 'S', Colour::Blue, 0x0072B2);
const GOAL: Ink = Ink::new(Ink::MARK + 1, "goal", 'G', Colour::Green, 0x007A5A);

/// More paths would hide the costs.
const MOST_SHOWN: usize = 4;

pub(super) fn picture(input: &Journeys) -> Picture<'_> {
    let (terrain, totals) = (input.terrain(), input.solve());
    let shown = &input.pairs()[..input.pairs().len().min(MOST_SHOWN)];
    let paths: Vec<_> = shown.iter().map(|pair| super::path(input, pair)).collect();
    let panel = |at: usize| {
        let mut panel = Panel { caption: format!("pair {}", at + 1), ..Panel::default() };
        panel.mark(shown[at].0, START);
        panel.mark(shown[at].1, GOAL);
        panel.lines.extend((paths[at].len() > 1).then(|| (PATH, paths[at].clone())));
        panel
    };
    let mut overview = if shown.is_empty() { Panel::default() } else { panel(0) };
    overview.tints.extend(paths.iter().skip(1).map(|path| (OTHER_PATHS, path.clone())));

    // The legend has only the shades that the map has.
    let (shade, mut is_used) = (|cost: u8| usize::from(cost).min(10), [false; 11]);
    terrain.costs().iter().for_each(|&cost| is_used[shade(cost)] = true);
    let ground = GROUND.into_iter().zip(is_used).filter_map(|(ink, used)| used.then_some(ink));
    let places: [usize; 11] =
        std::array::from_fn(|at| is_used[..at].iter().filter(|it| **it).count());

    let mut table = vec![["pair", "from", "to", "total"].map(String::from).into()];
    for ((&(start, goal), total), number) in shown.iter().zip(&totals).zip(1..) {
        let total = total.map_or("no way".to_owned(), |total| total.to_string());
        table.push(vec![format!("{number}"), place(start), place(goal), total]);
    }
    let answer = totals.to_answer().brief();
    Picture {
        headline: match totals.len() {
            0..=MOST_SHOWN => format!("Answer {answer}: the least total cost of each pair"),
            _ => format!("Answer {answer}: the first {MOST_SHOWN} pairs are shown"),
        },
        size: terrain.size(),
        ground: ground.collect(),
        state: Box::new(move |pos: Pos| places[shade(terrain.cost(pos))]),
        overview,
        steps: (0..shown.len()).map(panel).collect(),
        table,
    }
}
