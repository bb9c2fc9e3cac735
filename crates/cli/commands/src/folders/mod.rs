//! Test folders as judges ship them: which of their files are inputs.
//!
//! A folder is searched to any depth, without hidden files and Kattis's folders of invalid files. A
//! file that resembles the tests is never passed over. If it has the extension of an input and is
//! not a note in words, it is checked as an input. If it looks like an answer under an unknown
//! name, the folder is refused.

mod names;

use std::collections::HashSet;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gridbench_definition::{AnyAnswer, AnyInput, AnyProblem};
use gridbench_grid::simd::SimdLevel;
use gridbench_stress::program::source::is_source;
use walkdir::{DirEntry, WalkDir};

pub use self::names::answer_file;
use self::names::{extension, has_plain_extension, is_named_as_input, is_program, name, opening};
use crate::terminal::note;

/// The folders in which Kattis's problem format keeps files that are invalid on purpose. Each name
/// occurs with a final `s` too.
const INVALID_FOLDERS: [&str; 3] = ["invalid_input", "invalid_answer", "invalid_output"];

/// The files named, with each folder replaced by the inputs within it, in order of name.
pub fn input_files(problem: &'static AnyProblem, paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            files.extend(inputs_within(problem, path)?);
        } else {
            ensure!(
                !is_source(path),
                "{} is a program's source; put it after `--`",
                path.display()
            );
            files.push(path.clone());
        }
    }
    Ok(files)
}

/// There are more layouts than any list has, and one that we do not know must not pass unseen. So
/// a file that resembles the tests is never passed over: it is an input or an answer, or it is refused.
fn inputs_within(problem: &'static AnyProblem, folder: &Path) -> Result<Vec<PathBuf>> {
    let own_extension = if problem.scenarios.is_some() { "scen" } else { "map" };
    let is_sure = |file: &Path| ["in", own_extension].contains(&extension(file).as_str());
    let may_be_input =
        |file: &Path| is_sure(file) || has_plain_extension(file) && !is_program(file);
    let files = files_within(folder, &is_sure)?;
    let answers = files.iter().map(|file| may_be_input(file).then(|| answer_file(file)).flatten());
    let answers: Vec<_> = answers.collect();
    // Answers in `out/` have their inputs' names. They are found by absolute paths.
    let absolute = |path: &PathBuf| path::absolute(path).ok();
    let are_answers: HashSet<_> = answers.iter().flatten().filter_map(absolute).collect();
    let is_free = |file: &PathBuf| absolute(file).is_none_or(|file| !are_answers.contains(&file));

    // Files that are inputs by their name or their answer file, and files that only may be.
    let (named, others): (Vec<_>, Vec<_>) =
        files.iter().zip(&answers).filter(|(file, _)| is_free(file)).partition(|(file, answer)| {
            may_be_input(file) && (is_sure(file) || answer.is_some() || is_named_as_input(file))
        });
    // A word such as `Tests` reads as a map of one row.
    let reads = |file: &Path| {
        may_be_input(file) && read_input(problem, file).is_some_and(|input| input.size().rows() > 1)
    };
    let (unnamed, rest): (Vec<_>, Vec<_>) = others.iter().partition(|(file, _)| reads(file));
    let known: Vec<(&PathBuf, &Option<PathBuf>)> = named.into_iter().chain(unnamed).collect();
    ensure!(
        !known.is_empty(),
        "{} holds no .in or .{own_extension} file, nor any like input1.txt, in/1.txt or 01",
        folder.display()
    );

    let unanswered = known.iter().filter(|(_, answer)| answer.is_none());
    let unanswered: Vec<_> = unanswered.map(|&(input, _)| (test_name(input), input)).collect();
    let tests: HashSet<_> = known.iter().map(|(input, _)| test_name(input)).collect();
    let answer_series: HashSet<_> = answers.iter().flatten().map(|file| series(file)).collect();
    for (file, _) in &others {
        let test = test_name(file);
        let mut inputs = unanswered.iter().filter(|(name, input)| *name == test && input != file);
        if let Some((_, input)) = inputs.find(|(_, input)| may_answer(problem, file, input)) {
            let (name, file, input) =
                (input.with_extension("ans"), file.display(), input.display());
            bail!(
                "{file} looks like the answer to {input}; name it {}, or move it away",
                name.display()
            );
        } else if answer_series.contains(&series(file))
            && !tests.contains(&test)
            && !may_be_input(file)
        {
            bail!(
                "{} looks like an answer, but has no input; add that, or move it away",
                file.display()
            );
        }
    }

    // A sibling that is malformed becomes a gap when it is read.
    let input_series: HashSet<_> = known.iter().map(|(input, _)| series(input)).collect();
    let extensions: HashSet<_> = known.iter().map(|(input, _)| extension(input)).collect();
    let is_sibling = |file: &Path| {
        input_series.contains(&series(file))
            || extensions.contains(&extension(file)) && !is_prose(file)
    };
    let siblings = rest.into_iter().filter(|(file, _)| may_be_input(file) && is_sibling(file));
    let mut inputs: Vec<_> =
        known.iter().copied().chain(siblings).map(|(file, _)| file.clone()).collect();
    inputs.sort();
    Ok(inputs)
}

fn read_input(problem: &'static AnyProblem, file: &Path) -> Option<AnyInput> {
    problem.read(File::open(file).ok()?).ok()
}

/// Whether `file` may hold the answer to `input`, right or wrong.
fn may_answer(problem: &'static AnyProblem, file: &Path, input: &Path) -> bool {
    let answer =
        File::open(file).ok().and_then(|it| AnyAnswer::read(it, problem.answer_form()).ok());
    // Bare rows of digits read as a list too. Beside an input that asks for one number, they are a map.
    let is_a_map = || {
        let asks_one = |input: AnyInput| problem.solve(&input, SimdLevel::best()).len() == 1;
        read_input(problem, file).is_some() && read_input(problem, input).is_some_and(asks_one)
    };
    answer.is_some_and(|answer| answer.len() == 1 || answer.len() > 1 && !is_a_map())
}

/// What the files of a numbered series have in common: `test1.txt` and `test22.txt` give `test.txt`.
fn series(file: &Path) -> String {
    name(file).to_lowercase().replace(|letter: char| letter.is_ascii_digit(), "")
}

/// Whether it is a note for people: most of it is lower-case letters, or letters outside ASCII.
fn is_prose(file: &Path) -> bool {
    let text = opening(file).into_iter().filter(|byte| *byte > b' ');
    let (words, others): (Vec<u8>, Vec<u8>) =
        text.partition(|it| it.is_ascii_lowercase() || !it.is_ascii());
    words.len() > others.len()
}

/// What the files of one test have in common: the digits in their names, or else their stem.
fn test_name(file: &Path) -> String {
    let name = name(file);
    let digits: String = name.chars().filter(char::is_ascii_digit).collect();
    if digits.is_empty() { name.split('.').next().unwrap_or_default().to_owned() } else { digits }
}

/// Without hidden ones, and without a judge's files that are invalid on purpose.
fn files_within(folder: &Path, is_needed: &dyn Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let is_skipped = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_invalid =
            entry.file_type().is_dir() && INVALID_FOLDERS.contains(&name.trim_end_matches('s'));
        if is_invalid {
            note(format_args!(
                "{} is skipped: a judge keeps invalid files there",
                entry.path().display()
            ));
        }
        name.starts_with('.') || is_invalid
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_skipped(entry)) {
        match entry {
            Ok(entry) => files.extend(entry.file_type().is_file().then(|| entry.into_path())),
            // A link that leads nowhere or in a circle, such as an editor's lock.
            Err(error)
                if error.io_error().is_none_or(|cause| cause.kind() == ErrorKind::NotFound)
                    && error
                        .path()
                        .is_none_or(|it| !is_needed(it) || name(it).starts_with('.')) => {}
            Err(error) => return Err(error).with_context(|| folder.display().to_string()),
        }
    }
    Ok(files)
}
