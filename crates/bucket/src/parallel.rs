//! Search from both ends at once, a thread each, until the two searches overlap.
//!
//! Each side runs a batch of levels between meetings, because a meeting costs more than a level.
//! Once the two radii add up to the distance, the frontier of the barn holds a cell of a shortest
//! path that the lake has reached, or the barn has passed the lake itself. Any other overlap is a
//! real path too, so the least sum is exact.
//!
//! Two small discs cover less than one large one. On a small farm the threads cost more than that.

use gridbench_grid::search::queue::Queue;

use crate::{Answer, Bucket, Problem, SimdLevel, Variant};

pub(super) const VARIANT: Variant<Bucket> =
    Variant::new("parallel", "queue searches from both ends, a thread each", solve)
        .cost(super::naive::cost)
        .threaded();

/// Each batch reaches this many new cells, or an eighth more if that is larger.
const SMALLEST_BATCH: usize = 16;

fn solve(input: &Bucket, _: SimdLevel) -> Answer {
    let side = |source| {
        let mut queue = Queue::new(input.grid());
        queue.start(queue.cell(source));
        queue
    };
    let (mut barn, mut lake) = rayon::join(|| side(input.barn()), || side(input.lake()));
    let lake_cell = lake.cell(input.lake());
    loop {
        let (barn_goes_on, lake_goes_on) = rayon::join(|| batch(&mut barn), || batch(&mut lake));
        let meetings = barn.frontier().iter().filter_map(|&cell| lake.distance(cell));
        let distance = barn.distance(lake_cell).or(meetings.min().map(|rest| barn.level() + rest));
        if distance.is_some() || !barn_goes_on || !lake_goes_on {
            return super::cows(distance);
        }
    }
}

/// Advances by a batch of levels; false once the island is used up.
fn batch(queue: &mut Queue) -> bool {
    let target = queue.reached().len() + (queue.reached().len() / 8).max(SMALLEST_BATCH);
    while queue.reached().len() < target {
        if !queue.advance() {
            return false;
        }
    }
    true
}
