//! Each kernel, at each SIMD level, against the plain queue.
//!
//! A check of inlined kernels is inlined too, so that it is compiled with the CPU features of its level.

use std::collections::VecDeque;

use gridbench_grid::simd::{Simd, SimdLevel};
use gridbench_grid::{Grid, Pos, Size, dispatch};
use gridbench_search::bitset::Wave;
use gridbench_search::board::Board;
use gridbench_search::dive::{Dive, Strips};
use gridbench_search::hadlock::Hadlock;
use gridbench_search::numbers::Numbers;
use gridbench_search::queue::Queue;
use gridbench_search::shape::Shape;
use gridbench_search::tree;
use gridbench_search::{bidirectional, nearest};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A noisy map, with a few open cells to search between.
fn maps(longest_side: u64) -> impl Strategy<Value = (Grid, Vec<Pos>)> {
    (1..=longest_side, 2..=longest_side, 55..=100u32).prop_perturb(|(rows, cols, land), mut rng| {
        let size = Size::new(rows, cols).unwrap();
        let mut grid = Grid::from_fn(size, |_| rng.next_u32() % 100 < land);
        let mut cells: Vec<_> =
            (0..8).map(|_| size.pos(rng.next_u32() as usize % size.cells())).collect();
        cells.sort();
        cells.dedup();
        cells.iter().for_each(|&pos| grid.set_open(pos, true));
        (grid, cells)
    })
}

fn distances(grid: &Grid, source: Pos) -> impl Fn(Pos) -> Option<u32> + use<> {
    let (size, mut queue) = (grid.size(), VecDeque::from([(source, 0)]));
    let mut steps = vec![None; size.cells()];
    while let Some((pos, distance)) = queue.pop_front() {
        if steps[size.index(pos)].is_none() {
            steps[size.index(pos)] = Some(distance);
            queue.extend(grid.open_neighbours(pos).map(|next| (next, distance + 1)));
        }
    }
    move |pos| steps[size.index(pos)]
}

fn check_floods(level: SimdLevel, grid: &Grid, cells: &[Pos]) {
    let (mut flood, mut floods) = dispatch!(level, simd => (nearest::new(simd, grid), bidirectional::for_distances(simd, grid)));
    let mut targets = Grid::from_fn(grid.size(), |pos| cells.contains(&pos));
    for &source in cells {
        let distance = distances(grid, source);
        let others = || cells.iter().copied().filter(|&pos| pos != source);
        let nearest = others().filter_map(|pos| Some((distance(pos)?, pos))).min();
        targets.set_open(source, false);
        flood.toggle(source);
        let found = flood.nearest(grid, &targets, source, u64::MAX).0;
        assert_eq!(found, Ok(nearest.map(|(steps, pos)| (pos, steps))));
        targets.set_open(source, true);
        flood.toggle(source);
        for goal in others().filter(|goal| goal.manhattan(source) > 2).take(2) {
            assert_eq!(floods.search(grid, [source, goal], u64::MAX).0, Ok(distance(goal)));
        }
    }
}

#[inline(always)]
fn check_numbers<S: Simd>(simd: S, grid: &Grid, a: Pos, b: Pos, limit: u32) {
    let open = Board::<S, 8>::from_rows(simd, 0..grid.size().rows(), |row| grid.row_word(row, 0));
    let (mut from_a, mut from_b) = (Numbers::zero(simd), Numbers::zero(simd));
    let (island, eccentricity) = from_a.search(open, a, u32::MAX).unwrap();
    let (_, from_b_far) = from_b.search(open, b, u32::MAX).unwrap();
    let gives_up = from_b_far.checked_ilog2().is_some_and(|place| 1 << place > limit.max(1));
    assert_eq!(Numbers::zero(simd).search(open, b, limit).is_none(), gives_up);
    let mut higher = from_b.clone();
    higher.raise(&from_a);
    let (over, sum_over) = (higher.over(limit), from_a.sum_over(&from_b, limit));
    let (to_a, to_b) = (distances(grid, a), distances(grid, b));
    assert_eq!(Some(eccentricity), grid.open_cells().filter_map(&to_a).max());
    assert_eq!(from_a.largest(island).0, eccentricity);
    assert_eq!(from_a.smallest(island).1.first(), Some(a));
    for pos in grid.size().positions() {
        let holds = |board: Board<S, 8>| board.row(pos.row) >> pos.col & 1 == 1;
        let (x, y) = (to_a(pos).unwrap_or(0), to_b(pos).unwrap_or(0));
        assert_eq!(holds(island), to_a(pos).is_some());
        assert_eq!((holds(over), holds(sum_over)), (x.max(y) > limit, x + y > limit));
    }
}

/// Numbers that are `base` in column 0 and `base + step` elsewhere.
#[inline(always)]
fn check_bases<S: Simd>(simd: S, pairs: [(u32, u32); 2], limit: u32) {
    let first_column = Board::<S, 1>::from_rows(simd, 0..1, |_| 1);
    let [a, b] = pairs.map(|(base, step)| {
        let mut numbers = Numbers::zero(simd);
        numbers.fill(base);
        for place in gridbench_grid::bits::ones(step.into()) {
            numbers.widen(place as usize + 1);
            numbers.digits[place as usize] = first_column << 1;
        }
        numbers
    });
    let (mut higher, mut other) = (a.clone(), b.clone());
    higher.raise_to(b.base);
    other.raise_to(a.base);
    higher.raise(&other);
    for col in 0..2 {
        let cell = first_column << col;
        let [x, y] = pairs.map(|(base, step)| base + col * step);
        assert_eq!((a.largest(cell).0, higher.smallest(cell).0), (x, x.max(y)));
        for limit in [limit, x, x.saturating_sub(1), x + y, (x + y).saturating_sub(1)] {
            assert_eq!((a.over(limit) & cell).is_empty(), x <= limit);
            assert_eq!((a.sum_over(&b, limit) & cell).is_empty(), x + y <= limit);
        }
    }
}

/// Grows a tree in `grid` from `root`, by keeping cells that touch exactly one kept cell.
fn tree_within(grid: &Grid, root: Pos) -> Grid {
    let mut tree = Grid::from_fn(grid.size(), |pos| pos == root);
    let mut stack: Vec<_> = grid.open_neighbours(root).collect();
    while let Some(pos) = stack.pop() {
        if !tree.is_open(pos) && tree.open_neighbours(pos).count() == 1 {
            tree.set_open(pos, true);
            stack.extend(grid.open_neighbours(pos));
        }
    }
    tree
}

#[inline(always)]
fn check_dives(grid: &Grid, cells: &[Pos]) {
    let strips = Strips::new(grid);
    let mut dive = Dive::new(strips.clone());
    for &source in cells {
        let distance = distances(grid, source);
        for &goal in cells {
            assert_eq!(dive.distance(source, goal, |_| u64::MAX).unwrap(), distance(goal));
            dive.reset(&strips);
        }
    }
}

#[inline(always)]
fn check_tree(grid: &Grid, cells: &[Pos]) {
    let grid = tree_within(grid, cells[0]);
    assert!(tree::has_counts_of_tree(&grid));
    let (diameter, end) = tree::diameter(&grid).unwrap();
    let distance = distances(&grid, end);
    assert_eq!(grid.open_cells().filter_map(distance).max(), Some(diameter));
    let mut queue = Queue::new(&grid);
    assert!(grid.open_cells().all(|pos| queue.eccentricity(pos) <= diameter));
}

fn check_pair_searches(level: SimdLevel, grid: &Grid, cells: &[Pos]) {
    let (mut wave, mut hadlock) = (Wave::new(grid, level), Hadlock::new(grid));
    for &source in cells {
        let distance = distances(grid, source);
        let others = || cells.iter().copied().filter(|&pos| pos != source);
        let nearest = others().filter_map(|pos| Some((distance(pos)?, pos))).min();
        let mut padded = Queue::new(grid);
        let wanted: Vec<_> = others().map(|pos| padded.cell(pos)).collect();
        let found = padded.nearest(source, |cell| wanted.contains(&cell));
        assert_eq!(found, nearest.map(|(steps, pos)| (padded.cell(pos), steps)));
        assert_eq!(
            Some(padded.eccentricity(source)),
            grid.open_cells().filter_map(&distance).max()
        );
        assert!(others().all(|goal| padded.distance(source, goal) == distance(goal)));
        let wanted = wave.set_of(others());
        assert_eq!(wave.nearest(source, &wanted), nearest.map(|(steps, pos)| (pos, steps)));
        assert_eq!(Some(wave.eccentricity(source)), grid.open_cells().filter_map(&distance).max());
        for goal in others() {
            let found = [wave.distance(source, goal), hadlock.distance(source, goal)];
            assert_eq!(found, [distance(goal); 2]);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn dives_find_the_distance((grid, cells) in maps(200)) {
        for level in SimdLevel::available() {
            dispatch!(level, _simd => check_dives(&grid, &cells));
        }
    }

    #[test]
    fn waves_and_hadlock_find_the_distance((grid, cells) in maps(130)) {
        for level in SimdLevel::available() {
            check_pair_searches(level, &grid, &cells);
        }
    }

    #[test]
    fn floods_find_the_nearest_and_the_distance((grid, cells) in maps(150)) {
        for level in SimdLevel::available() {
            check_floods(level, &grid, &cells);
        }
    }

    #[test]
    fn digit_arithmetic_matches_plain_numbers((grid, cells) in maps(64), limit in 0..150u32) {
        for level in SimdLevel::available() {
            dispatch!(level, simd => check_numbers(simd, &grid, cells[0], cells[cells.len() - 1], limit));
        }
    }

    #[test]
    fn numbers_with_bases_match_plain_numbers(
        pairs in prop::array::uniform((0..600u32, 0..100u32)),
        limit in 0..1400u32,
    ) {
        for level in SimdLevel::available() {
            dispatch!(level, simd => check_bases(simd, pairs, limit));
        }
    }

    #[test]
    fn trees_give_every_distance((grid, cells) in maps(40)) {
        for level in SimdLevel::available() {
            dispatch!(level, _simd => check_tree(&grid, &cells));
        }
    }
}

#[test]
fn a_loop_and_a_speck_have_the_counts_of_a_tree_but_are_none() {
    for speck in [0, 3] {
        let ring = if speck == 0 { 2..4 } else { 0..2 };
        let is_open = |pos: Pos| ring.contains(&pos.col) || pos == Pos::new(0, speck);
        let grid = Grid::from_fn(Size::new(2, 4).unwrap(), is_open);
        assert!(tree::has_counts_of_tree(&grid));
        assert!(tree::diameter(&grid).is_none());
    }
}

#[test]
fn pillars_are_holes() {
    let shape =
        Shape::of(&Grid::from_fn(Size::of(40, 40), |pos| pos.row % 4 != 2 || pos.col % 4 != 2));
    assert_eq!((shape.open, shape.runs(), shape.holes()), (1500, 140, 100));
}
