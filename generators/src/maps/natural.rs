//! Families made from noise.

use gridbench_grid::{Grid, Pos, Size};

use crate::Rng;

pub(super) fn noise(size: Size, land: u32, rng: &mut Rng) -> Grid {
    Grid::from_fn(size, |_| rng.chance(land))
}

/// Each round, a cell sides with the majority of the 3 x 3 block around it.
pub(super) fn caves(size: Size, land: u32, rng: &mut Rng) -> Grid {
    const ROUNDS: u32 = 3;
    (0..ROUNDS).fold(noise(size, land, rng), |grid, _| {
        Grid::from_fn(size, |Pos { row, col }| {
            let mut lead = 0;
            for row in row.saturating_sub(1)..size.rows().min(row + 2) {
                for col in col.saturating_sub(1)..size.cols().min(col + 2) {
                    lead += if grid.is_open(Pos::new(row, col)) { 1 } else { -1 };
                }
            }
            lead >= 0
        })
    })
}

pub(super) fn trimmed(size: Size, land: u32, rng: &mut Rng) -> Grid {
    without_dead_ends(noise(size, land, rng))
}

/// Internal: what is left when cells with fewer than two neighbours are closed, again and again.
pub fn without_dead_ends(mut grid: Grid) -> Grid {
    for mut pos in grid.size().positions() {
        while grid.is_open(pos) && grid.open_neighbours(pos).count() < 2 {
            grid.set_open(pos, false);
            pos = grid.open_neighbours(pos).next().unwrap_or(pos);
        }
    }
    grid
}

/// Hills of three sizes, flooded until `land` percent of the cells stay dry.
pub(super) fn islands(size: Size, land: u32, rng: &mut Rng) -> Grid {
    let spacing = (size.rows().min(size.cols()) / 8).max(8);
    let mut heights = vec![0u16; size.cells()];
    for octave in 0..3 {
        add_hills(&mut heights, size, (spacing >> octave).max(1), 1024 >> octave, rng);
    }
    let dry = (size.cells() as u64 * u64::from(land) / 100) as usize;
    let sea_level = match dry {
        0 => u16::MAX,
        _ => *heights.clone().select_nth_unstable(size.cells() - dry).1,
    };
    Grid::from_fn(size, |pos| heights[size.index(pos)] >= sea_level)
}

/// Adds random heights below `peak` at every `spacing`-th cell, blended linearly between.
pub(crate) fn add_hills(heights: &mut [u16], size: Size, spacing: u32, peak: u32, rng: &mut Rng) {
    let across = size.cols() / spacing + 2;
    let knots = across * (size.rows() / spacing + 2);
    let knots: Vec<_> = (0..knots).map(|_| rng.below(peak) as u16).collect();
    let blend =
        |a: u32, b: u32, at: u32| (a * (spacing - at % spacing) + b * (at % spacing)) / spacing;
    for (height, Pos { row, col }) in heights.iter_mut().zip(size.positions()) {
        let corner = row / spacing * across + col / spacing;
        let along =
            |left: u32| blend(knots[left as usize].into(), knots[left as usize + 1].into(), col);
        *height += blend(along(corner), along(corner + across), row) as u16;
    }
}
