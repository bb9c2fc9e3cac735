//! What a user asked to have measured.

use std::path::PathBuf;
use std::process::Command;

use gridbench_measure::tool::{FILES_VARIABLE, SIMD_VARIABLE, THREADS_VARIABLE};
use regex_lite::{Regex, escape};

/// What to measure, and how. Benchmarks are named `problem/family/size/variant`.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Only this problem, in any letter case.
    pub problem: Option<String>,
    /// Only these variants, if there are any. In a name, `*` stands for any text and `?` for a letter.
    pub variants: Vec<String>,
    /// Only the benchmarks whose names match.
    pub filter: Option<Regex>,
    /// A SIMD level to force.
    pub simd: Option<String>,
    /// The threads of the `@N` benchmarks.
    pub threads: Option<u16>,
    /// Whether to count a variant even where it expects to be slow.
    pub counts_slow: bool,
    /// The folder of [`FILES_VARIABLE`], if a user gave inputs.
    pub files: Option<PathBuf>,
}

impl Settings {
    /// Whether the user chose some benchmarks, and did not just ask for all.
    pub fn is_selection(&self) -> bool {
        let has_names = self.problem.is_some() || !self.variants.is_empty();
        has_names || self.filter.is_some() || self.files.is_some()
    }

    /// Returns a test of whether a benchmark is among those that were asked for.
    pub fn selector(&self) -> impl Fn(&str) -> bool {
        let names = compile(&self.names_pattern(self.problem.as_deref()));
        move |id| names.is_match(id) && self.filter.as_ref().is_none_or(|it| it.is_match(id))
    }

    /// Whether the user asked for `variant` by name, or it is among those that they `added`.
    pub(crate) fn names(&self, added: &[String], variant: &str) -> bool {
        let variant = variant.split('@').next().unwrap_or(variant);
        added.iter().any(|name| name == variant)
            || self.variants.iter().any(|name| variant_matcher(name).is_match(variant))
            || self.filter.as_ref().is_some_and(|filter| filter.as_str().contains(variant))
    }

    /// A regular expression for a probe, which matches at least the selected benchmarks of `problem`,
    /// or of all problems.
    pub(crate) fn pattern(&self, problem: Option<&str>) -> String {
        match &self.filter {
            Some(filter) if self.variants.is_empty() => filter.as_str().to_owned(),
            _ => self.names_pattern(problem.or(self.problem.as_deref())),
        }
    }

    fn names_pattern(&self, problem: Option<&str>) -> String {
        let problem = problem.map_or("[^/]*".to_owned(), escape);
        let variants: Vec<_> = self.variants.iter().map(|name| wildcards(name)).collect();
        match variants[..] {
            [] => format!("(?i)^{problem}/"),
            _ => format!(r"(?i)^{problem}/.*/({})(@\d+)?$", variants.join("|")),
        }
    }

    pub(crate) fn pass_to<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.envs(self.files.iter().map(|folder| (FILES_VARIABLE, folder)));
        command.envs(self.simd.iter().map(|level| (SIMD_VARIABLE, level)));
        command.envs(self.threads.map(|threads| (THREADS_VARIABLE, threads.to_string())))
    }
}

/// Matches the variants that one name of [`Settings::variants`] stands for.
pub fn variant_matcher(name: &str) -> Regex {
    compile(&format!("(?i)^{}$", wildcards(name)))
}

fn wildcards(name: &str) -> String {
    escape(name.trim()).replace(r"\*", "[^/]*").replace(r"\?", "[^/]")
}

fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the names in it are escaped")
}
