//! The field by a padded queue without branches, for maps on which a flood gains too little.
//!
//! The field has no walls around it, so a cell has two numbers: one among the padded cells, and one in
//! the field. An entry of the queue holds both, and one addition steps both.

use gridbench_grid::search::padded::padded_cells;
use gridbench_grid::{Grid, Pos, Size};

pub(super) struct FieldQueue {
    size: Size,
    open: Vec<u8>,
    unseen: Vec<u8>,
    /// The place in the field is the high half, and the padded cell the low.
    queue: Vec<u64>,
}

impl FieldQueue {
    pub(super) fn new(grid: &Grid) -> Self {
        let (open, queue) = (padded_cells(grid), vec![0; grid.open_count() + 1]);
        Self { size: grid.size(), open, unseen: Vec::new(), queue }
    }

    /// Writes the distance of each cell that the open `sources` reach.
    pub(super) fn write(&mut self, sources: &[Pos], field: &mut [u32]) {
        self.unseen.clone_from(&self.open);
        let (unseen, queue) = (&mut self.unseen[..], &mut self.queue[..]);
        let cols = u64::from(self.size.cols());
        let (right, down) = (1 << 32 | 1, cols << 32 | (cols + 1));
        let mut reached = 0;
        let mut add = |queue: &mut [u64], reached: &mut usize, entry: u64| {
            queue[*reached] = entry;
            *reached += usize::from(std::mem::take(&mut unseen[entry as u32 as usize]));
        };
        for &Pos { row, col } in sources {
            add(queue, &mut reached, u64::from(row) * down + u64::from(col) * right + cols + 1);
        }
        let (mut frontier, mut level) = (0..reached, 0);
        while !frontier.is_empty() {
            for at in frontier.clone() {
                let entry = queue[at];
                field[(entry >> 32) as usize] = level;
                for step in [down.wrapping_neg(), right.wrapping_neg(), right, down] {
                    add(queue, &mut reached, entry.wrapping_add(step));
                }
            }
            (frontier, level) = (frontier.end..reached, level + 1);
        }
    }
}
