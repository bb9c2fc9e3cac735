//! No search per pair: cut the map in two, and search only from the cells of the cut.
//!
//! A *cut* is one row or column. Any path that touches it passes one of its open cells, so the shortest
//! such path between `u` and `v` has the length
//!
//! ```text
//! . u # # . . .
//! . . . p . . .      min(d(u, p) + d(p, v),
//! . . . # . v .          d(u, q) + d(q, v))
//! . . . q . . .
//! ```
//!
//! One search from each cell of the cut gives those distances for all pairs at once. A path that does
//! not touch the cut stays on one side of it. So each side is cut in turn, as a map of its own, for the
//! pairs that have both ends there. Every path touches some cut in the end, so the result is exact.
//!
//! The distances from a cell to all the cuts around it are its *label*. A search gives one entry of
//! every cell's label. This variant knows all the pairs, so it uses each entry at once and keeps none.
//!
//! It takes as many searches as the cuts have open cells, however many pairs there are. So it wins
//! where cuts are narrow doors, and loses on open ground and with few pairs. `indexed` is the same idea
//! on a much smaller graph, in which a wide opening counts as a few points.

use std::ops::Range;

use gridbench_search::queue::Queue;

use crate::{Distances, Grid, Pos, Routes, SimdLevel, Size, Variant, cost};

pub(super) const VARIANT: Variant =
    Variant::new("labels", "searches from the cells of each cut, which serve all pairs", solve)
        .cost(cost);

/// Estimates the work. Each open cell of the first cut takes a search and a pass over the pairs.
/// The later cuts are counted as one search of the whole map for each time that the map is halved.
fn cost(input: &Routes) -> u64 {
    let (grid, size) = (input.grid(), input.grid().size());
    let cut = 1 + grid.open_count() as u64 / u64::from(size.rows().max(size.cols()));
    let sides = u64::from(size.cells().ilog2()) * cost::queue_search(grid);
    sides + cut * (cost::queue_search(grid) + 4 * input.pairs().len() as u64)
}

fn solve(input: &Routes, _: SimdLevel) -> Distances {
    let (size, count) = (input.grid().size(), input.pairs().len());
    let mut answers = vec![None; count];
    let whole = Region { rows: 0..size.rows(), cols: 0..size.cols() };
    find_paths(input, &whole, &Vec::from_iter(0..count), &mut answers);
    answers
}

/// Lowers the answer of each of `pairs` to its shortest path within `region`. The pairs are given by
/// their places in the input, and have both ends in the region.
fn find_paths(input: &Routes, region: &Region, pairs: &[usize], answers: &mut Distances) {
    if pairs.is_empty() {
        return;
    }
    let (cut, sides) = region.split(input.grid());
    find_paths_through(input, region, &cut, pairs, answers);
    for side in sides {
        let is_inside = |&pair: &usize| {
            let (start, goal) = input.pairs()[pair];
            side.contains(start) && side.contains(goal)
        };
        let inside: Vec<_> = pairs.iter().copied().filter(is_inside).collect();
        find_paths(input, &side, &inside, answers);
    }
}

/// Lowers the answer of each of `pairs` to its shortest path within `region` that touches `cut`.
fn find_paths_through(
    input: &Routes,
    region: &Region,
    cut: &Region,
    pairs: &[usize],
    answers: &mut Distances,
) {
    let origin = Pos::new(region.rows.start, region.cols.start);
    let mut queue = Queue::new(&region.cropped(input.grid())).with_origin(origin);
    let mut distances = vec![0; queue.cell_limit()];
    for source in cut.open_cells(input.grid()) {
        queue.write_distances(region.local(source), &mut distances);
        let label_entry = |pos: Pos| {
            let cell = queue.cell(region.local(pos));
            queue.has_reached(cell).then(|| distances[cell as usize])
        };
        for &pair in pairs {
            let (start, goal) = input.pairs()[pair];
            if let (Some(there), Some(onward)) = (label_entry(start), label_entry(goal)) {
                let through = there + onward;
                answers[pair] = Some(answers[pair].map_or(through, |known| known.min(through)));
            }
        }
    }
}

/// A rectangle of the map.
struct Region {
    rows: Range<u32>,
    cols: Range<u32>,
}

impl Region {
    /// Returns a cut across the longer side, and the regions on either side of it. The cut is the line
    /// with the fewest open cells in the middle half, so that both sides are clearly smaller.
    fn split(&self, grid: &Grid) -> (Self, [Self; 2]) {
        let is_tall = self.rows.len() > self.cols.len();
        let Range { start, end } = if is_tall { self.rows.clone() } else { self.cols.clone() };
        let part = |lines: Range<u32>| match is_tall {
            true => Self { rows: lines, cols: self.cols.clone() },
            false => Self { rows: self.rows.clone(), cols: lines },
        };
        let margin = (end - start) / 4;
        let open_cells = |line: u32| part(line..line + 1).open_cells(grid).count();
        let line = (start + margin..end - margin)
            .min_by_key(|&line| (open_cells(line), line.abs_diff((start + end) / 2)))
            .expect("a region with a pair has a cell");
        (part(line..line + 1), [part(start..line), part(line + 1..end)])
    }

    fn contains(&self, pos: Pos) -> bool {
        self.rows.contains(&pos.row) && self.cols.contains(&pos.col)
    }

    fn open_cells(&self, grid: &Grid) -> impl Iterator<Item = Pos> {
        let row_cells = |row| self.cols.clone().map(move |col| Pos::new(row, col));
        self.rows.clone().flat_map(row_cells).filter(|&pos| grid.is_open(pos))
    }

    /// Returns the region's cells as a map of their own.
    fn cropped(&self, grid: &Grid) -> Grid {
        let size = Size::of(self.rows.len() as u32, self.cols.len() as u32);
        let (top, left) = (self.rows.start, self.cols.start);
        Grid::from_fn(size, |pos| grid.is_open(Pos::new(top + pos.row, left + pos.col)))
    }

    /// Converts a position on the whole map to one on the [cropped](Self::cropped) map.
    fn local(&self, pos: Pos) -> Pos {
        Pos::new(pos.row - self.rows.start, pos.col - self.cols.start)
    }
}
