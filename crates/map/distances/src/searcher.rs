//! Every kind of question about one map, with the buffers kept between them.

use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos, with_bit_instructions};
use gridbench_search::cost;
use gridbench_search::meter::{GaveUp, UNLIMITED};
use gridbench_search::methods::PIECES;
use gridbench_search::router::Router;
use gridbench_search::shape::Shape;

use crate::field::Field;
use crate::index::estimate;
use crate::index::list::Index;
use crate::plan;

/// The shape of a map is estimated from one word of 64 cells in this many, which keeps the sample
/// cheaper than the set-up of any search.
const WORDS_A_SAMPLE: usize = 8;
/// The fewest and the most words in that sample.
const SAMPLED_WORDS: [usize; 2] = [32, 256];
/// A map of up to this many words is counted whole. That takes under half a microsecond, and a sample
/// of a 70 x 70 map has been wrong enough about its holes to cost ten times the best method.
const COUNTED_WORDS: usize = 128;
/// Floods between two random cells make about one visit per this many open cells of the map.
const CELLS_A_VISIT: u64 = 400;

/// One thread's buffers. Each is built when it is first needed, so every call must be given the same
/// map, and only open cells of it.
pub struct Buffers {
    /// The settings of its searches.
    pub tuning: Tuning,
    /// Searches for single pairs.
    pub router: Router,
    field: Field,
    shape: Option<Shape>,
    /// Whether a list of pairs has needed the index.
    pub(crate) has_indexed: bool,
}

impl Buffers {
    /// Nothing built yet.
    pub fn new(tuning: Tuning) -> Self {
        Self {
            tuning,
            router: Router::new(tuning),
            field: Field::default(),
            shape: None,
            has_indexed: false,
        }
    }

    /// The distance of each pair, as [`distances`](crate::distances) finds them.
    pub fn distances(&mut self, grid: &Grid, pairs: &[(Pos, Pos)]) -> Vec<Option<u32>> {
        let buffers = std::mem::replace(self, Self::new(self.tuning));
        let mut searcher = Searcher { grid, buffers, index: None };
        let answers = searcher.distances(pairs);
        *self = searcher.buffers;
        answers
    }

    /// For every cell in reading order, the steps from the nearest of `sources`;
    /// [`NO_WAY`](crate::NO_WAY) where it is closed or out of reach.
    pub fn field(&mut self, grid: &Grid, sources: &[Pos]) -> &[u32] {
        let shape = self.shape(grid);
        self.field.from(grid, shape, self.tuning, sources)
    }

    /// Whether the questions so far have cost about as much as preparing the map would. Preparing
    /// then at most doubles the time, however few questions follow.
    pub fn would_repay_preparing(&mut self, grid: &Grid) -> bool {
        let spent = self.router.spent();
        self.has_indexed
            || spent > 0 && spent > estimate::from_sample(grid.size(), self.shape(grid), 0)
    }

    fn shape(&mut self, grid: &Grid) -> Shape {
        let words = match grid.size().cells().div_ceil(64) {
            ..=COUNTED_WORDS => COUNTED_WORDS,
            words => (words / WORDS_A_SAMPLE).clamp(SAMPLED_WORDS[0], SAMPLED_WORDS[1]),
        };
        let sample = || with_bit_instructions!(self.tuning.level, Shape::sample(grid, words));
        *self.shape.get_or_insert_with(sample)
    }
}

/// A map with one thread's [`Buffers`], and guesses at what each method would cost on it.
pub struct Searcher<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) buffers: Buffers,
    /// The first stage of the index, if it was built to learn what the others would cost.
    pub(crate) index: Option<Index<'a>>,
}

impl<'a> Searcher<'a> {
    /// A searcher that has built nothing yet.
    pub fn new(grid: &'a Grid, tuning: Tuning) -> Self {
        Self { grid, buffers: Buffers::new(tuning), index: None }
    }

    /// Its settings.
    pub fn tuning(&self) -> Tuning {
        self.buffers.tuning
    }

    /// The steps between two cells, if there is a way, unless that [costs](cost) more than about `budget`.
    pub fn distance_within(
        &mut self,
        from: Pos,
        to: Pos,
        budget: u64,
    ) -> Result<Option<u32>, GaveUp> {
        self.buffers.router.distance_within(self.grid, from, to, budget)
    }

    /// The distance of each pair, as [`distances`](crate::distances) finds them.
    pub fn distances(&mut self, pairs: &[(Pos, Pos)]) -> Vec<Option<u32>> {
        plan::distances(self, pairs)
    }

    /// See [`Buffers::field`].
    pub fn field(&mut self, sources: &[Pos]) -> &[u32] {
        self.buffers.field(self.grid, sources)
    }

    pub(crate) fn shape(&mut self) -> Shape {
        self.buffers.shape(self.grid)
    }

    /// What the searches for single pairs have cost so far.
    pub fn spent(&self) -> u64 {
        self.buffers.router.spent()
    }

    /// A low guess at the cost of answering `pairs` pairs by the index.
    pub fn index_cost(&mut self, pairs: usize) -> u64 {
        match self.buffers.tuning.allows(PIECES) {
            true => estimate::from_sample(self.grid.size(), self.shape(), pairs as u64),
            false => UNLIMITED,
        }
    }

    /// A better guess at the cost of the index's later stages. It builds the first stage to find
    /// out.
    pub fn rest_of_index_cost(&mut self, pairs: usize) -> u64 {
        if !self.buffers.tuning.allows(PIECES) {
            return UNLIMITED;
        }
        self.index
            .get_or_insert_with(|| Index::new(self.grid, self.buffers.tuning))
            .cost(pairs as u64)
    }

    /// The estimated cost of a search that aiming does not help: a queue through a maze, or else a
    /// dive through half the runs and then floods over much of the map.
    pub fn hard_search_cost(&mut self) -> u64 {
        let shape = self.shape();
        if shape.is_maze() {
            return shape.open * cost::QUEUE_CELL;
        }
        let floods = shape.open / CELLS_A_VISIT * cost::FLOOD_VISIT.at(self.buffers.tuning.level);
        self.grid.size().cells() as u64 / 64 * cost::DIVE_SETUP
            + (shape.runs() + shape.open / 64) / 2 * cost::DIVE_ROW
            + floods
    }

    /// A guess at what a field costs.
    pub fn field_cost(&mut self) -> u64 {
        let shape = self.shape();
        self.buffers.field.cost(self.grid, shape, self.buffers.tuning)
    }
}
