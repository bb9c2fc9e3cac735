//! Every level against a definition that works one lane at a time.

use std::array::from_fn;

use proptest::array::uniform;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{LANES, Simd, SimdLevel};

fn check_words<S: Simd>(simd: S, a: [u64; LANES], b: [u64; LANES], bits: u32) {
    let (x, y) = (simd.load(a), simd.load(b));
    let lane = |at: usize| a.get(at).copied().unwrap_or(0);
    assert_eq!(simd.store(simd.and(x, y)), from_fn(|at| a[at] & b[at]));
    assert_eq!(simd.store(simd.and_not(x, y)), from_fn(|at| a[at] & !b[at]));
    assert_eq!(simd.store(simd.or(x, y)), from_fn(|at| a[at] | b[at]));
    assert_eq!(simd.store(simd.xor(x, y)), from_fn(|at| a[at] ^ b[at]));
    assert_eq!(simd.store(simd.shl(x, bits)), a.map(|word| word << bits));
    assert_eq!(simd.store(simd.shr(x, bits)), a.map(|word| word >> bits));
    assert_eq!(simd.store(simd.to_next_lane(x)), from_fn(|at| lane(at.wrapping_sub(1))));
    assert_eq!(simd.store(simd.to_previous_lane(x)), from_fn(|at| lane(at + 1)));
    assert_eq!(u64::from(simd.nonzero_lanes(x)), mask_of(|at| lane(at) != 0));
}

fn check_cells<S: Simd>(simd: S, values: [u16; 64], mask: u64, pick: usize) {
    let (value, selected) = (values[pick], |at: usize| mask >> at & 1 == 1);
    let bytes = values.map(|value| value as u8 & 0x83);
    assert_eq!(simd.equal_bytes(&bytes, bytes[pick]), mask_of(|at| bytes[at] == bytes[pick]));
    assert_eq!(simd.at_most(&values, mask, value), mask & mask_of(|at| values[at] <= value));
    let mut raised = values;
    simd.raise(&mut raised, mask, value);
    assert_eq!(raised, from_fn(|at| values[at].max(if selected(at) { value } else { 0 })));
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
    fn cell_operations(values in uniform(any::<u16>()), mask: u64, pick in 0..64usize) {
        for level in SimdLevel::available() {
            crate::dispatch!(level, simd => check_cells(simd, values, mask, pick));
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
