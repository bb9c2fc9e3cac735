//! What the table says of one family.

use std::ops::RangeInclusive;

use gridbench_grid::{Grid, Size};

use crate::Rng;

/// One entry of the table of families.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) parameters: &'static [Parameter],
    /// Takes a value for each parameter, in order.
    pub(crate) draw: fn(Size, &[u32], &mut Rng) -> Grid,
}

/// Internal: a number that shapes the maps of a family.
#[derive(Debug)]
pub struct Parameter {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) range: RangeInclusive<u32>,
    pub(crate) default: u32,
}

impl Parameter {
    /// The key in a family's text.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it sets.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// The values that it takes.
    pub fn range(&self) -> RangeInclusive<u32> {
        self.range.clone()
    }

    /// Its value where none is given.
    pub fn default_value(&self) -> u32 {
        self.default
    }
}
