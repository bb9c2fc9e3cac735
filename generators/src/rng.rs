//! Random draws that never change.
//!
//! `rand` keeps the output of its named generators fixed, but not its ranges and shuffles, so those
//! two are built here on raw 64-bit draws.

use gridbench_grid::{Pos, Size};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};

/// Internal: a seeded random number generator.
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// The draws of `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A generator of its own, for a stream that is drawn later or in part.
    pub fn fork(&mut self) -> Self {
        Self::new(self.below(u32::MAX).into())
    }

    /// A number below `bound`, or 0 if that is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u32
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    /// A cell of a map of `size`.
    pub fn pos(&mut self, size: Size) -> Pos {
        Pos::new(self.below(size.rows()), self.below(size.cols()))
    }

    /// One of `items`, unless there are none.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len() as u32) as usize).copied()
    }

    /// Moves `count` of `items` to the front, in random order, and gives them.
    pub fn sample<'a, T>(&mut self, items: &'a mut [T], count: usize) -> &'a mut [T] {
        for at in 0..count {
            items.swap(at, at + self.below((items.len() - at) as u32) as usize);
        }
        &mut items[..count]
    }
}
