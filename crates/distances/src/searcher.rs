//! Every kind of question about one map, with the buffers kept between them.

use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos, with_bit_instructions};
use gridbench_search::cost::{FLOOD_VISIT, QUEUE_CELL};
use gridbench_search::meter::GaveUp;
use gridbench_search::router::Router;
use gridbench_search::shape::Shape;
use gridbench_search::targets::Targets;

use crate::field::Field;
use crate::index::{self, Index};
use crate::plan;

/// One thread's buffers for one map. Each is built when it is first needed.
///
/// Every position that it is given must be an open cell.
pub struct Searcher<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) tuning: Tuning,
    pub(crate) router: Router,
    field: Field,
    targets: Option<Targets<'a>>,
    shape: Option<Shape>,
    /// The first half of the index, if it was built to learn what the second would cost.
    pub(crate) index: Option<Index>,
}

impl<'a> Searcher<'a> {
    /// A searcher that has prepared nothing yet.
    pub fn new(grid: &'a Grid, tuning: Tuning) -> Self {
        let router = Router::new(tuning);
        Self {
            grid,
            tuning,
            router,
            field: Field::default(),
            targets: None,
            shape: None,
            index: None,
        }
    }

    /// The steps between two cells, if there is a way.
    pub fn distance(&mut self, from: Pos, to: Pos) -> Option<u32> {
        self.router.distance(self.grid, from, to)
    }

    /// The same, unless it [costs](gridbench_search::cost) more than about `budget`.
    pub fn distance_within(
        &mut self,
        from: Pos,
        to: Pos,
        budget: u64,
    ) -> Result<Option<u32>, GaveUp> {
        self.router.distance_within(self.grid, from, to, budget)
    }

    /// The distance of each pair, as [`distances`](crate::distances) finds them.
    pub fn distances(&mut self, pairs: &[(Pos, Pos)]) -> Vec<Option<u32>> {
        plan::distances(self, pairs)
    }

    /// A shortest path with both its ends, if there is a way. It keeps its direction where it can.
    pub fn path(&mut self, from: Pos, to: Pos) -> Option<Vec<Pos>> {
        self.router.path(self.grid, from, to)
    }

    /// For every cell in reading order, the steps from the nearest of `sources`; `u32::MAX` where it
    /// is closed or out of reach.
    pub fn field(&mut self, sources: &[Pos]) -> &[u32] {
        self.field.from(self.grid, sources)
    }

    /// The nearest of `targets` and its distance. Of equals, the first in reading order.
    pub fn nearest(&mut self, from: Pos, targets: &[Pos]) -> Option<(Pos, u32)> {
        match *targets {
            [] => return None,
            [target] => return Some((target, self.distance(from, target)?)),
            _ => {}
        }
        let set = self.targets.get_or_insert_with(|| Targets::new(self.grid, self.tuning));
        targets.iter().for_each(|&pos| set.set(pos, true));
        let nearest = set.nearest(from);
        targets.iter().for_each(|&pos| set.set(pos, false));
        nearest
    }

    fn shape(&mut self) -> Shape {
        *self.shape.get_or_insert_with(|| {
            with_bit_instructions!(self.tuning.level, Shape::sample(self.grid, 256))
        })
    }

    /// What the searches for single pairs have cost so far.
    pub fn spent(&self) -> u64 {
        self.router.spent()
    }

    /// A low guess at what the index would cost for so many pairs.
    pub fn index_cost(&mut self, pairs: usize) -> u64 {
        index::likely_cost(self.grid.size(), &self.shape(), pairs)
    }

    /// A better guess at what is left of that, for which the cheaper half of the index is built.
    pub fn rest_of_index_cost(&mut self, pairs: usize) -> u64 {
        self.index.get_or_insert_with(|| Index::new(self.grid, self.tuning.level)).cost(pairs)
    }

    /// A guess at what a search costs that cannot aim: floods over much of the map, a dive
    /// through its runs, or a queue through a maze.
    pub fn hard_search_cost(&mut self) -> u64 {
        let shape = self.shape();
        let (open, runs, is_maze) = (shape.open, shape.runs(), shape.is_maze());
        if is_maze {
            return open * QUEUE_CELL;
        }
        self.grid.size().cells() as u64 / 6
            + open * FLOOD_VISIT.at(self.tuning.level) / 400
            + 4 * runs
    }

    /// A guess at what a field costs.
    pub fn field_cost(&mut self) -> u64 {
        Field::cost(self.grid, self.shape().open)
    }
}
