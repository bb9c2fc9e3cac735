//! A map: how it is made, edited and asked.

use std::borrow::Cow;
use std::io::Read;
use std::str::FromStr;

use gridbench_grid::bits::Bits;
use gridbench_grid::dispatch;
use gridbench_grid::simd::Simd;
use gridbench_grid::text::read_map;
use gridbench_grid::tuning::Tuning;

use crate::checks::require_length;
use crate::strategy::list::Buffers;
use crate::{Grid, InvalidInput, ParseError, Pos, Prepared, Searcher, SimdLevel, Size, diameter};

/// A map on which moves go four ways and cost 1. [Prepare](Self::prepare) it, or
/// give each thread a [`Searcher`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    grid: Grid,
}

/// A longest shortest path of a map, over all its islands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diameter {
    /// Its length.
    pub steps: u32,
    /// Its ends, in reading order.
    pub ends: (Pos, Pos),
}

impl Map {
    /// The map with the open cells of `grid`.
    pub fn new(grid: Grid) -> Self {
        Self { grid }
    }

    /// The map whose cells are open where `is_open` says so.
    pub fn from_fn(size: Size, is_open: impl FnMut(Pos) -> bool) -> Self {
        Self::new(Grid::from_fn(size, is_open))
    }

    /// The map with a byte for each cell, row by row. A 0 is a wall, and any other byte is open.
    pub fn from_bytes(size: Size, cells: &[u8]) -> Result<Self, InvalidInput> {
        require_length(size, cells.len())?;
        let (mut bits, (whole, rest)) = (Bits::zeros(cells.len()), cells.as_chunks());
        let mut last = [0; 64];
        last[..rest.len()].copy_from_slice(rest);
        dispatch!(SimdLevel::best(), simd => {
            for (word, bytes) in bits.words_mut().iter_mut().zip(whole.iter().chain([&last])) {
                *word = !simd.equal_bytes(bytes, 0);
            }
        });
        Ok(Self::new(Grid::from_bits(size, bits)))
    }

    /// Reads a map to its end: a Moving AI or League of Robot Runners map, or any other form that
    /// a treasure input may have.
    pub fn read(mut source: impl Read) -> Result<Self, ParseError> {
        read_map(&mut source).map(Self::new)
    }

    /// Its cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Opens or closes a cell, such as a door. A map that was prepared before does not change.
    ///
    /// # Panics
    /// If `pos` is off the map.
    pub fn set_open(&mut self, pos: Pos, is_open: bool) {
        self.grid.set_open(pos, is_open);
    }

    /// Builds its index, for many questions that come one at a time. On a game's map that takes about
    /// as long as a few searches of all of it.
    pub fn prepare(&self) -> Prepared {
        Prepared::new(self.grid.clone(), Tuning::new(SimdLevel::best()))
    }

    /// Buffers for one thread's searches. Keep it: it builds what it needs on first use.
    pub fn searcher(&self) -> Searcher<'_> {
        Searcher::new(Cow::Borrowed(&self.grid))
    }

    /// The same, owning the map, so that a struct can hold it.
    pub fn into_searcher(self) -> Searcher<'static> {
        Searcher::new(Cow::Owned(self.grid))
    }

    /// The diameter, unless no cell is open.
    pub fn diameter(&self) -> Option<Diameter> {
        let tuning = Tuning::new(SimdLevel::best());
        let longest = diameter::longest_path(&self.grid, tuning);
        let (steps, end) = (longest.steps, longest.end.or_else(|| self.grid.open_cells().next())?);
        let other =
            Buffers::new(tuning).field(&self.grid, &[end]).iter().position(|&it| it == steps);
        let other = self.grid.size().pos(other.expect("a cell is that far from the end"));
        Some(Diameter { steps, ends: (end.min(other), end.max(other)) })
    }
}

impl FromStr for Map {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text.as_bytes())
    }
}
