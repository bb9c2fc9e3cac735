//! `--simd` and `--threads` with lists: a variant runs once for each value that can change its time.

use std::sync::Arc;

use anyhow::{Context, Result};
use gridbench_definition::{AnyVariant, STACK_BYTES};
use gridbench_measure::{Benchmark, Comparison};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::arguments::Machine;

/// The combinations of the two lists. The first is that of the global pool.
pub struct Machines(Vec<(Machine, Option<Arc<ThreadPool>>)>);

/// How one benchmark runs.
#[derive(Clone)]
pub struct Setting {
    pub machine: Machine,
    /// Its SIMD level, if the same variant runs at another too.
    pub level_word: Option<&'static str>,
    /// Its threads, if the same variant runs with another number too.
    pub threads_word: Option<u16>,
}

impl Machines {
    pub fn new(machines: &[Machine]) -> Result<Self> {
        let with_pool = |&machine: &Machine| {
            let threads = machine.threads.filter(|_| machine.threads != machines[0].threads);
            let pool = |count: u16| {
                ThreadPoolBuilder::new().num_threads(count.into()).stack_size(STACK_BYTES).build()
            };
            let pool = threads.map(pool).transpose().context("cannot start the threads")?;
            Ok((machine, pool.map(Arc::new)))
        };
        machines.iter().map(with_pool).collect::<Result<_>>().map(Self)
    }

    pub fn first(&self) -> Machine {
        self.0[0].0
    }

    /// Each number of threads that was given.
    pub fn thread_counts(&self) -> Vec<u16> {
        let at_first_level = self.0.iter().filter(|(machine, _)| machine.simd == self.first().simd);
        at_first_level.filter_map(|(machine, _)| machine.threads).collect()
    }

    /// Adds the runs of each variant on the later machines. Returns the setting of every benchmark.
    pub fn add_runs(&self, comparison: &mut Comparison) -> Vec<Setting> {
        let variants = Vec::from_iter(comparison.benchmarks.iter().filter_map(|it| it.variant));
        let mut settings = Vec::from_iter(variants.iter().map(|it| self.setting(it, self.first())));
        for (machine, pool) in &self.0[1..] {
            for &variant in variants.iter().filter(|it| self.matters(it, *machine)) {
                let benchmark = Benchmark::variant(variant, &comparison.inputs, machine.level());
                let benchmark = benchmark.expect("it takes the input on the first machine");
                comparison.add(pool.iter().cloned().fold(benchmark, Benchmark::on));
                settings.push(self.setting(variant, *machine));
            }
        }
        settings
    }

    /// Does `work` on the threads of `machine`.
    pub fn on<T: Send>(&self, machine: Machine, work: impl FnOnce() -> T + Send) -> T {
        match self.0.iter().find(|(other, _)| *other == machine) {
            Some((_, Some(pool))) => pool.install(work),
            _ => work(),
        }
    }

    /// Whether all the ways in which `machine` differs from the first can change the time of `variant`.
    fn matters(&self, variant: &AnyVariant, machine: Machine) -> bool {
        // Nothing says whether an outside variant uses threads.
        (machine.simd == self.first().simd || variant.is_vectorized)
            && (machine.threads == self.first().threads
                || variant.is_threaded
                || !variant.is_built_in)
    }

    fn setting(&self, variant: &AnyVariant, machine: Machine) -> Setting {
        let others =
            || self.0.iter().map(|(other, _)| *other).filter(|it| self.matters(variant, *it));
        Setting {
            machine,
            level_word: others().any(|it| it.simd != machine.simd).then(|| machine.level().name()),
            threads_word: machine
                .threads
                .filter(|_| others().any(|it| it.threads != machine.threads)),
        }
    }
}
