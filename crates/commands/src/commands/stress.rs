use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Args};
use gridbench_generators::Family;
use gridbench_grid::Size;
use gridbench_stress::program::is_interrupted;
use gridbench_stress::search::{Progress, Search, SearchResult, Verdict};
use gridbench_stress::slow::SlowSearch;
use gridbench_stress::tester::Solution;

use super::Status;
use crate::arguments::{Machine, find_variant, problem_parser};
use crate::failure::print_failure;
use crate::outside::{Outside, seconds};
use crate::terminal::{note, spinner};
use gridbench_definition::{AnyInput, AnyProblem, Scope};

/// Find an input that a solution fails, shrink it and show it
#[derive(Args, Debug)]
#[command(group = ArgGroup::new("solution").args(["variant", "command"]).required(true))]
#[command(
    override_usage = "gridbench stress [OPTIONS] <PROBLEM> (--variant <V> | -- <COMMAND>...)"
)]
#[command(after_help = "\
Examples:
  gridbench stress taxi -- python3 mine.py
  gridbench stress bucket --io buckets -- java Main
  gridbench stress treasure --size 200 --family caves --time 60 -- ./mine
  gridbench stress treasure --variant pruned
  gridbench stress treasure --slow --variant tuned --against bounded --size 200")]
pub struct Stress {
    /// The problem that the solution is for
    #[arg(ignore_case = true, value_parser = problem_parser())]
    problem: &'static AnyProblem,

    /// Test a variant in place of a program; `gridbench list` names them
    #[arg(long, value_name = "V", conflicts_with_all = ["io", "timeout"])]
    variant: Option<String>,

    /// How long to search; runs that are under way then may finish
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
    pub fn run(self, machine: &Machine) -> Result<Status> {
        let program = self.outside.program()?;
        let solution = match (&program, &self.variant) {
            (Some(program), _) => Solution::Program(program),
            (None, name) => Solution::Variant(
                find_variant(self.problem, name.as_deref().unwrap_or_default())?,
                machine.level(),
            ),
        };
        if self.slow {
            return self.slow(solution, machine);
        }
        let SearchResult { tried, skipped, time, verdict } = self.search(solution)?;
        let (name, seconds) = (self.problem.name, time.as_secs_f64());
        let effort = format!("inputs tried: {tried}, in {seconds:.1} s");
        let out = &mut anstream::stdout();

        let Verdict::Failed { failure, first_size, shrink_time } = verdict else {
            let skipped = (skipped > 0).then(|| format!("; skipped: {skipped}"));
            writeln!(out, "{name}: no failure found ({effort}{})", skipped.unwrap_or_default())?;
            ensure!(!is_interrupted(), "interrupted");
            if matches!(verdict, Verdict::PassedSome) {
                note("time ran out before the last of the strongest inputs; raise --time");
            }
            return Ok(Status::Fine);
        };
        // A closed pipe must not cost the file, nor a full disk the report.
        let saved = self.save(&failure.input);
        let (size, seconds) = (failure.input.size(), shrink_time.as_secs_f64());
        let heading = format!(
            "{name}: {} ({effort})\n\
             First found at {first_size}; after {seconds:.1} s of shrinking, {size}:\n",
            failure.fault
        );
        let who = self.variant.as_deref().unwrap_or("the program");
        let printed = writeln!(out, "{heading}").and_then(|()| print_failure(out, who, &failure));
        let file = saved?;
        let (path, again) = (file.display(), self.check_line(&file)?);
        Status::of(
            false,
            printed.and(writeln!(out, "Saved as {path}. To try it again:\n  {again}")),
        )
    }

    fn slow(&self, solution: Solution<'_>, machine: &Machine) -> Result<Status> {
        let Self { problem, seed, time, size, .. } = *self;
        let against = self.against.as_ref().map(|name| find_variant(problem, name)).transpose()?;
        let against = against.map(|variant| Solution::Variant(variant, machine.level()));
        // A variant must take any valid input, and a program only what the statement allows.
        let (family, has_guarantees) = (self.family.clone(), self.variant.is_none());
        let scope = Scope { family, size, has_guarantees, ..Scope::of(problem) };
        super::slow::run(&SlowSearch { problem, scope, solution, against, seed, time }, &|it| {
            self.save(it)
        })
    }

    fn search(&self, solution: Solution<'_>) -> Result<SearchResult> {
        let scope =
            Scope { family: self.family.clone(), size: self.size, ..Scope::of(self.problem) };
        let search =
            Search { scope, seed: self.seed, time: self.time, shrink_time: self.shrink_time };
        let spinner = spinner("searching");
        Ok(search.run(self.problem, solution, &|progress| match progress {
            Progress::Ran => spinner.inc(1),
            Progress::Found(fault, size) => {
                spinner.set_message(format!("{fault} at {size}; shrinking"))
            }
        })?)
    }

    fn save(&self, input: &AnyInput) -> Result<PathBuf> {
        let path = self.out.clone().unwrap_or_else(|| {
            fresh_name(self.problem.name, if self.slow { "slow" } else { "failure" })
        });
        let file = match &self.out {
            Some(_) => fs::create_dir_all(path.parent().unwrap_or(&path)).and(File::create(&path)),
            None => File::create_new(&path),
        };
        let written = file.and_then(|mut file| file.write_all(input.to_string().as_bytes()));
        written.with_context(|| format!("cannot save the input as {}", path.display()))?;
        Ok(path)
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

/// A name that is free, as is its `.out`, which `check` would take for the answer.
fn fresh_name(problem: &str, kind: &str) -> PathBuf {
    let is_free = |path: &PathBuf| {
        ["in", "out"].iter().all(|end| path.with_extension(end).symlink_metadata().is_err())
    };
    let mut names = (1u64..).map(|number| format!("{problem}-{kind}-{number}.in").into());
    names.find(is_free).expect("the names have no end")
}
