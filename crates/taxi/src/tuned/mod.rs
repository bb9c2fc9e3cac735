//! The default: the order of pick-up and the rides as two separate bit-parallel jobs.
//!
//! Who is nearest depends only on where the last ride ended, not on its length or on the fuel. So
//! the rides can be measured in any order, many at once, and the fuel added up afterwards.
//!
//! | File | Job |
//! |---|---|
//! | `small` | Cities up to the judge's 20 x 20, in vector registers |
//! | `large` | The others, over blocks and strips, on several threads |
//! | `tree` | Those without a loop, by look-ups |
//!
//! It gains least when the fuel runs out early, and in mazes with loops, where rides cannot aim.

mod large;
mod small;
mod tree;

use gridbench_grid::dispatch;
use gridbench_grid::search::tree::{Tree, has_counts_of_tree};

use crate::{Answer, Problem, SimdLevel, Taxi, Variant};

pub(super) const VARIANT: Variant<Taxi> = Variant::new(
    "tuned",
    "bit-parallel pick-ups, with the rides batched over lanes or threads",
    solve,
)
.cost(|input| super::pruned::cost(input) / 8)
.vectorized()
.threaded();

pub(super) fn solve(input: &Taxi, level: SimdLevel) -> Answer {
    let mut fuel = input.fuel();
    let finished = drive(input, level, |approach, ride| {
        fuel = super::fuel_after(fuel, approach, ride)?;
        Some(())
    });
    finished.map(|()| fuel).into()
}

/// Calls `trip` with the lengths of each approach and ride, in order. `None` if it gives `None`, or
/// if someone is cut off.
pub(super) fn drive(
    input: &Taxi,
    level: SimdLevel,
    trip: impl FnMut(u32, u32) -> Option<()>,
) -> Option<()> {
    let grid = input.grid();
    if grid.size().rows() <= small::SIDE {
        return small::drive(input, level, trip);
    }
    dispatch!(level, simd => {
        let may_be_tree = input.passengers().len() <= tree::MOST_PASSENGERS && has_counts_of_tree(grid);
        match if may_be_tree { Tree::new(grid) } else { None } {
            Some(roads) => tree::drive(&roads, input, trip),
            None => large::drive(simd, input, trip),
        }
    })
}
