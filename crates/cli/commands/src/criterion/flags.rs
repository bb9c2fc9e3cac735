//! Criterion's command line. Criterion reads it again, and panics at what is refused here.

use std::env;

use anyhow::{Context, Result, ensure};
use clap::{Arg, ArgAction, Command, value_parser};
use regex::{Regex, escape};

/// The flags that take no value.
const SWITCHES: [(&str, Option<char>); 15] = [
    ("bench", None),
    ("discard-baseline", None),
    ("exact", None),
    ("help", Some('h')),
    ("ignored", None),
    ("include-ignored", None),
    ("list", None),
    ("nocapture", None),
    ("noplot", Some('n')),
    ("quick", None),
    ("quiet", None),
    ("show-output", None),
    ("test", None),
    ("verbose", Some('v')),
    ("version", Some('V')),
];
/// Those that take a word.
const WORDS: [(&str, Option<char>); 8] = [
    ("baseline", Some('b')),
    ("baseline-lenient", None),
    ("color", Some('c')),
    ("format", None),
    ("load-baseline", None),
    ("output-format", None),
    ("plotting-backend", None),
    ("save-baseline", Some('s')),
];
/// Those that take a number, which is at least the first of these and less than the second.
const NUMBERS: [(&str, f64, f64); 8] = [
    ("confidence-level", 1e-9, 1.0),
    ("measurement-time", 1e-6, 1e6),
    ("noise-threshold", 1e-9, 1e6),
    ("nresamples", 1.0, 1e9),
    ("profile-time", 1.0, 1e6),
    ("sample-size", 10.0, 1e9),
    ("significance-level", 1e-9, 1.0),
    ("warm-up-time", 1e-6, 1e6),
];
/// With any of these, what criterion prints is what was asked for.
const ABOUT_OUTPUT: [&str; 10] = [
    "baseline",
    "baseline-lenient",
    "help",
    "list",
    "output-format",
    "profile-time",
    "quiet",
    "test",
    "verbose",
    "version",
];

/// What the suite must know of them.
pub struct Flags {
    /// Matches the benchmarks that criterion will run.
    pub filter: Regex,
    pub shows_criterion: bool,
    /// Whether criterion only names the benchmarks.
    pub only_lists: bool,
    /// Whether criterion only runs each benchmark once, to see that it works.
    pub only_tests: bool,
    /// The baseline that this run is compared with.
    pub baseline: Option<String>,
    /// The baseline that stands in for this run's samples.
    pub loaded_baseline: Option<String>,
}

impl Flags {
    /// Whether the filter has the name of `variant` as a word of its own.
    pub fn names(&self, variant: &str) -> bool {
        let pattern = self.filter.as_str().replace(r"\-", "-");
        let mut words = pattern.split(|it: char| !it.is_alphanumeric() && !"-_:".contains(it));
        words.any(|word| word.trim_start_matches(':') == variant)
    }

    pub fn of_process() -> Result<Self> {
        let flag = |(name, short): (&'static str, _)| Arg::new(name).long(name).short(short);
        let matches = Command::new("cargo bench --")
            .bin_name("cargo bench --")
            .disable_help_flag(true)
            .arg(Arg::new("FILTER"))
            .args(SWITCHES.map(|it| flag(it).action(ArgAction::SetTrue)))
            .args(WORDS.map(flag))
            .mut_arg("color", |color| color.alias("colour"))
            .args(NUMBERS.map(|(name, ..)| flag((name, None)).value_parser(value_parser!(f64))))
            .get_matches();
        for (name, least, limit) in NUMBERS {
            let is_fine = matches.get_one(name).is_none_or(|it| (least..limit).contains(it));
            ensure!(is_fine, "--{name} must be at least {least}, and less than {limit}");
        }
        let word = |name| matches.get_one::<String>(name);
        ensure!(
            cfg!(feature = "plots") || word("plotting-backend").is_none(),
            "--plotting-backend needs the feature `plots`: cargo bench --features plots"
        );
        let filter = match word("FILTER") {
            Some(name) if matches.get_flag("exact") => format!("^{}$", escape(name)),
            pattern => pattern.cloned().unwrap_or_default(),
        };
        let is_given =
            |name| matches.value_source(name) == Some(clap::parser::ValueSource::CommandLine);
        // Without `--bench` criterion only tests, and cargo-criterion does its own printing.
        let is_plain_run = is_given("bench") && env::var_os("CARGO_CRITERION_PORT").is_none();
        Ok(Self {
            filter: Regex::new(&filter).with_context(|| format!("the filter {filter:?}"))?,
            shows_criterion: !is_plain_run || ABOUT_OUTPUT.into_iter().any(is_given),
            only_lists: is_given("list"),
            only_tests: is_given("test") || !is_given("bench"),
            baseline: word("baseline").or(word("baseline-lenient")).cloned(),
            loaded_baseline: word("load-baseline").cloned(),
        })
    }
}
