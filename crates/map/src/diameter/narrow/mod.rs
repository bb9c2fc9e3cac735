//! The searches of `cover`, cell by cell: for corridors, small islands and loops.
//!
//! On a loop, every source has some candidate far behind it, so a ball holds a few cells. But each
//! *pair* of candidates may use the source that suits it. For any two sources `a` and `b`,
//!
//! ```text
//! d(u, v)  <=  min(d(u, a) + d(a, v),  d(u, b) + d(b, v))
//! ```
//!
//! A candidate is dropped when no candidate, its *partner*, puts this bound over `best`. That is
//! decided for all pairs in one pass, and two sources opposite each other settle a whole loop.
//! `hubs` chooses them.
//!
//! It takes four bytes a cell for the log and four for a [`State`], whatever the shape. It loses
//! where very many pairs are nearly longest and no two cells cut their paths.

mod hubs;
pub(super) mod log;
#[cfg(test)]
mod tests;

use self::log::{Cell, Log};
use super::Longest;
use super::cover::{IslandSearch, Role, cover};
use crate::Pos;

/// What is known of a cell: a distance, then the flags below. Water is 0.
#[derive(Clone, Copy)]
struct State(u32);

const CANDIDATE: u32 = 4;
/// Land has one of these two bits. A search swaps them, so the next one needs no reset.
const TURNS: u32 = 3;
const FLAGS: u32 = CANDIDATE | TURNS;

impl State {
    #[inline]
    fn is_candidate(self) -> bool {
        self.0 & CANDIDATE != 0
    }

    /// The largest distance from the sources that are [kept](Narrow::keep).
    #[inline]
    fn kept(self) -> u32 {
        self.0 >> 3
    }
}

/// One island.
struct Narrow<'a> {
    log: &'a mut Log,
    /// The bits of a [`State`] for each cell of the map, as numbers so that they come zeroed.
    states: &'a mut [u32],
    /// The bit of [`TURNS`] that the cells have between searches.
    turn: u32,
    kept_sources: u32,
    candidates: usize,
}

/// The time of a search with its passes, in cells, if `land` is spread over `area`. Sparse land
/// leaves most of each cache line and page unused.
pub(super) fn cost(land: usize, area: usize) -> usize {
    land + area / 12
}

/// Settles the island whose first search is in `log`.
pub(super) fn settle(log: &mut Log, states: &mut [u32], longest: &mut Longest) {
    take_turns(&mut Narrow::new(log, states), longest);
}

/// Each choice of sources goes on for as long as it drops a fair share of the candidates.
fn take_turns(map: &mut Narrow<'_>, longest: &mut Longest) -> Option<()> {
    let mut farthest = map.drop_ball(longest.steps)?;
    for turn in 0.. {
        map.kept_sources = 0;
        cover(map, farthest, map.candidates, None, longest)?;
        if turn == 0 && 2 * map.candidates > map.log.len() {
            hubs::search_corners(map, longest)?;
        }
        loop {
            let before = map.candidates;
            farthest = hubs::search_hubs(map, longest)?;
            if 16 * map.candidates > 15 * before {
                break;
            }
        }
    }
    None
}

impl<'a> Narrow<'a> {
    fn new(log: &'a mut Log, states: &'a mut [u32]) -> Self {
        log.cells().for_each(|cell| states[cell] = CANDIDATE | 1);
        Self { candidates: log.len(), log, states, turn: 1, kept_sources: 0 }
    }

    #[inline]
    fn state(&self, cell: Cell) -> State {
        State(self.states[cell])
    }

    /// Keeps the distances of the last search, and forgets all earlier ones.
    fn keep(&mut self) {
        for (cell, distance) in self.log.outwards() {
            self.states[cell] = self.states[cell] & FLAGS | distance << 3;
        }
        self.kept_sources = 1;
    }

    fn farthest(&self) -> Option<(Cell, u32)> {
        let mut cells = self.log.inwards().map(|(entry, distance)| (entry.cell(), distance));
        cells.find(|&(cell, _)| self.state(cell).is_candidate())
    }

    /// Drops each candidate whose every pair has a short enough way through one of two sources: the
    /// last and the kept one.
    ///
    /// The partners of `u` that the last source leaves open are those beyond `best - d(u)`: a
    /// suffix of the log, which grows as `u` moves outwards. Of them, only the one farthest from
    /// the kept source matters. So one pass from both ends of the log decides all pairs.
    fn drop_pairs(&mut self, best: u32) {
        let (states, mut partners) = (&mut *self.states, self.log.inwards());
        // One more than the farthest partner's distance from the kept source, or 0 without any.
        let (mut next, mut kept_reach, mut dropped) = (partners.next(), 0, 0);
        for (cell, distance) in self.log.outwards() {
            let state = State(states[cell]);
            if !state.is_candidate() {
                continue;
            }
            while let Some((partner, far)) = next
                && distance + far > best
            {
                let partner = State(states[partner.cell()]);
                if partner.is_candidate() {
                    kept_reach = kept_reach.max(partner.kept() + 1);
                }
                next = partners.next();
            }
            if kept_reach == 0 || state.kept() + kept_reach <= best + 1 {
                states[cell] ^= CANDIDATE;
                dropped += 1;
            }
        }
        self.candidates -= dropped;
    }
}

impl IslandSearch for Narrow<'_> {
    type Cell = Cell;

    fn pos(&self, cell: Cell) -> Pos {
        self.log.pos(cell)
    }

    fn search(&mut self, source: Cell, role: Role) -> u32 {
        let (states, turn) = (&mut *self.states, self.turn);
        // Gives the state of unseen land, which it marks as seen.
        let mut claim = |cell: Cell| {
            let state = states.get_mut(cell).filter(|it| **it & turn != 0)?;
            *state ^= TURNS;
            Some(*state)
        };
        if let Role::Outer { best } = role {
            let unreached = std::cell::Cell::new(self.candidates as u32 * CANDIDATE);
            let count = |state: u32| unreached.set(unreached.get() - (state & CANDIDATE));
            // Stopping leaves the turns mixed, so it is only for a search that settles the island.
            let settles = |distance, _, _| unreached.get() == 0 && distance <= best / 2;
            self.log.search(source, |cell| claim(cell).map(count).is_some(), settles);
        } else {
            self.log.search(source, |cell| claim(cell).is_some(), |_, _, _| false);
        }
        self.turn ^= TURNS;
        self.log.eccentricity()
    }

    fn drop_ball(&mut self, best: u32) -> Option<Cell> {
        if self.kept_sources == 1 {
            self.drop_pairs(best);
            return (self.candidates > 0).then(|| self.farthest()).flatten().map(|it| it.0);
        }
        let (farthest, far) = self.farthest().filter(|&(_, far)| 2 * far > best)?;
        for (cell, _) in self.log.outwards().take_while(|&(_, distance)| distance + far <= best) {
            self.candidates -= usize::from(State(self.states[cell]).is_candidate());
            self.states[cell] &= !CANDIDATE;
        }
        Some(farthest)
    }

    fn raise_bounds(&mut self) {
        if self.kept_sources == 0 {
            return self.keep();
        }
        for (cell, distance) in self.log.outwards() {
            let state = &mut self.states[cell];
            *state = (*state).max(*state & FLAGS | distance << 3);
        }
        self.kept_sources += 1;
    }

    fn centre(&mut self, best: u32) -> Option<Cell> {
        let near = || self.log.outwards().take_while(|&(_, distance)| 2 * distance <= best);
        let (mut least, mut ties) = (u32::MAX, Vec::new());
        for (cell, distance) in near() {
            let bound = self.state(cell).kept();
            if bound <= least && bound + distance <= best {
                if bound < least {
                    least = bound;
                    ties.clear();
                }
                ties.push(cell);
            }
        }
        ties.get(ties.len() / 2).copied()
    }

    fn candidates(&self) -> usize {
        self.candidates
    }
}
