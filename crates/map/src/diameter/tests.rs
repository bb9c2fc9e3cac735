//! Whole maps aimed at each hand-over and shortcut, against plain searches.

use gridbench_generators::{Family, Rng};
use gridbench_grid::tuning::Tuning;
use gridbench_search::methods::BOARD;
use gridbench_search::queue::Queue;

use super::{METHODS, longest_path};
use crate::{Grid, Pos, SimdLevel, Size};

/// A map of the family with a few cells flipped, so that eccentricities differ by a step or two.
pub(super) fn dented(family: &str, size: Size, rng: &mut Rng) -> Grid {
    let mut grid = family.parse::<Family>().unwrap().draw(size, rng);
    let land: Vec<_> = grid.open_cells().collect();
    for _ in 0..rng.below(12) {
        let beside: Vec<_> = size.neighbours(rng.pick(&land).unwrap()).collect();
        let pos = rng.pick(&beside).unwrap();
        grid.set_open(pos, !grid.is_open(pos) || grid.open_neighbours(pos).count() < 3);
    }
    grid
}

pub(super) fn size(rng: &mut Rng, least: u32, spread: u32) -> Size {
    Size::of(least + rng.below(spread), least + rng.below(spread))
}

pub(super) fn distances(grid: &Grid, source: Pos) -> impl Fn(Pos) -> Option<u32> + use<> {
    let mut queue = Queue::new(grid);
    let mut steps = vec![u32::MAX; queue.cell_limit()];
    queue.write_distances(source, &mut steps);
    move |pos| Some(steps[queue.cell(pos) as usize]).filter(|&it| it != u32::MAX)
}

/// Searches from each cell, unless an earlier search has shown that it ends no longer path.
fn diameter(grid: &Grid) -> u32 {
    let mut queue = Queue::new(grid);
    let mut steps = vec![0; queue.cell_limit()];
    let (mut most_eccentricity, mut longest) = (vec![u32::MAX; steps.len()], 0);
    for source in grid.open_cells() {
        if most_eccentricity[queue.cell(source) as usize] > longest {
            let eccentricity = queue.write_distances(source, &mut steps);
            longest = longest.max(eccentricity);
            for cell in queue.reached().iter().map(|&cell| cell as usize) {
                most_eccentricity[cell] = most_eccentricity[cell].min(eccentricity + steps[cell]);
            }
        }
    }
    longest
}

/// Checks every SIMD level, and the best with each method switched off.
fn assert_exact(grid: Grid) {
    let expected = diameter(&grid);
    let reduced = METHODS.iter().map(|method| Tuning::new(SimdLevel::best()).without(method));
    for tuning in SimdLevel::available().map(Tuning::new).chain(reduced) {
        let (longest, steps) = tuning.explain(|tuning| longest_path(&grid, tuning));
        assert_eq!(longest.steps, expected, "{tuning:?}\n{grid:?}");
        assert!(steps.iter().all(|it| METHODS.contains(&it.method) && tuning.allows(it.method)));
        let far =
            longest.end.and_then(|end| grid.open_cells().filter_map(distances(&grid, end)).max());
        assert_eq!(far.unwrap_or(0), longest.steps, "{tuning:?}\n{grid:?}");
    }
}

#[test]
fn loops_of_streets() {
    let rng = &mut Rng::new(1);
    let families = [
        "corridors",
        "corridors:count=4,width=3,upright=1",
        "folded",
        "folded:width=3",
        "diagonals:pitch=9",
        "diagonals:pitch=14,width=5",
        "lattice:pitch=7",
        "border:width=12",
        "open",
        "border:width=2,doors=3",
        "border:doors=2",
    ];
    for family in families.repeat(4) {
        assert_exact(dented(family, size(rng, 12, 30), rng));
        assert_exact(dented(family, Size::of(65 + rng.below(20), 8 + rng.below(25)), rng));
    }
}

/// Each island is a step longer or shorter than the last, so a size bound that is off by one shows.
#[test]
fn specks_that_differ_by_a_step() {
    let rng = &mut Rng::new(2);
    for round in 0..300 {
        let (height, length) = (1 + rng.below(2), 1 + rng.below(6));
        let size = Size::of(2 + rng.below(8), [20, 70][round % 2] + rng.below(20));
        let mut grid = Grid::from_fn(size, |pos| {
            pos.row % (height + 2) < height && pos.col % (length + 2) < length
        });
        let last = size.pos(size.cells() - 1 - rng.below(2 * size.cols()) as usize);
        grid.set_open(last, true);
        assert_exact(grid);
    }
}

#[test]
fn thin_maps_either_way_round() {
    let rng = &mut Rng::new(3);
    for across in [1, 2, 3, 8, 30] {
        for family in ["border", "noise:land=90", "loops", "open"] {
            let size = Size::of(across, 70 + rng.below(200));
            assert_exact(dented(family, size, rng));
            assert_exact(dented(family, size.turned(), rng));
        }
    }
}

/// Islands for `flood`, and others that must wait for `queue`, in any order.
#[test]
fn any_island_may_hold_the_longest_path() {
    let rng = &mut Rng::new(4);
    for _ in 0..24 {
        let families =
            ["open", "ring:thickness=40", "border", "corridors:count=3,width=2", "caves"];
        let islands = [(); 3].map(|_| dented(rng.pick(&families).unwrap(), size(rng, 30, 10), rng));
        assert_exact(Grid::from_fn(Size::of(40, 123), |Pos { row, col }| {
            islands[col as usize / 41].is_open(Pos::new(row, col % 41))
        }));
    }
}

#[test]
fn pair_bounds_hold_on_dented_loops() {
    let rng = &mut Rng::new(1);
    let families = ["border", "border:width=2", "border:width=9", "ring:thickness=5", "ring"];
    for (least, spread) in [(40, 60), (14, 26)] {
        for family in families.repeat(16) {
            let size = size(rng, least, spread);
            assert_exact(dented(family, size, rng));
        }
    }
}

#[test]
fn islands_that_share_blocks_are_each_settled() {
    let rng = &mut Rng::new(2);
    for family in ["border", "ring", "caves", "loops", "open"].repeat(4) {
        let (tile, whole) = (size(rng, 6, 40), size(rng, 70, 50));
        let islands: Vec<_> = (0..7).map(|_| dented(family, tile, rng)).collect();
        let (height, width) = (tile.rows() + 1, tile.cols() + 1);
        let grid = Grid::from_fn(whole, |Pos { row, col }| {
            let island = &islands[(row / height * 3 + col / width) as usize % islands.len()];
            island.is_open(Pos::new(row % height, col % width))
        });
        assert_exact(grid);
    }
}

#[test]
fn a_wide_island_with_distances_over_16_bits() {
    // A lake, and from its corner a corridor that fills the rest of the map.
    let grid = Grid::from_fn(Size::of(461, 401), |pos| match pos.row % 4 {
        1 if pos.row > 60 => pos.col == 400,
        3 if pos.row > 60 => pos.col == 0,
        _ => true,
    });
    let longest = longest_path(&grid, Tuning::new(SimdLevel::best()));
    assert_eq!(longest.steps, 60 + 201 * 400 + 200 * 2);
}

#[test]
fn nested_rings_take_few_searches_at_any_width() {
    for family in [
        "border:width=2,doors=3",
        "border:doors=3",
        "border:width=5,doors=3",
        "border:width=2,doors=2",
    ] {
        let grid = family.parse::<Family>().unwrap().draw(Size::of(301, 301), &mut Rng::new(0));
        let (_, steps) = Tuning::new(SimdLevel::best()).explain(|it| longest_path(&grid, it));
        let searches = steps.iter().filter(|it| it.method.unit == "searches").map(|it| it.work);
        assert!((2..=60).contains(&searches.sum::<u64>()), "{family}: {steps:?}");
    }
}

#[test]
fn the_board_gives_up_among_tiny_islands() {
    // 425 islands of two cells.
    let grid = Grid::from_fn(Size::of(50, 50), |pos| pos.row % 3 < 2 && pos.col % 2 == 0);
    let (longest, steps) = Tuning::new(SimdLevel::best()).explain(|it| longest_path(&grid, it));
    let on_board = steps.iter().find(|it| it.method == BOARD).unwrap().work;
    assert_eq!(longest.steps, 1);
    assert!(on_board < 50, "{steps:?}");
}
