//! Hadlock's search, which aims at the goal (F. O. Hadlock, Networks 7, 1977).
//!
//! Every step either nears the goal or is a *detour*, so a path's length is the Manhattan distance
//! plus twice its detours. Searching in order of detours is A* with two stacks for a heap.

use gridbench_grid::{Grid, Pos, work};

use crate::padded::Padded;

/// A reusable search between two cells of one map.
#[derive(Clone)]
pub struct Hadlock {
    unseen: Padded,
    /// The cells to open again before the next search.
    reached: Vec<u32>,
    direct: Vec<(u32, Pos)>,
    after_detour: Vec<(u32, Pos)>,
}

impl Hadlock {
    /// Returns a search over `grid`.
    pub fn new(grid: &Grid) -> Self {
        let (reached, direct, after_detour) = Default::default();
        Self { unseen: Padded::new(grid), reached, direct, after_detour }
    }

    /// Returns the steps between two open cells, if there is a way.
    #[inline]
    pub fn distance(&mut self, from: Pos, goal: Pos) -> Option<u32> {
        let steps = self.search(from, goal);
        work::report_cells(|| {
            self.reached.iter().map(|&cell| self.unseen.pos(cell)).chain(steps.map(|_| goal))
        });
        steps
    }

    fn search(&mut self, from: Pos, goal: Pos) -> Option<u32> {
        let Self { unseen, reached, direct, after_detour } = self;
        direct.clear();
        after_detour.clear();
        direct.push((unseen.cell(from), from));
        let (stride, unseen, mut detours) = (unseen.stride, &mut unseen.bytes[..], 0);
        reached.drain(..).for_each(|cell| unseen[cell as usize] = 1);
        while !direct.is_empty() {
            while let Some((cell, pos @ Pos { row, col })) = direct.pop() {
                if pos == goal {
                    return Some(from.manhattan(goal) + 2 * detours);
                } else if std::mem::take(&mut unseen[cell as usize]) == 0 {
                    continue;
                }
                reached.push(cell);
                let mut step = |next: u32, pos: Pos, is_direct: bool| {
                    if unseen[next as usize] == 1 {
                        if is_direct { &mut *direct } else { &mut *after_detour }.push((next, pos));
                    }
                };
                step(cell - stride, Pos::new(row.wrapping_sub(1), col), row > goal.row);
                step(cell - 1, Pos::new(row, col.wrapping_sub(1)), col > goal.col);
                step(cell + 1, Pos::new(row, col + 1), col < goal.col);
                step(cell + stride, Pos::new(row + 1, col), row < goal.row);
            }
            std::mem::swap(direct, after_detour);
            detours += 1;
        }
        None
    }
}
