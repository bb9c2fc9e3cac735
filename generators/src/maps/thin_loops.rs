//! Families of thin loops, on which very many paths are nearly the longest.

use gridbench_grid::{Grid, Pos, Size};

/// The map of `is_open`, with rows and columns swapped if `upright` is 1.
pub(super) fn turned(size: Size, upright: u32, is_open: impl Fn(Size, Pos) -> bool) -> Grid {
    Grid::from_fn(size, |pos| match upright {
        0 => is_open(size, pos),
        _ => is_open(size.turned(), Pos::new(pos.col, pos.row)),
    })
}

/// Evenly spread from the top to the bottom. If there is no room for a wall, they run together.
pub(super) fn corridors(count: u32, width: u32) -> impl Fn(Size, Pos) -> bool {
    move |size, Pos { row, col }| {
        let (span, gaps) = (u64::from(size.rows().saturating_sub(width)), u64::from(count - 1));
        // Corridor `i` starts at row `i * span / gaps`. Take the last that starts by this row.
        let corridor = ((u64::from(row) + 1) * gaps - 1).checked_div(span).unwrap_or(0).min(gaps);
        let is_corridor = u64::from(row) - corridor * span / gaps < width.into();
        is_corridor || col.min(size.cols() - 1 - col) < width
    }
}

/// A comb's outline: the spine runs down the left edge, and each tooth goes out and comes back.
pub(super) fn folded(width: u32) -> impl Fn(Size, Pos) -> bool {
    move |size, pos| {
        let (rows, cols) = (size.rows() / width, size.cols() / width);
        if rows < 3 || cols < 3 {
            return true;
        }
        let (row, col) = (pos.row / width, pos.col / width);
        let last = if cols < 5 { 2 } else { rows - 1 - (rows - 3) % 4 };
        let is_loop = match row % 4 {
            0 | 2 => col != 1 || row == 0 || row == last,
            1 => col == 0 || col == cols - 1,
            _ => col == 0 || col == 2,
        };
        is_loop && row <= last && col < cols
    }
}

pub(super) fn diagonals(size: Size, pitch: u32, width: u32) -> Grid {
    Grid::from_fn(size, |Pos { row, col }| {
        let from_edge = row.min(col).min(size.rows() - 1 - row).min(size.cols() - 1 - col);
        from_edge == 0 || (row + col) % pitch < width
    })
}

pub(super) fn lattice(size: Size, pitch: u32, width: u32) -> Grid {
    Grid::from_fn(size, |Pos { row, col }| (row % pitch).min(col % pitch) < width)
}

/// Rings within rings. Each wall has `doors` in the middle of its sides. They go round from the top
/// in one wall, and from the bottom in the next.
pub(super) fn nested(size: Size, width: u32, doors: u32) -> Grid {
    Grid::from_fn(size, |Pos { row, col }| {
        let from_sides = [row, col, size.rows() - 1 - row, size.cols() - 1 - col];
        let depth = from_sides.into_iter().fold(u32::MAX, u32::min);
        let is_in_middle = [col == size.cols() / 2, row == size.rows() / 2];
        let mut sides = (0..doors).map(|door| (2 * (depth / (width + 1)) + door) as usize % 4);
        depth % (width + 1) < width
            || sides.any(|side| from_sides[side] == depth && is_in_middle[side % 2])
    })
}
