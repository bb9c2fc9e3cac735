//! Wrong treasure solvers.

use gridbench_definition::stress::Mistake;
use gridbench_search::queue::Queue;

use super::inputs::lakeland;
use crate::{Grid, Pos, Problem, Treasure, route};

pub(super) const MISTAKES: &[Mistake<Treasure>] = &[
    Mistake::new("start-left-unmarked", start_left_unmarked),
    Mistake::new("sides-swapped", sides_swapped),
    Mistake::new("last-row-ignored", |map| without(map, |pos, last| pos.row == last.row)),
    Mistake::new("last-column-ignored", |map| without(map, |pos, last| pos.col == last.col)),
    Mistake::new("first-island-only", |map| on_island(map, |islands| islands.first())),
    Mistake::new("last-island-only", |map| on_island(map, |islands| islands.last())),
    // Every one of the largest, so that the witness needs no tie to fall its way.
    Mistake::new("largest-island-only", |map| {
        let mut islands = islands(map.grid());
        let most = islands.iter().map(Vec::len).max();
        islands.retain(|island| Some(island.len()) == most);
        longest_from(map.grid(), islands.concat())
    }),
    Mistake::new("one-search-an-island", |map| sweeps(map.grid(), 1)),
    Mistake::new("two-sweeps", |map| sweeps(map.grid(), 2)),
    Mistake::new("four-sweeps", |map: &Treasure| sweeps(map.grid(), 4)).among(lakeland::<8>),
    Mistake::new("depth-first", depth_first),
    Mistake::new("straight-line-distance", straight_line),
    Mistake::new("starts-at-dead-ends", |map| starting(map, |land| count(land) == 1)),
    Mistake::new("starts-at-dead-ends-if-any", dead_ends_if_any),
    Mistake::new("starts-on-the-border", |map: &Treasure| {
        let grid = map.grid();
        longest_from(grid, grid.open_cells().filter(|&it| grid.size().neighbours(it).count() < 4))
    }),
    Mistake::new("starts-at-corners", |map| {
        starting(map, |[up, left, right, down]| !(up && down || left && right))
    })
    .among(lakeland::<8>),
    Mistake::new("starts-with-two-neighbours", |map| starting(map, |land| count(land) <= 2))
        .among(lakeland::<8>),
    Mistake::new("starts-on-the-coast", |map| starting(map, |land| count(land) <= 3))
        .among(lakeland::<11>)
        .last(),
    Mistake::new("distance-in-7-bits", |map| answer(map).min(127)).large(),
    Mistake::new("distance-in-8-bits", |map| answer(map).min(255)).large(),
    Mistake::new("distance-under-1500", |map| answer(map).min(1499)).large(),
    Mistake::new("arrays-one-short", |map| without(map, |pos, _| pos.row.max(pos.col) == 49))
        .large(),
    Mistake::new("queue-of-2048", |map: &Treasure| {
        if islands(map.grid()).iter().any(|island| island.len() > 2048) { -1 } else { answer(map) }
    })
    .large(),
    Mistake::new("first-255-islands-only", |map: &Treasure| {
        longest_from(map.grid(), islands(map.grid()).into_iter().take(255).flatten())
    })
    .large(),
];

fn answer(map: &Treasure) -> i64 {
    map.solve().to_i64()
}

fn longest_from(grid: &Grid, starts: impl IntoIterator<Item = Pos>) -> i64 {
    let mut queue = Queue::new(grid);
    starts.into_iter().map(|pos| queue.eccentricity(pos)).max().unwrap_or(0).into()
}

/// The cells of each island; the islands, and the first cell of each, in reading order.
fn islands(grid: &Grid) -> Vec<Vec<Pos>> {
    let (mut queue, mut uncharted, mut islands) = (Queue::new(grid), grid.clone(), Vec::new());
    for pos in grid.open_cells() {
        if uncharted.is_open(pos) {
            queue.eccentricity(pos);
            let island: Vec<_> = queue.reached().iter().map(|&cell| queue.pos(cell)).collect();
            island.iter().for_each(|&pos| uncharted.set_open(pos, false));
            islands.push(island);
        }
    }
    islands
}

fn on_island(map: &Treasure, choose: fn(&[Vec<Pos>]) -> Option<&Vec<Pos>>) -> i64 {
    // Lone cells are passed over, so that the witness also defeats a solution that does so.
    let mut islands = islands(map.grid());
    islands.retain(|island| island.len() > 1);
    longest_from(map.grid(), choose(&islands).into_iter().flatten().copied())
}

/// `is_lost` gets a cell, and the last cell of the map.
fn without(map: &Treasure, is_lost: fn(Pos, Pos) -> bool) -> i64 {
    let (grid, size) = (map.grid(), map.grid().size());
    let last = size.pos(size.cells() - 1);
    answer(&Treasure::new(Grid::from_fn(size, |pos| grid.is_open(pos) && !is_lost(pos, last))))
}

/// The search steps back onto its start, and finds it 2 away.
fn start_left_unmarked(map: &Treasure) -> i64 {
    answer(map).max(2)
}

fn sides_swapped(map: &Treasure) -> i64 {
    let grid = map.grid();
    let swapped = grid.size().turned();
    answer(&Treasure::new(Grid::from_fn(swapped, |pos| grid.is_open(pos))))
}

/// Each sweep starts from every farthest cell of the one before, so that no way to break ties
/// between them does better.
fn sweeps(grid: &Grid, count: usize) -> i64 {
    let (mut queue, mut longest) = (Queue::new(grid), 0);
    let mut starts: Vec<_> = islands(grid).iter().map(|island| island[0]).collect();
    let mut steps = vec![0; queue.cell_limit()];
    for _ in 0..count {
        for start in std::mem::take(&mut starts) {
            let far = queue.write_distances(start, &mut steps);
            let farthest = queue.reached().iter().filter(|&&cell| steps[cell as usize] == far);
            starts.extend(farthest.map(|&cell| queue.pos(cell)));
            longest = longest.max(far);
        }
        starts.sort_unstable();
        starts.dedup();
    }
    longest.into()
}

/// Takes the depth at which a depth-first search comes upon a cell for its distance.
fn depth_first(map: &Treasure) -> i64 {
    let depth_from = |start: Pos| {
        let (mut unseen, mut deepest) = (map.grid().clone(), 0);
        let mut stack = vec![(start, 0)];
        while let Some((pos, depth)) = stack.pop() {
            if unseen.is_open(pos) {
                unseen.set_open(pos, false);
                deepest = deepest.max(depth);
                stack.extend(unseen.open_neighbours(pos).map(|next| (next, depth + 1)));
            }
        }
        deepest
    };
    map.grid().open_cells().map(depth_from).max().unwrap_or(0)
}

fn straight_line(map: &Treasure) -> i64 {
    let islands = islands(map.grid());
    let pairs =
        islands.iter().flat_map(|it| it.iter().flat_map(move |a| it.iter().map(move |b| (a, b))));
    pairs.map(|(a, &b)| a.manhattan(b)).max().unwrap_or(0).into()
}

/// `is_start` gets whether there is land above, to the left, to the right and below.
fn starting(map: &Treasure, is_start: fn([bool; 4]) -> bool) -> i64 {
    let grid = map.grid();
    let around = |Pos { row, col }| {
        [(row.wrapping_sub(1), col), (row, col.wrapping_sub(1)), (row, col + 1), (row + 1, col)]
            .map(|(row, col)| grid.is_open(Pos::new(row, col)))
    };
    // Nearly always the rule keeps an end of this one path, which spares the other searches.
    let path = route(map);
    if [path.first(), path.last()].into_iter().flatten().any(|&end| is_start(around(end))) {
        return path.len() as i64 - 1;
    }
    longest_from(grid, grid.open_cells().filter(|&pos| is_start(around(pos))))
}

fn count(land: [bool; 4]) -> usize {
    land.into_iter().filter(|&is_land| is_land).count()
}

fn dead_ends_if_any(map: &Treasure) -> i64 {
    let grid = map.grid();
    let is_dead_end = |&pos: &Pos| grid.open_neighbours(pos).count() == 1;
    let starts = islands(grid).into_iter().flat_map(|mut island| {
        if island.iter().any(is_dead_end) {
            island.retain(is_dead_end);
        }
        island
    });
    longest_from(grid, starts)
}
