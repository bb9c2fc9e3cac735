//! Routes inputs: random pairs on the largest island.

use gridbench_generators::{Draft, RecipeError, random_pairs};

use crate::input::too_many_pairs;
use crate::{MAX_PAIRS, Routes};

pub(super) fn place(draft: Draft<'_>) -> Result<Routes, RecipeError> {
    let count: usize = draft.flag("pairs")?;
    if count > MAX_PAIRS {
        return Err(RecipeError::new(too_many_pairs()));
    }
    let pairs = random_pairs(&draft.map, count, draft.flag("walk")?, draft.rng);
    let pairs = pairs.ok_or_else(|| RecipeError::new("the map has no open cell"))?;
    Routes::new(draft.map, pairs).map_err(RecipeError::new)
}
