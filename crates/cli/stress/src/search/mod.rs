//! A stress test: find an input that a solution fails, and shrink it.

mod reduce;

use std::time::{Duration, Instant};

use gridbench_definition::stress::Stream;
use gridbench_definition::{AnyInput, AnyProblem, Scope};
use gridbench_generators::Rng;
use gridbench_grid::Size;
use reduce::Reduction;

use crate::failure::Failure;
use crate::forecast::Forecast;
use crate::outcome::Fault;
use crate::peaks::Peaks;
use crate::program::RunError;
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
                let failure =
                    Reduction { search: self, tester: &tester, progress }.run(first)?.into();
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
        again
            .map(|first| Reduction { search: self, tester: &tester, progress: &|_| {} }.run(first))
            .transpose()
    }
}
