//! Vector instructions, chosen at run time.
//!
//! A kernel is written once, against the trait [`Simd`] of operations on eight words.
//! [`dispatch!`](crate::dispatch) compiles it for AVX-512, AVX2 and a portable level, and runs the
//! one that `level` names. A solver is given that level, so one process can test them all.
//!
//! ```
//! use gridbench_grid::dispatch;
//! use gridbench_grid::simd::{Simd, SimdLevel};
//!
//! #[inline(always)]
//! fn sideways<S: Simd>(simd: S, rows: [u64; 8], open: [u64; 8]) -> [u64; 8] {
//!     let rows = simd.load(rows);
//!     let moved = simd.or(simd.shl(rows, 1), simd.shr(rows, 1));
//!     *S::words(&simd.and(moved, simd.load(open)))
//! }
//!
//! fn step(level: SimdLevel, rows: [u64; 8], open: [u64; 8]) -> [u64; 8] {
//!     dispatch!(level, simd => sideways(simd, rows, open))
//! }
//! ```
//!
//! | Form | Evaluates `body` |
//! |---|---|
//! | `dispatch!(level, simd => body)` | With the level's CPU features, and `simd` bound to its operations |
//! | `with_bit_instructions!(level, body)` | With `popcnt` and BMI2, for scalar code. It is compiled twice, not three times |
//! | `vectorized!(simd, body)` | With the features of `simd` again, as on another thread |
//!
//! Dispatch once, around the whole loop, and beware of two traps:
//!
//! - Code has the CPU features of the function that it is inlined into, so a kernel must be
//!   `#[inline(always)]` all the way down. In a closure or function that is not inlined, every
//!   operation becomes a call. `profile` then shows rows such as `_mm256_or_si256`.
//! - The compiler regroups long chains of `&` and `|`, and misses AVX-512's three-operand logic.
//!   Ask for that by name, as with [`Simd::or_and`].
//!
//! The x86 levels go through `pulp`, whose tokens prove that the CPU has the instructions, so no
//! `unsafe` is needed. `fearless_simd` would spare us the three back ends, but it gives AVX-512
//! only to Ice Lake and later.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod level;
mod portable;
pub mod rows;
#[cfg(test)]
mod tests;

pub use level::{Backend, SimdError, SimdLevel};
pub use portable::Portable;
pub use portable::bytemuck::cast;
use portable::bytemuck::{Pod, cast_ref};

/// The words in one vector.
pub const LANES: usize = 8;

/// The width of the numbers that a vector is split into. Pass a constant, so that branches on it
/// are compiled away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// 16 bits.
    U16,
    /// 32 bits.
    U32,
}

impl Lane {
    /// The word that has 1 in each lane.
    #[inline(always)]
    pub fn ones(self) -> u64 {
        if self == Self::U16 { 0x0001_0001_0001_0001 } else { 0x0000_0001_0000_0001 }
    }
}

/// The operations that the kernels need, on vectors of eight 64-bit words.
pub trait Simd: Copy + Send + Sync {
    /// Eight words.
    type Vector: Copy + Send + Sync;

    /// Runs `kernel`, which must be `#[inline(always)]`, with this level's CPU features. It is the
    /// way back in from a function that was not inlined, such as one on another thread.
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R;

    /// The vector that holds `words`.
    fn load(self, words: [u64; LANES]) -> Self::Vector;
    /// The words of `vector`.
    fn words(vector: &Self::Vector) -> &[u64; LANES];
    /// The words of `vector`, to change in place.
    fn words_mut(vector: &mut Self::Vector) -> &mut [u64; LANES];
    /// `a & b`.
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`.
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a | b`.
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a ^ b`.
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Each word shifted left by fewer than 64 bits.
    fn shl(self, vector: Self::Vector, bits: u32) -> Self::Vector;
    /// Each word shifted right by fewer than 64 bits.
    fn shr(self, vector: Self::Vector, bits: u32) -> Self::Vector;
    /// Each word moved to the next lane, and 0 in the first.
    fn to_next_lane(self, vector: Self::Vector) -> Self::Vector;
    /// Each word moved to the previous lane, and 0 in the last.
    fn to_previous_lane(self, vector: Self::Vector) -> Self::Vector;
    /// A bit for each word that is not 0.
    fn nonzero_lanes(self, vector: Self::Vector) -> u8;

    /// The vector as one long number, shifted left by half a word.
    #[inline(always)]
    fn to_next_half_lane(self, vector: Self::Vector) -> Self::Vector {
        self.or(self.shl(vector, 32), self.shr(self.to_next_lane(vector), 32))
    }

    /// The vector as one long number, shifted right by half a word.
    #[inline(always)]
    fn to_previous_half_lane(self, vector: Self::Vector) -> Self::Vector {
        self.or(self.shr(vector, 32), self.shl(self.to_previous_lane(vector), 32))
    }

    // AVX-512 has one instruction for each of the next three. Left to find them in a long chain of
    // logic, the compiler regroups the chain and emits twice as many.

    /// `a | b | c`.
    #[inline(always)]
    fn or_or(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector {
        self.or(self.or(a, b), c)
    }

    /// `(a | b) & c`.
    #[inline(always)]
    fn or_and(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector {
        self.and(self.or(a, b), c)
    }

    /// The bits of `a` where `mask` is 1, and of `b` where it is 0.
    #[inline(always)]
    fn select(self, mask: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        self.or(self.and(a, mask), self.and_not(b, mask))
    }

    /// A bit for each of `bytes` that equals `byte`.
    fn equal_bytes(self, bytes: &[u8; 64], byte: u8) -> u64;

    /// A bit for each byte that is not 0.
    #[inline(always)]
    fn nonzero_bytes(self, vector: Self::Vector) -> u64 {
        !self.equal_bytes(cast_ref(Self::words(&vector)), 0)
    }

    // The rest see a vector as numbers of 16 or 32 bits. There a lane is one number, not one word.

    /// `number` in every lane.
    #[inline(always)]
    fn splat(self, lane: Lane, number: u32) -> Self::Vector {
        self.load(if lane == Lane::U16 { cast([number as u16; 32]) } else { cast([number; 16]) })
    }

    /// The sum in each lane. 16-bit sums saturate, and 32-bit sums wrap.
    fn add_lanes(self, lane: Lane, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The absolute difference in each lane. 16-bit lanes take it modulo 2^16, the shorter way
    /// round. 32-bit differences must be below 2^31.
    fn apart_lanes(self, lane: Lane, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The lesser in each lane.
    fn min_lanes(self, lane: Lane, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// All ones in each lane where `a` and `b` are equal, and 0 elsewhere.
    fn equal_lanes(self, lane: Lane, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The least of all lanes.
    fn least_lane(self, lane: Lane, vector: Self::Vector) -> u32;
}

/// Evaluates `$body` with the CPU features of `$simd`.
#[macro_export]
macro_rules! vectorized {
    ($simd:expr, $body:expr) => {
        $crate::simd::Simd::enter(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
}

/// Evaluates `$body`, compiled for `$level`, with `$simd` bound to that level's [`Simd`].
#[macro_export]
macro_rules! dispatch {
    ($level:expr, $simd:ident => $body:expr) => {
        match $level.backend() {
            $crate::simd::Backend::Portable($simd) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Backend::Avx2($simd) => $crate::vectorized!($simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Backend::Avx512($simd) => $crate::vectorized!($simd, $body),
        }
    };
}

/// Evaluates scalar code with `popcnt` and BMI2, if `$level` has them. It compiles `$body` twice,
/// where [`dispatch!`] would three times.
#[macro_export]
macro_rules! with_bit_instructions {
    ($level:expr, $body:expr) => {
        match $level.bit_instructions() {
            Some(simd) => $crate::vectorized!(simd, $body),
            None => $body,
        }
    };
}
