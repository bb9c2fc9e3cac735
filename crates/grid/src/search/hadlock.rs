//! Hadlock's search, which aims at the goal (F. O. Hadlock, Networks 7, 1977).
//!
//! Every step either nears the goal or is a *detour*, so a path's length is the Manhattan distance
//! plus twice its detours. Searching in order of detours is A* with two stacks for a heap.

use super::queue::{Cell, Queue, UNSEEN};
use crate::{Grid, Pos};

/// A reusable search between two cells of one map.
#[derive(Clone)]
pub struct Hadlock {
    cells: Queue,
    direct: Vec<(Cell, Pos)>,
    after_detour: Vec<(Cell, Pos)>,
}

impl Hadlock {
    /// A search over `grid`.
    pub fn new(grid: &Grid) -> Self {
        Self { cells: Queue::new(grid), direct: Vec::new(), after_detour: Vec::new() }
    }

    /// The steps between two open cells, if there is a way.
    pub fn distance(&mut self, from: Pos, goal: Pos) -> Option<u32> {
        let Self { cells, direct, after_detour } = self;
        cells.reset();
        direct.clear();
        after_detour.clear();
        direct.push((cells.cell(from), from));
        let mut detours = 0;
        while !direct.is_empty() {
            while let Some((cell, pos @ Pos { row, col })) = direct.pop() {
                if pos == goal {
                    return Some(from.manhattan(goal) + 2 * detours);
                }
                if cells.distances[cell.index()] != UNSEEN {
                    continue;
                }
                cells.distances[cell.index()] = detours;
                cells.reached.push(cell);
                let steps = [
                    (Pos::new(row.wrapping_sub(1), col), row > goal.row),
                    (Pos::new(row, col.wrapping_sub(1)), col > goal.col),
                    (Pos::new(row, col + 1), col < goal.col),
                    (Pos::new(row + 1, col), row < goal.row),
                ];
                for (next, (pos, is_direct)) in cells.around(cell).into_iter().zip(steps) {
                    if cells.distances.get(next.index()) == Some(&UNSEEN) {
                        if is_direct { &mut *direct } else { &mut *after_detour }.push((next, pos));
                    }
                }
            }
            std::mem::swap(direct, after_detour);
            detours += 1;
        }
        None
    }
}
