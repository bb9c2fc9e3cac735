use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use gridbench_definition::{AnyAnswer, AnyInput, AnyProblem, hang, patience};
use gridbench_generators::{Family, Recipe};
use gridbench_grid::Size;
use gridbench_stress::graded::graded_pack;
use gridbench_stress::inputs;

use crate::arguments::{Machine, problem_parser};
use crate::files::read_map;
use crate::flags::ProblemFlags;
use crate::terminal::{note, progress};
use crate::test_folder::TestFolder;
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
  gridbench gen taxi --pack --count 50 --out tests")]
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

    /// How many inputs to write [default: 1, or the whole pack]
    #[arg(long, value_name = "K", requires = "out")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,

    /// Write NAME.in and its answer NAME.out into this folder, in place of printing
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Write the inputs that `stress` tries first, which defeat every known mistake. With --count,
    /// that many, from tiny to the largest. Unlike other inputs, a pack may change from release to release
    #[arg(long, requires = "out")]
    #[arg(conflicts_with_all = ["family", "size", "map"])]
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
        let pack = match (self.pack, self.count) {
            (true, Some(count)) => graded_pack(problem, self.seed, count as usize),
            (true, None) => inputs::pack(problem, self.seed),
            (false, _) => Vec::new(),
        };
        let count = self.count.map_or(pack.len().max(1), |count| count as usize);
        ensure!(
            !self.pack || pack.len() == count,
            "only {} different inputs were found",
            pack.len()
        );
        let digits = count.to_string().len().max(2);
        let (mut tests, mut repeats) = (TestFolder::open(folder), 0);
        verdict.ask(problem.name);
        for at in progress("generating", count).wrap_iter(0..count) {
            let seed = self.seed.wrapping_add(at as u64);
            let (names, input) = match pack.get(at) {
                Some((what, input)) => {
                    let name = format!("{}-{:0digits$}-{what}", problem.name, at + 1);
                    ([name.clone(), format!("{name}-{:03}", self.seed)], input.clone())
                }
                None => (self.names(seed), problem.generate(&recipe.clone().seed(seed))?),
            };
            let text = text_that_reads_back(&input)?;
            let answer = checked_answer(&input, &names[0], machine, verdict)
                .with_context(|| format!("{} is not written", names[0]))?;
            repeats += usize::from(!tests.add(&names, &text, &answer.to_string())?);
        }
        let repeated = match repeats {
            0 => String::new(),
            _ => format!(", and {repeats} that it holds already"),
        };
        note(format_args!(
            "inputs with answers in {}: {}{repeated}",
            folder.display(),
            count - repeats
        ));
        Ok(())
    }

    /// A short name for the input of `seed`, and one with all of its recipe, for when another input
    /// has the short one.
    fn names(&self, seed: u64) -> [String; 2] {
        let family = self.family.as_ref();
        let map =
            self.map.as_ref().and_then(|file| file.file_stem()).map(|it| it.display().to_string());
        let details = [family.map(Family::to_string), map, self.size.map(|size| size.to_string())];
        let details = details.into_iter().flatten().chain(self.flags.words());
        let name = |words: Vec<String>| {
            let name =
                [vec![self.problem.name.to_owned()], words, vec![format!("{seed:03}")]].concat();
            name.join("-").replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "-")
        };
        [name(Vec::from_iter(family.map(|it| it.name().to_owned()))), name(details.collect())]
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

/// Returns the default variant's answer to the input called `name`, once a reference has confirmed
/// it. If none ends in time, that is a gap.
fn checked_answer(
    input: &AnyInput,
    name: &str,
    machine: &Machine,
    verdict: &mut Verdict,
) -> Result<AnyAnswer> {
    let (problem, default) = (input.problem, input.problem.default_variant());
    let answer = hang::watched(default, input, Some(default.likely_time(input)), || {
        problem.solve(input, machine.level())
    });
    verdict.tested(problem.name, 1);
    match input.expected(Some(default.name), patience::QUICK) {
        Ok((reference, expected)) if expected != answer => {
            verdict.found(1);
            let ([answer, expected], name) = (input.contrast(&answer, &expected), reference.name);
            bail!("{} gives {answer}, where the reference, {name}, gives {expected}", default.name)
        }
        Err(Some(reference)) => bail!("the reference, {}, panics", reference.name),
        Err(None) => {
            let subject = format_args!("the answer to {name}");
            verdict.could_not_test(subject, "no other exact variant can check it in time");
            Ok(answer)
        }
        Ok(_) => Ok(answer),
    }
}
