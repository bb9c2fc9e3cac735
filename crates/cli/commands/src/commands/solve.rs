use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::slice;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use indicatif::HumanDuration;

use crate::arguments::{Machine, find_variant, problem_parser};
use crate::files::{Inputs, read_map};
use crate::route_json;
use crate::terminal::note;
use crate::verdict::Verdict;
use gridbench_definition::work::Recorded;
use gridbench_definition::{AnyAnswer, AnyInput, AnyProblem, AnyVariant};
use gridbench_grid::Pos;
use gridbench_grid::simd::SimdLevel;
use gridbench_grid::tuning::Step;
use gridbench_measure::{Benchmark, Kind, units};

const LONG_WAIT: Duration = Duration::from_secs(30);

/// Print the answer to an input, as the judge wants it
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  gridbench solve taxi input.txt --explain
  gridbench gen treasure | gridbench solve treasure --variant naive
  gridbench solve routes den520d-random-1.scen
  gridbench solve routes --map den520d.map --from 116,229 --to 168,124 --json")]
pub struct Solve {
    /// The problem that the input is for
    #[arg(ignore_case = true, value_parser = problem_parser())]
    problem: &'static AnyProblem,

    /// The input; standard input if it is missing or -
    file: Option<PathBuf>,

    /// The solver; `gridbench list` names them [default: the last]
    #[arg(long, value_name = "V")]
    variant: Option<String>,
    /// Print JSON, with the route behind the answer
    #[arg(long)]
    json: bool,
    /// Say on standard error which methods ran, and how many searches and cells it took
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    inputs: Inputs,
    /// With --map and --to, in place of an input: where one pair starts, counted from 1
    #[arg(long, value_name = "ROW,COLUMN", value_parser = position)]
    #[arg(requires_all = ["map", "to"], conflicts_with = "file")]
    from: Option<Pos>,
    /// Where that pair ends
    #[arg(long, value_name = "ROW,COLUMN", value_parser = position, requires = "from")]
    to: Option<Pos>,
}

impl Solve {
    pub fn run(self, machine: &Machine, verdict: &mut Verdict) -> Result<()> {
        verdict.has_nothing_to_test();
        let default = self.problem.default_variant().name;
        let variant = find_variant(self.problem, self.variant.as_deref().unwrap_or(default))?;
        let (name, input) = (variant.name, self.input()?);
        if !variant.is_exact {
            note(format_args!("{name} is inexact: its answer can be wrong"));
        }
        if name != default && variant.declares_cost() && variant.estimate(&input) > LONG_WAIT {
            let wait = HumanDuration(variant.estimate(&input));
            note(format_args!("{name} may take {wait} on this input; {default} is quicker"));
        }
        let answer = match self.explain {
            true => explain(variant, &input, machine.level())?,
            false => variant.solve(&input, machine.level()),
        };
        let answer = answer.with_context(|| {
            format!("{name} is only for {}", variant.restriction.unwrap_or("other inputs"))
        })?;
        let answer = input.answer_for_file(answer);
        let mut out = BufWriter::new(io::stdout().lock());
        match self.json {
            true => route_json::write(&mut out, &input, &answer),
            false => write!(out, "{answer}"),
        }?;
        out.flush()?;
        Ok(())
    }

    fn input(&self) -> Result<AnyInput> {
        let (Some(map), Some(from), Some(to)) = (&self.inputs.map, self.from, self.to) else {
            return self.inputs.read(self.problem, self.file.as_deref());
        };
        let name = self.problem.name;
        let scenarios =
            self.problem.scenarios.with_context(|| format!("{name} takes no --from and --to"))?;
        Ok((scenarios.pair)(self.problem, read_map(map)?, from, to)?)
    }
}

/// Solves `input`, and prints a line for each method that ran, and one for the work of all.
fn explain(variant: &AnyVariant, input: &AnyInput, level: SimdLevel) -> Result<Option<AnyAnswer>> {
    let Some(Recorded { answer, work, methods }) = variant.record(input, level) else {
        return Ok(None);
    };
    match &methods {
        None => note(format_args!("{} does not choose among methods", variant.name)),
        Some(steps) if steps.is_empty() => note("none of the listed methods ran"),
        Some(_) => {}
    }
    for Step { method, runs, gave_up, work } in methods.into_iter().flatten() {
        let (name, unit) = (method.name, method.unit);
        let given_up = if gave_up > 0 { format!(", given up: {gave_up}") } else { String::new() };
        // A closed standard error must not cost the answer.
        let _ = writeln!(io::stderr(), "{name}: {work} {unit} (runs: {runs}{given_up})");
    }
    let Some(work) = work else {
        note(format_args!(
            "the work of {} is not known; see `gridbench::report_search`",
            variant.name
        ));
        return Ok(Some(answer));
    };
    // Recording takes time, so the clock gets runs of its own.
    let time =
        Benchmark::function(variant, Kind::Exact, slice::from_ref(input), level).rough_time()?;
    let searches = units::counted(work.searches, ["search", "searches"]);
    let cells = units::counted(work.cells, ["cell", "cells"]);
    let per_cell =
        (work.cells > 0).then(|| format!(", {} per cell", units::time(time / work.cells as f64)));
    let (time, per_cell) = (units::time(time), per_cell.unwrap_or_default());
    let _ = writeln!(io::stderr(), "work: {searches} and {cells} in {time}{per_cell}");
    Ok(Some(answer))
}

fn position(text: &str) -> Result<Pos> {
    let from_zero = |number: &str| number.trim().parse::<u32>().ok()?.checked_sub(1);
    let pos = text
        .split_once(',')
        .and_then(|(row, col)| Some(Pos::new(from_zero(row)?, from_zero(col)?)));
    pos.context("expected a row and a column, counted from 1, such as 3,12")
}
