//! Eight-way paths, searched and prepared, against Dijkstra's algorithm on counted steps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridbench_generators::Rng;
use gridbench_grid::simd::SimdLevel;
use gridbench_grid::tuning::Tuning;
use gridbench_index::octile::OctileIndex;
use gridbench_map::{Grid, Length, Octile, Pos, Size};

use crate::maps;

/// The straight steps and the diagonal ones.
type Steps = (u32, u32);

fn step(grid: &Grid, from: Pos, to: Pos) -> Option<Steps> {
    let is_free = [to, Pos::new(from.row, to.col), Pos::new(to.row, from.col)]
        .iter()
        .all(|&it| grid.is_open(it));
    match (from.row.abs_diff(to.row), from.col.abs_diff(to.col)) {
        (0, 1) | (1, 0) if is_free => Some((1, 0)),
        (1, 1) if is_free => Some((0, 1)),
        _ => None,
    }
}

fn dijkstra(grid: &Grid, source: Pos) -> Vec<Option<Steps>> {
    // On maps of this size, unequal lengths differ by far more than a rounding error.
    let key = |(straight, diagonal): Steps| {
        (f64::from(straight) + f64::from(diagonal) * 2f64.sqrt()).to_bits()
    };
    let (mut best, mut heap) =
        (vec![None; grid.size().cells()], BinaryHeap::from([Reverse((0, source, (0, 0)))]));
    while let Some(Reverse((_, pos, steps))) = heap.pop() {
        if best[grid.size().index(pos)].is_none() {
            best[grid.size().index(pos)] = Some(steps);
            for way in 0..9 {
                let next = Pos::new(
                    (pos.row + way / 3).wrapping_sub(1),
                    (pos.col + way % 3).wrapping_sub(1),
                );
                if let Some(more) = step(grid, pos, next)
                    && best[grid.size().index(next)].is_none()
                {
                    let steps = (steps.0 + more.0, steps.1 + more.1);
                    heap.push(Reverse((key(steps), next, steps)));
                }
            }
        }
    }
    best
}

fn counted(length: Option<Length>) -> Option<Steps> {
    length.map(|it| (it.straight_steps(), it.diagonal_steps()))
}

/// Checks the length and the path from each of `starts` to each of `goals`, searched and prepared.
fn check(grid: &Grid, starts: &[Pos], goals: &[Pos], levels: &[SimdLevel]) {
    let searched =
        levels.iter().map(|&level| Octile::with_tuning(grid.clone(), Tuning::new(level)));
    let mut forms: Vec<_> = searched.clone().chain(searched).collect();
    forms[levels.len()..].iter_mut().for_each(Octile::prepare);
    for &from in starts {
        let field = dijkstra(grid, from);
        for (&to, map) in goals.iter().flat_map(|to| forms.iter().map(move |map| (to, map))) {
            let walked = map.path(from, to).unwrap().and_then(|path| {
                assert_eq!((path[0], path[path.len() - 1]), (from, to));
                let mut steps = path.windows(2).map(|it| step(grid, it[0], it[1]));
                steps.try_fold((0, 0), |sum, step| step.map(|it| (sum.0 + it.0, sum.1 + it.1)))
            });
            let found = [counted(map.distance(from, to).unwrap()), walked];
            let expected = field[grid.size().index(to)];
            assert_eq!(
                found,
                [expected; 2],
                "{map:?}, {from:?} to {to:?} on\n{}",
                maps::text(grid)
            );
        }
    }
}

fn check_all_pairs(grid: &Grid) {
    let open: Vec<_> = grid.open_cells().collect();
    check(grid, &open, &open, &[SimdLevel::best()]);
}

#[test]
fn every_pair_on_every_map_of_three_by_four() {
    for size in [Size::of(3, 4), Size::of(4, 3)] {
        for cells in 0..1u32 << 12 {
            check_all_pairs(&Grid::from_fn(size, |pos| cells >> size.index(pos) & 1 == 1));
        }
    }
}

#[test]
fn every_pair_on_small_maps() {
    let rng = &mut Rng::new(1);
    (0..2).flat_map(|_| maps::assorted(14, rng)).for_each(|grid| check_all_pairs(&grid));
    for walls in (2..26).step_by(2) {
        check_all_pairs(&Grid::from_fn(Size::of(10, 11), |_| rng.below(100) >= walls));
    }
}

#[test]
fn larger_and_thin_maps_at_every_level() {
    let (rng, levels) = (&mut Rng::new(2), Vec::from_iter(SimdLevel::available()));
    let mut all = [66, 150].map(|longest| maps::assorted(longest, rng)).concat();
    for (rows, cols) in (1..7).flat_map(|thin| [(thin, 300), (300, thin)]) {
        all.push(Grid::from_fn(Size::of(rows, cols), |pos| {
            pos.row == 0 || pos.col == 0 || rng.below(9) > 0
        }));
    }
    // Sparse walls leave room for diagonals of several stages.
    all.extend(
        [60, 900].map(|one_in| Grid::from_fn(Size::of(170, 190), |_| rng.below(one_in) > 0)),
    );
    for grid in all {
        check(&grid, &maps::cells(&grid, 2, rng), &maps::cells(&grid, 25, rng), &levels);
    }
}

#[test]
fn paths_on_both_sides_of_what_a_label_holds() {
    let (grid, from) =
        (maps::family("serpentine:width=2", 330, 330, &mut Rng::new(3)), Pos::new(0, 0));
    let field = dijkstra(&grid, from);
    let is_near_limit = |pos: &Pos| {
        field[grid.size().index(*pos)]
            .is_some_and(|it| (it.0 + it.1 * 1414 / 1000).abs_diff(32_089) < 4)
    };
    let goals: Vec<_> =
        grid.open_cells().filter(is_near_limit).chain(grid.open_cells().last()).collect();
    assert!(goals.len() > 8);
    check(&grid, &[from], &goals, &[SimdLevel::best()]);
}

#[test]
fn lengths_that_differ_in_the_ninth_decimal_keep_their_order_and_their_steps() {
    // These are convergents of √2, one above it and one below.
    for (straight, diagonal, is_longer) in
        [(22_619_537, 15_994_428, true), (54_608_393, 38_613_965, false)]
    {
        assert_eq!(Length::new(straight, 0) > Length::new(0, diagonal), is_longer);
        assert_eq!(counted(Some(Length::new(straight, diagonal))), Some((straight, diagonal)));
    }
    assert_eq!(format!("{0} {0:6.2}", Length::new(1, 2)), "3.82842712   3.83");
}

#[test]
fn a_path_turns_at_each_of_its_turns() {
    let rng = &mut Rng::new(4);
    let map = Octile::new(maps::family("caves", 80, 80, rng));
    let cells = maps::cells(map.grid(), 12, rng);
    let heading = |a: Pos, b: Pos| (b.row.cmp(&a.row), b.col.cmp(&a.col));
    for (from, to) in maps::product(&cells, &cells) {
        let Some(turns) = map.turns(from, to).unwrap() else { continue };
        assert_eq!(turns.len() == 1, from == to);
        assert!(
            turns.windows(3).all(|it| heading(it[0], it[1]) != heading(it[1], it[2])),
            "{turns:?}"
        );
    }
}

#[test]
fn a_list_is_searched_until_a_sample_shows_that_an_index_pays() {
    let rng = &mut Rng::new(5);
    let grid = maps::family("rooms", 120, 120, rng);
    let from = maps::cells(&grid, 1, rng);
    let field = dijkstra(&grid, from[0]);
    let mut anywhere = |count| maps::product(&from, &maps::cells(&grid, count, rng));
    let one_step = vec![(from[0], grid.open_neighbours(from[0]).next().unwrap()); 3000];
    for (pairs, needs_index) in [(anywhere(2), false), (anywhere(3000), true), (one_step, false)] {
        let solve = |tuning| Octile::with_tuning(grid.clone(), tuning).distances(&pairs).unwrap();
        let (lengths, steps) = Tuning::new(SimdLevel::best()).explain(solve);
        for (&(_, to), length) in pairs.iter().zip(lengths) {
            assert_eq!(counted(length), field[grid.size().index(to)]);
        }
        assert_eq!(steps.iter().any(|step| step.method.name == "index"), needs_index);
        assert!(steps[0].method.name == "jumps" && (steps[0].runs < 100 || !needs_index));
    }
}

#[test]
fn a_long_search_among_short_ones_is_put_off_and_still_answered() {
    let grid = maps::family("maze", 201, 201, &mut Rng::new(0));
    let cells: Vec<_> = grid.open_cells().collect();
    let mut pairs = [(cells[0], cells[0]); 100];
    pairs[0].1 = cells[cells.len() - 1];
    let expected = Octile::new(grid.clone()).distance(pairs[0].0, pairs[0].1).unwrap();
    let (lengths, steps) = Tuning::new(SimdLevel::best())
        .explain(|tuning| Octile::with_tuning(grid, tuning).distances(&pairs).unwrap());
    assert_eq!((lengths[0], lengths[1]), (expected, Some(Length::default())));
    assert!(matches!(&steps[..], [searches] if searches.runs == 101), "{steps:?}");
}

#[test]
fn single_distances_earn_an_index_that_changes_no_path() {
    let rng = &mut Rng::new(7);
    let mut map = Octile::new(maps::family("rooms", 90, 90, rng));
    let cells = maps::cells(map.grid(), 25, rng);
    let pairs = maps::product(&cells, &cells);
    let paths = |map: &Octile| Vec::from_iter(pairs.iter().map(|&(from, to)| map.turns(from, to)));
    let (empty, searched) = (map.bytes(), paths(&map));
    assert!(!map.has_index() && map.bytes() > empty);
    pairs.iter().for_each(|&(from, to)| drop(map.distance(from, to)));
    assert!(map.has_index() && paths(&map) == searched);
    map.set_open(cells[0], false);
    assert!(!map.has_index());
}

#[test]
fn after_any_edits_answers_and_paths_are_those_of_a_new_map() {
    let rng = &mut Rng::new(8);
    let families = ["open", "rooms", "caves", "noise:land=85", "streets", "maze"];
    for (family, (rows, cols)) in
        families.into_iter().zip([(70, 130), (120, 60), (64, 64)].repeat(2))
    {
        let mut grid = maps::family(family, rows, cols, rng);
        let at_level = |level| Octile::with_tuning(grid.clone(), Tuning::new(level));
        let mut edited: Vec<_> = SimdLevel::available().map(at_level).collect();
        for frame in 0..120 {
            // Some frames have more edits than a map remembers.
            for _ in 0..if frame % 40 == 39 { 300 } else { rng.below(4) } {
                let (site, is_open) =
                    (Pos::new(rng.below(rows), rng.below(cols)), rng.below(2) == 0);
                let building = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|way| site.ahead(way, 1));
                for pos in building.into_iter().take(1 + rng.below(4) as usize) {
                    if grid.size().contains(pos) {
                        grid.set_open(pos, is_open);
                        edited.iter_mut().for_each(|map| map.set_open(pos, is_open));
                    }
                }
            }
            let (mut new, ends) = (Octile::new(grid.clone()), maps::cells(&grid, 4, rng));
            if frame % 30 == 0 {
                edited.iter_mut().chain([&mut new]).for_each(Octile::prepare);
            } else if edited[0].is_prepared() {
                new.prepare();
            }
            let field = (frame % 8 == 0).then(|| dijkstra(&grid, ends[0]));
            for &to in &ends[1..] {
                let ask =
                    |map: &Octile| (map.distance(ends[0], to).unwrap(), map.turns(ends[0], to));
                let expected = ask(&new);
                assert!(edited.iter().all(|map| ask(map) == expected), "{family}, frame {frame}");
                assert!(
                    field.iter().all(|field| field[grid.size().index(to)] == counted(expected.0))
                );
            }
        }
    }
}

/// Both ways round the wall are equally long, and so far round that they wait beyond the queue's ring.
#[test]
fn an_earlier_search_does_not_decide_between_two_long_detours() {
    let new = || Octile::from_fn(Size::of(401, 3), |pos| pos.col != 1 || pos.row % 400 == 0);
    let path = |map: &Octile| map.turns(Pos::new(200, 0), Pos::new(200, 2)).unwrap();
    for (from, to) in [(0, 300), (400, 100)] {
        let map = new();
        map.turns(Pos::new(from, 2), Pos::new(to, 0)).unwrap();
        assert_eq!(path(&map), path(&new()));
    }
}

#[test]
fn an_index_stays_exact_as_its_memory_shrinks() {
    let rng = &mut Rng::new(6);
    for family in ["noise:land=88", "noise:land=65", "rooms", "caves"] {
        let grid = maps::family(family, 100, 100, rng);
        let (starts, goals) = (maps::cells(&grid, 2, rng), maps::cells(&grid, 40, rng));
        let fields = Vec::from_iter(starts.iter().map(|&from| dijkstra(&grid, from)));
        let mut limit = OctileIndex::within(&grid, SimdLevel::best(), 1 << 30).unwrap().bytes();
        let (mut levels, mut partial) =
            (Vec::from_iter(SimdLevel::available()).into_iter().cycle(), 0);
        while let Some(index) = OctileIndex::within(&grid, levels.next().unwrap(), limit) {
            assert!(index.bytes() <= limit);
            partial += usize::from(!index.is_whole());
            for (&from, field) in starts.iter().zip(&fields) {
                let nearby = grid.open_cells().filter(|pos| pos.manhattan(from) == 5);
                for to in goals.iter().copied().chain(nearby) {
                    let legs = |points: Vec<Pos>| {
                        // A path that skipped a corner would be shorter than the true length.
                        let legs = points.windows(2).map(|leg| Length::between(leg[0], leg[1]));
                        legs.fold(Length::default(), |sum, leg| sum + leg)
                    };
                    let walked = index.waypoints(from, to).map(|points| points.map(legs));
                    let found = [index.distance(from, to), walked].map(|it| it.ok().map(counted));
                    assert_eq!(found, [Some(field[grid.size().index(to)]); 2], "{family}, {limit}");
                }
            }
            limit = index.bytes() * 4 / 5;
        }
        assert!(partial > 1 || family != "noise:land=88", "{partial}");
    }
}
