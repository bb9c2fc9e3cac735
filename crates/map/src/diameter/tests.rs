//! Whole maps aimed at each hand-over and shortcut, against plain searches.

use gridbench_generators::{Family, Rng};
use gridbench_search::queue::Queue;

use gridbench_grid::tuning::Tuning;

use crate::{Grid, Pos, SimdLevel, Size};

/// A map of the family with a few cells flipped, so that eccentricities differ by a step or two.
pub(super) fn dented(family: &str, size: Size, rng: &mut Rng) -> Grid {
    let mut grid = family.parse::<Family>().unwrap().draw(size, rng);
    let land: Vec<_> = grid.open_cells().collect();
    for _ in 0..rng.below(6) {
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

fn assert_exact(grid: Grid) {
    let mut queue = Queue::new(&grid);
    let expected = grid.open_cells().map(|source| queue.eccentricity(source)).max().unwrap_or(0);
    for level in SimdLevel::available() {
        let longest = super::longest_path(&grid, Tuning::new(level));
        assert_eq!(longest.steps, expected, "{level}\n{grid:?}");
        let far =
            longest.end.and_then(|end| grid.open_cells().filter_map(distances(&grid, end)).max());
        assert_eq!(far.unwrap_or(0), longest.steps, "{level}\n{grid:?}");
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

/// Islands for `wide`, and others that must wait for `narrow`, in any order.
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
