//! Tells a program that was started wrongly from one that is wrong.
//!
//! These are faults in the set-up, which give status 2 and no finding: a command that cannot start,
//! a program that leaves its input unread and reads a file, and a crash that a low `ulimit` may
//! explain.

use std::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use gridbench_definition::{AnyProblem, STACK_BYTES};
use regex_lite::Regex;

use super::{Program, Run, RunError};
use crate::failure::Failure;
use crate::outcome::Outcome;

const GIVE_SOURCE: &str = "give its .java file in place of the command, and gridbench builds it";
const CHECK_NAMES: &str = "check the names in its command, and the folder that you are in";
const INSTALL: &str = "install what it needs, or give a command that has it after `--`";
const RAISE_LIMITS: &str = "raise the limits on memory and threads, such as `ulimit -v`";

/// What launchers say of a program that they cannot start, and the likely cure.
const LAUNCH_ERRORS: &[(&str, &str)] = &[
    ("Could not find or load main class", GIVE_SOURCE),
    ("Main method not found in class", GIVE_SOURCE),
    ("UnsupportedClassVersionError", GIVE_SOURCE),
    ("no main manifest attribute", GIVE_SOURCE),
    ("error: compilation failed", GIVE_SOURCE),
    ("error: can't find main(", GIVE_SOURCE),
    ("Unable to access jarfile", CHECK_NAMES),
    (": can't open file '", CHECK_NAMES),
    ("Error: Cannot find module", "check its file's name, and install what it needs"),
    ("ERR_MODULE_NOT_FOUND", INSTALL),
    ("No module named", INSTALL),
    ("error while loading shared libraries", INSTALL),
    ("Error occurred during initialization of VM", RAISE_LIMITS),
    ("insufficient memory for the Java Runtime Environment", RAISE_LIMITS),
    ("Failed to reserve virtual memory", RAISE_LIMITS),
    ("unable to create native thread", RAISE_LIMITS),
    ("Could not create the Java Virtual Machine", "check its options"),
];
/// How languages say that a file is missing.
const NO_FILE: [&str; 5] =
    ["No such file", "FileNotFound", "NoSuchFileException", "ENOENT", "no such file"];

/// A program is searched for the names of files up to this length.
const MOST_BYTES_SEARCHED: u64 = 1 << 23;
const MOST_GUESSES: usize = 64;
/// A program that hangs has opened its input by then.
const TIME_TO_OPEN: Duration = Duration::from_secs(2);

/// A failure that says nothing of the solution.
#[derive(Debug, thiserror::Error)]
pub struct SetupFault {
    cause: Cause,
    /// The program's standard error.
    pub stderr: String,
}

#[derive(Debug)]
enum Cause {
    CannotStart { cure: &'static str },
    ReadsAFile { input: Option<PathBuf>, output: Option<PathBuf> },
    ReadsAnAbsolutePath(PathBuf),
    ShortStack { bytes: u64 },
}

impl fmt::Display for SetupFault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unread = "the program leaves its input unread";
        match &self.cause {
            Cause::CannotStart { cure } => write!(out, "the program cannot start; {cure}"),
            Cause::ShortStack { bytes } => write!(
                out,
                "the program crashed, perhaps for lack of stack: it gets {} KiB here, where a judge \
                gives {} MiB; raise the limit, as with `ulimit -s`",
                bytes >> 10,
                STACK_BYTES >> 20
            ),
            Cause::ReadsAFile { input: None, .. } => write!(
                out,
                "{unread}, and looks for a file; name that with --input NAME, and the one that it \
                writes, if any, with --output NAME"
            ),
            Cause::ReadsAFile { input: Some(input), output } => {
                write!(out, "{unread}, and reads {0}; give --input {0}", input.display())?;
                output.iter().try_for_each(|name| write!(out, " --output {}", name.display()))
            }
            Cause::ReadsAnAbsolutePath(path) => write!(
                out,
                "{unread}, and names the file {}; let it read standard input, or a relative path \
                that you give to --input",
                path.display()
            ),
        }
    }
}

impl Program {
    /// An error if `failure` comes from how the program was started. It may take one more run.
    pub fn rule_out_setup_fault(&self, failure: &Failure) -> Result<(), RunError> {
        let (run, stderr) = (&failure.run, failure.run.stderr.clone());
        let short_stack = self.build.as_ref().and_then(|build| build.short_stack);
        let cause = match launch_error(run) {
            Some(cure) => Some(Cause::CannotStart { cure }),
            None if run.may_have_overflowed
                && let Some(bytes) = short_stack =>
            {
                Some(Cause::ShortStack { bytes })
            }
            None if run.access.read_input() => None,
            None => self.sign_of_a_file(failure)?,
        };
        cause.map_or(Ok(()), |cause| Err(RunError::Setup(Box::new(SetupFault { cause, stderr }))))
    }

    /// A name in a program's text proves nothing: it may stand in a comment. So the input is put
    /// under every likely name, and the program is run once more to see which it reads.
    fn sign_of_a_file(&self, failure: &Failure) -> Result<Option<Cause>, RunError> {
        let Failure { input, expected, run, .. } = failure;
        let (absolute, mut guesses): (Vec<_>, Vec<_>) = (self.names_of_files(&run.stderr))
            .into_iter()
            .partition(|name| name.components().next() == Some(Component::RootDir));
        let first_named = guesses.first().cloned();
        guesses.truncate(MOST_GUESSES);
        guesses.extend(usual_names(input.problem));
        let timeout = match run.outcome {
            Outcome::TimedOut | Outcome::TooSlow { .. } => TIME_TO_OPEN,
            _ => Duration::MAX,
        };
        let timeout = timeout.min(self.timeout_for(input));
        let again = self.run_among(&guesses, &self.request(input), timeout, &|| false)?;
        // Not every file system keeps the time of a read.
        let is_cured = again.outcome.fault(expected.as_ref()).is_none() && !again.access.read_stdin;
        let read = again.access.file_read.or(first_named.filter(|_| is_cured));
        let is_missing_a_file = NO_FILE.iter().any(|words| run.stderr.contains(words));
        let is_its_own = |name: &&PathBuf| self.build.is_some() || run.stderr.contains(text(name));
        Ok(match (read, absolute.iter().find(is_its_own)) {
            (Some(name), _) if Some(&name) == self.files.input.as_ref() => None,
            (input @ Some(_), _) => {
                Some(Cause::ReadsAFile { input, output: again.access.other_answer_file })
            }
            (None, Some(path)) => Some(Cause::ReadsAnAbsolutePath(path.clone())),
            (None, None) if is_missing_a_file => {
                Some(Cause::ReadsAFile { input: None, output: None })
            }
            (None, None) => None,
        })
    }

    /// What looks like the name of an input, in `stderr`, the command and the files that it names.
    fn names_of_files(&self, stderr: &str) -> Vec<PathBuf> {
        let words = self.arguments.iter().chain([&self.executable]).map(Path::new);
        let files = words.clone().flat_map(|word| [word.into(), word.with_extension("class")]);
        let files = self.build.iter().map(|build| build.source.clone()).chain(files);
        let texts = [stderr.to_owned()].into_iter().chain(words.map(|it| text(it).to_owned()));
        let texts = texts.chain(files.filter_map(|file| contents(&file)));

        let name = Regex::new(r"[\w./:\\\x{80}-\x{FFFC}-]*\w\.(txt|inp?|dat|TXT|INP?)\b");
        let (name, quoted) = (name.expect("valid"), Regex::new(r#"["'](\w+)["']"#).expect("valid"));
        let mut names = Vec::new();
        for text in texts {
            // Whole words first: the pattern is slow on a compiled program.
            let words = text.split(|it: char| it.is_control() || " \"'\u{FFFD}".contains(it));
            let words = words.filter(|it| it.len() < 256 && it.contains('.'));
            let found = words.flat_map(|word| name.find_iter(word)).map(|it| it.as_str());
            names.extend(found.filter(|&it| it != "System.in").map(PathBuf::from));
            // As in `setIO("taxi")`.
            if text.contains("\".in\"") || text.contains("'.in'") {
                names.extend(quoted.captures_iter(&text).map(|it| format!("{}.in", &it[1]).into()));
            }
        }
        // An output file is no guess at the input, and must be free to be written.
        names.retain(|name: &PathBuf| !text(name).to_lowercase().contains("out") || !is_txt(name));
        names
    }
}

/// The cure, if the run is a launcher's complaint.
fn launch_error(run: &Run) -> Option<&'static str> {
    let (Outcome::Crashed(status), said) = (&run.outcome, &run.stderr) else { return None };
    let is_unread = !run.access.read_input();
    let shell_failed = ["126", "127"].iter().any(|code| status.ends_with(&format!(": {code}")))
        || is_unread && said.contains("sh: 0: cannot open");
    // Python refuses a script before it has any call to trace.
    let is_refused = ["SyntaxError:", "IndentationError:", "TabError:"]
        .iter()
        .any(|error| is_unread && said.contains(error) && !said.contains("Traceback"));
    match LAUNCH_ERRORS.iter().find(|(words, _)| said.contains(words)) {
        Some((_, cure)) => Some(cure),
        None if shell_failed && !said.is_empty() => Some(CHECK_NAMES),
        None => is_refused.then_some("mend its syntax"),
    }
}

/// The judges' names, the usual one, and the inputs in the current folder.
fn usual_names(problem: &AnyProblem) -> impl Iterator<Item = PathBuf> {
    let judges = problem.judges.iter().filter_map(|judge| Some(judge.files?[0].into()));
    let here = fs::read_dir(".").into_iter().flatten().flatten().map(|it| it.file_name().into());
    let here = here.filter(|name: &PathBuf| {
        name.extension().is_some_and(|it| it == "in") || is_txt(name) && !text(name).contains("out")
    });
    let usual = ["input.txt".into(), format!("{}.in", problem.name).into()];
    judges.chain(usual).chain(here.take(MOST_GUESSES))
}

fn is_txt(name: &Path) -> bool {
    name.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt"))
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap_or_default()
}

/// Without the lines that are comments, where people leave the paths of their own machine.
fn contents(file: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    let file = file.is_file().then(|| File::open(file).ok())??;
    file.take(MOST_BYTES_SEARCHED).read_to_end(&mut bytes).ok()?;
    let is_comment = |line: &str| ["//", "# "].iter().any(|it| line.trim_start().starts_with(it));
    let text = String::from_utf8_lossy(&bytes);
    Some(text.split_inclusive('\n').filter(|line| !is_comment(line)).collect())
}
