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
use crate::outcome::{Fault, Outcome};
use crate::peaks::Peaks;
use crate::program::{Program, Run, RunError, is_interrupted};
use crate::shrink::Candidates;

/// A longer time-out is not waited for a second time.
const LONGEST_REPEATED: Duration = Duration::from_secs(15);
/// A busy machine is taken to slow a run by at most this factor.
const MOST_SLOWDOWN: u32 = 50;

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

    /// What reports call it.
    pub fn name(&self) -> &'static str {
        self.variant().map_or("the program", |variant| variant.name)
    }

    /// The text of `input` as this solution reads it.
    pub fn text(&self, input: &AnyInput) -> String {
        self.program().map_or_else(|| input.to_string(), |program| program.request(input).text)
    }
}

/// What counts as a failure.
#[derive(Clone, Copy)]
pub(crate) enum Goal {
    /// Any fault. A run that is under way at the deadline may finish, as it may be a hang.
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
    /// Set once a failure did not repeat alone: runs may be disturbing each other.
    is_serial: AtomicBool,
    counts: Mutex<RunCounts>,
}

/// The runs so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct RunCounts {
    /// Those that were judged.
    pub(crate) tried: u64,
    pub(crate) skipped: u64,
    pub(crate) quickest: Duration,
    /// Of the runs that passed.
    pub(crate) peaks: Peaks,
    /// The cells of the largest map that was judged.
    most_cells: usize,
    /// The largest map that was skipped for lack of time.
    too_slow: Option<Size>,
    /// A map on which a variant was left running, or the reference panicked.
    undecided: Option<(Size, &'static str)>,
}

impl RunCounts {
    /// What the runs leave open. A slow variant may skip a map, if it was judged on one as large.
    pub(crate) fn gap(&self) -> Option<String> {
        let too_slow = self.too_slow.filter(|size| size.cells() > self.most_cells);
        let too_slow = too_slow.map(|size| (size, "it, or every reference, would take too long"));
        self.undecided.or(too_slow).map(|(size, reason)| format!("on {size}, {reason}"))
    }

    fn skip_as_too_slow(&mut self, size: Size) {
        self.too_slow = self.too_slow.filter(|it| it.cells() > size.cells()).or(Some(size));
    }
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

    /// From now on, runs go one at a time. Says whether that is new.
    pub(crate) fn go_serial(&self) -> bool {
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
        // A wrong answer seen once is a finding, so no run may have caused it in another.
        let may_clash =
            matches!(goal, Goal::Any) && self.program().is_some_and(Program::shares_a_folder);
        let finds = rayon::broadcast(|thread| {
            let has_a_turn = || thread.index() == 0 || !(may_clash || self.is_serial.load(Relaxed));
            while end.load(Relaxed) == usize::MAX && !is_late() && has_a_turn() {
                let (place, input) = inputs.lock().ok()?.next()?;
                let Some(input) = input else { continue };
                let is_overdue = || matches!(goal, Goal::Same(..)) && is_late();
                let give_up = || place >= end.load(Relaxed) || is_overdue() || is_interrupted();
                let find = match self.judge(&input, goal, (place, &suspect), &give_up) {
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
        self.failure(input, self.run_alone(input, give_up)?, give_up)
    }

    fn run_alone(&self, input: &AnyInput, give_up: GiveUp<'_>) -> Result<Option<Run>, RunError> {
        let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        self.run(input, Duration::MAX, give_up)
    }

    fn judge(
        &self,
        input: &AnyInput,
        goal: Goal,
        (place, suspect): (usize, &AtomicUsize),
        give_up: GiveUp<'_>,
    ) -> Judged {
        let timeout = if let Goal::Same(_, timeout) = goal { timeout } else { Duration::MAX };
        let run = loop {
            let _turn = self.machine.read().unwrap_or_else(PoisonError::into_inner);
            match self.run(input, timeout, &|| give_up() || place > suspect.load(Relaxed)) {
                Err(RunError::Interrupted) if !give_up() => std::thread::yield_now(),
                run => break run?,
            }
        };
        let failure = self.failure(input, run, give_up)?;
        (self.tick)();
        match (goal, failure) {
            (Goal::Same(fault, _), failure) => Ok(failure.filter(|it| it.fault == fault)),
            (Goal::Any, Some(first)) if self.program().is_some() => {
                suspect.fetch_min(place, Relaxed);
                let confirmed = self.confirm(first, give_up);
                let _ = suspect.compare_exchange(place, usize::MAX, Relaxed, Relaxed);
                confirmed
            }
            (Goal::Any, failure) => Ok(failure),
        }
    }

    /// Runs a program again, alone, on an input that it failed. If it passes now, the failure stands
    /// all the same, unless it was one of time that a busy machine explains.
    fn confirm(&self, first: Failure, give_up: GiveUp<'_>) -> Judged {
        if first.fault == Fault::TimeOut && first.run.time > LONGEST_REPEATED {
            return Ok(Some(first));
        }
        let run = match self.run_alone(&first.input, give_up) {
            Ok(Some(run)) => run,
            Err(error) if !is_interrupted() => return Err(error),
            _ => return Ok(Some(first)),
        };
        let is_of_time = matches!(first.fault, Fault::TimeOut | Fault::TooSlow);
        let is_explained = is_of_time && first.run.time < run.time * MOST_SLOWDOWN;
        let again = Failure::of(first.input.clone(), first.expected.clone(), run);
        if again.is_none() && is_explained {
            self.go_serial();
            return Ok(None);
        }
        Ok(again.or(Some(Failure { comes_and_goes: true, ..first })))
    }

    /// There is no run where a variant does not take the input, or is too slow for it.
    fn run(
        &self,
        input: &AnyInput,
        timeout: Duration,
        give_up: GiveUp<'_>,
    ) -> Result<Option<Run>, RunError> {
        let (variant, level) = match self.solution {
            Solution::Program(program) => {
                return program.run_within(input, timeout, give_up).map(Some);
            }
            Solution::Variant(variant, level) => (variant, level),
        };
        let attempt = work_on(input, give_up, move |input| {
            (variant.likely_time(input) <= patience::LONG).then(|| variant.attempt(input, level))
        })?;
        match attempt {
            Some(Attempt::Overran(_)) if !variant.is_stoppable => {
                self.counts().undecided =
                    Some((input.size(), "it was given up, far past its estimate"));
            }
            None | Some(Attempt::Overran(_)) => self.counts().skip_as_too_slow(input.size()),
            Some(attempt) => return Ok(Run::of(attempt)),
        }
        Ok(None)
    }

    /// What is wrong with `run`, if anything, once it is counted.
    fn failure(&self, input: &AnyInput, run: Option<Run>, give_up: GiveUp<'_>) -> Judged {
        let (on_trial, size) = (self.solution.variant().map(|variant| variant.name), input.size());
        let Some(run) = run else {
            self.counts().skipped += 1;
            return Ok(None);
        };
        let expected = work_on(input, give_up, move |it| it.expected(on_trial, patience::QUICK))?;
        let mut counts = self.counts();
        let expected = match expected {
            Ok((_, expected)) => Some(expected),
            // A crash needs no reference.
            Err(_) if !matches!(run.outcome, Outcome::Printed(_)) => None,
            Err(panicked) => {
                match panicked {
                    Some(_) => counts.undecided = Some((size, "the reference solver panics")),
                    None => counts.skip_as_too_slow(size),
                }
                counts.skipped += 1;
                return Ok(None);
            }
        };
        (counts.tried, counts.quickest) = (counts.tried + 1, counts.quickest.min(run.time));
        counts.most_cells = counts.most_cells.max(size.cells());
        if run.outcome.fault(expected.as_ref()).is_none() {
            counts.peaks.add(&run, size);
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
