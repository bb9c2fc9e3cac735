//! Families with one regular shape.

use gridbench_grid::{Grid, Pos, Size};

use crate::Rng;

pub(super) fn serpentine(size: Size, width: u32, upright: bool, rng: &mut Rng) -> Grid {
    let first_turn = rng.below(2);
    Grid::from_fn(size, |Pos { row, col }| {
        let (across, along, length) =
            if upright { (col, row, size.rows()) } else { (row, col, size.cols()) };
        let turns_at_start = across / (width + 1) % 2 == first_turn;
        let from_turn = if turns_at_start { along } else { length - 1 - along };
        across % (width + 1) < width || from_turn < width
    })
}

/// An ellipse that fills the map, less a smaller one. The band is never too thin to walk.
pub(super) fn ring(size: Size, thickness: u32) -> Grid {
    let (height, width) = (i128::from(size.rows()), i128::from(size.cols()));
    let inner = |outer: i128| (outer * i128::from(100 - thickness) / 100).min(outer - 4).max(0);
    let (lake_height, lake_width) = (inner(height), inner(width));
    Grid::from_fn(size, |Pos { row, col }| {
        // Half cells from the centre, in which a side of the map is a radius.
        let (y, x) = (2 * i128::from(row) + 1 - height, 2 * i128::from(col) + 1 - width);
        let is_inside = |h: i128, w: i128| (y * w).pow(2) + (x * h).pow(2) < (h * w).pow(2);
        is_inside(height, width) && !is_inside(lake_height, lake_width)
    })
}

pub(super) fn border(size: Size, width: u32) -> Grid {
    Grid::from_fn(size, |Pos { row, col }| {
        row.min(col).min(size.rows() - 1 - row).min(size.cols() - 1 - col) < width
    })
}
