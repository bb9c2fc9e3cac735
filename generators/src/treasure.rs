//! Treasure inputs: the map itself.

use gridbench_problems::{Grid, Treasure};

use crate::{Dice, Generate, Recipe, RecipeError};

impl Generate for Treasure {
    const DEFAULTS: (u64, &'static str) = (50, "noise");

    fn place(map: Grid, recipe: &Recipe, _: &mut Dice) -> Result<Self, RecipeError> {
        // The statement defines no answer otherwise. A given map or a single cell leaves no choice.
        let has_path = map.open_cells().any(|pos| map.open_neighbours(pos).next().is_some());
        if has_path || recipe.map.is_some() || map.size().cells() == 1 {
            Ok(Self::new(map))
        } else {
            Err(RecipeError::new("this family and size gave no map on which two land cells touch"))
        }
    }
}
