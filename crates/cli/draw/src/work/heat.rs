//! How often each part of the map is reached, at the end of a solve and at moments within it.

use std::collections::{HashSet, VecDeque};

use gridbench_definition::work::{Watcher, Work};
use gridbench_grid::{Pos, Size};

/// Sources that are closer together than the map's longer side over this are drawn as one.
const SOURCES_ACROSS: u32 = 100;
/// The wave front of an animation is the last cells reached: the map's cells over this, or 4.
const CELLS_PER_FRONT_CELL: usize = 24;

/// The state of a solve at one moment.
#[derive(Clone, Default)]
pub(super) struct Moment {
    /// For each pixel, the most visits of any of its cells.
    pub(super) visits: Vec<u32>,
    /// The pixels that the current search reached last.
    pub(super) front: Vec<u32>,
    /// How many of the sources have been seen.
    pub(super) sources: usize,
    pub(super) work: Work,
}

/// Watches one solve.
pub(super) struct Heat {
    map: Size,
    pixels: Size,
    /// The side of a pixel, in cells.
    scale: u32,
    /// The visits of each cell.
    visits: Vec<u32>,
    front: VecDeque<u32>,
    /// The parts of the map that have one of the sources.
    seen_sources: HashSet<Pos>,
    /// The counts of cells at which to keep a moment, from the last to the next.
    stops: Vec<u64>,
    is_animated: bool,
    pub(super) now: Moment,
    /// A moment for each stop that has been passed.
    pub(super) moments: Vec<Moment>,
    /// The sources in their order, without those that are too close to an earlier one to be seen.
    pub(super) sources: Vec<Pos>,
    /// Those of the marked cells from which no search has started.
    pub(super) unsearched_marks: HashSet<Pos>,
}

impl Heat {
    /// A watcher that keeps a moment whenever the count of cells comes to one of the rising `stops`.
    pub(super) fn new(map: Size, scale: u32, mut stops: Vec<u64>, marks: HashSet<Pos>) -> Self {
        let pixels = Size::of(map.rows().div_ceil(scale), map.cols().div_ceil(scale));
        stops.reverse();
        Self {
            map,
            pixels,
            scale,
            visits: vec![0; map.cells()],
            front: VecDeque::new(),
            seen_sources: HashSet::new(),
            is_animated: !stops.is_empty(),
            stops,
            now: Moment { visits: vec![0; pixels.cells()], ..Moment::default() },
            moments: Vec::new(),
            sources: Vec::new(),
            unsearched_marks: marks,
        }
    }

    fn is_on_the_map(&self, pos: Pos) -> bool {
        pos.row < self.map.rows() && pos.col < self.map.cols()
    }
}

impl Watcher for Heat {
    fn needs_order(&self) -> bool {
        self.is_animated
    }

    fn begin(&mut self, source: Option<Pos>) {
        self.now.work.searches += 1;
        self.front.clear();
        let Some(source) = source.filter(|&pos| self.is_on_the_map(pos)) else { return };
        self.unsearched_marks.remove(&source);
        let apart = |side: u32| side.div_ceil(SOURCES_ACROSS);
        let part =
            Pos::new(source.row / apart(self.map.rows()), source.col / apart(self.map.cols()));
        if self.seen_sources.insert(part) {
            self.sources.push(source);
            self.now.sources += 1;
        }
    }

    fn reach(&mut self, cells: &[Pos]) {
        let front_length = (self.map.cells() / CELLS_PER_FRONT_CELL).max(4);
        for &pos in cells {
            while self.stops.pop_if(|stop| *stop <= self.now.work.cells).is_some() {
                self.moments.push(Moment { front: self.front.clone().into(), ..self.now.clone() });
            }
            self.now.work.cells += 1;
            if !self.is_on_the_map(pos) {
                continue;
            }
            let pixel = self.pixels.index(Pos::new(pos.row / self.scale, pos.col / self.scale));
            let visits = &mut self.visits[self.map.index(pos)];
            *visits += 1;
            self.now.visits[pixel] = self.now.visits[pixel].max(*visits);
            if self.is_animated {
                self.front.push_back(pixel as u32);
                self.front.drain(..self.front.len().saturating_sub(front_length));
            }
        }
    }
}

/// The shades of the heat map, from few visits to many.
const SHADES: [u32; 8] =
    [0xFFE9A8, 0xFFCF6E, 0xFDAA4B, 0xF5803C, 0xE2553A, 0xBE2F47, 0x8C1A5B, 0x55135F];

/// The scale that all panels share.
pub(super) struct Scale {
    /// The fewest visits that get each shade, and that shade as `0xRRGGBB`.
    pub(super) steps: Vec<(u32, u32)>,
}

impl Scale {
    /// Steps of equal ratio, up to the `most` visits of any cell.
    pub(super) fn up_to(most: u32) -> Self {
        let count = SHADES.len().min(most as usize);
        let ratio = f64::from(most).powf(1.0 / SHADES.len() as f64);
        let step = |at: usize| {
            let least = (ratio.powi(at as i32).round() as u32).max(at as u32 + 1);
            // A short scale leaves out the palest and the darkest shades.
            (least, SHADES[(2 * at + 1) * (SHADES.len() - 1 + count / SHADES.len()) / (2 * count)])
        };
        Self { steps: (0..count).map(step).collect() }
    }

    /// The step of a cell with that many `visits`, unless it has none.
    pub(super) fn step(&self, visits: u32) -> Option<usize> {
        self.steps.partition_point(|&(least, _)| least <= visits).checked_sub(1)
    }

    /// The visits of the step `at` in words, such as `3` or `7+`.
    pub(super) fn label(&self, at: usize, most: u32) -> String {
        let (least, next) = (self.steps[at].0, self.steps.get(at + 1).map_or(most + 1, |it| it.0));
        format!("{least}{}", if next > least + 1 { "+" } else { "" })
    }
}
