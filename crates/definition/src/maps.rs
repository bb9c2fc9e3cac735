//! Maps that the inputs of several problems are built on.

use gridbench_generators::{Dice, Family};
use gridbench_problems::{Grid, Pos, Size};

use crate::Scope;

/// A map of a family whose text is known to be valid.
pub(crate) fn draw(family: &str, size: Size, dice: &mut Dice) -> Grid {
    family.parse::<Family>().expect("a valid family").draw(size, dice)
}

/// A map of the scope's family, or else of any family with any settings.
pub(crate) fn random(size: Size, scope: &Scope, dice: &mut Dice) -> Grid {
    if let Some(family) = &scope.family {
        return family.draw(size, dice);
    } else if dice.chance(40) {
        // At small sizes, most other families have only a few maps.
        return draw(&format!("noise:land={}", 50 + dice.below(46)), size, dice);
    }
    let families: Vec<_> = Family::all().collect();
    let family = &families[dice.below(families.len() as u32) as usize];
    let mut text = family.name().to_owned();
    for parameter in family.parameters() {
        let (usual, range) = (parameter.default_value(), parameter.range());
        let value = (usual / 2 + dice.below(usual + 3)).clamp(*range.start(), *range.end());
        text += &format!(",{}={value}", parameter.name());
    }
    draw(&text, size, dice)
}

/// One corridor that climbs and descends the diagonals in turn. With a wall on every third
/// diagonal, it is longer than a serpentine, which has one in every second row.
pub(crate) fn staircase(size: Size) -> Grid {
    Grid::from_fn(size, |Pos { row, col }| match (row + col) % 6 {
        2 => row == 0 || col == size.cols() - 1,
        5 => col == 0 || row == size.rows() - 1,
        _ => true,
    })
}

pub(crate) fn closed_cells(grid: &Grid) -> impl Iterator<Item = Pos> {
    grid.size().positions().filter(|&pos| !grid.is_open(pos))
}

pub(crate) fn closed_count(grid: &Grid) -> usize {
    grid.size().cells() - grid.open_count()
}

pub(crate) fn coordinate_sum(cells: impl IntoIterator<Item = Pos>) -> u64 {
    cells.into_iter().map(|pos| u64::from(pos.row + pos.col)).sum()
}
