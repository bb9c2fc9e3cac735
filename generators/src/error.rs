//! Why a recipe gives no input.

use std::fmt::Display;

/// A recipe, or a word in one, that gives no input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RecipeError(String);

impl RecipeError {
    /// The error with this cause, for a generator that cannot do what it is asked.
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}
