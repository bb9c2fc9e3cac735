//! A search for the input on which a solution is slowest, alone or against a variant.
//!
//! It climbs from a map of each family, and keeps a few of the slowest so far. Only maps and the
//! generator's flags are changed, and the problem's generator makes each input, so all are valid.
//! A large size is reached through a small one, where tries are cheap, by scaling what was found.

mod mutate;
mod timing;

use std::time::{Duration, Instant};

use gridbench_definition::{AnyInput, AnyProblem, Scope, patience};
use gridbench_generators::{Family, Recipe, Rng};
use gridbench_grid::{Grid, Size};

use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::program::{Run, RunError, is_interrupted};
use crate::search::SearchError;
use crate::tester::{Solution, work_on};

/// The slowest inputs that are kept and changed.
const KEPT: usize = 6;
/// The side at which a search for a much larger map starts, and its share of the time.
const SMALL_SIDE: u32 = 48;
const SMALL_SHARE: f64 = 0.25;
/// The finalists are timed again in up to this many rounds, since noise may have picked them.
const ROUNDS: usize = 9;
/// Against a variant, this much is forgiven, or a call's overhead on a tiny map would win.
const SLACK: Duration = Duration::from_micros(1);

/// What to slow down, and for how long to try.
pub struct SlowSearch<'a> {
    /// Whose inputs.
    pub problem: &'static AnyProblem,
    /// Which of them.
    pub scope: Scope,
    /// What is timed.
    pub solution: Solution<'a>,
    /// If set, the solution's time counts relative to this one's.
    pub against: Option<Solution<'a>>,
    /// The seed of every change.
    pub seed: u64,
    /// After this, no new input is tried.
    pub time: Duration,
}

/// An input with its times.
#[derive(Clone)]
pub struct Find {
    /// The input.
    pub input: AnyInput,
    /// The solution's time.
    pub time: Duration,
    /// That of the variant that it is held against.
    pub other_time: Option<Duration>,
    /// Whether it was ended at that time, and so took longer.
    pub was_given_up: bool,
    map: Grid,
    /// The seed and the flags.
    recipe: Recipe,
}

/// How a search came out.
pub enum SlowResult {
    /// Times are medians of interleaved rounds.
    Found {
        /// The slowest input.
        slowest: Box<Find>,
        /// The slowest family as `gen` draws it, to compare with.
        family: Option<(Family, Box<Find>)>,
        /// The inputs that were timed.
        tried: u64,
        /// What the search left open, if anything.
        gap: Option<&'static str>,
    },
    /// The solution failed on an input, and a wrong answer has no speed.
    Failed(Box<Failure>),
}

/// Why the climb ends before its time.
enum Stop {
    Failed(Box<Failure>),
    /// A variant's run was given up. It still takes a core, so no later time would be fair.
    GaveUp(Option<Box<Find>>),
    Error(RunError),
}

/// The state of one search.
struct Climb<'a> {
    search: &'a SlowSearch<'a>,
    tick: &'a dyn Fn(),
    rng: Rng,
    /// Slowest first.
    kept: Vec<Find>,
    family: Option<(Family, Find)>,
    tried: u64,
}

impl Find {
    fn score(&self) -> f64 {
        self.time.as_secs_f64() / self.other_time.map_or(1.0, |it| (it + SLACK).as_secs_f64())
    }
}

impl SlowSearch<'_> {
    /// Runs one input at a time, and calls `tick` after each.
    pub fn run(&self, tick: &dyn Fn()) -> Result<SlowResult, SearchError> {
        let rng = Rng::new(self.seed);
        let mut climb = Climb { search: self, tick, rng, kept: Vec::new(), family: None, tried: 0 };
        let gap = match climb.climb().and_then(|()| climb.confirm()) {
            Ok(true) if !is_interrupted() => None,
            Ok(false) => Some("no reference solver checks the slowest input's answer in time"),
            Ok(true) | Err(Stop::Error(RunError::Interrupted)) => {
                Some("the search was interrupted")
            }
            Err(Stop::GaveUp(find)) => {
                climb.kept.splice(..0, find.map(|find| *find));
                Some("a run was given up, which ended the search")
            }
            Err(Stop::Failed(failure)) => return Ok(SlowResult::Failed(failure)),
            Err(Stop::Error(error)) => return Err(error.into()),
        };
        let slowest = climb.kept.into_iter().next().ok_or(SearchError::NothingTried(0))?.into();
        let family = climb.family.map(|(family, find)| (family, find.into()));
        Ok(SlowResult::Found { slowest, family, tried: climb.tried, gap })
    }
}

impl Climb<'_> {
    fn climb(&mut self) -> Result<(), Stop> {
        let (SlowSearch { scope, time, .. }, start) = (self.search, Instant::now());
        let (size, small) = (scope.largest(), scope.up_to(SMALL_SIDE));
        let mut seeds = Vec::new();
        if size.cells() > 4 * small.cells() {
            self.climb_at(small, &[], start + time.mul_f64(SMALL_SHARE))?;
            (seeds, self.family) = (std::mem::take(&mut self.kept), None);
        }
        self.climb_at(size, &seeds, start + *time)
    }

    fn climb_at(&mut self, size: Size, seeds: &[Find], deadline: Instant) -> Result<(), Stop> {
        let SlowSearch { problem, scope, seed, .. } = self.search;
        let is_over = || Instant::now() >= deadline || is_interrupted();
        for family in scope.family.clone().map_or_else(|| Family::all().collect(), |it| vec![it]) {
            if is_over() && !self.kept.is_empty() {
                break;
            }
            let map = family.draw(size, &mut Rng::new(*seed));
            let find = self.offer(map, Recipe::default().seed(*seed))?;
            let best = self.family.as_ref().map_or(0.0, |(_, it)| it.score());
            if let Some(find) = find.filter(|it| it.score() > best) {
                self.family = Some((family, find));
            }
        }
        while !is_over() {
            let rng = &mut self.rng;
            let any_recipe = |rng: &mut Rng| {
                problem.with_random_flags(Recipe::default().seed(rng.below(u32::MAX).into()), rng)
            };
            // The lesser of two draws favours the slowest.
            let pick = |finds: &'_ [Find], rng: &mut Rng| {
                let count = finds.len() as u32;
                finds.get(rng.below(count).min(rng.below(count)) as usize).cloned()
            };
            let (map, recipe) = match (rng.below(20), pick(&self.kept, rng), pick(seeds, rng)) {
                (0..2, _, Some(small)) => (mutate::scale(&small.map, size, rng), small.recipe),
                (2..5, ..) | (_, None, _) => match &scope.family {
                    Some(family) => (family.draw(size, rng), any_recipe(rng)),
                    None => (mutate::any_map(any_shape(size, rng), rng), any_recipe(rng)),
                },
                (5..8, Some(parent), _) if !problem.flags.is_empty() => {
                    (parent.map, any_recipe(rng))
                }
                (_, Some(parent), _) => (mutate::mutate(&parent.map, rng), parent.recipe),
            };
            self.offer(map, recipe)?;
        }
        Ok(())
    }

    /// Times the input of `recipe` on `map`, and keeps it if it is among the slowest.
    fn offer(&mut self, map: Grid, recipe: Recipe) -> Result<Option<Find>, Stop> {
        let SlowSearch { problem, scope, solution, against, .. } = self.search;
        let input = problem.generate(&recipe.clone().map(map.clone())).ok();
        let is_affordable = |input: &AnyInput| {
            let mut variants = against.iter().chain([solution]).flat_map(Solution::variant);
            variants.all(|variant| variant.estimate(input) <= patience::LONG)
        };
        let Some(input) = input.filter(|it| it.is_within(scope) && is_affordable(it)) else {
            return Ok(None);
        };
        let mut find = Find {
            input,
            time: Duration::ZERO,
            other_time: None,
            was_given_up: false,
            map,
            recipe,
        };
        if !self.time(&mut find)? {
            return Ok(None);
        }
        (self.tick)();
        self.tried += 1;
        let bar = self.kept.get(KEPT - 1).map_or(0.0, Find::score);
        if find.score() > bar
            && self.kept.iter().all(|it| it.map != find.map || it.recipe != find.recipe)
        {
            // Noise only ever adds time, so the quicker of two runs is nearer the truth.
            let mut again = find.clone();
            self.time(&mut again)?;
            (find.time, find.other_time) =
                (find.time.min(again.time), find.other_time.min(again.other_time));
            self.kept
                .insert(self.kept.partition_point(|it| it.score() >= find.score()), find.clone());
            self.kept.truncate(KEPT);
        }
        Ok(Some(find))
    }

    /// Sets the times of `find`. False if a variant does not take it.
    fn time(&self, find: &mut Find) -> Result<bool, Stop> {
        let (SlowSearch { solution, against, .. }, input) = (self.search, &find.input);
        let run = |solution| timing::run(solution, input).map_err(Stop::Error);
        let Some(ours) = run(solution)? else { return Ok(false) };
        let other = against.as_ref().map(run).transpose()?;
        let Some(other) = other.map_or(Some(None), |it| it.map(Some)) else { return Ok(false) };
        (find.time, find.other_time) = (ours.time, other.as_ref().map(|it| it.time));
        if ours.outcome == Outcome::TimedOut && solution.variant().is_some() {
            return Err(Stop::GaveUp(Some(Find { was_given_up: true, ..find.clone() }.into())));
        } else if other.as_ref().is_some_and(|it| it.outcome == Outcome::TimedOut) {
            return Err(Stop::GaveUp(None));
        }
        // Beside a program, the reference costs little. For a variant it is asked only where
        // something looks wrong, and at the end.
        let is_doubtful =
            solution.program().is_some() || !matches!(ours.outcome, Outcome::Printed(_));
        if is_doubtful || other.is_some_and(|it| it.outcome != ours.outcome) {
            self.require_right(input, ours)?;
        }
        Ok(true)
    }

    /// False if no reference ends in time.
    fn require_right(&self, input: &AnyInput, run: Run) -> Result<bool, Stop> {
        let on_trial = match self.search.solution.variant() {
            Some(variant) if !variant.is_exact && matches!(run.outcome, Outcome::Printed(_)) => {
                return Ok(true);
            }
            variant => variant.map(|it| it.name),
        };
        let (start, most) = (Instant::now(), patience::LONG.max(self.search.time / 4));
        let expected = work_on(input, &|| start.elapsed() > most, move |input| {
            input.expected(on_trial, patience::QUICK).ok()
        });
        let expected = expected.unwrap_or(None).map(|(_, answer)| answer);
        let is_checked = expected.is_some();
        Failure::of(input.clone(), expected, run)
            .map_or(Ok(is_checked), |it| Err(Stop::Failed(it.into())))
    }

    /// Times the finalists again in turns, puts the slowest first, and checks its answer if it can.
    fn confirm(&mut self) -> Result<bool, Stop> {
        let mut finalists = self.kept.clone();
        // Where one run is long, there is time for the slowest alone.
        let each = finalists.first().map_or(Duration::ZERO, |it| it.time);
        finalists.truncate(((self.search.time / 4).div_duration_f64(3 * each) as usize).max(1));
        finalists.extend(self.family.as_ref().map(|(_, find)| find.clone()));
        let round: Duration =
            finalists.iter().map(|it| it.time + it.other_time.unwrap_or_default()).sum();
        let rounds = ((self.search.time / 4).div_duration_f64(round) as usize).clamp(3, ROUNDS);
        let mut samples = vec![(Vec::new(), Vec::new()); finalists.len()];
        for _ in 0..rounds {
            for (find, (times, other_times)) in finalists.iter_mut().zip(&mut samples) {
                self.time(find)?;
                times.push(find.time);
                other_times.push(find.other_time);
            }
        }
        for (find, (times, other_times)) in finalists.iter_mut().zip(&mut samples) {
            find.time = *times.select_nth_unstable(rounds / 2).1;
            find.other_time = *other_times.select_nth_unstable(rounds / 2).1;
        }
        if let Some(((_, find), again)) = self.family.as_mut().zip(finalists.last()) {
            find.clone_from(again);
        }
        finalists.sort_by(|a, b| b.score().total_cmp(&a.score()));
        self.kept = finalists;
        let Some(Find { input, .. }) = self.kept.first() else { return Ok(false) };
        let run = timing::run(&self.search.solution, input).map_err(Stop::Error)?;
        run.map_or(Ok(false), |run| self.require_right(input, run))
    }
}

/// Mostly `size`, and now and then a thinner map.
fn any_shape(size: Size, rng: &mut Rng) -> Size {
    match rng.below(8) {
        0 => Size::of(mutate::any_scale(size.rows(), rng), size.cols()),
        1 => Size::of(size.rows(), mutate::any_scale(size.cols(), rng)),
        _ => size,
    }
}
