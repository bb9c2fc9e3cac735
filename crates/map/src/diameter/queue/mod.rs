//! The searches of `cover`, cell by cell: for corridors, small islands and loops.
//!
//! On a loop, every source has some candidate on the opposite side, so a ball holds only a few
//! cells. The cure is to bound *pairs* of candidates, each by the source that suits it. For any two
//! sources `a` and `b`,
//!
//! ```text
//! d(u, v)  <=  min(d(u, a) + d(a, v),  d(u, b) + d(b, v))
//! ```
//!
//! A candidate `u` is dropped when no candidate `v` puts this bound over `best`. That is decided
//! for all pairs in one pass, and two sources opposite each other settle a whole loop. One of the
//! two is the last search's, and the other is an earlier one whose distances were *kept*.
//!
//! It takes four bytes per cell for the queue and four for a [`State`], on a map of any shape. It
//! loses where very many pairs are nearly the longest, and no two cells lie on all their paths.

mod hubs;
pub(super) mod order;
#[cfg(test)]
mod tests;

use gridbench_grid::tuning::Tuning;
use gridbench_search::methods::{BALLS, HUBS};

use self::order::{Cell, SearchOrder};
use super::Longest;
use super::budgets::CoverBudget;
use super::cover::{IslandSearch, Role, cover};
use crate::Pos;

/// What is known of a cell: a distance in the high bits, and `FLAGS` in the low three. Water is 0.
#[derive(Clone, Copy)]
struct State(u32);

/// A land cell has one of these two bits, and a search swaps them when it reaches the cell. So they
/// take turns at meaning "unseen", and the next search needs no reset.
const MARKS: u32 = 0b011;
const CANDIDATE: u32 = 0b100;
const FLAGS: u32 = CANDIDATE | MARKS;

impl State {
    #[inline]
    fn is_candidate(self) -> bool {
        self.0 & CANDIDATE != 0
    }

    /// Returns the largest distance from the kept sources. It is also the cell's bound for `cover`.
    #[inline]
    fn kept_distance(self) -> u32 {
        self.0 >> FLAGS.count_ones()
    }

    #[inline]
    fn with_distance(self, distance: u32) -> u32 {
        self.0 & FLAGS | distance << FLAGS.count_ones()
    }
}

/// One island.
struct QueueSearch<'a> {
    order: &'a mut SearchOrder,
    /// A [`State`] for each cell of the map, as plain `u32`s so that the allocator can zero them.
    states: &'a mut [u32],
    tuning: Tuning,
    /// The bit of [`MARKS`] that the cells have between searches.
    unseen_mark: u32,
    /// How many sources are merged into the kept distances. Pair bounds need exactly one, since a
    /// maximum over several is not a distance from any cell.
    kept_sources: u32,
    candidates: usize,
}

/// Settles the island whose first search is in `order`.
pub(super) fn settle(
    order: &mut SearchOrder,
    states: &mut [u32],
    tuning: Tuning,
    longest: &mut Longest,
) {
    QueueSearch::new(order, states, tuning).settle(longest);
}

impl<'a> QueueSearch<'a> {
    fn new(order: &'a mut SearchOrder, states: &'a mut [u32], tuning: Tuning) -> Self {
        let unseen_mark = 1;
        order.cells().for_each(|cell| states[cell] = CANDIDATE | unseen_mark);
        Self { candidates: order.len(), order, states, tuning, unseen_mark, kept_sources: 0 }
    }

    /// Lets balls and hubs take turns, each for as long as it makes progress. Both search from a
    /// candidate, which drops at least that one. Each `?` returns when the last candidate is gone.
    fn settle(&mut self, longest: &mut Longest) -> Option<()> {
        let tuning = self.tuning;
        let mut farthest = self.drop_ball(longest.steps)?;
        loop {
            self.kept_sources = 0;
            farthest = cover(self, farthest, CoverBudget::OF_QUEUE, tuning, longest)?;
            // If balls and hubs are both switched off, hubs run anyway, or the loop would never
            // end.
            if tuning.allows(HUBS) || !tuning.allows(BALLS) {
                farthest = hubs::search_hubs(self, farthest, longest)?;
            }
        }
    }

    /// Searches from `source`. Returns the farthest candidate, if any are left.
    fn search_and_drop(&mut self, source: Pos, longest: &mut Longest) -> Option<Pos> {
        self.search(source, Role::Whole);
        self.tuning.note(HUBS, 1, true);
        longest.offer(self.order.eccentricity(), || source);
        self.drop_ball(longest.steps)
    }

    #[inline]
    fn state(&self, cell: Cell) -> State {
        State(self.states[cell])
    }

    /// Keeps the distances of the last search, and forgets all earlier ones.
    fn keep_distances(&mut self) {
        for (cell, distance) in self.order.outwards() {
            self.states[cell] = State(self.states[cell]).with_distance(distance);
        }
        self.kept_sources = 1;
    }

    /// Returns the farthest candidate in the last search, and its distance.
    fn farthest(&self) -> Option<(Pos, u32)> {
        let (entry, far) =
            self.order.inwards().find(|(entry, _)| self.state(entry.cell()).is_candidate())?;
        Some((self.order.pos(entry.cell()), far))
    }

    /// Drops each candidate whose every pair has a short enough way through one of two sources: the
    /// last and the kept one.
    ///
    /// For a candidate `u`, the last source fails to bound only the `v` farther than `best - d(u)`.
    /// Those form a suffix of the search's order, which grows as `u` moves outwards. Of them, only
    /// the one farthest from the kept source matters. So one pass from both ends decides all pairs.
    fn drop_pairs(&mut self, best: u32) {
        let (states, mut far_cells) = (&mut *self.states, self.order.inwards());
        let (mut next_far, mut dropped) = (far_cells.next(), 0);
        // Candidates that are at least this far from the kept source must stay.
        let mut stays_from = u32::MAX;
        for (cell, distance) in self.order.outwards() {
            let state = State(states[cell]);
            if !state.is_candidate() {
                continue;
            }
            while let Some((entry, far)) = next_far
                && distance + far > best
            {
                let other = State(states[entry.cell()]);
                if other.is_candidate() {
                    stays_from = stays_from.min(best + 1 - other.kept_distance());
                }
                next_far = far_cells.next();
            }
            if state.kept_distance() < stays_from {
                states[cell] ^= CANDIDATE;
                dropped += 1;
            }
        }
        self.candidates -= dropped;
    }
}

impl IslandSearch for QueueSearch<'_> {
    fn search(&mut self, source: Pos, role: Role) -> Option<u32> {
        let (states, unseen_mark) = (&mut *self.states, self.unseen_mark);
        let source = self.order.cell(source);
        // Gives the state of unseen land, which it marks as seen.
        let mut claim = |cell: Cell| {
            let state = states.get_mut(cell).filter(|state| **state & unseen_mark != 0)?;
            *state ^= MARKS;
            Some(*state)
        };
        if let Role::Outer { best } = role {
            // The candidates not yet reached, times `CANDIDATE`, so that counting needs no shift.
            let unreached = std::cell::Cell::new(self.candidates as u32 * CANDIDATE);
            let count = |state: u32| unreached.set(unreached.get() - (state & CANDIDATE));
            // Stopping leaves the marks mixed, so only a search that settles the island may stop.
            let settles = |distance, _, _| unreached.get() == 0 && distance <= best / 2;
            self.order.search(source, |cell| claim(cell).map(count).is_some(), settles);
        } else {
            self.order.search(source, |cell| claim(cell).is_some(), |_, _, _| false);
        }
        self.unseen_mark ^= MARKS;
        Some(self.order.eccentricity())
    }

    fn drop_ball(&mut self, best: u32) -> Option<Pos> {
        if self.kept_sources == 1 {
            self.drop_pairs(best);
            return if self.candidates == 0 { None } else { Some(self.farthest()?.0) };
        }
        let (farthest, far) = self.farthest().filter(|&(_, far)| 2 * far > best)?;
        for (cell, _) in self.order.outwards().take_while(|&(_, distance)| distance + far <= best) {
            self.candidates -= usize::from(State(self.states[cell]).is_candidate());
            self.states[cell] &= !CANDIDATE;
        }
        Some(farthest)
    }

    fn raise_bounds(&mut self) {
        if self.kept_sources == 0 {
            return self.keep_distances();
        }
        for (cell, distance) in self.order.outwards() {
            let state = &mut self.states[cell];
            *state = (*state).max(State(*state).with_distance(distance));
        }
        self.kept_sources += 1;
    }

    fn centre(&mut self, best: u32) -> Option<Pos> {
        let (mut least, mut ties) = (u32::MAX, Vec::new());
        // A cell's bound is at least its distance, so no cell beyond half of `best` can qualify.
        for (cell, distance) in
            self.order.outwards().take_while(|&(_, distance)| 2 * distance <= best)
        {
            let bound = self.state(cell).kept_distance();
            if bound <= least && bound + distance <= best {
                if bound < least {
                    least = bound;
                    ties.clear();
                }
                ties.push(cell);
            }
        }
        ties.get(ties.len() / 2).map(|&cell| self.order.pos(cell))
    }

    fn candidates(&self) -> usize {
        self.candidates
    }
}
