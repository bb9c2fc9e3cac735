//! Makes an input of the pairs of a published file.

use gridbench_definition::Written;
use gridbench_grid::text::AgentEnd;

use crate::input::too_many_pairs;
use crate::listing::{Axes, Listing};
use crate::{Grid, MAX_PAIRS, ParseError, Pos, Routes};

/// The pairs so far.
pub(crate) struct Collector {
    pairs: Vec<(Pos, Pos)>,
    listing: Listing,
}

impl Collector {
    pub(crate) fn new(axes: Axes) -> Self {
        Self { pairs: Vec::new(), listing: Listing { axes, ..Listing::default() } }
    }

    /// Keeps a pair, or leaves it out if an end is on a wall. An end off the map is an error, since
    /// the file is then for another map.
    pub(crate) fn add(
        &mut self,
        grid: &Grid,
        ends: [AgentEnd; 2],
        length: Option<Written>,
    ) -> Result<(), ParseError> {
        let (place, listing) = (self.pairs.len() + self.listing.left_out.len(), &mut self.listing);
        let (rows, cols) = (u64::from(grid.size().rows()), u64::from(grid.size().cols()));
        if place == MAX_PAIRS {
            return Err(ends[0].2.error(too_many_pairs()));
        }
        let mut is_on_a_wall = false;
        let mut cell = |(row, col, location): AgentEnd, end: &str| {
            let (axes, pos) = (listing.axes, Pos::new(row as u32, col as u32));
            let fault = |fault: &str| {
                location.error(format_args!("the {end} is {fault}, at {}", axes.cell(row, col)))
            };
            if row >= rows || col >= cols {
                let (error, fits) = (fault("off the map"), col < rows && row < cols);
                return Err(if fits { error.with_hint(axes.swap_hint()) } else { error });
            } else if !grid.is_open(pos) {
                is_on_a_wall = true;
                listing.first_fault.get_or_insert_with(|| fault("on a wall"));
            }
            Ok(pos)
        };
        let pair = (cell(ends[0], "start")?, cell(ends[1], "goal")?);
        if is_on_a_wall {
            listing.left_out.push(place);
        } else {
            self.pairs.push(pair);
            listing.lengths.extend(length);
        }
        Ok(())
    }

    /// The input, unless most pairs are left out: the file is then misread, or for another map.
    pub(crate) fn finish(self, grid: Grid) -> Result<Routes, ParseError> {
        let (count, swap) = (self.listing.left_out.len(), self.listing.axes.swap_hint());
        if let Some(first) = self.listing.first_fault.clone().filter(|_| count > self.pairs.len()) {
            let all = count + self.pairs.len();
            return Err(first.with_hint(&format!(
                "most pairs have an end on a wall, {count} of {all}, so the map may be another, or {swap}"
            )));
        }
        let mut routes = Routes::of_checked(grid, self.pairs);
        routes.listing = self.listing;
        Ok(routes)
    }
}
