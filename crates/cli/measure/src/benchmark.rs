//! One thing to time on a pool of inputs: a variant, a parser, a peer or a whole process.

use std::hint::black_box;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use gridbench_definition::{AnyAnswer, AnyInput, AnyVariant, Attempt, hang, timed};
use gridbench_grid::simd::SimdLevel;
use gridbench_stress::outcome::Outcome;
use gridbench_stress::program::{LONGEST_TIMEOUT, Program, Request, Usage};
use gridbench_stress::scheduler;
use rayon::ThreadPool;

use crate::results::{fingerprint, label};
use crate::statistics::quantile;
use crate::{Error, Fault, Kind, Measurement, Timing, heap};

/// A sample is at least this long, so that the clock and cold caches are a small part of it.
const SAMPLE_NS: f64 = 2e6;
/// A sample has lost the CPU if others had it for over this share of the sample's time.
const MOST_LOST_SHARE: f64 = 0.2;

/// Answers a range of the pool some number of times over, and says how long that took.
type Run =
    Box<dyn FnMut(Range<usize>, u64, &mut [Option<AnyAnswer>]) -> Result<Duration, Error> + Send>;

/// Something to time, with its latest answers and its samples so far.
pub struct Benchmark {
    /// Its name in tables and records.
    pub name: String,
    /// What it is.
    pub kind: Kind,
    /// The threads that it was given.
    pub threads: usize,
    /// A guess at its time for one input.
    pub estimate: Duration,
    /// The variant that it runs, if it is one of the problem's.
    pub variant: Option<&'static AnyVariant>,
    /// False if no reference could answer its inputs in time.
    pub is_checked: bool,
    /// Nanoseconds an input, one for each sample that counts.
    pub samples: Vec<f64>,
    /// The samples that lost the CPU to other programs. Each has the nanoseconds for an input without
    /// the time that was lost, and with it.
    pub(crate) disturbed_samples: Vec<[f64; 2]>,
    /// What its published time is multiplied by, where it does a part or a multiple of the work.
    pub scale: f64,
    peak_heap_bytes: Option<u64>,
    /// Of a process, what each run so far has used.
    usages: Arc<Mutex<Vec<Usage>>>,
    /// How it panicked or crashed, if it has. It is not run again after that.
    breakdown: Arc<OnceLock<String>>,
    /// The input that a hang is reported with, where the pool has no other.
    pub(crate) only_input: Option<AnyInput>,
    /// The first two answers to one input that differ, each with that input's place.
    pub(crate) changed_answers: Vec<(usize, Option<AnyAnswer>)>,
    pub(crate) batch: usize,
    run: Run,
    answers: Vec<Option<AnyAnswer>>,
    /// The inputs that it has answered are the first so many.
    answered: usize,
    first_batch_ns: Option<f64>,
    next_input: usize,
}

impl Benchmark {
    /// A benchmark that keeps its own clock. `run` gets a range of the `pool`, how many times to go
    /// through it, and a place for each of the range's answers.
    pub fn new(
        name: impl Into<String>,
        kind: Kind,
        pool: usize,
        run: impl FnMut(Range<usize>, u64, &mut [Option<AnyAnswer>]) -> Result<Duration, Error>
        + Send
        + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            kind,
            threads: 1,
            estimate: Duration::ZERO,
            variant: None,
            is_checked: true,
            samples: Vec::new(),
            disturbed_samples: Vec::new(),
            breakdown: Arc::default(),
            scale: 1.0,
            peak_heap_bytes: None,
            usages: Arc::default(),
            only_input: None,
            changed_answers: Vec::new(),
            batch: pool,
            run: Box::new(run),
            answers: vec![None; pool],
            answered: 0,
            first_batch_ns: None,
            next_input: 0,
        }
    }

    /// A benchmark for one input, whose every call gives an answer and the time that it took.
    pub fn self_timed(
        name: impl Into<String>,
        kind: Kind,
        mut call: impl FnMut() -> Result<(AnyAnswer, Duration), Error> + Send + 'static,
    ) -> Self {
        Self::new(name, kind, 1, move |_, passes, answers| {
            let (mut total, mut given) = (Duration::ZERO, answers[0].clone());
            for _ in 0..passes {
                let (answer, time) = call()?;
                total += time;
                // An answer that differs from the one before the passes must not be overwritten.
                if given == answers[0] {
                    given = Some(answer);
                }
            }
            answers[0] = given;
            Ok(total)
        })
    }

    /// A whole process on one input, from its start to its exit.
    pub fn process(name: &str, kind: Kind, program: Program, request: Arc<Request>) -> Self {
        let (what, timeout) = (name.to_owned(), program.timeout.unwrap_or(LONGEST_TIMEOUT));
        let usages = Arc::<Mutex<Vec<_>>>::default();
        let breakdown = Arc::<OnceLock<_>>::default();
        let (log, crash) = (usages.clone(), breakdown.clone());
        let process = Self::self_timed(name, kind, move || {
            let run = program.run(&request, timeout, &|| false);
            let run = run.map_err(|cause| Error::failed(&what, cause))?;
            log.lock().expect("nothing panics with it").extend(run.usage);
            match run.outcome {
                Outcome::Printed(answer) => Ok((answer, run.time)),
                other => Err(Error::failed(&what, crash.get_or_init(|| other.to_string()))),
            }
        });
        Self { usages, breakdown, ..process }
    }

    /// Returns its panic or crash, if it has had one. Every later run of it is an error.
    pub fn breakdown(&self) -> Option<Fault> {
        let how = self.breakdown.get()?.clone();
        Some(Fault { benchmark: self.label(), how, input: self.next_input })
    }

    /// The median nanoseconds of CPU time, if it is a process that has run and the system tells.
    pub fn cpu_ns(&self) -> Option<f64> {
        let usages = self.usages.lock().expect("nothing panics with it");
        quantile(&Vec::from_iter(usages.iter().map(|it| it.cpu.as_nanos() as f64)), 0.5)
    }

    /// The same benchmark of one input, which has given `answer` to it in a run before.
    pub fn after_answer(mut self, answer: AnyAnswer) -> Self {
        self.answers[0] = Some(answer);
        self
    }

    /// A function of this process, in the current `rayon` pool.
    pub fn function(
        function: &AnyVariant,
        kind: Kind,
        inputs: &[AnyInput],
        level: SimdLevel,
    ) -> Self {
        let mut timed = function.timed(inputs, level);
        Self::new(function.name, kind, inputs.len(), move |range, passes, answers| {
            Ok(timed(range, passes, answers))
        })
    }

    /// The same benchmark under `name`, only to be set beside the others: it has no rank, and gives
    /// no answers, since its inputs may be others.
    pub fn for_scale(self, name: String) -> Self {
        Self { name, kind: Kind::Reader, variant: None, ..self }
    }

    /// One of the problem's variants, unless there is an input that it does not take.
    pub fn variant(
        variant: &'static AnyVariant,
        inputs: &[AnyInput],
        level: SimdLevel,
    ) -> Option<Self> {
        let kind = if variant.is_exact { Kind::Exact } else { Kind::Inexact };
        let total: Duration = inputs.iter().map(|input| variant.estimate(input)).sum();
        inputs.iter().all(|input| variant.applies_to(input)).then(|| Self {
            estimate: total / inputs.len() as u32,
            variant: Some(variant),
            ..Self::function(variant, kind, inputs, level)
        })
    }

    /// The problem's parser, on the inputs' text in memory.
    pub fn parser(inputs: &[AnyInput]) -> Self {
        let (inputs, problem, mut texts) = (inputs.to_vec(), inputs[0].problem, Vec::new());
        let read = |text: &String| problem.read(text.as_bytes());
        Self::new("parse", Kind::Reader, inputs.len(), move |range, passes, _| {
            if texts.is_empty() {
                texts.extend(inputs.iter().map(AnyInput::to_string));
                if !texts.iter().all(|text| read(text).is_ok_and(|it| it.to_string() == *text)) {
                    return Err(Error::failed("parse", "a text did not read back as its input"));
                }
            }
            Ok(timed::clock(&mut || {
                for _ in 0..passes {
                    texts[range.clone()].iter().for_each(|it| drop(black_box(read(black_box(it)))));
                }
            }))
        })
    }

    /// Whether a variant answers `first`, the first of its pool, in time. The clock cannot give a
    /// run up, so this goes before it.
    pub(crate) fn ends_in_time(
        &mut self,
        patience: Duration,
        first: &AnyInput,
        level: SimdLevel,
    ) -> Result<bool, Error> {
        let is_doubtful = |it: &&AnyVariant| self.answered == 0 && it.may_overrun(first);
        let Some(variant) = self.variant.filter(is_doubtful) else { return Ok(true) };
        match variant.attempt_if_quick(patience, first, level) {
            Attempt::Answered(answer, _) if self.answers.len() == 1 => {
                (self.answers[0], self.answered) = (Some(answer), 1);
            }
            Attempt::Overran(_) => {
                // As a reference it would get more time, unless it has had that.
                if patience == Duration::MAX || !variant.is_stoppable {
                    self.estimate = Duration::MAX;
                }
                return Ok(false);
            }
            Attempt::Panicked(message) => _ = self.breakdown.set(message),
            _ => {}
        }
        Ok(true)
    }

    /// The same benchmark on the threads of `pool`. Handing the work over is off the clock.
    ///
    /// The sample may run on another core than the others. Moving it to theirs first would cost short
    /// parallel runs their gain.
    pub fn on(self, pool: Arc<ThreadPool>) -> Self {
        let (mut run, threads) = (self.run, pool.current_num_threads());
        let run: Run =
            Box::new(move |range, passes, answers| pool.install(|| run(range, passes, answers)));
        Self { run, threads, ..self }
    }

    /// The same benchmark, of which a sample covers a multiple of `batch` inputs.
    pub fn in_batches_of(self, batch: usize) -> Self {
        Self { batch, ..self }
    }

    /// The fewest inputs that a sample covers.
    pub fn batch(&self) -> usize {
        self.batch
    }

    /// Its name, with `@N` if it has more than one thread.
    pub fn label(&self) -> String {
        label(&self.name, self.threads)
    }

    /// A guess at its shortest sample.
    pub fn estimated_batch(&self) -> Duration {
        self.estimate.saturating_mul(self.batch as u32)
    }

    /// Runs the first batch once more, off the clock, for its peak heap. It must run in this process.
    pub fn measure_heap(&mut self) -> Result<(), Error> {
        // With no place for them, the answers are not converted, which would take heap too.
        self.peak_heap_bytes = heap::peak(|| (self.run)(0..self.batch, 1, &mut []).map(drop))?;
        Ok(())
    }

    /// Answers the first batch, unless it has already. Gives that batch's nanoseconds an input.
    pub fn first_batch(&mut self) -> Result<f64, Error> {
        self.first_batch_ns.map_or_else(|| self.sample(self.batch as u64), Ok)
    }

    /// Goes on until it has answered the first `count` inputs of the pool.
    pub fn answer(&mut self, count: usize) -> Result<(), Error> {
        while self.answered < count.min(self.answers.len()) {
            self.sample(self.batch as u64)?;
        }
        Ok(())
    }

    /// Its latest answer to each input that it has come to. A reader has none.
    pub fn answers(&self) -> &[Option<AnyAnswer>] {
        &self.answers[..if self.kind == Kind::Reader { 0 } else { self.answered }]
    }

    /// Nanoseconds an input over at least `calls` of them: whole passes through the pool, or for
    /// fewer calls than that, whole batches from where the last sample stopped.
    pub fn sample(&mut self, calls: u64) -> Result<f64, Error> {
        let before = self.answers.clone();
        let nanoseconds = match self.variant.zip(self.only_input.clone()) {
            Some((variant, input)) => {
                hang::watched(variant, &input, Some(self.estimate), || self.run_calls(calls))
            }
            None => self.run_calls(calls),
        }?;
        let mut pairs = before.into_iter().zip(&self.answers).enumerate();
        let changed = pairs
            .find_map(|(at, (old, new))| Some((at, old.filter(|it| Some(it) != new.as_ref())?)));
        if let Some((at, old)) = changed.filter(|_| self.changed_answers.is_empty()) {
            self.changed_answers = vec![(at, Some(old)), (at, self.answers[at].clone())];
        }
        Ok(nanoseconds)
    }

    /// Takes a [`sample`](Self::sample), and keeps it apart if it lost the CPU to other programs.
    pub(crate) fn add_sample_unless_disturbed(&mut self, calls: u64) -> Result<(), Error> {
        match self.sample_and_loss(calls)? {
            (nanoseconds, None) => self.samples.push(nanoseconds),
            (nanoseconds, Some(lost)) => {
                self.disturbed_samples.push([nanoseconds * (1.0 - lost), nanoseconds]);
            }
        }
        Ok(())
    }

    /// A [`sample`](Self::sample), and the share of its time that it lost to other programs, if that
    /// is enough to disturb it.
    pub fn sample_and_loss(&mut self, calls: u64) -> Result<(f64, Option<f64>), Error> {
        let (start, before) = (Instant::now(), self.cpu_and_wait());
        let nanoseconds = self.sample(calls)?;
        let (after, time) = (self.cpu_and_wait(), start.elapsed());
        // Neither sign is enough alone: a variant may sleep, and its threads may wait for each other.
        let lost = time.saturating_sub(after.0 - before.0).min(after.1.saturating_sub(before.1));
        Ok((nanoseconds, Some(lost.div_duration_f64(time)).filter(|&it| it > MOST_LOST_SHARE)))
    }

    /// Whether its time rests on samples that lost the CPU, since too few kept it.
    pub fn is_disturbed(&self) -> bool {
        !self.disturbed_samples.is_empty()
    }

    /// A disturbed sample's true time lies between its time on the CPU and its time on the clock.
    /// So the range runs from the first quartile of the one to the third quartile of the other.
    fn timing(&self) -> Option<Timing> {
        let with_disturbed = |end: usize| {
            let disturbed = self.disturbed_samples.iter().map(|sample| &sample[end]);
            let all = self.samples.iter().chain(disturbed).map(|time| time * self.scale);
            Timing::of(&Vec::from_iter(all))
        };
        Some(Timing { high_ns: with_disturbed(1)?.high_ns, ..with_disturbed(0)? })
    }

    /// The CPU time so far and the wait for it, of this process and of those that it ran.
    fn cpu_and_wait(&self) -> (Duration, Duration) {
        let usages = self.usages.lock().expect("nothing panics with it");
        let add = |(cpu, wait), it: &Usage| (cpu + it.cpu, wait + it.cpu_wait);
        usages.iter().fold(scheduler::own_cpu_and_wait(), add)
    }

    /// Runs the calls. A panic is kept as its [`breakdown`](Self::breakdown).
    fn run_calls(&mut self, calls: u64) -> Result<f64, Error> {
        if self.breakdown.get().is_none()
            && let Ok(result) = panic::catch_unwind(AssertUnwindSafe(|| self.time_calls(calls)))
        {
            return result;
        }
        Err(Error::failed(&self.name, self.breakdown.get_or_init(|| "panics".to_owned())))
    }

    fn time_calls(&mut self, calls: u64) -> Result<f64, Error> {
        let (pool, batch) = (self.answers.len(), self.batch);
        let (mut time, mut made) = (Duration::ZERO, 0);
        if calls >= pool as u64 {
            made = calls.next_multiple_of(pool as u64);
            time = (self.run)(0..pool, made / pool as u64, &mut self.answers)?;
            self.answered = pool;
        }
        while made < calls {
            let range = self.next_input..self.next_input + batch;
            time += (self.run)(range.clone(), 1, &mut self.answers[range.clone()])?;
            (self.next_input, self.answered) = (range.end % pool, self.answered.max(range.end));
            made += batch as u64;
        }
        let nanoseconds = time.as_nanos().max(1) as f64 / made as f64;
        self.first_batch_ns.get_or_insert(nanoseconds);
        Ok(nanoseconds)
    }

    /// Warms up. Gives the calls that make a sample long enough, and how long that sample is.
    pub fn calibrate(&mut self) -> Result<(u64, Duration), Error> {
        let (mut calls, mut each) = (self.batch as u64, self.first_batch()?);
        while each * (calls as f64) < SAMPLE_NS {
            calls = ((SAMPLE_NS / each) as u64).clamp(2 * calls, 16 * calls);
            each = self.sample(calls)?;
        }
        Ok((calls, Duration::from_nanos((each * calls as f64) as u64)))
    }

    /// Nanoseconds an input, as the median of a few samples. A slow benchmark gets only one.
    pub fn rough_time(&mut self) -> Result<f64, Error> {
        const SAMPLES: usize = 5;
        const SLOW: Duration = Duration::from_millis(50);
        let (calls, length) = self.calibrate()?;
        if length > SLOW {
            return self.first_batch();
        }
        let samples = (0..SAMPLES).map(|_| self.sample(calls)).collect::<Result<Vec<_>, _>>()?;
        Ok(quantile(&samples, 0.5).expect("there are samples"))
    }

    /// What is known of it so far.
    pub fn measurement(&self) -> Measurement {
        let answers = self.answers();
        Measurement {
            variant: self.name.clone(),
            kind: self.kind,
            threads: self.threads,
            answer: answers.iter().flatten().next().map(AnyAnswer::sum),
            answers_hash: (answers.len() == self.answers.len())
                .then(|| fingerprint(answers.iter().flatten(), "")),
            instructions: None,
            time: self.timing(),
            peak_heap_bytes: self.peak_heap_bytes,
        }
    }
}
