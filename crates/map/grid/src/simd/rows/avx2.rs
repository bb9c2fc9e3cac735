//! AVX2: a row is one register.

use std::arch::x86_64::{__m128i, __m256i};

use pulp::bytemuck::cast_ref;
use pulp::cast;
use pulp::x86::V3;

use super::wide::Halves;
use super::{RowSimd, SIDE, Wide};

impl RowSimd for V3 {
    type Row = __m256i;
    const MAX: u32 = u16::MAX as u32;

    #[inline(always)]
    fn wide(self) -> impl RowSimd {
        Wide(self)
    }

    #[inline(always)]
    fn filled(self, number: u32) -> __m256i {
        cast([number as u16; SIDE])
    }

    #[inline(always)]
    fn row(self, numbers: [u16; SIDE]) -> __m256i {
        cast(numbers)
    }

    #[inline(always)]
    fn numbers(self, row: __m256i) -> [u16; SIDE] {
        cast(row)
    }

    #[inline(always)]
    fn row_of_bytes(self, bytes: &[u8; SIDE]) -> __m256i {
        self.avx2._mm256_cvtepu8_epi16(cast(*bytes))
    }

    #[inline(always)]
    fn row_above(self, values: &[u32; SIDE], base: u32) -> __m256i {
        let (avx2, mut halves) = (self.avx2, cast::<_, [__m256i; 2]>(*values));
        let (base, top) = (cast([base; 8]), cast([base + u32::from(u16::MAX); 8]));
        for half in &mut halves {
            *half = avx2._mm256_sub_epi32(avx2._mm256_min_epu32(*half, top), base);
        }
        // Packing turns a negative difference into 0.
        let packed = avx2._mm256_packus_epi32(halves[0], halves[1]);
        avx2._mm256_permute4x64_epi64::<0b11_01_10_00>(packed)
    }

    #[inline(always)]
    fn lower_to_row(self, values: &mut [u32; SIDE], base: u32, row: __m256i) {
        let (avx2, mut halves) = (self.avx2, cast::<_, [__m256i; 2]>(*values));
        // Widen `u16::MAX` to `u32::MAX`, and cap it so that adding the base gives that again. A
        // plain choice per lane would be compiled to a masked store, which is slow on AMD's CPUs.
        let row = avx2._mm256_permute4x64_epi64::<0b11_01_10_00>(row);
        let high = self.equal_rows(row, cast([u16::MAX; SIDE]));
        let wide = [avx2._mm256_unpacklo_epi16(row, high), avx2._mm256_unpackhi_epi16(row, high)];
        for (half, above) in halves.iter_mut().zip(wide) {
            let above = avx2._mm256_min_epu32(above, cast([!base; 8]));
            *half = avx2._mm256_min_epu32(*half, avx2._mm256_add_epi32(above, cast([base; 8])));
        }
        *values = cast(halves);
    }

    #[inline(always)]
    fn add_rows(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_adds_epu16(a, b)
    }

    #[inline(always)]
    fn multiply_rows(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_mullo_epi16(a, b)
    }

    #[inline(always)]
    fn min_rows(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_min_epu16(a, b)
    }

    #[inline(always)]
    fn max_rows(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_max_epu16(a, b)
    }

    #[inline(always)]
    fn xor_rows(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_xor_si256(a, b)
    }

    #[inline(always)]
    fn equal_rows(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_cmpeq_epi16(a, b)
    }

    #[inline(always)]
    fn least_beside(self, row: __m256i) -> __m256i {
        // AVX2 shifts within halves, so each half is first set beside its neighbour.
        let (avx2, max) = (self.avx2, cast([u16::MAX; SIDE]));
        let swapped = avx2._mm256_permute2x128_si256::<1>(row, row);
        let before = avx2._mm256_blend_epi32::<0x0F>(swapped, max);
        let after = avx2._mm256_blend_epi32::<0xF0>(swapped, max);
        let left = avx2._mm256_alignr_epi8::<14>(row, before);
        self.min_rows(left, avx2._mm256_alignr_epi8::<2>(after, row))
    }

    #[inline(always)]
    fn least(self, row: __m256i) -> u32 {
        let [low, high]: [__m128i; 2] = cast(row);
        let least = self.sse4_1._mm_minpos_epu16(self.sse4_1._mm_min_epu16(low, high));
        self.sse2._mm_cvtsi128_si32(least) as u32 & 0xFFFF
    }

    #[inline(always)]
    fn is_zero(self, row: __m256i) -> bool {
        self.avx._mm256_testz_si256(row, row) == 1
    }

    #[inline(always)]
    fn transpose(self, rows: &[__m256i; SIDE], columns: &mut [__m256i; SIDE]) {
        let (avx2, halves) = (self.avx2, cast_ref::<_, [[__m128i; 2]; SIDE]>(rows));
        for half in 0..2 {
            // A register holds half a row from the top and the same half from the bottom, so two
            // squares of 8 x 8 are transposed at once. Interleaving three times does that.
            let mut square = [rows[0]; 8];
            for at in 0..8 {
                square[at] = self.avx._mm256_set_m128i(halves[at + 8][half], halves[at][half]);
            }
            for _ in 0..3 {
                let old = square;
                for at in 0..4 {
                    square[2 * at] = avx2._mm256_unpacklo_epi16(old[at], old[at + 4]);
                    square[2 * at + 1] = avx2._mm256_unpackhi_epi16(old[at], old[at + 4]);
                }
            }
            columns[8 * half..][..8].copy_from_slice(&square);
        }
    }
}

impl Halves for V3 {
    type Half = __m256i;

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_add_epi32(a, b)
    }

    #[inline(always)]
    fn min(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_min_epu32(a, b)
    }

    #[inline(always)]
    fn max(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_max_epu32(a, b)
    }

    #[inline(always)]
    fn straddling(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        let middle = self.avx2._mm256_permute2x128_si256::<0x21>(a, b);
        [
            self.avx2._mm256_alignr_epi8::<12>(b, middle),
            self.avx2._mm256_alignr_epi8::<4>(middle, a),
        ]
    }

    #[inline(always)]
    fn transposed(self, mut square: [__m256i; 8]) -> [__m256i; 8] {
        // Swap the top right quarter with the bottom left one. Interleaving twice then transposes
        // each quarter in its place.
        let (avx2, old) = (self.avx2, square);
        for row in 0..4 {
            square[row] = avx2._mm256_permute2x128_si256::<0x20>(old[row], old[row + 4]);
            square[row + 4] = avx2._mm256_permute2x128_si256::<0x31>(old[row], old[row + 4]);
        }
        for _ in 0..2 {
            let old = square;
            for (from, to) in [(0, 0), (1, 2), (4, 4), (5, 6)] {
                square[to] = avx2._mm256_unpacklo_epi32(old[from], old[from + 2]);
                square[to + 1] = avx2._mm256_unpackhi_epi32(old[from], old[from + 2]);
            }
        }
        square
    }
}
