//! Chooses how to answer a list of pairs: a search for each, a field for each end that many share, or
//! the index.
//!
//! What searches cost is known only by running them, so they go first, in a scattered order that makes
//! the first few a fair sample. They go on only while the rest, at the same rate, would cost less than
//! the index. What the index costs is known in steps, each dearer and more exact than the last: from
//! the size of the map, from a few counts, and from its graph. The searches get another turn before
//! each step. So a wrong guess costs a small share of whichever method wins.

use std::sync::Mutex;

use gridbench_grid::Pos;
use gridbench_grid::search::router::Router;
use rayon::prelude::*;

use crate::batch::{Batch, PENDING, Threads};
use crate::index::{self, Index};
use crate::{Searcher, shared_ends};

/// Searches may overrun their share by this part of the index's cost, so that one dear search at the
/// start does not decide.
const SLACK: u64 = 24;
/// The pairs are searched in about this many chunks.
const CHUNKS: usize = 256;
/// Work that costs less than this is done before other threads could help.
pub const LEAST_PARALLEL_COST: u64 = 400_000;

pub(crate) fn distances(
    searcher: &mut Searcher,
    pairs: &[(Pos, Pos)],
    threads: Threads,
) -> Vec<Option<u32>> {
    let (grid, level) = (searcher.grid, searcher.level);
    let mut answers = vec![PENDING; pairs.len()];
    let mut plan = Plan {
        pairs,
        answers: &mut answers,
        threads,
        tally: Tally::new(pairs.len()),
        may_share_ends: true,
    };
    if plan.search(searcher, index::least_cost(grid.size(), pairs.len()), false) || {
        let cost = searcher.index_cost(plan.tally.left as usize);
        plan.settle(searcher, cost)
    } {
        return answers;
    }
    let index = Index::new(grid, level);
    let cost = index.cost(plan.tally.left as usize);
    if !plan.settle(searcher, cost) {
        let threads = if cost < LEAST_PARALLEL_COST { Threads::One } else { threads };
        index.answer(&mut Batch::pending(pairs, &mut answers), threads);
    }
    answers
}

struct Plan<'a> {
    pairs: &'a [(Pos, Pos)],
    answers: &'a mut [Option<u32>],
    threads: Threads,
    tally: Tally,
    may_share_ends: bool,
}

/// The searches so far.
#[derive(Clone, Copy)]
struct Tally {
    done: u64,
    left: u64,
    /// What those that are done cost.
    spent: u64,
    /// What the last one that gave up cost.
    unfinished: u64,
}

impl Tally {
    fn new(pairs: usize) -> Self {
        Self { done: 0, left: pairs as u64, spent: 0, unfinished: 0 }
    }

    fn add(&mut self, done: u64, spent: u64) {
        (self.done, self.left, self.spent) =
            (self.done + done, self.left - done, self.spent + spent);
    }

    /// What a search costs on average.
    fn mean(&self) -> u64 {
        (self.spent + self.unfinished) / (self.done + u64::from(self.unfinished > 0)).max(1)
    }

    /// What the next search may cost, if the rest are to cost no more than `rival`.
    fn budget(&self, rival: u64) -> u64 {
        let share = (rival / self.left).saturating_mul(self.done + 1);
        share.saturating_add(rival / SLACK).saturating_sub(self.spent).min(rival)
    }
}

impl Plan<'_> {
    /// Answers all the pairs without the index, if that costs less than `rival`.
    fn settle(&mut self, searcher: &mut Searcher, rival: u64) -> bool {
        let field = searcher.field_cost();
        // A sample first, to learn what a field would save.
        if self.search(searcher, rival.min(field * SLACK / 4), false) {
            return true;
        }
        let (mean, left) = (self.tally.mean(), self.tally.left);
        if self.may_share_ends && rival.min(mean * left) > 2 * field {
            let ends = shared_ends::worth_a_field(self.pairs, self.answers, field / mean);
            let served: u64 = ends.iter().map(|end| end.pairs.len() as u64).sum();
            self.may_share_ends = !ends.is_empty();
            if self.may_share_ends && ends.len() as u64 * field + (left - served) * mean < rival {
                shared_ends::answer(searcher, &ends, self.pairs, self.answers);
                self.tally.left -= served;
            }
        }
        self.search(searcher, rival, self.threads == Threads::Pool)
    }

    /// Searches while the rest would cost less than `rival`. True if no pair is left.
    fn search(&mut self, searcher: &mut Searcher, rival: u64, may_use_pool: bool) -> bool {
        if self.tally.left == 0 || self.tally.budget(rival) <= self.tally.unfinished {
            return self.tally.left == 0;
        }
        let size = self.pairs.len().div_ceil(CHUNKS);
        let mut chunks: Vec<_> =
            self.pairs.chunks(size).zip(self.answers.chunks_mut(size)).map(Some).collect();
        let order = (0..chunks.len().next_power_of_two()).map(usize::reverse_bits);
        let shift = chunks.len().next_power_of_two().leading_zeros() + 1;
        let chunks = order.filter_map(|at| chunks.get_mut(at.unbounded_shr(shift))?.take());
        let shared = Mutex::new(Shared { chunks, tally: self.tally, has_given_up: false });
        let is_long = |tally: &Tally| {
            may_use_pool && tally.left > 1 && tally.mean() * tally.left > LEAST_PARALLEL_COST
        };
        let (grid, level) = (searcher.grid, searcher.level);
        if !work(&shared, &mut searcher.router, rival, is_long) {
            let others = (1..rayon::current_num_threads()).into_par_iter();
            rayon::join(
                || work(&shared, &mut searcher.router, rival, |_| false),
                || {
                    others.for_each(|_| {
                        _ = work(&shared, &mut Router::new(grid, level), rival, |_| false)
                    })
                },
            );
        }
        self.tally = shared.into_inner().expect("no search panics").tally;
        self.tally.left == 0
    }
}

/// What the threads share.
struct Shared<I> {
    chunks: I,
    tally: Tally,
    has_given_up: bool,
}

/// Takes chunks until none is left or a search gives up. False if it was told to `pause` first.
fn work<'a>(
    shared: &Mutex<Shared<impl Iterator<Item = (&'a [(Pos, Pos)], &'a mut [Option<u32>])>>>,
    router: &mut Router,
    rival: u64,
    pause: impl Fn(&Tally) -> bool,
) -> bool {
    let lock = || shared.lock().expect("no search panics");
    let mut guard = lock();
    while !guard.has_given_up {
        if pause(&guard.tally) {
            return false;
        }
        let Some((pairs, answers)) = guard.chunks.next() else { break };
        let (before, mut unfinished) = (guard.tally, None);
        drop(guard);
        let mut tally = before;
        for (&(from, to), answer) in
            pairs.iter().zip(answers).filter(|(_, answer)| **answer == PENDING)
        {
            let start = router.spent();
            let Ok(steps) = router.distance_within(from, to, tally.budget(rival)) else {
                unfinished = Some(router.spent() - start);
                break;
            };
            *answer = steps;
            tally.add(1, router.spent() - start);
        }
        guard = lock();
        guard.tally.add(tally.done - before.done, tally.spent - before.spent);
        guard.tally.unfinished =
            unfinished.unwrap_or(if guard.has_given_up { guard.tally.unfinished } else { 0 });
        guard.has_given_up |= unfinished.is_some();
    }
    true
}
