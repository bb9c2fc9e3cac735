//! A stress test: find an input that a solution fails, and shrink it.
//!
//! A search is incomplete, which gives status 2, if a variant is too slow for every map of the
//! largest size, if a variant is given up on a map, or if the reference panics.

mod reduce;

use std::time::{Duration, Instant};

use gridbench_definition::stress::Stream;
use gridbench_definition::{AnyInput, AnyProblem, Scope};
use gridbench_generators::Rng;
use gridbench_grid::Size;
use reduce::Reduction;

use crate::failure::Failure;
use crate::outcome::Fault;
use crate::peaks::Peaks;
use crate::program::{RunError, is_interrupted};
use crate::tester::{Goal, RunCounts, Solution, Tester};
use crate::{background, inputs};

/// Draws within which a scope must give an input.
const FIRST_DRAWS: usize = 200;
/// The first draws are no larger than this, if those will do.
const QUICK_SIDE: u32 = 20;
/// A deadline that is never reached.
const A_YEAR: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// What to try, and for how long.
#[derive(Clone, Debug)]
pub struct Search {
    /// Which inputs.
    pub scope: Scope,
    /// The seed of all of them.
    pub seed: u64,
    /// After this, no new input is tried, unless strong ones are left.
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
    /// What it left open, if anything.
    pub gap: Option<String>,
    /// What it found, if anything.
    pub finding: Option<Finding>,
}

/// A failure, after shrinking.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The smallest failure.
    pub failure: Failure,
    /// The size of the first.
    pub first_size: Size,
    /// The time that shrinking took.
    pub shrink_time: Duration,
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
        let tester = Tester::new(solution, &tick);

        let mut strong = self.stream(move |Self { scope, seed, .. }| {
            Box::new(inputs::strong(problem, scope, *seed).map(|it| Some(it?.1)))
        });
        let mut found = tester.first_failure(&mut strong, Goal::Any, start + A_YEAR)?;
        drop(strong);
        if found.is_none() && start.elapsed() < self.time {
            let mut rest = self.stream(move |Self { scope, seed, .. }| {
                let rare = inputs::rare(problem, scope, *seed).map(|it| Some(it?.1));
                Box::new(rare.chain(inputs::random(problem, scope, *seed)))
            });
            found = tester.first_failure(&mut rest, Goal::Any, start + self.time)?;
        }
        let in_the_trial = tester.program().and_then(|program| program.failed_trial.as_deref());
        let in_the_trial = in_the_trial.filter(|it| it.input.is_within(scope) && !is_interrupted());
        let found = found.map(|(_, failure)| failure).or(in_the_trial.cloned());

        let counts @ RunCounts { tried, skipped, peaks, .. } = *tester.counts();
        let interrupted = is_interrupted().then(|| "the search was interrupted".to_owned());
        let (time, gap) = (start.elapsed(), interrupted.or(counts.gap()));
        let finding = match found {
            None if tried == 0 => return Err(SearchError::NothingTried(skipped)),
            None => None,
            Some(first) => {
                tester.program().map(|program| program.rule_out_setup_fault(&first)).transpose()?;
                let first_size = first.input.size();
                progress(Progress::Found(first.fault, first_size));
                let failure = Reduction { search: self, tester: &tester, progress }.run(first)?;
                Some(Finding { failure, first_size, shrink_time: start.elapsed() - time })
            }
        };
        Ok(SearchResult { tried, skipped, time, peaks, gap, finding })
    }

    /// The inputs that `make` gives. Large ones are made on another thread, with gaps for the wait.
    fn stream(
        &self,
        make: impl FnOnce(&Self) -> Stream<'_, Option<AnyInput>> + Send + 'static,
    ) -> Stream<'_, Option<AnyInput>> {
        if !background::is_large(self.scope.largest()) {
            return make(self);
        }
        let search = self.clone();
        Box::new(background::items(move |send| _ = make(&search).flatten().all(send)))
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
        again
            .map(|first| Reduction { search: self, tester: &tester, progress: &|_| {} }.run(first))
            .transpose()
    }
}
