//! AVX-512: a vector is one register, and any logic on three of them is one instruction.

use std::arch::x86_64::__m512i;

use pulp::bytemuck::{cast_mut, cast_ref};
use pulp::cast;
use pulp::x86::V4;

use super::{LANES, Lane, Simd};

/// The truth tables of the three operands of `ternarylogic`. An expression of `A`, `B` and `C`
/// evaluates to the constant that selects that same logic.
const A: i32 = 0xF0;
const B: i32 = 0xCC;
const C: i32 = 0xAA;

impl Simd for V4 {
    type Vector = __m512i;

    #[inline(always)]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.vectorize(kernel)
    }

    #[inline(always)]
    fn load(self, words: [u64; LANES]) -> __m512i {
        cast(words)
    }

    #[inline(always)]
    fn words(vector: &__m512i) -> &[u64; LANES] {
        cast_ref(vector)
    }

    #[inline(always)]
    fn words_mut(vector: &mut __m512i) -> &mut [u64; LANES] {
        cast_mut(vector)
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512f._mm512_and_si512(a, b)
    }

    #[inline(always)]
    fn and_not(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512f._mm512_andnot_si512(b, a)
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512f._mm512_or_si512(a, b)
    }

    #[inline(always)]
    fn xor(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512f._mm512_xor_si512(a, b)
    }

    #[inline(always)]
    fn shl(self, vector: __m512i, bits: u32) -> __m512i {
        self.avx512f._mm512_sllv_epi64(vector, self.avx512f._mm512_set1_epi64(bits.into()))
    }

    #[inline(always)]
    fn shr(self, vector: __m512i, bits: u32) -> __m512i {
        self.avx512f._mm512_srlv_epi64(vector, self.avx512f._mm512_set1_epi64(bits.into()))
    }

    #[inline(always)]
    fn to_next_lane(self, vector: __m512i) -> __m512i {
        self.avx512f._mm512_alignr_epi64::<7>(vector, self.avx512f._mm512_setzero_si512())
    }

    #[inline(always)]
    fn to_previous_lane(self, vector: __m512i) -> __m512i {
        self.avx512f._mm512_alignr_epi64::<1>(self.avx512f._mm512_setzero_si512(), vector)
    }

    #[inline(always)]
    fn to_next_half_lane(self, vector: __m512i) -> __m512i {
        self.avx512f._mm512_alignr_epi32::<15>(vector, self.avx512f._mm512_setzero_si512())
    }

    #[inline(always)]
    fn to_previous_half_lane(self, vector: __m512i) -> __m512i {
        self.avx512f._mm512_alignr_epi32::<1>(self.avx512f._mm512_setzero_si512(), vector)
    }

    #[inline(always)]
    fn nonzero_lanes(self, vector: __m512i) -> u8 {
        self.avx512f._mm512_test_epi64_mask(vector, vector)
    }

    #[inline(always)]
    fn or_or(self, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
        self.avx512f._mm512_ternarylogic_epi64::<{ A | B | C }>(a, b, c)
    }

    #[inline(always)]
    fn or_and(self, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
        self.avx512f._mm512_ternarylogic_epi64::<{ (A | B) & C }>(a, b, c)
    }

    #[inline(always)]
    fn select(self, mask: __m512i, a: __m512i, b: __m512i) -> __m512i {
        self.avx512f._mm512_ternarylogic_epi64::<{ A & C | B & !C }>(a, b, mask)
    }

    #[inline(always)]
    fn equal_bytes(self, bytes: &[u8; 64], byte: u8) -> u64 {
        self.avx512bw._mm512_cmpeq_epi8_mask(cast(*bytes), cast([byte; 64]))
    }

    #[inline(always)]
    fn add_lanes(self, lane: Lane, a: __m512i, b: __m512i) -> __m512i {
        match lane {
            Lane::U16 => self.avx512bw._mm512_adds_epu16(a, b),
            Lane::U32 => self.avx512f._mm512_add_epi32(a, b),
        }
    }

    #[inline(always)]
    fn apart_lanes(self, lane: Lane, a: __m512i, b: __m512i) -> __m512i {
        match lane {
            Lane::U16 => self.avx512bw._mm512_abs_epi16(self.avx512bw._mm512_sub_epi16(a, b)),
            Lane::U32 => self.avx512f._mm512_abs_epi32(self.avx512f._mm512_sub_epi32(a, b)),
        }
    }

    #[inline(always)]
    fn min_lanes(self, lane: Lane, a: __m512i, b: __m512i) -> __m512i {
        match lane {
            Lane::U16 => self.avx512bw._mm512_min_epu16(a, b),
            Lane::U32 => self.avx512f._mm512_min_epu32(a, b),
        }
    }

    #[inline(always)]
    fn equal_lanes(self, lane: Lane, a: __m512i, b: __m512i) -> __m512i {
        match lane {
            Lane::U16 => {
                self.avx512bw._mm512_movm_epi16(self.avx512bw._mm512_cmpeq_epi16_mask(a, b))
            }
            Lane::U32 => {
                self.avx512dq._mm512_movm_epi32(self.avx512f._mm512_cmpeq_epi32_mask(a, b))
            }
        }
    }

    #[inline(always)]
    fn least_lane(self, lane: Lane, vector: __m512i) -> u32 {
        (*self).least_lane(lane, cast(vector))
    }
}
