//! The distance between two cells, by whichever search suits the map between them.
//!
//! A dive is quickest when few detours are needed, and in long corridors. Among many small
//! obstacles it handles a cell or two a step, and flooding whole blocks from both ends wins
//! although it covers more. So every search starts as a dive, which gives up once it has cost about
//! what the floods will.

use std::sync::OnceLock;

use crate::blocks::{self, Blocks};
use crate::search::bidirectional::Bidirectional;
use crate::search::dive::{Dive, OverBudget, Strips};
use crate::simd::Simd;
use crate::{Grid, Pos, vectorized};

/// The rows that a dive may flood before it gives up, if the distance is known to be `at_least`.
/// The floods cover an area, so their cost grows with its square.
#[inline(always)]
fn dive_budget(at_least: u32) -> u64 {
    let steps = u64::from(at_least);
    steps + steps * steps / 100
}

/// After this many dives in a row gave up, only one search in as many still tries one.
const FUTILE_DIVES: u32 = 6;

/// A map in the layouts that the searches need. Each is built when it is first asked for, and
/// threads can share them.
pub struct Layouts<'a, S: Simd> {
    simd: S,
    grid: &'a Grid,
    strips: OnceLock<Strips>,
    blocks: OnceLock<Blocks<S>>,
}

impl<'a, S: Simd> Layouts<'a, S> {
    /// No layout of `grid` yet.
    #[inline(always)]
    pub fn new(simd: S, grid: &'a Grid) -> Self {
        Self { simd, grid, strips: OnceLock::new(), blocks: OnceLock::new() }
    }

    /// The map as blocks.
    pub fn blocks(&self) -> &Blocks<S> {
        self.blocks.get_or_init(|| vectorized!(self.simd, Blocks::new(self.simd, self.grid)))
    }

    /// What the blocks still cost before a flood can start, in rows of a dive.
    #[inline(always)]
    fn flood_setup(&self) -> u64 {
        match self.blocks.get() {
            Some(_) => 0,
            None if blocks::suit(self.grid) => self.grid.size().cells() as u64 / 64,
            None => u64::MAX,
        }
    }
}

/// One thread's buffers for measuring distances on one map.
#[derive(Clone)]
pub struct Router<'a, S: Simd> {
    layouts: &'a Layouts<'a, S>,
    dive: Option<Dive>,
    floods: Option<Bidirectional<'a, S>>,
    floods_in_a_row: u32,
}

impl<'a, S: Simd> Router<'a, S> {
    /// A router that has not searched yet.
    #[inline(always)]
    pub fn new(layouts: &'a Layouts<'a, S>) -> Self {
        Self { layouts, dive: None, floods: None, floods_in_a_row: 0 }
    }

    /// The steps between two different open cells, if there is a way.
    pub fn distance(&mut self, from: Pos, to: Pos) -> Option<u32> {
        let (layouts, simd) = (self.layouts, self.layouts.simd);
        if (self.floods_in_a_row < FUTILE_DIVES
            || self.floods_in_a_row.is_multiple_of(FUTILE_DIVES))
            && let Ok(steps) = vectorized!(simd, self.dive(from, to))
        {
            self.floods_in_a_row = 0;
            return steps;
        }
        self.floods_in_a_row += 1;
        let new = || vectorized!(simd, Bidirectional::new(layouts.blocks()));
        let floods = self.floods.get_or_insert_with(new);
        vectorized!(simd, floods.distance(from, to))
    }

    #[inline(always)]
    fn dive(&mut self, from: Pos, to: Pos) -> Result<Option<u32>, OverBudget> {
        let Layouts { grid, strips, .. } = self.layouts;
        // A lone search never needs the clean copy that a reset reads.
        let dive = match &mut self.dive {
            Some(dive) => {
                dive.reset(strips.get_or_init(|| Strips::new(grid)));
                dive
            }
            none => none.insert(Dive::new(Strips::new(grid))),
        };
        let setup = self.layouts.flood_setup();
        dive.distance(from, to, |steps| dive_budget(steps).saturating_add(setup))
    }
}
