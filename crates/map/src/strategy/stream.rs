//! Questions that come one at a time: searches, until they have cost as much as the index would.

use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos};
use gridbench_index::{Index, NO_WAY};
use gridbench_search::methods::INDEX;

use super::pair::Router;
use super::price::Price;

/// One map, whose index is built once it is repaid. Cells must be open.
pub struct Stream<'a> {
    grid: &'a Grid,
    tuning: Tuning,
    router: Router,
    price: Price,
    index: Option<Index>,
    /// False once the index is built, or found not to fit.
    may_build: bool,
}

impl<'a> Stream<'a> {
    /// Nothing built yet.
    pub fn new(grid: &'a Grid, tuning: Tuning) -> Self {
        let (router, price) = (Router::new(tuning), Price::new(tuning.level));
        Self { grid, tuning, router, price, index: None, may_build: tuning.allows(INDEX) }
    }

    /// The nanoseconds of the searches so far.
    pub fn spent(&self) -> u64 {
        self.router.spent
    }

    /// Counts the nanoseconds of a search that was made elsewhere, and that the index would spare.
    pub fn charge(&mut self, spent: u64) {
        self.router.spent += spent;
    }

    /// The index, if the searches have repaid it and it fits.
    #[inline]
    pub fn index(&mut self) -> Option<&Index> {
        if self.may_build && self.price.is_reached(self.grid, self.router.spent) {
            (self.index, self.may_build) = (Index::new(self.grid, self.tuning), false);
            self.tuning.note(INDEX, self.grid.size().cells() as u64, self.index.is_some());
        }
        self.index.as_ref()
    }

    /// The steps between two cells, if there is a way.
    pub fn distance(&mut self, from: Pos, to: Pos) -> Option<u32> {
        let [a, b] = [from, to].map(|pos| self.grid.size().index(pos) as u32);
        match self.index() {
            Some(index) => Some(index.distance(a, b)).filter(|&steps| steps != NO_WAY),
            None => self.router.distance(self.grid, from, to),
        }
    }

    /// A shortest path between two cells, with both of them, if there is a way.
    pub fn path(&mut self, from: Pos, to: Pos) -> Option<Vec<Pos>> {
        let grid = self.grid;
        match self.index() {
            Some(index) => index.path(grid, from, to),
            None => self.router.path(grid, from, to),
        }
    }
}
