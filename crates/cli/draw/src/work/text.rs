//! The work of several variants, small enough for a terminal.

use std::collections::BTreeMap;

use gridbench_definition::ink::{Colour, Ink};
use gridbench_definition::picture::{Panel, Picture};
use gridbench_grid::Pos;
use gridbench_measure::{Table, units};

use super::{Effort, Exhibit};
use crate::text::text_within;

/// Two panels of this many characters a side fit on a line.
const LONGEST_SIDE: u32 = 17;
/// With more sources than this, they would hide the heat map.
const MOST_SOURCES: usize = 12;
const SOURCE: Ink = Ink::new(Ink::MARK + 32, "source", 'o', Colour::Cyan, 0);
const COLOURS: [Colour; 4] = [Colour::Green, Colour::Yellow, Colour::Red, Colour::Magenta];

impl Exhibit<'_> {
    /// The heat maps as ASCII with ANSI colours, and a table of the counts. A letter stands for a
    /// step of the scale.
    pub fn text(&self) -> String {
        let picture = Picture {
            headline: self.picture.headline.clone(),
            steps: self.efforts.iter().map(|effort| self.text_panel(effort)).collect(),
            ..Picture::of_ground(
                self.picture.size,
                self.picture.ground.clone(),
                &self.picture.state,
            )
        };
        let header = ["variant", "answer", "time"].into_iter().chain(units::WORK_HEADINGS);
        let mut table = Table::new(1, header);
        for effort in &self.efforts {
            let time = effort.entrant.nanoseconds;
            let start = [effort.name(), effort.answer.sum().to_string(), units::time(time)];
            table.row(start.into_iter().chain(units::work(effort.work, Some(time))));
        }
        let faults = self.efforts.iter().flat_map(|effort| &effort.fault);
        let faults: String = faults.map(|fault| format!("{fault}\n")).collect();
        format!("{}\n{table}\n{faults}", text_within(&picture, LONGEST_SIDE, usize::MAX, 0))
    }

    fn text_panel(&self, effort: &Effort) -> Panel {
        let mut steps = BTreeMap::<_, Vec<_>>::new();
        for (pixel, &visits) in self.ground.size.positions().zip(&effort.heat.now.visits) {
            let cell = Pos::new(pixel.row * self.ground.scale, pixel.col * self.ground.scale);
            self.scale
                .step(visits)
                .into_iter()
                .for_each(|at| steps.entry(at).or_default().push(cell));
        }
        let ink = |at: usize| {
            let label = self.scale.label(at, self.most_visits);
            Ink {
                name: format!("{label} visit{}", if label == "1" { "" } else { "s" }).into(),
                colour: COLOURS[at * COLOURS.len() / self.scale.steps.len()],
                ..Ink::new(Ink::ROUTE + at as u8, "", char::from(b'a' + at as u8), Colour::Plain, 0)
            }
        };
        let tints = steps.into_iter().map(|(at, cells)| (ink(at), cells)).collect();
        let mut panel = Panel { caption: effort.name(), tints, ..Panel::default() };
        let sources = &effort.heat.sources;
        let is_shown = sources.len() <= MOST_SOURCES || self.picture.size.cells() <= 100;
        sources.iter().filter(|_| is_shown).for_each(|&source| panel.mark(source, SOURCE));
        for (&pos, mark) in &self.picture.overview.marks {
            panel.label(pos, mark.inks[0].clone(), &mark.label);
        }
        panel
    }
}
