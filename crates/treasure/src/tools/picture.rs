//! The two treasure cells, and a shortest path between them.

use gridbench_problems::{Problem, Treasure, treasure};

use crate::ink::Ink;
use crate::picture::{Panel, place};
use crate::{Draw, Picture};

impl Draw for Treasure {
    fn picture(&self) -> Picture<'_> {
        let (path, mut panel) = (treasure::route(self), Panel::default());
        let headline = match path[..] {
            [first, .., last] => {
                let (steps, ends) = (path.len() - 1, [first.min(last), first.max(last)]);
                ends.into_iter().for_each(|end| panel.mark(end, Ink::Treasure));
                panel.lines.push((Ink::Path, path));
                let [from, to] = ends.map(place);
                format!("Answer {steps}: the steps between the treasures at {from} and {to}")
            }
            _ => "Answer 0: no two land cells touch".to_owned(),
        };
        Picture::new(headline, self.grid(), [Ink::Land, Ink::Water], panel)
    }
}
