//! Pick-ups from a destination that the taxi keeps coming back to.
//!
//! The taxi clears the ground around that destination, and would search all of it again each time.
//! Passengers only leave, so a ranking of them by distance stays right: the first who still waits
//! is the nearest.

use std::collections::BTreeMap;

use gridbench_map::strategy::nearest::Targets;
use gridbench_search::nearest::Found;

use crate::Pos;

/// A search is *dear* if it costs more nanoseconds than this. Only dear searches are recorded.
const DEAR_SEARCH: u64 = 1000;
/// A ranking is made after this many dear searches from one destination. It is a queue search, and
/// takes about as long as that many floods.
const SEARCHES_A_RANKING: u32 = 8;
/// A ranking holds this many passengers per visit to its destination so far. It needs spares, as
/// trips from other destinations take some of them.
const RANKED_A_VISIT: usize = 16;

/// The destinations from which a search was dear.
#[derive(Default)]
pub(super) struct Rankings(BTreeMap<Pos, Destination>);

#[derive(Default)]
struct Destination {
    visits: usize,
    /// The dear searches since its last ranking.
    searches: u32,
    /// What its searches and rankings have cost. The next ranking may cost twice that.
    spent: u64,
    /// The starts and their distances, nearest first.
    ranking: std::vec::IntoIter<(Pos, u32)>,
}

impl Rankings {
    /// Notes what a search from `taxi` has cost.
    #[inline]
    pub(super) fn note_search(&mut self, taxi: Pos, spent: u64) {
        if spent > DEAR_SEARCH {
            let destination = self.0.entry(taxi).or_default();
            destination.searches += 1;
            destination.spent += spent;
        }
    }

    /// The nearest passenger to `taxi` by its ranking, which is renewed after enough dear searches.
    /// `None` means that the caller must search.
    #[inline]
    pub(super) fn nearest(&mut self, taxi: Pos, waiting: &mut Targets) -> Found {
        let destination = self.0.get_mut(&taxi)?;
        destination.visits += 1;
        let ranked = destination.ranking.find(|&(start, _)| waiting.contains(start));
        if ranked.is_some() || destination.searches < SEARCHES_A_RANKING {
            return ranked;
        }
        let (before, count) = (waiting.spent, RANKED_A_VISIT * destination.visits);
        destination.ranking = waiting.ranked(taxi, count, 2 * destination.spent).into_iter();
        destination.searches = 0;
        destination.spent += waiting.spent - before;
        destination.ranking.next()
    }
}
