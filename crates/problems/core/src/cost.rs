//! Rough times of the basic searches in nanoseconds, from which the variants estimate their own.

use crate::Grid;

/// A queue search that reaches every open cell.
pub fn queue_search(grid: &Grid) -> u64 {
    10 * grid.open_count() as u64 + grid.size().cells() as u64
}

/// A bit-set search that reaches every open cell: a pass over the words for each level.
pub fn bitset_search(grid: &Grid) -> u64 {
    let size = grid.size();
    levels(grid) * (u64::from(size.rows()) * u64::from(size.cols() / 64 + 1) / 2 + 5)
}

/// About the steps from an open cell to the farthest.
fn levels(grid: &Grid) -> u64 {
    let size = grid.size();
    // Corridors make levels: count the cells with a wall both above and below, or on both sides.
    let (bits, cols) = (grid.bits(), size.cols() as usize);
    let corridor_cells: u64 = (0..size.cells())
        .step_by(64)
        .map(|at| {
            let narrow = !bits.window(at + 1) & !bits.window(at + 2 * cols + 1);
            let thin = !bits.window(at + cols) & !bits.window(at + cols + 2);
            u64::from((bits.window(at + cols + 1) & (narrow | thin)).count_ones())
        })
        .sum();
    // Among open ground they are short, and are searched side by side. The more of the map they are, the
    // more they follow one another, until a search from the middle of one corridor takes half its cells.
    let in_a_row = corridor_cells * corridor_cells / (2 * grid.open_count() as u64 + 1);
    u64::from(size.rows() + size.cols()) + in_a_row
}

#[cfg(test)]
mod tests {
    use super::levels;
    use crate::{Grid, Pos, Size};

    #[test]
    fn one_corridor_has_levels_by_its_cells_and_scattered_walls_add_few() {
        let size = Size::of(101, 101);
        let is_bend = |Pos { row, col }| col == if row % 4 == 1 { 100 } else { 0 };
        let corridor = Grid::from_fn(size, |pos| pos.row % 2 == 0 || is_bend(pos));
        assert!((2500..5200).contains(&levels(&corridor)));
        let pillars = Grid::from_fn(size, |Pos { row, col }| row % 4 != 1 || col % 2 != 1);
        assert!((200..400).contains(&levels(&pillars)));
    }
}
