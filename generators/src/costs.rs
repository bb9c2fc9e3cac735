//! Costs to lay over the open cells of any map.

use std::str::FromStr;

use gridbench_grid::Grid;

use crate::maps::add_hills;
use crate::{RecipeError, Rng};

/// Internal: a kind of ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Costs {
    /// Smooth slopes from 1 to 9.
    Hills,
    /// Any of 1 to 9, cell by cell.
    Noise,
    /// Winding roads of 1 in a swamp of 9.
    Roads,
    /// 1 or 255, cell by cell. The 1s are just enough to join up, so cheap ways wind.
    Extremes,
}

/// The cells between two random heights.
const HILL_SPACING: u32 = 16;

impl Costs {
    /// Every kind. Only the last has costs over 9.
    pub const ALL: [Self; 4] = [Self::Hills, Self::Noise, Self::Roads, Self::Extremes];
    /// The name of each.
    pub const NAMES: &[&str] = &["hills", "noise", "roads", "extremes"];

    /// The cost of each cell of `map`, row by row, with 0 for its walls.
    pub fn lay(self, map: &Grid, rng: &mut Rng) -> Vec<u8> {
        let (size, mut heights) = (map.size(), Vec::new());
        if matches!(self, Self::Hills | Self::Roads) {
            heights.resize(size.cells(), 0);
            add_hills(&mut heights, size, HILL_SPACING, 1024, rng);
        }
        let cost = |(cell, pos)| {
            let height = |pos| heights[size.index(pos)];
            let cost = match self {
                // The square makes low ground the most common.
                Self::Hills => 1 + ((u32::from(height(pos)).pow(2) * 9) >> 20) as u8,
                Self::Noise => 1 + rng.below(9) as u8,
                // A road follows the contour at half the greatest height.
                Self::Roads => {
                    let is_across = |other| (height(other) < 512) != (height(pos) < 512);
                    if size.neighbours(pos).any(is_across) { 1 } else { 9 }
                }
                Self::Extremes => [255, 1][usize::from(rng.chance(60))],
            };
            if map.bits().get(cell) { cost } else { 0 }
        };
        size.positions().enumerate().map(cost).collect()
    }
}

impl FromStr for Costs {
    type Err = RecipeError;

    fn from_str(text: &str) -> Result<Self, RecipeError> {
        let at = Self::NAMES.iter().position(|name| name.eq_ignore_ascii_case(text));
        let refusal =
            || RecipeError::new(format_args!("expected one of: {}", Self::NAMES.join(", ")));
        at.map(|at| Self::ALL[at]).ok_or_else(refusal)
    }
}
