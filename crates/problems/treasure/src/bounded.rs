//! Exact pruning: every search bounds the eccentricity of every other cell.
//!
//! After a search from `s`, the triangle inequality gives, for each cell `v` of the island,
//!
//! ```text
//! max(d(s, v), ecc(s) - d(s, v))  <=  ecc(v)  <=  ecc(s) + d(s, v)
//! ```
//!
//! A cell whose upper bound is no more than the longest path found cannot beat it, and is dropped.
//! Sources alternate between the highest upper bound, which tends to lengthen that path, and the
//! lowest lower bound, a central cell, which drops the most. This is the scheme of Takes and
//! Kosters, "Determining the diameter of small world networks" (CIKM 2011).
//!
//! Most maps need a handful of searches. Where all eccentricities are nearly equal the bounds say
//! little: a thin loop needs a search for every cell. No cheap test spots such a map, so the tools
//! may stop this variant at a deadline.

use gridbench_core::deadline;
use gridbench_search::queue::Queue;

use crate::{Answer, Grid, Problem, SimdLevel, Treasure, Variant, cost};

pub(super) const VARIANT: Variant<Treasure> =
    Variant::new("bounded", "skips the cells that eccentricity bounds rule out", solve)
        .cost(|input| 30 * cost::queue_search(input.grid()))
        .stoppable();

fn solve(input: &Treasure, _: SimdLevel) -> Answer {
    Answer::Value(diameter(input.grid()).into())
}

/// What is known of one cell's eccentricity.
struct Bounds {
    cell: u32,
    lower: u32,
    upper: u32,
}

fn diameter(grid: &Grid) -> u32 {
    let mut queue = Queue::new(grid);
    let mut is_charted = vec![false; queue.cell_limit()];
    let mut distances = vec![0; queue.cell_limit()];
    let mut island = Vec::new();
    let mut longest = 0;
    for pos in grid.open_cells() {
        if is_charted[queue.cell(pos) as usize] {
            continue;
        }
        let mut eccentricity = queue.write_distances(pos, &mut distances);
        island.clear();
        for &cell in queue.reached() {
            is_charted[cell as usize] = true;
            island.push(Bounds { cell, lower: 0, upper: queue.reached().len() as u32 - 1 });
        }
        for wants_centre in [false, true].into_iter().cycle() {
            longest = longest.max(eccentricity);
            for bounds in &mut island {
                let distance = distances[bounds.cell as usize];
                bounds.lower = bounds.lower.max(distance).max(eccentricity - distance);
                bounds.upper = bounds.upper.min(eccentricity + distance);
            }
            let candidates = island.iter().filter(|bounds| bounds.upper > longest);
            let Some(outermost) = candidates.max_by_key(|bounds| bounds.upper) else { break };
            // A dropped cell can still be a good centre, unless its eccentricity is known.
            let unknown = island.iter().filter(|bounds| bounds.lower < bounds.upper);
            let centre = wants_centre.then(|| unknown.min_by_key(|bounds| bounds.lower));
            deadline::check();
            let source = queue.pos(centre.flatten().unwrap_or(outermost).cell);
            eccentricity = queue.write_distances(source, &mut distances);
        }
    }
    longest
}
