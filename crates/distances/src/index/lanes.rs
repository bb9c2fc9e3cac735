//! Thirty-two distances side by side, in plain loops that the compiler turns into vectors.

use gridbench_grid::simd::Simd;

/// The distances in one [`Lanes`].
pub(super) const LANES: usize = 32;

/// A distance in 16 or 32 bits. Sums stop at `FAR`, so a distance below it is exact.
pub(super) trait Length: Copy + Ord + Send + Sync + Into<u32> {
    /// Too far to hold, or out of reach.
    const FAR: Self;
    /// `steps`, or `FAR` if that is less.
    fn of(steps: u32) -> Self;
    fn plus(self, other: Self) -> Self;
}

macro_rules! length {
    ($type:ty, $far:expr, $plus:expr) => {
        impl Length for $type {
            const FAR: Self = $far;

            #[inline(always)]
            fn of(steps: u32) -> Self {
                steps.min(Self::FAR.into()) as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                $plus(self, other)
            }
        }
    };
}

length!(u16, u16::MAX, u16::saturating_add);
length!(u32, 1 << 30, |a: u32, b: u32| (a + b).min(1 << 30));

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes<L>(pub(super) [L; LANES]);

impl<L: Length> Lanes<L> {
    pub(super) const FAR: Self = Self([L::FAR; LANES]);

    /// `steps` more in each lane.
    #[inline(always)]
    pub(super) fn after(self, steps: L) -> Self {
        self.plus(Self([steps; LANES]))
    }

    #[inline(always)]
    pub(super) fn plus(mut self, other: Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].plus(other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub(super) fn min(mut self, other: Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].min(other.0[lane]);
        }
        self
    }

    /// `FAR` in each lane where `other` is as short.
    #[inline(always)]
    pub(super) fn where_shorter_than(mut self, other: Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = if self.0[lane] < other.0[lane] { self.0[lane] } else { L::FAR };
        }
        self
    }

    /// `FAR` in the lanes for `depth` and below, where the first lane is for the depth `first`.
    #[inline(always)]
    pub(super) fn shallower_than(mut self, depth: u32, first: u32) -> Self {
        let (depth, first) = (L::of(depth), L::of(first));
        for lane in 0..LANES {
            let is_kept = L::of(lane as u32).plus(first) < depth;
            self.0[lane] = if is_kept { self.0[lane] } else { L::FAR };
        }
        self
    }

    #[inline(always)]
    pub(super) fn least(self) -> L {
        let mut least = L::FAR;
        for length in self.0 {
            least = least.min(length);
        }
        least
    }

    /// A bit for each lane that is not `FAR`.
    #[inline(always)]
    pub(super) fn near(self, simd: impl Simd) -> u32 {
        let mut is_far = [0; 64];
        for (is_far, length) in is_far.iter_mut().zip(self.0) {
            *is_far = if length == L::FAR { u8::MAX } else { 0 };
        }
        !(simd.equal_bytes(&is_far, u8::MAX) as u32)
    }
}
