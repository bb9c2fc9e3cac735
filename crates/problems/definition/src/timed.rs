//! The loop that is on the clock. It knows its types, so that no look-up or conversion is timed.
//!
//! Each call includes the variant's test of whether it takes the input, and storing the answer.
//! That fixed cost shows for bucket's `formula`, and wherever a time is a few nanoseconds.

use std::hint::black_box;
use std::ops::Range;
use std::time::{Duration, Instant};

use crate::{AnyAnswer, AnyInput, Input, ToAnswer};

/// Answers a range of a pool some number of times over, and says how long that took. It is given a
/// place for each of the range's answers.
pub type Timed = Box<dyn FnMut(Range<usize>, u64, &mut [Option<AnyAnswer>]) -> Duration + Send>;

/// `solve` on the pool `inputs`.
pub fn function<I: Input, A: ToAnswer>(
    inputs: &[AnyInput],
    solve: impl Fn(&I) -> Option<A> + Send + 'static,
) -> Timed {
    let inputs: Vec<_> = inputs.iter().map(AnyInput::shared::<I>).collect();
    let mut typed: Vec<Option<A>> = inputs.iter().map(|_| None).collect();
    Box::new(move |range, passes, answers| {
        let (inputs, typed) = (&inputs[range.clone()], &mut typed[range]);
        let time = clock(&mut || {
            for _ in 0..passes {
                for (input, answer) in inputs.iter().zip(&mut *typed) {
                    *answer = black_box(solve(black_box(input)));
                }
            }
        });
        for (answer, typed) in answers.iter_mut().zip(typed) {
            *answer = typed.take().as_ref().map(A::to_answer);
        }
        time
    })
}

/// The time of `work`, which is also what callgrind counts.
pub fn clock(work: &mut dyn FnMut()) -> Duration {
    let start = Instant::now();
    on_the_clock(work);
    start.elapsed()
}

/// Callgrind counts what runs below this call, so counts and times cover the same work. It
/// finds the call by this name, in builds of older commits too.
#[inline(never)]
fn on_the_clock(work: &mut dyn FnMut()) {
    black_box(work)();
    // Without this the call would be a jump, and the function would be gone from the stack.
    black_box(0);
}
