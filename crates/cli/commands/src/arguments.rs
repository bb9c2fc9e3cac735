//! Arguments that several commands share.

use std::sync::OnceLock;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gridbench_definition::{AnyProblem, AnyVariant};
use gridbench_grid::simd::SimdLevel;
use regex_lite::{Regex, escape};

/// The problems of this program. It is global because clap's derived parsers take no context.
pub static PROBLEMS: OnceLock<Vec<AnyProblem>> = OnceLock::new();

pub fn problems() -> &'static [AnyProblem] {
    PROBLEMS.get().map_or(&[], Vec::as_slice)
}

/// The problems that an outside crate added or added to. If there are none, all are ours.
pub fn own_problems() -> Vec<&'static AnyProblem> {
    let is_own = |it: &&AnyProblem| it.is_added || it.variants.iter().any(|it| it.is_added);
    let own: Vec<_> = problems().iter().filter(is_own).collect();
    if own.is_empty() { problems().iter().collect() } else { own }
}

/// The problem named, or all of them.
pub fn one_or_all(named: Option<&'static AnyProblem>) -> &'static [AnyProblem] {
    named.map_or(problems(), std::slice::from_ref)
}

pub fn problem_parser() -> impl TypedValueParser<Value = &'static AnyProblem> {
    let values = problems().iter().map(|it| PossibleValue::new(it.name).help(it.about));
    PossibleValuesParser::new(values).try_map(|name| {
        problems().iter().find(|it| it.name.eq_ignore_ascii_case(&name)).ok_or("no such problem")
    })
}

/// The flags that say how solvers use the CPU.
#[derive(Args, Debug)]
#[command(next_help_heading = "CPU")]
pub struct MachineFlags {
    /// Threads for solvers to use; `compare` takes a list [default: all cores]
    #[arg(long, global = true, value_name = "N", value_delimiter = ',')]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Vec<u16>,

    /// Vector instructions: portable, avx2 or avx512; `compare` takes a list [default: the best of this CPU]
    #[arg(long, global = true, value_name = "LEVEL", value_delimiter = ',')]
    #[arg(value_parser = str::parse::<SimdLevel>)]
    simd: Vec<SimdLevel>,
}

impl MachineFlags {
    /// One machine for each combination of the values. The first has the first of each.
    pub fn combinations(&self) -> Vec<Machine> {
        fn or_default<T: Copy + PartialEq>(values: &[T]) -> Vec<Option<T>> {
            let distinct = values.iter().enumerate().filter(|&(at, it)| !values[..at].contains(it));
            distinct
                .map(|(_, &value)| Some(value))
                .chain(values.is_empty().then_some(None))
                .collect()
        }
        let with_threads = |simd| {
            or_default(&self.threads).into_iter().map(move |threads| Machine { threads, simd })
        };
        or_default(&self.simd).into_iter().flat_map(with_threads).collect()
    }
}

/// How solvers use the CPU, where a flag has said so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Machine {
    pub threads: Option<u16>,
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

pub fn find_variant(problem: &'static AnyProblem, name: &str) -> Result<&'static AnyVariant> {
    problem.variant(name).with_context(|| {
        let is_wanted = |it: &&AnyVariant| it.method_off.is_none() || name.contains(':');
        let names: Vec<_> = problem.all_variants().filter(is_wanted).map(|it| it.name).collect();
        format!("{} has no variant {name:?}; it has {}", problem.name, names.join(", "))
    })
}

/// The variants that `--variants` names, in that order. In a name, `*` stands for any text and `?`
/// for any letter.
pub fn find_variants(
    problem: &'static AnyProblem,
    names: &[String],
) -> Result<Vec<&'static AnyVariant>> {
    let mut found: Vec<&AnyVariant> = Vec::new();
    for name in names.iter().map(|name| name.trim()) {
        let pattern = escape(name).replace(r"\*", ".*").replace(r"\?", ".");
        let pattern = Regex::new(&format!("(?i)^{pattern}$"))?;
        let mut matching: Vec<_> =
            problem.all_variants().filter(|it| pattern.is_match(it.name)).collect();
        if matching.is_empty() {
            matching.push(find_variant(problem, name)?);
        }
        matching.retain(|new| found.iter().all(|it| it.name != new.name));
        found.extend(matching);
    }
    Ok(found)
}
