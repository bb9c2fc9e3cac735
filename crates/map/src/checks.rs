//! Checks that the positions of a question are open cells, alike for every kind of map.

use std::fmt::Display;

use gridbench_grid::not_open;

use crate::{Grid, InvalidInput, Pos, Size, Terrain};

/// The cells of a map.
pub(crate) trait Cells {
    fn size(&self) -> Size;
    /// Returns false for a wall, and off the map.
    fn is_open(&self, pos: Pos) -> bool;
}

impl Cells for Grid {
    #[inline]
    fn size(&self) -> Size {
        Grid::size(self)
    }

    #[inline]
    fn is_open(&self, pos: Pos) -> bool {
        Grid::is_open(self, pos)
    }
}

impl Cells for Terrain {
    fn size(&self) -> Size {
        Terrain::size(self)
    }

    fn is_open(&self, pos: Pos) -> bool {
        self.cost(pos) != 0
    }
}

/// Checks that an array of `given` items has one for each cell.
pub(crate) fn require_length(size: Size, given: usize) -> Result<(), InvalidInput> {
    match size.cells() {
        needed if needed == given => Ok(()),
        needed => Err(InvalidInput::new(format!("a {size} map has {needed} cells, not {given}"))),
    }
}

#[inline]
pub(crate) fn require_open(
    map: &impl Cells,
    pos: Pos,
    what: impl Display,
) -> Result<(), InvalidInput> {
    if map.is_open(pos) { Ok(()) } else { Err(not_open(map.size(), pos, &what)) }
}

#[inline]
pub(crate) fn require_ends(map: &impl Cells, from: Pos, to: Pos) -> Result<(), InvalidInput> {
    require_open(map, from, "the start")?;
    require_open(map, to, "the goal")
}

pub(crate) fn require_pairs(map: &impl Cells, pairs: &[(Pos, Pos)]) -> Result<(), InvalidInput> {
    let is_bad = |&(from, to): &(Pos, Pos)| !map.is_open(from) || !map.is_open(to);
    let Some(index) = pairs.iter().position(is_bad) else { return Ok(()) };
    let ((from, to), number) = (pairs[index], index + 1);
    require_open(map, from, format_args!("the start of pair {number}"))
        .and_then(|()| require_open(map, to, format_args!("the goal of pair {number}")))
        .map_err(|error| error.at_index(index))
}

pub(crate) fn require_targets(
    map: &impl Cells,
    from: Pos,
    targets: &[Pos],
) -> Result<(), InvalidInput> {
    require_open(map, from, "the start")?;
    require_each(map, targets.iter().copied(), "target")
}

/// Checks that all `cells` are open. The error calls the bad cell `what`, followed by its number.
pub(crate) fn require_each(
    map: &impl Cells,
    cells: impl Iterator<Item = Pos>,
    what: &str,
) -> Result<(), InvalidInput> {
    let Some((index, pos)) = cells.enumerate().find(|&(_, pos)| !map.is_open(pos)) else {
        return Ok(());
    };
    let checked = require_open(map, pos, format_args!("{what} {}", index + 1));
    checked.map_err(|error| error.at_index(index))
}
