//! Treasure inputs: the map itself.

use gridbench_generators::{Draft, Generate, RecipeError};

use crate::{JUDGE_SIDE, Treasure};

impl Generate for Treasure {
    const DEFAULT_MAP: (&'static str, u32) = ("noise", JUDGE_SIDE);

    fn place(Draft { map, recipe, .. }: Draft<'_>) -> Result<Self, RecipeError> {
        let is_only_choice = recipe.has_map() || map.size().cells() == 1;
        let input = Self::new(map);
        if input.has_path() || is_only_choice {
            Ok(input)
        } else {
            Err(RecipeError::new("this family and size gave no map on which two land cells touch"))
        }
    }
}
