use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{ArgGroup, Args};
use gridbench_generators::Family;
use gridbench_grid::Size;
use gridbench_stress::forecast::Forecast;
use gridbench_stress::outcome::Fault;
use gridbench_stress::program::is_interrupted;
use gridbench_stress::search::{Progress, Search, SearchResult, Verdict};
use gridbench_stress::slow::SlowSearch;
use gridbench_stress::tester::Solution;

use super::Status;
use crate::arguments::{Machine, find_variant, problem_parser};
use crate::failure::print_failure;
use crate::files::{self, Existing};
use crate::folders::answer_file;
use crate::outside::{Outside, seconds};
use crate::terminal::{note, spinner, warn};
use gridbench_definition::{AnyProblem, Scope};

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

    /// How long to search; runs that are under way then may finish, unless their maps are large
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
    pub fn run(mut self, machine: &Machine) -> Result<Status> {
        if let Some(file) = &self.source {
            self.outside.set_file(file)?;
        }
        let program = self.outside.program(self.problem)?;
        files::refuse_input_as_output(self.out.as_deref())?;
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
        let result = self.search(solution)?;
        if let Some((fault, size)) = result.unrepeated {
            warn(format_args!(
                "a failure ({fault}, at {size}) did not repeat when run alone, so the search went \
                on one run at a time; the runs may share a file, or the program may be erratic"
            ));
        }
        let effort =
            format!("inputs tried: {}, in {:.1} s", result.tried, result.time.as_secs_f64());
        let Verdict::Failed { failure, first_size, shrink_time } = result.verdict else {
            return self.report_pass(&result, &effort);
        };
        // A closed pipe must not cost the file, nor a full disk the report.
        let text = solution.text(&failure.input);
        let saved = self.save(&text);
        let (size, seconds) = (failure.input.size(), shrink_time.as_secs_f64());
        let history = match failure.fault {
            Fault::TooSlow => format!("Found at {size}, where it {}", failure.run.outcome),
            _ => format!("First found at {first_size}; after {seconds:.1} s of shrinking, {size}"),
        };
        let (out, name) = (&mut anstream::stdout(), self.problem.name);
        let who = self.variant.as_deref().unwrap_or("the program");
        let printed = writeln!(out, "{name}: {} ({effort})\n{history}:\n", failure.fault)
            .and_then(|()| print_failure(out, who, &text, &failure));
        let file = saved?;
        let (path, again) = (file.display(), self.check_line(&file)?);
        Status::of(
            false,
            printed.and(writeln!(out, "Saved as {path}. To try it again:\n  {again}")),
        )
    }

    fn report_pass(&self, result: &SearchResult, effort: &str) -> Result<Status> {
        let skipped = (result.skipped > 0).then(|| format!("; skipped: {}", result.skipped));
        let (name, skipped) = (self.problem.name, skipped.unwrap_or_default());
        writeln!(io::stdout(), "{name}: no failure found ({effort}{skipped})\n{}", result.peaks)?;
        ensure!(!is_interrupted(), "interrupted");
        if let Some(size) = result.unfinished {
            note(format_args!("a run on {size} was given up when the time was over"));
        }
        if let Verdict::PassedSome(Forecast { whole, slowest, is_lower_bound }) = result.verdict {
            let about = if is_lower_bound { "at least" } else { "about" };
            note(format_args!(
                "time ran out before the last of the strongest inputs; they need {about} {:.0} s \
                in all, and the slowest {about} {:.1} s; raise --time",
                whole.as_secs_f64().ceil(),
                slowest.as_secs_f64()
            ));
        }
        Ok(Status::Fine)
    }

    fn scope(&self, solution: Solution<'_>) -> Scope {
        let judge = solution.program().and_then(|program| program.judge);
        Scope { family: self.family.clone(), size: self.size, ..Scope::on(self.problem, judge) }
    }

    fn slow(&self, solution: Solution<'_>, machine: &Machine) -> Result<Status> {
        let Self { problem, seed, time, .. } = *self;
        let against = self.against.as_ref().map(|name| find_variant(problem, name)).transpose()?;
        let against = against.map(|variant| Solution::Variant(variant, machine.level()));
        // A variant must take any valid input, and a program only what the statement allows.
        let scope = Scope { has_guarantees: self.variant.is_none(), ..self.scope(solution) };
        super::slow::run(&SlowSearch { problem, scope, solution, against, seed, time }, &|it| {
            self.save(&solution.text(it))
        })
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

    fn save(&self, text: &str) -> Result<PathBuf> {
        let path = self.out.clone().unwrap_or_else(|| {
            fresh_name(self.problem.name, if self.slow { "slow" } else { "failure" })
        });
        let existing = if self.out.is_some() { Existing::Replace } else { Existing::Keep };
        files::write(&path, text, existing)?;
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

/// A name that is free, and has nothing beside it that `check` would take for its answer.
fn fresh_name(problem: &str, kind: &str) -> PathBuf {
    let is_free = |path: &PathBuf| path.symlink_metadata().is_err() && answer_file(path).is_none();
    let mut names = (1u64..).map(|number| format!("{problem}-{kind}-{number}.in").into());
    names.find(is_free).expect("the names have no end")
}
