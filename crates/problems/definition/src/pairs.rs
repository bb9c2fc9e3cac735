//! The picture of a list of pairs: the first few with their paths, and a table of their answers.

use gridbench_core::Pos;

use crate::AnyAnswer;
use crate::ink::{Colour, Ink};
use crate::picture::{Panel, Picture, place};

const OTHER_PATHS: Ink = Ink::new(Ink::ROUTE - 1, "next paths", ':', Colour::Cyan, 0x8FBCE0);
const PATH: Ink = Ink::new(Ink::ROUTE, "path", '*', Colour::Red, 0xC8321E);
const START: Ink = Ink::new(Ink::MARK, "start", 'S', Colour::Blue, 0x0072B2);
const GOAL: Ink = Ink::new(Ink::MARK + 1, "goal", 'G', Colour::Green, 0x007A5A);

/// A pair in a picture.
pub struct ShownPair {
    /// Its number in the file, from 1.
    pub number: usize,
    /// Its start and its goal.
    pub ends: (Pos, Pos),
    /// It has no cells if there is no way.
    pub path: Vec<Pos>,
}

impl ShownPair {
    fn panel(&self) -> Panel {
        let mut panel = Panel { caption: format!("pair {}", self.number), ..Panel::default() };
        panel.mark(self.ends.0, START);
        panel.mark(self.ends.1, GOAL);
        panel.lines.extend((self.path.len() > 1).then(|| (PATH, self.path.clone())));
        panel
    }
}

impl Picture<'_> {
    /// Its ground, with the first pairs of `answer` on it. Their numbers are called `measure`.
    pub fn with_pairs(self, shown: &[ShownPair], answer: &AnyAnswer, measure: &str) -> Self {
        let mut overview = shown.first().map(ShownPair::panel).unwrap_or_default();
        overview.tints.extend(shown.iter().skip(1).map(|pair| (OTHER_PATHS, pair.path.clone())));
        let headline = match shown.len() {
            all if all == answer.len() => format!("the {measure} of each pair"),
            some => format!("the first {some} pairs are shown"),
        };
        let mut table = vec![["pair", "from", "to", measure].map(String::from).into()];
        for (at, ShownPair { number, ends: (start, goal), path }) in shown.iter().enumerate() {
            let found = if path.is_empty() { &"no way" } else { answer.number(at) };
            table.push(vec![number.to_string(), place(*start), place(*goal), found.to_string()]);
        }
        Self {
            headline: format!("Answer {}: {headline}", answer.brief()),
            overview,
            steps: shown.iter().map(ShownPair::panel).collect(),
            table,
            ..self
        }
    }
}
