mod chart;
mod processes;
mod rankings;
mod summary;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use gridbench_generators::{Family, Recipe};
use gridbench_grid::Size;
use gridbench_measure::{Comparison, Layout, Selection};

use self::chart::{Chart, Point};
use self::processes::PROGRAM;
use self::rankings::{Ranking, Rankings};
use crate::arguments::{Machine, find_variants, problem_parser};
use crate::files::{self, Existing, Inputs, NOTHING_TO_COMPARE};
use crate::flags::ProblemFlags;
use crate::folders::input_files;
use crate::outside::Outside;
use crate::terminal::{note, progress};
use crate::verdict::Verdict;
use crate::watchdog;
use gridbench_definition::{AnyAnswer, AnyInput, AnyProblem, patience};

/// The time for each variant on each input.
const BUDGET: Duration = Duration::from_millis(500);

/// Check, time and rank the variants on inputs, in interleaved rounds
///
/// With a COMMAND, that program and a `gridbench solve` for each variant are timed as whole
/// processes, from start to exit. A generator's flag can take a list, such as --pairs 10,100.
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  gridbench gen treasure --family caves | gridbench compare treasure
  gridbench compare treasure --family maze --size 64,256,1024
  gridbench compare routes --pairs 10,100,1000 --chart pairs.svg --markdown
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
    family: Vec<Family>,
    /// Generate an input of each size; with several, each variant's growth is given
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', conflicts_with_all = ["paths", "map"])]
    size: Vec<Size>,
    /// The seed of generated inputs
    #[arg(long, value_name = "S", default_value_t = 0, conflicts_with = "paths")]
    seed: u64,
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
    /// Draw each variant's time against the sizes, or with one size against a flag's list
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,

    #[command(flatten)]
    flags: ProblemFlags,
    #[command(flatten)]
    outside: Outside,
}

impl Compare {
    pub fn run(self, machine: &Machine, verdict: &mut Verdict) -> Result<()> {
        watchdog::start(|_| None);
        let named = find_variants(self.problem, &self.variants)?;
        let named: Vec<_> = named.iter().map(|variant| variant.name).collect();
        let inputs = if self.generates() { self.generate()? } else { self.read(verdict)? };
        let mut chart = self
            .chart
            .as_ref()
            .map(|_| Chart::new(inputs.iter().map(|it| it.point.as_ref())))
            .transpose()?;
        let layout = if self.markdown { Layout::Markdown } else { Layout::Plain };
        let program = self.outside.program(self.problem, inputs.first().map(|it| &it.input))?;
        files::refuse_input_as_output(self.chart.as_deref())?;
        if cfg!(debug_assertions) {
            note("this is a debug build, whose times mislead; use `cargo run --release`");
        }

        inputs.iter().for_each(|input| verdict.ask(&input.name));
        named.iter().for_each(|variant| verdict.ask(variant));
        let mut rankings = Rankings::new(machine.level());
        let bar = progress("timing", inputs.len());
        bar.tick();
        for Named { name, family, point, mut input, answer } in inputs {
            if let Some(program) = &program {
                input = processes::fit(input, &name, family.is_some(), program);
            }
            let mut comparison = Comparison::new(vec![input], 1, machine.level());
            comparison.add_variants(
                self.problem.reduced_variants().filter(|variant| named.contains(&variant.name)),
            );
            comparison.allows_unchecked = true;
            comparison.drops_disturbed_samples = !self.all_samples;
            comparison.known_answers = answer.map(|answer| vec![Some(answer)]);
            comparison
                .skipped
                .retain(|it| named.is_empty() || named.contains(&it.variant.as_str()));
            let failure = match &program {
                Some(program) => processes::add(&mut comparison, program, machine)?,
                None => None,
            };
            let has_nothing_to_compare =
                || self.problem.solve(&comparison.inputs[0], machine.level()).is_empty();
            if program.is_some() && self.problem.answer_form().is_list && has_nothing_to_compare() {
                verdict.could_not_test(&name, NOTHING_TO_COMPARE);
            }
            let patience = patience::LONG.max(comparison.runner_up_estimate());
            let selected =
                comparison.select(patience, |benchmark| match benchmark.name.as_str() {
                    name if name == PROGRAM || named.contains(&name) => Selection::Always,
                    _ if named.is_empty() => Selection::IfQuick,
                    _ => Selection::Never,
                })?;
            comparison.time_in_rounds(BUDGET, 1)?;
            if program.is_none() {
                for &at in &selected {
                    if comparison.benchmarks[at].breakdown().is_none() {
                        comparison.benchmarks[at].measure_heap()?;
                    }
                }
            }
            let ranking = Ranking::new(name, family, comparison, &selected, failure)?;
            if let (Some(chart), Some(point)) = (&mut chart, point) {
                ranking.times().for_each(|(variant, time)| chart.add(&point, variant, time));
            }
            ranking.enter(verdict);
            if !self.json {
                bar.suspend(|| write!(io::stdout(), "{}", rankings.table(layout, &ranking)))?;
            }
            rankings.add(ranking);
            bar.inc(1);
        }
        bar.finish_and_clear();
        rankings.sum_up();
        if let (Some(chart), Some(path)) = (chart, &self.chart) {
            files::write(path, &chart.svg(self.problem.name)?, Existing::Replace)?;
        }
        let printed = match self.json {
            true => writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&rankings)?),
            false => write!(io::stdout(), "{}", rankings.summary.text(layout)),
        };
        Ok(printed?)
    }

    fn generates(&self) -> bool {
        let has_file = !self.paths.is_empty() || self.inputs.map.is_some();
        !self.family.is_empty() || !self.size.is_empty() || !self.flags.is_empty() && !has_file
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
        let (usual_family, side) = (self.problem.default_family.parse()?, self.problem.judge_side);
        let families = if self.family.is_empty() { &[usual_family] } else { &self.family[..] };
        let sizes = if self.size.is_empty() { &[Size::of(side, side)] } else { &self.size[..] };
        let mut inputs = Vec::new();
        for family in families {
            for (flags, swept) in self.flags.sweep(self.problem) {
                let recipe = Recipe::default().seed(self.seed).family(family.clone());
                let recipe = flags.add_to(recipe, self.problem)?;
                let with = |flags: &[(_, _)]| {
                    flags.iter().fold(family.to_string(), |it, (name, value)| {
                        format!("{it},{name}={value}")
                    })
                };
                for &size in sizes {
                    let name = format!("{}/{size}", with(&swept));
                    let input = self
                        .problem
                        .generate(&recipe.clone().size(size))
                        .with_context(|| name.clone())?;
                    let point = match &swept[..] {
                        [(flag, value), others @ ..] if sizes.len() == 1 => {
                            Point::of_flag(with(others), flag, value)
                        }
                        _ => Some(Point::of_size(with(&swept), size)),
                    };
                    inputs.push(Named {
                        name,
                        family: Some(with(&swept)),
                        point,
                        input,
                        answer: None,
                    });
                }
            }
        }
        Ok(inputs)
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
