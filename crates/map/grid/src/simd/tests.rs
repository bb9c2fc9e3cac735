//! Every level against a definition that works one lane at a time.

use std::array::from_fn;

use proptest::array::uniform;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::rows::{RowSimd, SIDE};
use super::{LANES, Lane, Portable, Simd, SimdLevel, cast};

fn check_words<S: Simd>(simd: S, a: [u64; LANES], b: [u64; LANES], bits: u32) {
    let (x, y) = (simd.load(a), simd.load(b));
    let lane = |at: usize| a.get(at).copied().unwrap_or(0);
    assert_eq!(*S::words(&simd.and(x, y)), from_fn(|at| a[at] & b[at]));
    assert_eq!(*S::words(&simd.and_not(x, y)), from_fn(|at| a[at] & !b[at]));
    assert_eq!(*S::words(&simd.or(x, y)), from_fn(|at| a[at] | b[at]));
    assert_eq!(*S::words(&simd.xor(x, y)), from_fn(|at| a[at] ^ b[at]));
    let (c, z) = (b.map(u64::swap_bytes), simd.load(b.map(u64::swap_bytes)));
    assert_eq!(*S::words(&simd.or_or(x, y, z)), from_fn(|at| a[at] | b[at] | c[at]));
    assert_eq!(*S::words(&simd.or_and(x, y, z)), from_fn(|at| (a[at] | b[at]) & c[at]));
    assert_eq!(*S::words(&simd.select(z, x, y)), from_fn(|at| a[at] & c[at] | b[at] & !c[at]));
    assert_eq!(*S::words(&simd.shl(x, bits)), a.map(|word| word << bits));
    assert_eq!(*S::words(&simd.shr(x, bits)), a.map(|word| word >> bits));
    assert_eq!(*S::words(&simd.to_next_lane(x)), from_fn(|at| lane(at.wrapping_sub(1))));
    assert_eq!(*S::words(&simd.to_previous_lane(x)), from_fn(|at| lane(at + 1)));
    let next = from_fn(|at| a[at] << 32 | lane(at.wrapping_sub(1)) >> 32);
    assert_eq!(*S::words(&simd.to_next_half_lane(x)), next);
    let previous = from_fn(|at| a[at] >> 32 | lane(at + 1) << 32);
    assert_eq!(*S::words(&simd.to_previous_half_lane(x)), previous);
    assert_eq!(u64::from(simd.nonzero_lanes(x)), mask_of(|at| lane(at) != 0));
}

/// `b` shares some lanes with `a`.
fn check_lanes<S: Simd>(simd: S, a: [u64; LANES], b: [u64; LANES]) {
    let numbers = |lane, words: [u64; LANES]| match lane {
        Lane::U16 => cast::<_, [u16; 32]>(words).map(u32::from).to_vec(),
        Lane::U32 => cast::<_, [u32; 16]>(words).to_vec(),
    };
    for (lane, most, full) in [(Lane::U16, 0xFFFF, 0xFFFF), (Lane::U32, u32::MAX >> 2, u32::MAX)] {
        let least = numbers(lane, a).into_iter().zip(numbers(lane, b)).map(|(a, b)| a.min(b));
        assert!(
            least.eq(numbers(lane, *S::words(&simd.min_lanes(lane, simd.load(a), simd.load(b)))))
        );
        let [a, b] = [a, b].map(|words| words.map(|word| word & (u64::from(most) * lane.ones())));
        let (x, y, read) = (simd.load(a), simd.load(b), |it| numbers(lane, *S::words(&it)));
        let each = |operation: &dyn Fn(u32, u32) -> u32| -> Vec<_> {
            numbers(lane, a).iter().zip(numbers(lane, b)).map(|(&a, b)| operation(a, b)).collect()
        };
        assert_eq!(read(simd.splat(lane, 777)), each(&|_, _| 777));
        assert_eq!(read(simd.add_lanes(lane, x, y)), each(&|a, b| (a + b).min(full)));
        let apart = |a: u32, b: u32| (a.wrapping_sub(b) & full).min(b.wrapping_sub(a) & full);
        assert_eq!(read(simd.apart_lanes(lane, x, y)), each(&apart));
        assert_eq!(read(simd.equal_lanes(lane, x, y)), each(&|a, b| if a == b { full } else { 0 }));
        assert_eq!(Some(simd.least_lane(lane, y)), numbers(lane, b).into_iter().min());
        assert_eq!(simd.nonzero_bytes(x), mask_of(|at| cast::<_, [u8; 64]>(a)[at] != 0));
    }
}

fn check_rows<S: RowSimd>(simd: S, tile: [[u16; SIDE]; SIDE], values: [u32; SIDE], base: u32) {
    let ([a, b, ..], rows) = (tile, tile.map(|row| simd.row(row)));
    let ([x, y, ..], mut columns) = (rows, rows);
    let each = |operation: fn(u16, u16) -> u16| from_fn(|at| operation(a[at], b[at]));
    assert_eq!(simd.numbers(simd.add_rows(x, y)), each(u16::saturating_add));
    assert_eq!(simd.numbers(simd.multiply_rows(x, y)), each(u16::wrapping_mul));
    assert_eq!(simd.numbers(simd.min_rows(x, y)), each(u16::min));
    assert_eq!(simd.numbers(simd.max_rows(x, y)), each(u16::max));
    assert_eq!(simd.numbers(simd.xor_rows(x, y)), each(|a, b| a ^ b));
    assert_eq!(simd.numbers(simd.equal_rows(x, y)), each(|a, b| if a == b { !0 } else { 0 }));
    let lane = |at: usize| a.get(at).copied().unwrap_or(u16::MAX);
    let beside = from_fn(|at| lane(at.wrapping_sub(1)).min(lane(at + 1)));
    assert_eq!(simd.numbers(simd.least_beside(x)), beside);
    assert_eq!(Some(simd.least(x)), a.into_iter().min().map(u32::from));
    assert_eq!((simd.is_zero(x), simd.is_zero(simd.xor_rows(x, x))), (a == [0; SIDE], true));
    assert_eq!(simd.numbers(simd.row_of_bytes(&a.map(|it| it as u8))), a.map(|it| it & 0xFF));
    simd.transpose(&rows, &mut columns);
    assert_eq!(columns.map(|it| simd.numbers(it)), from_fn(|at| tile.map(|row| row[at])));

    let above = values.map(|value| value.saturating_sub(base).min(0xFFFF) as u16);
    assert_eq!(simd.numbers(simd.row_above(&values, base)), above);
    let mut lowered = values;
    simd.lower_to_row(&mut lowered, base, x);
    let new = a.map(|above| if above == u16::MAX { u32::MAX } else { base + u32::from(above) });
    assert_eq!(lowered, from_fn(|at| values[at].min(new[at])));
}

fn mask_of(test: impl Fn(usize) -> bool) -> u64 {
    (0..64).filter(|&at| test(at)).map(|at| 1 << at).sum()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn word_operations(
        a in uniform(prop_oneof![Just(0), any::<u64>()]),
        b in uniform(any::<u64>()),
        bits in 0..64u32,
    ) {
        for level in SimdLevel::available() {
            crate::dispatch!(level, simd => check_words(simd, a, b, bits));
            let mixed = from_fn(|at| a[at] & u64::from(u32::MAX) | b[at] << 32);
            crate::dispatch!(level, simd => check_lanes(simd, a, b));
            crate::dispatch!(level, simd => check_lanes(simd, a, mixed));
        }
    }

    #[test]
    fn row_operations(
        numbers in prop::collection::vec(any::<u16>(), SIDE * SIDE),
        values in uniform(prop_oneof![Just(u32::MAX), 0..200_000u32]),
        base in 0..100_000u32,
    ) {
        // A quarter of the numbers are `u16::MAX`.
        let number = |at: usize| if numbers[at].is_multiple_of(4) { u16::MAX } else { numbers[at] };
        let tile = from_fn(|row| from_fn(|col| number(row * SIDE + col)));
        check_rows(Portable, tile, values, base);
        if let Some(simd) = SimdLevel::best().bit_instructions() {
            check_rows(simd, tile, values, base);
        }
    }

    #[test]
    fn byte_comparison(bytes in uniform(0x7E..0x82u8), byte in 0x7E..0x82u8) {
        for level in SimdLevel::available() {
            let equal = crate::dispatch!(level, simd => simd.equal_bytes(&bytes, byte));
            assert_eq!(equal, mask_of(|at| bytes[at] == byte));
        }
    }
}

#[test]
fn levels_are_read_by_name() {
    for level in SimdLevel::available() {
        assert_eq!(level.name().parse(), Ok(level));
    }
    assert_eq!("auto".parse(), Ok(SimdLevel::best()));
    assert!("mmx".parse::<SimdLevel>().unwrap_err().to_string().contains("portable"));
}
