//! How a `tuned` solver is to run: at which SIMD level, with which methods, and whether it reports.

use std::sync::Mutex;

use crate::simd::SimdLevel;

/// One of the ways in which a `tuned` solver may work. The solver stays exact without any one
/// method.
#[derive(Debug, PartialEq, Eq)]
pub struct Method {
    /// Its number, below 64, which no other method has.
    pub id: u8,
    /// The name on the command line.
    pub name: &'static str,
    /// What its work is counted in.
    pub unit: &'static str,
}

/// What one method did during one solve.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The method.
    pub method: &'static Method,
    /// How often it ran.
    pub runs: u64,
    /// How many of those runs left the job to another method.
    pub gave_up: u64,
    /// The work of all the runs, in the method's unit.
    pub work: u64,
}

/// The settings of one solve. It is passed down by value, and so reaches helper threads too.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The vector instructions to use.
    pub level: SimdLevel,
    /// A bit for each method that is switched off.
    off: u64,
    trace: Option<&'static Mutex<Vec<Step>>>,
}

impl Tuning {
    /// Every method at `level`, with no trace.
    #[inline]
    pub fn new(level: SimdLevel) -> Self {
        Self { level, off: 0, trace: None }
    }

    /// The same with `method` switched off.
    pub fn without(self, method: &Method) -> Self {
        Self { off: self.off | 1 << method.id, ..self }
    }

    /// Whether `method` may run.
    #[inline]
    pub fn allows(self, method: &Method) -> bool {
        self.off >> method.id & 1 == 0
    }

    /// Returns whether this solve runs inside [`explain`](Self::explain). If the settings are a
    /// compile-time constant, the compiler removes this test, which matters in a solve that takes
    /// only a few nanoseconds.
    #[inline]
    pub fn is_explained(self) -> bool {
        self.trace.is_some()
    }

    /// Reports one run of `method`, if [`explain`](Self::explain) is listening.
    #[inline]
    pub fn note(self, method: &'static Method, work: u64, has_finished: bool) {
        if let Some(trace) = self.trace {
            add(trace, Step { method, runs: 1, gave_up: u64::from(!has_finished), work });
        }
    }

    /// Runs `solve`, and gives the methods that it reported, in the order of their first reports.
    pub fn explain<T>(self, solve: impl FnOnce(Self) -> T) -> (T, Vec<Step>) {
        // Leaking these few bytes spares every solver a lifetime. The steps themselves are freed.
        let trace: &Mutex<_> = Box::leak(Box::default());
        let answer = solve(Self { trace: Some(trace), ..self });
        (answer, std::mem::take(&mut trace.lock().expect("reporting does not panic")))
    }
}

#[cold]
fn add(trace: &Mutex<Vec<Step>>, new: Step) {
    let mut steps = trace.lock().expect("reporting does not panic");
    match steps.iter_mut().find(|step| step.method == new.method) {
        Some(step) => {
            step.runs += new.runs;
            step.gave_up += new.gave_up;
            step.work += new.work;
        }
        None => steps.push(new),
    }
}
