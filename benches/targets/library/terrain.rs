//! A terrain's field with a limit, on a small map and on a very large one.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Result, ensure};
use gridbench_measure::{Benchmark, Comparison, Kind};
use gridbench_problems::{Moves, Pos, Size, Terrain};

const LIMIT: u32 = 20;

/// Adds `limit-64` and `limit-4096`. Every cell costs 1, so both fields have the same cells.
pub fn add(comparison: &mut Comparison) -> Result<()> {
    for side in [64, 4096] {
        let terrain = Terrain::from_fn(Size::of(side, side), |_| 1, Moves::FOUR_WAYS);
        // The sources move along the diagonal, so the large map's costs come from all over it.
        let sources = LIMIT..side - LIMIT;
        let field = move |at| terrain.field_from(&[(Pos::new(at, at), 0)], Some(LIMIT));
        let cells = field(LIMIT)?.reached().count() as u32;
        ensure!(cells == 2 * LIMIT * (LIMIT + 1) + 1, "a field with a limit has {cells} cells");
        let mut sources = sources.cycle().step_by(23);
        let run = move |_, passes, _: &mut _| {
            let start = Instant::now();
            sources.by_ref().take(passes as usize).for_each(|at| drop(black_box(field(at))));
            Ok(start.elapsed())
        };
        comparison.add(Benchmark::new(format!("limit-{side}"), Kind::Reader, 1, run));
    }
    Ok(())
}
