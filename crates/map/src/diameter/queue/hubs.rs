//! Chooses pairs of sources for an island whose balls are all small.
//!
//! Such an island is a loop, or many of them. A pair of sources settles the cells whose long paths
//! all pass one of the two. So a good source is a *hub*: a cell that many long paths pass, such as
//! a door or the end of a corridor. The choice decides the time and never the answer.

use std::collections::VecDeque;

use super::QueueSearch;
use super::order::Cell;
use crate::Pos;
use crate::diameter::Longest;

/// A hub is useful if it drops at least `1 / USEFUL_HUB` of the candidates.
const USEFUL_HUB: usize = 16;

/// Searches from a chain of hubs, each chosen for the paths that the one before does not bound.
///
/// The last search is the first link, and `farthest` is its farthest candidate. Each further link
/// takes two searches: one from a candidate, to see where its long paths go, and one from the hub
/// on them. On a plain loop, that hub is opposite the one before.
///
/// The candidate is the one farthest from the last hub. Among parallel streets that is always in
/// the outermost street, so they would be dropped one by one. After a useless hub the candidate is
/// therefore a random one, which splits them as quicksort's pivot does. A second useless hub ends
/// the chain.
///
/// Gives the farthest candidate from the last hub, if any are left.
pub(super) fn search_hubs(
    island: &mut QueueSearch<'_>,
    mut farthest: Pos,
    longest: &mut Longest,
) -> Option<Pos> {
    let mut useless_in_a_row = 0;
    while useless_in_a_row < 2 {
        island.keep_distances();
        let before = island.candidates;
        let start = if useless_in_a_row == 0 { farthest } else { random_candidate(island) };
        island.search_and_drop(start, longest)?;
        let hub = island.order.pos(find_hub(island, longest.steps));
        farthest = island.search_and_drop(hub, longest)?;
        let is_useful = before - island.candidates >= before.div_ceil(USEFUL_HUB);
        useless_in_a_row = if is_useful { 0 } else { useless_in_a_row + 1 };
    }
    Some(farthest)
}

/// 2^32 over the golden ratio. Multiplying by it scatters consecutive numbers.
const FIBONACCI_HASH: u32 = 0x9E37_79B9;

/// Returns a candidate, picked by a hash of how many there are, so that every run picks the same.
fn random_candidate(island: &QueueSearch<'_>) -> Pos {
    let fraction = (island.candidates as u32).wrapping_mul(FIBONACCI_HASH);
    let place = (u64::from(fraction) * island.candidates as u64) >> u32::BITS;
    let mut candidates = island.order.cells().filter(|&cell| island.state(cell).is_candidate());
    island.order.pos(candidates.nth(place as usize).expect("the candidates are counted"))
}

/// Returns the best hub for the paths from the last source that the kept source fails to bound:
/// those whose way through the kept source is longer than `best`. The *kept source* is the previous
/// hub, whose distances `keep_distances` has saved.
///
/// A cell's score is the number of those paths that pass it in the last search's tree, times its
/// distances from the two sources. The distances keep the hub away from both: near the last source
/// it would serve few other cells, and near the kept source it would repeat that one's bounds.
fn find_hub(island: &QueueSearch<'_>, best: u32) -> Cell {
    let source = island.order.source();
    let bounded_within = best - island.state(source).kept_distance();
    // `subtrees` holds the parent and the path count of each finished subtree. Cells come in the
    // order of their parents, so a cell's own subtrees are always at the front.
    let (mut subtrees, mut hub) = (VecDeque::new(), (-1.0, source));
    for (entry, depth) in island.order.inwards() {
        let (cell, state) = (entry.cell(), island.state(entry.cell()));
        let mut paths = u32::from(state.is_candidate() && state.kept_distance() > bounded_within);
        while let Some((_, count)) = subtrees.pop_front_if(|&mut (parent, _)| parent == cell as u32)
        {
            paths += count;
        }
        if paths == 0 {
            continue;
        }
        subtrees.push_back((island.order.parent(entry) as u32, paths));
        let score = paths as f32 * depth as f32 * state.kept_distance() as f32;
        if score > hub.0 {
            hub = (score, cell);
        }
    }
    hub.1
}
