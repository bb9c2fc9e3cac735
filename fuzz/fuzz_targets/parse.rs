//! Any bytes are refused, or give an input that reads back and that `tuned` solves as `naive` does.

#![no_main]

use gridbench_problems::{Bucket, Problem, Taxi, Treasure};

fn check<P: Problem>(bytes: &[u8]) {
    if let Ok(input) = P::read(bytes) {
        assert_eq!(input.to_string().parse().as_ref(), Ok(&input));
        assert_eq!(P::VARIANTS[0].solve(&input), Some(input.solve()));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check::<Treasure>(bytes);
    check::<Taxi>(bytes);
    check::<Bucket>(bytes);
});
