//! Nested dissection: arranges the stops in a forest so that every edge joins a stop to an
//! ancestor.
//!
//! A row or a column splits the stops into two sides and a *cut*: those with an edge across the
//! line. The cut becomes a chain at the top of the tree, and each side a subtree under it. A path
//! between the sides must pass through the cut, so a small cut means few stops to try.
//!
//! Any line gives exact answers. A poor one only makes the tree taller.

use crate::ancestry::{Ancestry, Chains, Lineage, Part};
use crate::graph::Graph;

/// A part with no more stops than this becomes one chain.
const SMALL_PART: usize = 12;

/// The forest. A stop's *place* is its index in depth-first order.
pub(crate) struct Dissection {
    /// The stops in depth-first order.
    pub(crate) stops: Vec<u32>,
    /// For each stop, its place in that order.
    pub(crate) places: Vec<u32>,
    /// The depth of each stop, indexed by place. A root's is 0.
    pub(crate) depths: Vec<u32>,
    /// The lineage of each stop, indexed by its number in the graph.
    pub(crate) lineages: Vec<Lineage>,
    pub(crate) ancestry: Ancestry,
    /// The most ancestors that a stop has, counting itself.
    pub(crate) height: usize,
}

/// A stop, with the lowest row and the rightmost column that its edges reach.
#[derive(Clone, Copy)]
struct Extent {
    stop: u32,
    /// The row and the column.
    at: [u32; 2],
    reach: [u32; 2],
}

/// The line before the row (axis 0) or the column (axis 1) `at`.
#[derive(Clone, Copy)]
struct Line {
    axis: usize,
    at: u32,
}

impl Dissection {
    pub(crate) fn new(graph: &Graph) -> Self {
        let mut extents = extents(graph);
        let (count, mut spare, mut counts) = (extents.len(), extents.clone(), Vec::new());
        let (mut stops, mut depths) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let (mut places, mut lineages) = (vec![0; count], vec![Lineage::default(); count]);
        let (mut parts, mut chains) = (vec![(0..count, 0, Part::WHOLE)], Chains::new());
        while let Some((range, depth, part)) = parts.pop() {
            let members = &mut extents[range.clone()];
            let line = best_line(members, &mut counts);
            let (cut, before) =
                line.map_or((members.len(), 0), |line| split(members, line, &mut spare));
            let chain = chains.add(part, depth..depth + cut as u32, line.is_none());
            for (member, depth) in members[..cut].iter().zip(depth..) {
                places[member.stop as usize] = stops.len() as u32;
                lineages[member.stop as usize] =
                    Lineage { chain, ancestors: (depth + 1) as u16, branch: part.branch() };
                stops.push(member.stop);
                depths.push(depth);
            }
            if line.is_some() {
                let (start, depth, [first, second]) =
                    (range.start + cut, depth + cut as u32, part.sides());
                parts.extend([
                    (start + before..range.end, depth, second),
                    (start..start + before, depth, first),
                ]);
            }
        }
        let height = depths.iter().max().map_or(0, |&depth| depth as usize + 1);
        Self { stops, places, depths, lineages, ancestry: chains.finish(), height }
    }
}

#[inline(always)]
fn extents(graph: &Graph) -> Vec<Extent> {
    let stops = graph.stops.iter().zip(0..).map(|(stop, number)| {
        let pos = graph.size.pos(stop.cell as usize);
        Extent { stop: number, at: [pos.row, pos.col], reach: [0; 2] }
    });
    let mut extents: Vec<_> = stops.collect();
    for (stop, edges) in graph.edges.iter().enumerate() {
        let mut reach = extents[stop].at;
        for edge in edges {
            let [row, col] = extents[edge.to as usize].at;
            reach = [reach[0].max(row), reach[1].max(col)];
        }
        extents[stop].reach = reach;
    }
    extents
}

/// Returns the line that separates the most pairs of stops, relative to the size of its cut.
/// Returns `None` if the part is small, or if no line separates any stops.
#[inline(always)]
fn best_line(part: &[Extent], counts: &mut Vec<[u32; 2]>) -> Option<Line> {
    if part.len() <= SMALL_PART {
        return None;
    }
    let (mut low, mut high) = ([u32::MAX; 2], [0; 2]);
    for extent in part {
        for axis in 0..2 {
            (low[axis], high[axis]) =
                (low[axis].min(extent.at[axis]), high[axis].max(extent.at[axis]));
        }
    }
    let (mut best, mut best_score) = (None, 0.0);
    for axis in 0..2 {
        // Lines are tried 2^shift apart, so that there are fewer of them than stops.
        let (low, length) = (low[axis], high[axis] - low[axis]);
        let shift = (2 * (length / (part.len() as u32 / 2)) + 1).ilog2();
        let last = (length >> shift) as usize;
        counts.clear();
        counts.resize(last + 1, [0; 2]);
        for extent in part {
            counts[((extent.at[axis] - low) >> shift) as usize][0] += 1;
            counts[last.min(((extent.reach[axis] - low) >> shift) as usize)][1] += 1;
        }
        let (mut begun, mut ended) = (0, 0);
        for (&[begin, end], bin) in counts[..last].iter().zip(1..) {
            (begun, ended) = (begun + begin, ended + end);
            let parted = ended as f32 * (part.len() as u32 - begun) as f32;
            let score = parted / (begun - ended + 1) as f32;
            if score > best_score {
                (best, best_score) = (Some(Line { axis, at: low + (bin << shift) }), score);
            }
        }
    }
    best
}

/// Reorders `part` into the cut, the side before `line` and the side after it. Returns the sizes of
/// the first two.
#[inline(always)]
fn split(part: &mut [Extent], Line { axis, at }: Line, spare: &mut [Extent]) -> (usize, usize) {
    let (mut cut, mut before, mut after) = (0, 0, part.len());
    // To avoid a branch, each stop is written to all three lists, and counted in only one.
    for next in 0..part.len() {
        let extent = part[next];
        let (is_before, is_after) = (extent.reach[axis] < at, extent.at[axis] >= at);
        (part[cut], spare[before], spare[after - 1]) = (extent, extent, extent);
        cut += usize::from(!is_before & !is_after);
        before += usize::from(is_before);
        after -= usize::from(is_after);
    }
    // Sorting the cut along its line puts stops that are near each other in the same block of a
    // label.
    part[..cut].sort_unstable_by_key(|extent| extent.at[1 - axis]);
    let (firsts, seconds) = part[cut..].split_at_mut(before);
    firsts.copy_from_slice(&spare[..before]);
    seconds.copy_from_slice(&spare[after..][..seconds.len()]);
    (cut, before)
}
