//! The level that runs anywhere, and the reference for the others.

use std::array::from_fn;

use super::{LANES, Simd};

/// Plain arrays.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

type Words = [u64; LANES];

impl Simd for Portable {
    type Vector = Words;

    #[inline(always)]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn load(self, words: Words) -> Words {
        words
    }

    #[inline(always)]
    fn words(vector: &Words) -> &[u64; LANES] {
        vector
    }

    #[inline(always)]
    fn words_mut(vector: &mut Words) -> &mut [u64; LANES] {
        vector
    }

    #[inline(always)]
    fn and(self, a: Words, b: Words) -> Words {
        from_fn(|lane| a[lane] & b[lane])
    }

    #[inline(always)]
    fn and_not(self, a: Words, b: Words) -> Words {
        from_fn(|lane| a[lane] & !b[lane])
    }

    #[inline(always)]
    fn or(self, a: Words, b: Words) -> Words {
        from_fn(|lane| a[lane] | b[lane])
    }

    #[inline(always)]
    fn xor(self, a: Words, b: Words) -> Words {
        from_fn(|lane| a[lane] ^ b[lane])
    }

    #[inline(always)]
    fn shl(self, vector: Words, bits: u32) -> Words {
        from_fn(|lane| vector[lane] << bits)
    }

    #[inline(always)]
    fn shr(self, vector: Words, bits: u32) -> Words {
        from_fn(|lane| vector[lane] >> bits)
    }

    #[inline(always)]
    fn to_next_lane(self, [a, b, c, d, e, f, g, _]: Words) -> Words {
        [0, a, b, c, d, e, f, g]
    }

    #[inline(always)]
    fn to_previous_lane(self, [_, b, c, d, e, f, g, h]: Words) -> Words {
        [b, c, d, e, f, g, h, 0]
    }

    #[inline(always)]
    fn nonzero_lanes(self, vector: Words) -> u8 {
        (0..LANES).fold(0, |lanes, lane| lanes | u8::from(vector[lane] != 0) << lane)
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
