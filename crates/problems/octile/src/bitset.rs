//! The jumps of `pruned`, 64 cells at a time (after Harabor and Grastien, 2014).
//!
//! A jump stops at a wall, or just past the end of a wall in a line beside it. For a whole word of
//! cells that is
//!
//! ```text
//! stops = !line | above & !(above << 1) | below & !(below << 1)
//! ```
//!
//! and a jump is a count of zeros. Columns have a transposed copy of the map. It gains nothing where
//! jumps are short, as in noise and mazes.

use bitvec::prelude::{BitVec, Lsb0};

use crate::astar::AStar;
use crate::moves::{Heading, Padded, ahead};
use crate::pruned::by_jumps;
use crate::{Grid, Length, Lengths, OctileRoutes, Pos, SimdLevel, Variant, cost, printed};

pub(super) const VARIANT: Variant =
    Variant::new("bitset", "the same jumps, a word of cells at a time", solve)
        .cost(cost::jumps_by_words);

fn solve(input: &OctileRoutes, _: SimdLevel) -> Lengths {
    let jumps = Jumps::new(input.grid());
    let mut search = AStar::new(&jumps.map);
    input.pairs().iter().map(|&pair| printed(jumps.length(&mut search, pair))).collect()
}

/// A map with the stops of its rows and of its columns.
pub(crate) struct Jumps {
    pub(crate) map: Padded,
    rows: Stops,
    columns: Stops,
}

impl Jumps {
    pub(crate) fn new(grid: &Grid) -> Self {
        let (rows, cols) = (grid.size().rows(), grid.size().cols());
        Self {
            map: Padded::new(grid),
            rows: Stops::new(rows, cols, grid.open_cells().map(|pos| (pos.row, pos.col))),
            columns: Stops::new(cols, rows, grid.open_cells().map(|pos| (pos.col, pos.row))),
        }
    }

    pub(crate) fn length(
        &self,
        search: &mut AStar<'_>,
        (start, goal): (Pos, Pos),
    ) -> Option<Length> {
        by_jumps(search, &self.map, start, goal, |pos, heading| self.jump(pos, heading, goal))
    }

    #[inline]
    fn jump(&self, pos: Pos, heading: Heading, goal: Pos) -> Option<Pos> {
        let steps = match heading {
            (0, right) => self.rows.steps((pos.row, pos.col), right, (goal.row, goal.col)),
            (down, _) => self.columns.steps((pos.col, pos.row), down, (goal.col, goal.row)),
        };
        Some(ahead(pos, heading, steps)).filter(|&stop| self.map.is_open(stop, (0, 0)))
    }
}

type CellSet = BitVec<u64, Lsb0>;
/// A row or a column, and a place along it.
type Place = (u32, u32);

/// Where jumps stop along lines that are laid end to end, with a wall before and after each.
struct Stops {
    stride: usize,
    forwards: CellSet,
    backwards: CellSet,
}

impl Stops {
    fn new(lines: u32, length: u32, open_cells: impl Iterator<Item = Place>) -> Self {
        let stride = length as usize + 1;
        let mut open = CellSet::from_vec(vec![0; lines as usize * stride / 64 + 1]);
        open_cells.for_each(|cell| open.set(bit(stride, cell), true));
        let words = open.as_raw_slice();
        let [forwards, backwards] = [1, -1].map(|step| {
            let wall_ends = |bit| window(words, bit) & !window(words, bit - step);
            let stops = words.iter().zip((0..).step_by(64)).map(|(line, bit): (_, isize)| {
                !line | wall_ends(bit - stride as isize) | wall_ends(bit + stride as isize)
            });
            CellSet::from_vec(stops.collect())
        });
        Self { stride, forwards, backwards }
    }

    /// Returns the steps from `from` to the next stop or to `goal`, forwards if `sign` is 1.
    #[inline]
    fn steps(&self, from: Place, sign: i8, goal: Place) -> u32 {
        let (from, goal) = (bit(self.stride, from), bit(self.stride, goal));
        // A goal behind the jump wraps round to far ahead, and one in another line is past a wall.
        let steps = match sign {
            1 => (next_one(&self.forwards, from) - from - 1).min(goal.wrapping_sub(from + 1)),
            _ => {
                (from - 1 - previous_one(&self.backwards, from)).min((from - 1).wrapping_sub(goal))
            }
        };
        steps as u32 + 1
    }
}

#[inline]
fn bit(stride: usize, (line, place): Place) -> usize {
    line as usize * stride + place as usize + 1
}

/// Returns the 64 bits from `bit` on, with zeros outside `words`.
fn window(words: &[u64], bit: isize) -> u64 {
    let word = |at: isize| u128::from(words.get(at as usize).copied().unwrap_or(0));
    ((word((bit >> 6) + 1) << 64 | word(bit >> 6)) >> (bit & 63)) as u64
}

// `bitvec`'s own `first_one` and `last_one` first split a slice into its parts, which is most of the
// work of a short jump. So these two read its raw words.

#[inline]
fn next_one(set: &CellSet, after: usize) -> usize {
    let (words, mut at) = (set.as_raw_slice(), after / 64);
    let mut word = words[at] & !1 << (after % 64);
    while word == 0 {
        at += 1;
        word = words[at];
    }
    at * 64 + word.trailing_zeros() as usize
}

#[inline]
fn previous_one(set: &CellSet, before: usize) -> usize {
    let (words, mut at) = (set.as_raw_slice(), before / 64);
    let mut word = words[at] & !(!0 << (before % 64));
    while word == 0 {
        at -= 1;
        word = words[at];
    }
    at * 64 + word.ilog2() as usize
}
