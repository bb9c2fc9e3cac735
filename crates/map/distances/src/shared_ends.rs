//! Pairs that share an end are all read off one field from that end.

use gridbench_grid::Pos;
use gridbench_search::cost;
use gridbench_search::methods::SHARED_ENDS;

use crate::batch::PENDING;
use crate::{NO_WAY, Searcher};

/// Shared ends are looked for in a sample of one pair in this many.
const PAIRS_A_SAMPLE: usize = 32;
/// A short list is sampled more densely, so that the sample has at least this many pairs.
const LEAST_SAMPLE: usize = 128;
/// An end that is in the sample fewer times than this may be there by chance.
const LEAST_REPEATS: usize = 3;

/// A cell, and about how many pairs have it as an end.
#[derive(Clone, Copy)]
pub(crate) struct SharedEnd {
    pos: Pos,
    pub(crate) pairs: u64,
}

fn sample_step(pairs: usize) -> usize {
    (pairs / LEAST_SAMPLE).clamp(1, PAIRS_A_SAMPLE)
}

/// What [`find`] costs for a list of `pairs` pairs, in nanoseconds.
pub(crate) fn cost_of_finding(pairs: usize) -> u64 {
    cost::SAMPLED_PAIR * (pairs / sample_step(pairs)) as u64
}

/// The ends that repeat in a sample of `pairs`, in reading order.
pub(crate) fn find(pairs: &[(Pos, Pos)]) -> Vec<SharedEnd> {
    let step = sample_step(pairs.len());
    // The offset varies, or a list with a period could hide an end.
    let sample = pairs.chunks_exact(step).enumerate().map(|(at, pairs)| pairs[at % step]);
    let mut sample: Vec<_> = sample.flat_map(<[Pos; 2]>::from).collect();
    sample.sort_unstable();
    let repeated = sample.chunk_by(Pos::eq).filter(|same| same.len() >= LEAST_REPEATS);
    repeated.map(|same| SharedEnd { pos: same[0], pairs: (same.len() * step) as u64 }).collect()
}

/// Answers the pending pairs that have one of `ends`, and gives their number.
pub(crate) fn answer(
    searcher: &mut Searcher,
    ends: &[SharedEnd],
    pairs: &[(Pos, Pos)],
    answers: &mut [Option<u32>],
) -> u64 {
    // A pair with two shared ends goes to the one that more pairs have.
    let mut served = vec![Vec::new(); ends.len()];
    for (at, &(from, to)) in pairs.iter().enumerate().filter(|&(at, _)| answers[at] == PENDING) {
        let found = [from, to].map(|pos| ends.binary_search_by_key(&pos, |end| end.pos).ok());
        if let Some(end) = found.into_iter().flatten().max_by_key(|&end| (ends[end].pairs, end)) {
            served[end].push(at as u32);
        }
    }
    let (size, tuning) = (searcher.grid.size(), searcher.tuning());
    for (end, served) in ends.iter().zip(&served).filter(|(_, served)| !served.is_empty()) {
        tuning.note(SHARED_ENDS, served.len() as u64, true);
        let field = searcher.field(&[end.pos]);
        for &at in served {
            let (from, to) = pairs[at as usize];
            let steps = field[size.index(if from == end.pos { to } else { from })];
            answers[at as usize] = (steps != NO_WAY).then_some(steps);
        }
    }
    served.iter().map(|it| it.len() as u64).sum()
}
