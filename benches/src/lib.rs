//! What every bench shares: the named cases as heats, and the way to end.
//!
//! **Internal.** `docs/benchmarking.md` says how to run the benches.

use std::env::{self, VarError};
use std::error::Error as StdError;
use std::io::{self, ErrorKind, Write};
use std::num::NonZero;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;
use std::{process, thread};

use anyhow::{Context, Result, bail};
use gridbench_generators::Generate;
use gridbench_generators::cases::Case;
use gridbench_measure::tool::{SIMD_VARIABLE, THREADS_VARIABLE};
use gridbench_measure::{CaseResults, Entrant, Heat, WrongAnswer, ranking};
use gridbench_problems::{Bucket, Problem, SimdLevel, Taxi, Treasure};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// A variant is counted where it expects a batch to take no longer: callgrind is tens of times
/// slower than the CPU, and a timed pair is taken 21 times.
pub const PROBE_PATIENCE: Duration = Duration::from_millis(10);

/// The SIMD level and the threads that entrants run with.
pub struct Stage {
    /// From `GRIDBENCH_SIMD`, or the CPU's best.
    pub level: SimdLevel,
    pools: Vec<Arc<ThreadPool>>,
}

impl Stage {
    /// A stage on which `rayon` keeps to the calling thread.
    pub fn one_thread() -> Result<Self> {
        calling_thread_only().build_global()?;
        let level = variable(SIMD_VARIABLE)?.unwrap_or_else(SimdLevel::best);
        Ok(Self { level, pools: Vec::new() })
    }

    /// As [`one_thread`](Self::one_thread), with threaded variants entered again on `also` threads
    /// and on `GRIDBENCH_THREADS`, or all cores.
    pub fn with_threads(also: &[usize]) -> Result<Self> {
        let chosen: Option<NonZero<usize>> = variable(THREADS_VARIABLE)?;
        let chosen = chosen.map_or_else(thread::available_parallelism, Ok)?.get();
        let others = also.iter().copied().filter(|&count| count != chosen);
        let pool = |count| ThreadPoolBuilder::new().num_threads(count).build().map(Arc::new);
        let pools = others.chain([chosen]).filter(|&count| count > 1).map(pool);
        Ok(Self { pools: pools.collect::<Result<_, _>>()?, ..Self::one_thread()? })
    }

    /// Every variant and the parser, on the first `count` inputs of `case`.
    pub fn heat(&self, case: &Case, count: usize) -> Result<Heat> {
        Ok(match case.problem {
            Taxi::NAME => self.heat_of::<Taxi>(case, count)?.0,
            Bucket::NAME => self.heat_of::<Bucket>(case, count)?.0,
            Treasure::NAME => self.heat_of::<Treasure>(case, count)?.0,
            other => bail!("the benches do not know the problem {other}"),
        })
    }

    /// As [`heat`](Self::heat), with the inputs, for entering others.
    pub fn heat_of<P: Generate>(&self, case: &Case, count: usize) -> Result<(Heat, Arc<[P]>)> {
        let inputs: Arc<[P]> = case.inputs(count).with_context(|| case.name())?.into();
        let mut heat = Heat::new(P::VARIANTS, &inputs, case.batch, self.level);
        for variant in P::VARIANTS.iter().filter(|variant| variant.is_threaded()) {
            for pool in &self.pools {
                if let Some(entrant) = Entrant::variant(variant, &inputs, self.level) {
                    heat.enter(entrant.on(pool.clone()));
                }
            }
        }
        heat.enter(Entrant::parser(&inputs));
        Ok((heat, inputs))
    }
}

/// A pool with no workers: callgrind would not count them, and waking them would be on the clock.
pub fn calling_thread_only() -> ThreadPoolBuilder {
    ThreadPoolBuilder::new().num_threads(1).use_current_thread()
}

/// The case called `name`.
pub fn find_case(name: &str) -> Result<Case> {
    Case::all().find(|case| case.name() == name).with_context(|| format!("no case is {name:?}"))
}

/// The place of the entrant that has `label`.
pub fn find_entrant(heat: &Heat, label: &str) -> Result<usize> {
    let found = heat.entrants.iter().position(|entrant| entrant.label() == label);
    found.with_context(|| format!("no entrant is {label:?}"))
}

/// What is known of `case` after `heat`.
pub fn results(case: &Case, heat: &Heat) -> CaseResults {
    CaseResults {
        problem: case.problem.to_owned(),
        family: case.family.clone(),
        size: case.side.to_string(),
        cells: u64::from(case.side).pow(2),
        pool: case.pool,
        batch: case.batch,
        input_hash: heat.input_hash(),
        results: heat.measurements(),
        skipped: heat.skipped.clone(),
    }
}

/// Prints a ranking for each problem.
pub fn print_rankings(cases: &[CaseResults], level: SimdLevel) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for (problem, cases) in ranking::by_problem(cases) {
        writeln!(out, "\n{problem} (SIMD level {level})\n{}", ranking::table(cases))?;
    }
    if cases.is_empty() { Ok(()) } else { writeln!(out, "\n{}", ranking::LEGEND) }
}

/// Ends as the `gridbench` command does: 1 for a wrong answer, 2 for any other error.
pub fn exit(error: &anyhow::Error) -> ! {
    if error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == ErrorKind::BrokenPipe) {
        process::exit(0);
    }
    let _ = writeln!(io::stderr(), "error: {error:#}");
    process::exit(if error.is::<WrongAnswer>() { 1 } else { 2 })
}

/// Fails with `fault`, if there is one, and says which input of `case` it is on.
pub fn require_right(fault: Option<WrongAnswer>, case: &str) -> Result<()> {
    let Some(fault) = fault else { return Ok(()) };
    let place = format!("{case}, input {} of the pool", fault.input);
    Err(fault).context(place)
}

fn variable<T: FromStr<Err: StdError + Send + Sync + 'static>>(
    name: &'static str,
) -> Result<Option<T>> {
    match env::var(name) {
        Err(VarError::NotPresent) => Ok(None),
        text => text.context(name)?.parse().map(Some).context(name),
    }
}
