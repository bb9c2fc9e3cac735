//! The work of one solve: its searches, and the cells that they reach.
//!
//! A solver gets faster by doing less work, or by taking less time for a cell. These counts tell
//! the two apart. Solvers report through `gridbench_grid::work`.
//!
//! What a search reaches depends on its kind:
//!
//! - A breadth-first search, with a queue or with bits, reaches every cell that it has marked when
//!   it stops. A search from both ends counts as two.
//! - Dijkstra's algorithm, A*, Hadlock's search and sweeps over tiles reach every cell that they
//!   have given a distance or have marked.
//! - Jumps between corners reach only the cells at which they stop, and not those that they scan on
//!   the way.
//! - Building an index, or walking a tree, reaches every open cell once. That counts as one search,
//!   without a source.
//! - A formula, or a look-up in an index, reaches nothing. Its time still counts.
//!
//! Counting gives up on bit-parallel searches that stop early and reach over a billion cells in
//! all. The work of that solve is then unknown, as is that of an outside process.

mod replay;

use std::sync::{Arc, Mutex, PoisonError};

use gridbench_core::work::{self, Search};
use gridbench_core::{Pos, SimdLevel, Step};
use rayon::ThreadPoolBuilder;

use self::replay::Replay;
use crate::{AnyAnswer, AnyInput, AnyVariant, STACK_BYTES};

/// Counting gives up once it has replayed this many cells, which takes some seconds. A bit-parallel
/// solver can reach cells a hundred times faster than they can be replayed.
const MOST_REPLAYED_CELLS: u64 = 1 << 30;

/// What the searches of one solve add up to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// How many searches there were.
    pub searches: u64,
    /// The cells that they reached, summed over the searches.
    pub cells: u64,
}

/// A solve that was recorded.
pub struct Recorded {
    /// Its answer.
    pub answer: AnyAnswer,
    /// Its work, unless the variant does not report any, or there was too much to count.
    pub work: Option<Work>,
    /// The methods that it ran, if it chooses among methods.
    pub methods: Option<Vec<Step>>,
}

/// Sees every cell that a solve reaches.
pub trait Watcher: Send + 'static {
    /// Whether it needs the cells of each search in the order in which they were reached.
    fn needs_order(&self) -> bool;
    /// A search begins. A pass over the whole map has no source.
    fn begin(&mut self, source: Option<Pos>);
    /// The search reaches `cells`. An outside variant may name cells that are off the map.
    fn reach(&mut self, cells: &[Pos]);
}

impl AnyVariant {
    /// Solves `input`, and counts the work. Returns `None` if it does not take the input.
    pub fn record(&self, input: &AnyInput, level: SimdLevel) -> Option<Recorded> {
        self.record_on(rayon::current_num_threads(), input, level, None)
    }

    /// As [`record`](Self::record), and shows every cell to `watcher`. The solve gets one thread, so
    /// that its searches come in the same order every time.
    pub fn watch(
        &self,
        input: &AnyInput,
        level: SimdLevel,
        watcher: Arc<Mutex<dyn Watcher>>,
    ) -> Option<Recorded> {
        self.record_on(1, input, level, Some(watcher))
    }

    fn record_on(
        &self,
        threads: usize,
        input: &AnyInput,
        level: SimdLevel,
        watcher: Option<Arc<Mutex<dyn Watcher>>>,
    ) -> Option<Recorded> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
        let pool = pool.build().expect("a thread can be started");
        // An outside variant may run our kernels on maps of its own, so only its own reports count.
        if self.is_built_in {
            pool.broadcast(|_| work::hear_kernels_on_this_thread());
        }
        let total = Arc::new(Mutex::new(Some(Work::default())));
        let (mut counter, shared) = (Counter::new(input, watcher), total.clone());
        let listener = move |search: Search<'_>| {
            let mut total = shared.lock().unwrap_or_else(PoisonError::into_inner);
            *total = total.and_then(|Work { searches, cells }| {
                Some(Work { searches: searches + 1, cells: cells + counter.cells_of(search)? })
            });
        };
        let solve = || match self.explain(input, level) {
            Some((answer, steps)) => Some((answer, Some(steps))),
            None => Some((self.solve(input, level)?, None)),
        };
        let (answer, methods) = work::record(Box::new(listener), || pool.install(solve))?;
        let work = *total.lock().unwrap_or_else(PoisonError::into_inner);
        let work = work.filter(|work| self.is_built_in || work.searches > 0);
        Some(Recorded { answer, work, methods })
    }
}

/// Turns reports into cells.
struct Counter {
    input: AnyInput,
    replay: Replay,
    watcher: Option<Arc<Mutex<dyn Watcher>>>,
}

impl Counter {
    fn new(input: &AnyInput, watcher: Option<Arc<Mutex<dyn Watcher>>>) -> Self {
        Self { input: input.clone(), replay: Replay::default(), watcher }
    }

    /// Returns the number of cells that `search` reached, unless counting has been given up.
    fn cells_of(&mut self, search: Search<'_>) -> Option<u64> {
        if self.replay.cells > MOST_REPLAYED_CELLS {
            return None;
        }
        let grid = || (self.input.problem.grid)(&self.input);
        let Some(watcher) = &self.watcher else {
            return Some(match search {
                Search::Cells(cells) => cells.count() as u64,
                Search::Ball { source, radius } => self.replay.count(grid()?, source, radius),
                Search::Pass => grid()?.open_count() as u64,
            });
        };
        let mut watcher = watcher.lock().unwrap_or_else(PoisonError::into_inner);
        let (source, cells): (_, &[Pos]) = match search {
            Search::Ball { source, radius } => {
                (Some(source), self.replay.ball(grid()?, source, radius))
            }
            Search::Pass => (None, &Vec::from_iter(grid()?.open_cells())),
            Search::Cells(cells) => {
                let mut cells = Vec::from_iter(cells);
                if watcher.needs_order() {
                    cells.sort_by_key(|&(number, _)| number);
                }
                let source = cells.iter().min_by_key(|&&(number, _)| number).map(|&(_, pos)| pos);
                (source, &Vec::from_iter(cells.into_iter().map(|(_, pos)| pos)))
            }
        };
        watcher.begin(source);
        watcher.reach(cells);
        Some(cells.len() as u64)
    }
}
