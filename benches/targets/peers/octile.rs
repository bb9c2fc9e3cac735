//! Eight ways: the A* that most programs have, and that of the `pathfinding` crate.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use gridbench_problems::{Grid, Pos};
use pathfinding::prelude::astar;

use super::indexes::Distance;
use super::{Peer, Run};

pub const PLAIN: Peer =
    Peer { name: "plain-astar", problem: "octile", extra: "", run: Run::Index(plain) };
pub const PATHFINDING: Peer =
    Peer { name: "pathfinding", problem: "octile", extra: "the path", run: Run::Index(by_crate) };

/// Both count in whole numbers, since the crate needs costs with a total order. This is a step of 1.
const STRAIGHT: u64 = 1 << 36;
const DIAGONAL: u64 = (SQRT_2 * STRAIGHT as f64) as u64;

/// A map with walls all round, whose cells are numbered in reading order.
struct Cells {
    stride: u32,
    open: Vec<bool>,
}

impl Cells {
    fn new(grid: &Grid) -> Self {
        let (rows, stride) = (grid.size().rows() + 2, grid.size().cols() + 2);
        let at =
            |cell: u32| Pos::new((cell / stride).wrapping_sub(1), (cell % stride).wrapping_sub(1));
        Self { stride, open: (0..rows * stride).map(|cell| grid.is_open(at(cell))).collect() }
    }

    fn number(&self, pos: Pos) -> u32 {
        (pos.row + 1) * self.stride + pos.col + 1
    }

    fn steps(&self, cell: u32) -> impl Iterator<Item = (u32, u64)> + use<'_> {
        let moves = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];
        moves.into_iter().filter_map(move |(down, right)| {
            let at = |down: i32, right| cell.wrapping_add_signed(down * self.stride as i32 + right);
            let passed = [at(down, right), at(down, 0), at(0, right)];
            let cost = if down != 0 && right != 0 { DIAGONAL } else { STRAIGHT };
            passed.iter().all(|&it| self.open[it as usize]).then_some((passed[0], cost))
        })
    }

    fn estimate(&self, cell: u32, goal: Pos) -> u64 {
        let rows = (cell / self.stride).abs_diff(goal.row + 1);
        let cols = (cell % self.stride).abs_diff(goal.col + 1);
        u64::from(rows.abs_diff(cols)) * STRAIGHT + u64::from(rows.min(cols)) * DIAGONAL
    }
}

fn length(cost: u64) -> f64 {
    cost as f64 / STRAIGHT as f64
}

/// A binary heap, and a cost for each cell that is stamped with the number of its search.
fn plain(grid: &Grid) -> Distance {
    let (cells, mut heap, mut search) = (Cells::new(grid), BinaryHeap::new(), 0u32);
    let mut best = vec![(search, 0); cells.open.len()];
    Box::new(move |from, to| {
        let (start, goal) = (cells.number(from), cells.number(to));
        search += 1;
        best[start as usize] = (search, 0);
        heap.clear();
        heap.push((Reverse(0), 0, start));
        while let Some((_, cost, cell)) = heap.pop() {
            if cell == goal {
                return Some(length(cost));
            } else if cost > best[cell as usize].1 {
                continue;
            }
            for (next, step) in cells.steps(cell) {
                let (known, through) = (&mut best[next as usize], cost + step);
                if known.0 != search || through < known.1 {
                    *known = (search, through);
                    heap.push((Reverse(through + cells.estimate(next, to)), through, next));
                }
            }
        }
        None
    })
}

fn by_crate(grid: &Grid) -> Distance {
    let cells = Cells::new(grid);
    Box::new(move |from, to| {
        let (start, goal) = (cells.number(from), cells.number(to));
        let found =
            astar(&start, |&it| cells.steps(it), |&it| cells.estimate(it, to), |&it| it == goal);
        found.map(|(_, cost)| length(cost))
    })
}
