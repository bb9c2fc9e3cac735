//! Dijkstra's algorithm, or A*, a cell at a time on a bucket queue. Unlike `tiles`, it never gives
//! up, whatever the shape of the map and however large the costs are.

use gridbench_search::buckets::{BucketQueue, RING};

use super::BUCKETS;
use super::blocks::{BLOCK, Blocks};
use super::field::{Layout, TerrainField};
use super::query::{Direction, Progress, Query, TOO_FAR};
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

    let mut queue = BucketQueue::new(if tuning.allows(BUCKETS) { RING } else { 0 });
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
