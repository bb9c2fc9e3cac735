//! The order of pick-up: from each destination, the nearest passenger who still waits.
//!
//! Each pick-up is a search, and searches grow long as the city empties. Two methods can take
//! over, each once the searches have cost as much as that method would:
//!
//! | Method | Suits |
//! |---|---|
//! | `rankings` | One destination that many share |
//! | `landmarks` | Many destinations that lie together, far from those who wait |

use gridbench_core::Tuning;
use gridbench_grid::bits::{Bits, Ranks};
use gridbench_grid::with_bit_instructions;
use gridbench_map::strategy::nearest::Targets;
use gridbench_map::strategy::stream::Stream;
use gridbench_search::methods::{LANDMARKS, RANKING};
use gridbench_search::nearest::Found;

use super::landmarks::Landmarks;
use super::rankings::Rankings;
use crate::{Grid, Passenger, Pos, Problem, Taxi};

/// The first this many pick-ups find their passenger by scanning the list, which in all costs about
/// as much as building `by_start`. A taxi that stops at once then never builds it.
const SCANNED_PICKUPS: usize = 4;
/// The cost of the recent searches is a running mean over about this many.
const RECENT_SEARCHES: u64 = 8;
/// The nanoseconds of a candidate in a landmark search: a node of its tree, or a query to the index.
const LANDMARK_STEP: u64 = 110;
/// The least nanoseconds of a pick-up by landmarks: building a leaf, and a search with exact bounds.
const LANDMARK_PICKUP: u64 = 1500;
/// Landmark searches that give up may cost `1 / WASTED_SHARE` of what the plain searches have.
const WASTED_SHARE: u64 = 4;

/// The passengers in the order of pick-up.
pub(crate) struct Pickups<'a> {
    input: &'a Taxi,
    tuning: Tuning,
    taxi: Pos,
    waiting: Targets<'a>,
    /// The number of passengers who still wait.
    left: usize,
    /// Maps a start to its passenger: the start's rank in reading order, and the passenger of each
    /// rank.
    by_start: Option<(Ranks, Vec<u32>)>,
    rankings: Rankings,
    landmarks: Option<Landmarks>,
    /// The running mean of the nanoseconds of a search.
    recent: u64,
    /// The nanoseconds of the landmark searches that gave up.
    wasted: u64,
}

impl<'a> Pickups<'a> {
    pub(crate) fn new(input: &'a Taxi, tuning: Tuning) -> Self {
        let (grid, passengers) = (input.grid(), input.passengers());
        let mut starts = Bits::zeros(grid.size().cells());
        passengers.iter().for_each(|it| starts.set(grid.size().index(it.start), true));
        Self {
            input,
            tuning,
            taxi: input.position(),
            waiting: Targets::of(grid, tuning, starts),
            left: passengers.len(),
            by_start: None,
            rankings: Rankings::default(),
            landmarks: None,
            recent: 0,
            wasted: 0,
        }
    }

    /// The index of the next passenger and the length of the approach, unless nobody is in reach.
    /// Searches count towards the index of `city`, which the landmarks then use.
    pub(crate) fn next(&mut self, city: &mut Stream) -> Option<(usize, u32)> {
        let (start, approach) = self.nearest(city)?;
        let index = self.passenger_at(start);
        self.waiting.set(start, false);
        (self.left, self.taxi) = (self.left - 1, self.input.passengers()[index].destination);
        Some((index, approach))
    }

    fn nearest(&mut self, city: &mut Stream) -> Found {
        let taxi = self.taxi;
        if let Some(ranked) = self.rankings.nearest(taxi, &mut self.waiting) {
            return Some(ranked);
        } else if let Some(found) = self.by_landmarks(city) {
            return found;
        }
        let before = self.waiting.spent;
        let found = self.waiting.nearest(taxi);
        let spent = self.waiting.spent - before;
        self.recent = (self.recent * (RECENT_SEARCHES - 1) + spent) / RECENT_SEARCHES;
        city.charge(spent);
        if self.tuning.allows(RANKING) {
            self.rankings.note_search(taxi, spent);
        }
        found
    }

    /// Tries the landmarks for as long as a search would take. `None` means that the caller must search.
    fn by_landmarks(&mut self, city: &mut Stream) -> Option<Found> {
        let Self { input, waiting, .. } = self;
        let is_repaid = waiting.spent > self.left as u64 * LANDMARK_PICKUP;
        let may_win = self.recent > LANDMARK_PICKUP && self.wasted < waiting.spent / WASTED_SHARE;
        (is_repaid && may_win && self.tuning.allows(LANDMARKS)).then_some(())?;
        let index = city.index()?;
        let landmarks = self.landmarks.get_or_insert_with(|| {
            Landmarks::new(input.grid().size(), waiting.cells().open_cells().collect())
        });
        let (found, steps) =
            landmarks.nearest(index, self.taxi, waiting, self.recent / LANDMARK_STEP);
        self.tuning.note(LANDMARKS, steps, found.is_some());
        self.wasted += if found.is_none() { steps * LANDMARK_STEP } else { 0 };
        found
    }

    /// The index of the passenger who waits at `start`.
    fn passenger_at(&mut self, start: Pos) -> usize {
        let (size, passengers) = (self.input.grid().size(), self.input.passengers());
        if passengers.len() - self.left < SCANNED_PICKUPS {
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

#[cfg(test)]
mod tests {
    use gridbench_generators::{Layout, Passengers, Recipe};

    use gridbench_map::Index;

    use super::*;
    use crate::dispatcher::Dispatcher;
    use crate::{SimdLevel, Size};

    /// They are exact on any city, whether or not they would be chosen there.
    #[test]
    fn the_landmarks_pick_whom_a_plain_search_picks() {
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
            let index = Index::new(city.grid(), tuning).unwrap();
            let mut landmarks = Landmarks::new(city.grid().size(), starts);
            loop {
                let pickup = plain.next_pickup();
                let expected = pickup.map(|(index, steps)| (city.passengers()[index].start, steps));
                assert_eq!(
                    landmarks.nearest(&index, taxi, &waiting, u64::MAX).0,
                    Some(expected),
                    "{city}"
                );
                let Some((index, _)) = pickup else { break };
                let passenger = city.passengers()[index];
                waiting.set(passenger.start, false);
                taxi = passenger.destination;
            }
        }
    }
}
