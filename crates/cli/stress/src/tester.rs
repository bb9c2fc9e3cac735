//! Runs a solution on many inputs at once, and finds the first that it fails.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::time::{Duration, Instant};

use gridbench_definition::{AnyInput, AnyVariant, Attempt, patience};
use gridbench_grid::Size;
use gridbench_grid::simd::SimdLevel;

use crate::background;
use crate::failure::Failure;
use crate::outcome::Fault;
use crate::peaks::Peaks;
use crate::program::{Program, Run, RunError, is_interrupted};
use crate::shrink::Candidates;

/// How long after the deadline a run on a large map is given up.
const GRACE: Duration = Duration::from_secs(1);

/// What is under test.
#[derive(Clone, Copy)]
pub enum Solution<'a> {
    /// An outside program.
    Program(&'a Program),
    /// A variant, in this process.
    Variant(&'static AnyVariant, SimdLevel),
}

impl<'a> Solution<'a> {
    /// The program, if it is one. Only its runs can be ended, and may differ from each other.
    pub fn program(&self) -> Option<&'a Program> {
        match *self {
            Self::Program(program) => Some(program),
            Self::Variant(..) => None,
        }
    }

    /// The variant, if it is one.
    pub fn variant(&self) -> Option<&'static AnyVariant> {
        if let Self::Variant(variant, _) = *self { Some(variant) } else { None }
    }

    /// The text of `input` as this solution reads it.
    pub fn text(&self, input: &AnyInput) -> String {
        self.program().map_or_else(|| input.to_string(), |program| program.request(input).text)
    }
}

/// What counts as a failure.
#[derive(Clone, Copy)]
pub(crate) enum Goal {
    /// Any fault. A program's must happen again with nothing else running. A run that is under way
    /// at the deadline may finish, as it may be a hang, unless its map is large.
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
    /// Set once a failure did not repeat: runs may be disturbing each other.
    is_serial: AtomicBool,
    counts: Mutex<RunCounts>,
}

/// The runs so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct RunCounts {
    pub(crate) tried: u64,
    pub(crate) skipped: u64,
    pub(crate) quickest: Duration,
    /// Of the runs that passed.
    pub(crate) peaks: Peaks,
    /// The most work that the oracle has with an input that was passed, and that run's time.
    pub(crate) heaviest: (Duration, Duration),
    /// The first failure that did not repeat.
    pub(crate) unrepeated: Option<(Fault, Size)>,
    /// A large map that was given up at the deadline.
    pub(crate) unfinished: Option<Size>,
}

type Judged = Result<Option<Failure>, RunError>;
type GiveUp<'a> = &'a dyn Fn() -> bool;

impl<'a> Tester<'a> {
    pub(crate) fn new(solution: Solution<'a>, tick: &'a (dyn Fn() + Sync)) -> Self {
        let counts = Mutex::new(RunCounts { quickest: Duration::MAX, ..RunCounts::default() });
        Self { solution, tick, machine: RwLock::new(()), is_serial: false.into(), counts }
    }

    pub(crate) fn program(&self) -> Option<&'a Program> {
        self.solution.program()
    }

    pub(crate) fn counts(&self) -> MutexGuard<'_, RunCounts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn runs_at_a_time(&self) -> usize {
        if self.is_serial.load(Relaxed) { 1 } else { rayon::current_num_threads() }
    }

    /// From now on, runs go one at a time. Says whether that is new.
    pub(crate) fn go_serial_after(&self, unrepeated: &Failure) -> bool {
        self.counts().unrepeated.get_or_insert((unrepeated.fault, unrepeated.input.size()));
        !self.is_serial.swap(true, Relaxed)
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
        // Runs past this place make way for one that must be alone, and then start again.
        let suspect = AtomicUsize::new(usize::MAX);
        let is_late = || Instant::now() >= deadline || is_interrupted();
        // Whoever bounds a run wants to hear of one that passes the bound.
        let is_bounded = self.program().is_some_and(|it| it.timeout.or(it.time_limit).is_some());
        let finds = rayon::broadcast(|_| {
            while end.load(Relaxed) == usize::MAX && !is_late() {
                let (place, input) = inputs.lock().ok()?.next()?;
                let Some(input) = input else { continue };
                let is_overdue = || match goal {
                    Goal::Same(..) => is_late(),
                    Goal::Any if is_bounded || !background::is_large(input.size()) => false,
                    Goal::Any => Instant::now() >= deadline + GRACE,
                };
                let give_up = || place >= end.load(Relaxed) || is_overdue() || is_interrupted();
                let find = match self.judge(&input, goal, (place, &suspect), &is_late, &give_up) {
                    Err(RunError::Interrupted) if is_overdue() && !is_interrupted() => {
                        self.counts().unfinished = Some(input.size());
                        continue;
                    }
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
    pub(crate) fn judge_alone(&self, input: &AnyInput, give_up: GiveUp<'_>) -> Judged {
        let alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        let run = self.run(input, None, give_up)?;
        drop(alone);
        self.failure(input, run, give_up)
    }

    fn judge(
        &self,
        input: &AnyInput,
        goal: Goal,
        (place, suspect): (usize, &AtomicUsize),
        is_late: GiveUp<'_>,
        give_up: GiveUp<'_>,
    ) -> Judged {
        let timeout = if let Goal::Same(_, timeout) = goal { Some(timeout) } else { None };
        let (run, was_alone) = loop {
            let is_alone = self.is_serial.load(Relaxed);
            let _turn = match is_alone {
                true => (Some(self.machine.write().unwrap_or_else(PoisonError::into_inner)), None),
                false => (None, Some(self.machine.read().unwrap_or_else(PoisonError::into_inner))),
            };
            // Every thread may have been waiting for its turn since before the deadline.
            if is_alone && is_late() {
                return Err(RunError::Interrupted);
            } else if is_alone != self.is_serial.load(Relaxed) {
                continue;
            }
            match self.run(input, timeout, &|| give_up() || place > suspect.load(Relaxed)) {
                Err(RunError::Interrupted) if !give_up() => std::thread::yield_now(),
                run => break (run?, is_alone),
            }
        };
        let time = run.as_ref().map(|run| run.time);
        let failure = self.failure(input, run, give_up)?;
        self.count(time);
        match (goal, failure) {
            (Goal::Same(fault, _), failure) => Ok(failure.filter(|it| it.fault == fault)),
            (Goal::Any, Some(first)) if self.program().is_some() => {
                suspect.fetch_min(place, Relaxed);
                let again = self.judge_alone(input, give_up);
                let _ = suspect.compare_exchange(place, usize::MAX, Relaxed, Relaxed);
                Ok(again?.or_else(|| {
                    self.go_serial_after(&first);
                    was_alone.then_some(Failure { comes_and_goes: true, ..first })
                }))
            }
            (Goal::Any, failure) => Ok(failure),
        }
    }

    fn count(&self, time: Option<Duration>) {
        (self.tick)();
        let mut counts = self.counts();
        match time {
            Some(time) => {
                (counts.tried, counts.quickest) = (counts.tried + 1, counts.quickest.min(time))
            }
            None => counts.skipped += 1,
        }
    }

    /// There is no run where a variant does not take the input, or is too slow for it.
    fn run(
        &self,
        input: &AnyInput,
        timeout: Option<Duration>,
        give_up: GiveUp<'_>,
    ) -> Result<Option<Run>, RunError> {
        match self.solution {
            Solution::Program(_) if give_up() => Err(RunError::Interrupted),
            Solution::Program(program) => {
                let timeout = timeout.unwrap_or(Duration::MAX).min(program.timeout_for(input));
                program.run(&program.request(input), timeout, give_up).map(Some)
            }
            Solution::Variant(variant, level) => work_on(input, give_up, move |input| {
                if variant.estimate(input) > patience::LONG {
                    return None;
                }
                match variant.attempt(input, level) {
                    Attempt::Overran(time) if !input.shows_a_hang(time) => None,
                    attempt => Run::of(attempt),
                }
            }),
        }
    }

    /// What is wrong with `run`, if anything. An input that no reference answers shows nothing.
    fn failure(&self, input: &AnyInput, run: Option<Run>, give_up: GiveUp<'_>) -> Judged {
        let on_trial = self.solution.variant().map(|variant| variant.name);
        let Some(run) = run else { return Ok(None) };
        let expected = work_on(input, give_up, move |it| it.expected(on_trial, patience::QUICK))?;
        let Ok((_, expected)) = expected else { return Ok(None) };
        if run.outcome.fault(&expected).is_none() {
            let work = input.problem.oracle().estimate(input);
            let mut counts = self.counts();
            counts.peaks.add(&run, input.size());
            counts.heaviest = counts.heaviest.max((work, run.time));
        }
        Ok(Failure::of(input.clone(), expected, run))
    }
}

/// Does `work` in this process, in such a way that it can be given up if the map is large.
pub(crate) fn work_on<T: Send + 'static>(
    input: &AnyInput,
    give_up: GiveUp<'_>,
    work: impl FnOnce(&AnyInput) -> T + Send + 'static,
) -> Result<T, RunError> {
    if !background::is_large(input.size()) {
        return Ok(work(input));
    }
    let input = input.clone();
    background::wait_for(move || work(&input), give_up)
}
