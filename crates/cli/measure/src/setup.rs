//! The SIMD level and the threads that a bench runs with.

use std::env::{self, VarError};
use std::fmt::Display;
use std::num::NonZero;
use std::str::FromStr;
use std::sync::Arc;
use std::thread;

use gridbench_definition::cases::Case;
use gridbench_definition::{AnyAnswer, AnyInput, AnyVariant};
use gridbench_grid::simd::SimdLevel;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::results::label;
use crate::tool::{SIMD_VARIABLE, THREADS_VARIABLE};
use crate::{Benchmark, Comparison, Error, Kind};

/// A process has one, since it sets the global `rayon` pool.
pub struct Setup {
    /// From `GRIDBENCH_SIMD`, or the CPU's best.
    pub level: SimdLevel,
    /// Whether its comparisons have the variants with a method switched off too.
    pub has_reduced: bool,
    pools: Vec<Arc<ThreadPool>>,
}

impl Setup {
    /// `rayon` keeps to the calling thread.
    pub fn one_thread() -> Result<Self, Error> {
        calling_thread_only().build_global().map_err(no_threads)?;
        let level = variable(SIMD_VARIABLE)?.unwrap_or_else(SimdLevel::best);
        Ok(Self { level, has_reduced: false, pools: Vec::new() })
    }

    /// As [`one_thread`](Self::one_thread), with threaded variants timed again on `also` threads
    /// and on `GRIDBENCH_THREADS`, or all cores.
    pub fn with_threads(also: &[usize]) -> Result<Self, Error> {
        let chosen: Option<NonZero<usize>> = variable(THREADS_VARIABLE)?;
        let chosen =
            chosen.map_or_else(thread::available_parallelism, Ok).map_err(no_threads)?.get();
        let others = also.iter().copied().filter(|&count| count != chosen);
        let pool = |count| ThreadPoolBuilder::new().num_threads(count).build().map(Arc::new);
        let pools = others.chain([chosen]).filter(|&count| count > 1).map(pool);
        Ok(Self {
            pools: pools.collect::<Result<_, _>>().map_err(no_threads)?,
            ..Self::one_thread()?
        })
    }

    /// The same, with the variants such as `tuned:no-tree` if the regular expression `filter` spells
    /// out their `no-`. So `tuned` alone does not bring them in.
    pub fn for_filter(self, filter: &str) -> Self {
        Self { has_reduced: filter.replace('\\', "").contains("no-"), ..self }
    }

    fn variants(&self, case: &Case) -> impl Iterator<Item = &'static AnyVariant> {
        case.problem.all_variants().filter(|it| self.has_reduced || it.method_off.is_none())
    }

    /// The labels that a [comparison](Self::comparison) on `case` can have, without its inputs.
    pub fn labels(&self, case: &Case) -> Vec<String> {
        let threads = self.pools.iter().map(|pool| pool.current_num_threads()).chain([1]);
        let variants = threads.flat_map(|threads| {
            let able = self.variants(case).filter(move |it| threads == 1 || it.is_threaded);
            able.map(move |variant| label(variant.name, threads))
        });
        variants.chain(["parse".to_owned()]).collect()
    }

    /// The benchmark called `label` alone, on all of `inputs`.
    pub fn benchmark(&self, label: &str, inputs: &[AnyInput]) -> Option<Benchmark> {
        if label == "parse" {
            return Some(Benchmark::parser(inputs));
        }
        let (name, threads) = label.split_once('@').unwrap_or((label, "1"));
        let variant = inputs[0].problem.variant(name)?;
        let benchmark = Benchmark::function(variant, Kind::Exact, inputs, self.level);
        match threads.parse().ok()? {
            1 => Some(benchmark),
            threads => {
                let pool = self.pools.iter().find(|pool| pool.current_num_threads() == threads)?;
                Some(benchmark.on(pool.clone()))
            }
        }
    }

    /// Every variant and the parser, on the first `count` inputs of `case`.
    pub fn comparison(&self, case: &Case, count: usize) -> Result<Comparison, Error> {
        let inputs = case.inputs(count).map_err(|cause| Error::failed(case.name(), cause))?;
        let mut comparison = Comparison::new(inputs.clone(), case.batch, self.level);
        comparison.known_answers = case.answer.map(|it| vec![Some(AnyAnswer::Number(it.into()))]);
        comparison.add_variants(self.variants(case).filter(|it| it.method_off.is_some()));
        for variant in self.variants(case).filter(|variant| variant.is_threaded) {
            for pool in &self.pools {
                if let Some(benchmark) = Benchmark::variant(variant, &inputs, self.level) {
                    comparison.add(benchmark.on(pool.clone()));
                }
            }
        }
        comparison.add(Benchmark::parser(&inputs));
        Ok(comparison)
    }
}

/// A pool with no workers: callgrind would not count them, and waking them would be on the clock.
pub fn calling_thread_only() -> ThreadPoolBuilder {
    ThreadPoolBuilder::new().num_threads(1).use_current_thread()
}

fn no_threads(cause: impl Display) -> Error {
    Error::failed("starting the threads", cause)
}

fn variable<T: FromStr<Err: Display>>(name: &str) -> Result<Option<T>, Error> {
    let failed = |cause: &dyn Display| Error::failed(format!("reading {name}"), cause);
    match env::var(name) {
        Err(VarError::NotPresent) => Ok(None),
        text => text.map_err(|it| failed(&it))?.parse().map(Some).map_err(|it| failed(&it)),
    }
}
