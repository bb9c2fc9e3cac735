//! A list of distances: searches, until they have cost as much as preparing would.
//!
//! Preparing is a field from each end, if the pairs share a few, and else the index. A list that is
//! long enough to repay that even with easy searches gets it at once.

use std::cell::LazyCell;

use gridbench_grid::tuning::{Method, Tuning};
use gridbench_grid::{Grid, Pos};
use gridbench_index::NO_WAY;
use gridbench_index::list::{self, TooDear};
use gridbench_search::methods::*;
use gridbench_search::shape::Shape;

use super::costs::SEARCH_CALL;
use super::field::Fields;
use super::pair::{Router, has_path_with_one_corner};
use super::price::Price;

/// The methods that [`distances`] may use.
pub const METHODS: &[&Method] =
    &[CORNER, DIVE, FLOOD, SHARED_ENDS, RAMPS, INDEX, RUN_TREES, TABLE, THREADS];

/// An easy search takes this many nanoseconds for each step of the Manhattan distance. On the Moving
/// AI maps a search takes from 25 to 600.
const EASY_STEP: u64 = 16;

/// One thread's buffers. Each is built when first needed, so every call must be given the same map.
pub struct Buffers {
    /// The settings of its searches.
    pub tuning: Tuning,
    /// For one pair.
    pub router: Router,
    /// What the map's index costs.
    pub price: Price,
    fields: Fields,
}

/// The steps between the open cells of each pair, if there is a way. A long list takes threads from
/// the current `rayon` pool.
pub fn distances(grid: &Grid, pairs: &[(Pos, Pos)], tuning: Tuning) -> Vec<Option<u32>> {
    Buffers::new(tuning).distances(grid, pairs)
}

/// The same by the index alone, and on one thread. Only if that does not fit does it search.
pub fn indexed(grid: &Grid, pairs: &[(Pos, Pos)], tuning: Tuning) -> Vec<Option<u32>> {
    let mut list = List { grid, pairs, answers: Vec::new() };
    if list.by_index(tuning.without(THREADS), u64::MAX).is_err() {
        list.search_until(&mut Router::new(tuning), |_| false);
    }
    list.answers
}

impl Buffers {
    /// Nothing built yet.
    pub fn new(tuning: Tuning) -> Self {
        let (router, price) = (Router::new(tuning), Price::new(tuning.level));
        Self { tuning, router, price, fields: Fields::default() }
    }

    /// See [`distances`].
    pub fn distances(&mut self, grid: &Grid, pairs: &[(Pos, Pos)]) -> Vec<Option<u32>> {
        let Self { tuning, router, price, fields } = self;
        let mut list = List { grid, pairs, answers: Vec::with_capacity(pairs.len()) };
        let preparation = LazyCell::new(|| Preparation::cheapest(grid, pairs, price, *tuning));
        list.search_until(router, |spent| spent > Price::least(grid) && spent > preparation.cost);
        if list.rest().is_empty() {
            return list.answers;
        }
        router.spent += preparation.cost;
        if let Some(ends) = &preparation.shared_ends {
            list.by_fields(ends, fields, price.shape(grid), *tuning);
        }
        // The index may turn out to be far dearer than it looked. Then the rule applies again.
        let mut budget = 0;
        while !list.rest().is_empty()
            && let Err(TooDear(cost)) = list.by_index(*tuning, budget)
        {
            list.search_until(router, |spent| spent > cost);
            budget = cost;
        }
        list.answers
    }

    /// For every cell in reading order, the steps from the nearest of `sources`, or [`NO_WAY`].
    pub fn field(&mut self, grid: &Grid, sources: &[Pos]) -> &[u32] {
        self.fields.from(grid, self.price.shape(grid), self.tuning, sources)
    }
}

/// The pairs, and the answers to the first few.
struct List<'a> {
    grid: &'a Grid,
    pairs: &'a [(Pos, Pos)],
    answers: Vec<Option<u32>>,
}

impl<'a> List<'a> {
    fn rest(&self) -> &'a [(Pos, Pos)] {
        &self.pairs[self.answers.len()..]
    }

    /// Searches until the nanoseconds spent are `enough`. It makes no search if easy ones would be.
    fn search_until(&mut self, router: &mut Router, enough: impl Fn(u64) -> bool) {
        let before = router.spent;
        if !easy_costs(self.grid, self.rest()).any(&enough) {
            while let Some(&(from, to)) = self.rest().first()
                && !enough(router.spent - before)
            {
                self.answers.push(router.distance(self.grid, from, to));
            }
        }
    }

    /// Answers the rest, each of which has one of `ends`.
    fn by_fields(&mut self, ends: &[Pos], fields: &mut Fields, shape: Shape, tuning: Tuning) {
        let (rest, known, size) = (self.rest(), self.answers.len(), self.grid.size());
        tuning.note(SHARED_ENDS, rest.len() as u64, true);
        self.answers.resize(self.pairs.len(), None);
        for &end in ends {
            let field = fields.from(self.grid, shape, tuning, &[end]);
            for (&(from, to), answer) in rest.iter().zip(&mut self.answers[known..]) {
                if from == end || to == end {
                    *answer = way(field[size.index(if from == end { to } else { from })]);
                }
            }
        }
    }

    /// Answers the rest, unless that turns out to cost over `budget` nanoseconds more than it should.
    fn by_index(&mut self, tuning: Tuning, budget: u64) -> Result<(), TooDear> {
        if !tuning.allows(INDEX) {
            return Err(TooDear(u64::MAX));
        }
        let steps = list::distances(self.grid, self.rest(), tuning, budget);
        tuning.note(INDEX, self.grid.size().cells() as u64, steps.is_ok());
        self.answers.extend(steps?.into_iter().map(way));
        Ok(())
    }
}

fn way(steps: u32) -> Option<u32> {
    (steps != NO_WAY).then_some(steps)
}

/// What the first pair, the first two and so on would cost if every search were easy.
fn easy_costs(grid: &Grid, pairs: &[(Pos, Pos)]) -> impl Iterator<Item = u64> {
    pairs.iter().scan(0, |cost, &(from, to)| {
        let steps = if has_path_with_one_corner(grid, from, to) { 0 } else { from.manhattan(to) };
        *cost += SEARCH_CALL + EASY_STEP * u64::from(steps);
        Some(*cost)
    })
}

/// Work that answers all the pairs without a search for each.
struct Preparation {
    /// Its nanoseconds.
    cost: u64,
    /// The cells to make fields from, or `None` for the index.
    shared_ends: Option<Vec<Pos>>,
}

impl Preparation {
    fn cheapest(grid: &Grid, pairs: &[(Pos, Pos)], price: &Price, tuning: Tuning) -> Self {
        // Each field also takes a pass over the pairs, at about a nanosecond each.
        let field = Fields::cost(grid, price.shape(grid)) + pairs.len() as u64;
        let most = if tuning.allows(SHARED_ENDS) { (price.of(grid) / field) as usize } else { 0 };
        let goals = distinct(pairs.iter().map(|pair| pair.1), most);
        let starts = distinct(pairs.iter().map(|pair| pair.0), most);
        let shared_ends = goals.into_iter().chain(starts).min_by_key(Vec::len);
        let cost = shared_ends.as_ref().map_or(price.of(grid), |ends| ends.len() as u64 * field);
        Self { cost, shared_ends }
    }
}

/// The different `cells`, unless they are more than `most`.
fn distinct(cells: impl Iterator<Item = Pos>, most: usize) -> Option<Vec<Pos>> {
    let mut found = Vec::new();
    for cell in cells {
        if let Err(at) = found.binary_search(&cell) {
            (found.len() < most).then(|| found.insert(at, cell))?;
        }
    }
    Some(found)
}
