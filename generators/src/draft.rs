//! What a problem's generator is given.

use std::fmt::Display;
use std::str::FromStr;

use gridbench_grid::{Grid, Pos};

use crate::{Recipe, RecipeError, Rng, search};

/// An input in the making: a map of the chosen family and size, the problem's own flags, and seeded
/// random numbers.
///
/// A generator that draws only from this gives the same bytes for the same flags, everywhere.
pub struct Draft<'a> {
    /// Internal.
    #[doc(hidden)]
    pub map: Grid,
    /// Internal.
    #[doc(hidden)]
    pub recipe: &'a Recipe,
    /// Internal.
    #[doc(hidden)]
    pub rng: &'a mut Rng,
}

impl Draft<'_> {
    /// The map to build on.
    pub fn map(&self) -> &Grid {
        &self.map
    }

    /// Opens `cells`, and enough walls for a way between any two of them.
    ///
    /// # Panics
    /// If one of them is off the map.
    pub fn join(&mut self, cells: &[Pos]) {
        search::join(&mut self.map, cells);
    }

    /// A random number below `bound`, or 0 if that is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.rng.below(bound)
    }

    /// A random cell of the map, open or not.
    pub fn pos(&mut self) -> Pos {
        self.rng.pos(self.map.size())
    }

    /// The value of one of the problem's own flags, or else its default.
    pub fn flag<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T, RecipeError> {
        let value = self.recipe.flag_value(name)?;
        value.ok_or_else(|| RecipeError::new(format_args!("there is no flag --{name}")))
    }
}
