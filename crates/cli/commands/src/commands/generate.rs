use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use gridbench_definition::{AnyInput, AnyProblem};
use gridbench_generators::{Family, Recipe};
use gridbench_grid::Size;
use gridbench_stress::inputs;

use super::Status;
use crate::arguments::{Machine, problem_parser};
use crate::files::{self, Existing, read_map};
use crate::flags::ProblemFlags;
use crate::terminal::{note, progress};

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
    pub fn run(self, machine: &Machine) -> Result<Status> {
        match &self.out {
            Some(folder) if self.pack => self.write_pack(folder, machine),
            Some(folder) => self.write_pairs(folder, machine),
            None => self.print(),
        }?;
        Ok(Status::Fine)
    }

    fn recipe(&self) -> Result<Recipe> {
        let map = self.map.as_deref().map(read_map).transpose()?;
        let recipe = map.into_iter().fold(Recipe::default().seed(self.seed), Recipe::map);
        let recipe = self.family.clone().into_iter().fold(recipe, Recipe::family);
        self.flags.add_to(self.size.into_iter().fold(recipe, Recipe::size), self.problem)
    }

    fn print(&self) -> Result<()> {
        let input = self.problem.generate(&self.recipe()?)?;
        let mut out = BufWriter::new(io::stdout().lock());
        write!(out, "{input}")?;
        Ok(out.flush()?)
    }

    fn write_pairs(&self, folder: &Path, machine: &Machine) -> Result<()> {
        let (recipe, bar) = (self.recipe()?, progress("generating", self.count as usize));
        for seed in bar.wrap_iter(0..self.count).map(|at| self.seed.wrapping_add(at.into())) {
            let input = self.problem.generate(&recipe.clone().seed(seed))?;
            let family = self.family.as_ref().map(|family| format!("-{}", family.name()));
            let name = format!("{}{}-{seed:03}", self.problem.name, family.unwrap_or_default());
            write_pair(folder, &name, &input, machine)?;
        }
        bar.finish_and_clear();
        note(format_args!("inputs with answers in {}: {}", folder.display(), self.count));
        Ok(())
    }

    fn write_pack(&self, folder: &Path, machine: &Machine) -> Result<()> {
        ensure!(self.flags.is_empty(), "--pack cannot be used with a problem's own flags");
        let pack = inputs::pack(self.problem, self.seed);
        for ((what, input), number) in pack.iter().zip(1..) {
            write_pair(
                folder,
                &format!("{}-{number:02}-{what}", self.problem.name),
                input,
                machine,
            )?;
        }
        note(format_args!("inputs with answers in {}: {}", folder.display(), pack.len()));
        Ok(())
    }
}

fn write_pair(folder: &Path, name: &str, input: &AnyInput, machine: &Machine) -> Result<()> {
    let answer = input.problem.solve(input, machine.level());
    write_new(&folder.join(format!("{name}.in")), &input.to_string())?;
    write_new(&folder.join(format!("{name}.out")), &answer.to_string())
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
