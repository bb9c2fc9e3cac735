//! Bounds on pairs of candidates, for islands where every ball is small.
//!
//! On a ring, every source has some candidate far behind it, so `cover` drops a few cells a search.
//! But each *pair* may use the source that suits it:
//!
//! ```text
//! d(u, v)  <=  min over sources s of  d(u, s) + d(s, v)
//! ```
//!
//! A candidate is dropped when no candidate, its *partner*, puts this bound over `best`. Two sources
//! opposite each other settle a whole loop. The bound is tight when a source lies on a shortest path
//! from `u` to `v`, so each new source is the middle of the path of a pair that is left.
//!
//! Partners are looked up in a tree of blocks of nearby candidates. A block holds the largest
//! distance of its cells to each source, so its bound is at least that of any cell in it.

use gridbench_grid::dispatch;
use gridbench_grid::search::tiles::TileSearch;
use gridbench_grid::tiled::{Patch, around};

use super::Longest;
use super::cover::probe;
use super::large::Large;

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

/// Drops every candidate on the island of the last search, starting with `source`.
pub(super) fn settle(map: &mut Large<'_>, mut source: Patch, longest: &mut Longest) {
    let mut pairs = Pairs::new(map);
    let mut lanes = (0..SOURCES).cycle();
    pairs.record(&map.search, lanes.next().unwrap_or(0));
    let mut partner = None;
    while let Some(farthest) = probe(map, source, longest) {
        let middle = halfway(&map.search, partner.unwrap_or(farthest));
        if probe(map, middle, longest).is_none() {
            return;
        }
        pairs.record(&map.search, lanes.next().unwrap_or(0));
        let left = dispatch!(map.level, _ => pairs.prune(&mut map.candidates, longest.steps));
        let Some((u, v)) = left else { return };
        (source, partner) = (u, Some(v));
    }
}

/// The middle of a shortest path from the last search's source to the cell `goal`.
fn halfway(search: &TileSearch<'_>, goal: Patch) -> Patch {
    let find = |level: u32, wanted: &[Patch]| {
        search.at(level).find_map(|patch| {
            patch.within(wanted.iter().find(|wanted| wanted.tile == patch.tile)?.cells)
        })
    };
    let distance = (0..=search.level()).rev().find(|&level| find(level, &[goal]).is_some());
    let distance = distance.expect("the goal is on this island");
    (distance / 2..distance).rev().fold(goal, |cell, level| {
        let nearer = find(level, &around(cell, search.open().stride()));
        nearer.expect("a reached cell has a neighbour one step nearer").first()
    })
}

struct Pairs {
    /// The candidates at the start, in Z order so that a block is compact, and each patch's place in
    /// the lowest layer.
    patches: Vec<(Patch, usize)>,
    layers: Vec<Vec<Distances>>,
    slots: Vec<u32>,
}

impl Pairs {
    fn new(map: &Large<'_>) -> Self {
        let (search, open) = (&map.search, map.search.open());
        let mut cells = vec![0; map.candidates.len()];
        let mut tiles = Vec::new();
        for patch in search.between(0..search.level() + 1) {
            if let Some(Patch { tile, cells: found }) = patch.within(map.candidates[patch.tile]) {
                tiles.extend((cells[tile] == 0).then_some(tile));
                cells[tile] |= found;
            }
        }
        tiles.sort_by_cached_key(|tile| {
            spread(tile / open.stride()) << 1 | spread(tile % open.stride())
        });
        let (mut patches, mut slots, mut count) = (Vec::new(), vec![0; cells.len()], 0);
        for tile in tiles {
            patches.push((Patch { tile, cells: cells[tile] }, count));
            slots[tile] = patches.len() as u32;
            count += cells[tile].count_ones() as usize;
        }
        let lengths =
            std::iter::successors(Some(count), |&below| (below > 1).then(|| below.div_ceil(FAN)));
        let layers = lengths.map(|length| vec![[UNKNOWN; SOURCES]; length]).collect();
        Self { patches, layers, slots }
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
