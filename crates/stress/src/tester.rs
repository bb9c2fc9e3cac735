//! Runs a solution on many inputs at once, and finds the first that it fails.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::{Duration, Instant};

use gridbench_problems::{Answer, Problem, SimdLevel, Variant};

use crate::outcome::{Fault, Outcome};
use crate::program::{Program, Run, RunError, is_interrupted};
use crate::shrink::Candidates;

/// A variant cannot be ended, so it is spared the inputs on which it expects to take longer.
const VARIANT_PATIENCE: Duration = Duration::from_secs(10);
/// The oracle gives the answer where it expects to take no longer.
const ORACLE_PATIENCE: Duration = Duration::from_millis(1);

/// What is under test.
pub enum Solution<'a, P> {
    /// An outside program.
    Program(&'a Program),
    /// One of our own variants.
    Variant(&'a Variant<P>, SimdLevel),
}

/// An input, and the run that went wrong on it.
#[derive(Clone, Debug)]
pub struct Failure<P> {
    /// The input.
    pub input: P,
    /// Its answer.
    pub expected: Answer,
    /// The kind of failure.
    pub fault: Fault,
    /// What the solution did.
    pub run: Run,
}

impl<P> Failure<P> {
    /// The failure, unless `run` gave `expected`.
    pub fn of(input: P, expected: Answer, run: Run) -> Option<Self> {
        run.outcome.fault(expected).map(|fault| Self { input, expected, fault, run })
    }
}

/// What counts as a failure.
#[derive(Clone, Copy)]
pub(crate) enum Goal {
    /// Any fault. A time-out must happen again with nothing else running, and a run that is under
    /// way at the deadline may finish, as it may be a hang.
    Any,
    /// This fault, with this time-out in place of the program's. The deadline ends all runs.
    Same(Fault, Duration),
}

pub(crate) struct Referee<'a, P> {
    solution: Solution<'a, P>,
    /// Called after each run.
    tick: &'a (dyn Fn() + Sync),
    /// Every run shares it, except one that must be alone.
    machine: RwLock<()>,
    tally: Mutex<Tally>,
}

/// The runs so far.
#[derive(Clone, Copy)]
pub(crate) struct Tally {
    pub(crate) tried: u64,
    pub(crate) skipped: u64,
    pub(crate) quickest: Duration,
}

type Verdict<P> = Result<Option<Failure<P>>, RunError>;

impl<'a, P: Problem> Referee<'a, P> {
    pub(crate) fn new(solution: Solution<'a, P>, tick: &'a (dyn Fn() + Sync)) -> Self {
        let tally = Mutex::new(Tally { tried: 0, skipped: 0, quickest: Duration::MAX });
        Self { solution, tick, machine: RwLock::new(()), tally }
    }

    pub(crate) fn tally(&self) -> Tally {
        *self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The first failure in the order of `inputs`, whichever thread ends first, and its place.
    pub(crate) fn first_failure(
        &self,
        inputs: Candidates<'_, P>,
        goal: Goal,
        deadline: Instant,
    ) -> Result<Option<(usize, Failure<P>)>, RunError> {
        let inputs = Mutex::new(inputs.enumerate());
        // Inputs from this place on no longer matter.
        let end = AtomicUsize::new(usize::MAX);
        let is_late = || Instant::now() >= deadline || is_interrupted();
        let finds = rayon::broadcast(|_| {
            while end.load(Relaxed) == usize::MAX && !is_late() {
                let (place, input) = inputs.lock().ok()?.next()?;
                let Some(input) = input else { continue };
                let give_up =
                    || place >= end.load(Relaxed) || matches!(goal, Goal::Same(..)) && is_late();
                let find = match self.judge(&input, goal, &give_up) {
                    Ok(None) | Err(RunError::Interrupted) => continue,
                    Ok(Some(failure)) => Ok((place, failure)),
                    Err(error) => Err(error),
                };
                // To wait for an earlier input after a time-out could take two more.
                let is_worth_waiting = matches!(&find, Ok((_, it)) if it.fault != Fault::TimeOut);
                end.fetch_min(if is_worth_waiting { place } else { 0 }, Relaxed);
                return Some(find);
            }
            None
        });
        let finds: Vec<_> = finds.into_iter().flatten().collect::<Result<_, _>>()?;
        Ok(finds.into_iter().min_by_key(|&(place, _)| place))
    }

    /// One run, with the program's own time-out and nothing else running.
    pub(crate) fn judge_alone(&self, input: &P, give_up: &dyn Fn() -> bool) -> Verdict<P> {
        let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        let run = self.run(input, None, give_up)?;
        Ok(run.and_then(|run| Failure::of(input.clone(), self.reference(input), run)))
    }

    fn judge(&self, input: &P, goal: Goal, give_up: &dyn Fn() -> bool) -> Verdict<P> {
        let timeout = if let Goal::Same(_, timeout) = goal { Some(timeout) } else { None };
        let shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        let run = self.run(input, timeout, give_up)?;
        drop(shared);
        self.count(run.as_ref());
        let failure = run.and_then(|run| Failure::of(input.clone(), self.reference(input), run));
        match (goal, failure) {
            (Goal::Same(fault, _), failure) => Ok(failure.filter(|it| it.fault == fault)),
            (Goal::Any, Some(Failure { fault: Fault::TimeOut, .. })) => {
                self.judge_alone(input, give_up)
            }
            (Goal::Any, failure) => Ok(failure),
        }
    }

    fn count(&self, run: Option<&Run>) {
        (self.tick)();
        let mut tally = self.tally.lock().unwrap_or_else(PoisonError::into_inner);
        match run {
            Some(run) => {
                (tally.tried, tally.quickest) = (tally.tried + 1, tally.quickest.min(run.time))
            }
            None => tally.skipped += 1,
        }
    }

    /// There is no run where a variant does not take the input.
    fn run(
        &self,
        input: &P,
        timeout: Option<Duration>,
        give_up: &dyn Fn() -> bool,
    ) -> Result<Option<Run>, RunError> {
        match self.solution {
            Solution::Program(program) => {
                let timeout = timeout.unwrap_or(Duration::MAX).min(program.timeout_for(input));
                program.run_until(&input.to_string(), timeout, give_up).map(Some)
            }
            Solution::Variant(variant, _) if variant.estimated_time(input) > VARIANT_PATIENCE => {
                Ok(None)
            }
            Solution::Variant(variant, level) => {
                let start = Instant::now();
                let outcome = catch_unwind(AssertUnwindSafe(|| variant.solve_with(input, level)))
                    .map_or_else(
                        |_| Some(Outcome::Crashed("a panic".into())),
                        |it| it.map(Outcome::from),
                    );
                Ok(outcome.map(|outcome| Run {
                    outcome,
                    stderr: String::new(),
                    time: start.elapsed(),
                }))
            }
        }
    }

    /// By the oracle if it is quick, or else the quickest exact variant; never by the one on trial.
    fn reference(&self, input: &P) -> Answer {
        let on_trial = match self.solution {
            Solution::Variant(variant, _) => Some(variant.name()),
            Solution::Program(_) => None,
        };
        let trusted = P::VARIANTS.iter().filter(|variant| {
            variant.is_exact() && Some(variant.name()) != on_trial && variant.applies_to(input)
        });
        let chosen = trusted.min_by_key(|it| it.estimated_time(input).max(ORACLE_PATIENCE));
        chosen.and_then(|variant| variant.solve(input)).expect("two exact variants take any input")
    }
}
