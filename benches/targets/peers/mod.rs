//! Other people's libraries on our inputs. A peer is one file, and a line of [`PEERS`].

mod fast_paths;
mod grid_pathfinding;
pub mod indexes;
mod l1;
mod networkit;
mod octile;
mod pathfinding;
mod pathfinding_terrain;

use anyhow::Result;
use gridbench_definition::AnyVariant;
use gridbench_measure::{Benchmark, Comparison, Kind};

/// One way in which a library solves one problem.
pub struct Peer {
    pub name: &'static str,
    pub problem: &'static str,
    /// What it works out besides the answer, which the report says beside its figures.
    pub extra: &'static str,
    run: Run,
}

#[derive(Clone, Copy)]
enum Run {
    /// This adds its benchmarks on the comparison's inputs.
    Own(fn(&mut Comparison) -> Result<Presence>),
    /// It is a crate that prepares a map, and then measures pairs on it.
    Index(indexes::Prepare),
}

impl Peer {
    /// Adds it to `comparison`.
    pub fn add(&self, comparison: &mut Comparison) -> Result<Presence> {
        match self.run {
            Run::Own(add) => add(comparison),
            Run::Index(_) => indexes::add_crate(comparison, self.name).map(|()| Presence::BuiltIn),
        }
    }
}

pub enum Presence {
    /// It is a crate, whose version is in `Cargo.lock`.
    BuiltIn,
    /// It is installed, in this version.
    Installed(String),
    /// It did not run. This says why, and how to get it.
    Missing(String),
}

pub const PEERS: &[Peer] = &[
    // A line a peer.
    networkit::PEER,
    pathfinding::BUCKET,
    pathfinding::TAXI,
    pathfinding_terrain::PEER,
    // These go by their usual speed, since each may be ended once it has lost to those before.
    l1::PEER,
    grid_pathfinding::PEER,
    fast_paths::PEER,
    octile::PLAIN,
    octile::PATHFINDING,
];

fn add_function(comparison: &mut Comparison, function: &AnyVariant) {
    comparison.add(Benchmark::function(function, Kind::Peer, &comparison.inputs, comparison.level));
}
