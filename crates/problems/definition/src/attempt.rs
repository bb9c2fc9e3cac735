//! A run of a variant that may panic, or take far longer than its estimate.
//!
//! A stoppable variant watches its deadline. For the others, a thread cannot be ended. So a
//! doubtful run goes to a thread of its own, and if it overruns, it is left behind there, and the
//! variant is spared every input of that size or more. Whether it hangs is for [`hang`] to say.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::Ordering;
use std::sync::{Once, mpsc};
use std::time::{Duration, Instant};

use gridbench_core::{SimdLevel, deadline};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{AnyAnswer, AnyInput, AnyVariant, hang, patience};

/// On a map this small, even a quadratic variant soon ends, so a declared cost is believed.
const SMALL_CELLS: usize = 1 << 14;
/// Estimates are rough, so a run may take this many times the patience.
const STOPPED_AFTER: u32 = 4;
/// What judges give, so that a recursive solver works here too.
pub const STACK_BYTES: usize = 1 << 28;

/// How a run of a variant ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Attempt {
    /// It gave this, in this time.
    Answered(AnyAnswer, Duration),
    /// It does not take the input.
    NotApplicable,
    /// It panicked, with this message.
    Panicked(String),
    /// It was given up after this long.
    Overran(Duration),
}

thread_local! {
    /// Where this thread's doubtful runs go.
    static WORKERS: RefCell<Option<ThreadPool>> = const { RefCell::new(None) };
    /// Set during a run, whose panic is a result and is not printed.
    static IS_ATTEMPT: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: Cell<Option<String>> = const { Cell::new(None) };
}

/// New threads for a solver that may be left running: as many as the current pool has.
pub fn solver_pool() -> ThreadPool {
    let pool = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
    pool.stack_size(STACK_BYTES).build().expect("a thread can be started")
}

impl AnyVariant {
    /// Whether its estimate for `input` could be wrong by more than anyone would wait.
    pub fn may_overrun(&self, input: &AnyInput) -> bool {
        self.is_stoppable || !self.declares_cost() || input.size().cells() > SMALL_CELLS
    }

    /// One run, which is given up at its [limit](patience::limit).
    pub fn attempt(&'static self, input: &AnyInput, level: SimdLevel) -> Attempt {
        self.attempt_if_quick(Duration::MAX, input, level)
    }

    /// As [`attempt`](Self::attempt), for a run that is wanted only within about `patience`. A
    /// stoppable variant is stopped soon after that.
    pub fn attempt_if_quick(
        &'static self,
        patience: Duration,
        input: &AnyInput,
        level: SimdLevel,
    ) -> Attempt {
        if !self.may_overrun(input) {
            return self.catch_panic(input, level, None);
        }
        let estimate = self.likely_time(input);
        if !self.is_stoppable {
            return self.attempt_apart(estimate, input, level);
        }
        let limit = patience::limit(estimate).min(patience.saturating_mul(STOPPED_AFTER));
        let outer = deadline::replace(Some(Instant::now() + limit));
        let attempt = self.catch_panic(input, level, Some(estimate));
        deadline::replace(outer);
        attempt
    }

    /// One run on a thread of its own, where it is left if it takes far longer than `estimate`.
    pub(crate) fn attempt_apart(
        &'static self,
        estimate: Duration,
        input: &AnyInput,
        level: SimdLevel,
    ) -> Attempt {
        let (workers, limit) =
            (WORKERS.take().unwrap_or_else(solver_pool), patience::limit(estimate));
        let ((sender, receiver), own) = (mpsc::sync_channel(1), input.clone());
        // Nobody listens any more if the run was given up.
        workers.spawn(move || drop(sender.send(self.catch_panic(&own, level, Some(estimate)))));
        let Ok(attempt) = receiver.recv_timeout(limit) else {
            self.overran_at.fetch_min(input.size().cells(), Ordering::Relaxed);
            return Attempt::Overran(limit);
        };
        WORKERS.set(Some(workers));
        attempt
    }

    fn catch_panic(
        &'static self,
        input: &AnyInput,
        level: SimdLevel,
        estimate: Option<Duration>,
    ) -> Attempt {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let usual = panic::take_hook();
            panic::set_hook(Box::new(move |info| match IS_ATTEMPT.get() {
                true => LAST_PANIC.set(Some(info.to_string().replace('\n', " "))),
                false => usual(info),
            }));
        });
        let (outer, start) = (IS_ATTEMPT.replace(true), Instant::now());
        let solve = || panic::catch_unwind(AssertUnwindSafe(|| self.solve(input, level)));
        let result = hang::watched(self, input, estimate, solve);
        IS_ATTEMPT.set(outer);
        match result {
            Ok(Some(answer)) => Attempt::Answered(answer, start.elapsed()),
            Ok(None) => Attempt::NotApplicable,
            Err(cause) if cause.is::<deadline::Passed>() => Attempt::Overran(start.elapsed()),
            Err(_) => Attempt::Panicked(LAST_PANIC.take().unwrap_or_else(|| "panicked".to_owned())),
        }
    }
}
