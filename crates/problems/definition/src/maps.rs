//! Maps that the inputs of several problems are built on.

use gridbench_core::{Grid, Pos, Size};
use gridbench_generators::{Family, Rng};

use crate::Scope;

/// A map of a family whose text is known to be valid.
pub fn draw(family: &str, size: Size, rng: &mut Rng) -> Grid {
    family.parse::<Family>().expect("a valid family").draw(size, rng)
}

/// A map of the scope's family, or else of any family with any settings.
pub fn random(size: Size, scope: &Scope, rng: &mut Rng) -> Grid {
    if let Some(family) = &scope.family {
        return family.draw(size, rng);
    } else if rng.chance(40) {
        // At small sizes, most other families have only a few maps.
        return draw(&format!("noise:land={}", 50 + rng.below(46)), size, rng);
    }
    Family::random(rng, |it, rng| it.default / 2 + rng.below(it.default + 3)).draw(size, rng)
}

/// One corridor that climbs and descends the diagonals in turn. With a wall on every third
/// diagonal, it is longer than a serpentine, which has one in every second row.
pub fn staircase(size: Size) -> Grid {
    Grid::from_fn(size, |Pos { row, col }| match (row + col) % 6 {
        2 => row == 0 || col == size.cols() - 1,
        5 => col == 0 || row == size.rows() - 1,
        _ => true,
    })
}

/// The closed cells, in reading order.
pub fn closed_cells(grid: &Grid) -> impl Iterator<Item = Pos> {
    grid.size().positions().filter(|&pos| !grid.is_open(pos))
}

/// The number of closed cells.
pub fn closed_count(grid: &Grid) -> usize {
    grid.size().cells() - grid.open_count()
}

/// The sum of all rows and columns.
pub fn coordinate_sum(cells: impl IntoIterator<Item = Pos>) -> u64 {
    cells.into_iter().map(|pos| u64::from(pos.row + pos.col)).sum()
}
