//! Inputs and answers on disk.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use gridbench_definition::{AnyAnswer, AnyInput, AnyProblem, Attempt, Origin, patience};
use gridbench_grid::Grid;
use gridbench_grid::simd::SimdLevel;
use gridbench_grid::text::{self, ParseError};
use gridbench_track::output;
pub use gridbench_track::output::Existing;

use crate::folders::answer_file;
use crate::terminal::note;
use crate::verdict::Verdict;

/// Why an input whose answer is an empty list tests nothing.
pub const NOTHING_TO_COMPARE: &str = "the answer is an empty list, so nothing was compared";

/// How inputs are read.
#[derive(Args, Debug, Default)]
pub struct Inputs {
    /// The map of a scenario, or of a list of agents [default: the one that it names]
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
}

impl Inputs {
    /// Reads the file, or standard input for `-` or no file.
    pub fn read(&self, problem: &'static AnyProblem, path: Option<&Path>) -> Result<AnyInput> {
        let (what, map) = (format!("a {} input", problem.name), self.map.as_deref());
        let Some(scenarios) = problem.scenarios else {
            ensure!(map.is_none(), "{what} holds its own map, so --map is not for it");
            return read(path, &what, |source| problem.read(source));
        };
        let folder = path.and_then(Path::parent).unwrap_or(Path::new(""));
        let origin = Origin { folder, map, on_open: output::protect };
        let input = read(path, &what, |source| (scenarios.read)(problem, source, origin))?;
        if let Some(text) = (scenarios.left_out_note)(&input) {
            note(format_args!("{}: {text}", path.unwrap_or(Path::new("-")).display()));
        }
        Ok(input)
    }

    /// Reads the file, and the answer in its [answer file](answer_file) or else in the file itself.
    ///
    /// Some published scenarios do not fit their maps, and no solver is to blame for that. So where
    /// a file's own answer is wrong, that is a gap in `verdict`, and the input has no answer.
    pub fn read_test(
        &self,
        problem: &'static AnyProblem,
        path: &Path,
        verdict: &mut Verdict,
    ) -> Result<(AnyInput, Option<AnyAnswer>)> {
        let input = self.read(problem, Some(path))?;
        let answer_file = answer_file(path);
        let stated = match &answer_file {
            Some(file) => {
                let answer = read(Some(file), "", |it| AnyAnswer::read(it, problem.answer_form()))?;
                Some(input.answer_from_file(answer))
            }
            None => problem.scenarios.and_then(|scenarios| (scenarios.stated_answer)(&input)),
        };
        if stated.is_none() || answer_file.is_some() && !problem.answer_form().has_decimals {
            return Ok((input, stated));
        }
        let answer =
            match (stated, input.expected(Some(problem.default_variant().name), patience::QUICK)) {
                // The file's 4.41 would let a wrong 4.406 pass, so the full digits take its place.
                (Some(stated), Ok((_, right))) if right == stated => Some(right),
                (Some(stated), Ok((reference, right)))
                    if answer_file.is_none() && default_differs(&input, &stated) =>
                {
                    let ([stated, right], name) = (input.contrast(&stated, &right), reference.name);
                    verdict.could_not_test(path.display(), format_args!(
                    "the file is at fault: it states {stated}, where the reference, {name}, gives \
                    {right}; an answer file beside it would take the place of its lengths"
                ));
                    None
                }
                (stated, _) => stated,
            };
        Ok((input, answer))
    }

    /// As [`read_test`](Self::read_test), where a file that cannot be read is a gap in `verdict`.
    pub fn read_or_note_gap(
        &self,
        problem: &'static AnyProblem,
        path: &Path,
        verdict: &mut Verdict,
    ) -> Option<(AnyInput, Option<AnyAnswer>)> {
        let test = self.read_test(problem, path, verdict).inspect_err(|error| {
            let (name, cause) = (path.display(), format!("{error:#}"));
            verdict.could_not_test(&name, cause.trim_start_matches(&format!("{name}: ")));
        });
        test.ok()
    }
}

/// Whether the default variant gives another answer than `stated`.
fn default_differs(input: &AnyInput, stated: &AnyAnswer) -> bool {
    let attempt = input.problem.default_variant().attempt(input, SimdLevel::best());
    matches!(attempt, Attempt::Answered(answer, _) if answer != *stated)
}

/// As [`Inputs::read`], for the bare map that `--map` names.
pub fn read_map(path: &Path) -> Result<Grid> {
    read(Some(path), "a map", text::read_map)
        .context("--map takes a map of open cells and walls, without costs or pairs")
}

fn read<T>(
    path: Option<&Path>,
    what: &str,
    parse: impl FnOnce(&mut dyn Read) -> Result<T, ParseError>,
) -> Result<T> {
    match path.filter(|path| *path != Path::new("-")) {
        Some(path) => {
            let name = || path.display().to_string();
            ensure!(!path.is_dir(), "{} is a folder, not an input file", name());
            output::protect(path);
            parse(&mut File::open(path).with_context(name)?).with_context(name)
        }
        None => {
            if io::stdin().is_terminal() {
                note(format_args!("reading {what} from the terminal; end it with Ctrl-D"));
            }
            output::protect(Path::new("/dev/stdin"));
            parse(&mut io::stdin().lock()).context("standard input")
        }
    }
}

/// Writes an output, as [`output::write`] does, with its name in any error.
pub fn write(path: &Path, text: &str, existing: Existing) -> Result<()> {
    output::write(path, text, existing).with_context(|| cannot_write(path))
}

/// Refuses an output that is one of the inputs so far, before the work that it would hold.
pub fn refuse_input_as_output(path: Option<&Path>) -> Result<()> {
    path.map_or(Ok(()), |path| output::refuse_input(path).with_context(|| cannot_write(path)))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
