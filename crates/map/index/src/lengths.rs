//! Distances side by side in a vector: 32 of 16 bits, or 16 of 32 bits.

use std::hint::select_unpredictable;
use std::marker::PhantomData;

use gridbench_grid::simd::{LANES, Lane, Simd, cast};

use crate::NO_WAY;
use crate::runs::Cell;

/// A distance in 16 or 32 bits. Sums saturate at `FAR`, so any distance below `FAR` is exact.
pub(crate) trait Length: Copy + Ord + Send + Sync + Into<u32> + 'static {
    const LANE: Lane;
    /// The value for a distance that is too large to hold, and for no way at all. All its bits are
    /// set, so an OR with it turns any length into `FAR`.
    const FAR: Self;
    /// The lengths in one vector.
    const WIDTH: usize = size_of::<Lengths>() / size_of::<Self>();

    /// Returns the low bits of `number`.
    fn wrapped(number: i32) -> Self;
    /// Returns the vector that holds `four` again and again.
    fn repeated(four: [Self; 4]) -> Lengths;
    fn plus(self, other: Self) -> Self;

    /// Returns this length plus `base`, or [`NO_WAY`] if this length is `FAR`.
    #[inline(always)]
    fn beyond(self, base: u32) -> u32 {
        select_unpredictable(self < Self::FAR, base + self.into(), NO_WAY)
    }

    /// Converts `steps` to a length, saturating at `FAR`.
    #[inline(always)]
    fn of(steps: u32) -> Self {
        Self::wrapped(steps.min(Self::FAR.into()) as Cell)
    }
}

macro_rules! length {
    ($type:ty, $lane:expr, $far:expr) => {
        impl Length for $type {
            const LANE: Lane = $lane;
            const FAR: Self = $far;

            #[inline(always)]
            fn wrapped(number: i32) -> Self {
                number as Self
            }

            #[inline(always)]
            fn repeated(four: [Self; 4]) -> Lengths {
                Lengths(cast([four; Self::WIDTH / 4]))
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other).min(Self::FAR)
            }
        }
    };
}

length!(u16, Lane::U16, u16::MAX);
length!(u32, Lane::U32, u32::MAX >> 2);

/// A vector of lengths in memory, which is one *block* of a label. It fills a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Lengths([u64; LANES]);

impl Lengths {
    /// `FAR` in every lane.
    #[inline(always)]
    pub(crate) fn far<L: Length>() -> Self {
        Self([u64::from(L::FAR.into()) * L::LANE.ones(); LANES])
    }

    /// Returns the word of a lane, and its first bit there.
    #[inline(always)]
    fn locate<L: Length>(lane: usize) -> (usize, usize) {
        let bit = lane * 8 * size_of::<L>();
        (bit / 64 % LANES, bit % 64)
    }

    #[inline(always)]
    pub(crate) fn get<L: Length>(&self, lane: usize) -> L {
        let (word, bit) = Self::locate::<L>(lane);
        L::wrapped((self.0[word] >> bit) as i32)
    }
}

/// A vector of lengths in registers.
#[derive(Clone, Copy)]
pub(crate) struct Vector<S: Simd, L> {
    simd: S,
    lanes: S::Vector,
    length: PhantomData<L>,
}

impl<S: Simd, L: Length> Vector<S, L> {
    #[inline(always)]
    pub(crate) fn load(simd: S, lengths: &Lengths) -> Self {
        Self { simd, lanes: simd.load(lengths.0), length: PhantomData }
    }

    /// `FAR` in every lane.
    #[inline(always)]
    pub(crate) fn far(simd: S) -> Self {
        Self::load(simd, &Lengths::far::<L>())
    }

    #[inline(always)]
    pub(crate) fn stored(self) -> Lengths {
        Lengths(*S::words(&self.lanes))
    }

    #[inline(always)]
    fn with(self, lanes: S::Vector) -> Self {
        Self { lanes, ..self }
    }

    /// `four` lengths in the first lanes.
    #[inline(always)]
    pub(crate) fn of_four(simd: S, four: [L; 4]) -> Self {
        Self::load(simd, &L::repeated(four))
    }

    /// Returns the lengths of the first four lanes.
    #[inline(always)]
    pub(crate) fn to_four(self) -> [L; 4] {
        let lengths = self.stored();
        [lengths.get(0), lengths.get(1), lengths.get(2), lengths.get(3)]
    }

    /// Reads each lane as the low bits of a cell in the row of `cell`, and returns the steps
    /// between the two.
    #[inline(always)]
    pub(crate) fn steps_to(self, cell: Cell) -> Self {
        self.with(self.simd.apart_lanes(L::LANE, self.lanes, self.simd.splat(L::LANE, cell as u32)))
    }

    /// Adds `steps` to each lane.
    #[inline(always)]
    pub(crate) fn after(self, steps: L) -> Self {
        self.plus(self.with(self.simd.splat(L::LANE, steps.into())))
    }

    #[inline(always)]
    pub(crate) fn plus(self, other: Self) -> Self {
        let sums = self.with(self.simd.add_lanes(L::LANE, self.lanes, other.lanes));
        if L::LANE == Lane::U16 { sums } else { sums.min(Self::far(self.simd)) }
    }

    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        self.with(self.simd.min_lanes(L::LANE, self.lanes, other.lanes))
    }

    /// `FAR` in the lanes that are set in `mask`.
    #[inline(always)]
    fn far_in(self, mask: S::Vector) -> Self {
        self.with(self.simd.or_and(self.lanes, mask, Self::far(self.simd).lanes))
    }

    /// Keeps the lanes that are shorter than in `other`, and sets the rest to `FAR`.
    #[inline(always)]
    pub(crate) fn where_shorter_than(self, other: Self) -> Self {
        self.far_in(self.simd.equal_lanes(L::LANE, self.min(other).lanes, other.lanes))
    }

    /// Returns all the bits of the lanes from `first` on.
    #[inline(always)]
    fn lanes_from(self, first: usize) -> S::Vector {
        /// Entry `i` is `2 * i` zero bytes, followed by ones.
        const TAILS: &[Lengths; 33] = &{
            let (mut tails, mut at) = ([Lengths([0; LANES]); 33], 0);
            while at < 32 * LANES {
                let zeros = (16 * (at / LANES)).saturating_sub(64 * (at % LANES));
                tails[at / LANES].0[at % LANES] = u64::MAX.unbounded_shl(zeros as u32);
                at += 1;
            }
            tails
        };
        self.simd.load(TAILS[first.min(L::WIDTH) * size_of::<L>() / 2].0)
    }

    /// Keeps the first `count` lanes, and sets the rest to `FAR`.
    #[inline(always)]
    pub(crate) fn first(self, count: usize) -> Self {
        self.far_in(self.lanes_from(count))
    }

    /// Lowers one lane to at most `steps`. A store to that lane alone would stall the next load of
    /// the block.
    #[inline(always)]
    pub(crate) fn lowered(self, lane: usize, steps: L) -> Self {
        let (simd, far) = (self.simd, Self::far(self.simd).lanes);
        let mask = simd.xor(self.lanes_from(lane), self.lanes_from(lane + 1));
        self.min(self.with(simd.select(mask, simd.splat(L::LANE, steps.into()), far)))
    }

    #[inline(always)]
    pub(crate) fn least(self) -> L {
        L::wrapped(self.simd.least_lane(L::LANE, self.lanes) as i32)
    }

    /// Returns the last lane that is not `FAR`.
    #[inline(always)]
    pub(crate) fn last_near(self) -> Option<usize> {
        let near = self.simd.nonzero_bytes(self.simd.xor(self.lanes, Self::far(self.simd).lanes));
        Some(near.checked_ilog2()? as usize / size_of::<L>())
    }
}
