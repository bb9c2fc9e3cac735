//! A search for each pair, for as long as that is cheaper than a rival method.
//!
//! The pairs are taken in a scattered order, so that the first few are a fair sample even of a list
//! that is sorted by length.

use std::borrow::Cow;
use std::sync::Mutex;

use gridbench_grid::{Grid, Pos};
use gridbench_search::cost;
use gridbench_search::meter::UNLIMITED;
use gridbench_search::methods::SHARED_ENDS;
use gridbench_search::router::Router;

use crate::Searcher;
use crate::batch::{PENDING, Threads, is_worth_threads};
use crate::shared_ends::{self, SharedEnd};

/// The searches may overrun their share by `1 / SLACK` of the rival's cost, so that one slow search
/// at the start does not decide.
const SLACK: u64 = 32;
/// A search that looks hard may cost `1 / DOUBTED_SHARE` of the rival's cost. If it is hard, that
/// adds at most a quarter to the time.
const DOUBTED_SHARE: u64 = 4;
/// After this many searches, their mean cost is trusted over a single slow one.
const TRUSTED_SEARCHES: u64 = 32;
/// The pairs are dealt out in at most about this many chunks.
const CHUNKS: u64 = 256;
/// There is at most one chunk per this many nanoseconds of the rival's cost, so dealing stays
/// cheap.
const COST_A_CHUNK: u64 = 1000;
/// Work that may be wasted, such as looking for shared ends, may cost `1 / RISK` of what it could
/// save.
const RISK: u64 = 12;

/// What the searches are up against.
#[derive(Clone, Copy)]
pub struct Rival {
    /// The other method's cost in nanoseconds, however many pairs are left to it.
    pub cost: u64,
    /// The likely cost of a search that aiming does not help, in nanoseconds.
    pub hard_search: u64,
}

impl Rival {
    /// The nanoseconds that the next search may cost, when `done` searches have cost `spent` and
    /// `left` remain. Searching pays while the remaining ones would cost less than the rival.
    pub fn budget(self, done: u64, left: u64, spent: u64) -> u64 {
        if self.cost == UNLIMITED {
            return UNLIMITED;
        }
        let (share, slack) = (self.cost / left, self.cost / SLACK);
        // If hard searches would lose to the rival, a slow one is cut short early. After many easy
        // ones, a slow one counts as an exception, and may use the budget that they saved.
        let is_trusted = self.hard_search <= share || done >= TRUSTED_SEARCHES;
        let most = if is_trusted { self.cost } else { self.cost / DOUBTED_SHARE };
        share.saturating_mul(done + 1).saturating_add(slack).saturating_sub(spent).min(most)
    }
}

/// The searches so far.
#[derive(Clone, Copy)]
struct Tally {
    done: u64,
    left: u64,
    /// The nanoseconds that the finished searches cost.
    spent: u64,
    /// The nanoseconds that the search which gave up cost, or 0 if none did.
    unfinished: u64,
}

impl Tally {
    fn add(&mut self, done: u64, spent: u64) {
        (self.done, self.left, self.spent) =
            (self.done + done, self.left - done, self.spent + spent);
    }

    /// What a search costs on average.
    fn mean(&self) -> u64 {
        (self.spent + self.unfinished) / (self.done + u64::from(self.unfinished > 0)).max(1)
    }

    fn budget(&self, rival: Rival) -> u64 {
        rival.budget(self.done, self.left, self.spent)
    }

    /// Whether `ends` fields, which cost `field` each and answer about `served` pairs, beat both
    /// the searches and the `rival`. They must win by a third, since the costs are guesses.
    fn favours_fields(&self, ends: u64, served: u64, field: u64, rival: u64) -> bool {
        let searches = self.left.saturating_sub(served) * self.mean();
        let look_ups = self.left * cost::SHARED_END_STEP * u64::from(2 + ends.max(1).ilog2());
        ends > 0 && ends * field + look_ups + searches < rival.min(self.left * self.mean()) / 3 * 2
    }
}

/// A list of pairs, and the answers that searches have found so far.
pub(crate) struct Searches<'a> {
    pairs: Cow<'a, [(Pos, Pos)]>,
    pub(crate) answers: Vec<Option<u32>>,
    tally: Tally,
    /// `None` until shared ends have been looked for.
    shared_ends: Option<Vec<SharedEnd>>,
}

type Chunk<'a> = (&'a [(Pos, Pos)], &'a mut [Option<u32>]);

/// What the threads share.
struct Shared<'a> {
    /// The chunks still to search, taken from the end.
    chunks: Vec<Chunk<'a>>,
    tally: Tally,
}

impl<'a> Searches<'a> {
    pub(crate) fn new(pairs: Cow<'a, [(Pos, Pos)]>) -> Self {
        let tally = Tally { done: 0, left: pairs.len() as u64, spent: 0, unfinished: 0 };
        Self { answers: vec![PENDING; pairs.len()], pairs, tally, shared_ends: None }
    }

    /// Answers pairs while that looks cheaper than the `rival`. True if none is left.
    pub(crate) fn answer_for_less(&mut self, searcher: &mut Searcher, rival: Rival) -> bool {
        let (grid, tuning, field) = (searcher.grid, searcher.tuning(), searcher.field_cost());
        // A few searches come first, to learn what a field would save.
        let has_sample = |tally: &Tally| tally.spent > field / RISK;
        let is_cheaper = self.run(rival, |shared| {
            work(shared, grid, &mut searcher.buffers.router, rival, &has_sample)
        });
        let is_cheaper = self.use_fields(searcher, field, rival.cost) || is_cheaper;
        let is_long =
            |tally: &Tally| tally.left > 1 && is_worth_threads(tuning, tally.mean() * tally.left);
        if is_cheaper
            && self.run(rival, |shared| {
                work(shared, grid, &mut searcher.buffers.router, rival, &is_long)
            })
        {
            Threads::for_cost(tuning, UNLIMITED);
            self.run(rival, |shared| {
                rayon::scope(|scope| {
                    for _ in 1..rayon::current_num_threads() {
                        scope.spawn(|_| {
                            work(shared, grid, &mut Router::new(tuning), rival, &|_| false)
                        });
                    }
                    work(shared, grid, &mut searcher.buffers.router, rival, &|_| false);
                });
            });
        }
        self.tally.left == 0
    }

    /// Answers the pairs that share an end, if fields at the cost of `field` pay. True if they did.
    fn use_fields(&mut self, searcher: &mut Searcher, field: u64, rival: u64) -> bool {
        let (tally, finding) = (self.tally, shared_ends::cost_of_finding(self.pairs.len()));
        if !searcher.tuning().allows(SHARED_ENDS)
            || !tally.favours_fields(1, tally.left, field + RISK * finding, rival)
        {
            return false;
        }
        let found = self.shared_ends.get_or_insert_with(|| shared_ends::find(&self.pairs));
        let ends: Vec<_> =
            found.iter().copied().filter(|end| end.pairs * tally.mean() > field).collect();
        let pays = tally.favours_fields(
            ends.len() as u64,
            ends.iter().map(|end| end.pairs).sum(),
            field,
            rival,
        );
        if pays {
            found.clear();
            self.tally.left -= shared_ends::answer(searcher, &ends, &self.pairs, &mut self.answers);
        }
        pays
    }

    /// Deals the pairs out to `workers`. True if they only paused: pairs are left, and no search
    /// gave up.
    fn run(&mut self, rival: Rival, workers: impl FnOnce(&Mutex<Shared>)) -> bool {
        // A search that gave up is retried only with at least twice the budget that it used.
        if self.tally.left == 0 || self.tally.budget(rival) / 2 < self.tally.unfinished {
            return false;
        }
        let size = self.pairs.len().div_ceil((rival.cost / COST_A_CHUNK).clamp(1, CHUNKS) as usize);
        let mut chunks: Vec<_> =
            self.pairs.chunks(size).zip(self.answers.chunks_mut(size)).collect();
        for at in 1..chunks.len() {
            chunks.swap(at, ((at * 0x9E37) >> 4) % (at + 1));
        }
        let shared = Mutex::new(Shared { chunks, tally: Tally { unfinished: 0, ..self.tally } });
        workers(&shared);
        self.tally = shared.into_inner().expect("no search panics").tally;
        self.tally.left > 0 && self.tally.unfinished == 0
    }
}

/// Takes chunks until none is left, a search gives up, or it is time to `pause`.
fn work(
    shared: &Mutex<Shared>,
    grid: &Grid,
    router: &mut Router,
    rival: Rival,
    pause: &dyn Fn(&Tally) -> bool,
) {
    let lock = || shared.lock().expect("no search panics");
    let mut state = lock();
    while state.tally.unfinished == 0 && !pause(&state.tally) {
        let Some((pairs, answers)) = state.chunks.pop() else { return };
        let (before, mut tally) = (state.tally, state.tally);
        drop(state);
        for (&(from, to), answer) in pairs.iter().zip(answers).filter(|it| *it.1 == PENDING) {
            let start = router.spent();
            let Ok(steps) = router.distance_within(grid, from, to, tally.budget(rival)) else {
                tally.unfinished = (router.spent() - start).max(1);
                break;
            };
            *answer = steps;
            tally.add(1, cost::SEARCHED_PAIR + router.spent() - start);
            if pause(&tally) {
                break;
            }
        }
        state = lock();
        state.tally.add(tally.done - before.done, tally.spent - before.spent);
        state.tally.unfinished = state.tally.unfinished.max(tally.unfinished);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_gets_its_share_and_a_hard_one_is_stopped_early() {
        let rival = |hard_search| Rival { cost: 3200, hard_search };
        assert_eq!(rival(100).budget(0, 4, 0), 800 + 100);
        assert_eq!(rival(100).budget(1, 4, 1000), 2 * 800 + 100 - 1000);
        assert_eq!(rival(900).budget(0, 4, 0), 800);
        assert_eq!(rival(4000).budget(0, 1, 0), 800);
        assert_eq!(rival(900).budget(TRUSTED_SEARCHES, 4, 0), 3200);
        assert_eq!(Rival { cost: UNLIMITED, hard_search: 0 }.budget(0, 9, 9), UNLIMITED);
    }

    #[test]
    fn fields_must_beat_the_searches_and_the_rival() {
        let tally = Tally { done: 1, left: 1000, spent: 1000, unfinished: 0 };
        assert!(tally.favours_fields(2, 1000, 10_000, UNLIMITED));
        assert!(!tally.favours_fields(2, 100, 10_000, UNLIMITED), "most pairs are still searched");
        assert!(!tally.favours_fields(2, 1000, 10_000, 20_000), "the rival is as cheap");
        assert!(!tally.favours_fields(0, 1000, 10_000, UNLIMITED));
    }
}
