//! The pairs of one call, in batches that threads can share out.

use gridbench_grid::Pos;
use rayon::prelude::*;

/// The most pairs in a batch.
const BATCH: usize = 1 << 12;

/// The answer of a pair that has none yet. No path is that long.
pub(crate) const PENDING: Option<u32> = Some(u32::MAX);

/// Some pairs and their answers.
pub(crate) struct Batch<'a> {
    pub(crate) pairs: &'a [(Pos, Pos)],
    pub(crate) answers: &'a mut [Option<u32>],
    /// The pairs whose answer is not final.
    pub(crate) open: Vec<u16>,
}

impl<'a> Batch<'a> {
    /// All of `pairs`. Those whose answer is [`PENDING`] are open.
    pub(crate) fn pending(pairs: &'a [(Pos, Pos)], answers: &'a mut [Option<u32>]) -> Vec<Self> {
        let batch = |(pairs, answers): (&'a [_], &'a mut [_])| {
            let mut open: Vec<_> = (0..pairs.len() as u16).collect();
            open.retain(|&at| answers[usize::from(at)] == PENDING);
            Self { pairs, answers, open }
        };
        pairs.chunks(BATCH).zip(answers.chunks_mut(BATCH)).map(batch).collect()
    }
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
    pub(crate) fn each<T: Send>(self, jobs: &mut [T], work: impl Fn(&mut T) + Send + Sync) {
        if self == Self::Pool && jobs.len() > 1 {
            jobs.par_iter_mut().for_each(work);
        } else {
            jobs.iter_mut().for_each(work);
        }
    }
}
