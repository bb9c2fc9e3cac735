//! Computes a *field*, the distance of every cell from the nearest source, a whole run at a time.
//!
//! Through a door, a run gets its neighbour's distances plus 1. On either side of the door they
//! rise by 1 a cell, in a *ramp*:
//!
//! ```text
//! neighbour    # # # 5 4 5 6 # #
//! run          9 8 7 6 5 6 7 8 9
//! ```
//!
//! Every cell takes the same few operations, so vectors can write them. A run keeps the lesser of
//! its old and new distances. If any distance fell, the run passes them on to its neighbours. On a
//! map without a loop, each run is written once. With loops a run may be lowered again, and taking
//! the nearest runs first keeps that rare.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use gridbench_grid::simd::Lane::U32;
use gridbench_grid::simd::{Simd, SimdLevel, cast};
use gridbench_grid::{Grid, Pos, Size, dispatch, with_bit_instructions};
use gridbench_search::shape::Shape;

use crate::runs::{Cell, Runs, Span, bytes_of};

/// The cells that are written at once.
pub const VECTOR: usize = 16;
const LANE_NUMBERS: [u32; VECTOR] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
/// Passing through a door takes as long as this many vectors.
const DOOR_VECTORS: u64 = 6;
/// A run bypasses the heap and is taken next, if it is at most this many steps farther than the
/// nearest run in the heap. That saves heap operations, at the risk of writing the run again.
const SLACK: u32 = 48;

/// The `cause` of a run that has passed its distances on.
const SETTLED: u32 = u32::MAX;
/// The `cause` of a run that was lowered by a source, or by more than one neighbour.
const SEVERAL: u32 = u32::MAX - 1;

/// A door, as seen from one of its two runs.
struct Door {
    /// The run behind it, and its cells.
    run: u32,
    span: Span,
    /// The cells of that run that are in the door.
    opening: Span,
    /// What is added to a cell to step through it.
    step: Cell,
    /// Where that run's first vector starts. Vectors start at the same columns in every row, so
    /// that the CPU can hand one that was just written straight to the load of the next row.
    start: Cell,
}

struct Run {
    doors: Range<u32>,
    /// The neighbour that lowered this run. It is skipped, since this run cannot lower it back.
    cause: u32,
}

/// The runs of one map with their doors.
pub struct Ramps {
    all: Runs,
    runs: Vec<Run>,
    doors: Vec<Door>,
    /// The runs with distances to pass on, nearest first: `distance << 32 | run`.
    waiting: BinaryHeap<Reverse<u64>>,
}

/// Returns the estimated work of one field, in vectors. A door counts as `DOOR_VECTORS`.
pub fn likely_work(shape: Shape) -> u64 {
    // Around a hole the two sides meet, and then write each other's runs again.
    let doors = shape.runs() + 4 * shape.holes();
    doors * (DOOR_VECTORS + 1 + shape.open / shape.runs().max(1) / VECTOR as u64)
}

impl Ramps {
    /// Returns the runs of `grid`.
    pub fn new(grid: &Grid, level: SimdLevel) -> Self {
        with_bit_instructions!(level, Self::of(grid))
    }

    #[inline(always)]
    fn of(grid: &Grid) -> Self {
        let all = Runs::new(grid);
        let (mut runs, mut doors) =
            (Vec::with_capacity(all.spans.len()), Vec::with_capacity(2 * all.spans.len()));
        for (number, own) in all.spans.iter().enumerate() {
            let first = doors.len() as u32;
            for step in [-all.cols, all.cols] {
                for run in all.neighbours(number, step) {
                    let span = all.spans[run];
                    let opening = Span {
                        first: span.nearest(own.first + step),
                        last: span.nearest(own.last + step),
                    };
                    let start = span.first - span.first % all.cols % VECTOR as Cell;
                    doors.push(Door { run: run as u32, span, opening, step, start });
                }
            }
            runs.push(Run { doors: first..doors.len() as u32, cause: SETTLED });
        }
        Self { all, runs, doors, waiting: BinaryHeap::new() }
    }

    /// Returns the memory that the runs and their doors hold.
    pub fn bytes(&self) -> usize {
        let waiting = self.waiting.capacity() * size_of::<u64>();
        self.all.bytes() + bytes_of(&self.runs) + bytes_of(&self.doors) + waiting
    }

    /// Lowers `field` to the distances from `sources`, and returns the work done, in vectors. If
    /// that would exceed `most` vectors it returns `None`, and `self` cannot be used again. The
    /// field needs [`VECTOR`] spare entries after its last cell.
    pub fn write(
        &mut self,
        level: SimdLevel,
        size: Size,
        sources: &[Pos],
        field: &mut [u32],
        most: u64,
    ) -> Option<u64> {
        dispatch!(level, simd => self.write_with(simd, size, sources, field, most))
    }

    #[inline(always)]
    fn write_with(
        &mut self,
        simd: impl Simd,
        size: Size,
        sources: &[Pos],
        field: &mut [u32],
        most: u64,
    ) -> Option<u64> {
        let Self { all, runs, doors, waiting } = self;
        for source in sources.iter().map(|&pos| size.index(pos)) {
            let run = all.of(source as Cell);
            field[source] = 0;
            if std::mem::replace(&mut runs[run].cause, SEVERAL) == SETTLED {
                waiting.push(Reverse(run as u64));
            }
        }
        for &Reverse(run) in waiting.iter() {
            let Span { first, last } = all.spans[run as usize];
            spread(&mut field[first as usize..=last as usize]);
        }
        let (mut next, mut work) = (None, 0);
        while let Some(Reverse(entry)) = next.take().or_else(|| waiting.pop()) {
            let (number, own) = (entry as u32, &mut runs[entry as u32 as usize]);
            let cause = std::mem::replace(&mut own.cause, SETTLED);
            if work > most {
                return None;
            } else if cause == SETTLED {
                continue;
            }
            let reach = waiting.peek().map_or(u32::MAX, |nearest| (nearest.0 >> 32) as u32 + SLACK);
            for door in doors[own.doors.start as usize..own.doors.end as usize]
                .iter()
                .filter(|door| door.run != cause)
            {
                work += DOOR_VECTORS
                    + 1
                    + u64::from(door.span.last.abs_diff(door.start)) / VECTOR as u64;
                let Some(steps) = lower(simd, field, door) else { continue };
                let run = &mut runs[door.run as usize];
                run.cause = if run.cause == SETTLED { number } else { SEVERAL };
                let entry = Reverse(u64::from(steps) << 32 | u64::from(door.run));
                if next.is_none() && steps <= reach {
                    next = Some(entry)
                } else {
                    waiting.push(entry)
                }
            }
        }
        Some(work)
    }
}

/// Sets each cell of a run to its distance from the nearest cell that holds 0.
fn spread(cells: &mut [u32]) {
    for at in 1..cells.len() {
        cells[at] = cells[at].min(cells[at - 1].saturating_add(1));
    }
    for at in (1..cells.len()).rev() {
        cells[at - 1] = cells[at - 1].min(cells[at] + 1);
    }
}

/// Lowers the run behind `door`. If any distance fell, gives the lesser of those at the door's two
/// ends.
#[inline(always)]
fn lower<S: Simd>(simd: S, field: &mut [u32], door: &Door) -> Option<u32> {
    let &Door {
        span: Span { first, last }, opening: Span { first: left, last: right }, step, ..
    } = door;
    let (at_left, at_right) =
        (field[(left - step) as usize] + 1, field[(right - step) as usize] + 1);
    let (lefts, rights) = (simd.splat(U32, left as u32), simd.splat(U32, right as u32));
    let width = simd.splat(U32, (right - left) as u32);
    let (length, mut fallen) = (simd.splat(U32, (last - first) as u32), simd.splat(U32, 0));
    let mut start = door.start;
    while start <= last {
        let behind: [u32; VECTOR] = *field[(start - step) as usize..].first_chunk().expect("room");
        let distances: &mut [u32; VECTOR] =
            field[start as usize..].first_chunk_mut().expect("room");
        let cells =
            simd.add_lanes(U32, simd.splat(U32, start as u32), simd.load(cast(LANE_NUMBERS)));
        let (to_left, to_right) =
            (simd.apart_lanes(U32, cells, lefts), simd.apart_lanes(U32, cells, rights));
        let ramps = simd.min_lanes(
            U32,
            simd.add_lanes(U32, to_left, simd.splat(U32, at_left)),
            simd.add_lanes(U32, to_right, simd.splat(U32, at_right)),
        );
        let is_in_door = simd.equal_lanes(U32, simd.add_lanes(U32, to_left, to_right), width);
        let straight = simd.add_lanes(U32, simd.load(cast(behind)), simd.splat(U32, 1));
        // Cells before the run wrap around to large offsets.
        let offsets = simd.add_lanes(U32, cells, simd.splat(U32, first.wrapping_neg() as u32));
        let is_in_run = simd.equal_lanes(U32, simd.min_lanes(U32, offsets, length), offsets);
        let old = simd.load(cast(*distances));
        let new = simd.min_lanes(
            U32,
            old,
            simd.select(is_in_run, simd.select(is_in_door, straight, ramps), old),
        );
        (*distances, fallen) = (cast(*S::words(&new)), simd.or(fallen, simd.xor(new, old)));
        start += VECTOR as Cell;
    }
    (simd.nonzero_lanes(fallen) != 0).then_some(at_left.min(at_right))
}
