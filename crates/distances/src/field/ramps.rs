//! A field, a whole run at a time.
//!
//! Through a door, a run gets its neighbour's distances plus 1. On either side of the door they rise
//! by 1 a cell, in a *ramp*:
//!
//! ```text
//! neighbour    # # # 5 4 5 6 # #
//! run          9 8 7 6 5 6 7 8 9
//! ```
//!
//! That is the same few operations for every cell, so vectors do it. A run keeps the lesser of its old
//! and new distances, and passes them on if any fell. On a map without a loop each run is written once.
//! With loops a run may be lowered again, which taking the nearest runs first keeps rare.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;
use std::ops::Range;

use gridbench_grid::bits::Ranks;
use gridbench_grid::{Grid, Pos, Size};
use gridbench_search::meter::GaveUp;
use gridbench_search::shape::Shape;

use crate::runs::{Cell, Runs, Span};

/// The cells that are written at once.
pub(super) const VECTOR: usize = 16;
/// Passing through a door takes as long as this many vectors.
const DOOR_VECTORS: u64 = 6;
/// A run is taken next, without the heap, if it is at most this many steps farther than the nearest
/// that waits.
const SLACK: u32 = 48;

/// The `cause` of a run that has passed its distances on.
const SETTLED: u32 = u32::MAX;
/// That of a run which a source has lowered, or more than one neighbour.
const SEVERAL: u32 = u32::MAX - 1;

struct Run {
    span: Span,
    /// Where its first vector starts. Vectors start at the same columns in every row, so that the CPU
    /// can hand one that was just written straight to the load of the next row.
    start: Cell,
    /// Above and below.
    neighbours: [Range<u32>; 2],
    /// The neighbour that lowered it, which it cannot lower in turn.
    cause: u32,
}

pub(super) struct Ramps {
    numbers: Ranks,
    runs: Vec<Run>,
    /// The runs to pass on, each after a distance of its own.
    waiting: BinaryHeap<Reverse<u64>>,
}

/// About the vectors that a field takes, with their doors.
pub(super) fn likely_work(shape: Shape) -> u64 {
    // Around a hole the two sides meet, and then write each other's runs again.
    let doors = shape.runs() + 4 * shape.holes();
    doors * (DOOR_VECTORS + 1 + shape.open / shape.runs().max(1) / VECTOR as u64)
}

impl Ramps {
    #[inline(always)]
    pub(super) fn new(grid: &Grid) -> Self {
        let all = Runs::new(grid);
        let mut runs = Vec::with_capacity(all.spans.len());
        for (run, &span) in all.spans.iter().enumerate() {
            let (above, below) = (all.neighbours(run, -all.cols), all.neighbours(run, all.cols));
            let neighbours = [above, below].map(|it| it.start as u32..it.end as u32);
            let start = span.first - span.first % all.cols % VECTOR as Cell;
            runs.push(Run { span, start, neighbours, cause: SETTLED });
        }
        Self { numbers: all.numbers, runs, waiting: BinaryHeap::new() }
    }

    /// Lowers `field` to the distances from `sources`, and gives the vectors that it took. If they are
    /// over `most` it gives up, and cannot be used again.
    #[inline(always)]
    pub(super) fn write(
        &mut self,
        size: Size,
        sources: &[Pos],
        field: &mut [u32],
        most: u64,
    ) -> (Result<(), GaveUp>, u64) {
        let (Self { numbers, runs, waiting }, cols) = (self, size.cols() as Cell);
        let mut work = 0;
        for source in sources.iter().map(|&pos| size.index(pos) as Cell) {
            let number = numbers.latest(source as u32);
            let run = &mut runs[number as usize];
            field[source as usize] = 0;
            if std::mem::replace(&mut run.cause, SEVERAL) == SETTLED {
                waiting.push(Reverse(number.into()));
            }
        }
        for &Reverse(number) in waiting.iter() {
            let Span { first, last } = runs[number as usize].span;
            spread(&mut field[first as usize..=last as usize]);
        }
        let mut next = waiting.pop();
        while let Some(Reverse(entry)) = next.take().or_else(|| waiting.pop()) {
            let (number, own) = (entry as u32, &mut runs[entry as u32 as usize]);
            let (span, neighbours) = (own.span, own.neighbours.clone());
            let cause = std::mem::replace(&mut own.cause, SETTLED);
            if work > most {
                return (Err(GaveUp::OverBudget), work);
            } else if cause == SETTLED {
                continue;
            }
            let reach = waiting.peek().map_or(u32::MAX, |it| (it.0 >> 32) as u32 + SLACK);
            for (neighbours, step) in neighbours.into_iter().zip([-cols, cols]) {
                for neighbour in neighbours.filter(|&it| it != cause) {
                    let run = &mut runs[neighbour as usize];
                    work += DOOR_VECTORS + 1 + (run.span.last - run.start) as u64 / VECTOR as u64;
                    let Some(steps) = lower(field, run, span, step) else { continue };
                    run.cause = if run.cause == SETTLED { number } else { SEVERAL };
                    let entry = Reverse(u64::from(steps) << 32 | u64::from(neighbour));
                    if next.is_none() && steps <= reach {
                        next = Some(entry)
                    } else {
                        waiting.push(entry)
                    }
                }
            }
        }
        (Ok(()), work)
    }
}

/// Gives each cell of a run its distance from the nearest that has 0.
fn spread(cells: &mut [u32]) {
    for at in 1..cells.len() {
        cells[at] = cells[at].min(cells[at - 1].saturating_add(1));
    }
    for at in (1..cells.len()).rev() {
        cells[at - 1] = cells[at - 1].min(cells[at] + 1);
    }
}

/// Lowers `run` from its neighbour `from`, which a `step` leads to it. If any distance fell, it gives
/// that of the nearer side of the door.
#[inline(always)]
fn lower(field: &mut [u32], run: &Run, from: Span, step: Cell) -> Option<u32> {
    let Span { first, last } = run.span;
    let (left, right) = (first.max(from.first + step), last.min(from.last + step));
    let (at_left, at_right) =
        (field[(left - step) as usize] + 1, field[(right - step) as usize] + 1);
    let mut fallen = [0; VECTOR];
    for start in (run.start..last + 1).step_by(VECTOR) {
        let behind: [u32; VECTOR] = *field[(start - step) as usize..].first_chunk().expect("room");
        let cells: &mut [u32; VECTOR] = field[start as usize..].first_chunk_mut().expect("room");
        for lane in 0..VECTOR {
            let (cell, old) = (start + lane as Cell, cells[lane]);
            let mut new = behind[lane].wrapping_add(1);
            new = select_unpredictable(cell < left, at_left.wrapping_add_signed(left - cell), new);
            new =
                select_unpredictable(cell > right, at_right.wrapping_add_signed(cell - right), new);
            let is_in_run = (cell - first) as u32 <= (last - first) as u32;
            cells[lane] = select_unpredictable(is_in_run, old.min(new), old);
            fallen[lane] |= cells[lane] ^ old;
        }
    }
    (fallen.iter().fold(0, |any, lane| any | lane) != 0).then_some(at_left.min(at_right))
}
