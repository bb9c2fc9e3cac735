//! Vector instructions, chosen at run time.
//!
//! A kernel is written once against [`Simd`] and compiled for every level by
//! [`dispatch!`](crate::dispatch). It must be `#[inline(always)]` all the way down: code takes the
//! CPU features of the function that it is inlined into.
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
#[cfg(test)]
mod tests;

pub use level::{Backend, SimdError, SimdLevel};
pub use portable::Portable;

/// The words in one vector.
pub const LANES: usize = 8;

/// The operations that the kernels need, on vectors of eight 64-bit words.
pub trait Simd: Copy {
    /// Eight words.
    type Vector: Copy;

    /// The vector that holds `words`.
    fn load(self, words: [u64; LANES]) -> Self::Vector;
    /// The words of `vector`.
    fn store(self, vector: Self::Vector) -> [u64; LANES];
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

    /// A bit for each of `bytes` that equals `byte`.
    fn equal_bytes(self, bytes: &[u8; 64], byte: u8) -> u64;
    /// Raises the `values` that `mask` selects to at least `floor`.
    fn raise(self, values: &mut [u16; 64], mask: u64, floor: u16);
    /// The bits of `mask` whose value is at most `limit`.
    fn at_most(self, values: &[u16; 64], mask: u64, limit: u16) -> u64;
}

/// Makes a closure `FnOnce` only. Any other kind is called through a shim that is not inlined, and
/// a kernel inside the shim loses its CPU features.
#[inline(always)]
pub fn once<R, F: FnOnce() -> R>(closure: F) -> F {
    closure
}

/// Evaluates `$body`, compiled for `$level`, with `$simd` bound to that level's [`Simd`].
#[macro_export]
macro_rules! dispatch {
    ($level:expr, $simd:pat => $body:expr) => {
        match $level.backend() {
            $crate::simd::Backend::Portable => {
                let $simd = $crate::simd::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Backend::Avx2(token) => token.vectorize($crate::simd::once(
                #[inline(always)]
                || {
                    let $simd = token;
                    $body
                },
            )),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Backend::Avx512(token) => token.vectorize($crate::simd::once(
                #[inline(always)]
                || {
                    let $simd = token;
                    $body
                },
            )),
        }
    };
}
