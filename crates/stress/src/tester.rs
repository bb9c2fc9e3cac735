//! Runs a solution on many inputs at once, and finds the first that it fails.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::{Duration, Instant};

use gridbench_definition::{AnyInput, AnyVariant, Attempt, patience};
use gridbench_grid::simd::SimdLevel;

use crate::failure::Failure;
use crate::outcome::Fault;
use crate::program::{Program, Request, Run, RunError, is_interrupted};
use crate::shrink::Candidates;

/// What is under test.
pub enum Solution<'a> {
    /// An outside program.
    Program(&'a Program),
    /// A variant, in this process.
    Variant(&'static AnyVariant, SimdLevel),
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

pub(crate) struct Tester<'a> {
    solution: Solution<'a>,
    /// Called after each run.
    tick: &'a (dyn Fn() + Sync),
    /// Every run shares it, except one that must be alone.
    machine: RwLock<()>,
    counts: Mutex<RunCounts>,
}

/// The runs so far.
#[derive(Clone, Copy)]
pub(crate) struct RunCounts {
    pub(crate) tried: u64,
    pub(crate) skipped: u64,
    pub(crate) quickest: Duration,
}

type Judged = Result<Option<Failure>, RunError>;

impl<'a> Tester<'a> {
    pub(crate) fn new(solution: Solution<'a>, tick: &'a (dyn Fn() + Sync)) -> Self {
        let counts = Mutex::new(RunCounts { tried: 0, skipped: 0, quickest: Duration::MAX });
        Self { solution, tick, machine: RwLock::new(()), counts }
    }

    /// Whether a run that hangs can be ended, and so tried again.
    pub(crate) fn tests_a_program(&self) -> bool {
        matches!(self.solution, Solution::Program(_))
    }

    pub(crate) fn counts(&self) -> RunCounts {
        *self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The first failure in the order of `inputs`, whichever thread ends first, and its place.
    pub(crate) fn first_failure(
        &self,
        inputs: Candidates<'_>,
        goal: Goal,
        deadline: Instant,
    ) -> Result<Option<(usize, Failure)>, RunError> {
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
    pub(crate) fn judge_alone(&self, input: &AnyInput, give_up: &dyn Fn() -> bool) -> Judged {
        let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        let run = self.run(input, None, give_up)?;
        Ok(self.failure(input, run))
    }

    fn judge(&self, input: &AnyInput, goal: Goal, give_up: &dyn Fn() -> bool) -> Judged {
        let timeout = if let Goal::Same(_, timeout) = goal { Some(timeout) } else { None };
        let shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        let run = self.run(input, timeout, give_up)?;
        drop(shared);
        self.count(run.as_ref());
        let failure = self.failure(input, run);
        match (goal, failure) {
            (Goal::Same(fault, _), failure) => Ok(failure.filter(|it| it.fault == fault)),
            (Goal::Any, Some(Failure { fault: Fault::TimeOut, .. })) if self.tests_a_program() => {
                self.judge_alone(input, give_up)
            }
            (Goal::Any, failure) => Ok(failure),
        }
    }

    fn count(&self, run: Option<&Run>) {
        (self.tick)();
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        match run {
            Some(run) => {
                (counts.tried, counts.quickest) = (counts.tried + 1, counts.quickest.min(run.time))
            }
            None => counts.skipped += 1,
        }
    }

    /// There is no run where a variant does not take the input, or is too slow for it.
    fn run(
        &self,
        input: &AnyInput,
        timeout: Option<Duration>,
        give_up: &dyn Fn() -> bool,
    ) -> Result<Option<Run>, RunError> {
        match self.solution {
            Solution::Program(program) => {
                let timeout = timeout.unwrap_or(Duration::MAX).min(program.timeout_for(input));
                program.run(&Request::of(input), timeout, give_up).map(Some)
            }
            Solution::Variant(variant, _) if variant.estimate(input) > patience::LONG => Ok(None),
            Solution::Variant(variant, level) => Ok(match variant.attempt(input, level) {
                Attempt::Overran(time) if !input.shows_a_hang(time) => None,
                attempt => Run::of(attempt),
            }),
        }
    }

    /// What is wrong with `run`, if anything. An input that no reference answers shows nothing.
    fn failure(&self, input: &AnyInput, run: Option<Run>) -> Option<Failure> {
        let on_trial = match self.solution {
            Solution::Variant(variant, _) => Some(variant.name),
            Solution::Program(_) => None,
        };
        let run = run?;
        Failure::of(input.clone(), input.expected(on_trial, patience::QUICK).ok()?.1, run)
    }
}
