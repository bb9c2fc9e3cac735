//! Search from both ends at once, a thread each, until the two searches overlap.
//!
//! Each side runs a batch of levels before the threads meet, because meeting costs more than a
//! level. Once the two radii add up to the distance, the barn's frontier holds a cell of a shortest
//! path that the lake's search has reached, or the barn's search has reached the lake itself. Any
//! other overlap is a real path too, so the least sum is exact.
//!
//! Two small discs cover less than one large one. On a small farm the threads cost more than that
//! saves.

use gridbench_search::queue::Queue;

use crate::{Answer, Bucket, Pos, Problem, SimdLevel, Variant};

pub(super) const VARIANT: Variant<Bucket> =
    Variant::new("parallel", "queue searches from both ends, a thread each", solve)
        .cost(super::naive::cost)
        .threaded();

/// A batch reaches at least this many new cells, or an eighth of those reached so far if that is
/// more.
const SMALLEST_BATCH: usize = 16;

fn solve(input: &Bucket, _: SimdLevel) -> Answer {
    let side = |source| Side::new(input, source);
    let (mut barn, mut lake) = rayon::join(|| side(input.barn()), || side(input.lake()));
    loop {
        let (barn_goes_on, lake_goes_on) = rayon::join(|| barn.batch(), || lake.batch());
        let meetings = barn.queue.frontier().iter().filter_map(|&cell| lake.distance(cell));
        let through_frontier = meetings.min().map(|rest| barn.queue.level() + rest);
        let distance = barn.distance(barn.queue.cell(input.lake())).or(through_frontier);
        if distance.is_some() || !barn_goes_on || !lake_goes_on {
            barn.queue.report();
            lake.queue.report();
            return super::cows(distance);
        }
    }
}

/// The search from one end.
struct Side {
    queue: Queue,
    /// For each cell behind the frontier, its distance plus 1; else 0.
    passed: Vec<u32>,
}

impl Side {
    fn new(input: &Bucket, source: Pos) -> Self {
        let mut queue = Queue::new(input.grid());
        queue.start(source);
        Self { passed: vec![0; queue.cell_limit()], queue }
    }

    /// Returns the distance of the open `cell`, if the search has reached it.
    fn distance(&self, cell: u32) -> Option<u32> {
        let steps = || self.passed[cell as usize].checked_sub(1).unwrap_or(self.queue.level());
        self.queue.has_reached(cell).then(steps)
    }

    /// Advances by a batch of levels. Returns false once the island is used up.
    fn batch(&mut self) -> bool {
        let Self { queue, passed } = self;
        let target = queue.reached().len() + (queue.reached().len() / 8).max(SMALLEST_BATCH);
        while queue.reached().len() < target {
            let level = queue.level();
            if !queue.advance_with(|cell| passed[cell] = level + 1) {
                return false;
            }
        }
        true
    }
}
