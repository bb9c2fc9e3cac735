//! A stress test: find an input that a solution fails, and shrink it.

use std::cell::Cell;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use gridbench_definition::stress::Stream;
use gridbench_definition::{AnyInput, AnyProblem, Scope};
use gridbench_generators::Rng;
use gridbench_grid::Size;

use crate::failure::Failure;
use crate::forecast::Forecast;
use crate::outcome::Fault;
use crate::peaks::Peaks;
use crate::program::{RunError, is_interrupted};
use crate::shrink::{Candidates, Shrinker};
use crate::tester::{Goal, RunCounts, Solution, Tester};
use crate::{background, inputs};

/// Draws within which a scope must give an input.
const FIRST_DRAWS: usize = 200;
/// The first draws are no larger than this, if those will do.
const QUICK_SIDE: u32 = 20;
/// A deadline that is never reached.
const A_YEAR: Duration = Duration::from_secs(365 * 24 * 60 * 60);
/// How often a program must fail its shrunk input again.
const REPEATS: usize = 2;
/// Random inputs that one restart looks through for another failure.
const DRAWS_A_RESTART: usize = 100;
/// Restarts get the time that the first descent took, or this part of the bound if that is more.
const RESTART_SHARE: f64 = 0.3;
/// The default bound on shrinking is the time of this many of the quickest runs, within limits.
const SHRINK_RUNS: u32 = 300;
const SHRINK_TIME: RangeInclusive<Duration> = Duration::from_secs(3)..=Duration::from_secs(15);
/// While shrinking, no run is cut off sooner.
const SHORTEST_TIMEOUT: Duration = Duration::from_millis(250);

/// What to try, and for how long.
#[derive(Clone, Debug)]
pub struct Search {
    /// Which inputs.
    pub scope: Scope,
    /// The seed of all of them.
    pub seed: u64,
    /// After this, no new input is tried.
    pub time: Duration,
    /// After this much more, the smallest failure so far is the result. Without it, the bound
    /// follows the speed of the solution.
    pub shrink_time: Option<Duration>,
}

/// News of a search under way.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// The solution was run once more.
    Ran,
    /// The smallest failure so far has this kind and size.
    Found(Fault, Size),
}

/// How a search came out.
#[derive(Clone, Debug)]
pub struct SearchResult {
    /// The inputs that the solution was run on, before any shrinking.
    pub tried: u64,
    /// Those that a variant does not take, or would take too long on.
    pub skipped: u64,
    /// The time of the search, without shrinking.
    pub time: Duration,
    /// Of the runs that passed.
    pub peaks: Peaks,
    /// The first failure that did not repeat, after which runs went one at a time.
    pub unrepeated: Option<(Fault, Size)>,
    /// A large map whose run was given up when the time was over.
    pub unfinished: Option<Size>,
    /// What it found.
    pub verdict: Verdict,
}

/// Whether the solution failed.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// It did not.
    Passed,
    /// It did not, but the search ended before the last of the strong inputs.
    PassedSome(Forecast),
    /// It did.
    Failed {
        /// The smallest failure.
        failure: Box<Failure>,
        /// The size of the first.
        first_size: Size,
        /// The time that shrinking took.
        shrink_time: Duration,
    },
}

/// Why a search says nothing of the solution.
#[derive(Debug, thiserror::Error)]
pub enum SearchError {
    /// The scope is empty.
    #[error("this family and size give no {0} input whose answer the statement defines")]
    NoInput(&'static str),
    /// The time was too short, or the variant takes none of the inputs.
    #[error("no input was tried, and {0} were skipped")]
    NothingTried(u64),
    /// The program could not be run.
    #[error(transparent)]
    Run(#[from] RunError),
}

impl Search {
    /// Tests `solution` on all threads. After an interrupt, it reports what it has so far.
    pub fn run(
        &self,
        problem: &'static AnyProblem,
        solution: Solution<'_>,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<SearchResult, SearchError> {
        let (scope, start) = (&self.scope, Instant::now());
        let quick = inputs::up_to(problem, scope.up_to(QUICK_SIDE), scope, Rng::new(self.seed));
        let any = inputs::random(problem, scope, self.seed);
        if quick.take(FIRST_DRAWS).chain(any.take(FIRST_DRAWS)).flatten().next().is_none() {
            return Err(SearchError::NoInput(problem.name));
        }
        let tick = || progress(Progress::Ran);
        let (tester, deadline) = (Tester::new(solution, &tick), start + self.time);

        let mut got_to_random = false;
        let mut inputs = self.inputs(problem).map(|(input, is_random)| {
            got_to_random |= is_random;
            input
        });
        let mut found = tester.first_failure(&mut inputs, Goal::Any, deadline)?;
        drop(inputs);
        let (before_heaviest, searched) = (*tester.counts(), start.elapsed());
        // A time limit says nothing until the heaviest inputs were sent.
        let has_limit = tester.program().is_some_and(|program| program.time_limit.is_some());
        if found.is_none() && has_limit && (!got_to_random || scope.family.is_some()) {
            let heaviest = &mut inputs::heaviest(problem, scope, self.seed);
            found = tester.first_failure(heaviest, Goal::Any, start + A_YEAR)?;
        }

        let counts @ RunCounts { tried, skipped, peaks, unfinished, .. } = *tester.counts();
        let time = start.elapsed();
        let verdict = match found {
            None if tried == 0 => return Err(SearchError::NothingTried(skipped)),
            None if got_to_random => Verdict::Passed,
            None => {
                let counts = RunCounts { tried: before_heaviest.tried, ..counts };
                let at_a_time = tester.runs_at_a_time();
                Verdict::PassedSome(Forecast::of(problem, scope, &counts, searched, at_a_time))
            }
            Some((_, first)) => {
                tester.program().map(|program| program.rule_out_setup_fault(&first)).transpose()?;
                let first_size = first.input.size();
                progress(Progress::Found(first.fault, first_size));
                let failure = self.shrink_any(first, &tester, progress)?.into();
                Verdict::Failed { failure, first_size, shrink_time: start.elapsed() - time }
            }
        };
        let unrepeated = tester.counts().unrepeated;
        Ok(SearchResult { tried, skipped, time, peaks, unrepeated, unfinished, verdict })
    }

    /// The strong inputs and then random ones, each with whether it is a random one.
    fn inputs(&self, problem: &'static AnyProblem) -> Stream<'_, (Option<AnyInput>, bool)> {
        fn all<'a>(
            problem: &'static AnyProblem,
            Search { scope, seed, .. }: &'a Search,
        ) -> impl Iterator<Item = (Option<AnyInput>, bool)> + Send + 'a {
            let strong = inputs::strong(problem, scope, *seed).map(|it| (it.map(|it| it.1), false));
            strong.chain(inputs::random(problem, scope, *seed).map(|input| (input, true)))
        }
        if !background::is_large(self.scope.largest()) {
            return Box::new(all(problem, self));
        }
        let search = self.clone();
        let items = background::items(move |send| {
            all(problem, &search).filter(|it| it.0.is_some()).all(send);
        });
        Box::new(items.map(Option::unwrap_or_default))
    }

    /// Shrinks a failure that was found elsewhere. There is none if the reference solver gives
    /// what `solution` does, as when only an answer file says otherwise.
    pub fn shrink_found(
        &self,
        solution: Solution<'_>,
        found: &Failure,
    ) -> Result<Option<Failure>, RunError> {
        let tester = Tester::new(solution, &|| {});
        let again = tester.judge_alone(&found.input, &|| false)?;
        again.map(|first| self.shrink_any(first, &tester, &|_| {})).transpose()
    }

    fn shrink_any(
        &self,
        first: Failure,
        tester: &Tester<'_>,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Failure, RunError> {
        match first.fault {
            // The least input that is too slow would be so only just, and only at times.
            Fault::TooSlow => Ok(first),
            _ if first.comes_and_goes => Ok(first),
            Fault::TimeOut => self.shrink_time_out(first, tester, progress),
            _ => self.shrink_and_repeat(first, tester, progress),
        }
    }

    /// Runs that disturb each other lead shrinking to an input that is not at fault. Then it starts
    /// again, one run at a time.
    fn shrink_and_repeat(
        &self,
        first: Failure,
        tester: &Tester<'_>,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Failure, RunError> {
        let mut shrunk = self.shrink(first.run.time * 10, first.clone(), tester, progress)?;
        // To repeat a slow run on a large input would double the wait.
        if tester.program().is_none() || shrunk.run.time > *SHRINK_TIME.start() {
            return Ok(shrunk);
        }
        for _ in 0..REPEATS {
            match tester.judge_alone(&shrunk.input, &|| false) {
                Ok(Some(again)) => shrunk = again,
                Ok(None) if tester.go_serial_after(&shrunk) => {
                    return self.shrink_and_repeat(first, tester, progress);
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
    fn shrink_time_out(
        &self,
        first: Failure,
        tester: &Tester<'_>,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Failure, RunError> {
        if first.input.is_small() || tester.program().is_none() {
            return Ok(first);
        }
        let shrunk = self.shrink(first.run.time / 20, first.clone(), tester, progress)?;
        if shrunk.input == first.input {
            return Ok(first);
        }
        match tester.judge_alone(&shrunk.input, &|| false) {
            Ok(Some(failure)) if failure.fault == Fault::TimeOut => Ok(failure),
            Ok(_) | Err(RunError::Interrupted) => Ok(first),
            Err(error) => Err(error),
        }
    }

    /// Descends from `first`, and then in turn from a mutant of the best and from a new find.
    fn shrink(
        &self,
        timeout: Duration,
        first: Failure,
        tester: &Tester<'_>,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Failure, RunError> {
        let (scope, start) = (&self.scope, Instant::now());
        let goal = Goal::Same(first.fault, timeout.max(SHORTEST_TIMEOUT));
        let usual = (tester.counts().quickest.min(first.run.time).saturating_mul(SHRINK_RUNS))
            .clamp(*SHRINK_TIME.start(), *SHRINK_TIME.end());
        let bound = self.shrink_time.unwrap_or(usual);
        let deadline = Cell::new(start + bound);
        let (mut current, mut best, mut error) = (first.input.clone(), first, None);
        let first_failing = |candidates: Candidates<'_>| {
            let found = tester.first_failure(candidates, goal, deadline.get());
            let (place, failure) = found.unwrap_or_else(|cause| {
                error = Some(cause);
                deadline.set(start);
                None
            })?;
            let input = failure.input.clone();
            if input.weight() < best.input.weight() {
                progress(Progress::Found(failure.fault, input.size()));
                best = failure;
            }
            Some((place, input))
        };
        let mut shrinker = Shrinker { scope, first_failing };
        current = shrinker.descend(current);

        let allowance = start.elapsed().max(bound.mul_f64(RESTART_SHARE));
        deadline.set(deadline.get().min(Instant::now() + allowance));
        let mut rng = Rng::new(self.seed);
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
