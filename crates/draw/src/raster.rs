//! A panel as one ink for each cell, or for each square block of cells where the map is too large.

use gridbench_problems::{Pos, Size};

use crate::Picture;
use crate::ink::Ink;

pub(crate) struct Raster {
    pub(crate) size: Size,
    /// The side of a block, in cells.
    pub(crate) scale: u32,
    /// In reading order.
    pub(crate) inks: Vec<Ink>,
}

impl Raster {
    /// The bare map, with no side over `longest`. A block shows what most of its cells are.
    pub(crate) fn ground(picture: &Picture<'_>, longest: u32) -> Self {
        let map = picture.grid.size();
        let scale = map.rows().max(map.cols()).div_ceil(longest);
        let size = Size::of(map.rows().div_ceil(scale), map.cols().div_ceil(scale));
        let mut raster = Self { size, scale, inks: Vec::new() };
        let mut open_cells = vec![0; size.cells()];
        picture.grid.open_cells().for_each(|pos| open_cells[size.index(raster.block(pos))] += 1);
        let extent = |block: u32, cells: u32| scale.min(cells - block * scale);
        raster.inks.extend(size.positions().zip(open_cells).map(|(block, open)| {
            let cells = extent(block.row, map.rows()) * extent(block.col, map.cols());
            if 2 * open >= cells { picture.open } else { picture.closed }
        }));
        raster
    }

    pub(crate) fn block(&self, pos: Pos) -> Pos {
        Pos::new(pos.row / self.scale, pos.col / self.scale)
    }

    pub(crate) fn paint(&mut self, ink: Ink, cells: &[Pos]) {
        for &pos in cells {
            let index = self.size.index(self.block(pos));
            self.inks[index] = self.inks[index].max(ink);
        }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Ink]> {
        self.inks.chunks(self.size.cols() as usize)
    }
}
