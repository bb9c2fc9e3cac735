//! The pairs of one call, in batches that threads can share out.

use gridbench_grid::Pos;
use gridbench_grid::tuning::Tuning;
use gridbench_search::cost;
use gridbench_search::methods::THREADS;
use rayon::prelude::*;

use crate::NO_WAY;

/// The most pairs in a batch. With their answers they take 96 KiB, and stay in the L2 cache.
const BATCH: usize = 1 << 12;

/// The answer of a pair that has none yet. No path is that long.
pub(crate) const PENDING: Option<u32> = Some(u32::MAX);

/// Some pairs and their answers.
pub(crate) struct Batch<'a> {
    pub(crate) pairs: &'a [(Pos, Pos)],
    /// For an open pair, the shortest way that is known so far.
    pub(crate) answers: &'a mut [Option<u32>],
    /// The indices of the *open* pairs: those whose answer is not final.
    pub(crate) open: Vec<u16>,
    /// The pairs whose way within a piece is still to be measured.
    pub(crate) in_one_piece: Vec<u16>,
}

impl<'a> Batch<'a> {
    /// All of `pairs`, with none open.
    pub(crate) fn all(pairs: &'a [(Pos, Pos)], answers: &'a mut [Option<u32>]) -> Vec<Self> {
        let batch =
            |(pairs, answers)| Self { pairs, answers, open: Vec::new(), in_one_piece: Vec::new() };
        pairs.chunks(BATCH).zip(answers.chunks_mut(BATCH)).map(batch).collect()
    }

    /// All of `pairs`. A pair is open if its answer is [`PENDING`].
    pub(crate) fn pending(pairs: &'a [(Pos, Pos)], answers: &'a mut [Option<u32>]) -> Vec<Self> {
        let mut batches = Self::all(pairs, answers);
        for Self { answers, open, .. } in &mut batches {
            open.extend(0..answers.len() as u16);
            open.retain(|&at| answers[usize::from(at)] == PENDING);
        }
        batches
    }

    /// The open pairs of all `batches`.
    pub(crate) fn open_pairs(batches: &[Self]) -> usize {
        batches.iter().map(|batch| batch.open.len()).sum()
    }

    /// Takes `steps` for the pair `at`, if that is shorter than its answer so far.
    #[inline(always)]
    pub(crate) fn offer(&mut self, at: u16, steps: u32) {
        let answer = &mut self.answers[usize::from(at)];
        let least = answer.unwrap_or(NO_WAY).min(steps);
        *answer = (least != NO_WAY).then_some(least);
    }

    /// Closes the pairs that have a way as short as if there were no walls.
    pub(crate) fn close_direct_pairs(&mut self) {
        self.open.retain(|&at| {
            let (from, to) = self.pairs[usize::from(at)];
            self.answers[usize::from(at)] != Some(from.manhattan(to))
        });
    }
}

/// Whether work of this [cost] should go to the current pool. A pool of one thread would only add
/// the hand-over.
pub fn is_worth_threads(tuning: Tuning, cost: u64) -> bool {
    cost > cost::THREAD_HAND_OVER && tuning.allows(THREADS) && rayon::current_num_threads() > 1
}

/// Who does the work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Threads {
    /// The calling thread.
    One,
    /// The current rayon pool.
    Pool,
}

impl Threads {
    /// The pool, if it [is worth it](is_worth_threads).
    pub(crate) fn for_cost(tuning: Tuning, cost: u64) -> Self {
        if !is_worth_threads(tuning, cost) {
            return Self::One;
        }
        tuning.note(THREADS, rayon::current_num_threads() as u64, true);
        Self::Pool
    }

    /// Runs `work` on each job. It is a `dyn`, so that rayon's machinery is compiled once for a `T`.
    pub(crate) fn each<T: Send>(self, jobs: &mut [T], work: &(dyn Fn(&mut T) + Sync)) {
        if self == Self::Pool && jobs.len() > 1 {
            jobs.par_iter_mut().for_each(work);
        } else {
            jobs.iter_mut().for_each(work);
        }
    }
}
