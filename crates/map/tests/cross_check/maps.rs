//! Maps and pairs to test on.

use gridbench_generators::{Family, Rng};
use gridbench_grid::{Grid, Pos, Size};

pub fn family(name: &str, rows: u32, cols: u32, rng: &mut Rng) -> Grid {
    name.parse::<Family>().unwrap().draw(Size::of(rows, cols), rng)
}

/// Each family and a few densities of noise, with some cells flipped, at sizes up to `longest`.
pub fn assorted(longest: u32, rng: &mut Rng) -> Vec<Grid> {
    let more = ["noise:land=60", "noise:land=90", "noise:land=98", "maze:width=3", "loops:width=4"];
    let families = Family::all().chain(more.map(|name| name.parse().unwrap()));
    let mut maps: Vec<_> = families.map(|family| family.draw(size(longest, rng), rng)).collect();
    maps.extend((0..6).map(|_| obstacles(size(longest, rng), rng)));
    for grid in &mut maps {
        for _ in 0..rng.below(8) {
            let pos = rng.pos(grid.size());
            grid.set_open(pos, !grid.is_open(pos));
        }
        grid.set_open(rng.pos(grid.size()), true);
    }
    maps
}

fn size(longest: u32, rng: &mut Rng) -> Size {
    let mut side = || 1 + rng.below(longest).max(rng.below(longest));
    Size::of(side(), side())
}

/// Open ground with a few rectangles and diamonds: wide corridors, channels and staircases.
fn obstacles(size: Size, rng: &mut Rng) -> Grid {
    let reach = 2 + size.rows().min(size.cols()) / 5;
    let shapes: Vec<_> = (0..1 + rng.below(14))
        .map(|_| (rng.pos(size), rng.below(reach), rng.below(reach), rng.below(2 * reach)))
        .collect();
    Grid::from_fn(size, |pos| {
        shapes.iter().all(|&(centre, height, width, radius)| {
            let (down, across) = (centre.row.abs_diff(pos.row), centre.col.abs_diff(pos.col));
            down > height || across > width || down + across > radius
        })
    })
}

/// One loop that fills a square map, `side` being a multiple of 4.
pub fn folded_loop(side: u32) -> Grid {
    Grid::from_fn(Size::of(side - 1, side), |Pos { row, col }| match col {
        0 => true,
        1 => row == 0 || row == side - 2,
        _ => row % 2 == 0 || col == if row % 4 == 1 { side - 1 } else { 2 },
    })
}

/// `count` open cells, which may repeat.
pub fn cells(grid: &Grid, count: usize, rng: &mut Rng) -> Vec<Pos> {
    let open: Vec<_> = grid.open_cells().collect();
    (0..count).map(|_| rng.pick(&open).unwrap()).collect()
}

/// Each of `firsts` with each of `seconds`.
pub fn product(firsts: &[Pos], seconds: &[Pos]) -> Vec<(Pos, Pos)> {
    firsts.iter().flat_map(|&from| seconds.iter().map(move |&to| (from, to))).collect()
}

/// The map as text, or only its size if it is large.
pub fn text(grid: &Grid) -> String {
    let size = grid.size();
    if size.cells() > 10_000 {
        return size.to_string();
    }
    let letter = |pos| if grid.is_open(pos) { '.' } else { '#' };
    let row = |row| (0..size.cols()).map(move |col| letter(Pos::new(row, col))).chain(['\n']);
    (0..size.rows()).flat_map(row).collect()
}
