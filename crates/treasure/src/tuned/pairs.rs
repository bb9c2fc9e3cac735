//! Bounds on pairs of candidates, for islands where every ball is small.
//!
//! On a ring, every source has some candidate far behind it, so `cover` drops a few cells a search.
//! But each *pair* may use the source that suits it:
//!
//! ```text
//! d(u, v)  <=  min over sources s of  d(u, s) + d(s, v)
//! ```
//!
//! A candidate is dropped when no candidate, its *partner*, puts this bound over `best`. Two
//! sources opposite each other settle a whole loop. The bound is tight when a source lies on a
//! shortest path from `u` to `v`, so each new source is the middle of the path of a pair that is
//! left.
//!
//! Partners are looked up in a tree of blocks of nearby candidates. A block holds the largest
//! distance of its cells to each source, so its bound is at least that of any cell in it.

use gridbench_grid::dispatch;
use gridbench_grid::search::tiles::TileSearch;
use gridbench_grid::tiled::Patch;

use super::Longest;
use super::cover::search_and_drop;
use super::narrow::Narrow;

/// The sources that are remembered: one 256-bit vector.
const SOURCES: usize = 8;
/// The children of a block.
const FAN: usize = 8;

/// The distance to each source.
type Distances = [i32; SOURCES];

/// Over any distance, and safe to add.
const UNKNOWN: i32 = 1 << 28;
/// Nobody's partner.
const DROPPED: Distances = [-2 * UNKNOWN; SOURCES];

/// The buffers, which serve one island after another.
#[derive(Default)]
pub(super) struct Pairs {
    /// The candidates at the start, in Z order so that a block is compact, and each patch's place
    /// in the lowest layer.
    patches: Vec<(Patch, usize)>,
    /// For each tile, one more than its index in `patches`, or 0.
    slots: Vec<u32>,
    /// The tree, from single cells up.
    layers: Vec<Vec<Distances>>,
}

impl Pairs {
    /// Drops every candidate on the island of the candidate `source`.
    pub(super) fn settle(&mut self, map: &mut Narrow<'_>, source: Patch, longest: &mut Longest) {
        let Some(mut partner) = search_and_drop(map, source, longest) else { return };
        self.gather(map);
        self.record(&map.search, 0);
        for lane in (0..SOURCES).cycle().skip(1) {
            if search_and_drop(map, map.halfway(partner), longest).is_none() {
                return;
            }
            self.record(&map.search, lane);
            let left = dispatch!(map.level, self.prune(&mut map.candidates.words, longest.steps));
            match left {
                Some((u, v)) if search_and_drop(map, u, longest).is_some() => partner = v,
                _ => return,
            }
        }
    }

    /// Lists the candidates that the last search reached.
    fn gather(&mut self, map: &Narrow<'_>) {
        let Self { patches, slots, layers } = self;
        slots.resize(map.candidates.words.len(), 0);
        patches.drain(..).for_each(|(patch, _)| slots[patch.tile] = 0);
        let reached = map.search.between(0..map.search.level() + 1);
        for found in reached.filter_map(|patch| map.candidates_in(patch)) {
            if slots[found.tile] == 0 {
                patches.push((found, 0));
                slots[found.tile] = patches.len() as u32;
            }
            patches[slots[found.tile] as usize - 1].0.cells |= found.cells;
        }
        let stride = map.candidates.stride();
        patches
            .sort_by_cached_key(|(it, _)| spread(it.tile / stride) << 1 | spread(it.tile % stride));
        let mut count = 0;
        for ((patch, place), slot) in patches.iter_mut().zip(1..) {
            (slots[patch.tile], *place) = (slot, count);
            count += patch.cells.count_ones() as usize;
        }
        let lengths =
            std::iter::successors(Some(count), |&below| (below > 1).then(|| below.div_ceil(FAN)));
        *layers = lengths.map(|length| vec![[UNKNOWN; SOURCES]; length]).collect();
    }

    /// Keeps the distances of the last search in `lane`.
    fn record(&mut self, search: &TileSearch<'_>, lane: usize) {
        for level in 0..=search.level() {
            for patch in search.at(level) {
                let Some(slot) = self.slots[patch.tile].checked_sub(1) else { continue };
                let (all, place) = self.patches[slot as usize];
                for cell in (Patch { cells: patch.cells & all.cells, ..patch }).each() {
                    let rank = (all.cells & (cell.cells - 1)).count_ones() as usize;
                    self.layers[0][place + rank][lane] = level as i32;
                }
            }
        }
    }

    /// Drops the candidates without a partner. Gives a pair with a high bound, if any are left.
    #[inline(always)]
    fn prune(&mut self, candidates: &mut [u64], best: u32) -> Option<(Patch, Patch)> {
        self.summarise(candidates);
        let best = best as i32;
        let mut stack = Vec::new();
        let (mut partner, mut worst) = (0, None);
        for &(patch, place) in &self.patches {
            let mut whole = DROPPED;
            for cell in &self.layers[0][place..][..patch.cells.count_ones() as usize] {
                whole = highest(&whole, cell);
            }
            if bound(&whole, &self.layers[0][partner]) <= best
                && self.find_partner(&whole, best, &mut stack).is_none()
            {
                candidates[patch.tile] &= !patch.cells;
                continue;
            }
            for (cell, place) in patch.each().zip(place..) {
                let distances = &self.layers[0][place];
                // Neighbours tend to share a partner.
                if bound(distances, &self.layers[0][partner]) <= best {
                    let Some(found) = self.find_partner(distances, best, &mut stack) else {
                        candidates[cell.tile] &= !cell.cells;
                        continue;
                    };
                    partner = found;
                }
                worst =
                    worst.max(Some((bound(distances, &self.layers[0][partner]), place, partner)));
            }
        }
        let (_, u, _) = worst?;
        let cells = &self.layers[0];
        let v = (0..cells.len()).max_by_key(|&v| bound(&cells[u], &cells[v]))?;
        let u = (0..cells.len()).max_by_key(|&u| bound(&cells[u], &cells[v]))?;
        Some((self.cell(u), self.cell(v)))
    }

    /// Marks the dropped cells, and fills the layers above them.
    #[inline(always)]
    fn summarise(&mut self, candidates: &[u64]) {
        for &(patch, place) in &self.patches {
            for (cell, distances) in patch.each().zip(&mut self.layers[0][place..]) {
                if cell.within(candidates[cell.tile]).is_none() {
                    *distances = DROPPED;
                }
            }
        }
        for layer in 1..self.layers.len() {
            let (below, above) = self.layers.split_at_mut(layer);
            for (block, children) in above[0].iter_mut().zip(below[layer - 1].chunks(FAN)) {
                *block = children.iter().fold(DROPPED, |block, child| highest(&block, child));
            }
        }
    }

    #[inline(always)]
    fn find_partner(
        &self,
        of: &Distances,
        best: i32,
        stack: &mut Vec<(usize, usize)>,
    ) -> Option<usize> {
        stack.clear();
        stack.push((self.layers.len() - 1, 0));
        while let Some((layer, first)) = stack.pop() {
            for (place, block) in (first..).zip(self.layers[layer][first..].iter().take(FAN)) {
                match layer {
                    _ if bound(of, block) <= best => {}
                    0 => return Some(place),
                    _ => stack.push((layer - 1, place * FAN)),
                }
            }
        }
        None
    }

    fn cell(&self, place: usize) -> Patch {
        let (patch, first) = self.patches[self.patches.partition_point(|it| it.1 <= place) - 1];
        patch.each().nth(place - first).expect("the place is in this patch")
    }
}

#[inline(always)]
fn bound(a: &Distances, b: &Distances) -> i32 {
    (0..SOURCES).fold(i32::MAX, |bound, source| bound.min(a[source] + b[source]))
}

#[inline(always)]
fn highest(a: &Distances, b: &Distances) -> Distances {
    std::array::from_fn(|source| a[source].max(b[source]))
}

/// The bits of `value`, with a 0 between each two.
fn spread(value: usize) -> u64 {
    gridbench_grid::bits::ones(value as u64).map(|bit| 1 << (2 * bit)).sum()
}
