use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use gridbench_generators::{Family, Fuel, Generate as Generated, Layout, Passengers, Recipe, Rock};
use gridbench_measure::DEFAULT;
use gridbench_problems::{Answer, Problem, Size, Treasure};
use gridbench_stress::{Subject, inputs};

use super::Outcome;
use crate::arguments::{Machine, ProblemName, find_variant, with_problem};
use crate::files::read_input;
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
    #[arg(ignore_case = true)]
    problem: ProblemName,

    /// The kind of map; `gridbench list` names them [default: open for bucket, else noise]
    #[arg(long, value_name = "F")]
    family: Option<Family>,

    /// N or ROWSxCOLUMNS [default: the judge's largest]
    #[arg(long)]
    size: Option<Size>,

    /// The seed of the first input; the next ones count up from it
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Build on this map: a treasure input, or a Moving AI map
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
    #[arg(conflicts_with_all = ["family", "size", "map", "count", "passengers", "fuel", "layout", "rock"])]
    pack: bool,

    /// A number, or `full` for one on every reachable cell [default: the side of the map]
    #[arg(long, value_name = "M", help_heading = "Taxi")]
    passengers: Option<Passengers>,

    /// A number, `plenty`, `exact` (just enough) or `short` (one less) [default: plenty]
    #[arg(long, help_heading = "Taxi")]
    fuel: Option<Fuel>,

    /// random, ties, chain (destinations on starts), shared (destinations), at-taxi, cut-off or
    /// cut-off-destination [default: random]
    #[arg(long, help_heading = "Taxi")]
    layout: Option<Layout>,

    /// One more rock: none, anywhere, in-line, beyond, or in line on the top, bottom, left or right
    /// border [default: anywhere on an open map, else none]
    #[arg(long, value_name = "PLACE", help_heading = "Bucket")]
    rock: Option<Rock>,
}

impl Generate {
    pub fn run(self, machine: &Machine) -> Result<Outcome> {
        with_problem!(self.problem, P => match &self.out {
            Some(folder) if self.pack => self.write_pack::<P>(folder),
            Some(folder) => self.write_pairs::<P>(folder, machine),
            None => self.print::<P>(),
        })?;
        Ok(Outcome::Fine)
    }

    fn recipe(&self) -> Result<Recipe> {
        fn set<T>(recipe: Recipe, value: Option<T>, setter: fn(Recipe, T) -> Recipe) -> Recipe {
            value.into_iter().fold(recipe, setter)
        }
        let map = self.map.as_deref().map(|path| read_input::<Treasure>(Some(path))).transpose()?;
        let mut recipe = Recipe::default().seed(self.seed);
        recipe = set(recipe, map.map(|map| map.grid().clone()), Recipe::map);
        recipe = set(recipe, self.family.clone(), Recipe::family);
        recipe = set(recipe, self.size, Recipe::size);
        recipe = set(recipe, self.passengers, Recipe::passengers);
        recipe = set(recipe, self.fuel, Recipe::fuel);
        recipe = set(recipe, self.layout, Recipe::layout);
        Ok(set(recipe, self.rock, Recipe::rock))
    }

    fn print<P: Generated>(&self) -> Result<()> {
        let input: P = self.recipe()?.generate()?;
        let mut out = BufWriter::new(io::stdout().lock());
        write!(out, "{input}")?;
        Ok(out.flush()?)
    }

    fn write_pairs<P: Generated>(&self, folder: &Path, machine: &Machine) -> Result<()> {
        let (recipe, solver) = (self.recipe()?, find_variant::<P>(DEFAULT)?);
        let bar = progress("generating", self.count as usize);
        for seed in bar.wrap_iter(0..self.count).map(|at| self.seed.wrapping_add(at.into())) {
            let input: P = recipe.clone().seed(seed).generate()?;
            let answer =
                solver.solve_with(&input, machine.level()).context("tuned takes any input")?;
            let family = self.family.as_ref().map(|family| format!("-{}", family.name()));
            let name = format!("{}{}-{seed:03}", P::NAME, family.unwrap_or_default());
            write_pair(folder, &name, &input, answer)?;
        }
        bar.finish_and_clear();
        note(format_args!("inputs with answers in {}: {}", folder.display(), self.count));
        Ok(())
    }

    fn write_pack<P: Subject>(&self, folder: &Path) -> Result<()> {
        let pack = inputs::pack::<P>(self.seed);
        for ((what, input), number) in pack.iter().zip(1..) {
            write_pair(folder, &format!("{}-{number:02}-{what}", P::NAME), input, input.solve())?;
        }
        note(format_args!("inputs with answers in {}: {}", folder.display(), pack.len()));
        Ok(())
    }
}

fn write_pair(folder: &Path, name: &str, input: &impl Problem, answer: Answer) -> Result<()> {
    write_new(&folder.join(format!("{name}.in")), &input.to_string())?;
    write_new(&folder.join(format!("{name}.out")), &format!("{answer}\n"))
}

/// Writes a file and its folder. A file that is there already must hold the same text.
fn write_new(path: &Path, text: &str) -> Result<()> {
    let name = || path.display().to_string();
    if path.exists() {
        let is_same = fs::read(path).with_context(name)? == text.as_bytes();
        ensure!(is_same, "{} exists and differs; remove it, or change --seed or --out", name());
        return Ok(());
    }
    fs::create_dir_all(path.parent().unwrap_or(path)).with_context(name)?;
    File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes())).with_context(name)
}
