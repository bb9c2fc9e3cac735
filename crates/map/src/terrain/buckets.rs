//! Dijkstra's algorithm, or A*, a cell at a time on a bucket queue. Unlike `tiles`, it never gives
//! up, whatever the shape of the map and however large the costs are.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::BUCKETS;
use super::blocks::{BLOCK, Blocks};
use super::field::{Layout, TerrainField};
use super::query::{Direction, Progress, Query, TOO_FAR};
use crate::Pos;
use crate::strategy::costs::TERRAIN_CELL;

/// Returns the totals. Any that exceed the greatest allowed total are [`TOO_FAR`].
pub fn search(query: &Query, progress: Progress) -> TerrainField {
    let tuning = query.tuning;
    let (size, limit, layout) = (query.costs.size, query.bound(), Layout::Stretches);
    let count = size.cells().div_ceil(BLOCK);
    let mut blocks = Blocks::new(count, query.expected_blocks(count));
    let (heuristic, targets) = (query.heuristic(), query.target_places(layout));
    // Cells that are too far come after all others. They only tell whether there is a way.
    let key = |pos, total| match total {
        TOO_FAR => u32::MAX,
        _ if targets.is_empty() => total,
        _ => total + heuristic.at(pos),
    };

    let mut queue = Queue::new(if tuning.allows(BUCKETS) { RING as u32 } else { 0 });
    for &(pos, total) in query.sources {
        if total <= limit && lower(total_of(&mut blocks, size.index(pos)), total) {
            queue.push(key(pos, total), pos);
        }
    }
    let (mut stop, mut cells) = (u64::MAX, 0);
    while let Some((least, pos)) = queue.pop().filter(|&(key, _)| u64::from(key) < stop) {
        let total = *total_of(&mut blocks, size.index(pos));
        if least != key(pos, total) {
            continue;
        }
        cells += 1;
        if least == total && targets.binary_search(&layout.locate(size, pos)).is_ok() {
            stop = stop.min(query.stop_after(total));
        }
        let own_cost = (query.direction == Direction::ToSources).then(|| query.costs.at(pos));
        query.costs.for_each_step(
            pos,
            query.moves,
            #[inline(always)]
            |next, cost, factor| {
                let sum =
                    u64::from(total) + u64::from(own_cost.unwrap_or(cost)) * u64::from(factor);
                let total = sum.min(TOO_FAR.into()) as u32;
                if total <= limit && lower(total_of(&mut blocks, size.index(next)), total) {
                    queue.push(key(next, total), next);
                }
            },
        );
        if progress(TERRAIN_CELL).is_break() {
            break;
        }
    }
    if tuning.allows(BUCKETS) {
        tuning.note(BUCKETS, cells, true);
    }
    TerrainField { size, layout, blocks, limit }.reported()
}

#[inline(always)]
fn total_of(blocks: &mut Blocks, index: usize) -> &mut u32 {
    let slot = blocks.slot_or_new(index / BLOCK);
    &mut blocks.slots[slot].as_flattened_mut()[index % BLOCK]
}

#[inline(always)]
fn lower(total: &mut u32, new: u32) -> bool {
    let is_lower = new < *total;
    if is_lower {
        *total = new;
    }
    is_lower
}

/// The number of buckets in the ring. It is enough for every step at factors of up to 4.
const RING: usize = 1024;
const NONE: u32 = u32::MAX;

/// Dial's queue: a ring with a bucket for each key from the least on. Keys beyond it wait in a heap.
/// No key may be pushed that is below the last one popped.
struct Queue {
    least: u32,
    /// How far above the least key the ring is used.
    reach: u32,
    /// The first node of each bucket's list, and a bit for each bucket that has one.
    heads: [u32; RING],
    occupied: [u64; RING / 64],
    /// A cell, and the next node of its bucket or of the free list.
    nodes: Vec<(Pos, u32)>,
    free: u32,
    far: BinaryHeap<Reverse<(u32, Pos)>>,
}

impl Queue {
    fn new(reach: u32) -> Self {
        let (nodes, far) = Default::default();
        Self {
            least: 0,
            reach,
            heads: [NONE; RING],
            occupied: [0; RING / 64],
            nodes,
            free: NONE,
            far,
        }
    }

    #[inline(always)]
    fn push(&mut self, key: u32, pos: Pos) {
        if key - self.least >= self.reach {
            return self.far.push(Reverse((key, pos)));
        }
        if self.free == NONE {
            self.free = self.nodes.len() as u32;
            self.nodes.push((pos, NONE));
        }
        let (bucket, node) = (key as usize % RING, self.free);
        (_, self.free) =
            std::mem::replace(&mut self.nodes[node as usize], (pos, self.heads[bucket]));
        self.heads[bucket] = node;
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u32, Pos)> {
        let near = self.least_in_ring();
        if self.far.peek().is_some_and(|&Reverse((far, _))| near.is_none_or(|near| far < near)) {
            let Reverse((key, pos)) = self.far.pop()?;
            self.least = key;
            return Some((key, pos));
        }
        self.least = near?;
        let bucket = self.least as usize % RING;
        let node = self.heads[bucket];
        let (pos, next) = self.nodes[node as usize];
        (self.heads[bucket], self.nodes[node as usize].1, self.free) = (next, self.free, node);
        self.occupied[bucket / 64] &= !(u64::from(next == NONE) << (bucket % 64));
        Some((self.least, pos))
    }

    #[inline(always)]
    fn least_in_ring(&self) -> Option<u32> {
        let mut ahead = 0;
        while ahead < RING {
            let bucket = (self.least as usize + ahead) % RING;
            match self.occupied[bucket / 64] >> (bucket % 64) {
                0 => ahead += 64 - bucket % 64,
                bits => return Some(self.least + ahead as u32 + bits.trailing_zeros()),
            }
        }
        None
    }
}
