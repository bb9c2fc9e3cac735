//! Nested dissection: arranges the stops in a forest so that every edge joins a stop to an ancestor.
//!
//! A row or a column splits the stops into two sides and a *cut*: those with an edge across the
//! line. The cut becomes a chain at the top of the tree, and each side a subtree under it. A path
//! between the sides must pass through the cut, so a small cut means few stops to try.
//!
//! Any line gives exact answers. A poor one only makes the tree taller.

use super::graph::Graph;
use gridbench_search::minima::SparseTable;

/// A part with no more stops than this becomes one chain.
const SMALL_PART: usize = 12;

pub(super) struct Dissection {
    /// The stops in depth-first order.
    pub(super) stops: Vec<u32>,
    /// For each stop, its place in that order.
    pub(super) places: Vec<u32>,
    /// By place. A root's is 0.
    pub(super) depths: Vec<u32>,
    /// By place, the number of the chain that the stop is in. Chains are in depth-first order too.
    chains: Vec<u32>,
    /// The depth at which each chain starts.
    chain_depths: SparseTable,
    /// The most ancestors that a stop has, counting itself.
    pub(super) height: usize,
}

/// Enough about a stop to count the ancestors that it shares with another.
#[derive(Clone, Copy, Default)]
pub(super) struct Lineage {
    chain: u32,
    /// Counting itself.
    ancestors: u32,
}

/// A stop, with how far down and to the right its edges go.
#[derive(Clone, Copy)]
struct Span {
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
    #[inline(always)]
    pub(super) fn new(graph: &Graph) -> Self {
        let mut spans = spans(graph);
        let (mut depths, mut spare) = (vec![0; spans.len()], spans.clone());
        let (mut parts, mut counts) = (vec![(0..spans.len(), 0)], Vec::new());
        let (mut chains, mut chain_depths) = (vec![0; spans.len()], Vec::new());
        while let Some((places, depth)) = parts.pop() {
            let part = &mut spans[places.clone()];
            let line = best_line(part, &mut counts);
            let (cut, before) = match line {
                Some(line) => split(part, line, &mut spare),
                None => (part.len(), 0),
            };
            if line.is_some() {
                let (sides, depth) = (places.start + cut, depth + cut as u32);
                parts.extend([(sides + before..places.end, depth), (sides..sides + before, depth)]);
            }
            chains[places.start..][..cut].fill(chain_depths.len() as u32);
            chain_depths.push(depth);
            depths[places.start..][..cut]
                .iter_mut()
                .zip(depth..)
                .for_each(|(it, depth)| *it = depth);
        }
        let stops: Vec<_> = spans.iter().map(|span| span.stop).collect();
        let mut places = vec![0; stops.len()];
        stops.iter().zip(0..).for_each(|(&stop, place)| places[stop as usize] = place);
        let height = depths.iter().max().map_or(0, |&depth| depth as usize + 1);
        Self {
            stops,
            places,
            depths,
            chains,
            chain_depths: SparseTable::new(&chain_depths),
            height,
        }
    }

    #[inline(always)]
    pub(super) fn lineage(&self, place: u32) -> Lineage {
        Lineage { chain: self.chains[place as usize], ancestors: self.depths[place as usize] + 1 }
    }

    /// The ancestors that two stops share.
    #[inline(always)]
    pub(super) fn shared(&self, a: Lineage, b: Lineage) -> u32 {
        let (first, last) = (a.chain.min(b.chain) as usize, a.chain.max(b.chain) as usize);
        self.chain_depths.least(first + 1, last + 1).min(a.ancestors).min(b.ancestors)
    }
}

#[inline(always)]
fn spans(graph: &Graph) -> Vec<Span> {
    let stops = graph.stops.iter().zip(0..).map(|(stop, number)| {
        let pos = graph.size.pos(stop.cell as usize);
        Span { stop: number, at: [pos.row, pos.col], reach: [0; 2] }
    });
    let mut spans: Vec<_> = stops.collect();
    for (stop, edges) in graph.edges.iter().enumerate() {
        let mut reach = spans[stop].at;
        for edge in edges {
            let [row, col] = spans[edge.to as usize].at;
            reach = [reach[0].max(row), reach[1].max(col)];
        }
        spans[stop].reach = reach;
    }
    spans
}

/// The line with the smallest cut for the pairs of stops that it parts, if any parts some.
#[inline(always)]
fn best_line(part: &[Span], counts: &mut Vec<[u32; 2]>) -> Option<Line> {
    if part.len() <= SMALL_PART {
        return None;
    }
    let (mut low, mut high) = ([u32::MAX; 2], [0; 2]);
    for span in part {
        for axis in 0..2 {
            (low[axis], high[axis]) = (low[axis].min(span.at[axis]), high[axis].max(span.at[axis]));
        }
    }
    let (mut best, mut best_score) = (None, 0.0);
    for axis in 0..2 {
        // Lines are tried 2^shift apart, so that there are fewer of them than stops.
        let (low, extent) = (low[axis], high[axis] - low[axis]);
        let shift = (2 * (extent / (part.len() as u32 / 2)) + 1).ilog2();
        let last = (extent >> shift) as usize;
        counts.clear();
        counts.resize(last + 1, [0; 2]);
        for span in part {
            counts[((span.at[axis] - low) >> shift) as usize][0] += 1;
            counts[last.min(((span.reach[axis] - low) >> shift) as usize)][1] += 1;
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

/// Reorders `part` into the cut, the side before `line` and the side after it. Gives the sizes of
/// the first two.
#[inline(always)]
fn split(part: &mut [Span], Line { axis, at }: Line, spare: &mut [Span]) -> (usize, usize) {
    let (mut cut, mut before, mut after) = (0, 0, part.len());
    // Each stop is written to all three, and counted in one.
    for next in 0..part.len() {
        let span = part[next];
        let (is_before, is_after) = (span.reach[axis] < at, span.at[axis] >= at);
        (part[cut], spare[before], spare[after - 1]) = (span, span, span);
        cut += usize::from(!is_before & !is_after);
        before += usize::from(is_before);
        after -= usize::from(is_after);
    }
    // Stops that are near each other then share a block of a label.
    part[..cut].sort_unstable_by_key(|span| span.at[1 - axis]);
    let (firsts, seconds) = part[cut..].split_at_mut(before);
    firsts.copy_from_slice(&spare[..before]);
    seconds.copy_from_slice(&spare[after..][..seconds.len()]);
    (cut, before)
}
