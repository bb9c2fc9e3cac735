//! Tells a variant that hangs from one that is only slow.
//!
//! A thread cannot be ended, and a hang may be on any thread. So each run stands in its thread's
//! slot, and a watchdog looks at the slots. When a run is far past its estimate, the watchdog times
//! the oracle on the same input. A busy machine or a hard input slows the oracle too, and a hang
//! does not.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use gridbench_core::SimdLevel;

use crate::{AnyInput, AnyVariant, Attempt, patience};

/// No shorter run is a hang.
const SHORTEST_HANG: Duration = Duration::from_secs(10);
/// A hang takes this many times the variant's estimate, which is good to an order of magnitude.
const TIMES_THE_ESTIMATE: u32 = 10;
/// It also takes this many times as long as the oracle, which is the plainest solver.
const TIMES_THE_ORACLE: u32 = 20;
/// The oracle cannot be timed against itself, so it gets this many times its estimate.
const TIMES_THE_ORACLES_ESTIMATE: u32 = 1000;
const TICK: Duration = Duration::from_millis(250);

/// A run that is not expected to end.
pub struct Hang {
    /// Who runs.
    pub variant: &'static AnyVariant,
    /// On what.
    pub input: AnyInput,
    /// For how long so far.
    pub time: Duration,
    /// The oracle's time on that input, unless it is the oracle that hangs.
    pub oracle_time: Option<Duration>,
}

struct Run {
    variant: &'static AnyVariant,
    input: AnyInput,
    /// A declared estimate is worked out only if the run gets old.
    estimate: Option<Duration>,
    /// Counted in the watchdog's ticks, so that a suspended process does not age.
    age: Duration,
    /// Set when the oracle is started, and filled when it has answered.
    oracle_time: Option<Arc<OnceLock<Duration>>>,
}

type Slot = Mutex<Option<Run>>;

static IS_WATCHING: AtomicBool = AtomicBool::new(false);
static SLOTS: Mutex<Vec<Weak<Slot>>> = Mutex::new(Vec::new());

thread_local! {
    static SLOT: Arc<Slot> = {
        let slot = Arc::default();
        lock(&SLOTS).push(Arc::downgrade(&slot));
        slot
    };
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts the watchdog, which hands the first hang to `report`. That should end the process.
pub fn watch(report: impl FnOnce(Hang) + Send + 'static) {
    IS_WATCHING.store(true, Relaxed);
    thread::spawn(move || {
        loop {
            thread::sleep(TICK);
            lock(&SLOTS).retain(|slot| slot.strong_count() > 0);
            let slots: Vec<_> = lock(&SLOTS).iter().filter_map(Weak::upgrade).collect();
            if let Some(hang) = slots.iter().find_map(|slot| lock(slot).as_mut()?.tick()) {
                return report(hang);
            }
        }
    });
}

/// Does `work`, which is a run of `variant` on `input`, where the watchdog sees it.
pub fn watched<T>(
    variant: &'static AnyVariant,
    input: &AnyInput,
    estimate: Option<Duration>,
    work: impl FnOnce() -> T,
) -> T {
    if !IS_WATCHING.load(Relaxed) {
        return work();
    }
    let run =
        Run { variant, input: input.clone(), estimate, age: Duration::ZERO, oracle_time: None };
    let outer = SLOT.with(|slot| lock(slot).replace(run));
    let result = work();
    SLOT.with(|slot| *lock(slot) = outer);
    result
}

impl Run {
    /// Ages the run, and says whether it now hangs.
    fn tick(&mut self) -> Option<Hang> {
        self.age += TICK;
        if 2 * self.age < SHORTEST_HANG {
            return None;
        }
        let (variant, input) = (self.variant, &self.input);
        let estimate = *self.estimate.get_or_insert_with(|| variant.estimate(input));
        let is_oracle = variant.name == input.problem.oracle().name;
        let factor = if is_oracle { TIMES_THE_ORACLES_ESTIMATE } else { TIMES_THE_ESTIMATE };
        let due = estimate.saturating_mul(factor).max(SHORTEST_HANG);
        // The oracle starts at half time, so that it has answered when the run is due.
        let oracle_time = match is_oracle || 2 * self.age < due {
            true => None,
            false => Some(*self.oracle_time.get_or_insert_with(|| time_the_oracle(input)).get()?),
        };
        let due = due.max(oracle_time.unwrap_or_default() * TIMES_THE_ORACLE);
        (self.age >= due).then(|| Hang {
            variant,
            input: input.clone(),
            time: self.age,
            oracle_time,
        })
    }
}

/// A place for the oracle's time on `input`. It stays empty if the oracle is too slow to tell.
fn time_the_oracle(input: &AnyInput) -> Arc<OnceLock<Duration>> {
    let (place, input) = (Arc::<OnceLock<_>>::default(), input.clone());
    let result = place.clone();
    thread::spawn(move || {
        let oracle = input.problem.oracle();
        if oracle.estimate(&input) < patience::limit(Duration::MAX)
            && let Attempt::Answered(_, time) = oracle.attempt(&input, SimdLevel::best())
        {
            place.get_or_init(|| time);
        }
    });
    result
}
