//! The flags that problems add to `gen`.

use anyhow::{Result, bail};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use gridbench_definition::{AnyProblem, Flag};
use gridbench_generators::Recipe;

use crate::arguments::problems;

/// The flags that every problem's `gen` has.
const COMMON: [&str; 10] =
    ["family", "size", "seed", "map", "count", "out", "pack", "threads", "simd", "help"];

/// The names and values of those that were given.
#[derive(Debug)]
pub struct ProblemFlags(Vec<(&'static str, String)>);

impl ProblemFlags {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each flag that was given, as `NAME=VALUE`.
    pub fn words(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(name, value)| format!("{name}={value}"))
    }

    /// Every combination of the values, where a flag has a list such as `10,100`. Each comes with
    /// the names and values of those flags.
    pub fn sweep(&self, problem: &AnyProblem) -> Vec<(Self, Vec<(&'static str, String)>)> {
        let mut all = vec![(Vec::new(), Vec::new())];
        for &(name, ref text) in &self.0 {
            // A user's own flag may take values such as `3,4`.
            let mut known =
                problem.flags.iter().filter(|it| it.name == name).flat_map(|it| it.values);
            let values: Vec<_> = match known.any(|value| value.contains(',')) {
                true => vec![text.as_str()],
                false => text.split(',').map(str::trim).collect(),
            };
            let with_each = |(flags, swept): &(Vec<_>, Vec<_>)| {
                let with = |value: &&str| {
                    let flag = [(name, (*value).to_owned())];
                    (
                        [flags, &flag[..]].concat(),
                        [swept, &flag[..usize::from(values.len() > 1)]].concat(),
                    )
                };
                values.iter().map(with).collect::<Vec<_>>()
            };
            all = all.iter().flat_map(with_each).collect();
        }
        all.into_iter().map(|(flags, swept)| (Self(flags), swept)).collect()
    }

    /// `recipe` with these flags, if they are those of `problem`.
    pub fn add_to(&self, recipe: Recipe, problem: &AnyProblem) -> Result<Recipe> {
        self.0.iter().try_fold(recipe, |recipe, (name, value)| {
            if !problem.flags.iter().any(|flag| flag.name == *name) {
                let owners = all().filter(|(_, flag)| flag.name == *name).map(|(it, _)| it.name);
                let owners = owners.collect::<Vec<_>>().join(" and ");
                bail!("{name} is an option of {owners}, not {}", problem.name);
            }
            Ok(recipe.flag(name, value))
        })
    }
}

/// Refuses a problem that has a flag of a common one's name.
pub fn refuse_clashes() -> Result<()> {
    match all().find(|(_, flag)| COMMON.contains(&flag.name)) {
        Some((problem, flag)) => {
            bail!("{} cannot add --{}: all problems have it", problem.name, flag.name)
        }
        None => Ok(()),
    }
}

fn all() -> impl Iterator<Item = (&'static AnyProblem, &'static Flag)> {
    problems().iter().flat_map(|problem| problem.flags.iter().map(move |flag| (problem, flag)))
}

/// Each name once, though several problems may have it.
fn distinct() -> impl Iterator<Item = (&'static AnyProblem, &'static Flag)> {
    all()
        .enumerate()
        .filter(|(at, (_, flag))| all().take(*at).all(|(_, it)| it.name != flag.name))
        .map(|(_, it)| it)
}

/// Apart from the names of the other arguments' fields.
fn id(flag: &Flag) -> String {
    format!("--{}", flag.name)
}

impl Args for ProblemFlags {
    fn augment_args(command: Command) -> Command {
        command.args(distinct().map(|(problem, flag)| {
            let default = flag.default.map(|value| format!(" [default: {value}]"));
            let help = format!("{}{}", flag.about, default.unwrap_or_default());
            let argument = Arg::new(id(flag)).long(flag.name).value_name("VALUE");
            argument.allow_negative_numbers(true).help(help).help_heading(problem.name)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for ProblemFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |(_, flag): (_, &Flag)| {
            Some((flag.name, matches.get_one::<String>(&id(flag))?.clone()))
        };
        Ok(Self(distinct().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}
