//! The order of pick-up: from each destination, the nearest passenger who is still waiting.

use gridbench_core::Tuning;
use gridbench_grid::bits::Ranks;
use gridbench_grid::with_bit_instructions;
use gridbench_map::Map;
use gridbench_map::strategy::nearest::Targets;

use crate::{Grid, Passenger, Pos, Problem, Taxi};

/// This many pick-ups find their passenger by scanning the list, which together costs about as much
/// as building `by_start`. A taxi that stops at once then never builds it.
const SCANNED_PICKUPS: usize = 4;

/// Yields each passenger's index and the length of the approach, in the order of pick-up. It ends
/// when nobody is in reach.
pub(crate) struct Pickups<'a> {
    input: &'a Taxi,
    city: &'a Map,
    tuning: Tuning,
    taxi: Pos,
    waiting: Targets,
    picked_up: usize,
    /// Finds the passenger at a start: the start's rank in reading order, and the passenger of each
    /// rank.
    by_start: Option<(Ranks, Vec<u32>)>,
}

impl Iterator for Pickups<'_> {
    type Item = (usize, u32);

    fn next(&mut self) -> Option<Self::Item> {
        let (start, approach) = self.city.nearest_of(self.taxi, &mut self.waiting)?;
        let index = self.passenger_at(start);
        self.waiting.remove(start);
        self.picked_up += 1;
        self.taxi = self.input.passengers()[index].destination;
        Some((index, approach))
    }
}

impl<'a> Pickups<'a> {
    /// `city` must be the map of `input`. The searches count towards its index, and then use it.
    pub(crate) fn new(input: &'a Taxi, city: &'a Map, tuning: Tuning) -> Self {
        let starts = input.passengers().iter().map(|passenger| passenger.start).collect();
        let waiting = Targets::new(input.grid().size(), starts, tuning);
        Self { input, city, tuning, taxi: input.position(), waiting, picked_up: 0, by_start: None }
    }

    /// Returns the index of the passenger who waits at `start`.
    fn passenger_at(&mut self, start: Pos) -> usize {
        let (size, passengers) = (self.input.grid().size(), self.input.passengers());
        if self.picked_up < SCANNED_PICKUPS {
            return passengers
                .iter()
                .position(|passenger| passenger.start == start)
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

/// Numbers the open cells of `starts` in reading order, and returns the passenger at each.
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
