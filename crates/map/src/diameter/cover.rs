//! Covers an island with balls, inside which no longer path can end.
//!
//! A *candidate* is a cell that may still end a path longer than the longest found, `best`. Both
//! ends of such a path are candidates. So if a search from `s` finds no candidate beyond `far`,
//! then for candidates `u` and `v`
//!
//! ```text
//! d(u, v)  <=  d(u, s) + d(s, v)  <=  d(u, s) + far
//! ```
//!
//! and the whole ball `d(u, s) <= best - far` can be dropped. It holds `s` at least, because `best`
//! is at least `far`. An island is *settled* once it has no candidate.
//!
//! Two sources `a` and `b` define an *ellipse*: the cells with `d(a, u) + d(u, b) <= best`. If it
//! holds all the candidates, the ways from `u` to `v` through `a` and through `b` add up to at most
//! twice `best`. One of them is then short enough, and the island is settled. Opposite corners
//! settle a rectangle in this way.
//!
//! That is all that exactness needs. The choice of sources only decides the time. They alternate:
//! the farthest candidate, which raises `best`, and then the most central cell whose ball might
//! still hold that candidate. The second choice is from Dragan, Habib and Viennot.

use gridbench_grid::tuning::Tuning;
use gridbench_search::methods::BALLS;

use super::Longest;
use super::budgets::CoverBudget;
use crate::Pos;

/// The searches between two counts of the candidates.
const ROUND: u64 = 4;

/// How much of a search is needed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// All of it, as in the first search of an island.
    Whole,
    /// From a far candidate. Its distances will locate the centre, unless it settles the island.
    Outer { best: u32 },
    /// From a central cell. Only the candidates' distances matter.
    Centre,
}

impl Role {
    /// Returns whether a search that has reached all the candidates within `level` steps may stop
    /// there.
    #[inline]
    pub(super) fn may_stop_at(self, level: u32) -> bool {
        match self {
            Self::Whole => false,
            Self::Outer { best } => 2 * level <= best,
            Self::Centre => true,
        }
    }
}

/// An island with its candidates, and the distances of the last search.
///
/// Each cell also has a *bound*: its largest distance from an outer source so far. An *outer
/// source* is one that was not chosen as a centre: the island's first source, or a farthest
/// candidate. A cell's eccentricity is at least its bound, so a cell with a low bound is likely to
/// be central.
pub(super) trait IslandSearch {
    /// Searches from `source`, and returns the largest distance that it found, which is at least
    /// that of every candidate. Returns `None` if it ran out of memory.
    fn search(&mut self, source: Pos, role: Role) -> Option<u32>;

    /// Drops the candidates in the ball of the last search, and any others that it can rule out.
    /// Returns the farthest candidate, if any are left.
    fn drop_ball(&mut self, best: u32) -> Option<Pos>;

    /// Raises each cell's bound to its distance in the last search.
    fn raise_bounds(&mut self);

    /// Returns a cell with the lowest bound, among those whose ball may hold the last source. Those
    /// are the cells whose bound and distance add up to at most `best`.
    fn centre(&mut self, best: u32) -> Option<Pos>;

    /// Returns the number of candidates.
    fn candidates(&self) -> usize;
}

/// Drops balls until the island is settled, and then returns `None`. If the `budget` runs out
/// first, it returns one of the remaining candidates. `farthest` is the last search's farthest
/// candidate.
pub(super) fn cover(
    island: &mut dyn IslandSearch,
    mut farthest: Pos,
    mut budget: CoverBudget,
    tuning: Tuning,
    longest: &mut Longest,
) -> Option<Pos> {
    if !tuning.allows(BALLS) {
        return Some(farthest);
    }
    island.raise_bounds();
    // Distances from one side alone do not tell where the middle is, so a far source comes first.
    let (mut centre, mut searches) = (None, 0);
    // Halving the candidates counts as progress. These are the counts when that last happened.
    let (mut candidates_then, mut searches_then) = (island.candidates(), 0);
    let left = loop {
        let (source, role) = match centre {
            Some(centre) => (centre, Role::Centre),
            None => (farthest, Role::Outer { best: longest.steps }),
        };
        searches += 1;
        let Some(distance) = island.search(source, role) else { break Some(farthest) };
        longest.offer(distance, || source);
        let Some(candidate) = island.drop_ball(longest.steps) else { break None };
        farthest = candidate;

        if searches % ROUND == 0 {
            let candidates = island.candidates();
            budget.spend(ROUND);
            if candidates <= candidates_then / 2 {
                budget.add_progress(searches - searches_then);
                (candidates_then, searches_then) = (candidates, searches);
            } else if budget.is_spent() {
                break Some(farthest);
            }
        }

        centre = None;
        if role != Role::Centre {
            island.raise_bounds();
            centre = island.centre(longest.steps);
        }
    };
    tuning.note(BALLS, searches, left.is_none());
    left
}
