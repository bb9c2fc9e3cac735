//! Routes inputs: random pairs on the largest island.

use gridbench_generators::{Draft, RecipeError, largest_island};

use crate::input::too_many_pairs;
use crate::{MAX_PAIRS, Routes};

/// Pairs are drawn in turn, so fewer of them are the first of more.
pub(super) fn place(draft: Draft<'_>) -> Result<Routes, RecipeError> {
    let count: usize = draft.flag("pairs")?;
    if count > MAX_PAIRS {
        return Err(RecipeError::new(too_many_pairs()));
    }
    let (island, rng) = (largest_island(&draft.map), draft.rng);
    let pairs: Option<_> = (0..count).map(|_| rng.pick(&island).zip(rng.pick(&island))).collect();
    let pairs = pairs.ok_or_else(|| RecipeError::new("the map has no open cell"))?;
    Routes::new(draft.map, pairs).map_err(RecipeError::new)
}
