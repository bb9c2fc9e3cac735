//! The order of pick-up: from each destination, the nearest passenger who still waits.
//!
//! Each pick-up is a search, and searches grow long as the city empties. Three methods can take
//! over, each once the searches have cost as much as that method would:
//!
//! | Method | Suits |
//! |---|---|
//! | `rankings` | One destination that many share |
//! | `network` | Corridors with few loops |
//! | `landmarks` | Many destinations that lie together, far from those who wait |

use gridbench_core::Tuning;
use gridbench_distances::Searcher;
use gridbench_grid::bits::{Bits, Ranks};
use gridbench_grid::with_bit_instructions;
use gridbench_search::cost;
use gridbench_search::meter::UNLIMITED;
use gridbench_search::methods::{LANDMARKS, NETWORK};
use gridbench_search::nearest::Found;
use gridbench_search::targets::Targets;

use super::landmarks::Landmarks;
use super::network::{self, Network};
use super::rankings::Rankings;
use crate::{Grid, Passenger, Pos, Problem, Taxi};

/// The first this many pick-ups find their passenger by scanning the list, which in all costs about
/// as much as building `by_start`. A taxi that stops at once then never builds it.
const SCANNED_PICKUPS: usize = 4;
/// The cost of the recent searches is a running mean over about this many.
const RECENT_SEARCHES: u64 = 8;
/// The landmarks need an index for any pair, which costs about this many times the low guess for
/// one list of pairs.
const INDEX_OVER_GUESS: u64 = 4;

/// The passengers in the order of pick-up: the index of each, and the length of the approach.
pub(crate) struct Pickups<'a> {
    input: &'a Taxi,
    tuning: Tuning,
    taxi: Pos,
    pub(super) waiting: Targets<'a>,
    /// Maps a start to its passenger: the start's rank in reading order, and the passenger of each
    /// rank.
    by_start: Option<(Ranks, Vec<u32>)>,
    searches: Searches,
    rankings: Rankings,
    network: Option<Network>,
    landmarks: Option<Landmarks>,
    /// The set-up costs of the network and of the landmarks, in nanoseconds. Each is 0 until it is
    /// estimated, and unlimited once that method is built or ruled out.
    network_setup: u64,
    landmarks_setup: u64,
}

/// How the searches have gone. Costs are in the units of [`cost`].
#[derive(Clone, Copy)]
struct Searches {
    spent: u64,
    /// The running mean cost of a search.
    recent: u64,
    /// The passengers who still wait.
    left: u64,
}

impl Searches {
    fn note(&mut self, spent: u64) {
        self.spent += spent;
        self.recent = (self.recent * (RECENT_SEARCHES - 1) + spent) / RECENT_SEARCHES;
    }

    /// Whether to give way to a method that costs `setup`, and then `pickup` for each passenger.
    ///
    /// The searches must already have cost that total, so that a wrong switch at most doubles the
    /// time. The searches to come must cost more too. With `k` waiting a search covers a `k`-th of
    /// the city, so they add up to about `left * log(left)` times the present one.
    #[inline]
    fn should_give_way(self, setup: u64, pickup: u64) -> bool {
        let offer = setup.saturating_add(self.left * pickup);
        self.recent > pickup
            && self.spent > offer
            && self.recent * self.left * u64::from(self.left.max(1).ilog2()) > offer
    }
}

impl<'a> Pickups<'a> {
    pub(crate) fn new(input: &'a Taxi, tuning: Tuning) -> Self {
        let (grid, passengers) = (input.grid(), input.passengers());
        let mut starts = Bits::zeros(grid.size().cells());
        passengers
            .iter()
            .for_each(|passenger| starts.set(grid.size().index(passenger.start), true));
        let setup = |method| if tuning.allows(method) { 0 } else { UNLIMITED };
        Self {
            input,
            tuning,
            taxi: input.position(),
            waiting: Targets::of(grid, tuning, starts),
            by_start: None,
            searches: Searches { spent: 0, recent: 0, left: passengers.len() as u64 },
            rankings: Rankings::default(),
            network: None,
            landmarks: None,
            network_setup: setup(NETWORK),
            landmarks_setup: setup(LANDMARKS),
        }
    }

    /// The [cost] of the searches so far.
    pub(super) fn spent(&self) -> u64 {
        self.waiting.spent() + self.network.as_ref().map_or(0, |network| network.meter.spent)
    }

    fn nearest(&mut self) -> Found {
        let taxi = self.taxi;
        if self.waiting.contains(taxi) {
            return Some((taxi, 0));
        } else if let Some(ranked) = self.rankings.nearest(taxi, &mut self.waiting) {
            return Some(ranked);
        } else if let Some(landmarks) = &mut self.landmarks
            && let Ok(found) = landmarks.nearest(taxi, &self.waiting, self.searches.recent)
        {
            return found;
        }
        if self.searches.should_give_way(self.network_setup, cost::NETWORK_PICKUP) {
            self.consider_network();
        } else if self.searches.should_give_way(self.landmarks_setup, cost::LANDMARK_PICKUP) {
            self.consider_landmarks();
        }
        let before = self.spent();
        let found = match &mut self.network {
            Some(network) => network.nearest(taxi),
            None => self.waiting.nearest(taxi),
        };
        let spent = self.spent() - before;
        self.searches.note(spent);
        self.rankings.note_search(taxi, spent);
        found
    }

    /// The index of the passenger who waits at `start`.
    fn passenger_at(&mut self, start: Pos) -> usize {
        let (size, passengers) = (self.input.grid().size(), self.input.passengers());
        if passengers.len() - (self.searches.left as usize) < SCANNED_PICKUPS {
            return passengers
                .iter()
                .position(|it| it.start == start)
                .expect("a start has a passenger");
        }
        let (ranks, by_rank) = self.by_start.get_or_insert_with(|| {
            with_bit_instructions!(
                self.tuning.level,
                number_starts(passengers, self.waiting.cells())
            )
        });
        by_rank[ranks.latest(size.index(start) as u32) as usize] as usize
    }

    /// The first call works out what the network would cost, and the second builds it.
    #[cold]
    fn consider_network(&mut self) {
        if self.network_setup == 0 {
            self.network_setup = network::setup_cost(self.input.grid(), self.tuning.level);
        } else {
            self.network = Some(Network::new(self.input, &self.waiting, self.taxi, self.tuning));
            self.network_setup = UNLIMITED;
            // From now on the landmarks compete with the network, so the tally starts again.
            self.searches = Searches { spent: 0, recent: 0, ..self.searches };
        }
    }

    /// The same for the landmarks, whose set-up is the index.
    #[cold]
    fn consider_landmarks(&mut self) {
        let grid = self.input.grid();
        if self.landmarks_setup == 0 {
            let pairs = self.searches.left as usize;
            let guess = Searcher::new(grid, self.tuning).index_cost(pairs);
            self.landmarks_setup = guess.saturating_mul(INDEX_OVER_GUESS);
        } else {
            let starts = self.input.passengers().iter().map(|passenger| passenger.start);
            let starts = starts.filter(|&start| self.waiting.contains(start)).collect();
            self.landmarks = Landmarks::new(grid, starts, self.tuning);
            self.landmarks_setup = UNLIMITED;
        }
    }
}

/// Numbers the open cells of `starts` in reading order, and gives the passenger at each.
#[inline(always)]
fn number_starts(passengers: &[Passenger], starts: &Grid) -> (Ranks, Vec<u32>) {
    let ranks = Ranks::new(starts.bits().words());
    let mut by_rank = vec![0; ranks.count];
    for (passenger, index) in passengers.iter().zip(0..) {
        let cell = starts.size().index(passenger.start);
        if starts.bits().get(cell) {
            by_rank[ranks.latest(cell as u32) as usize] = index;
        }
    }
    (ranks, by_rank)
}

impl Iterator for Pickups<'_> {
    type Item = (usize, u32);

    fn next(&mut self) -> Option<(usize, u32)> {
        (self.searches.left > 0).then_some(())?;
        let (start, approach) = self.nearest()?;
        let index = self.passenger_at(start);
        self.waiting.set(start, false);
        self.network.iter_mut().for_each(|network| network.take(start));
        self.searches.left -= 1;
        self.taxi = self.input.passengers()[index].destination;
        Some((index, approach))
    }
}

#[cfg(test)]
mod tests {
    use gridbench_generators::{Layout, Passengers, Recipe};

    use super::*;
    use crate::dispatcher::Dispatcher;
    use crate::{SimdLevel, Size};

    /// Both are exact on any city, whether or not they would be chosen there.
    #[test]
    fn the_network_and_the_landmarks_pick_whom_a_plain_search_picks() {
        let families = ["maze", "maze:loops=6", "loops", "border", "noise:land=62", "open"];
        let layouts =
            [Layout::Random, Layout::Depot, Layout::Depots, Layout::CutOff, Layout::Chain];
        let tuning = Tuning::new(SimdLevel::best());
        for (seed, family) in (0..).zip(families.repeat(15)) {
            let recipe = Recipe::default().family(family.parse().unwrap()).size(Size::of(25, 25));
            let recipe = recipe.seed(seed).layout(layouts[seed as usize % layouts.len()]);
            let count = Passengers::Count(2 + seed as u32 % 67);
            let city: Taxi = recipe.passengers(count).generate().unwrap();
            let starts = city.passengers().iter().map(|it| it.start).collect();
            let mut waiting = Pickups::new(&city, tuning).waiting;
            let (mut taxi, mut plain) = (city.position(), Dispatcher::new(&city));
            let mut network = Network::new(&city, &waiting, taxi, tuning);
            let mut landmarks = Landmarks::new(city.grid(), starts, tuning).unwrap();
            loop {
                let pickup = plain.next_pickup();
                let expected = pickup.map(|(index, steps)| (city.passengers()[index].start, steps));
                assert_eq!(network.nearest(taxi), expected, "{city}");
                assert_eq!(landmarks.nearest(taxi, &waiting, UNLIMITED), Ok(expected), "{city}");
                let Some((index, _)) = pickup else { break };
                let passenger = city.passengers()[index];
                network.take(passenger.start);
                waiting.set(passenger.start, false);
                taxi = passenger.destination;
            }
        }
    }

    #[test]
    fn searches_give_way_once_they_are_dear_and_enough_are_left() {
        let (searches, setup, pickup) =
            (Searches { spent: 50_000, recent: 900, left: 64 }, 20_000, 100);
        assert!(searches.should_give_way(setup, pickup));
        assert!(!searches.should_give_way(UNLIMITED, pickup));
        assert!(!Searches { recent: 90, ..searches }.should_give_way(setup, pickup));
        assert!(!Searches { spent: 25_000, ..searches }.should_give_way(setup, pickup));
        assert!(!Searches { left: 4, ..searches }.should_give_way(setup, pickup));
    }
}
