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
use gridbench_measure::{Comparison, Selection};

use self::processes::PROGRAM;
use self::rankings::{Ranking, Rankings};
use super::Status;
use crate::arguments::{Machine, find_variants, problem_parser};
use crate::files::Inputs;
use crate::flags::ProblemFlags;
use crate::folders::input_files;
use crate::outside::Outside;
use crate::terminal::{note, progress};
use gridbench_definition::{AnyAnswer, AnyInput, AnyProblem, patience};

/// The time for each variant on each input.
const BUDGET: Duration = Duration::from_millis(500);

/// Check, time and rank the variants on inputs, in interleaved rounds
///
/// With a COMMAND, that program and a `gridbench solve` for each variant are timed as whole
/// processes, from start to exit.
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  gridbench gen treasure --family caves | gridbench compare treasure
  gridbench compare treasure --family maze --size 64,256,1024
  gridbench compare taxi tests/ --variants naive,tuned --json
  gridbench compare treasure input.txt -- ./a.out")]
pub struct Compare {
    /// The problem that the inputs are for
    #[arg(ignore_case = true, value_parser = problem_parser())]
    problem: &'static AnyProblem,

    /// Inputs, or test folders; an answer file such as NAME.out or NAME.ans is used where it exists
    #[arg(value_name = "FILE", default_value = "-")]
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

    /// Print JSON in place of tables
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    flags: ProblemFlags,
    #[command(flatten)]
    outside: Outside,
}

impl Compare {
    pub fn run(self, machine: &Machine) -> Result<Status> {
        let named = find_variants(self.problem, &self.variants)?;
        let named: Vec<_> = named.iter().map(|variant| variant.name).collect();
        let inputs = if self.generates() { self.generate()? } else { self.read()? };
        let program = self.outside.program(self.problem)?;
        if cfg!(debug_assertions) {
            note("this is a debug build, whose times mislead; use `cargo run --release`");
        }

        let mut rankings = Rankings::new(machine.level());
        let bar = progress("timing", inputs.len());
        bar.tick();
        for Named { name, family, mut input, answer } in inputs {
            if let Some(program) = &program {
                input = processes::fit(input, &name, family.is_some(), program);
            }
            let mut comparison = Comparison::new(vec![input], 1, machine.level());
            comparison.add_variants(
                self.problem.reduced_variants().filter(|variant| named.contains(&variant.name)),
            );
            comparison.allows_unchecked = true;
            comparison.known_answers = answer.map(|answer| vec![Some(answer)]);
            comparison
                .skipped
                .retain(|it| named.is_empty() || named.contains(&it.variant.as_str()));
            let failure = match &program {
                Some(program) => processes::add(&mut comparison, program, machine)?,
                None => None,
            };
            let patience = patience::LONG.max(comparison.runner_up_estimate());
            let selected =
                comparison.select(patience, |benchmark| match benchmark.name.as_str() {
                    name if name == PROGRAM || named.contains(&name) => Selection::Always,
                    _ if named.is_empty() => Selection::IfQuick,
                    _ => Selection::Never,
                })?;
            comparison.time_in_rounds(BUDGET, 1)?;
            let ranking = Ranking::new(name, family, comparison, &selected, failure)?;
            let printed = match self.json {
                true => Ok(()),
                false => bar.suspend(|| rankings.print_table(&mut io::stdout().lock(), &ranking)),
            };
            rankings.add(ranking);
            if printed.is_err() {
                return Status::of(rankings.passed(), printed);
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
        rankings.sum_up();
        let printed = match self.json {
            true => writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&rankings)?),
            false => rankings.print_summary(&mut io::stdout().lock()),
        };
        Status::of(rankings.passed(), printed)
    }

    fn generates(&self) -> bool {
        !self.family.is_empty() || !self.size.is_empty()
    }

    fn read(&self) -> Result<Vec<Named>> {
        ensure!(self.flags.is_empty(), "a generator's flags need --family or --size");
        let read = |file: &PathBuf| {
            let (input, answer) = self.inputs.read_test(self.problem, file)?;
            Ok(Named { name: file.display().to_string(), family: None, input, answer })
        };
        input_files(self.problem, &self.paths)?.iter().map(read).collect()
    }

    fn generate(&self) -> Result<Vec<Named>> {
        let (usual_family, side) = (self.problem.default_family.parse()?, self.problem.judge_side);
        let families = if self.family.is_empty() { &[usual_family] } else { &self.family[..] };
        let sizes = if self.size.is_empty() { &[Size::of(side, side)] } else { &self.size[..] };
        let recipe = self.flags.add_to(Recipe::default().seed(self.seed), self.problem)?;
        let generate = |(family, &size): (&Family, &Size)| {
            let name = format!("{family}/{size}");
            let input = self.problem.generate(&recipe.clone().family(family.clone()).size(size));
            let input = input.with_context(|| name.clone())?;
            Ok(Named { name, family: Some(family.to_string()), input, answer: None })
        };
        families
            .iter()
            .flat_map(|family| sizes.iter().map(move |size| (family, size)))
            .map(generate)
            .collect()
    }
}

/// An input to compare on.
struct Named {
    name: String,
    /// The family that it was generated from.
    family: Option<String>,
    input: AnyInput,
    answer: Option<AnyAnswer>,
}
