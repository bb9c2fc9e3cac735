//! The default: the cheapest method that is exact for this farm.
//!
//! 1. A farm of up to 128 cells is one integer. With at most one rock, `formula` answers; otherwise
//!    a search takes four shifts a level.
//! 2. If a path with one corner is free, it is as short as any can be.
//! 3. Otherwise the search of `pruned` runs a row of cells at a time.
//! 4. If that meets too many small obstacles, floods from both ends take over.
//!
//! It gains least in corridors that lead away from the lake, where every step is a detour.

use gridbench_core::{Tuning, work};
use gridbench_map::strategy::pair::Router;
use gridbench_search::methods::{CORNER, DIVE, FLOOD, FORMULA, ONE_INTEGER};

use super::formula;
use crate::{Answer, Bucket, Pos, Problem, SimdLevel, Size, Variant};

pub(super) const VARIANT: Variant<Bucket> = Variant::new(
    "tuned",
    "the formula where it holds, else Hadlock's search a row at a time",
    solve,
)
.cost(|input| super::naive::cost(input) / 4)
.methods(&[FORMULA, ONE_INTEGER, CORNER, DIVE, FLOOD], solve_tuned)
.vectorized();

pub(super) fn solve(input: &Bucket, level: SimdLevel) -> Answer {
    solve_tuned(input, Tuning::new(level))
}

/// The judge's farm takes a few nanoseconds. Inlining lets `solve` drop the switches and
/// the trace.
#[inline(always)]
fn solve_tuned(input: &Bucket, tuning: Tuning) -> Answer {
    let (size, words) = (input.grid().size(), input.grid().bits().words());
    if size.cells() <= u128::BITS as usize {
        let open = u128::from(words[1]) << 64 | u128::from(words[0]);
        let rocks = !open & u128::MAX >> (u128::BITS as usize - size.cells());
        let suits_formula =
            rocks == 0 || rocks & (rocks - 1) == 0 && formula::has_room_to_pass(size);
        if suits_formula && tuning.allows(FORMULA) {
            tuning.note(FORMULA, size.cells() as u64, true);
            return formula::around(input, || {
                (rocks != 0).then(|| rocks.trailing_zeros() as usize)
            });
        } else if tuning.allows(ONE_INTEGER) {
            tuning.note(ONE_INTEGER, size.cells() as u64, true);
            let steps = search_small(size, open, input.barn(), input.lake());
            if tuning.is_explained() {
                work::report_ball(input.barn(), steps.unwrap_or(work::WHOLE_ISLAND));
            }
            return super::cows(steps);
        }
    }
    super::cows(search_large(input, tuning))
}

/// For each width, the cells of the first column.
const FIRST_COLUMNS: [u128; 129] = {
    let (mut columns, mut cols) = ([0; 129], 1);
    while cols <= 128 {
        let mut cell = 0;
        while cell < 128 {
            columns[cols] |= 1 << cell;
            cell += cols;
        }
        cols += 1;
    }
    columns
};

fn search_small(size: Size, mut unseen: u128, from: Pos, goal: Pos) -> Option<u32> {
    let (cols, first_column) = (size.cols(), FIRST_COLUMNS[size.cols() as usize]);
    let (mut frontier, goal) = (1u128 << size.index(from), 1 << size.index(goal));
    let mut steps = 0;
    while frontier & goal == 0 {
        unseen ^= frontier;
        let sideways = frontier << 1 & !first_column | (frontier & !first_column) >> 1;
        frontier =
            (sideways | frontier.unbounded_shl(cols) | frontier.unbounded_shr(cols)) & unseen;
        if frontier == 0 {
            return None;
        }
        steps += 1;
    }
    Some(steps)
}

#[inline(never)]
fn search_large(input: &Bucket, tuning: Tuning) -> Option<u32> {
    Router::new(tuning).distance(input.grid(), input.barn(), input.lake())
}
