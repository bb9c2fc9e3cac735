//! The level that runs anywhere: a vector is four of the 128-bit registers that SSE2 and NEON have.
//!
//! Plain arrays would not do: the compiler takes them apart into single words at the first move
//! between lanes, and never puts them together again.

use std::array::from_fn;

pub(super) use self::pair::bytemuck;
use self::pair::bytemuck::{cast, cast_mut, cast_ref};
use self::pair::{Pair, between, shl, shr};
use super::{LANES, Lane, Simd};

/// The vectors that every CPU of the target has.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

type Pairs = [Pair; LANES / 2];

impl Simd for Portable {
    type Vector = Pairs;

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
        each(a, b, pair::and)
    }

    #[inline(always)]
    fn and_not(self, a: Pairs, b: Pairs) -> Pairs {
        each(a, b, pair::and_not)
    }

    #[inline(always)]
    fn or(self, a: Pairs, b: Pairs) -> Pairs {
        each(a, b, pair::or)
    }

    #[inline(always)]
    fn xor(self, a: Pairs, b: Pairs) -> Pairs {
        each(a, b, pair::xor)
    }

    #[inline(always)]
    fn shl(self, [a, b, c, d]: Pairs, bits: u32) -> Pairs {
        [shl(a, bits), shl(b, bits), shl(c, bits), shl(d, bits)]
    }

    #[inline(always)]
    fn shr(self, [a, b, c, d]: Pairs, bits: u32) -> Pairs {
        [shr(a, bits), shr(b, bits), shr(c, bits), shr(d, bits)]
    }

    #[inline(always)]
    fn to_next_lane(self, [a, b, c, d]: Pairs) -> Pairs {
        [between(cast([0u64; 2]), a), between(a, b), between(b, c), between(c, d)]
    }

    #[inline(always)]
    fn to_previous_lane(self, [a, b, c, d]: Pairs) -> Pairs {
        [between(a, b), between(b, c), between(c, d), between(d, cast([0u64; 2]))]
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

    #[inline(always)]
    fn add_lanes(self, lane: Lane, a: Pairs, b: Pairs) -> Pairs {
        match lane {
            Lane::U16 => each(a, b, pair::add_16),
            Lane::U32 => each(a, b, pair::add_32),
        }
    }

    #[inline(always)]
    fn apart_lanes(self, lane: Lane, a: Pairs, b: Pairs) -> Pairs {
        match lane {
            Lane::U16 => each(a, b, pair::apart_16),
            Lane::U32 => each(a, b, pair::apart_32),
        }
    }

    #[inline(always)]
    fn min_lanes(self, lane: Lane, a: Pairs, b: Pairs) -> Pairs {
        match lane {
            Lane::U16 => each(a, b, pair::min_16),
            Lane::U32 => each(a, b, pair::min_32),
        }
    }

    #[inline(always)]
    fn equal_lanes(self, lane: Lane, a: Pairs, b: Pairs) -> Pairs {
        match lane {
            Lane::U16 => each(a, b, pair::equal_16),
            Lane::U32 => each(a, b, pair::equal_32),
        }
    }

    #[inline(always)]
    fn least_lane(self, lane: Lane, [a, b, c, d]: Pairs) -> u32 {
        let [low, high, ..] = self.min_lanes(lane, [a, b, a, b], [c, d, c, d]);
        let least = self.min_lanes(lane, [low; 4], [high; 4])[0];
        match lane {
            Lane::U16 => cast::<_, [u16; 8]>(least).into_iter().fold(u16::MAX, u16::min).into(),
            Lane::U32 => cast::<_, [u32; 4]>(least).into_iter().fold(u32::MAX, u32::min),
        }
    }
}

#[inline(always)]
fn each(a: Pairs, b: Pairs, operation: impl Fn(Pair, Pair) -> Pair) -> Pairs {
    [operation(a[0], b[0]), operation(a[1], b[1]), operation(a[2], b[2]), operation(a[3], b[3])]
}

/// Defines each operation on a `Pair` as one expression.
macro_rules! operations {
    ($($name:ident($a:ident, $b:ident: $type:ty) = $body:expr;)+) => {$(
        #[inline(always)]
        pub fn $name($a: Pair, $b: $type) -> Pair {
            $body
        }
    )+};
}

/// Two words in a register. `between` gives the second word of one pair and the first of another.
#[cfg(target_arch = "x86_64")]
pub(super) mod pair {
    pub use pulp::bytemuck;
    use pulp::cast;
    use pulp::core_arch::x86::Sse2;

    pub type Pair = std::arch::x86_64::__m128i;

    /// SSE2 compares only signed numbers. Flipping these makes unsigned ones order the same.
    const TOP_BITS: [u32; 4] = [1 << 31; 4];

    /// The SSE2 token. Its feature test is decided at compile time, and costs nothing.
    #[inline(always)]
    fn sse2() -> Sse2 {
        Sse2::try_new().expect("every x86-64 CPU has SSE2")
    }

    operations! {
        and(a, b: Pair) = sse2()._mm_and_si128(a, b);
        and_not(a, b: Pair) = sse2()._mm_andnot_si128(b, a);
        or(a, b: Pair) = sse2()._mm_or_si128(a, b);
        xor(a, b: Pair) = sse2()._mm_xor_si128(a, b);
        shl(a, bits: u32) = sse2()._mm_sll_epi64(a, cast([u64::from(bits), 0]));
        shr(a, bits: u32) = sse2()._mm_srl_epi64(a, cast([u64::from(bits), 0]));
        between(a, b: Pair) = cast(sse2()._mm_shuffle_pd::<1>(cast(a), cast(b)));
        add_16(a, b: Pair) = sse2()._mm_adds_epu16(a, b);
        add_32(a, b: Pair) = sse2()._mm_add_epi32(a, b);
        apart_16(a, b: Pair) = min_16(sse2()._mm_sub_epi16(a, b), sse2()._mm_sub_epi16(b, a));
        apart_32(a, b: Pair) = sse2()._mm_sub_epi32(xor(xor(a, b), min_32(a, b)), min_32(a, b));
        min_16(a, b: Pair) = sse2()._mm_sub_epi16(a, sse2()._mm_subs_epu16(a, b));
        is_greater(a, b: Pair) = sse2()._mm_cmpgt_epi32(xor(a, cast(TOP_BITS)), xor(b, cast(TOP_BITS)));
        min_32(a, b: Pair) = xor(a, and(xor(a, b), is_greater(a, b)));
        equal_16(a, b: Pair) = sse2()._mm_cmpeq_epi16(a, b);
        equal_32(a, b: Pair) = sse2()._mm_cmpeq_epi32(a, b);
        max_16(a, b: Pair) = sse2()._mm_add_epi16(b, sse2()._mm_subs_epu16(a, b));
        multiply_16(a, b: Pair) = sse2()._mm_mullo_epi16(a, b);
        zip_low_16(a, b: Pair) = sse2()._mm_unpacklo_epi16(a, b);
        zip_high_16(a, b: Pair) = sse2()._mm_unpackhi_epi16(a, b);
    }
}

/// The same for other CPUs, through the crate `wide`. An x86-64 build does not need that crate.
#[cfg(not(target_arch = "x86_64"))]
pub(super) mod pair {
    use wide::bytemuck::cast;
    pub use wide::{bytemuck, u64x2 as Pair};
    use wide::{i16x8, i32x4, u16x8, u32x4};

    operations! {
        and(a, b: Pair) = a & b;
        and_not(a, b: Pair) = a & !b;
        or(a, b: Pair) = a | b;
        xor(a, b: Pair) = a ^ b;
        shl(a, bits: u32) = a << bits;
        shr(a, bits: u32) = a >> bits;
        between(a, b: Pair) = Pair::from_array([a.to_array()[1], b.to_array()[0]]);
        add_16(a, b: Pair) = cast(cast::<_, u16x8>(a).saturating_add(cast(b)));
        add_32(a, b: Pair) = cast(cast::<_, u32x4>(a) + cast::<_, u32x4>(b));
        apart_16(a, b: Pair) = cast((cast::<_, i16x8>(a) - cast::<_, i16x8>(b)).abs());
        apart_32(a, b: Pair) = cast((cast::<_, i32x4>(a) - cast::<_, i32x4>(b)).abs());
        min_16(a, b: Pair) = cast(cast::<_, u16x8>(a).min(cast(b)));
        min_32(a, b: Pair) = cast(cast::<_, u32x4>(a).min(cast(b)));
        equal_16(a, b: Pair) = cast(cast::<_, u16x8>(a).simd_eq(cast::<_, u16x8>(b)));
        equal_32(a, b: Pair) = cast(cast::<_, u32x4>(a).simd_eq(cast::<_, u32x4>(b)));
        max_16(a, b: Pair) = cast(cast::<_, u16x8>(a).max(cast(b)));
        multiply_16(a, b: Pair) = cast(cast::<_, u16x8>(a) * cast::<_, u16x8>(b));
        zip_low_16(a, b: Pair) = cast(cast::<_, u16x8>(a).interleave_low(cast(b)));
        zip_high_16(a, b: Pair) = cast(cast::<_, u16x8>(a).interleave_high(cast(b)));
    }
}
