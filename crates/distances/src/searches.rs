//! A search for each pair, for as long as that is cheaper than a rival method.
//!
//! The pairs are taken in a scattered order, so that the first few are a fair sample even of a list
//! that is sorted by length.

use std::sync::Mutex;

use gridbench_grid::{Grid, Pos};
use gridbench_search::router::Router;
use rayon::prelude::*;

use crate::Searcher;
use crate::batch::PENDING;

/// Searches may overrun their share by this part of the rival's cost, so that one dear search at the
/// start does not decide.
const SLACK: u64 = 32;
/// So many searches say more of the rest than one more does.
const MANY: u64 = 32;
/// The pairs are taken in about this many chunks, at most.
const CHUNKS: u64 = 256;
/// Dealing out a chunk must be a small part of the rival's cost, which allows one for so much.
const COST_A_CHUNK: u64 = 1000;

/// What the searches are up against.
#[derive(Clone, Copy)]
pub struct Rival {
    /// What the other method costs, however many pairs are left to it.
    pub cost: u64,
    /// What a search is likely to cost once it has proved not to be short.
    pub hard_search: u64,
}

impl Rival {
    /// What the next search may cost, after `done` that cost `spent` and with `left` to go. They are
    /// worth going on with while those that are left would cost less than the rival.
    pub fn budget(self, done: u64, left: u64, spent: u64) -> u64 {
        let (share, slack) = (self.cost / left, self.cost / SLACK);
        // If hard searches would lose, one is stopped as soon as it shows, and not when it has lost.
        // After many easy ones it is an exception, and may use what they have saved.
        let most = if self.hard_search <= share || done >= MANY { self.cost } else { 2 * slack };
        share.saturating_mul(done + 1).saturating_add(slack).saturating_sub(spent).min(most)
    }
}

/// The searches so far.
#[derive(Clone, Copy)]
pub(crate) struct Tally {
    done: u64,
    pub(crate) left: u64,
    /// What those that are done cost.
    pub(crate) spent: u64,
    /// What the one that gave up cost, or 0.
    unfinished: u64,
}

impl Tally {
    fn add(&mut self, done: u64, spent: u64) {
        (self.done, self.left, self.spent) =
            (self.done + done, self.left - done, self.spent + spent);
    }

    /// What a search costs on average.
    pub(crate) fn mean(&self) -> u64 {
        (self.spent + self.unfinished) / (self.done + u64::from(self.unfinished > 0)).max(1)
    }

    fn budget(&self, rival: Rival) -> u64 {
        rival.budget(self.done, self.left, self.spent)
    }
}

pub(crate) struct Searches<'a> {
    pub(crate) pairs: &'a [(Pos, Pos)],
    pub(crate) answers: &'a mut [Option<u32>],
    pub(crate) tally: Tally,
}

type Chunk<'a> = (&'a [(Pos, Pos)], &'a mut [Option<u32>]);

/// What the threads share.
struct Shared<'a> {
    /// The next is the last.
    chunks: Vec<Chunk<'a>>,
    tally: Tally,
}

impl<'a> Searches<'a> {
    pub(crate) fn new(pairs: &'a [(Pos, Pos)], answers: &'a mut [Option<u32>]) -> Self {
        Self {
            pairs,
            answers,
            tally: Tally { done: 0, left: pairs.len() as u64, spent: 0, unfinished: 0 },
        }
    }

    /// Searches on this thread. True if it stopped for `pause`, with pairs left and not yet beaten.
    pub(crate) fn run(
        &mut self,
        searcher: &mut Searcher,
        rival: Rival,
        pause: impl Fn(&Tally) -> bool,
    ) -> bool {
        let grid = searcher.grid;
        self.share_out(rival, |shared| work(shared, grid, &mut searcher.router, rival, pause))
    }

    /// Searches on all the threads of the pool.
    pub(crate) fn run_on_pool(&mut self, searcher: &mut Searcher, rival: Rival) {
        let (grid, tuning) = (searcher.grid, searcher.tuning);
        self.share_out(rival, |shared| {
            let help = |_| work(shared, grid, &mut Router::new(tuning), rival, |_| false);
            rayon::join(
                || work(shared, grid, &mut searcher.router, rival, |_| false),
                || (1..rayon::current_num_threads()).into_par_iter().for_each(help),
            );
        });
    }

    fn share_out(&mut self, rival: Rival, run: impl FnOnce(&Mutex<Shared>)) -> bool {
        // The search that gave up is not begun again for a little more.
        if self.tally.left == 0 || self.tally.budget(rival) <= 2 * self.tally.unfinished {
            return false;
        }
        let size = self.pairs.len().div_ceil((rival.cost / COST_A_CHUNK).clamp(1, CHUNKS) as usize);
        let mut chunks: Vec<_> =
            self.pairs.chunks(size).zip(self.answers.chunks_mut(size)).collect();
        for at in 1..chunks.len() {
            chunks.swap(at, ((at * 0x9E37) >> 4) % (at + 1));
        }
        let shared = Mutex::new(Shared { chunks, tally: Tally { unfinished: 0, ..self.tally } });
        run(&shared);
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
    pause: impl Fn(&Tally) -> bool,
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
                tally.unfinished = router.spent() - start;
                break;
            };
            *answer = steps;
            tally.add(1, router.spent() - start);
            if pause(&tally) {
                break;
            }
        }
        state = lock();
        state.tally.add(tally.done - before.done, tally.spent - before.spent);
        state.tally.unfinished = state.tally.unfinished.max(tally.unfinished);
    }
}
