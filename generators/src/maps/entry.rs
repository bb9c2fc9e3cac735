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
    /// The key in a family's text.
    pub name: &'static str,
    /// What it sets.
    pub about: &'static str,
    /// The values that it takes.
    pub range: RangeInclusive<u32>,
    /// Its value where none is given.
    pub default: u32,
}
