//! A map that is edited, and that builds and drops its index, answers as a new map of its cells does.

use gridbench_generators::Rng;
use gridbench_grid::simd::SimdLevel;
use gridbench_grid::tuning::Tuning;
use gridbench_map::{Grid, Map, Pos};
use gridbench_search::methods::{DIVE, INDEX, QUEUE};

use crate::{assert_path, maps, plain_field};

/// Returns edits of one kind: a few scattered cells, a small block, or a wall or a road across the map.
fn some_edits(grid: &Grid, rng: &mut Rng) -> Vec<(Pos, bool)> {
    let (size, centre, is_open) = (grid.size(), rng.pos(grid.size()), rng.chance(50));
    let cells: Vec<_> = match rng.below(4) {
        0 => (0..6).map(|_| rng.pos(size)).collect(),
        1 => size.positions().filter(|pos| pos.manhattan(centre) < 3).collect(),
        2 => (0..size.cols()).map(|col| Pos::new(centre.row, col)).collect(),
        _ => (0..size.rows()).map(|row| Pos::new(row, centre.col)).collect(),
    };
    // The last edit makes sure that there is an open cell to ask about.
    cells.into_iter().map(|pos| (pos, is_open)).chain([(rng.pos(size), true)]).collect()
}

#[test]
fn after_any_edits_the_answers_and_paths_are_those_of_a_new_map() {
    check_edits(Tuning::new, &mut Rng::new(1));
}

/// The cheaper methods would answer most questions on small maps, and hide a flood's stale blocks.
#[test]
fn the_same_holds_for_floods_alone() {
    let floods_only = |level| Tuning::new(level).without(DIVE).without(QUEUE).without(INDEX);
    check_edits(floods_only, &mut Rng::new(2));
}

/// Edits a map at each SIMD level, and compares it with a new one at the best level.
fn check_edits(tuning: fn(SimdLevel) -> Tuning, rng: &mut Rng) {
    let mut grids = maps::assorted(130, rng);
    // A narrow map is stored on its side, and blocks without any land are skipped until they get some.
    grids.push(maps::family("noise:land=90", 150, 7, rng));
    grids.push(maps::family("border", 150, 160, rng));
    for mut grid in grids {
        let at_level = |level| Map::with_tuning(grid.clone(), tuning(level));
        let mut edited: Vec<_> = SimdLevel::available().map(at_level).collect();
        for _ in 0..8 {
            for (pos, is_open) in some_edits(&grid, rng) {
                grid.set_open(pos, is_open);
                edited.iter_mut().for_each(|map| map.set_open(pos, is_open));
            }
            // If no edit changed a cell, the maps may still be prepared from the last round.
            let prepares = rng.chance(25) || edited[0].is_prepared();
            let with_index = |map: &Map| if prepares { map.prepare() } else { map.clone() };
            let new = with_index(&Map::with_tuning(grid.clone(), tuning(SimdLevel::best())));
            edited.iter().for_each(|map| drop(with_index(map)));

            let (goal, cells) = (maps::cells(&grid, 1, rng)[0], maps::cells(&grid, 5, rng));
            let field = plain_field(&grid, &[goal]);
            let steps =
                |pos| Some(field[grid.size().index(pos)]).filter(|&steps| steps != u32::MAX);
            for &cell in &cells {
                // A clone has no buffers, so this path comes from a first search.
                let path = new.clone().path(cell, goal).unwrap();
                for map in &edited {
                    assert_eq!(map.distance(cell, goal), Ok(steps(cell)));
                    assert_eq!(map.around(cell, goal), new.around(cell, goal));
                    assert_eq!(map.path(cell, goal).unwrap(), path);
                }
                assert_path(&grid, (cell, goal), path, steps(cell));
            }
            let nearest = new.nearest(goal, &cells).unwrap();
            assert_eq!(nearest.map(|found| found.1), cells.iter().copied().filter_map(steps).min());
            for map in &edited {
                assert_eq!(map.nearest(goal, &cells), Ok(nearest));
                assert!(map.field(&[goal]).unwrap().as_slice() == field);
            }
        }
    }
}

#[test]
fn an_index_that_the_map_builds_for_itself_changes_no_path() {
    let rng = &mut Rng::new(2);
    let grid = maps::family("rooms", 90, 90, rng);
    let pairs = maps::product(&maps::cells(&grid, 40, rng), &maps::cells(&grid, 40, rng));
    let paths =
        |map: &Map| Vec::from_iter(pairs[..80].iter().map(|&(from, to)| map.path(from, to)));
    let [one_by_one, as_list, short_lists] = [(); 3].map(|()| Map::new(grid.clone()));
    let (empty, searched) = (one_by_one.bytes(), paths(&one_by_one));
    assert!(!one_by_one.has_index() && one_by_one.bytes() > empty);

    let distances = pairs.iter().map(|&(from, to)| one_by_one.distance(from, to));
    assert_eq!(distances.collect::<Result<Vec<_>, _>>(), as_list.distances(&pairs));
    pairs.chunks(1).for_each(|pair| drop(short_lists.distances(pair)));
    assert!(one_by_one.has_index() && as_list.has_index() && short_lists.has_index());
    assert!(paths(&one_by_one) == searched && paths(&as_list) == searched);
    assert!(paths(&as_list.prepare()) != searched);
}

#[test]
fn threads_that_share_a_new_map_get_the_same_answers_while_it_builds_its_index() {
    let rng = &mut Rng::new(3);
    let grid = maps::family("caves", 90, 90, rng);
    let (map, cells) = (Map::new(grid.clone()), maps::cells(&grid, 1000, rng));
    std::thread::scope(|scope| {
        for &goal in &cells[..6] {
            let (field, map, cells) = (plain_field(&grid, &[goal]), &map, &cells);
            scope.spawn(move || {
                for &cell in cells {
                    let steps = map.distance(cell, goal).unwrap().unwrap_or(u32::MAX);
                    assert_eq!(steps, field[map.grid().size().index(cell)]);
                }
            });
        }
    });
    assert!(map.has_index());
}
