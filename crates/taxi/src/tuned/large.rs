//! Cities of any size. One thread finds the pick-ups by floods over blocks, while the others
//! measure the rides: by a dive where that is quick, and else by floods from both ends.

use gridbench_grid::bits::{Bits, low_bits};
use gridbench_grid::blocks::Blocks;
use gridbench_grid::search::flood::Flood;
use gridbench_grid::search::router::{Layouts, Router};
use gridbench_grid::simd::Simd;
use gridbench_grid::vectorized;
use rayon::prelude::*;

use crate::Passenger;
use crate::{Pos, Problem, Taxi};

/// Trips that are driven one by one first. Fuel mostly runs out early or never.
const FIRST_TRIPS: usize = 4;
/// Under this many passengers x cells, waking a thread costs more than it saves.
const LEAST_PARALLEL_WORK: usize = 1 << 20;
pub(super) fn drive<S: Simd>(
    simd: S,
    input: &Taxi,
    mut trip: impl FnMut(u32, u32) -> Option<()>,
) -> Option<()> {
    let (grid, passengers) = (input.grid(), input.passengers());
    let layouts = Layouts::new(simd, grid);
    let (mut pickups, mut router) = (Pickups::new(input, layouts.blocks()), Router::new(&layouts));
    let first = passengers.len().min(FIRST_TRIPS);
    for _ in 0..first {
        let (index, approach) = pickups.next()?;
        trip(approach, ride(&mut router, &passengers[index])?)?;
    }
    let others = &passengers[first..];
    if others.len().saturating_mul(grid.size().cells()) < LEAST_PARALLEL_WORK {
        return others.iter().try_for_each(|_| {
            let (index, approach) = pickups.next()?;
            trip(approach, ride(&mut router, &passengers[index])?)
        });
    }
    let (order, rides): (Option<Vec<_>>, Option<Vec<_>>) = rayon::join(
        || others.iter().map(|_| pickups.next()).collect(),
        || passengers.par_iter().map_with(router, ride).collect(),
    );
    let rides = rides?;
    order?.into_iter().try_for_each(|(index, approach)| trip(approach, rides[index]))
}

fn ride<S: Simd>(router: &mut Router<'_, S>, passenger: &Passenger) -> Option<u32> {
    router.distance(passenger.start, passenger.destination)
}

/// The passengers in the order of pick-up: the index of each, and the length of the approach.
struct Pickups<'a, S: Simd> {
    input: &'a Taxi,
    flood: Flood<'a, S>,
    waiting: Blocks<S>,
    by_start: ByStart,
    taxi: Pos,
}

impl<'a, S: Simd> Pickups<'a, S> {
    fn new(input: &'a Taxi, roads: &'a Blocks<S>) -> Self {
        vectorized!(roads.simd, {
            let mut waiting = roads.emptied();
            input.passengers().iter().for_each(|passenger| waiting.toggle(passenger.start));
            let (flood, by_start) = (Flood::new(roads), ByStart::new(input));
            Self { input, flood, waiting, by_start, taxi: input.position() }
        })
    }
}

impl<S: Simd> Iterator for Pickups<'_, S> {
    type Item = (usize, u32);

    fn next(&mut self) -> Option<(usize, u32)> {
        let simd = self.waiting.simd;
        let (approach, start) = vectorized!(simd, self.flood.nearest(self.taxi, &self.waiting))?;
        self.waiting.toggle(start);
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
