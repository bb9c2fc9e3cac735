//! Wrong routes solvers.

use gridbench_definition::stress::Mistake;
use gridbench_generators::Levels;

use crate::{Grid, Pos, Routes};

pub(super) const MISTAKES: &[Mistake<Routes>] = &[
    Mistake::new("walls-ignored", |it| each(it, |a, b, steps| steps.map(|_| a.manhattan(b)))),
    Mistake::new("no-way-as-0", |it| each(it, |_, _, steps| steps.or(Some(0)))),
    Mistake::new("own-cell-missed", |it| each(it, |_, _, steps| steps.filter(|&it| it > 0))),
    Mistake::new("never-steps-away", |it| {
        each(it, |a, b, steps| steps.filter(|&it| it == a.manhattan(b)))
    }),
    Mistake::new("rows-and-columns-swapped", |it: &Routes| {
        let flip = |pos: Pos| Pos::new(pos.col, pos.row);
        each(it, |a, b, _| distance(it.grid(), flip(a), flip(b)))
    }),
    Mistake::new("kept-within-the-rectangle", |it: &Routes| {
        each(it, |a, b, _| {
            let is_within = |pos: Pos| a.manhattan(pos) + pos.manhattan(b) == a.manhattan(b);
            distance(
                &Grid::from_fn(it.grid().size(), |pos| it.grid().is_open(pos) && is_within(pos)),
                a,
                b,
            )
        })
    }),
    Mistake::new("marks-kept-between-pairs", |it: &Routes| {
        let mut unseen = it.grid().clone();
        each(it, |a, b, _| {
            let steps = distance(&unseen, a, b);
            unseen.set_open(a, false);
            steps
        })
    }),
    Mistake::new("distance-in-8-bits", |it| each(it, |_, _, steps| steps.map(|it| it % 256)))
        .large(),
];

/// `wrong` gets each pair and its right distance.
fn each(input: &Routes, mut wrong: impl FnMut(Pos, Pos, Option<u32>) -> Option<u32>) -> i64 {
    let answers = input.pairs().iter().zip(input.solve()).map(|(&(a, b), it)| wrong(a, b, it));
    answers.map(|steps| steps.map_or(-1, i64::from)).sum()
}

fn distance(grid: &Grid, a: Pos, b: Pos) -> Option<u32> {
    (grid.is_open(a) && grid.is_open(b)).then(|| Levels::new(grid).distance(a, b))?
}
