//! AVX-512: a vector is one register, and a bit mask is an operand.

use std::arch::x86_64::__m512i;

use pulp::cast;
use pulp::x86::V4;

use super::{LANES, Simd};

impl Simd for V4 {
    type Vector = __m512i;

    #[inline(always)]
    fn load(self, words: [u64; LANES]) -> __m512i {
        cast(words)
    }

    #[inline(always)]
    fn store(self, vector: __m512i) -> [u64; LANES] {
        cast(vector)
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
    fn nonzero_lanes(self, vector: __m512i) -> u8 {
        self.avx512f._mm512_test_epi64_mask(vector, vector)
    }

    #[inline(always)]
    fn equal_bytes(self, bytes: &[u8; 64], byte: u8) -> u64 {
        self.avx512bw._mm512_cmpeq_epi8_mask(cast(*bytes), cast([byte; 64]))
    }

    #[inline(always)]
    fn raise(self, values: &mut [u16; 64], mask: u64, floor: u16) {
        let floor = cast([floor; 32]);
        let [low, high]: [__m512i; 2] = cast(*values);
        *values = cast([
            self.avx512bw._mm512_mask_max_epu16(low, mask as u32, low, floor),
            self.avx512bw._mm512_mask_max_epu16(high, (mask >> 32) as u32, high, floor),
        ]);
    }

    #[inline(always)]
    fn at_most(self, values: &[u16; 64], mask: u64, limit: u16) -> u64 {
        let limit = cast([limit; 32]);
        let [low, high]: [__m512i; 2] = cast(*values);
        let low = self.avx512bw._mm512_cmple_epu16_mask(low, limit);
        let high = self.avx512bw._mm512_cmple_epu16_mask(high, limit);
        (u64::from(high) << 32 | u64::from(low)) & mask
    }
}
