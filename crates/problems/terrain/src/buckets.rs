//! Dial's algorithm: a bucket for each total, in place of the heap.
//!
//! Every total that waits is within one step of the least, so a ring of buckets holds them all, and a
//! push or a pop takes constant time. A border of walls spares the tests for the map's edge.
//!
//! It costs pairs x (cells + the answer), since it passes every empty bucket. So it loses where steps
//! are expensive and the frontier is small, as in a corridor of 255s.

use gridbench_core::work;

use crate::{Journeys, Moves, Pos, SimdLevel, Totals, Variant};

pub(super) const VARIANT: Variant =
    Variant::new("buckets", "the same searches, with a ring of buckets for a heap", solve)
        .cost(cost);

fn solve(input: &Journeys, _: SimdLevel) -> Totals {
    let mut search = Buckets::new(input);
    input.pairs().iter().map(|&(start, goal)| search.total(start, goal, |_| 0)).collect()
}

pub(super) fn cost(input: &Journeys) -> u64 {
    (30 + u64::from(input.dearest_step()) / 16) * input.expected_cells()
}

/// A map with a border, and one thread's buffers.
#[derive(Clone)]
pub(super) struct Buckets {
    moves: Moves,
    /// The cells in a row, with the wall that it shares with the next.
    stride: usize,
    costs: Vec<u8>,
    totals: Vec<u32>,
    /// Cells, each with the total that it had when it was pushed.
    ring: Vec<Vec<(u32, u32)>>,
}

impl Buckets {
    pub(super) fn new(input: &Journeys) -> Self {
        let (terrain, size) = (input.terrain(), input.terrain().size());
        let stride = size.cols() as usize + 1;
        let mut costs = vec![0; (size.rows() as usize + 2) * stride + 1];
        let rows = costs[stride + 1..].chunks_mut(stride);
        for (padded, row) in rows.zip(terrain.costs().chunks(stride - 1)) {
            padded[..row.len()].copy_from_slice(row);
        }
        // A step adds its cost to a key, and may add as much again to the estimate.
        let ring = vec![Vec::new(); (2 * input.dearest_step() as usize + 1).next_power_of_two()];
        Self { moves: terrain.moves(), stride, totals: vec![0; costs.len()], costs, ring }
    }

    /// Returns the least total from `start` to `goal`. Cells are taken in the order of their total plus their
    /// `estimate`, which no step may change by more than the least that such a step can cost.
    #[inline(always)]
    pub(super) fn total(
        &mut self,
        start: Pos,
        goal: Pos,
        estimate: impl Fn(Pos) -> u64,
    ) -> Option<u32> {
        let total = self.search(start, goal, &estimate);
        let (stride, totals) = (self.stride as u32, &self.totals[..]);
        work::report_numbered_cells(move || {
            let reached = (0..).zip(totals).filter(|&(_, &total)| total != u32::MAX);
            reached.map(move |(cell, &total): (u32, _)| {
                let pos = Pos::new((cell - 1) / stride - 1, (cell - 1) % stride);
                // The start comes first, although other cells may share its key.
                (u64::from(total > 0) * (u64::from(total) + estimate(pos)), pos)
            })
        });
        total
    }

    /// The search loop. It is never inlined, because it compiles to more instructions when it shares
    /// a function with the code that reports work.
    #[inline(never)]
    fn search(&mut self, start: Pos, goal: Pos, estimate: impl Fn(Pos) -> u64) -> Option<u32> {
        let Self { moves, stride, costs, totals, ring } = self;
        let (moves, stride, mask) = (*moves, *stride, ring.len() - 1);
        let cell_of = |pos: Pos| (pos.row as usize + 1) * stride + pos.col as usize + 1;
        totals.fill(u32::MAX);
        ring.iter_mut().for_each(Vec::clear);
        let (mut key, mut waiting) = (estimate(start) as usize, 1);
        totals[cell_of(start)] = 0;
        ring[key & mask].push((cell_of(start) as u32, 0));
        while waiting > 0 {
            let Some((cell, total)) = ring[key & mask].pop() else {
                key += 1;
                continue;
            };
            waiting -= 1;
            if total > totals[cell as usize] {
                continue;
            } else if cell as usize == cell_of(goal) {
                return Some(total);
            }
            let pos = Pos::new((cell - 1) / stride as u32 - 1, (cell - 1) % stride as u32);
            let beside = |down: i32, right: i32| {
                (cell as usize)
                    .wrapping_add_signed(down as isize * stride as isize + right as isize)
            };
            let mut step = |down: i32, right: i32, factor: u32| {
                let next = beside(down, right);
                // A valid input's answer is far below the greatest `u32`, so that can stand for no way.
                let total = total.saturating_add(u32::from(costs[next]) * factor);
                if costs[next] != 0 && total < totals[next] {
                    let (row, col) = (pos.row as i32 + down, pos.col as i32 + right);
                    let key = u64::from(total) + estimate(Pos::new(row as u32, col as u32));
                    ring[key as usize & mask].push((next as u32, total));
                    (totals[next], waiting) = (total, waiting + 1);
                }
            };
            for &(down, right) in &[(-1, 0), (1, 0), (0, -1), (0, 1)] {
                step(down, right, moves.straight());
            }
            let Some(diagonal) = moves.diagonal() else { continue };
            for &(down, right) in &[(-1, -1), (-1, 1), (1, -1), (1, 1)] {
                if moves.cuts_corners() || costs[beside(down, 0)].min(costs[beside(0, right)]) != 0
                {
                    step(down, right, diagonal);
                }
            }
        }
        None
    }
}
