//! The level that runs anywhere: a vector is four of the 128-bit registers that SSE2 and NEON have.
//!
//! They come from `wide`. Given plain arrays, the compiler takes them apart into single words at the
//! first move between lanes, and never puts them together again.

use std::array::from_fn;

use pulp::bytemuck::{cast, cast_mut, cast_ref};
use wide::u64x2;

use super::{LANES, Simd};

/// The vectors that every CPU of the target has.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

type Pairs = [u64x2; LANES / 2];

impl Simd for Portable {
    type Vector = Pairs;

    const REGISTERS: usize = 4;

    #[inline(always)]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn load(self, words: [u64; LANES]) -> Pairs {
        cast(words)
    }

    #[inline(always)]
    fn words(vector: &Pairs) -> &[u64; LANES] {
        cast_ref(vector)
    }

    #[inline(always)]
    fn words_mut(vector: &mut Pairs) -> &mut [u64; LANES] {
        cast_mut(vector)
    }

    #[inline(always)]
    fn and(self, a: Pairs, b: Pairs) -> Pairs {
        [a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]]
    }

    #[inline(always)]
    fn and_not(self, a: Pairs, b: Pairs) -> Pairs {
        [a[0] & !b[0], a[1] & !b[1], a[2] & !b[2], a[3] & !b[3]]
    }

    #[inline(always)]
    fn or(self, a: Pairs, b: Pairs) -> Pairs {
        [a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]]
    }

    #[inline(always)]
    fn xor(self, a: Pairs, b: Pairs) -> Pairs {
        [a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2], a[3] ^ b[3]]
    }

    #[inline(always)]
    fn shl(self, [a, b, c, d]: Pairs, bits: u32) -> Pairs {
        [a << bits, b << bits, c << bits, d << bits]
    }

    #[inline(always)]
    fn shr(self, [a, b, c, d]: Pairs, bits: u32) -> Pairs {
        [a >> bits, b >> bits, c >> bits, d >> bits]
    }

    #[inline(always)]
    fn to_next_lane(self, [a, b, c, d]: Pairs) -> Pairs {
        [between(u64x2::ZERO, a), between(a, b), between(b, c), between(c, d)]
    }

    #[inline(always)]
    fn to_previous_lane(self, [a, b, c, d]: Pairs) -> Pairs {
        [between(a, b), between(b, c), between(c, d), between(d, u64x2::ZERO)]
    }

    #[inline(always)]
    fn nonzero_lanes(self, vector: Pairs) -> u8 {
        let words = Self::words(&vector);
        (0..LANES).fold(0, |lanes, lane| lanes | u8::from(words[lane] != 0) << lane)
    }

    #[inline(always)]
    fn equal_bytes(self, bytes: &[u8; 64], byte: u8) -> u64 {
        // The product gathers the low bits of eight bytes into its top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let equal: [u8; 64] = from_fn(|at| u8::from(bytes[at] == byte));
        let groups = equal.as_chunks::<8>().0;
        let gather = |at: usize| (u64::from_le_bytes(groups[at]).wrapping_mul(GATHER) >> 56) as u8;
        u64::from_le_bytes(from_fn(gather))
    }
}

/// The second word of `low` and the first of `high`.
#[inline(always)]
fn between(low: u64x2, high: u64x2) -> u64x2 {
    u64x2::from_array([low.to_array()[1], high.to_array()[0]])
}
