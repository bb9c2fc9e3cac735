//! The baseline of a field, which shares no code with the library.

use gridbench_problems::map::Field;
use gridbench_problems::{Grid, Pos};

/// The best plain search that keeps distances: walls around the map, and no branch for a cell.
pub struct FieldQueue {
    stride: usize,
    open: Vec<u8>,
    unseen: Vec<u8>,
    distances: Vec<u32>,
    queue: Vec<u32>,
}

impl FieldQueue {
    pub fn new(grid: &Grid) -> Self {
        let stride = grid.size().cols() as usize + 1;
        let mut open = vec![0; (grid.size().rows() as usize + 2) * stride];
        grid.open_cells()
            .for_each(|pos| open[(pos.row as usize + 1) * stride + pos.col as usize] = 1);
        let (distances, queue) = (vec![0; open.len()], vec![0; grid.open_count() + 1]);
        Self { stride, unseen: open.clone(), open, distances, queue }
    }

    fn cell(&self, pos: Pos) -> usize {
        (pos.row as usize + 1) * self.stride + pos.col as usize
    }

    pub fn search(&mut self, source: Pos) {
        let (source, stride) = (self.cell(source), self.stride);
        let (unseen, distances, queue) =
            (&mut self.unseen[..], &mut self.distances[..], &mut self.queue[..]);
        unseen.copy_from_slice(&self.open);
        distances.fill(Field::NO_WAY);
        (queue[0], unseen[source]) = (source as u32, 0);
        let (mut frontier, mut reached, mut level) = (0..1, 1, 0);
        while !frontier.is_empty() {
            for at in frontier.clone() {
                let cell = queue[at] as usize;
                distances[cell] = level;
                for next in [cell - stride, cell - 1, cell + 1, cell + stride] {
                    queue[reached] = next as u32;
                    reached += usize::from(std::mem::take(&mut unseen[next]));
                }
            }
            (frontier, level) = (frontier.end..reached, level + 1);
        }
    }

    pub fn get(&self, pos: Pos) -> Option<u32> {
        Some(self.distances[self.cell(pos)]).filter(|&it| it != Field::NO_WAY)
    }
}
