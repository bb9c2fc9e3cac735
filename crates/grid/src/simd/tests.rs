//! Every level against a definition that works one lane at a time.

use std::array::from_fn;

use proptest::array::uniform;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{LANES, Simd, SimdLevel};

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
