//! One thing to time on a pool of inputs: a variant, a parser, a peer or a whole process.

use std::hint::black_box;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use gridbench_problems::{Answer, Problem, SimdLevel, Variant};
use rayon::ThreadPool;

use crate::results::{fingerprint, label};
use crate::{Error, Kind, Measurement, Timing};

/// The pattern by which callgrind finds the work. Builds of older commits must match it too.
pub const COUNTED_FUNCTION: &str = "*::on_the_clock";

/// A sample is at least this long, so that the clock and cold caches are a small part of it.
const SAMPLE_NS: f64 = 4e6;

/// Answers a range of the pool some number of times over, and says how long that took.
type Run = Box<dyn FnMut(Range<usize>, u64, &mut [Answer]) -> Result<Duration, Error> + Send>;

/// Something to time, with its latest answers and its samples so far.
pub struct Entrant {
    /// Its name in tables and records.
    pub name: String,
    /// What it is.
    pub kind: Kind,
    /// The threads that it was given.
    pub threads: usize,
    /// A guess at its time for one input.
    pub estimate: Duration,
    /// Nanoseconds an input, one for each sample that counts.
    pub samples: Vec<f64>,
    pub(crate) batch: usize,
    run: Run,
    answers: Vec<Answer>,
    /// The inputs that it has answered are the first so many.
    answered: usize,
    first_batch_ns: Option<f64>,
    next_input: usize,
}

impl Entrant {
    /// An entrant that keeps its own clock. `run` gets a range of the `pool`, how many times to go
    /// through it, and a place for each of the range's answers.
    pub fn new(
        name: impl Into<String>,
        kind: Kind,
        pool: usize,
        run: impl FnMut(Range<usize>, u64, &mut [Answer]) -> Result<Duration, Error> + Send + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            kind,
            threads: 1,
            estimate: Duration::ZERO,
            samples: Vec::new(),
            batch: pool,
            run: Box::new(run),
            answers: vec![Answer::NoWay; pool],
            answered: 0,
            first_batch_ns: None,
            next_input: 0,
        }
    }

    /// A function of this process.
    pub fn function<I: Send + Sync + 'static>(
        name: impl Into<String>,
        kind: Kind,
        inputs: Arc<[I]>,
        solve: impl Fn(&I) -> Answer + Send + 'static,
    ) -> Self {
        Self::new(name, kind, inputs.len(), move |range, passes, answers| {
            Ok(time_passes(&inputs[range], passes, answers, &solve))
        })
    }

    /// An entrant for one input, whose every call gives an answer and the time that it took.
    pub fn self_timed(
        name: impl Into<String>,
        kind: Kind,
        mut call: impl FnMut() -> Result<(Answer, Duration), Error> + Send + 'static,
    ) -> Self {
        Self::new(name, kind, 1, move |_, passes, answers| {
            (0..passes).try_fold(Duration::ZERO, |total, _| {
                let (answer, time) = call()?;
                answers[0] = answer;
                Ok(total + time)
            })
        })
    }

    /// A variant, in the current `rayon` pool, unless there is an input that it does not take.
    pub fn variant<P: Problem>(
        variant: &'static Variant<P>,
        inputs: &Arc<[P]>,
        level: SimdLevel,
    ) -> Option<Self> {
        let kind = if variant.is_exact() { Kind::Exact } else { Kind::Inexact };
        let solve = move |input: &P| variant.solve_with(input, level).unwrap_or(Answer::NoWay);
        let total: Duration = inputs.iter().map(|input| variant.estimated_time(input)).sum();
        inputs.iter().all(|input| variant.applies_to(input)).then(|| Self {
            estimate: total / inputs.len() as u32,
            ..Self::function(variant.name(), kind, inputs.clone(), solve)
        })
    }

    /// The problem's parser, on the inputs' text in memory.
    pub fn parser<P: Problem>(inputs: &Arc<[P]>) -> Self {
        let (inputs, mut texts) = (inputs.clone(), Vec::new());
        let read = |text: &String| P::read(text.as_bytes());
        Self::new("parse", Kind::Reader, inputs.len(), move |range, passes, answers| {
            if texts.is_empty() {
                texts.extend(inputs.iter().map(P::to_string));
                if texts.iter().zip(&*inputs).any(|(text, it)| read(text).ok().as_ref() != Some(it))
                {
                    return Err(Error::failed("parse", "a text did not read back as its input"));
                }
            }
            Ok(time_passes(&texts[range], passes, answers, |text| {
                drop(black_box(read(text)));
                Answer::NoWay
            }))
        })
    }

    /// The same entrant on the threads of `pool`. Handing the work over is off the clock.
    pub fn on(self, pool: Arc<ThreadPool>) -> Self {
        let (mut run, threads) = (self.run, pool.current_num_threads());
        let run: Run =
            Box::new(move |range, passes, answers| pool.install(|| run(range, passes, answers)));
        Self { run, threads, ..self }
    }

    /// Its name, with `@N` if it has more than one thread.
    pub fn label(&self) -> String {
        label(&self.name, self.threads)
    }

    /// A guess at its shortest sample.
    pub fn estimated_batch(&self) -> Duration {
        self.estimate.saturating_mul(self.batch as u32)
    }

    /// Does what it would do once and off the clock, by a run through no inputs.
    pub fn prepare(&mut self) -> Result<(), Error> {
        (self.run)(0..0, 0, &mut []).map(drop)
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
    pub fn answers(&self) -> &[Answer] {
        &self.answers[..if self.kind == Kind::Reader { 0 } else { self.answered }]
    }

    /// Nanoseconds an input over at least `calls` of them: whole passes through the pool, or for
    /// fewer calls than that, whole batches from where the last sample stopped.
    pub fn sample(&mut self, calls: u64) -> Result<f64, Error> {
        let (pool, batch) = (self.answers.len(), self.batch);
        let (mut time, mut made) = (Duration::ZERO, 0);
        if calls >= pool as u64 {
            made = calls.next_multiple_of(pool as u64);
            time = (self.run)(0..pool, made / pool as u64, &mut self.answers)?;
            self.answered = pool;
        }
        while made < calls {
            let range = self.next_input..self.next_input + batch;
            (self.next_input, self.answered) = (range.end % pool, self.answered.max(range.end));
            time += (self.run)(range.clone(), 1, &mut self.answers[range])?;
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

    /// What is known of it so far.
    pub fn measurement(&self) -> Measurement {
        let answers = self.answers();
        Measurement {
            variant: self.name.clone(),
            kind: self.kind,
            threads: self.threads,
            answer: answers.first().map(|answer| answer.to_i64()),
            answers_hash: (answers.len() == self.answers.len()).then(|| fingerprint(answers)),
            instructions: None,
            time: Timing::of(&self.samples),
            peak_heap_bytes: None,
        }
    }
}

fn time_passes<I>(
    inputs: &[I],
    passes: u64,
    answers: &mut [Answer],
    solve: impl Fn(&I) -> Answer,
) -> Duration {
    let start = Instant::now();
    on_the_clock(&mut || {
        for _ in 0..passes {
            for (input, answer) in inputs.iter().zip(&mut *answers) {
                *answer = black_box(solve(black_box(input)));
            }
        }
    });
    start.elapsed()
}

/// Callgrind counts what runs below this call, so counts and times cover the same work.
#[inline(never)]
fn on_the_clock(work: &mut dyn FnMut()) {
    black_box(work)();
    // Without this the call would be a jump, and the function would be gone from the stack.
    black_box(COUNTED_FUNCTION);
}
