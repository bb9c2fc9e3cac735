//! Chooses how to answer a list of pairs: a search for each, a field for each end that many share, or
//! the index.
//!
//! What searches cost is known only by running them. What the index costs is known only by building
//! it, stage by stage, and until then is guessed on the low side. So the searches get a turn before
//! each stage, and go on while the remaining pairs, at the same rate, would cost less than that
//! guess.
//! A wrong guess then costs a small share of whichever method wins.

use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos};
use gridbench_search::cost;
use gridbench_search::meter::UNLIMITED;
use gridbench_search::methods::TRANSPOSE;
use gridbench_search::shape::Shape;

use crate::batch::{Batch, PENDING, Threads};
use crate::index::list::{Index, Junctions};
use crate::searches::{Rival, Searches};
use crate::{NO_WAY, Searcher};

pub(crate) fn distances(searcher: &mut Searcher, pairs: &[(Pos, Pos)]) -> Vec<Option<u32>> {
    let (grid, tuning) = (searcher.grid, searcher.tuning());
    let mut searches = Searches::new(pairs.into());
    if searcher.index.is_none() {
        let turn = grid.size().cells() as u64 / 64 * cost::TRANSPOSED_WORD;
        if tuning.allows(TRANSPOSE) && is_upright(searcher.shape(), turn) {
            let rival = Rival { cost: turn, hard_search: UNLIMITED };
            if !searches.answer_for_less(searcher, rival) {
                searcher.buffers.has_indexed = true;
                return on_transposed(grid, tuning, pairs);
            }
        }
        let rival = Rival {
            cost: searcher.index_cost(pairs.len()),
            hard_search: searcher.hard_search_cost(),
        };
        if searches.answer_for_less(searcher, rival) {
            return searches.answers;
        }
    }
    let index = searcher.index.take().unwrap_or_else(|| Index::new(grid, tuning));
    searcher.buffers.has_indexed = true;
    let index = match index.prepared_for(pairs.len() as u64) {
        Ok(prepared) => {
            prepared.answer(pairs, &mut searches.answers);
            return searches.answers;
        }
        Err(index) => *index,
    };
    let mut answers = searches.answers;
    by_index(searcher, index, &mut Batch::pending(pairs, &mut answers), true);
    answers
}

/// The steps between the open cells of each pair, by the index alone and on one thread. Only if the
/// labels would not fit does it search.
pub fn indexed(grid: &Grid, pairs: &[(Pos, Pos)], tuning: Tuning) -> Vec<Option<u32>> {
    let tuning = tuning.without(gridbench_search::methods::THREADS);
    let (mut searcher, mut answers) = (Searcher::new(grid, tuning), vec![PENDING; pairs.len()]);
    by_index(
        &mut searcher,
        Index::new(grid, tuning),
        &mut Batch::pending(pairs, &mut answers),
        false,
    );
    answers
}

/// Whether transposing the map repays its cost of `turn` nanoseconds. Dives and the index take time
/// in proportion to the horizontal runs, so it pays where the vertical ones are far fewer.
fn is_upright(shape: Shape, turn: u64) -> bool {
    let saved_runs = shape.runs().saturating_sub(shape.vertical_runs());
    saved_runs >= shape.vertical_runs() && saved_runs * cost::RUN > 2 * turn
}

fn on_transposed(grid: &Grid, tuning: Tuning, pairs: &[(Pos, Pos)]) -> Vec<Option<u32>> {
    tuning.note(TRANSPOSE, grid.size().cells() as u64, true);
    let turn = |Pos { row, col }| Pos::new(col, row);
    let pairs: Vec<_> = pairs.iter().map(|&(from, to)| (turn(from), turn(to))).collect();
    Searcher::new(&grid.transposed(), tuning.without(TRANSPOSE)).distances(&pairs)
}

/// Builds the other stages of the index. If it `may_search`, searches get a turn before each.
fn by_index(searcher: &mut Searcher, index: Index, batches: &mut [Batch], may_search: bool) {
    let pairs = Batch::open_pairs(batches) as u64;
    let threads = Threads::for_cost(searcher.tuning(), pairs * cost::LISTED_PAIR);
    let Some(mut junctions) = index.within_pieces(batches, threads) else { return };
    let mut trunk = TrunkSearches { searches: None, off_trunk: Vec::new() };
    let mut is_searched = |junctions: &Junctions, batches: &mut [Batch], cost: u64| {
        (cost == UNLIMITED || may_search)
            && trunk.answer_for_less(searcher, junctions, batches, cost)
    };
    let pairs = Batch::open_pairs(batches) as u64;
    if is_searched(&junctions, batches, junctions.cost(pairs)) {
        return;
    }
    junctions.dissect();
    if !is_searched(&junctions, batches, junctions.cost(pairs))
        && !junctions.measure(batches, threads)
    {
        is_searched(&junctions, batches, UNLIMITED);
    }
}

/// Searches for the open pairs, each shortened to its part on the trunk.
struct TrunkSearches {
    /// `None` until the searches get their first turn.
    searches: Option<Searches<'static>>,
    off_trunk: Vec<u32>,
}

impl TrunkSearches {
    /// Goes on while that looks cheaper than labels at `cost`. True if it answered all pairs.
    fn answer_for_less(
        &mut self,
        searcher: &mut Searcher,
        junctions: &Junctions,
        batches: &mut [Batch],
        cost: u64,
    ) -> bool {
        let pairs = Batch::open_pairs(batches) as u64;
        if self.searches.is_none()
            && !is_worth_shortening(junctions.cost_of_shortening(), pairs, cost)
        {
            return false;
        }
        let searches = self.searches.get_or_insert_with(|| {
            let pairs;
            (pairs, self.off_trunk) = junctions.shortened(batches);
            Searches::new(pairs.into())
        });
        let rival = Rival { cost, hard_search: searcher.hard_search_cost() };
        if !searches.answer_for_less(searcher, rival) {
            return false;
        }
        let mut found = searches.answers.iter().zip(&self.off_trunk);
        for batch in batches {
            for (at, (on_trunk, off_trunk)) in
                std::mem::take(&mut batch.open).into_iter().zip(&mut found)
            {
                batch.offer(at, on_trunk.map_or(NO_WAY, |steps| steps + off_trunk));
            }
        }
        true
    }
}

/// Whether searches are worth a try against labels that cost `labels`: the `shortening`, plus the
/// least that `pairs` searches can cost, must be under an eighth of that.
fn is_worth_shortening(shortening: u64, pairs: u64, labels: u64) -> bool {
    shortening + pairs * cost::SEARCH_CALL < labels / 8
}

#[cfg(test)]
mod tests {
    use gridbench_grid::Size;

    use super::*;

    #[test]
    fn a_map_is_turned_if_that_halves_its_runs_and_repays_the_turn() {
        let stripes = Shape::of(&Grid::from_fn(Size::of(100, 100), |pos| pos.col % 2 == 0));
        let open = Shape::of(&Grid::from_fn(Size::of(150, 100), |_| true));
        assert!(is_upright(stripes, 100));
        assert!(!is_upright(stripes, 5000 * cost::RUN));
        assert!(!is_upright(open, 0));
    }

    #[test]
    fn searches_are_shortened_only_against_dear_labels() {
        assert!(is_worth_shortening(1000, 10, 1_000_000));
        assert!(!is_worth_shortening(500_000, 10, 1_000_000));
        assert!(!is_worth_shortening(1000, 10_000, 1_000_000));
    }
}
