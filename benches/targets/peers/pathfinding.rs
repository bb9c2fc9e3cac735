//! Bucket and taxi as a careful user of the `pathfinding` crate would write them.
//!
//! Nodes are positions and the map is read in place, so there is nothing to set up for a search.

use std::hash::{Hash, Hasher};
use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use gridbench_definition::AnyVariant;
use gridbench_measure::Comparison;
use gridbench_problems::{Bucket, Grid, Pos, Problem, Taxi};
use pathfinding::prelude::{astar, bfs, bfs_bidirectional, bfs_reach};

use super::{Peer, Presence, Run, add_function};

type Search = fn(&Grid, Pos, Pos) -> Option<u32>;

const SEARCHES: [(&str, Search); 3] = [
    ("pathfinding-bfs", by_bfs),
    ("pathfinding-bidirectional", by_bidirectional_bfs),
    ("pathfinding-astar", by_astar),
];

/// The rides on which the searches are tried, to drive the route with the fastest.
const TRIAL_RIDES: usize = 24;

pub const BUCKET: Peer =
    Peer { name: "pathfinding", problem: "bucket", extra: "the path", run: Run::Own(add_bucket) };
pub const TAXI: Peer =
    Peer { name: "pathfinding", problem: "taxi", extra: "the path", run: Run::Own(add_taxi) };

fn add_bucket(comparison: &mut Comparison) -> Result<Presence> {
    for (name, search) in SEARCHES {
        let cows = move |farm: &Bucket| Some(search(farm.grid(), farm.barn(), farm.lake())? - 1);
        add_function(comparison, &AnyVariant::function(name, cows));
    }
    Ok(Presence::BuiltIn)
}

fn add_taxi(comparison: &mut Comparison) -> Result<Presence> {
    let search = fastest_search(comparison.inputs[0].typed());
    add_function(comparison, &AnyVariant::function(TAXI.name, move |city| drive(city, search)));
    Ok(Presence::BuiltIn)
}

fn by_bfs(grid: &Grid, from: Pos, to: Pos) -> Option<u32> {
    let path = bfs(&from, |&pos| grid.open_neighbours(pos), |&pos| pos == to)?;
    Some(path.len() as u32 - 1)
}

fn by_bidirectional_bfs(grid: &Grid, from: Pos, to: Pos) -> Option<u32> {
    let neighbours = |&pos: &Pos| grid.open_neighbours(pos);
    Some(bfs_bidirectional(&from, &to, neighbours, neighbours)?.len() as u32 - 1)
}

fn by_astar(grid: &Grid, from: Pos, to: Pos) -> Option<u32> {
    let steps = |&pos: &Pos| grid.open_neighbours(pos).map(|next| (next, 1));
    astar(&from, steps, |pos| pos.manhattan(to), |&pos| pos == to).map(|(_, cost)| cost)
}

fn fastest_search(input: &Taxi) -> Search {
    let trial = |search: Search| {
        let start = Instant::now();
        for ride in input.passengers().iter().take(TRIAL_RIDES) {
            black_box(search(input.grid(), ride.start, ride.destination));
        }
        start.elapsed()
    };
    SEARCHES
        .map(|(_, search)| search)
        .into_iter()
        .min_by_key(|&it| trial(it))
        .expect("there are three")
}

fn drive(input: &Taxi, search: Search) -> Option<u64> {
    let (grid, size) = (input.grid(), input.grid().size());
    let mut waiting = vec![None; size.cells()];
    for passenger in input.passengers() {
        waiting[size.index(passenger.start)] = Some(passenger.destination);
    }
    let (mut taxi, mut fuel) = (input.position(), input.fuel());
    for _ in input.passengers() {
        let (approach, start) = nearest(grid, taxi, |pos| waiting[size.index(pos)].is_some())?;
        taxi = waiting[size.index(start)].take()?;
        let ride = u64::from(search(grid, start, taxi)?);
        fuel = fuel.checked_sub(u64::from(approach) + ride)? + 2 * ride;
    }
    Some(fuel)
}

/// One search, which ends with the first level that has a passenger.
fn nearest(grid: &Grid, from: Pos, is_waiting: impl Fn(Pos) -> bool) -> Option<(u32, Pos)> {
    let mut reached = bfs_reach(Reached(0, from), |&Reached(distance, pos)| {
        grid.open_neighbours(pos).map(move |next| Reached(distance + 1, next))
    });
    let Reached(distance, first) = reached.find(|it| is_waiting(it.1))?;
    let level = reached.take_while(|it| it.0 == distance).map(|it| it.1);
    Some((distance, level.filter(|&pos| is_waiting(pos)).fold(first, Pos::min)))
}

/// A cell with its distance, which `bfs_reach` does not give. Only the cell tells two apart.
#[derive(Clone, Copy, Eq)]
struct Reached(u32, Pos);

impl PartialEq for Reached {
    fn eq(&self, other: &Self) -> bool {
        self.1 == other.1
    }
}

impl Hash for Reached {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.1.hash(state);
    }
}
