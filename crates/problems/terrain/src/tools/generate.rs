//! Terrain inputs: costs laid over a map, and random pairs on its largest island.

use gridbench_core::Grid;
use gridbench_generators::{Costs, Draft, RecipeError, Rng, random_pairs};

use crate::input::require_few_pairs;
use crate::{Journeys, Moves, Terrain};

pub(super) const MOVES: &[&str] = &["four", "eight", "cut-corners"];

/// Pairs are drawn last and in turn, so fewer of them are the first of more.
pub(super) fn place(draft: Draft<'_>) -> Result<Journeys, RecipeError> {
    let (count, costs) = (draft.flag("pairs")?, draft.flag("costs")?);
    require_few_pairs(count).map_err(RecipeError::new)?;
    let name: String = draft.flag("moves")?;
    let moves = match MOVES.iter().position(|it| it.eq_ignore_ascii_case(&name)) {
        Some(0) => Moves::FOUR_WAYS,
        Some(at) => Moves::new(2, Some(3), at == 2).expect("valid factors"),
        None => {
            let cause = format_args!("--moves {name}: expected one of: {}", MOVES.join(", "));
            return Err(RecipeError::new(cause));
        }
    };
    let (walk, rng) = (draft.flag("walk")?, draft.rng);
    let terrain = terrain(&draft.map, costs, moves, rng);
    let pairs = random_pairs(&draft.map, count as usize, walk, rng);
    let pairs = pairs.ok_or_else(|| RecipeError::new("the map has no open cell"))?;
    Journeys::new(terrain, pairs).map_err(RecipeError::new)
}

pub(super) fn terrain(map: &Grid, costs: Costs, moves: Moves, rng: &mut Rng) -> Terrain {
    Terrain::from_bytes(map.size(), &costs.lay(map, rng), moves).expect("a cost for each cell")
}

/// The way from the first open cell to the last, and then up to `count` pairs on any islands.
pub(super) fn scattered(terrain: Terrain, count: u32, rng: &mut Rng) -> Journeys {
    let cells: Vec<_> = terrain.size().positions().filter(|&pos| terrain.cost(pos) != 0).collect();
    let ends = cells.first().copied().zip(cells.last().copied());
    let others = (0..count).filter_map(|_| rng.pick(&cells).zip(rng.pick(&cells)));
    Journeys::new(terrain, ends.into_iter().chain(others).collect())
        .expect("a small map's open cells")
}
