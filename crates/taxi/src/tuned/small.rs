//! Cities up to 20 x 20. Three rows, each with a wall after it, fit a word; seven words hold all.
//!
//! The two jobs use that in two ways. Pick-ups depend on each other, so one search at a time runs
//! with the whole city in one vector, in reading order: the lowest bit is the tie-break. Rides do
//! not, so eight run at once, a lane each, in seven vectors.

use gridbench_grid::dispatch;
use gridbench_grid::simd::{LANES, Simd};

use crate::Passenger;
use crate::{Pos, Problem, SimdLevel, Taxi};

pub(super) const SIDE: u32 = 20;
const CELLS: usize = (SIDE * SIDE) as usize;
const ROW_BITS: u32 = SIDE + 1;
const WORDS: usize = 7;

pub(super) fn drive(
    input: &Taxi,
    level: SimdLevel,
    mut trip: impl FnMut(u32, u32) -> Option<()>,
) -> Option<()> {
    let mut rides = [0; CELLS];
    measure_rides(input, level, &mut rides)?;
    dispatch!(level, simd => pick_up(simd, input, &rides, &mut trip))
}

/// The bit of `pos` in reading order: word `i` holds rows `3i`, `3i + 1` and `3i + 2`.
#[inline(always)]
fn reading_bit(pos: Pos) -> usize {
    (pos.row * ROW_BITS + pos.row / 3 + pos.col) as usize
}

#[inline(always)]
fn pick_up<S: Simd>(
    simd: S,
    input: &Taxi,
    rides: &[u16; CELLS],
    trip: &mut impl FnMut(u32, u32) -> Option<()>,
) -> Option<()> {
    let (mut roads, mut waiting) = ([0; LANES], [0; LANES]);
    for row in 0..input.grid().size().rows() {
        roads[row as usize / 3] |= input.grid().row_word(row, 0) << (row % 3 * ROW_BITS);
    }
    // For each start, the bit of its destination and the length of its ride.
    let mut trips = [(0, 0); 64 * LANES];
    for (passenger, &ride) in input.passengers().iter().zip(rides) {
        let start = reading_bit(passenger.start);
        waiting[start / 64] |= 1 << (start % 64);
        trips[start] = (reading_bit(passenger.destination) as u16, ride);
    }
    let (roads, mut waiting) = (simd.load(roads), simd.load(waiting));
    let mut taxi = reading_bit(input.position());
    for _ in input.passengers() {
        let (mut ball, mut approach) = (one_bit(simd, taxi), 0);
        let start = loop {
            let found = simd.and(ball, waiting);
            let lane = simd.nonzero_lanes(found).trailing_zeros() as usize;
            if lane < LANES {
                break 64 * lane + S::words(&found)[lane].trailing_zeros() as usize;
            } else if approach == CELLS as u32 {
                return None;
            }
            let sideways = simd.or(simd.shl(ball, 1), simd.shr(ball, 1));
            let vertical = simd.or(simd.shl(ball, ROW_BITS), simd.shr(ball, ROW_BITS));
            let across_words = simd.or(
                simd.to_next_lane(simd.shr(ball, 2 * ROW_BITS)),
                simd.to_previous_lane(simd.shl(ball, 2 * ROW_BITS)),
            );
            ball =
                simd.and(simd.or(simd.or(simd.or(ball, sideways), vertical), across_words), roads);
            approach += 1;
        };
        waiting = simd.xor(waiting, one_bit(simd, start));
        let (destination, ride) = trips[start];
        trip(approach, ride.into())?;
        taxi = destination.into();
    }
    Some(())
}

/// Built in registers: a vector that is loaded just after a store to one of its words stalls.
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

/// Fills in the length of each passenger's ride, unless one has no way.
fn measure_rides(input: &Taxi, level: SimdLevel, rides: &mut [u16; CELLS]) -> Option<()> {
    let (grid, passengers) = (input.grid(), input.passengers());
    for (ride, passenger) in rides.iter_mut().zip(passengers) {
        *ride = passenger.start.manhattan(passenger.destination) as u16;
    }
    if grid.open_count() == grid.size().cells() {
        return Some(());
    }
    // A batch lasts as long as its longest ride, so like goes with like.
    let order = shortest_first(&rides[..passengers.len()]);
    let mut roads = [0; WORDS];
    for row in 0..grid.size().rows() {
        let (word, shift) = dealt_place(Pos::new(row, 0));
        roads[word] |= grid.row_word(row, 0) << shift;
    }
    dispatch!(level, simd => {
        for batch in order[..passengers.len()].chunks(LANES) {
            measure_batch(simd, &roads, passengers, batch, rides)?;
        }
        Some(())
    })
}

/// A counting sort of the indices of Manhattan `lengths`.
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

/// The word and the bit of `pos` when word `i` holds rows `i`, `i + 7` and `i + 14`. The rows above
/// and below are then the neighbouring words, with no shift except at the two ends.
#[inline(always)]
fn dealt_place(pos: Pos) -> (usize, u32) {
    (pos.row as usize % WORDS, pos.row / WORDS as u32 * ROW_BITS + pos.col)
}

/// Raises the `rides` of `batch`, which rise in Manhattan length, to their true lengths.
#[inline(always)]
fn measure_batch<S: Simd>(
    simd: S,
    roads: &[u64; WORDS],
    passengers: &[Passenger],
    batch: &[u16],
    rides: &mut [u16; CELLS],
) -> Option<()> {
    let (mut starts, mut goals) = ([[0; LANES]; WORDS], [[0; LANES]; WORDS]);
    for (lane, &index) in (0..LANES).zip(batch) {
        let Passenger { start, destination } = passengers[usize::from(index)];
        for (board, (word, bit)) in
            [(&mut starts, dealt_place(start)), (&mut goals, dealt_place(destination))]
        {
            board[word][lane] = 1 << bit;
        }
    }
    let mut balls = [simd.load([0; LANES]); WORDS];
    for word in 0..WORDS {
        balls[word] = simd.load(starts[word]);
    }
    let first_check = rides[usize::from(batch[0])];
    for _ in 0..first_check {
        balls = grow(simd, &balls, roads);
    }
    // A path has the parity of its Manhattan length, so a look at every other level tells all.
    // Each lane counts its vain looks in one byte.
    let (lanes, mut misses) = ((0xFF_u16 >> (LANES - batch.len())) as u8, 0u64);
    for _ in 0..=CELLS / 2 {
        let mut arrived = simd.load([0; LANES]);
        for word in 0..WORDS {
            arrived = simd.or(arrived, simd.and(balls[word], simd.load(goals[word])));
        }
        let driving = lanes & !simd.nonzero_lanes(arrived);
        if driving == 0 {
            for (&index, misses) in batch.iter().zip(misses.to_le_bytes()) {
                let (ride, level) =
                    (&mut rides[usize::from(index)], first_check + 2 * u16::from(misses));
                *ride = level - ((level ^ *ride) & 1);
            }
            return Some(());
        }
        misses += bits_to_bytes(driving);
        balls = grow(simd, &grow(simd, &balls, roads), roads);
    }
    None
}

#[inline(always)]
fn grow<S: Simd>(simd: S, balls: &[S::Vector; WORDS], roads: &[u64; WORDS]) -> [S::Vector; WORDS] {
    let mut grown = *balls;
    for (word, ball) in grown.iter_mut().enumerate() {
        let above = if word == 0 { simd.shl(balls[WORDS - 1], ROW_BITS) } else { balls[word - 1] };
        let below = if word == WORDS - 1 { simd.shr(balls[0], ROW_BITS) } else { balls[word + 1] };
        let row = simd.or_or(simd.shl(*ball, 1), simd.shr(*ball, 1), *ball);
        *ball = simd.or_and(row, simd.or(above, below), simd.load([roads[word]; LANES]));
    }
    grown
}

/// Byte `i` is bit `i` of `bits`.
#[inline(always)]
fn bits_to_bytes(bits: u8) -> u64 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    (((u64::from(bits) * ONES) & 0x8040_2010_0804_0201) + 0x7F * ONES) >> 7 & ONES
}
