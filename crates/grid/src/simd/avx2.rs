//! AVX2: a vector is two registers, and a bit mask must be spread into lanes.

use std::arch::x86_64::__m256i;

use pulp::cast;
use pulp::x86::V3;

use super::{LANES, Simd};

type Pair = [__m256i; 2];

/// Lane `i` of sixteen holds bit `i`.
const LANE_BITS: [u16; 16] =
    [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768];

impl Simd for V3 {
    type Vector = Pair;

    #[inline(always)]
    fn load(self, words: [u64; LANES]) -> Pair {
        cast(words)
    }

    #[inline(always)]
    fn store(self, vector: Pair) -> [u64; LANES] {
        cast(vector)
    }

    #[inline(always)]
    fn and(self, a: Pair, b: Pair) -> Pair {
        [self.avx2._mm256_and_si256(a[0], b[0]), self.avx2._mm256_and_si256(a[1], b[1])]
    }

    #[inline(always)]
    fn and_not(self, a: Pair, b: Pair) -> Pair {
        [self.avx2._mm256_andnot_si256(b[0], a[0]), self.avx2._mm256_andnot_si256(b[1], a[1])]
    }

    #[inline(always)]
    fn or(self, a: Pair, b: Pair) -> Pair {
        [self.avx2._mm256_or_si256(a[0], b[0]), self.avx2._mm256_or_si256(a[1], b[1])]
    }

    #[inline(always)]
    fn xor(self, a: Pair, b: Pair) -> Pair {
        [self.avx2._mm256_xor_si256(a[0], b[0]), self.avx2._mm256_xor_si256(a[1], b[1])]
    }

    #[inline(always)]
    fn shl(self, [low, high]: Pair, bits: u32) -> Pair {
        let bits = self.avx._mm256_set1_epi64x(bits.into());
        [self.avx2._mm256_sllv_epi64(low, bits), self.avx2._mm256_sllv_epi64(high, bits)]
    }

    #[inline(always)]
    fn shr(self, [low, high]: Pair, bits: u32) -> Pair {
        let bits = self.avx._mm256_set1_epi64x(bits.into());
        [self.avx2._mm256_srlv_epi64(low, bits), self.avx2._mm256_srlv_epi64(high, bits)]
    }

    #[inline(always)]
    fn to_next_lane(self, [low, high]: Pair) -> Pair {
        let low = self.avx2._mm256_permute4x64_epi64::<0b10_01_00_11>(low);
        let high = self.avx2._mm256_permute4x64_epi64::<0b10_01_00_11>(high);
        [
            self.avx2._mm256_blend_epi32::<0b0000_0011>(low, self.avx._mm256_setzero_si256()),
            self.avx2._mm256_blend_epi32::<0b0000_0011>(high, low),
        ]
    }

    #[inline(always)]
    fn to_previous_lane(self, [low, high]: Pair) -> Pair {
        let low = self.avx2._mm256_permute4x64_epi64::<0b00_11_10_01>(low);
        let high = self.avx2._mm256_permute4x64_epi64::<0b00_11_10_01>(high);
        [
            self.avx2._mm256_blend_epi32::<0b1100_0000>(low, high),
            self.avx2._mm256_blend_epi32::<0b1100_0000>(high, self.avx._mm256_setzero_si256()),
        ]
    }

    #[inline(always)]
    fn nonzero_lanes(self, [low, high]: Pair) -> u8 {
        let zero = self.avx._mm256_setzero_si256();
        let low = self.avx._mm256_movemask_pd(cast(self.avx2._mm256_cmpeq_epi64(low, zero)));
        let high = self.avx._mm256_movemask_pd(cast(self.avx2._mm256_cmpeq_epi64(high, zero)));
        !(high << 4 | low) as u8
    }

    #[inline(always)]
    fn equal_bytes(self, bytes: &[u8; 64], byte: u8) -> u64 {
        let byte = cast([byte; 32]);
        let [low, high]: Pair = cast(*bytes);
        join_byte_masks(
            self,
            self.avx2._mm256_cmpeq_epi8(low, byte),
            self.avx2._mm256_cmpeq_epi8(high, byte),
        )
    }

    #[inline(always)]
    fn raise(self, values: &mut [u16; 64], mask: u64, floor: u16) {
        let (lane_bits, floor) = (cast(LANE_BITS), cast([floor; 16]));
        for (quarter, values) in values.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            let bits = cast([(mask >> (16 * quarter)) as u16; 16]);
            let bits = self.avx2._mm256_and_si256(bits, lane_bits);
            let selected = self.avx2._mm256_cmpeq_epi16(bits, lane_bits);
            let floor = self.avx2._mm256_and_si256(selected, floor);
            *values = cast(self.avx2._mm256_max_epu16(cast(*values), floor));
        }
    }

    #[inline(always)]
    fn at_most(self, values: &[u16; 64], mask: u64, limit: u16) -> u64 {
        let limit = cast([limit; 16]);
        let mut low: [__m256i; 4] = cast(*values);
        for quarter in &mut low {
            let capped = self.avx2._mm256_min_epu16(*quarter, limit);
            *quarter = self.avx2._mm256_cmpeq_epi16(capped, *quarter);
        }
        // Packing works within 128-bit halves; the permutation restores the order.
        let first = self.avx2._mm256_packs_epi16(low[0], low[1]);
        let second = self.avx2._mm256_packs_epi16(low[2], low[3]);
        mask & join_byte_masks(
            self,
            self.avx2._mm256_permute4x64_epi64::<0b11_01_10_00>(first),
            self.avx2._mm256_permute4x64_epi64::<0b11_01_10_00>(second),
        )
    }
}

#[inline(always)]
fn join_byte_masks(simd: V3, low: __m256i, high: __m256i) -> u64 {
    let low = simd.avx2._mm256_movemask_epi8(low) as u32;
    let high = simd.avx2._mm256_movemask_epi8(high) as u32;
    u64::from(high) << 32 | u64::from(low)
}
