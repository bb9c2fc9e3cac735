//! A panel as one ink for each pixel. A pixel is a cell, or a square of cells if the map is large.

use gridbench_definition::ink::Ink;
use gridbench_definition::picture::Picture;
use gridbench_grid::{Pos, Size};

#[derive(Clone)]
pub(crate) struct Raster {
    pub(crate) size: Size,
    /// The side of a pixel, in cells.
    pub(crate) scale: u32,
    /// The layer of each pixel's ink, in reading order.
    pub(crate) layers: Vec<u8>,
}

impl Raster {
    /// The bare map, with no side over `longest`. A pixel shows what most of its cells are.
    pub(crate) fn ground(picture: &Picture<'_>, longest: u32) -> Self {
        let map = picture.size;
        let scale = map.rows().max(map.cols()).div_ceil(longest);
        let size = Size::of(map.rows().div_ceil(scale), map.cols().div_ceil(scale));
        let extent = |pixel: u32, cells: u32| pixel * scale..cells.min((pixel + 1) * scale);
        let mut counts = vec![0u32; picture.ground.len()];
        let layers = size.positions().map(|pixel| {
            counts.fill(0);
            for row in extent(pixel.row, map.rows()) {
                for col in extent(pixel.col, map.cols()) {
                    counts[(picture.state)(Pos::new(row, col))] += 1;
                }
            }
            let inks = picture.ground.iter().zip(&counts).rev();
            inks.max_by_key(|&(_, count)| count).map_or(0, |(ink, _)| ink.layer)
        });
        Self { size, scale, layers: layers.collect() }
    }

    pub(crate) fn pixel(&self, pos: Pos) -> Pos {
        Pos::new(pos.row / self.scale, pos.col / self.scale)
    }

    pub(crate) fn paint(&mut self, ink: &Ink, cells: &[Pos]) {
        for &pos in cells {
            let index = self.size.index(self.pixel(pos));
            self.layers[index] = self.layers[index].max(ink.layer);
        }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.layers.chunks(self.size.cols() as usize)
    }
}
