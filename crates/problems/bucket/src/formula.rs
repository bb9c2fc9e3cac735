//! No search: one rock matters only when it is in line with the barn and the lake, between them.
//!
//! ```text
//! . c c c .      Out of line, two shortest paths share only their ends, and one rock
//! B c R c L      cannot block both. In line, going around it takes two more steps.
//! ```
//!
//! That needs at most one rock, and a second row or column to step into.

use gridbench_grid::bits::low_bits;

use crate::{Answer, Bucket, Grid, Pos, Problem, SimdLevel, Size, Variant};

pub(super) const VARIANT: Variant<Bucket> =
    Variant::new("formula", "the Manhattan distance, plus 2 if the rock is in the way", solve)
        .cost(|input| 10 + input.grid().size().cells() as u64 / 64)
        .only_for("farms with at most one rock and room to pass it", applies);

fn applies(input: &Bucket) -> bool {
    match rocks(input.grid()).take(2).count() {
        0 => true,
        1 => has_room_to_pass(input.grid().size()),
        _ => false,
    }
}

#[inline]
pub(super) fn has_room_to_pass(size: Size) -> bool {
    size.rows() > 1 && size.cols() > 1
}

fn solve(input: &Bucket, _: SimdLevel) -> Answer {
    around(input, || rocks(input.grid()).next())
}

/// Returns the answer on a farm with at most one rock. `rock` returns its index in reading order.
#[inline]
pub(super) fn around(input: &Bucket, rock: impl FnOnce() -> Option<usize>) -> Answer {
    let (barn, lake) = (input.barn(), input.lake());
    let is_in_line = barn.row == lake.row || barn.col == lake.col;
    let is_between =
        |rock: Pos| barn.manhattan(rock) + rock.manhattan(lake) == barn.manhattan(lake);
    let is_blocked =
        is_in_line && rock().is_some_and(|cell| is_between(input.grid().size().pos(cell)));
    super::cows(Some(barn.manhattan(lake) + if is_blocked { 2 } else { 0 }))
}

/// Returns the rocks, by their place in reading order.
fn rocks(grid: &Grid) -> impl Iterator<Item = usize> {
    let cells = grid.size().cells();
    (0..cells).step_by(64).zip(grid.bits().words()).flat_map(move |(start, open)| {
        let rocks = !open & low_bits((cells - start) as u32);
        gridbench_grid::bits::ones(rocks).map(move |bit| start + bit as usize)
    })
}
