//! Cities of up to 20 x 20, held in one vector. A word holds three rows, each followed by a wall,
//! so seven words hold the whole city.
//!
//! Each pick-up depends on the one before, so they are searched one at a time. The bits are in
//! reading order, so the lowest bit wins a tie. While the tank may still run dry, the rides are
//! searched one at a time too. Once there is plenty of fuel, `lanes` measures them eight at once.

use gridbench_core::Tuning;
use gridbench_grid::dispatch;
use gridbench_grid::simd::{LANES, Simd};
use gridbench_grid::work::{WHOLE_ISLAND, report_ball};
use gridbench_search::methods::RIDE_LANES;

use super::lanes::{CELLS, ROW_BITS, measure_rides};
use crate::{Pos, Problem, Taxi, fuel_after};

/// With at least this much fuel, all rides are measured in advance. Driving until such a tank is
/// dry would take about as long, so little work can be wasted.
const FULL_TANK: u64 = 4 * CELLS as u64;
/// Fewer rides than this are quicker one by one than in lanes that are mostly empty.
const FEWEST_IN_LANES: usize = LANES / 2;
/// With more passengers than this, it is worth a search to see first that nobody is cut off.
const FEW_PASSENGERS: usize = 3 * LANES;
/// A search whose target is cut off would never end. So it checks that it still grows after this
/// many levels, and again each time the level doubles.
const FIRST_CHECK: u32 = 48;

/// Returns the fuel at the end, unless the taxi stops early.
///
/// With `REPORTS` it reports each search as work. A search here can take a few nanoseconds, so even
/// testing a flag for each would show.
pub(super) fn drive<const REPORTS: bool>(input: &Taxi, tuning: Tuning) -> Option<u64> {
    dispatch!(tuning.level, simd => {
        let trips = &mut [(0, 0); 64 * LANES];
        let (mut city, mut fuel) = (City::<_, REPORTS>::new(simd, input, trips), input.fuel());
        let mut left = input.passengers().len();
        let has_lanes = tuning.allows(RIDE_LANES) && left >= FEWEST_IN_LANES;
        // Rides that are measured ahead are lost if the taxi stops early.
        while (fuel < FULL_TANK || !has_lanes) && left > 0 {
            let (start, _, approach) = city.pick_up()?;
            let (_, ride) = city.nearest(start, one_bit(simd, city.taxi))?;
            (fuel, left) = (fuel_after(fuel, approach, ride)?, left - 1);
        }
        if left == 0 {
            return Some(fuel);
        } else if left > FEW_PASSENGERS {
            city.reaches_everyone(input).then_some(())?;
        }
        let mut rides = [0; CELLS];
        tuning.note(RIDE_LANES, input.passengers().len() as u64, true);
        measure_rides(input, tuning.level, &mut rides)?;
        for _ in 0..left {
            let (_, index, approach) = city.pick_up()?;
            fuel = fuel_after(fuel, approach, rides[index].into())?;
        }
        Some(fuel)
    })
}

/// Returns the bit of `pos` in reading order: word `i` holds rows `3i`, `3i + 1` and `3i + 2`.
#[inline(always)]
fn reading_bit(pos: Pos) -> usize {
    (pos.row * ROW_BITS + pos.row / 3 + pos.col) as usize
}

/// For each start, its destination and its passenger's index.
type Trips = [(u16, u16); 64 * LANES];

/// The whole city in one vector. A cell is its [`reading_bit`].
struct City<'a, S: Simd, const REPORTS: bool> {
    simd: S,
    roads: S::Vector,
    waiting: S::Vector,
    taxi: usize,
    trips: &'a Trips,
}

impl<'a, S: Simd, const REPORTS: bool> City<'a, S, REPORTS> {
    #[inline(always)]
    fn new(simd: S, input: &Taxi, trips: &'a mut Trips) -> Self {
        let (mut roads, mut waiting) = ([0; LANES], [0; LANES]);
        for row in 0..input.grid().size().rows() {
            roads[row as usize / 3] |= input.grid().row_word(row, 0) << (row % 3 * ROW_BITS);
        }
        for (passenger, index) in input.passengers().iter().zip(0..) {
            let start = reading_bit(passenger.start);
            waiting[start / 64] |= 1 << (start % 64);
            trips[start] = (reading_bit(passenger.destination) as u16, index);
        }
        let (roads, waiting) = (simd.load(roads), simd.load(waiting));
        Self { simd, roads, waiting, taxi: reading_bit(input.position()), trips }
    }

    /// Takes the nearest passenger to their destination. Returns their start, their index and the
    /// length of the approach.
    #[inline(always)]
    fn pick_up(&mut self) -> Option<(usize, usize, u32)> {
        let (start, approach) = self.nearest(self.taxi, self.waiting)?;
        self.waiting = self.simd.xor(self.waiting, one_bit(self.simd, start));
        let (destination, index) = self.trips[start];
        self.taxi = destination.into();
        Some((start, index.into(), approach))
    }

    /// Returns the first of the nearest `targets`, and its distance.
    #[inline(always)]
    fn nearest(&self, from: usize, targets: S::Vector) -> Option<(usize, u32)> {
        let (simd, mut steps, mut next_check) = (self.simd, 0, FIRST_CHECK);
        let mut ball = one_bit(simd, from);
        loop {
            let found = simd.and(ball, targets);
            let lane = simd.nonzero_lanes(found).trailing_zeros() as usize;
            if lane < LANES {
                let bit = S::words(&found)[lane].trailing_zeros() as usize;
                Self::report(from, steps);
                return Some((64 * lane + bit, steps));
            } else if steps == next_check {
                // The ball has one colour. If two steps add nothing to it, the search is over,
                // unless the step between reaches a target of the other colour.
                let next = self.grow(ball);
                let news = simd.or(simd.xor(self.grow(next), ball), simd.and(next, targets));
                if simd.nonzero_lanes(news) == 0 {
                    Self::report(from, WHOLE_ISLAND);
                    return None;
                }
                next_check *= 2;
            }
            (ball, steps) = (self.grow(ball), steps + 1);
        }
    }

    /// Returns whether every start and every destination is on the taxi's island.
    #[inline(always)]
    fn reaches_everyone(&self, input: &Taxi) -> bool {
        let (simd, mut island) = (self.simd, one_bit(self.simd, self.taxi));
        loop {
            let before = island;
            island = self.grow(self.grow(before));
            if simd.nonzero_lanes(simd.xor(island, before)) == 0 {
                break;
            }
        }
        Self::report(self.taxi, WHOLE_ISLAND);
        let outside = simd.xor(simd.or(island, self.grow(island)), self.roads);
        let is_inside = |bit: usize| S::words(&outside)[bit / 64 % LANES] >> (bit % 64) & 1 == 0;
        simd.nonzero_lanes(outside) == 0
            || simd.nonzero_lanes(simd.and(outside, self.waiting)) == 0
                && input
                    .passengers()
                    .iter()
                    .all(|passenger| is_inside(reading_bit(passenger.destination)))
    }

    #[inline(always)]
    fn report(source: usize, radius: u32) {
        if REPORTS {
            let (word, bit) = (source as u32 / 64, source as u32 % 64);
            report_ball(Pos::new(3 * word + bit / ROW_BITS, bit % ROW_BITS), radius);
        }
    }

    /// Returns the roads one step from `ball`. The ball itself is left out, as each level needs
    /// only one chessboard colour.
    #[inline(always)]
    fn grow(&self, ball: S::Vector) -> S::Vector {
        let simd = self.simd;
        let sideways = simd.or(simd.shl(ball, 1), simd.shr(ball, 1));
        let vertical = simd.or(simd.shl(ball, ROW_BITS), simd.shr(ball, ROW_BITS));
        let across_words = simd.or(
            simd.to_next_lane(simd.shr(ball, 2 * ROW_BITS)),
            simd.to_previous_lane(simd.shl(ball, 2 * ROW_BITS)),
        );
        simd.and(simd.or(simd.or(sideways, vertical), across_words), self.roads)
    }
}

/// Returns the vector with only `bit` set. It is shifted from a table: to store one word and then
/// load the whole vector would stall the CPU.
#[inline(always)]
fn one_bit<S: Simd>(simd: S, bit: usize) -> S::Vector {
    const ONE_IN_LANE: &[[u64; LANES]; LANES] = &{
        let (mut vectors, mut lane) = ([[0; LANES]; LANES], 0);
        while lane < LANES {
            vectors[lane][lane] = 1;
            lane += 1;
        }
        vectors
    };
    simd.shl(simd.load(ONE_IN_LANE[bit / 64 % LANES]), bit as u32 % 64)
}
