//! The order of pick-up: from each destination, a search for the nearest passenger who still waits.
//!
//! A taxi that keeps coming back to one destination clears the ground around it, and would search all
//! of it again each time. Passengers only ever leave, so a ranking of them by distance stays right: a
//! destination whose searches have been dear gets one, and the first who still waits is the nearest.
//!
//! In corridors every search grows long, and once they have cost as much as a `network`, that takes over.
//!
//! It loses when many different destinations lie together, far from those who wait.

use gridbench_core::Tuning;
use std::collections::BTreeMap;

use gridbench_grid::bits::{Bits, Ranks};
use gridbench_grid::with_bit_instructions;
use gridbench_search::targets::Targets;

use super::network::{self, Network};
use crate::{Pos, Problem, Taxi};

/// A search that [costs](gridbench_search::cost) less than this is not worth remembering.
const DEAR_SEARCH: u64 = 1000;
/// A ranking is made after this many dear searches from one destination. It is a queue search, and
/// takes about as long as that many floods.
const SEARCHES_A_RANKING: u32 = 8;
/// A ranking holds this many passengers for each visit so far, as other destinations take some.
const RANKED_A_VISIT: usize = 16;

/// The passengers in the order of pick-up: the index of each, and the length of the approach.
pub(crate) struct Pickups<'a> {
    input: &'a Taxi,
    pub(super) waiting: Targets<'a>,
    /// Finds a passenger from their start, by counting the starts before it.
    ranks: Ranks,
    by_rank: Vec<u32>,
    network: Option<Network>,
    /// Once searches have cost this much, the network is built if the city suits it.
    network_cost: u64,
    destinations: BTreeMap<Pos, Destination>,
    taxi: Pos,
}

/// A place from which a search was dear.
#[derive(Default)]
struct Destination {
    visits: usize,
    searches: u32,
    /// What its searches and rankings have cost. The next ranking may cost twice that.
    spent: u64,
    /// The starts and their distances, nearest first.
    ranking: std::vec::IntoIter<(Pos, u32)>,
}

impl<'a> Pickups<'a> {
    pub(crate) fn new(input: &'a Taxi, tuning: Tuning) -> Self {
        let (grid, passengers) = (input.grid(), input.passengers());
        let cells = || passengers.iter().map(|passenger| grid.size().index(passenger.start));
        let mut starts = Bits::zeros(grid.size().cells());
        cells().for_each(|cell| starts.set(cell, true));
        let mut by_rank = vec![0; passengers.len()];
        let (ranks, roads) = with_bit_instructions!(tuning.level, {
            let ranks = Ranks::new(starts.words());
            for (cell, index) in cells().zip(0..) {
                by_rank[ranks.latest(cell as u32) as usize] = index;
            }
            (ranks, grid.open_count() as u64)
        });
        let (waiting, destinations) = (Targets::of(grid, tuning, starts), BTreeMap::new());
        let (network, network_cost) = (None, network::build_cost(grid, roads));
        Self {
            input,
            waiting,
            ranks,
            by_rank,
            destinations,
            network,
            network_cost,
            taxi: input.position(),
        }
    }

    /// The [cost](gridbench_search::cost) of the searches so far.
    pub(super) fn spent(&self) -> u64 {
        self.waiting.spent() + self.network.as_ref().map_or(0, |network| network.spent)
    }

    fn nearest(&mut self) -> Option<(Pos, u32)> {
        let Self { ref mut waiting, ref mut destinations, taxi, .. } = *self;
        if let Some(known) = destinations.get_mut(&taxi)
            && let Some(ranked) = known.next(waiting, taxi)
        {
            return Some(ranked);
        }
        let before = self.spent();
        let nearest = self.search();
        let cost = self.spent() - before;
        if cost > DEAR_SEARCH {
            self.destinations.entry(taxi).or_default().note_search(cost);
        }
        nearest
    }

    fn search(&mut self) -> Option<(Pos, u32)> {
        if self.waiting.spent() > self.network_cost {
            self.network_cost = u64::MAX;
            let build = || Network::new(self.input, &self.waiting, self.taxi);
            self.network = network::suits(self.input.grid()).then(build);
        }
        match &mut self.network {
            Some(network) => network.nearest(self.taxi),
            None => self.waiting.nearest(self.taxi),
        }
    }
}

impl Iterator for Pickups<'_> {
    type Item = (usize, u32);

    fn next(&mut self) -> Option<(usize, u32)> {
        let (start, approach) = self.nearest()?;
        self.waiting.set(start, false);
        self.network.iter_mut().for_each(|network| network.take(start));
        let rank = self.ranks.latest(self.input.grid().size().index(start) as u32);
        let index = self.by_rank[rank as usize] as usize;
        self.taxi = self.input.passengers()[index].destination;
        Some((index, approach))
    }
}

impl Destination {
    fn note_search(&mut self, cost: u64) {
        (self.searches, self.spent) = (self.searches + 1, self.spent + cost);
    }

    /// The nearest passenger to this destination at `pos`, if a ranking has one or has earned its cost.
    fn next(&mut self, waiting: &mut Targets, pos: Pos) -> Option<(Pos, u32)> {
        self.visits += 1;
        let ranked = self.ranking.find(|&(start, _)| waiting.contains(start));
        if ranked.is_some() || self.searches < SEARCHES_A_RANKING {
            return ranked;
        }
        let before = waiting.spent();
        self.ranking =
            waiting.ranked(pos, RANKED_A_VISIT * self.visits, 2 * self.spent).into_iter();
        (self.searches, self.spent) = (0, self.spent + waiting.spent() - before);
        self.ranking.next()
    }
}
