use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use gridbench_definition::{AnyAnswer, AnyInput, AnyProblem, AnyVariant, hang, patience};
use gridbench_generators::{Family, Recipe};
use gridbench_grid::Size;
use gridbench_stress::inputs;

use crate::arguments::{Machine, problem_parser};
use crate::files::{self, Existing, read_map};
use crate::flags::ProblemFlags;
use crate::terminal::{note, progress};
use crate::verdict::Verdict;
use crate::watchdog;

/// Generate inputs; the same flags always give the same bytes
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  gridbench gen treasure --family noise:land=60 --size 1024 --seed 3
  gridbench gen taxi --passengers full --fuel exact
  gridbench gen taxi --map city.map --passengers 2000
  gridbench gen bucket --rock in-line --count 20 --out tests
  gridbench gen taxi --pack --out test")]
pub struct Generate {
    /// The problem to make inputs for
    #[arg(ignore_case = true, value_parser = problem_parser())]
    problem: &'static AnyProblem,

    /// The kind of map; `gridbench list` names them [default: the problem's own]
    #[arg(long, value_name = "F")]
    family: Option<Family>,

    /// N or ROWSxCOLUMNS [default: the judge's largest]
    #[arg(long)]
    size: Option<Size>,

    /// The seed of the first input; the next ones count up from it
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Build on this map: a Moving AI map, or `ROWS COLUMNS` and rows of . and #
    #[arg(long, value_name = "FILE", conflicts_with_all = ["family", "size"])]
    map: Option<PathBuf>,

    /// How many inputs to write
    #[arg(long, value_name = "K", requires = "out", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,

    /// Write NAME.in and its answer NAME.out into this folder, in place of printing
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Write the inputs that `stress` tries first, which defeat every known mistake. Unlike other
    /// inputs, the pack may change from release to release
    #[arg(long, requires = "out")]
    #[arg(conflicts_with_all = ["family", "size", "map", "count"])]
    pack: bool,

    #[command(flatten)]
    flags: ProblemFlags,
}

impl Generate {
    pub fn run(self, machine: &Machine, verdict: &mut Verdict) -> Result<()> {
        watchdog::start(|_| None);
        match &self.out {
            Some(folder) => self.write_pairs(folder, machine, verdict),
            None => self.print(verdict),
        }
    }

    fn recipe(&self) -> Result<Recipe> {
        let map = self.map.as_deref().map(read_map).transpose()?;
        let recipe = map.into_iter().fold(Recipe::default().seed(self.seed), Recipe::map);
        let recipe = self.family.clone().into_iter().fold(recipe, Recipe::family);
        self.flags.add_to(self.size.into_iter().fold(recipe, Recipe::size), self.problem)
    }

    fn print(&self, verdict: &mut Verdict) -> Result<()> {
        let input = self.problem.generate(&self.recipe()?)?;
        // Tests hold the built-in problems to this, so their text can be streamed.
        if self.problem.is_added {
            text_that_reads_back(&input)?;
        }
        verdict.tested(self.problem.name, 1);
        let mut out = BufWriter::new(io::stdout().lock());
        write!(out, "{input}")?;
        Ok(out.flush()?)
    }

    fn write_pairs(&self, folder: &Path, machine: &Machine, verdict: &mut Verdict) -> Result<()> {
        let (problem, recipe) = (self.problem, self.recipe()?);
        ensure!(
            !self.pack || self.flags.is_empty(),
            "--pack cannot be used with a problem's own flags"
        );
        let pack = if self.pack { inputs::pack(problem, self.seed) } else { Vec::new() };
        let count = if self.pack { pack.len() } else { self.count as usize };
        let family = self.family.as_ref().map(|it| format!("-{}", it.name())).unwrap_or_default();
        verdict.ask(problem.name);
        for at in progress("generating", count).wrap_iter(0..count) {
            let seed = self.seed.wrapping_add(at as u64);
            let (name, input) = match pack.get(at) {
                Some((what, input)) => (format!("-{:02}-{what}", at + 1), input.clone()),
                None => {
                    (format!("{family}-{seed:03}"), problem.generate(&recipe.clone().seed(seed))?)
                }
            };
            let name = format!("{}{name}", problem.name);
            let text = text_that_reads_back(&input)?;
            let answer = checked_answer(&input, machine, verdict)
                .with_context(|| format!("{name} is not written"))?;
            write_new(&folder.join(format!("{name}.in")), &text)?;
            write_new(&folder.join(format!("{name}.out")), &answer.to_string())?;
        }
        note(format_args!("inputs with answers in {}: {count}", folder.display()));
        Ok(())
    }
}

/// The text of `input`, if the problem's parser makes the same input of it.
fn text_that_reads_back(input: &AnyInput) -> Result<String> {
    let (text, name) = (input.to_string(), input.problem.name);
    let again = input.problem.read(text.as_bytes());
    let again =
        again.with_context(|| format!("{name}'s parser refuses what its generator gives"))?;
    ensure!(again.to_string() == text, "{name}'s parser misreads what its generator gives");
    Ok(text)
}

/// The default variant's answer. It is held to a reference wherever one is quick.
fn checked_answer(input: &AnyInput, machine: &Machine, verdict: &mut Verdict) -> Result<AnyAnswer> {
    let (problem, default) = (input.problem, input.problem.default_variant());
    let answer = hang::watched(default, input, Some(default.likely_time(input)), || {
        problem.solve(input, machine.level())
    });
    verdict.tested(problem.name, 1);
    let is_quick =
        |it: &'static AnyVariant| !it.is_stoppable && it.estimate(input) <= patience::SAMPLE;
    match input.expected_among(Some(default.name), patience::QUICK, is_quick) {
        Ok((reference, expected)) if expected != answer => {
            verdict.found(1);
            let ([answer, expected], name) = (input.contrast(&answer, &expected), reference.name);
            bail!("{} gives {answer}, where the reference, {name}, gives {expected}", default.name)
        }
        Err(Some(reference)) => bail!("the reference, {}, panics", reference.name),
        _ => Ok(answer),
    }
}

/// Writes a file and its folder. A file that is there already must hold the same text.
fn write_new(path: &Path, text: &str) -> Result<()> {
    let name = || path.display().to_string();
    if path.exists() {
        let is_same = fs::read(path).with_context(name)? == text.as_bytes();
        ensure!(is_same, "{} exists and differs; remove it, or change --seed or --out", name());
        return Ok(());
    }
    files::write(path, text, Existing::Keep)
}
