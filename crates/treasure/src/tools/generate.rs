//! Treasure inputs: the map itself.

use gridbench_problems::{Grid, Treasure};

use crate::{Dice, Generate, Recipe, RecipeError};

impl Generate for Treasure {
    const DEFAULT_FAMILY: &'static str = "noise";

    fn place(map: Grid, recipe: &Recipe, _: &mut Dice) -> Result<Self, RecipeError> {
        let is_only_choice = recipe.map.is_some() || map.size().cells() == 1;
        let input = Self::new(map);
        if input.has_path() || is_only_choice {
            Ok(input)
        } else {
            Err(RecipeError::new("this family and size gave no map on which two land cells touch"))
        }
    }
}
