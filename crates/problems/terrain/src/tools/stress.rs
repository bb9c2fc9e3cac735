//! The inputs that a solution is sent, and how one is shrunk.

use std::ops::Range;

use gridbench_core::Grid;
use gridbench_definition::Scope;
use gridbench_definition::edit::{Edit, drops, moves, rectangles, straight_cuts};
use gridbench_definition::maps::{self, coordinate_sum, draw, staircase};
use gridbench_definition::stress::{CELLS_AN_ITEM, Mistake, Stress, Weight};
use gridbench_generators::{Costs, Rng};

use super::generate::{scattered, terrain};
use super::mistakes::MISTAKES;
use crate::{Journeys, Moves, Pos, Size, Terrain};

/// With more positions than this, lower coordinates would make nothing clearer.
const MOST_MARKS_MOVED: usize = 8;
/// What a slow program can search on the largest map.
const MOST_PAIRS: u32 = 20;

impl Stress for Journeys {
    const MISTAKES: &'static [Mistake<Self>] = MISTAKES;

    /// A solution need only read digits and '#', and move four ways.
    fn is_within(&self, scope: &Scope) -> bool {
        let is_plain = self.terrain().moves() == Moves::FOUR_WAYS && self.dearest_step() <= 9;
        !self.pairs().is_empty() && (is_plain || !scope.has_guarantees)
    }

    fn random(size: Size, scope: &Scope, rng: &mut Rng) -> Option<Self> {
        let (mut costs, mut moves) = (&Costs::ALL[..3], Moves::FOUR_WAYS);
        if !scope.has_guarantees {
            (costs, moves) = (&Costs::ALL, any_moves(rng));
        }
        let terrain = terrain(&maps::random(size, scope, rng), rng.pick(costs)?, moves, rng);
        let most = rng.pick(&[2, 8, MOST_PAIRS])?;
        Some(scattered(terrain, rng.below(most), rng))
    }

    fn extremes(size: Size, mut rng: Rng) -> impl Iterator<Item = (&'static str, Self)> + Send {
        let maps = [
            ("one-row", Some("open"), Size::of(1, size.cols()), Costs::Noise),
            ("one-column", Some("open"), Size::of(size.rows(), 1), Costs::Noise),
            ("islands", Some("noise:land=55"), size, Costs::Noise),
            ("longest-path", None, size, Costs::Roads),
            ("roads", Some("open"), size, Costs::Roads),
            ("all-open", Some("open"), size, Costs::Noise),
        ];
        let swamp = scattered(Terrain::from_fn(size, |_| 9, Moves::FOUR_WAYS), 0, &mut rng);
        let others = maps.into_iter().map(move |(name, family, size, costs)| {
            let grid = family.map_or_else(|| staircase(size), |it| draw(it, size, &mut rng));
            let terrain = terrain(&grid, costs, Moves::FOUR_WAYS, &mut rng);
            (name, scattered(terrain, MOST_PAIRS, &mut rng))
        });
        [("all-nines", swamp)].into_iter().chain(others)
    }

    fn weight(&self) -> Weight {
        let costs = self.terrain().costs();
        let sum: u64 = costs.iter().map(|&cost| u64::from(cost.max(1))).sum();
        Weight {
            bulk: costs.len() + CELLS_AN_ITEM * self.pairs().len(),
            clutter: costs.iter().filter(|&&cost| cost != 1).count(),
            numbers: coordinate_sum(marks(self)) + sum,
        }
    }

    fn is_small(&self) -> bool {
        self.terrain().size().cells() <= 30 && self.pairs().len() <= 2
    }

    fn simplifications(&self) -> impl Iterator<Item = Edit> + Send {
        let (size, count) = (self.terrain().size(), self.pairs().len() as u32);
        let marks = Some(marks(self)).filter(|marks| marks.len() <= MOST_MARKS_MOVED);
        let paint = move |state| {
            rectangles(size).map(move |(rows, cols)| Edit::Paint { rows, cols, state })
        };
        let places = straight_cuts(size).chain(paint(1)).chain(moves(marks.unwrap_or_default()));
        drops(count).chain(places)
    }

    fn mutation(&self, rng: &mut Rng) -> Edit {
        let Pos { row, col } = rng.pos(self.terrain().size());
        match rng.chance(50) {
            true => Edit::random(&grid(self.terrain()), 2 * self.pairs().len(), rng),
            false => Edit::Paint {
                rows: row..row + 1,
                cols: col..col + 1,
                state: 1 + rng.below(9) as usize,
            },
        }
    }

    fn edited(&self, edit: &Edit, _: &Scope) -> Option<Self> {
        let (old, mut marks) = (self.terrain(), marks(self));
        let open = edit.apply(&grid(old), &mut marks)?;
        let before_cut =
            |at: u32, gap: &Range<u32>| if at < gap.start { at } else { at + gap.len() as u32 };
        let cost = |pos: Pos| match edit {
            Edit::Paint { rows, cols, state }
                if rows.contains(&pos.row) && cols.contains(&pos.col) =>
            {
                *state as u8
            }
            _ if !open.is_open(pos) => 0,
            Edit::Cut { rows, cols } => {
                old.cost(Pos::new(before_cut(pos.row, rows), before_cut(pos.col, cols))).max(1)
            }
            _ => old.cost(pos).max(1),
        };
        let mut pairs: Vec<_> = marks.chunks(2).map(|it| (it[0], it[1])).collect();
        if let Edit::DropItems(dropped) = edit {
            pairs.drain(dropped.start as usize..dropped.end as usize);
        }
        Self::new(Terrain::from_fn(open.size(), cost, old.moves()), pairs).ok()
    }
}

/// Any rule of moves. A diagonal may cost less than a straight step, or more than two.
pub(super) fn any_moves(rng: &mut Rng) -> Moves {
    let most = if rng.chance(90) { 5 } else { 255 };
    let [straight, diagonal] = [(); 2].map(|()| 1 + rng.below(most));
    Moves::new(straight, rng.chance(70).then_some(diagonal), rng.chance(50)).expect("valid factors")
}

fn grid(terrain: &Terrain) -> Grid {
    Grid::from_fn(terrain.size(), |pos| terrain.cost(pos) != 0)
}

fn marks(input: &Journeys) -> Vec<Pos> {
    input.pairs().iter().flat_map(|&pair| <[Pos; 2]>::from(pair)).collect()
}
