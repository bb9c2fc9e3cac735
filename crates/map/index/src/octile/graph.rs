//! The corners of a map, and the edges between them.

use std::ops::Range;

use gridbench_grid::{Pos, with_bit_instructions};
use gridbench_search::octile::{self, Edges, Scale};

use super::corners::Corners;
use super::scan::Ways;
use crate::graph::Edge;
use crate::lengths::Length;
use crate::runs::bytes_of;

/// The units of a label. It holds 30 bits, which is 32,089 straight steps, so all its lengths are
/// ordered exactly.
const SCALE: Scale = Scale { straight: 33_461, diagonal: 47_321 };

/// Returns the length of an edge, in the units of a label.
#[inline(always)]
pub(super) fn units(edge: &octile::Edge) -> u32 {
    let (rows, cols) = (edge.down.unsigned_abs(), edge.right.unsigned_abs());
    SCALE.units(rows.abs_diff(cols), rows.min(cols)).min(u32::FAR.into()) as u32
}

/// Returns the length that has so many `units`.
#[inline]
pub(super) fn length(units: u32) -> octile::Length {
    let (straight, diagonal) = SCALE.steps(units.into());
    octile::Length::new(straight, diagonal)
}

pub(super) struct Graph {
    pub(super) positions: Vec<Pos>,
    pub(super) edges: Adjacency,
}

/// The edges of each corner. Every edge is listed at both its ends.
#[derive(Clone)]
pub(super) struct Adjacency {
    pub(super) ranges: Vec<Range<u32>>,
    pub(super) all: Vec<Edge>,
}

impl Adjacency {
    #[inline(always)]
    pub(super) fn of(&self, corner: u32) -> &[Edge] {
        let Range { start, end } = self.ranges[corner as usize];
        &self.all[start as usize..end as usize]
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.ranges) + bytes_of(&self.all)
    }
}

impl Graph {
    /// Returns the graph of `corners`, unless its edges would take over `most_bytes`.
    pub(super) fn new(corners: &Corners, most_bytes: usize) -> Option<Self> {
        let (mut positions, mut found) = (Vec::with_capacity(corners.count()), Vec::new());
        let (mut ranges, mut seen) = (vec![0..0; corners.count()], Edges::default());
        with_bit_instructions!(corners.level, {
            for (from, cell) in (0..).zip(corners.cells()) {
                // Each edge is found from its first end in reading order.
                let down = corners.touching(cell).diagonals[1];
                let ways = Ways {
                    by_row: [down[0], true],
                    by_column: [false, true],
                    diagonals: [[false; 2], down],
                };
                for edge in corners
                    .scan(cell, ways, &mut seen)
                    .iter()
                    .filter(|edge| edge.down > 0 || edge.right > 0)
                {
                    let to = corners.end_of(cell, *edge);
                    found.push((from, Edge { to, steps: units(edge) }));
                    ranges[from as usize].end += 1;
                    ranges[to as usize].end += 1;
                }
                positions.push(corners.pos(cell));
                if 2 * found.len() * size_of::<Edge>() > most_bytes {
                    return None;
                }
            }
            Some(())
        })?;
        let mut start = 0;
        for range in &mut ranges {
            (*range, start) = (start..start, start + range.end);
        }
        let mut edges = vec![Edge { to: 0, steps: 0 }; 2 * found.len()];
        for (from, Edge { to, steps }) in found {
            for (from, to) in [(from, to), (to, from)] {
                let end = &mut ranges[from as usize].end;
                (edges[*end as usize], *end) = (Edge { to, steps }, *end + 1);
            }
        }
        Some(Self { positions, edges: Adjacency { ranges, all: edges } })
    }

    /// Returns the same graph, in which each corner is known by its entry of `numbers`.
    pub(super) fn renumbered(self, numbers: &[u32]) -> Self {
        let Adjacency { ranges: old_ranges, mut all } = self.edges;
        let (mut positions, mut ranges) = (self.positions.clone(), old_ranges.clone());
        for (old, &new) in numbers.iter().enumerate() {
            positions[new as usize] = self.positions[old];
            ranges[new as usize] = old_ranges[old].clone();
        }
        all.iter_mut().for_each(|edge| edge.to = numbers[edge.to as usize]);
        // A path mostly climbs to ancestors, which have the lower numbers, so those are tried first.
        for Range { start, end } in old_ranges {
            all[start as usize..end as usize].sort_unstable_by_key(|edge| edge.to);
        }
        Self { positions, edges: Adjacency { ranges, all } }
    }
}
