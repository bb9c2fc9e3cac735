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
//! counts the eccentricity of `s`. Candidates are a bit set; no upper bounds are kept.
//!
//! That is all that exactness needs. The choice of sources only decides the time. They alternate:
//! the farthest candidate, which raises `best`, and then the most central cell whose ball might
//! still hold that candidate. The second choice is from Dragan, Habib and Viennot.

use super::Longest;
use crate::Pos;

/// A map with its candidates, and the distances of the last search.
pub(super) trait IslandSearch {
    type Cell: Copy;

    fn pos(&self, cell: Self::Cell) -> Pos;

    /// Searches from `source`, and gives its eccentricity.
    fn search(&mut self, source: Self::Cell) -> u32;

    /// Drops the ball of the last search. Gives the farthest candidate, if its island has any left.
    fn drop_ball(&mut self, best: u32) -> Option<Self::Cell>;

    /// Takes the last search's distances as lower bounds on the eccentricities.
    fn raise_bounds(&mut self) {}

    /// A central cell whose ball may hold the last source: its bound and its distance add up to at
    /// most `best`. `farthest` is what the last search gave.
    fn centre(&mut self, farthest: Self::Cell, best: u32) -> Option<Self::Cell>;

    /// Whether so little was dropped in this many searches that more are not worth it.
    fn has_stalled(&self, _searches: u32) -> bool {
        false
    }
}

/// Searches from `source` and drops its ball. Gives the farthest candidate left on its island.
#[inline(always)]
pub(super) fn search_and_drop<M: IslandSearch>(
    map: &mut M,
    source: M::Cell,
    longest: &mut Longest,
) -> Option<M::Cell> {
    let eccentricity = map.search(source);
    longest.offer(eccentricity, || map.pos(source));
    map.drop_ball(longest.steps)
}

/// Goes on from a [`search_and_drop`] that gave `farthest`, for at most `searches` more. Gives a candidate of
/// that island if any are left.
#[inline(always)]
pub(super) fn cover<M: IslandSearch>(
    map: &mut M,
    mut farthest: M::Cell,
    searches: u32,
    longest: &mut Longest,
) -> Option<M::Cell> {
    let mut was_outer = true;
    for search in 0..searches {
        if map.has_stalled(search) {
            break;
        }
        let mut centre = None;
        if was_outer {
            map.raise_bounds();
            // Bounds from one side alone say nothing about where the middle is.
            if search > 0 {
                centre = map.centre(farthest, longest.steps);
            }
        }
        was_outer = centre.is_none();
        farthest = search_and_drop(map, centre.unwrap_or(farthest), longest)?;
    }
    Some(farthest)
}
