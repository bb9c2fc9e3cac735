//! The input and its text.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use gridbench_grid::text::{read_map, write_rows};

use crate::{Answer, Grid, JUDGE_SIDE, ParseError, Problem, SimdLevel, Variant};
use gridbench_core::Sealed;

/// A Treasure Island map, whose open cells are land.
///
/// It is read from Baekjoon's `L` and `W`, AtCoder's `.` and `#`, or a Moving AI map.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Treasure {
    grid: Grid,
}

impl Treasure {
    /// The input with this map. Any map is valid.
    pub fn new(grid: Grid) -> Self {
        Self { grid }
    }

    /// Whether two land cells touch. The statement defines no answer otherwise.
    pub(crate) fn has_path(&self) -> bool {
        self.grid.open_cells().any(|pos| self.grid.open_neighbours(pos).next().is_some())
    }
}

impl Sealed for Treasure {}

impl Problem for Treasure {
    const NAME: &'static str = "treasure";
    const VARIANTS: &'static [Variant<Self>] = super::VARIANTS;

    fn read(mut source: impl Read) -> Result<Self, ParseError> {
        read_map(&mut source).map(Self::new)
    }

    fn grid(&self) -> &Grid {
        &self.grid
    }

    fn suits_judge(&self) -> bool {
        let size = self.grid.size();
        size.rows().max(size.cols()) <= JUDGE_SIDE && self.has_path()
    }

    fn solve(&self) -> Answer {
        super::tuned::solve(self, SimdLevel::best())
    }
}

impl FromStr for Treasure {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text.as_bytes())
    }
}

impl fmt::Display for Treasure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.grid.size();
        writeln!(out, "{} {}", size.rows(), size.cols())?;
        write_rows(out, size, None, |pos| if self.grid.is_open(pos) { 'L' } else { 'W' })
    }
}
