//! Pairs that share an end are all read off one field from that end.

use gridbench_grid::Pos;

use crate::Searcher;
use crate::batch::PENDING;

/// Ends are looked for in a sample: one pair in this many, but no fewer pairs than the second.
const SAMPLE: (usize, usize) = (32, 128);
/// A cell, and the pending pairs that its field would answer.
pub(crate) struct SharedEnd {
    pos: Pos,
    pub(crate) pairs: Vec<u32>,
}

/// What sorting one pair of the sample costs.
const SAMPLED_COST: u64 = 50;

fn sample_step(pairs: usize) -> usize {
    (pairs / SAMPLE.1).clamp(1, SAMPLE.0)
}

/// What fields must be able to save, for a look at so many pairs to be a small risk.
pub(crate) fn least_saving(pairs: usize) -> u64 {
    12 * SAMPLED_COST * (pairs / sample_step(pairs)) as u64
}

/// What it costs to find a pair's own among so many `ends`, and to read its answer.
pub(crate) fn pair_cost(ends: u64) -> u64 {
    10 + 12 * u64::from(ends.max(1).ilog2())
}

/// Ends that have more than `least` pending pairs each. No pair is in two of them. There are none
/// unless the number that the sample shows `can_pay`.
pub(crate) fn worth_a_field(
    pairs: &[(Pos, Pos)],
    answers: &[Option<u32>],
    least: u64,
    can_pay: impl Fn(u64) -> bool,
) -> Vec<SharedEnd> {
    let step = sample_step(pairs.len());
    // The offset varies, or a list with a period could hide an end.
    let sample = pairs.chunks_exact(step).enumerate().map(|(at, pairs)| pairs[at % step]);
    let mut sample: Vec<_> = sample.flat_map(<[Pos; 2]>::from).collect();
    sample.sort_unstable();
    let frequent = sample
        .chunk_by(Pos::eq)
        .filter(|same| same.len() > 2 && (same.len() * step) as u64 > least / 2);
    let (mut ends, counts): (Vec<_>, Vec<_>) =
        frequent.map(|same| (SharedEnd { pos: same[0], pairs: Vec::new() }, same.len())).unzip();
    if ends.is_empty() || !can_pay(ends.len() as u64) {
        return Vec::new();
    }
    for ((&(from, to), _), at) in
        pairs.iter().zip(answers).zip(0..).filter(|((_, answer), _)| **answer == PENDING)
    {
        let found = [from, to].map(|pos| ends.binary_search_by_key(&pos, |end| end.pos).ok());
        if let Some(end) = found.into_iter().flatten().max_by_key(|&end| (counts[end], end)) {
            ends[end].pairs.push(at);
        }
    }
    ends.retain(|end| end.pairs.len() as u64 > least);
    ends
}

pub(crate) fn answer(
    searcher: &mut Searcher,
    ends: &[SharedEnd],
    pairs: &[(Pos, Pos)],
    answers: &mut [Option<u32>],
) {
    let size = searcher.grid.size();
    for end in ends {
        let field = searcher.field(&[end.pos]);
        for &at in &end.pairs {
            let (from, to) = pairs[at as usize];
            let steps = field[size.index(if from == end.pos { to } else { from })];
            answers[at as usize] = (steps != u32::MAX).then_some(steps);
        }
    }
}
