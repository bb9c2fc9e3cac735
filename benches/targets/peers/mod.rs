//! Other people's libraries on our inputs. A peer is one file, and a line of [`PEERS`].

mod networkit;
mod pathfinding;

use anyhow::Result;
use gridbench_definition::AnyVariant;
use gridbench_measure::{Benchmark, Comparison, Kind};

/// One way in which a library solves one problem.
pub struct Peer {
    pub name: &'static str,
    pub problem: &'static str,
    /// Adds its benchmarks on the comparison's inputs.
    pub add: fn(&mut Comparison) -> Result<Presence>,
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
];

fn add_function(comparison: &mut Comparison, function: &AnyVariant) {
    comparison.add(Benchmark::function(function, Kind::Peer, &comparison.inputs, comparison.level));
}
