//! `draw`: shows the route behind an answer, or the searches of some variants.
//!
//! A variant that expects to take too long is left out of the picture, and the status is then 2.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use gridbench_definition::{AnyAnswer, AnyInput, AnyProblem, AnyVariant};
use gridbench_draw::work::{Entrant, Exhibit};
use gridbench_measure::{Comparison, Selection};

use crate::arguments::{Machine, find_variants, problem_parser};
use crate::files::{self, Existing, Inputs};
use crate::terminal::note;
use crate::verdict::Verdict;
use crate::watchdog;

/// A variant that expects to take longer than this is not drawn. It is run two or three times.
const PATIENCE: Duration = Duration::from_secs(20);
/// The time for the samples of each variant.
const BUDGET: Duration = Duration::from_millis(100);

/// Show a map and the route behind its answer, or the work of some variants on it
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  gridbench draw taxi input.txt
  gridbench gen treasure --family caves --size 1024 | gridbench draw treasure --svg caves.svg
  gridbench draw treasure caves.in --variants naive,pruned,bounded,tuned --svg work.svg --animate")]
pub struct Draw {
    /// The problem that the input is for
    #[arg(ignore_case = true, value_parser = problem_parser())]
    problem: &'static AnyProblem,

    /// The input; standard input if it is missing or -
    file: Option<PathBuf>,

    #[command(flatten)]
    inputs: Inputs,
    /// Show the searches of these variants side by side; a name can be a pattern
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    variants: Vec<String>,
    /// Write the picture to this file, as SVG
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
    /// Play the searches in the SVG, at the variants' measured speeds
    #[arg(long, requires_all = ["variants", "svg"])]
    animate: bool,
}

impl Draw {
    /// Whether it shows the work of this program's variants.
    pub fn shows_variants(&self) -> bool {
        !self.variants.is_empty()
    }

    pub fn run(self, machine: &Machine, verdict: &mut Verdict) -> Result<()> {
        let variants = find_variants(self.problem, &self.variants)?;
        let input = self.inputs.read(self.problem, self.file.as_deref())?;
        files::refuse_input_as_output(self.svg.as_deref())?;
        if variants.is_empty() {
            verdict.has_nothing_to_test();
            let picture = input.picture();
            self.write_svg(|| gridbench_draw::svg(&picture))?;
            return Ok(write!(anstream::stdout(), "{}", gridbench_draw::text(&picture))?);
        }
        if cfg!(debug_assertions) {
            note("this is a debug build, whose times mislead; use `cargo run --release`");
        }
        watchdog::start(|_| None);
        let mut comparison = Comparison::new(vec![input.clone()], 1, machine.level());
        let entrants = time(&mut comparison, &variants, verdict)?;
        if entrants.is_empty() {
            return Ok(());
        }
        let right = right_answer(&input, &mut comparison, machine)?;
        let exhibit = Exhibit::record(&input, &right, entrants, machine.level(), self.animate);
        self.write_svg(|| exhibit.svg(""))?;
        Ok(write!(anstream::stdout(), "{}", exhibit.text())?)
    }

    fn write_svg(&self, svg: impl FnOnce() -> String) -> Result<()> {
        self.svg.as_ref().map_or(Ok(()), |path| files::write(path, &svg(), Existing::Replace))
    }
}

/// Checks and times the `variants`, and returns those that can be drawn, in their order.
///
/// A wrong variant is drawn too, since its picture may show why it is wrong.
fn time(
    comparison: &mut Comparison,
    variants: &[&'static AnyVariant],
    verdict: &mut Verdict,
) -> Result<Vec<Entrant>> {
    comparison.add_variants(variants.iter().copied().filter(|it| it.method_off.is_some()));
    comparison.allows_unchecked = true;
    comparison.drops_disturbed_samples = true;
    let selected = comparison.select(PATIENCE, |benchmark| {
        match variants.iter().any(|variant| variant.name == benchmark.name) {
            true => Selection::IfQuick,
            false => Selection::Never,
        }
    })?;
    comparison.time_in_rounds(BUDGET, 0)?.into_iter().for_each(|fault| verdict.found_fault(fault));
    let mut entrants = Vec::new();
    for &variant in variants {
        let Some(at) = comparison.find(variant.name).filter(|at| selected.contains(at)) else {
            let skip = comparison.skipped.iter().find(|skip| skip.variant == variant.name);
            verdict.could_not_test(variant.name, skip.map_or("it did not run", |it| &it.reason));
            continue;
        };
        let benchmark = &mut comparison.benchmarks[at];
        verdict.tested(variant.name, 1);
        if !benchmark.is_checked {
            verdict.could_not_test(variant.name, "no other variant can check it in time");
        }
        if benchmark.breakdown().is_none() {
            let nanoseconds =
                benchmark.measurement().median_ns().map_or_else(|| benchmark.first_batch(), Ok)?;
            entrants.push(Entrant { variant, nanoseconds, mean_cells: None });
        }
    }
    Ok(entrants)
}

/// The answer of the first built-in exact variant that has given one and is not at fault.
fn right_answer(
    input: &AnyInput,
    comparison: &mut Comparison,
    machine: &Machine,
) -> Result<AnyAnswer> {
    for at in 0..comparison.benchmarks.len() {
        let benchmark = &comparison.benchmarks[at];
        let is_trusted = benchmark.variant.is_some_and(|it| it.is_exact && !it.is_added);
        if let (true, [Some(answer)]) = (is_trusted, &benchmark.answers().to_vec()[..])
            && comparison.fault(at)?.is_none()
        {
            return Ok(answer.clone());
        }
    }
    Ok(input.problem.solve(input, machine.level()))
}
