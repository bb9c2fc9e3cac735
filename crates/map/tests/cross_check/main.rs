//! Every entry point, at each SIMD level, against a plain queue that shares no code with them.

mod edits;
mod index;
mod list;
mod maps;
mod octile;
mod prepared;
mod searcher;
mod toward;

use std::collections::VecDeque;

use gridbench_grid::{Grid, Pos};

/// The steps from the nearest of `sources` to every cell; `u32::MAX` if there is no way.
fn plain_field(grid: &Grid, sources: &[Pos]) -> Vec<u32> {
    let (size, mut queue) = (grid.size(), VecDeque::from(sources.to_vec()));
    let mut field = vec![u32::MAX; size.cells()];
    sources.iter().for_each(|&pos| field[size.index(pos)] = 0);
    while let Some(pos) = queue.pop_front() {
        for next in grid.open_neighbours(pos) {
            if field[size.index(next)] == u32::MAX {
                field[size.index(next)] = field[size.index(pos)] + 1;
                queue.push_back(next);
            }
        }
    }
    field
}

/// The distance of each pair. It takes a search for each change of the first end.
fn plain_distances(grid: &Grid, pairs: &[(Pos, Pos)]) -> Vec<Option<u32>> {
    let from_one = |pairs: &[(Pos, Pos)]| {
        let field = plain_field(grid, &[pairs[0].0]);
        let steps = pairs.iter().map(|&(_, to)| field[grid.size().index(to)]);
        steps.map(|steps| (steps != u32::MAX).then_some(steps)).collect::<Vec<_>>()
    };
    pairs.chunk_by(|a, b| a.0 == b.0).flat_map(from_one).collect()
}

/// Checks that `path` is a walk of so many `steps` between the ends of `pair`.
#[track_caller]
fn assert_path(grid: &Grid, pair: (Pos, Pos), path: Option<Vec<Pos>>, steps: Option<u32>) {
    assert_eq!(path.as_ref().map(|path| path.len() as u32 - 1), steps, "{pair:?}");
    let Some(path) = path else { return };
    assert_eq!((path[0], path[path.len() - 1]), pair);
    assert!(path.windows(2).all(|it| grid.is_open(it[1]) && it[0].manhattan(it[1]) == 1));
}

#[track_caller]
fn assert_same(grid: &Grid, pairs: &[(Pos, Pos)], found: &[Option<u32>], expected: &[Option<u32>]) {
    assert_eq!(found.len(), pairs.len());
    for ((pair, found), expected) in pairs.iter().zip(found).zip(expected) {
        assert_eq!(found, expected, "{pair:?} on\n{}", maps::text(grid));
    }
}
