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
//! counts `far`. Candidates are a bit set; no upper bounds are kept.
//!
//! Two sources `a` and `b` have an ellipse, `d(a, u) + d(u, b) <= best`. If it holds all the
//! candidates, the ways from `u` to `v` through `a` and through `b` add up to at most twice `best`,
//! so one of them is short enough, and the island is settled. Two corners of a rectangle do that.
//!
//! That is all that exactness needs. The choice of sources only decides the time. They alternate:
//! the farthest candidate, which raises `best`, and then the most central cell whose ball might
//! still hold that candidate. The second choice is from Dragan, Habib and Viennot.

use super::Longest;
use crate::Pos;

/// Why a source was chosen, which says how much of its search is needed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It finds the island.
    First,
    /// Its distances are to be bounds, unless its ball holds every candidate.
    Outer { best: u32 },
    /// Only the candidates' distances matter.
    Centre,
}

impl Role {
    /// Whether a search that has all the candidates at `level` may stop there.
    #[inline]
    pub(super) fn may_stop_at(self, level: u32) -> bool {
        match self {
            Self::First => false,
            Self::Outer { best } => 2 * level <= best,
            Self::Centre => true,
        }
    }
}

/// An island with its candidates, and the distances of the last search.
pub(super) trait IslandSearch {
    type Cell: Copy;

    fn pos(&self, cell: Self::Cell) -> Pos;

    /// Searches from `source`. Gives the distance of some cell, which no candidate is beyond.
    fn search(&mut self, source: Self::Cell, role: Role) -> u32;

    /// Drops the ball of the last search, or more. Gives the farthest candidate, if any are left.
    fn drop_ball(&mut self, best: u32) -> Option<Self::Cell>;

    /// Takes the last search's distances as lower bounds on the eccentricities.
    fn raise_bounds(&mut self);

    /// A central cell whose ball may hold the last source: its bound and its distance add up to at
    /// most `best`.
    fn centre(&mut self, best: u32) -> Option<Self::Cell>;

    /// The number of candidates.
    fn candidates(&self) -> usize;

    /// Whether the last search ran out of memory. It then dropped nothing.
    fn has_given_up(&self) -> bool {
        false
    }
}

/// Searches from `source` and drops its ball. Gives the farthest candidate left on its island.
#[inline(always)]
pub(super) fn search_and_drop<M: IslandSearch>(
    map: &mut M,
    source: M::Cell,
    role: Role,
    longest: &mut Longest,
) -> Option<M::Cell> {
    let distance = map.search(source, role);
    longest.offer(distance, || map.pos(source));
    map.drop_ball(longest.steps)
}

/// Searches between two looks at the progress.
const ROUND: usize = 4;
/// About how many searches `narrow` takes for an island.
const NARROW_SEARCHES: usize = 8;

/// Goes on from a search that gave `farthest`, among at most `cells` candidates. If it stalls, it
/// gives one of those that are left.
///
/// It stalls in a round that fails to halve them. But if `narrow` would have to start again, a fifth
/// is enough while these searches are the cheaper ones, and the last few may go slowly until
/// starting again would have been as cheap. The `cost` of a search is then given, in cells of a
/// search by `narrow`.
#[inline(always)]
pub(super) fn cover<M: IslandSearch>(
    map: &mut M,
    mut farthest: M::Cell,
    cells: usize,
    cost: Option<usize>,
    longest: &mut Longest,
) -> Option<M::Cell> {
    let (mut before, mut was_outer) = (cells, true);
    for search in 0.. {
        if map.has_given_up() {
            break;
        } else if search > 0 && search % ROUND == 0 {
            let left = map.candidates();
            let is_cheap = cost.is_some_and(|cost| search * cost < NARROW_SEARCHES * cells);
            let is_steady = cost.is_some_and(|cost| cost < 2 * cells) && 5 * left <= 4 * before;
            if 2 * left > before && !is_steady && !(8 * left <= cells && is_cheap) {
                break;
            }
            before = left;
        } else if search == 1 && cost.is_none() {
            // What `narrow` drops by its first two sources says nothing of the balls to come.
            before = map.candidates();
        }
        let mut centre = None;
        if was_outer {
            map.raise_bounds();
            // Bounds from one side alone say nothing about where the middle is.
            if search > 0 {
                centre = map.centre(longest.steps);
            }
        }
        was_outer = centre.is_none();
        let role = if was_outer { Role::Outer { best: longest.steps } } else { Role::Centre };
        farthest = search_and_drop(map, centre.unwrap_or(farthest), role, longest)?;
    }
    Some(farthest)
}
