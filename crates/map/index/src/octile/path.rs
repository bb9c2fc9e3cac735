//! The corners along a shortest path.
//!
//! A query finds the *summit*: the ancestor at which the two halves of the path meet. Each half then
//! walks there. At every corner, some edge or shortcut leads to a corner whose distance to the summit
//! is shorter by exactly its own length.

use gridbench_grid::Pos;

use super::climb::Summit;
use super::graph::Adjacency;
use super::hierarchy::Hierarchy;
use super::labels::{Labels, NONE};
use super::{Links, OctileIndex};
use crate::lengths::Length;

/// One thread's buffers, for the distances to the summit of corners that have no label.
#[derive(Default)]
pub(super) struct Walk {
    /// By place, or `NONE` until it is worked out.
    distances: Vec<u32>,
    /// The places whose distance is worked out.
    known: Vec<u32>,
}

impl OctileIndex {
    /// Returns the `ends` of the path through `summit`, and the corners between them.
    pub(super) fn walk(&self, ends: [Pos; 2], summit: Summit, walk: &mut Walk) -> Vec<Pos> {
        let (mut points, mut second_half) = (Vec::with_capacity(64), 0);
        points.push(ends[0]);
        for origin in summit.origins {
            second_half = points.len();
            let mut visit = |place: u32| points.push(self.positions[place as usize]);
            visit(origin);
            match &self.links {
                Links::Edges(edges) => by_edges(edges, &self.labels, origin, summit.depth, visit),
                Links::Shortcuts(hierarchy) => {
                    walk.by_shortcuts(hierarchy, &self.labels, origin, summit.depth, visit)
                }
            }
        }
        // Both halves end on the summit, and the second was walked backwards.
        points.pop();
        points[second_half..].reverse();
        points.push(ends[1]);
        points
    }
}

/// Visits each corner after `place` on the way to its ancestor at `depth`, where all have labels.
#[inline(always)]
fn by_edges(
    edges: &Adjacency,
    labels: &Labels,
    mut place: u32,
    depth: u32,
    mut visit: impl FnMut(u32),
) {
    let mut left = labels.of(place).get(depth);
    while left > 0 {
        let edge =
            edges.of(place).iter().find(|edge| labels.of(edge.to).get(depth) + edge.steps == left);
        let edge = edge.expect("a label is the length of a path");
        (place, left) = (edge.to, left - edge.steps);
        visit(place);
    }
}

impl Walk {
    /// Does the same where some corners have no label.
    fn by_shortcuts(
        &mut self,
        hierarchy: &Hierarchy,
        labels: &Labels,
        mut place: u32,
        depth: u32,
        mut visit: impl FnMut(u32),
    ) {
        self.known.drain(..).for_each(|place| self.distances[place as usize] = NONE);
        // Shortcuts lead only to lower places.
        self.distances.resize(self.distances.len().max(place as usize + 1), NONE);
        let mut left = self.distance(hierarchy, labels, place, depth);
        while left > 0 {
            let mut shortcuts = hierarchy.shortcuts(hierarchy.corner(place)).iter().rev();
            let shortcut = shortcuts.find(|shortcut| {
                self.distance(hierarchy, labels, shortcut.to, depth) + shortcut.steps == left
            });
            let shortcut = *shortcut.expect("a label is the length of a path");
            hierarchy.unpack(place, shortcut, true, &mut visit);
            (place, left) = (shortcut.to, left - shortcut.steps);
            visit(place);
        }
    }

    /// Returns what the label of the corner at `place` has, or would have, for its ancestor at `depth`.
    fn distance(&mut self, hierarchy: &Hierarchy, labels: &Labels, place: u32, depth: u32) -> u32 {
        let corner = hierarchy.corner(place);
        if corner.depth <= depth {
            return if corner.depth == depth { 0 } else { u32::FAR };
        } else if corner.rank != NONE {
            return labels.of(corner.rank).get(depth);
        } else if self.distances[place as usize] == NONE {
            let mut steps = u32::FAR;
            for shortcut in hierarchy.shortcuts(corner) {
                steps = steps
                    .min(shortcut.steps + self.distance(hierarchy, labels, shortcut.to, depth));
            }
            self.distances[place as usize] = steps;
            self.known.push(place);
        }
        self.distances[place as usize]
    }
}
