//! Checks that the positions of a question are open cells.

use gridbench_grid::require_open;

use crate::{Grid, InvalidInput, Pos, Size};

/// Checks that an array of `given` items has one for each cell.
pub(crate) fn require_length(size: Size, given: usize) -> Result<(), InvalidInput> {
    match size.cells() {
        needed if needed == given => Ok(()),
        needed => Err(InvalidInput::new(format!("a {size} map has {needed} cells, not {given}"))),
    }
}

#[inline]
pub(crate) fn require_ends(grid: &Grid, from: Pos, to: Pos) -> Result<(), InvalidInput> {
    require_open(grid, from, "the start")?;
    require_open(grid, to, "the goal")
}

pub(crate) fn require_pairs(grid: &Grid, pairs: &[(Pos, Pos)]) -> Result<(), InvalidInput> {
    let is_bad = |&(from, to): &(Pos, Pos)| !grid.is_open(from) || !grid.is_open(to);
    let Some(index) = pairs.iter().position(is_bad) else { return Ok(()) };
    let ((from, to), number) = (pairs[index], index + 1);
    require_open(grid, from, format_args!("the start of pair {number}"))
        .and_then(|()| require_open(grid, to, format_args!("the goal of pair {number}")))
        .map_err(|error| error.at_index(index))
}

pub(crate) fn require_targets(grid: &Grid, from: Pos, targets: &[Pos]) -> Result<(), InvalidInput> {
    require_open(grid, from, "the start")?;
    require_each(grid, targets, "target")
}

/// Checks that all `cells` are open. The error calls the bad cell `what`, followed by its number.
pub(crate) fn require_each(grid: &Grid, cells: &[Pos], what: &str) -> Result<(), InvalidInput> {
    let Some(index) = cells.iter().position(|&pos| !grid.is_open(pos)) else { return Ok(()) };
    let checked = require_open(grid, cells[index], format_args!("{what} {}", index + 1));
    checked.map_err(|error| error.at_index(index))
}
