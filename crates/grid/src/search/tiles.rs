//! Breadth-first search over 8 x 8 tiles, visiting only those that the frontier touches.
//!
//! The queue holds tiles, not cells, and a visit moves all the frontier cells of a tile with a few
//! shifts. No distance is written. The queue is kept instead, as a log of each level's cells, so a
//! ball around the source is a prefix of it.

use std::ops::Range;

use crate::bits::ones;
use crate::tiled::{Patch, Tiled, around};

#[derive(Clone, Copy)]
struct Tile {
    unseen: u64,
    /// Cells of the next level, gathered so that their tile is queued once.
    arriving: u64,
}

/// A reusable search over one map.
pub struct TileSearch<'a> {
    open: &'a Tiled,
    tiles: Vec<Tile>,
    /// The log as two columns. Both are longer than it, so that a push needs no branch.
    log_tiles: Vec<u32>,
    log_cells: Vec<u64>,
    /// Where each level starts in the log, and then where the last one ends.
    levels: Vec<u32>,
    /// For each subset of the five tiles of [`around`], the first as the highest bit: their
    /// offsets.
    offsets: [[u32; 8]; 32],
}

/// The size of each of those subsets; the portable level has no instruction for it.
const COUNTS: [u8; 32] = {
    let (mut counts, mut subset) = ([0; 32], 0usize);
    while subset < 32 {
        counts[subset] = subset.count_ones() as u8;
        subset += 1;
    }
    counts
};

impl<'a> TileSearch<'a> {
    /// A search over `open` that has not started.
    pub fn new(open: &'a Tiled) -> Self {
        let tiles = open.words.iter().map(|&unseen| Tile { unseen, arriving: 0 }).collect();
        let stride = open.stride();
        let sides = around(Patch { tile: stride, cells: 0 }, stride);
        let mut offsets = [[0; 8]; 32];
        for (subset, offsets) in (0..).zip(&mut offsets) {
            for (offset, bit) in offsets.iter_mut().zip(ones(subset)) {
                *offset = sides[4 - bit as usize].tile.wrapping_sub(stride) as u32;
            }
        }
        Self {
            open,
            tiles,
            log_tiles: vec![0; 256],
            log_cells: vec![0; 256],
            levels: vec![0],
            offsets,
        }
    }

    /// The map.
    #[inline]
    pub fn open(&self) -> &'a Tiled {
        self.open
    }

    /// Begins a new search, whose frontier is the open cell `source`.
    #[inline(always)]
    pub fn start(&mut self, source: Patch) {
        let logged = self.levels[self.levels.len() - 1] as usize;
        if logged < self.tiles.len() {
            for &tile in &self.log_tiles[..logged] {
                self.tiles[tile as usize].unseen = self.open.words[tile as usize];
            }
        } else {
            self.tiles
                .iter_mut()
                .zip(&self.open.words)
                .for_each(|(tile, &open)| tile.unseen = open);
        }
        self.tiles[source.tile].unseen ^= source.cells;
        (self.log_tiles[0], self.log_cells[0]) = (source.tile as u32, source.cells);
        self.levels.truncate(1);
        self.levels.push(1);
    }

    /// Moves the frontier out by one step. If there is nowhere to go, it stays and this is false.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        let Range { start, end } = self.entries(self.level()..self.level() + 1);
        if self.log_tiles.len() < end + 5 * (end - start) + 8 {
            self.grow(end + 5 * (end - start) + 8);
        }
        let (tiles, stride) = (&mut self.tiles[..], self.open.stride());
        let (frontier, queue) = self.log_tiles.split_at_mut(end);
        let (frontier_cells, queue_cells) = self.log_cells.split_at_mut(end);
        let mut queued = 0;
        for (&tile, &cells) in frontier[start..].iter().zip(&frontier_cells[start..]) {
            // Which neighbours are reached is too random to branch on. Collect them as bits, write
            // their indices with one vector, and keep as many as there are bits.
            let nearby = &mut tiles[tile as usize - stride..][..2 * stride + 1];
            let mut fresh = 0;
            for next in around(Patch { tile: stride, cells }, stride) {
                let Tile { unseen, arriving } = &mut nearby[next.tile];
                let new = next.cells & *unseen;
                fresh = 2 * fresh + usize::from(*arriving < u64::from(new != 0));
                *arriving |= new;
            }
            queue[queued..][..8]
                .copy_from_slice(&self.offsets[fresh].map(|it| tile.wrapping_add(it)));
            queued += usize::from(COUNTS[fresh]);
        }
        for (&tile, cells) in queue[..queued].iter().zip(queue_cells) {
            let tile = &mut tiles[tile as usize];
            *cells = std::mem::take(&mut tile.arriving);
            tile.unseen ^= *cells;
        }
        if queued > 0 {
            self.levels.push((end + queued) as u32);
        }
        queued > 0
    }

    /// Grows by half, not double: the log is most of a search's memory.
    #[cold]
    fn grow(&mut self, needed: usize) {
        let length = needed + needed / 2;
        self.log_tiles.reserve_exact(length - self.log_tiles.len());
        self.log_tiles.resize(length, 0);
        self.log_cells.reserve_exact(length - self.log_cells.len());
        self.log_cells.resize(length, 0);
    }

    /// Searches the whole island of `source`, and gives the largest distance.
    #[inline(always)]
    pub fn eccentricity(&mut self, source: Patch) -> u32 {
        self.start(source);
        while self.advance() {}
        self.level()
    }

    /// The distance of the frontier.
    #[inline]
    pub fn level(&self) -> u32 {
        self.levels.len() as u32 - 2
    }

    #[inline]
    fn entries(&self, levels: Range<u32>) -> Range<usize> {
        self.levels[levels.start as usize] as usize..self.levels[levels.end as usize] as usize
    }

    /// The cells at the distances `levels`, nearest first. They must have been reached.
    #[inline]
    pub fn between(&self, levels: Range<u32>) -> impl ExactSizeIterator<Item = Patch> + Clone + '_ {
        let entries = self.entries(levels);
        let log = self.log_tiles[entries.clone()].iter().zip(&self.log_cells[entries]);
        log.map(|(&tile, &cells)| Patch { tile: tile as usize, cells })
    }

    /// The cells at the distance `level`, which must have been reached.
    #[inline]
    pub fn at(&self, level: u32) -> impl ExactSizeIterator<Item = Patch> + Clone + '_ {
        self.between(level..level + 1)
    }
}
