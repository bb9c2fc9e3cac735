//! The inputs that a solution is sent, and how one is shrunk.

use gridbench_definition::Scope;
use gridbench_definition::edit::{Edit, drops, fills, moves, straight_cuts};
use gridbench_definition::maps::{self, closed_count, coordinate_sum, draw, staircase};
use gridbench_definition::stress::{CELLS_AN_ITEM, Mistake, Stress, Weight};
use gridbench_generators::Rng;

use super::mistakes::MISTAKES;
use crate::{Grid, Pos, Routes, Size};

/// With more positions than this, lower coordinates would make nothing clearer.
const MOST_MARKS_MOVED: usize = 8;
/// What a slow program can search on the largest map.
const MOST_PAIRS: u32 = 60;

impl Stress for Routes {
    const MISTAKES: &'static [Mistake<Self>] = MISTAKES;

    fn is_within(&self, _: &Scope) -> bool {
        !self.pairs().is_empty()
    }

    fn random(size: Size, scope: &Scope, rng: &mut Rng) -> Option<Self> {
        let most = rng.pick(&[2, 8, MOST_PAIRS])?;
        Some(scattered(maps::random(size, scope, rng), 1 + rng.below(most), rng))
    }

    fn extremes(size: Size, mut rng: Rng) -> impl Iterator<Item = (&'static str, Self)> + Send {
        let (row, column) = (Size::of(1, size.cols()), Size::of(size.rows(), 1));
        let maps = [
            ("one-row", Some("open"), row),
            ("one-column", Some("open"), column),
            ("islands", Some("noise:land=55"), size),
            ("longest-path", None, size),
            ("loops", Some("loops"), size),
            ("warehouse", Some("warehouse"), size),
            ("all-open", Some("open"), size),
        ];
        maps.into_iter().map(move |(name, family, size)| {
            let grid = family.map_or_else(|| staircase(size), |it| draw(it, size, &mut rng));
            let ends = grid.open_cells().next().zip(grid.open_cells().last());
            let some = scattered(grid, MOST_PAIRS, &mut rng);
            let pairs = ends.into_iter().chain(some.pairs().iter().copied()).collect();
            (name, Self::of_checked(some.grid().clone(), pairs))
        })
    }

    fn weight(&self) -> Weight {
        Weight {
            bulk: self.grid().size().cells() + CELLS_AN_ITEM * self.pairs().len(),
            clutter: closed_count(self.grid()),
            numbers: coordinate_sum(marks(self)),
        }
    }

    fn is_small(&self) -> bool {
        self.grid().size().cells() <= 30 && self.pairs().len() <= 2
    }

    fn simplifications(&self) -> impl Iterator<Item = Edit> + Send {
        let (size, count) = (self.grid().size(), self.pairs().len() as u32);
        let marks = Some(marks(self)).filter(|marks| marks.len() <= MOST_MARKS_MOVED);
        let places =
            straight_cuts(size).chain(fills(size, true)).chain(moves(marks.unwrap_or_default()));
        drops(count).chain(places)
    }

    fn mutation(&self, rng: &mut Rng) -> Edit {
        Edit::random(self.grid(), 2 * self.pairs().len(), rng)
    }

    fn edited(&self, edit: &Edit, _: &Scope) -> Option<Self> {
        let mut marks = marks(self);
        let grid = edit.apply(self.grid(), &mut marks)?;
        let mut pairs: Vec<_> = marks.chunks(2).map(|it| (it[0], it[1])).collect();
        if let Edit::DropItems(dropped) = edit {
            pairs.drain(dropped.start as usize..dropped.end as usize);
        }
        Self::new(grid, pairs).ok()
    }
}

fn marks(input: &Routes) -> Vec<Pos> {
    input.pairs().iter().flat_map(|&pair| <[Pos; 2]>::from(pair)).collect()
}

/// `count` pairs on any islands. Some are near each other, and some share an end with the one before.
pub(super) fn scattered(grid: Grid, count: u32, rng: &mut Rng) -> Routes {
    let (cells, mut pairs) = (Vec::from_iter(grid.open_cells()), Vec::<(Pos, Pos)>::new());
    for _ in 0..if cells.is_empty() { 0 } else { count } {
        let [at, other] = [(); 2].map(|()| rng.below(cells.len() as u32) as usize);
        pairs.push(match (rng.below(8), pairs.last()) {
            (0, _) => (cells[at], cells[(at + rng.below(4) as usize) % cells.len()]),
            (1, Some(&(start, _))) => (start, cells[at]),
            (2, Some(&(start, goal))) => (goal, if rng.chance(50) { start } else { cells[at] }),
            _ => (cells[at], cells[other]),
        });
    }
    Routes::of_checked(grid, pairs)
}

/// Each open cell with itself and each later one.
pub(super) fn every_pair(grid: Grid) -> Routes {
    let from =
        |start| grid.open_cells().filter(move |&goal| goal >= start).map(move |goal| (start, goal));
    let pairs = grid.open_cells().flat_map(from).collect();
    Routes::of_checked(grid, pairs)
}
