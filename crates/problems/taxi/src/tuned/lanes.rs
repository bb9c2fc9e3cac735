//! Measures eight rides at once, in a city of up to 20 x 20. The city fills seven vectors, and each
//! ride uses one lane of every vector.
//!
//! A lane holds a *ball*: the cells where a walk of exactly `k` steps can end. Those are the cells
//! within `k` steps that have one chessboard colour. Leaving the other colour out saves an
//! operation per step.

use gridbench_grid::bits::bits_to_bytes;
use gridbench_grid::simd::{LANES, Simd};
use gridbench_grid::{dispatch, work};

use crate::{Passenger, Pos, Problem, SimdLevel, Taxi};

/// The most rows and columns.
pub(super) const SIDE: u32 = 20;
pub(super) const CELLS: usize = (SIDE * SIDE) as usize;
/// The bits of a row, with the wall after it.
pub(super) const ROW_BITS: u32 = SIDE + 1;
/// The words that hold a city, at three rows each.
const WORDS: usize = 7;
/// A ride whose destination is cut off would never end. So after this many tests for arrival
/// (*looks*), each ball is checked to be still growing.
const LOOKS_PER_CHECK: u32 = 16;

/// Fills in the length of each passenger's ride, unless one has no way.
#[inline(never)]
pub(super) fn measure_rides(
    input: &Taxi,
    level: SimdLevel,
    rides: &mut [u16; CELLS],
) -> Option<()> {
    let (grid, passengers) = (input.grid(), input.passengers());
    for (ride, passenger) in rides.iter_mut().zip(passengers) {
        *ride = passenger.start.manhattan(passenger.destination) as u16;
    }
    if grid.open_count() == grid.size().cells() {
        return Some(());
    }
    // Eight rides together take as long as the longest, so rides of like length are grouped.
    let order = shortest_first(&rides[..passengers.len()]);
    let mut roads = [0; WORDS];
    for row in 0..grid.size().rows() {
        let (word, shift) = dealt_place(Pos::new(row, 0));
        roads[word] |= grid.row_word(row, 0) << shift;
    }
    dispatch!(level, simd => {
        for group in order[..passengers.len()].chunks(LANES) {
            measure_group(simd, &roads, passengers, group, rides)?;
        }
        Some(())
    })?;
    if work::is_recording() {
        for (passenger, &ride) in passengers.iter().zip(&*rides) {
            work::report_ball(passenger.start, ride.into());
        }
    }
    Some(())
}

/// Returns the indices of the Manhattan `lengths` in rising order, by a counting sort.
fn shortest_first(lengths: &[u16]) -> [u16; CELLS] {
    let mut places = [0u16; 2 * SIDE as usize];
    lengths.iter().for_each(|&length| places[usize::from(length) + 1] += 1);
    (1..places.len()).for_each(|length| places[length] += places[length - 1]);
    let mut order = [0; CELLS];
    for (index, &length) in (0..).zip(lengths) {
        order[usize::from(places[usize::from(length)])] = index;
        places[usize::from(length)] += 1;
    }
    order
}

/// Returns the word and the bit of `pos` when word `i` holds rows `i`, `i + 7` and `i + 14`. The
/// rows above and below are then the neighbouring words, with no shift except at the two ends.
#[inline(always)]
fn dealt_place(pos: Pos) -> (usize, u32) {
    (pos.row as usize % WORDS, pos.row / WORDS as u32 * ROW_BITS + pos.col)
}

/// Replaces the Manhattan lengths in `rides` by the true ones, for the passengers of `group`. The
/// group has at most one passenger per lane, sorted by Manhattan length.
#[inline(always)]
fn measure_group<S: Simd>(
    simd: S,
    roads: &[u64; WORDS],
    passengers: &[Passenger],
    group: &[u16],
    rides: &mut [u16; CELLS],
) -> Option<()> {
    let (mut starts, mut goals) = ([[0; LANES]; WORDS], [[0; LANES]; WORDS]);
    for (lane, &index) in (0..LANES).zip(group) {
        let Passenger { start, destination } = passengers[usize::from(index)];
        for (board, (word, bit)) in
            [(&mut starts, dealt_place(start)), (&mut goals, dealt_place(destination))]
        {
            board[word][lane] = 1 << bit;
        }
    }
    let [mut balls, mut near_goals] = [[simd.load([0; LANES]); WORDS]; 2];
    for word in 0..WORDS {
        (balls[word], near_goals[word]) = (simd.load(starts[word]), simd.load(goals[word]));
    }
    // A ball has one colour at a time. A goal and its neighbours cover both colours, so it is
    // enough to test for them at every other level.
    near_goals = grow(simd, &near_goals, roads);
    for word in 0..WORDS {
        near_goals[word] = simd.or(near_goals[word], simd.load(goals[word]));
    }
    let first_look = rides[usize::from(group[0])];
    for _ in 0..first_look {
        balls = grow(simd, &balls, roads);
    }
    // The balls at the last check. They reuse the array of the starts, which is no longer needed.
    let checked = &mut starts;
    // `lanes` has a bit for each lane in use. `misses` has a byte for each lane, which counts the
    // looks at which its ride had not yet arrived.
    let (lanes, mut misses) = ((0xFF_u16 >> (LANES - group.len())) as u8, 0u64);
    loop {
        let mut driving = lanes;
        for _ in 0..LOOKS_PER_CHECK {
            let mut arrived = simd.load([0; LANES]);
            for word in 0..WORDS {
                arrived = simd.or(arrived, simd.and(balls[word], near_goals[word]));
            }
            driving = lanes & !simd.nonzero_lanes(arrived);
            if driving == 0 {
                for (&index, misses) in group.iter().zip(misses.to_le_bytes()) {
                    let (ride, level) =
                        (&mut rides[usize::from(index)], first_look + 2 * u16::from(misses));
                    // A path has the parity of its Manhattan length.
                    *ride = level + ((level ^ *ride) & 1);
                }
                return Some(());
            }
            misses += bits_to_bytes(driving);
            balls = grow(simd, &grow(simd, &balls, roads), roads);
        }
        // A ball that has not grown since the last check has seen all that it will.
        let mut grown = simd.load([0; LANES]);
        for word in 0..WORDS {
            grown = simd.or(grown, simd.xor(balls[word], simd.load(checked[word])));
            checked[word] = *S::words(&balls[word]);
        }
        (driving & !simd.nonzero_lanes(grown) == 0).then_some(())?;
    }
}

#[inline(always)]
fn grow<S: Simd>(simd: S, balls: &[S::Vector; WORDS], roads: &[u64; WORDS]) -> [S::Vector; WORDS] {
    let mut grown = *balls;
    for (word, ball) in grown.iter_mut().enumerate() {
        let above = if word == 0 { simd.shl(balls[WORDS - 1], ROW_BITS) } else { balls[word - 1] };
        let below = if word == WORDS - 1 { simd.shr(balls[0], ROW_BITS) } else { balls[word + 1] };
        let others = simd.or_or(simd.shl(*ball, 1), simd.shr(*ball, 1), above);
        *ball = simd.or_and(others, below, simd.load([roads[word]; LANES]));
    }
    grown
}
