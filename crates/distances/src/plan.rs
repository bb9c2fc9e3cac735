//! Chooses how to answer a list of pairs: a search for each, a field for each end that many share, or
//! the index.
//!
//! What searches cost is known only by running them, so they go first, and go on only while the rest,
//! at the same rate, would cost less than the index. What the index costs is guessed from a sample of
//! the map, and guessed again, better, once its first and cheaper half is built. The searches get a
//! turn before each half. So a wrong guess costs a small share of whichever method wins.

use gridbench_grid::Pos;

use crate::batch::{Batch, PENDING, Threads};
use crate::searches::{Rival, Searches, Tally};
use crate::{Searcher, shared_ends};

/// Work that costs less than this is done before other threads could help.
const LEAST_PARALLEL_COST: u64 = 300_000;

/// Whether work of this cost should go to the current pool. A pool of one thread only adds the
/// hand-over, for a caller outside it.
pub fn is_worth_threads(cost: u64) -> bool {
    cost > LEAST_PARALLEL_COST && rayon::current_num_threads() > 1
}

pub(crate) fn distances(searcher: &mut Searcher, pairs: &[(Pos, Pos)]) -> Vec<Option<u32>> {
    let mut answers = vec![PENDING; pairs.len()];
    let mut searches = Searches::new(pairs, &mut answers);
    if searcher.index.is_none() {
        let cost = searcher.index_cost(pairs.len());
        if answer_for_less(searcher, &mut searches, cost) {
            return answers;
        }
    }
    let cost = searcher.rest_of_index_cost(searches.tally.left as usize);
    let index = searcher.index.take().expect("its cost was asked for");
    if !answer_for_less(searcher, &mut searches, cost) {
        let threads = if is_worth_threads(cost) { Threads::Pool } else { Threads::One };
        index.answer(&mut Batch::pending(pairs, &mut answers), threads);
    }
    answers
}

/// Answers pairs without the index while that looks cheaper than `cost`. True if none is left.
fn answer_for_less(searcher: &mut Searcher, searches: &mut Searches, cost: u64) -> bool {
    let (rival, field) =
        (Rival { cost, hard_search: searcher.hard_search_cost() }, searcher.field_cost());
    // A sample first, to learn what a field would save.
    let mut is_cheaper = searches.run(searcher, rival, |tally| tally.spent > field / 8);
    let (mean, left) = (searches.tally.mean(), searches.tally.left);
    let otherwise = cost.min(mean * left);
    if otherwise > 2 * field + shared_ends::least_saving(searches.pairs.len()) {
        let least = field / mean;
        let ends = shared_ends::worth_a_field(searches.pairs, searches.answers, least, |ends| {
            // Both sides are guesses, and fields are worth the risk only where they win by far.
            3 * (ends * field + left * shared_ends::pair_cost(ends)) < 2 * otherwise
        });
        let served: u64 = ends.iter().map(|end| end.pairs.len() as u64).sum();
        if served > 0 && ends.len() as u64 * field + (left - served) * mean < cost {
            shared_ends::answer(searcher, &ends, searches.pairs, searches.answers);
            searches.tally.left -= served;
            is_cheaper = true;
        }
    }
    let is_long = |tally: &Tally| tally.left > 1 && is_worth_threads(tally.mean() * tally.left);
    if is_cheaper && searches.run(searcher, rival, is_long) {
        searches.run_on_pool(searcher, rival);
    }
    searches.tally.left == 0
}
