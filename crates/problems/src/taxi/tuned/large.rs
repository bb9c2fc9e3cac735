//! Cities of any size. One thread finds the pick-ups by searches over tiles, while the others
//! measure the rides: by looking them up if the roads are a tree, and else by dives.

use gridbench_grid::bits::{Bits, low_bits};
use gridbench_grid::dispatch;
use gridbench_grid::search::dive::{Dive, Strips};
use gridbench_grid::search::tiles::TileSearch;
use gridbench_grid::search::tree::Tree;
use gridbench_grid::tiled::Tiled;
use rayon::prelude::*;

use crate::taxi::Passenger;
use crate::{Pos, Problem, SimdLevel, Taxi};

/// Trips that are driven one by one first. Fuel mostly runs out early or never.
const FIRST_TRIPS: usize = 4;
/// Under this many passengers x cells, waking a thread costs more than it saves.
const LEAST_PARALLEL_WORK: usize = 1 << 20;

pub(super) fn drive(
    input: &Taxi,
    level: SimdLevel,
    mut trip: impl FnMut(u32, u32) -> Option<()>,
) -> Option<()> {
    let (grid, passengers) = (input.grid(), input.passengers());
    let (roads, strips) = dispatch!(level, _ => (Tiled::new(grid), Strips::new(grid)));
    let mut pickups = Pickups::new(input, &roads, level);
    let mut dive = Dive::new(strips.clone());
    let ride = |dive: &mut Dive, passenger: &Passenger| {
        dispatch!(level, _ => {
            dive.reset(&strips);
            dive.distance(passenger.start, passenger.destination)
        })
    };

    for _ in passengers.iter().take(FIRST_TRIPS) {
        let (index, approach) = pickups.next()?;
        trip(approach, ride(&mut dive, &passengers[index])?)?;
    }
    if passengers.len() <= FIRST_TRIPS {
        return Some(());
    }

    let is_parallel = passengers.len().saturating_mul(grid.size().cells()) >= LEAST_PARALLEL_WORK;
    let order =
        || passengers[FIRST_TRIPS..].iter().map(|_| pickups.next()).collect::<Option<Vec<_>>>();
    let rides = || -> Option<Vec<_>> {
        let may_be_tree = dispatch!(level, _ => roads.has_counts_of_tree());
        match may_be_tree.then(|| Tree::new(grid)).flatten() {
            Some(tree) => {
                passengers.iter().map(|it| Some(tree.distance(it.start, it.destination))).collect()
            }
            None if is_parallel => passengers.par_iter().map_with(dive, ride).collect(),
            None => passengers.iter().map(|passenger| ride(&mut dive, passenger)).collect(),
        }
    };
    let (order, rides) =
        if is_parallel { rayon::join(order, rides) } else { ({ order }(), rides()) };
    let rides = rides?;
    order?.into_iter().try_for_each(|(index, approach)| trip(approach, rides[index]))
}

/// The passengers in the order of pick-up: the index of each, and the length of the approach.
struct Pickups<'a> {
    input: &'a Taxi,
    level: SimdLevel,
    search: TileSearch<'a>,
    waiting: Tiled,
    by_start: ByStart,
    taxi: Pos,
}

impl<'a> Pickups<'a> {
    fn new(input: &'a Taxi, roads: &'a Tiled, level: SimdLevel) -> Self {
        let mut waiting = roads.emptied();
        for passenger in input.passengers() {
            let start = roads.patch(passenger.start);
            waiting.words[start.tile] |= start.cells;
        }
        let (search, by_start) = (TileSearch::new(roads), ByStart::new(input));
        Self { input, level, search, waiting, by_start, taxi: input.position() }
    }

    #[inline(always)]
    fn nearest(&mut self) -> Option<Pos> {
        let Self { search, waiting, .. } = self;
        search.start(waiting.patch(self.taxi));
        loop {
            let found =
                search.at(search.level()).filter_map(|it| it.within(waiting.words[it.tile]));
            // Within a tile the first bit is the first in reading order, but tiles interleave.
            if let Some(start) = found.map(|patch| waiting.pos(patch)).min() {
                return Some(start);
            }
            search.advance().then_some(())?;
        }
    }
}

impl Iterator for Pickups<'_> {
    type Item = (usize, u32);

    fn next(&mut self) -> Option<(usize, u32)> {
        let start = dispatch!(self.level, _ => self.nearest())?;
        let patch = self.waiting.patch(start);
        self.waiting.words[patch.tile] ^= patch.cells;
        let index = self.by_start.passenger(self.input.grid().size().index(start));
        self.taxi = self.input.passengers()[index].destination;
        Some((index, self.search.level()))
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
