//! Shrinks the failure that a search found, within its time and in the way that suits its kind.

use std::cell::Cell;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use gridbench_generators::Rng;

use super::{Progress, Search};
use crate::failure::Failure;
use crate::inputs;
use crate::outcome::Fault;
use crate::program::{Program, RunError, is_interrupted};
use crate::shrink::{Candidates, Shrinker};
use crate::tester::{Goal, Tester};

/// How often a program must fail its shrunk input again.
const REPEATS: usize = 2;
/// Random inputs that one restart looks through for another failure.
const DRAWS_A_RESTART: usize = 100;
/// Restarts get the time that the first descent took, or this part of the bound if that is more.
const RESTART_SHARE: f64 = 0.3;
/// The default bound on shrinking is the time of this many of the quickest runs, within limits.
const SHRINK_RUNS: u32 = 300;
const SHRINK_TIME: RangeInclusive<Duration> = Duration::from_secs(3)..=Duration::from_secs(15);
/// A shrunk hang is waited out once more, so a longer default time-out is left as it is.
const LONGEST_SHRUNK: Duration = Duration::from_secs(7);
/// While shrinking, no run is cut off sooner.
const SHORTEST_TIMEOUT: Duration = Duration::from_millis(250);

pub(super) struct Reduction<'a> {
    pub(super) search: &'a Search,
    pub(super) tester: &'a Tester<'a>,
    pub(super) progress: &'a (dyn Fn(Progress) + Sync),
}

impl Reduction<'_> {
    /// The smallest failure of the same kind that there is time to find.
    pub(super) fn run(&self, first: Failure) -> Result<Failure, RunError> {
        match first.fault {
            // The least input that is too slow would be so only just, and only at times.
            Fault::TooSlow => Ok(first),
            _ if first.comes_and_goes => Ok(first),
            Fault::TimeOut => self.shrink_time_out(first),
            _ => self.shrink_and_repeat(first),
        }
    }

    /// Runs that disturb each other lead shrinking to an input that is not at fault. Then it starts
    /// again, one run at a time.
    fn shrink_and_repeat(&self, first: Failure) -> Result<Failure, RunError> {
        let mut shrunk = self.shrink(first.run.time * 10, first.clone())?;
        // To repeat a slow run on a large input would double the wait.
        if self.tester.program().is_none() || shrunk.run.time > *SHRINK_TIME.start() {
            return Ok(shrunk);
        }
        for _ in 0..REPEATS {
            match self.tester.judge_alone(&shrunk.input, &|| false) {
                Ok(Some(again)) => shrunk = again,
                Ok(None) if self.tester.go_serial() => {
                    return self.shrink_and_repeat(first);
                }
                Ok(None) => return Ok(Failure { comes_and_goes: true, ..shrunk }),
                Err(RunError::Interrupted) => break,
                Err(error) => return Err(error),
            }
        }
        Ok(shrunk)
    }

    /// To wait out every hang would take minutes, so this shrinks under a far shorter time-out.
    /// The result counts only if it fails the full one too.
    fn shrink_time_out(&self, first: Failure) -> Result<Failure, RunError> {
        let is_worth_a_wait =
            |it: &Program| it.timeout.is_some() || first.run.time < LONGEST_SHRUNK;
        if first.input.is_small() || !self.tester.program().is_some_and(is_worth_a_wait) {
            return Ok(first);
        }
        let shrunk = self.shrink(first.run.time / 20, first.clone())?;
        if shrunk.input == first.input {
            return Ok(first);
        }
        match self.tester.judge_alone(&shrunk.input, &|| false) {
            Ok(Some(failure)) if failure.fault == Fault::TimeOut => Ok(failure),
            Ok(_) | Err(RunError::Interrupted) => Ok(first),
            Err(error) => Err(error),
        }
    }

    /// Descends from `first`, and then in turn from a mutant of the best and from a new find.
    fn shrink(&self, timeout: Duration, first: Failure) -> Result<Failure, RunError> {
        let (scope, start) = (&self.search.scope, Instant::now());
        let goal = Goal::Same(first.fault, timeout.max(SHORTEST_TIMEOUT));
        let usual = (self.tester.counts().quickest.min(first.run.time).saturating_mul(SHRINK_RUNS))
            .clamp(*SHRINK_TIME.start(), *SHRINK_TIME.end());
        let bound = self.search.shrink_time.unwrap_or(usual);
        let deadline = Cell::new(start + bound);
        let (mut current, mut best, mut error) = (first.input.clone(), first, None);
        let first_failing = |candidates: Candidates<'_>| {
            let found = self.tester.first_failure(candidates, goal, deadline.get());
            let (place, failure) = found.unwrap_or_else(|cause| {
                error = Some(cause);
                deadline.set(start);
                None
            })?;
            let input = failure.input.clone();
            if input.weight() < best.input.weight() {
                (self.progress)(Progress::Found(failure.fault, input.size()));
                best = failure;
            }
            Some((place, input))
        };
        let mut shrinker = Shrinker { scope, first_failing };
        current = shrinker.descend(current);

        let allowance = start.elapsed().max(bound.mul_f64(RESTART_SHARE));
        deadline.set(deadline.get().min(Instant::now() + allowance));
        let mut rng = Rng::new(self.search.seed);
        for from_mutant in [true, false].into_iter().cycle() {
            if current.is_small() || Instant::now() >= deadline.get() || is_interrupted() {
                break;
            }
            let restart = if from_mutant {
                Some(shrinker.wander(current.clone(), &mut rng))
            } else {
                let others = inputs::up_to(current.problem, current.size(), scope, rng.fork());
                (shrinker.first_failing)(&mut others.take(DRAWS_A_RESTART)).map(|(_, it)| it)
            };
            let end = restart.map(|input| shrinker.descend(input));
            current = end.filter(|it| it.weight().bulk <= current.weight().bulk).unwrap_or(current);
        }
        error.map_or(Ok(best), Err)
    }
}
