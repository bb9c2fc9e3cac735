//! Families with one regular shape.

use gridbench_grid::{Grid, Pos, Size};

use crate::Rng;

pub(super) fn serpentine(
    size: Size,
    width: u32,
    upright: bool,
    pillars: u32,
    rng: &mut Rng,
) -> Grid {
    let first_turn = rng.below(2);
    Grid::from_fn(size, |Pos { row, col }| {
        let (across, along, length) =
            if upright { (col, row, size.rows()) } else { (row, col, size.cols()) };
        let turns_at_start = across / (width + 1) % 2 == first_turn;
        let from_turn = if turns_at_start { along } else { length - 1 - along };
        let is_pillar = pillars > 0
            && width >= 3
            && across % (width + 1) == width / 2
            && along % pillars == pillars - 1
            && along + 1 < length;
        !is_pillar && (across % (width + 1) < width || from_turn < width)
    })
}

/// Unless `pitch` is 0, the upper half of `map` becomes a hall with one slanting line of pillars.
pub(super) fn with_hall(map: Grid, pitch: u32) -> Grid {
    let (size, height) = (map.size(), map.size().rows() / 2);
    Grid::from_fn(size, |pos| match pos.row {
        row if pitch == 0 || row >= height => map.is_open(pos),
        row => row == 0 || row + 2 >= height || (row - 1) % pitch != 0 || pos.col / 2 != row,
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
