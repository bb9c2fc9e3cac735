//! The arguments that name an outside program.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use gridbench_definition::judge::Judge;
use gridbench_definition::{AnyInput, AnyProblem};
use gridbench_stress::program::{self, Files, Program, source};
use gridbench_track::output;

use crate::signals;
use crate::terminal::{note, spinner};

/// Someone else's solution.
#[derive(Args, Debug)]
#[command(next_help_heading = "Outside program")]
pub struct Outside {
    /// Use this judge's compiler flags, form of input, limits, guarantees and file names [default: told by a trial]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,

    /// The program reads this file, and not standard input; each run gets its own folder
    #[arg(long, value_name = "NAME", value_parser = relative_file)]
    input: Option<PathBuf>,

    /// The program writes its answer to this file, and not to standard output
    #[arg(long, value_name = "NAME", value_parser = relative_file)]
    output: Option<PathBuf>,

    /// Short for --input NAME.in --output NAME.out
    #[arg(long, value_name = "NAME", conflicts_with_all = ["input", "output"])]
    #[arg(value_parser = file_stem)]
    io: Option<String>,

    /// A run that takes more CPU time is a finding
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,

    /// When a run is taken for a hang [default: from 5 to 120, by the input and the program's speed]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    /// A source file, or a program and its arguments: input on stdin, answer on stdout. No shell
    /// reads them
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Outside {
    /// Whether there is a program.
    pub fn is_given(&self) -> bool {
        !self.command.is_empty()
    }

    /// Takes `file`, which is a source or a program, for the command.
    pub fn set_file(&mut self, file: &Path) -> Result<()> {
        let name = file.display();
        ensure!(file.is_file(), "there is no file {name}; a command goes after `--`");
        let is_run = runs_as_it_is(file);
        ensure!(
            is_run || source::is_source(file),
            source::BuildError::UnknownLanguage(file.into())
        );
        let is_bare = file.components().count() == 1;
        self.command = vec![Path::new(if is_run && is_bare { "." } else { "" }).join(file).into()];
        Ok(())
    }

    /// Refuses the flags of a program where there is none.
    pub fn refuse_flags(&self) -> Result<()> {
        let flag = self.words().first().map(|flag| flag.display().to_string());
        ensure!(flag.is_none(), "{} is for a program, given after `--`", flag.unwrap_or_default());
        Ok(())
    }

    /// The program, built and ready, if there is one. From here on, Ctrl-C ends its runs. Call it
    /// once. If there is a `first_input`, the form of its file is the first that is tried.
    pub fn program(
        &self,
        problem: &'static AnyProblem,
        first_input: Option<&AnyInput>,
    ) -> Result<Option<Program>> {
        let Some((first, arguments)) = self.command.split_first() else {
            return self.refuse_flags().map(|()| None);
        };
        let judge = self.judge.as_deref().map(|name| find_judge(problem, name)).transpose()?;
        signals::end_runs_on_interrupt();
        program::adopt_orphans();
        // Any word may name a script, or a file that the program needs.
        self.command.iter().for_each(|word| output::protect(word.as_ref()));

        let file = Path::new(first);
        let is_source = source::is_source(file) && file.is_file() && !runs_as_it_is(file);
        let built_for = |flags_of: Option<&Judge>| -> Result<Program> {
            let _spinner = is_source.then(|| spinner("building"));
            let mut program = match is_source {
                true => source::build(file, flags_of)?,
                false => Program::new(first, Vec::new()),
            };
            program.arguments.extend_from_slice(arguments);
            let files = self.files(problem, judge, is_source);
            Ok(Program {
                files,
                timeout: self.timeout,
                time_limit: self.time_limit,
                judge,
                ..program
            })
        };
        let wrote_the_input = |judge: &&Judge| {
            judge.form.as_ref().zip(first_input).is_some_and(|(form, input)| (form.was_read)(input))
        };
        let of_the_input = problem.judges.iter().find(wrote_the_input);
        let likely = judge.or(of_the_input).or_else(|| source::likely_judge(file, problem.judges));
        let mut program = built_for(likely)?;
        if judge.is_none()
            && let Some((found, failed)) = program.try_forms(problem, of_the_input)?
        {
            let (form, name) = (found.form.as_ref().map_or("", |form| form.about), found.name);
            note(format_args!("after a trial, the program is sent {form}, as by --judge {name}"));
            if is_source && likely.is_some_and(|it| it.name != found.name) {
                program = built_for(Some(found))?;
            } else {
                program.failed_trial = failed.map(Into::into);
            }
            program.judge = Some(found);
        }
        Ok(Some(program))
    }

    /// Those that are named, or else the judge's. A source gets any judge's beside the streams.
    fn files(&self, problem: &AnyProblem, judge: Option<&Judge>, is_source: bool) -> Files {
        let of_stem = self.io.as_ref().map(|stem| ["in", "out"].map(|end| format!("{stem}.{end}")));
        let usual = of_stem.or(judge.and_then(|judge| judge.files).map(|it| it.map(String::from)));
        let [input, output] = usual.map_or([None, None], |names| names.map(|it| Some(it.into())));
        let mut files = Files::named(self.input.clone().or(input), self.output.clone().or(output));
        if is_source
            && judge.is_none()
            && (&files.input, &files.output) == (&None, &None)
            && let Some([input, output]) = problem.judges.iter().find_map(|judge| judge.files)
        {
            files = Files::named(Some(input.into()), Some(output.into()));
            files.are_optional = true;
        }
        files
    }

    /// The words that name the same program to another command.
    pub fn words(&self) -> Vec<OsString> {
        let seconds = |time: Duration| time.as_secs_f64().to_string().into();
        let flags: [(_, Option<OsString>); 6] = [
            ("--judge", self.judge.clone().map(Into::into)),
            ("--input", self.input.clone().map(Into::into)),
            ("--output", self.output.clone().map(Into::into)),
            ("--io", self.io.clone().map(Into::into)),
            ("--time-limit", self.time_limit.map(seconds)),
            ("--timeout", self.timeout.map(seconds)),
        ];
        let flags = flags.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?]));
        let dashes = self.command.first().map(|_| "--".into());
        flags.flatten().chain(dashes).chain(self.command.iter().cloned()).collect()
    }
}

/// Whether the system can start it. On some disks every file is marked executable, so a source file
/// must also name its interpreter.
fn runs_as_it_is(file: &Path) -> bool {
    #[cfg(unix)]
    let is_marked = file
        .metadata()
        .is_ok_and(|it| std::os::unix::fs::PermissionsExt::mode(&it.permissions()) & 0o111 != 0);
    #[cfg(not(unix))]
    let is_marked = !source::is_source(file);
    let names_an_interpreter = || {
        let mut start = [0; 3];
        File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && matches!(start, [b'#', b'!', b'/' | b' '])
    };
    is_marked && (!source::is_source(file) || names_an_interpreter())
}

fn find_judge(problem: &AnyProblem, name: &str) -> Result<&'static Judge> {
    problem.judges.iter().find(|judge| judge.name.eq_ignore_ascii_case(name)).with_context(|| {
        let names: Vec<_> = problem.judges.iter().map(|judge| judge.name).collect();
        let names = if names.is_empty() { "none".to_owned() } else { names.join(" and ") };
        format!("{} has no judge {name:?}; it has {names}", problem.name)
    })
}

/// Reads a time that is more than none, and small enough to add to the clock.
pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().filter(|seconds| (1e-3..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).context("expected seconds, such as 10 or 0.5")
}

fn file_stem(text: &str) -> Result<String> {
    let is_bare = Path::new(text).file_name().is_some_and(|name| name == text);
    ensure!(is_bare && !text.ends_with(".in"), "expected a bare name: buckets, for buckets.in");
    Ok(text.to_owned())
}

/// An absolute path would be the user's own file, and the same for all runs.
fn relative_file(text: &str) -> Result<PathBuf> {
    let path = Path::new(text);
    let is_inside = |it| !matches!(it, Component::RootDir | Component::Prefix(_));
    let is_file = path.file_name().is_some() && !text.ends_with('/');
    ensure!(is_file && path.components().all(is_inside), "expected a relative path: input.txt");
    Ok(path.into())
}
