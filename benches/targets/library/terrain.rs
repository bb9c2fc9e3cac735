//! Questions about a terrain that should cost little more than an easy one beside them.

use anyhow::{Result, ensure};
use gridbench_generators::Rng;
use gridbench_measure::Comparison;
use gridbench_problems::{Moves, Pos, Size, Terrain};

use super::WrongAnswer;
use super::timed;

const LIMIT: u32 = 20;

/// Adds all the benchmarks of this file.
pub fn add(comparison: &mut Comparison) -> Result<()> {
    add_limits(comparison)?;
    add_factors(comparison)?;
    add_closest(comparison)
}

/// Adds `factors-5` and `factors-1000`: a field on ground that costs 1 to 255 at random.
fn add_factors(comparison: &mut Comparison) -> Result<()> {
    for (straight, diagonal) in [(5, 7), (1000, 1414)] {
        let (moves, mut rng) = (Moves::new(straight, Some(diagonal), false)?, Rng::new(0));
        let terrain = Terrain::from_fn(Size::of(256, 256), |_| 1 + rng.below(255) as u8, moves);
        let (centre, corner) = (Pos::new(128, 128), Pos::new(0, 0));
        ensure!(
            terrain.field(&[centre])?.get(corner) == terrain.distance(centre, corner)?,
            WrongAnswer("the totals differ")
        );
        comparison.add(timed(&format!("factors-{straight}"), move || terrain.field(&[centre])));
    }
    Ok(())
}

/// Adds `closest`, whose goal is in a closed room of 30 x 30, and `same-end`, a path to where that ends.
fn add_closest(comparison: &mut Comparison) -> Result<()> {
    let is_wall = |pos: Pos| pos.row.abs_diff(500).max(pos.col.abs_diff(500)) == 15;
    let terrain =
        Terrain::from_fn(Size::of(1024, 1024), |pos| u8::from(!is_wall(pos)), Moves::FOUR_WAYS);
    let [from, end, goal] = [480, 484, 486].map(|row| Pos::new(row, 500));
    ensure!(
        Some(terrain.path_to_closest(from, goal)?) == terrain.path(from, end)?,
        WrongAnswer("the paths differ")
    );
    let own = terrain.clone();
    comparison.add(timed("closest", move || own.path_to_closest(from, goal)));
    comparison.add(timed("same-end", move || terrain.path(from, end)));
    Ok(())
}

/// Adds `limit-64` and `limit-4096`. Every cell costs 1, so both fields have the same cells.
fn add_limits(comparison: &mut Comparison) -> Result<()> {
    for side in [64, 4096] {
        let terrain = Terrain::from_fn(Size::of(side, side), |_| 1, Moves::FOUR_WAYS);
        // The sources move along the diagonal, so the large map's costs come from all over it.
        let sources = LIMIT..side - LIMIT;
        let field = move |at| terrain.field_from(&[(Pos::new(at, at), 0)], Some(LIMIT));
        let cells = field(LIMIT)?.reached().count() as u32;
        ensure!(
            cells == 2 * LIMIT * (LIMIT + 1) + 1,
            WrongAnswer("a field with a limit has other cells")
        );
        let mut sources = sources.cycle().step_by(23);
        comparison.add(timed(&format!("limit-{side}"), move || sources.next().map(&field)));
    }
    Ok(())
}
