//! Any bytes are refused, or give an input that reads back and that the default variant solves as
//! the oracle does.

#![no_main]

use gridbench_problems::SimdLevel;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for problem in gridbench_problems::all() {
        if let Ok(input) = problem.read(bytes) {
            assert_eq!(problem.read(input.to_string().as_bytes()).as_ref(), Ok(&input));
            let level = SimdLevel::best();
            assert_eq!(problem.oracle().solve(&input, level), Some(problem.solve(&input, level)));
        }
    }
});
