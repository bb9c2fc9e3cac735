//! The order of pick-up: from each destination, a search for the nearest passenger who still waits.
//!
//! A taxi that keeps coming back to one destination clears the ground around it, and would search all
//! of it again each time. Passengers only ever leave, so a ranking of them by distance stays right: a
//! destination whose searches have been dear gets one, and the first who still waits is the nearest.
//!
//! It loses when many different destinations lie together, far from those who wait.

use std::collections::BTreeMap;

use gridbench_distances::Targets;
use gridbench_grid::bits::{Bits, low_bits};

use crate::{Pos, Problem, SimdLevel, Taxi};

/// A search that [costs](gridbench_grid::search::pace) less than this is not worth remembering.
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
    by_start: ByStart,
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
    pub(crate) fn new(input: &'a Taxi, level: SimdLevel) -> Self {
        let mut waiting = Targets::new(input.grid(), level);
        input.passengers().iter().for_each(|passenger| waiting.set(passenger.start, true));
        let (by_start, destinations) = (ByStart::new(input), BTreeMap::new());
        Self { input, waiting, by_start, destinations, taxi: input.position() }
    }

    fn nearest(&mut self) -> Option<(Pos, u32)> {
        let Self { ref mut waiting, ref mut destinations, taxi, .. } = *self;
        let before = waiting.spent();
        if let Some(known) = destinations.get_mut(&taxi) {
            known.visits += 1;
            let ranked = known.ranking.find(|&(start, _)| waiting.contains(start));
            if ranked.is_some() {
                return ranked;
            }
            known.searches += 1;
            if known.searches.is_multiple_of(SEARCHES_A_RANKING) {
                known.ranking = waiting
                    .ranked(taxi, RANKED_A_VISIT * known.visits, 2 * known.spent)
                    .into_iter();
            }
            let nearest = known.ranking.next().or_else(|| waiting.nearest(taxi));
            known.spent += waiting.spent() - before;
            return nearest;
        }
        let nearest = waiting.nearest(taxi);
        if waiting.spent() - before > DEAR_SEARCH {
            destinations.insert(taxi, Destination::default());
        }
        nearest
    }
}

impl Iterator for Pickups<'_> {
    type Item = (usize, u32);

    fn next(&mut self) -> Option<(usize, u32)> {
        let (start, approach) = self.nearest()?;
        self.waiting.set(start, false);
        let index = self.by_start.passenger(self.input.grid().size().index(start));
        self.taxi = self.input.passengers()[index].destination;
        Some((index, approach))
    }
}

/// Finds a passenger from their start by counting the starts before it: under two bits a cell.
struct ByStart {
    starts: Bits,
    /// The starts before each word.
    counts: Vec<u32>,
    passengers: Vec<u32>,
}

impl ByStart {
    fn new(input: &Taxi) -> Self {
        let size = input.grid().size();
        let cells = || input.passengers().iter().map(|passenger| size.index(passenger.start));
        let mut starts = Bits::zeros(size.cells());
        cells().for_each(|cell| starts.set(cell, true));
        let mut total = 0;
        let counts = starts.words().iter().map(|word| {
            total += word.count_ones();
            total - word.count_ones()
        });
        let mut table =
            Self { counts: counts.collect(), starts, passengers: vec![0; cells().len()] };
        for (cell, index) in cells().zip(0..) {
            let rank = table.rank(cell);
            table.passengers[rank] = index;
        }
        table
    }

    fn rank(&self, cell: usize) -> usize {
        let before = self.starts.words()[cell / 64] & low_bits(cell as u32 % 64);
        (self.counts[cell / 64] + before.count_ones()) as usize
    }

    fn passenger(&self, cell: usize) -> usize {
        self.passengers[self.rank(cell)] as usize
    }
}
