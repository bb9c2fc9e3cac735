//! Terrain by the `pathfinding` crate's Dijkstra and A*. The map is read in place.

use anyhow::Result;
use gridbench_definition::AnyVariant;
use gridbench_measure::Comparison;
use gridbench_problems::{Journeys, Pos};
use gridbench_terrain::steps;
use pathfinding::prelude::{astar, dijkstra};

use super::{Peer, Presence, Run, add_function};

pub const PEER: Peer =
    Peer { name: "pathfinding", problem: "terrain", extra: "the path", run: Run::Own(add) };

fn add(comparison: &mut Comparison) -> Result<Presence> {
    add_function(comparison, &AnyVariant::function("pathfinding-dijkstra", by_dijkstra));
    add_function(comparison, &AnyVariant::function("pathfinding-astar", by_astar));
    Ok(Presence::BuiltIn)
}

fn by_dijkstra(input: &Journeys) -> Vec<Option<u32>> {
    let steps = |&pos: &Pos| steps(input.terrain(), pos);
    let total = |&(from, to): &(Pos, Pos)| Some(dijkstra(&from, steps, |&pos| pos == to)?.1);
    input.pairs().iter().map(total).collect()
}

/// It has the estimate of our own `pruned`.
fn by_astar(input: &Journeys) -> Vec<Option<u32>> {
    let steps = |&pos: &Pos| steps(input.terrain(), pos);
    let bound = gridbench_terrain::Bound::new(input.terrain());
    let total = |&(from, to): &(Pos, Pos)| {
        Some(astar(&from, steps, |&pos| bound.between(pos, to) as u32, |&pos| pos == to)?.1)
    };
    input.pairs().iter().map(total).collect()
}
