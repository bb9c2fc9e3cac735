//! `compare`: checks, times and ranks the variants on each input.
//!
//! On a busy Linux machine, a row's spread includes the time that was lost to other programs. Close
//! variants then tie, and the others are still ranked. `--all-samples` counts every sample as it
//! is.
//!
//! The status is 1 if the program or an exact variant is wrong in any run, crashes or hangs. It is
//! 2 if an answer could not be checked, or if a named variant takes none of the inputs.

mod generated;
mod machines;
mod processes;
mod rankings;
mod summary;
mod sweep;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use gridbench_definition::{AnyAnswer, AnyInput, AnyProblem, patience};
use gridbench_grid::Size;
use gridbench_measure::{Comparison, Layout, Selection};
use gridbench_stress::program::Program;

use self::generated::{FamilySweep, Lists};
use self::machines::Machines;
use self::processes::PROGRAM;
use self::rankings::{Ranking, Rankings, Row};
use self::sweep::{Point, Sweep};
use crate::arguments::{Machine, find_variants, problem_parser};
use crate::files::{self, Existing, Inputs, NOTHING_TO_COMPARE};
use crate::flags::ProblemFlags;
use crate::folders::input_files;
use crate::outside::Outside;
use crate::terminal::{note, progress};
use crate::verdict::Verdict;
use crate::{needs_full, watchdog};

/// The time for each variant on each input.
const BUDGET: Duration = Duration::from_millis(500);

/// Check, time and rank the variants on inputs, in interleaved rounds
///
/// With a COMMAND, that program and a `gridbench solve` for each variant are timed as whole
/// processes, from start to exit. A family's parameter, a generator's flag, --size, --seed, --simd and
/// --threads can each take a list, and every combination is run.
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  gridbench gen treasure --family caves | gridbench compare treasure
  gridbench compare treasure --family maze --size 64,256,1024
  gridbench compare routes --pairs 10,100,1000 --chart pairs.svg --markdown
  gridbench compare treasure --family noise:land=40,60,80 --seed 0,1,2 --chart density.svg
  gridbench compare treasure caves.in --simd avx2,portable --threads 1,2
  gridbench compare taxi tests/ --variants naive,tuned --json
  gridbench compare treasure input.txt -- ./a.out")]
pub struct Compare {
    /// The problem that the inputs are for
    #[arg(ignore_case = true, value_parser = problem_parser())]
    problem: &'static AnyProblem,

    /// Inputs, or test folders; an answer file such as NAME.out or NAME.ans is used where it exists
    /// [default: standard input]
    #[arg(value_name = "FILE")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    inputs: Inputs,
    /// Generate the inputs, from this family; give it again for more [default: the problem's own]
    #[arg(long, value_name = "F", conflicts_with_all = ["paths", "map"])]
    #[arg(value_parser = FamilySweep::parse)]
    family: Vec<FamilySweep>,
    /// Generate an input of each size; with several, each variant's growth is given
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', conflicts_with_all = ["paths", "map"])]
    size: Vec<Size>,
    /// Generate an input from each seed [default: 0]
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', conflicts_with = "paths")]
    seed: Vec<u64>,
    /// These variants, however slow; a name can be a pattern, such as 'alt-*' [default: all that are quick enough]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    variants: Vec<String>,

    /// Count the samples that lost the CPU like any others
    #[arg(long)]
    all_samples: bool,

    /// Print JSON in place of tables
    #[arg(long)]
    json: bool,
    /// Print the tables as Markdown
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Draw each variant's time against the sizes, or else against another list of numbers
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,

    #[command(flatten)]
    flags: ProblemFlags,
    #[command(flatten)]
    outside: Outside,
}

impl Compare {
    pub fn run(self, machines: &[Machine], verdict: &mut Verdict) -> Result<()> {
        watchdog::start(|_| None);
        let (named, machines) =
            (find_variants(self.problem, &self.variants)?, Machines::new(machines)?);
        let named: Vec<_> = named.iter().map(|variant| variant.name).collect();
        let inputs = if self.generates() { self.generate()? } else { self.read(verdict)? };
        let thread_counts = machines.thread_counts();
        if self.chart.is_some() {
            ensure!(cfg!(feature = "full"), needs_full("--chart"));
            ensure!(
                thread_counts.len() > 1 || inputs.iter().all(|input| input.point.is_some()),
                "--chart needs a list of numbers for every family, such as --size 64,256 or --family noise:land=40,80"
            );
        }
        let layout = if self.markdown { Layout::Markdown } else { Layout::Plain };
        let program = self.outside.program(self.problem, inputs.first().map(|it| &it.input))?;
        files::refuse_input_as_output(self.chart.as_deref())?;
        if cfg!(debug_assertions) {
            note("this is a debug build, whose times mislead; use `cargo run --release`");
        }

        inputs.iter().for_each(|input| verdict.ask(&input.name));
        named.iter().for_each(|variant| verdict.ask(variant));
        let (mut rankings, mut sweep) = (Rankings::new(machines.first().level()), Sweep::default());
        let bar = progress("timing", inputs.len());
        bar.tick();
        for mut input in inputs {
            let point = input.point.take();
            let ranking = self.rank(input, &named, program.as_ref(), &machines, verdict)?;
            ranking.add_to(&mut sweep, point, &thread_counts);
            ranking.enter(verdict);
            if !self.json {
                bar.suspend(|| write!(io::stdout(), "{}", rankings.table(layout, &ranking)))?;
            }
            rankings.add(ranking);
            bar.inc(1);
        }
        bar.finish_and_clear();
        rankings.sum_up(sweep.overtakings());
        if let Some(path) = &self.chart {
            files::write(path, &sweep.svg(self.problem.name)?, Existing::Replace)?;
        }
        let printed = match self.json {
            true => writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&rankings)?),
            false => write!(io::stdout(), "{}", rankings.summary.text(layout)),
        };
        Ok(printed?)
    }

    /// Checks and times the variants that are `named`, or else the quick ones, on one input.
    fn rank(
        &self,
        Named { name, family, mut input, answer, .. }: Named,
        named: &[&str],
        program: Option<&Program>,
        machines: &Machines,
        verdict: &mut Verdict,
    ) -> Result<Ranking> {
        let level = machines.first().level();
        if let Some(program) = program {
            input = processes::fit(input, &name, family.is_some(), program);
            if self.problem.answer_form().is_list && self.problem.solve(&input, level).is_empty() {
                verdict.could_not_test(&name, NOTHING_TO_COMPARE);
            }
        }
        let mut comparison = Comparison::new(vec![input.clone()], 1, level);
        comparison
            .add_variants(self.problem.reduced_variants().filter(|it| named.contains(&it.name)));
        comparison.allows_unchecked = true;
        comparison.drops_disturbed_samples = !self.all_samples;
        comparison.known_answers = answer.map(|answer| vec![Some(answer)]);
        comparison.skipped.retain(|it| named.is_empty() || named.contains(&it.variant.as_str()));
        let settings = machines.add_runs(&mut comparison);
        let failure =
            program.map(|it| processes::add(&mut comparison, it, &settings)).transpose()?;

        let patience = patience::LONG.max(comparison.runner_up_estimate());
        let selected = comparison.select(patience, |benchmark| match benchmark.name.as_str() {
            name if name == PROGRAM || named.contains(&name) => Selection::Always,
            _ if named.is_empty() => Selection::IfQuick,
            _ => Selection::Never,
        })?;
        comparison.time_in_rounds(BUDGET, 1)?;
        let mut rows = Vec::new();
        for at in selected {
            let (fault, benchmark) = (comparison.check(at)?, &mut comparison.benchmarks[at]);
            let (setting, mut work) = (settings.get(at), None);
            let in_process =
                benchmark.variant.filter(|_| program.is_none() && benchmark.breakdown().is_none());
            if let Some((variant, setting)) = in_process.zip(setting) {
                benchmark.measure_heap()?;
                let record = || variant.record(&input, setting.machine.level())?.work;
                work = machines.on(setting.machine, record);
            }
            rows.push(Row::of(benchmark, setting, fault, work));
        }
        rows.extend(failure.flatten().map(Row::of_failed_program));
        comparison.skipped.dedup();
        Ok(Ranking::new(name, family, input.size().cells(), rows, comparison.skipped))
    }

    fn generates(&self) -> bool {
        let has_file = !self.paths.is_empty() || self.inputs.map.is_some();
        !self.family.is_empty()
            || !self.size.is_empty()
            || (!self.flags.is_empty() || self.seed.len() > 1) && !has_file
    }

    fn read(&self, verdict: &mut Verdict) -> Result<Vec<Named>> {
        ensure!(self.flags.is_empty(), "a generator's flags cannot be used with a file");
        let read = |file: &PathBuf| {
            let (input, answer) = self.inputs.read_test(self.problem, file, verdict)?;
            Ok(Named { name: file.display().to_string(), family: None, point: None, input, answer })
        };
        let paths = if self.paths.is_empty() { &["-".into()] } else { &self.paths[..] };
        input_files(self.problem, paths)?.iter().map(read).collect()
    }

    fn generate(&self) -> Result<Vec<Named>> {
        let (usual, side) =
            (FamilySweep::parse(self.problem.default_family)?, self.problem.judge_side);
        let lists = Lists {
            families: if self.family.is_empty() { &[usual] } else { &self.family },
            flags: &self.flags,
            sizes: if self.size.is_empty() { &[Size::of(side, side)] } else { &self.size },
            seeds: if self.seed.is_empty() { &[0] } else { &self.seed },
        };
        lists.generate(self.problem)
    }
}

/// An input to compare on.
struct Named {
    name: String,
    /// The family that it was generated from, with the values of the flags that have a list.
    family: Option<String>,
    /// Its place in a chart.
    point: Option<Point>,
    input: AnyInput,
    answer: Option<AnyAnswer>,
}
