use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, iter};

use anyhow::{Result, bail};
use clap::{ArgGroup, Args};
use gridbench_generators::{Family, Recipe, Rng};
use gridbench_grid::Size;
use gridbench_stress::outcome::Fault;
use gridbench_stress::search::{Finding, Progress, Search, SearchResult};
use gridbench_stress::slow::SlowSearch;
use gridbench_stress::tester::Solution;

use crate::arguments::{Machine, find_variant, problem_parser};
use crate::failure::print_failure;
use crate::files::{self, Existing};
use crate::folders::answer_file;
use crate::outside::{Outside, seconds};
use crate::terminal::spinner;
use crate::verdict::Verdict;
use crate::watchdog;
use gridbench_definition::{AnyProblem, Scope};

/// The tries at an input of the size that was asked for.
const SIZE_DRAWS: usize = 20;

/// Find an input that a solution fails, shrink it and show it
#[derive(Args, Debug)]
#[command(group = ArgGroup::new("solution").args(["source", "variant", "command"]).required(true))]
#[command(
    override_usage = "gridbench stress [OPTIONS] <PROBLEM> (<SOURCE> | --variant <V> | -- <COMMAND>...)"
)]
#[command(after_help = "\
Examples:
  gridbench stress taxi mine.cpp
  gridbench stress treasure mine.py --judge atcoder --time-limit 2
  gridbench stress taxi -- pypy3 mine.py
  gridbench stress bucket --io buckets -- java Main
  gridbench stress treasure --size 200 --family caves --time 60 -- ./mine
  gridbench stress treasure --variant pruned
  gridbench stress treasure --slow --variant tuned --against bounded --size 200")]
pub struct Stress {
    /// The problem that the solution is for
    #[arg(ignore_case = true, value_parser = problem_parser())]
    problem: &'static AnyProblem,

    /// The solution, in C, C++, Java, Python, Rust or JavaScript; it is built and run
    source: Option<PathBuf>,

    /// Test a variant in place of a program; `gridbench list` names them
    #[arg(long, value_name = "V", conflicts_with_all = ["judge", "input", "output", "io", "time_limit", "timeout"])]
    variant: Option<String>,

    /// How long to search. The hardest inputs are sent all the same, and runs under way may finish
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time: Duration,

    /// How long to shrink a failure, at most [default: 3, or up to 15 for a slow program]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    shrink_time: Option<Duration>,

    /// Search for the slowest input, and not for a failure
    #[arg(long, conflicts_with = "shrink_time")]
    slow: bool,
    /// With --slow: the input on which it is slowest relative to this variant
    #[arg(long, value_name = "W", requires = "slow")]
    against: Option<String>,
    /// Another draw of the inputs
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Only maps of this kind; `gridbench list` names them [default: all]
    #[arg(long, value_name = "F")]
    family: Option<Family>,

    /// The largest map, as N or ROWSxCOLUMNS [default: the judge's largest]
    #[arg(long)]
    size: Option<Size>,

    /// Save the failing input here, replacing the file [default: a new PROBLEM-failure-N.in, or PROBLEM-slow-N.in]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    outside: Outside,
}

impl Stress {
    /// Whether it tests one of this program's variants, or times a program against one.
    pub fn tests_a_variant(&self) -> bool {
        self.variant.is_some() || self.against.is_some()
    }

    pub fn run(mut self, machine: &Machine, verdict: &mut Verdict) -> Result<()> {
        if let Some(file) = &self.source {
            self.outside.set_file(file)?;
        }
        let program = self.outside.program(self.problem, None)?;
        files::refuse_input_as_output(self.out.as_deref())?;
        let solution = match (&program, &self.variant) {
            (Some(program), _) => Solution::Program(program),
            (None, name) => Solution::Variant(
                find_variant(self.problem, name.as_deref().unwrap_or_default())?,
                machine.level(),
            ),
        };
        self.require_size(&self.scope(solution))?;
        let out = self.out.clone();
        watchdog::start(move |input| Some(save(input.problem, out, "failure", &input.to_string())));
        if self.slow {
            return self.slow(solution, machine, verdict);
        }
        let result = self.search(solution)?;
        verdict.tested(solution.name(), result.tried);
        verdict.found(result.finding.iter().count() as u64);
        result.gap.iter().for_each(|gap| verdict.could_not_test(solution.name(), gap));

        let SearchResult { tried, skipped, time, peaks, finding, .. } = &result;
        let effort = format!("inputs tried: {tried}, in {:.1} s", time.as_secs_f64());
        if let Some(finding) = finding {
            return self.report(solution, finding, &effort);
        }
        let skipped = if *skipped > 0 { format!("; skipped: {skipped}") } else { String::new() };
        let word =
            if verdict.holds() { "no failure found".to_owned() } else { verdict.to_string() };
        let name = self.problem.name;
        Ok(writeln!(io::stdout(), "{name}: {word} ({effort}{skipped})\n{peaks}")?)
    }

    fn report(&self, solution: Solution<'_>, finding: &Finding, effort: &str) -> Result<()> {
        let Finding { failure, first_size, shrink_time } = finding;
        // A closed pipe must not cost the file, nor a full disk the report.
        let text = solution.text(&failure.input);
        let saved = save(self.problem, self.out.clone(), "failure", &text);
        let (size, seconds) = (failure.input.size(), shrink_time.as_secs_f64());
        let history = match failure.fault {
            Fault::TooSlow => format!("Found at {size}, where it {}", failure.run.outcome),
            _ => format!("First found at {first_size}; after {seconds:.1} s of shrinking, {size}"),
        };
        let (out, name) = (&mut anstream::stdout(), self.problem.name);
        let printed = writeln!(out, "{name}: {} ({effort})\n{history}:\n", failure.fault)
            .and_then(|()| print_failure(out, solution.name(), &text, failure));
        let file = saved?;
        let (path, again) = (file.display(), self.check_line(&file)?);
        Ok(printed.and(writeln!(out, "Saved as {path}. To try it again:\n  {again}"))?)
    }

    fn scope(&self, solution: Solution<'_>) -> Scope {
        let judge = solution.program().and_then(|program| program.judge);
        Scope { family: self.family.clone(), size: self.size, ..Scope::on(self.problem, judge) }
    }

    /// Refuses a `--size` that no input has, since the search would try only smaller ones.
    fn require_size(&self, scope: &Scope) -> Result<()> {
        let (Some(size), problem) = (self.size, self.problem) else { return Ok(()) };
        let rng = &mut Rng::new(self.seed);
        let draws =
            iter::repeat_with(|| problem.stress.random(problem, size, scope, rng)?.fitted(scope));
        // A draw that fails says nothing, but one of another size shows that this one cannot be had.
        if draws.take(SIZE_DRAWS).flatten().next().is_none_or(|input| input.size() == size) {
            return Ok(());
        }
        let recipe = self.family.clone().into_iter().fold(Recipe::default(), Recipe::family);
        problem.generate(&recipe.size(size))?;
        bail!("this judge sends no {} input of the size {size}", problem.name)
    }

    fn slow(&self, solution: Solution<'_>, machine: &Machine, verdict: &mut Verdict) -> Result<()> {
        let Self { problem, seed, time, .. } = *self;
        let against = self.against.as_ref().map(|name| find_variant(problem, name)).transpose()?;
        let against = against.map(|variant| Solution::Variant(variant, machine.level()));
        // A variant must take any valid input, and a program only what the statement allows.
        let scope = Scope { has_guarantees: self.variant.is_none(), ..self.scope(solution) };
        let search = SlowSearch { problem, scope, solution, against, seed, time };
        let save = |input: &_| save(problem, self.out.clone(), "slow", &solution.text(input));
        super::slow::run(&search, &save, verdict)
    }

    fn search(&self, solution: Solution<'_>) -> Result<SearchResult> {
        let Self { seed, time, shrink_time, .. } = *self;
        let search = Search { scope: self.scope(solution), seed, time, shrink_time };
        let spinner = spinner("searching");
        Ok(search.run(self.problem, solution, &|progress| match progress {
            Progress::Ran => spinner.inc(1),
            Progress::Found(fault, size) => {
                spinner.set_message(format!("{fault} at {size}; shrinking"))
            }
        })?)
    }

    /// For a shell, with this command called as it was just now.
    fn check_line(&self, file: &Path) -> Result<String> {
        let is_like_a_flag = file.as_os_str().as_encoded_bytes().starts_with(b"-");
        let file = Path::new(if is_like_a_flag { "." } else { "" }).join(file);
        let gridbench = env::args_os().next().unwrap_or_else(|| "gridbench".into());
        let start: [OsString; 4] =
            [gridbench, "check".into(), self.problem.name.into(), file.into()];
        let words = [start.into(), self.outside.words()].concat();
        let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
        Ok(shlex::try_join(words.iter().map(AsRef::as_ref))?)
    }
}

/// Saves an input as `out`, or else under a new name that says its `kind`.
fn save(problem: &AnyProblem, out: Option<PathBuf>, kind: &str, text: &str) -> Result<PathBuf> {
    let existing = if out.is_some() { Existing::Replace } else { Existing::Keep };
    let path = out.unwrap_or_else(|| fresh_name(problem.name, kind));
    files::write(&path, text, existing).map(|()| path)
}

/// A name that is free, and has nothing beside it that `check` would take for its answer.
fn fresh_name(problem: &str, kind: &str) -> PathBuf {
    let is_free = |path: &PathBuf| path.symlink_metadata().is_err() && answer_file(path).is_none();
    let mut names = (1u64..).map(|number| format!("{problem}-{kind}-{number}.in").into());
    names.find(is_free).expect("the names have no end")
}
