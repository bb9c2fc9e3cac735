//! Which inputs a solution must get right.

use gridbench_core::Size;
use gridbench_generators::Family;

use crate::AnyProblem;
use crate::judge::{Guarantee, Judge};

/// The judge's limits and guarantees, or wider ones.
#[derive(Clone, Debug)]
pub struct Scope {
    /// Draw maps from this family only. Shrinking may leave it.
    pub family: Option<Family>,
    /// The most rows and columns, in place of the judge's.
    pub size: Option<Size>,
    /// The judge's largest map.
    pub judge: Size,
    /// Whether inputs keep to the statement's guarantees. A variant must take any valid input.
    pub has_guarantees: bool,
    /// What one judge promises besides.
    pub guarantee: Option<&'static Guarantee>,
}

impl Scope {
    /// The limits and guarantees of the judge of `problem`.
    pub fn of(problem: &AnyProblem) -> Self {
        Self::on(problem, None)
    }

    /// As [`of`](Self::of), or those of another judge.
    pub fn on(problem: &AnyProblem, judge: Option<&'static Judge>) -> Self {
        let side = judge.and_then(|judge| judge.side).unwrap_or(problem.judge_side);
        let guarantee = judge.and_then(|judge| judge.guarantee.as_ref());
        Self {
            family: None,
            size: None,
            judge: Size::of(side, side),
            has_guarantees: true,
            guarantee,
        }
    }

    /// The largest map.
    pub fn largest(&self) -> Size {
        self.size.unwrap_or(self.judge)
    }

    /// The largest size that has no side over `side`.
    pub fn up_to(&self, side: u32) -> Size {
        Size::of(self.largest().rows().min(side), self.largest().cols().min(side))
    }

    pub(crate) fn has_room_for(&self, size: Size) -> bool {
        size.rows() <= self.largest().rows() && size.cols() <= self.largest().cols()
    }
}
