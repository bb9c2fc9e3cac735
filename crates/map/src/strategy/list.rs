//! Answers a list of distances on a four-way map.
//!
//! Pairs are searched one by one until a method that answers them all is cheaper. If the pairs
//! share a few ends, that method is a field from each of those ends. Otherwise it is the index.

use std::cell::LazyCell;

use gridbench_grid::tuning::{Method, Tuning};
use gridbench_grid::{Grid, Pos, Size, work};
use gridbench_index::NO_WAY;
use gridbench_index::list::{self, Refusal, Windows};
use gridbench_search::methods::*;
use gridbench_search::shape::Shape;

use super::budget::{Budget, Nanos};
use super::buffers::Buffers;
use super::costs;
use super::field::Fields;

/// The methods that [`distances`] may use.
pub const METHODS: &[&Method] =
    &[CORNER, DIVE, FLOOD, SHARED_ENDS, RAMPS, INDEX, RUN_TREES, TABLE, THREADS];

type Pair = (Pos, Pos);
/// The steps of each pair, or `None` where there is no way.
type Distances = Vec<Option<u32>>;

/// Returns the distance of each pair of open cells, and keeps nothing for a later list. A long list
/// takes threads from the current `rayon` pool.
pub fn distances(grid: &Grid, pairs: &[Pair], tuning: Tuning) -> Distances {
    Buffers::new(tuning).distances(grid, pairs)
}

/// Returns the same distances from the index alone, on one thread. It searches only if the index
/// does not fit in memory.
pub fn indexed(grid: &Grid, pairs: &[Pair], tuning: Tuning) -> Distances {
    by_index(grid, pairs, tuning.without(THREADS), Windows::Many)
        .unwrap_or_else(|_| Buffers::new(tuning).by_searches(grid, pairs))
}

impl Buffers {
    /// See [`distances`]. An index is built with only the parts that this list needs.
    pub fn distances(&mut self, grid: &Grid, pairs: &[Pair]) -> Distances {
        let nothing_paid = &mut Budget::new(0);
        if let Some(answers) =
            self.distances_unless_index_pays(grid, pairs, costs::list_index, nothing_paid)
        {
            return answers;
        }
        let answers = match by_index(grid, pairs, self.tuning, Windows::One) {
            Ok(answers) => Some(answers),
            Err(Refusal::TooLarge) => None,
            // The labels are far longer than estimated, so the rule applies again at the new price.
            Err(Refusal::NeedsWindows { label_blocks, queries }) => {
                let price = costs::windows(label_blocks, queries);
                Budget::new(price)
                    .search_list(
                        pairs,
                        || price,
                        |from, to, limit| self.router.priced(grid, from, to, limit),
                    )
                    .or_else(|| by_index(grid, pairs, self.tuning, Windows::Many).ok())
            }
        };
        answers.unwrap_or_else(|| self.by_searches(grid, pairs))
    }

    /// Answers `pairs` by searches or by fields, or returns `None` if building the index is
    /// cheaper. `index_budget` holds what earlier questions have spent towards the index, and gets
    /// this list's cost too.
    pub fn distances_unless_index_pays(
        &mut self,
        grid: &Grid,
        pairs: &[Pair],
        index_price: fn(Size, Shape) -> Nanos,
        index_budget: &mut Budget,
    ) -> Option<Distances> {
        let (tuning, Self { router, fields, shape, .. }) = (self.tuning, self);
        let (size, paid) = (grid.size(), index_budget.spent);
        let alternative = LazyCell::new(|| {
            let shape = shape.get(grid, tuning);
            // Each field also takes a pass over the pairs, at about a nanosecond per pair.
            let field = Fields::cost(size, shape) + pairs.len() as Nanos;
            Alternative::cheapest(
                pairs,
                index_price(size, shape).saturating_sub(paid),
                field,
                tuning,
            )
        });
        let mut budget = Budget::new(costs::least_index(size).saturating_sub(paid));
        let searched = budget.search_list(
            pairs,
            || alternative.price,
            |from, to, limit| router.priced(grid, from, to, limit),
        );
        index_budget.spend(budget.spent);
        if searched.is_some() {
            return searched;
        }

        let shared_ends = alternative.shared_ends.as_ref()?;
        index_budget.spend(alternative.price);
        tuning.note(SHARED_ENDS, pairs.len() as u64, true);
        let mut answers = vec![None; pairs.len()];
        for &end in shared_ends {
            let field = fields.from(grid, shape.get(grid, tuning), tuning, &[end]);
            for (&(from, to), answer) in pairs.iter().zip(&mut answers) {
                if from == end || to == end {
                    *answer = unless_no_way(field[size.index(if from == end { to } else { from })]);
                }
            }
        }
        Some(answers)
    }

    fn by_searches(&mut self, grid: &Grid, pairs: &[Pair]) -> Distances {
        pairs.iter().map(|&(from, to)| self.router.distance(grid, from, to)).collect()
    }
}

fn by_index(
    grid: &Grid,
    pairs: &[Pair],
    tuning: Tuning,
    windows: Windows,
) -> Result<Distances, Refusal> {
    if !tuning.allows(INDEX) {
        return Err(Refusal::TooLarge);
    }
    let steps = list::distances(grid, pairs, tuning, windows);
    tuning.note(INDEX, grid.size().cells() as u64, steps.is_ok());
    work::report_pass();
    Ok(steps?.into_iter().map(unless_no_way).collect())
}

/// Converts a distance from the index or from a field, which uses `NO_WAY` in place of `None`.
#[inline]
pub fn unless_no_way(steps: u32) -> Option<u32> {
    (steps != NO_WAY).then_some(steps)
}

/// A way to answer all the pairs without a search for each.
struct Alternative {
    price: Nanos,
    /// The cells to make fields from, or `None` if the index is cheaper.
    shared_ends: Option<Vec<Pos>>,
}

impl Alternative {
    fn cheapest(pairs: &[Pair], index: Nanos, field: Nanos, tuning: Tuning) -> Self {
        let most = if tuning.allows(SHARED_ENDS) { (index / field) as usize } else { 0 };
        let goals = distinct(pairs.iter().map(|pair| pair.1), most);
        let starts = distinct(pairs.iter().map(|pair| pair.0), most);
        let shared_ends = goals.into_iter().chain(starts).min_by_key(Vec::len);
        let price = shared_ends.as_ref().map_or(index, |ends| ends.len() as Nanos * field);
        Self { price, shared_ends }
    }
}

/// Returns `cells` without repeats, or `None` if there are more than `most` different ones.
fn distinct(cells: impl Iterator<Item = Pos>, most: usize) -> Option<Vec<Pos>> {
    let mut found = Vec::new();
    for cell in cells {
        if let Err(place) = found.binary_search(&cell) {
            if found.len() == most {
                return None;
            }
            found.insert(place, cell);
        }
    }
    Some(found)
}
