//! Arguments that several commands share.

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use gridbench_problems::{Problem, SimdLevel, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum ProblemName {
    /// Start Taxi (Baekjoon 19238)
    Taxi,
    /// Bucket Brigade (Baekjoon 17198)
    Bucket,
    /// Treasure Island (Baekjoon 2589)
    Treasure,
}

impl ProblemName {
    /// The problem named, or all of them.
    pub fn or_all(name: Option<Self>) -> impl Iterator<Item = Self> {
        Self::value_variants().iter().copied().filter(move |&it| name.is_none_or(|name| name == it))
    }
}

/// Evaluates `$body` with the type `$P` standing for the problem that `$name` names.
macro_rules! with_problem {
    ($name:expr, $P:ident => $body:expr) => {
        match $name {
            $crate::arguments::ProblemName::Taxi => {
                type $P = gridbench_problems::Taxi;
                $body
            }
            $crate::arguments::ProblemName::Bucket => {
                type $P = gridbench_problems::Bucket;
                $body
            }
            $crate::arguments::ProblemName::Treasure => {
                type $P = gridbench_problems::Treasure;
                $body
            }
        }
    };
}
pub(crate) use with_problem;

/// How solvers use the CPU.
#[derive(Args, Debug)]
#[command(next_help_heading = "CPU")]
pub struct Machine {
    /// Threads for solvers to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,

    /// Vector instructions: portable, avx2 or avx512 [default: the best of this CPU]
    #[arg(long, global = true, value_name = "LEVEL", value_parser = str::parse::<SimdLevel>)]
    pub simd: Option<SimdLevel>,
}

impl Machine {
    pub fn level(&self) -> SimdLevel {
        self.simd.unwrap_or_else(SimdLevel::best)
    }

    /// Sizes the global pool. Left alone, it starts only when a solver needs it.
    pub fn set_threads(&self) -> Result<()> {
        let Some(threads) = self.threads else { return Ok(()) };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
        pool.use_current_thread().build_global().context("cannot start the threads")
    }
}

pub fn find_variant<P: Problem>(name: &str) -> Result<&'static Variant<P>> {
    P::variant(name).with_context(|| {
        let names: Vec<_> = P::VARIANTS.iter().map(Variant::name).collect();
        format!("{} has no variant {name:?}; it has {}", P::NAME, names.join(", "))
    })
}
