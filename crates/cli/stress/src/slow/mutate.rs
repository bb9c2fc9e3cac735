//! Changes to a map that can build what makes a search slow: long corridors, loops, and patterns
//! that repeat.

use gridbench_definition::maps::draw;
use gridbench_generators::{Family, Rng, without_dead_ends};
use gridbench_grid::{Grid, Pos, Size};

type Mutation = fn(&Grid, &mut Rng) -> Grid;

/// The small ones stand twice, since a good map survives them more often.
const MUTATIONS: &[Mutation] = &[
    flip_cells,
    flip_cells,
    draw_line,
    draw_line,
    lengthen_corridors,
    lengthen_corridors,
    draw_loop,
    redraw_a_part,
    repeat_a_part,
    mirror,
    stretch,
    |grid, _| without_dead_ends(grid.clone()),
    |grid, _| Grid::from_fn(grid.size(), |pos| grid.is_open(Pos::new(pos.col, pos.row))),
];

/// `grid` after one change, at the same size.
pub(super) fn mutate(grid: &Grid, rng: &mut Rng) -> Grid {
    MUTATIONS[rng.below(MUTATIONS.len() as u32) as usize](grid, rng)
}

/// A map of any family, whose parameters may be far from their defaults.
pub(super) fn any_map(size: Size, rng: &mut Rng) -> Grid {
    let family = Family::random(rng, |parameter, rng| match parameter.range.clone().into_inner() {
        _ if rng.chance(40) => parameter.default,
        (low, high @ ..=100) => low + rng.below(high - low + 1),
        _ => any_scale(size.rows().max(size.cols()) / 2, rng),
    });
    family.draw(size, rng)
}

/// `grid` at another `size`: magnified, repeated, or with its corridors longer and no wider.
pub(super) fn scale(grid: &Grid, size: Size, rng: &mut Rng) -> Grid {
    let (old, way) = (grid.size(), rng.below(3));
    let source = |at: u32, from: u32, to: u32| {
        let magnified = |at: u32| (u64::from(at) * u64::from(from) / u64::from(to)) as u32;
        match way {
            0 => magnified(at),
            1 => folded(at, from),
            // Every other line is kept thin, and those between take up the room.
            _ if at == 0 || magnified(at - 1) != magnified(at) => magnified(at),
            _ => (magnified(at) | 1).min(from - 1),
        }
    };
    Grid::from_fn(size, |Pos { row, col }| {
        grid.is_open(Pos::new(
            source(row, old.rows(), size.rows()),
            source(col, old.cols(), size.cols()),
        ))
    })
}

/// `at` as it falls on a strip of `length` that is folded back and forth.
fn folded(at: u32, length: u32) -> u32 {
    let period = (2 * length - 2).max(1);
    (at % period).min(period - at % period) % length
}

/// From 1 to about `most`, with each order of magnitude as likely as another.
pub(super) fn any_scale(most: u32, rng: &mut Rng) -> u32 {
    let magnitude = 1 << rng.below(most.max(1).ilog2() + 1);
    (magnitude + rng.below(magnitude)).min(most.max(1))
}

/// The corner and the size of a rectangle within `size`.
fn any_part(size: Size, rng: &mut Rng) -> (Pos, Size) {
    let part = Size::of(any_scale(size.rows(), rng), any_scale(size.cols(), rng));
    (rng.pos(Size::of(size.rows() - part.rows() + 1, size.cols() - part.cols() + 1)), part)
}

/// `grid` with `cell` asked about each cell of a part, counted from the part's corner.
fn painted(grid: &Grid, (corner, part): (Pos, Size), cell: impl Fn(Pos) -> Option<bool>) -> Grid {
    let mut grid = grid.clone();
    for pos in part.positions() {
        if let Some(open) = cell(pos) {
            grid.set_open(Pos::new(corner.row + pos.row, corner.col + pos.col), open);
        }
    }
    grid
}

fn flip_cells(grid: &Grid, rng: &mut Rng) -> Grid {
    let mut grid = grid.clone();
    for _ in 0..any_scale(grid.size().rows(), rng) {
        let pos = rng.pos(grid.size());
        grid.set_open(pos, !grid.is_open(pos));
    }
    grid
}

/// A corridor or a wall: along a row, along a column, or as a staircase.
fn draw_line(grid: &Grid, rng: &mut Rng) -> Grid {
    let (part, way, open) = (any_part(grid.size(), rng), rng.below(3), rng.chance(60));
    painted(grid, part, |Pos { row, col }| {
        [row == 0, col == 0, row.wrapping_sub(col) < 2][way as usize].then_some(open)
    })
}

fn draw_loop(grid: &Grid, rng: &mut Rng) -> Grid {
    let (part, is_emptied) = (any_part(grid.size(), rng), rng.chance(50));
    let outline = draw("border", part.1, rng);
    painted(grid, part, |pos| Some(outline.is_open(pos)).filter(|&open| open || is_emptied))
}

fn redraw_a_part(grid: &Grid, rng: &mut Rng) -> Grid {
    let part = any_part(grid.size(), rng);
    let new = any_map(part.1, rng);
    painted(grid, part, |pos| Some(new.is_open(pos)))
}

fn repeat_a_part(grid: &Grid, rng: &mut Rng) -> Grid {
    let (corner, part) = any_part(grid.size(), rng);
    Grid::from_fn(grid.size(), |Pos { row, col }| {
        grid.is_open(Pos::new(corner.row + row % part.rows(), corner.col + col % part.cols()))
    })
}

/// Symmetry makes ties, and a path that meets its image makes a loop.
fn mirror(grid: &Grid, rng: &mut Rng) -> Grid {
    let (size, is_upright) = (grid.size(), rng.chance(50));
    Grid::from_fn(size, |Pos { row, col }| match is_upright {
        true => grid.is_open(Pos::new(row, col.min(size.cols() - 1 - col))),
        false => grid.is_open(Pos::new(row.min(size.rows() - 1 - row), col)),
    })
}

/// Repeats one row or column, in place of as many elsewhere.
fn stretch(grid: &Grid, rng: &mut Rng) -> Grid {
    let (size, is_upright) = (grid.size(), rng.chance(50));
    let count = if is_upright { size.cols() } else { size.rows() };
    let mut lines = Vec::from_iter(0..count);
    let length = any_scale(count / 2, rng).min(count - 1);
    let cut = rng.below(count - length) as usize;
    lines.drain(cut..cut + length as usize);
    let at = rng.below(count - length) as usize;
    lines.splice(at..at, vec![lines[at]; length as usize]);
    Grid::from_fn(size, |Pos { row, col }| match is_upright {
        true => grid.is_open(Pos::new(row, lines[col as usize])),
        false => grid.is_open(Pos::new(lines[row as usize], col)),
    })
}

/// Bends straight bits of corridor out into the wall beside them, which adds two steps each.
///
/// ```text
/// # # # # #      # # # # #
/// # # # # #  ->  # . . . #
/// . . . . .      . . # . .
/// ```
fn lengthen_corridors(grid: &Grid, rng: &mut Rng) -> Grid {
    let (mut grid, mut cells) = (grid.clone(), Vec::from_iter(grid.open_cells()));
    for _ in 0..any_scale(grid.size().cells() as u32, rng) {
        let Some(middle) = rng.pick(&cells) else { break };
        let (down, right) = [(1, 0), (-1, 0), (0, 1), (0, -1)][rng.below(4) as usize];
        let at = |along: i32, out: i32| {
            let row = middle.row.wrapping_add_signed(out * down + along * right);
            Pos::new(row, middle.col.wrapping_add_signed(out * right + along * down))
        };
        let bend = [at(-1, 1), at(0, 1), at(1, 1)];
        let walls = [at(0, -1), at(-2, 1), at(2, 1), at(-1, 2), at(0, 2), at(1, 2)];
        if (-1..=1).all(|along| grid.is_open(at(along, 0)))
            && bend.iter().all(|&pos| grid.size().contains(pos))
            && !bend.iter().chain(&walls).any(|&pos| grid.is_open(pos))
        {
            grid.set_open(middle, false);
            bend.iter().for_each(|&pos| grid.set_open(pos, true));
            cells.extend(bend);
        }
    }
    grid
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_change_takes_every_size_and_keeps_it() {
        let rng = &mut Rng::new(1);
        for _ in 0..3000 {
            let [size, other] = [(); 2].map(|()| Size::of(1 + rng.below(12), 1 + rng.below(12)));
            let grid = mutate(&any_map(size, rng), rng);
            assert_eq!((grid.size(), scale(&grid, other, rng).size()), (size, other));
        }
    }

    #[test]
    fn a_lengthened_loop_is_still_one_loop() {
        let rng = &mut Rng::new(1);
        let start = draw("border", Size::of(30, 30), rng);
        let grid = (0..40).fold(start.clone(), |grid, _| lengthen_corridors(&grid, rng));
        assert!(grid.open_count() > 2 * start.open_count());
        assert!(grid.open_cells().all(|pos| grid.open_neighbours(pos).count() == 2));
        assert_eq!(gridbench_generators::largest_island(&grid).len(), grid.open_count());
    }
}
