//! AVX2: a vector is two registers.

use std::arch::x86_64::{__m128i, __m256i};

use pulp::bytemuck::{cast_mut, cast_ref};
use pulp::cast;
use pulp::x86::V3;

use super::{LANES, Lane, Simd};

type Pair = [__m256i; 2];

impl Simd for V3 {
    type Vector = Pair;

    #[inline(always)]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.vectorize(kernel)
    }

    #[inline(always)]
    fn load(self, words: [u64; LANES]) -> Pair {
        cast(words)
    }

    #[inline(always)]
    fn words(vector: &Pair) -> &[u64; LANES] {
        cast_ref(vector)
    }

    #[inline(always)]
    fn words_mut(vector: &mut Pair) -> &mut [u64; LANES] {
        cast_mut(vector)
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
    fn to_next_half_lane(self, [low, high]: Pair) -> Pair {
        let order = cast([7, 0, 1, 2, 3, 4, 5, 6]);
        let low = self.avx2._mm256_permutevar8x32_epi32(low, order);
        let high = self.avx2._mm256_permutevar8x32_epi32(high, order);
        [
            self.avx2._mm256_blend_epi32::<1>(low, self.avx._mm256_setzero_si256()),
            self.avx2._mm256_blend_epi32::<1>(high, low),
        ]
    }

    #[inline(always)]
    fn to_previous_half_lane(self, [low, high]: Pair) -> Pair {
        let order = cast([1, 2, 3, 4, 5, 6, 7, 0]);
        let low = self.avx2._mm256_permutevar8x32_epi32(low, order);
        let high = self.avx2._mm256_permutevar8x32_epi32(high, order);
        [
            self.avx2._mm256_blend_epi32::<0x80>(low, high),
            self.avx2._mm256_blend_epi32::<0x80>(high, self.avx._mm256_setzero_si256()),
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
        let low = self.avx2._mm256_movemask_epi8(self.avx2._mm256_cmpeq_epi8(low, byte));
        let high = self.avx2._mm256_movemask_epi8(self.avx2._mm256_cmpeq_epi8(high, byte));
        u64::from(high as u32) << 32 | u64::from(low as u32)
    }

    #[inline(always)]
    fn add_lanes(self, lane: Lane, a: Pair, b: Pair) -> Pair {
        match lane {
            Lane::U16 => {
                [self.avx2._mm256_adds_epu16(a[0], b[0]), self.avx2._mm256_adds_epu16(a[1], b[1])]
            }
            Lane::U32 => {
                [self.avx2._mm256_add_epi32(a[0], b[0]), self.avx2._mm256_add_epi32(a[1], b[1])]
            }
        }
    }

    #[inline(always)]
    fn apart_lanes(self, lane: Lane, a: Pair, b: Pair) -> Pair {
        match lane {
            Lane::U16 => [
                self.avx2._mm256_abs_epi16(self.avx2._mm256_sub_epi16(a[0], b[0])),
                self.avx2._mm256_abs_epi16(self.avx2._mm256_sub_epi16(a[1], b[1])),
            ],
            Lane::U32 => [
                self.avx2._mm256_abs_epi32(self.avx2._mm256_sub_epi32(a[0], b[0])),
                self.avx2._mm256_abs_epi32(self.avx2._mm256_sub_epi32(a[1], b[1])),
            ],
        }
    }

    #[inline(always)]
    fn min_lanes(self, lane: Lane, a: Pair, b: Pair) -> Pair {
        match lane {
            Lane::U16 => {
                [self.avx2._mm256_min_epu16(a[0], b[0]), self.avx2._mm256_min_epu16(a[1], b[1])]
            }
            Lane::U32 => {
                [self.avx2._mm256_min_epu32(a[0], b[0]), self.avx2._mm256_min_epu32(a[1], b[1])]
            }
        }
    }

    #[inline(always)]
    fn equal_lanes(self, lane: Lane, a: Pair, b: Pair) -> Pair {
        match lane {
            Lane::U16 => {
                [self.avx2._mm256_cmpeq_epi16(a[0], b[0]), self.avx2._mm256_cmpeq_epi16(a[1], b[1])]
            }
            Lane::U32 => {
                [self.avx2._mm256_cmpeq_epi32(a[0], b[0]), self.avx2._mm256_cmpeq_epi32(a[1], b[1])]
            }
        }
    }

    #[inline(always)]
    fn least_lane(self, lane: Lane, [low, high]: Pair) -> u32 {
        let [low, high]: [__m128i; 2] = cast(self.min_lanes(lane, [low; 2], [high; 2])[0]);
        match lane {
            Lane::U16 => {
                let least = self.sse4_1._mm_minpos_epu16(self.sse4_1._mm_min_epu16(low, high));
                self.sse2._mm_cvtsi128_si32(least) as u32 & 0xFFFF
            }
            Lane::U32 => {
                let [a, b, c, d]: [u32; 4] = cast(self.sse4_1._mm_min_epu32(low, high));
                a.min(b).min(c.min(d))
            }
        }
    }
}
