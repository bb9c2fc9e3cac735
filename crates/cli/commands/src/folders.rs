//! Test folders as judges ship them: which files are inputs, and where their answers are.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gridbench_definition::{AnyAnswer, AnyProblem};
use gridbench_stress::program::source::is_source;
use walkdir::{DirEntry, WalkDir};

/// Words that mark an input, in the name of a file or of its folder.
const INPUT_WORDS: [&str; 5] = ["in", "input", "inputs", "inp", "i"];
/// Words that mark an answer. Where both exist, `.ans` is the judge's and `.out` a program's.
const ANSWER_WORDS: [&str; 12] = [
    "ans", "a", "answer", "answers", "expected", "exp", "out", "output", "outputs", "sol", "ok",
    "o",
];
/// How a compiled program, a script and a library start: `a.out` is often one.
const PROGRAM_STARTS: [&[u8]; 6] =
    [b"\x7FELF", b"\xCF\xFA\xED\xFE", b"\xCA\xFE\xBA\xBE", b"MZ", b"#!", b"!<ar"];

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

fn inputs_within(problem: &'static AnyProblem, folder: &Path) -> Result<Vec<PathBuf>> {
    let own_extension = if problem.scenarios.is_some() { "scen" } else { "map" };
    let is_sure = |file: &Path| ["in", own_extension].contains(&extension(file).as_str());
    let (files, mut others): (Vec<_>, Vec<_>) = (files_within(folder, &is_sure)?.into_iter())
        .partition(|file| is_sure(file) || has_plain_extension(file) && !is_program(file));
    let answers: Vec<_> = files.iter().map(|file| answer_file(file)).collect();
    // Answers in `out/` have their inputs' names. They are found by absolute paths.
    let absolute = |path: &PathBuf| path::absolute(path).ok();
    let are_answers: HashSet<_> = answers.iter().flatten().filter_map(absolute).collect();

    let is_free = |file: &PathBuf| absolute(file).is_none_or(|file| !are_answers.contains(&file));

    let (mut inputs, mut unanswered) = (Vec::new(), HashMap::new());
    for (file, answer) in files.into_iter().zip(answers).filter(|(file, _)| is_free(file)) {
        // A word such as `Tests` reads as a map of one row.
        let input = || problem.read(File::open(&file).ok()?).ok();
        let reads = || input().is_some_and(|input| input.size().rows() > 1);
        if is_sure(&file) || answer.is_some() || is_named_as_input(&file) || reads() {
            unanswered.extend(answer.is_none().then(|| (test_name(&file), file.clone())));
            inputs.push(file);
        } else {
            others.push(file);
        }
    }
    // There are more layouts than any list has, so one that we do not know must not pass unseen.
    for file in others.iter().filter(|file| is_free(file)) {
        if let Some(input) = unanswered.get(&test_name(file))
            && let Ok(Ok(answer)) =
                File::open(file).map(|it| AnyAnswer::read(it, problem.answer_form()))
            && !answer.is_empty()
        {
            let (name, file, input) =
                (input.with_extension("ans"), file.display(), input.display());
            bail!(
                "{file} looks like the answer to {input}; name it {}, or move it away",
                name.display()
            );
        }
    }
    ensure!(
        !inputs.is_empty(),
        "{} holds no .in or .{own_extension} file, nor any like input1.txt, in/1.txt or 01",
        folder.display()
    );
    Ok(inputs)
}

/// What the files of one test have in common: the digits in their names, or else their stem.
fn test_name(file: &Path) -> String {
    let name = name(file);
    let digits: String = name.chars().filter(char::is_ascii_digit).collect();
    if digits.is_empty() { name.split('.').next().unwrap_or_default().to_owned() } else { digits }
}

/// Without hidden ones, and without Kattis's inputs that are invalid on purpose.
fn files_within(folder: &Path, is_needed: &dyn Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let is_skipped = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        name.starts_with('.') || entry.file_type().is_dir() && name.starts_with("invalid_")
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

/// The file that holds the answer to `input`, if there is one.
pub fn answer_file(input: &Path) -> Option<PathBuf> {
    // Named alone, these are scratch files, and `output.txt` is whatever a program last wrote.
    if ["-", "input.txt", "in.txt"].iter().any(|name| input == Path::new(name)) {
        return None;
    }
    let is_answer = |file: &PathBuf| file != input && file.is_file() && !is_program(file);
    let names = answer_names(input);
    let beside = names.iter().map(|name| input.with_file_name(name));
    // `zoom-out.in` is another input.
    let beside = beside.filter(|file| extension(file) != "in").find(is_answer);
    beside.or_else(|| {
        let same_name = input.file_name().filter(|_| !is_a_map(input)).map(PathBuf::from);
        let names: Vec<_> = same_name.into_iter().chain(names).collect();
        let folders = answer_folders(input);
        folders.iter().flat_map(|folder| names.iter().map(|it| folder.join(it))).find(is_answer)
    })
}

/// `1.ans` for `1.in`, `01.a` for `01`, `output1.txt` for `input1.txt`, and the like.
fn answer_names(input: &Path) -> Vec<PathBuf> {
    let (own, text) = (Path::new(input.file_name().unwrap_or_default()), name(input));
    let markers: Vec<_> = words(&text).filter(|(_, word)| is_input_word(word)).collect();
    let markers = if is_a_map(input) { &[] } else { &markers[..] };
    let mut names = Vec::new();
    for word in ANSWER_WORDS {
        for word in [word.to_owned(), word.to_uppercase()] {
            names.push(own.with_added_extension(&word));
            // In `x.1` and `x.2`, the number is no extension.
            names.extend((!is_numbered(input)).then(|| own.with_extension(&word)));
        }
        if let Some(&(at, marker)) = markers.iter().rfind(|it| it.0 + it.1.len() < text.len()) {
            let renamed = [&text[..at], &in_case_of(marker, word), &text[at + marker.len()..]];
            let renamed = PathBuf::from(renamed.concat());
            let others = ["ans", "out"].map(|end| renamed.with_extension(end));
            let others = others.into_iter().filter(|_| !is_numbered(input));
            names.extend([renamed].into_iter().chain(others));
        }
    }
    names
}

/// `out/a` for a file in `in/a`.
fn answer_folders(input: &Path) -> Vec<PathBuf> {
    let find = |file: &Path| {
        let folder = file.parent()?;
        let marked = folder.ancestors().find(|it| is_input_word(&name(it)))?;
        let below = folder.strip_prefix(marked).ok()?;
        let folder_for = |word| marked.with_file_name(in_case_of(&name(marked), word)).join(below);
        Some(ANSWER_WORDS.into_iter().filter(|word| word.len() > 1).map(folder_for).collect())
    };
    find(input).or_else(|| find(&path::absolute(input).ok()?)).unwrap_or_default()
}

fn is_named_as_input(file: &Path) -> bool {
    let (text, folder) = (name(file), path::absolute(file).ok());
    let is_a_number = text.trim_end_matches(".txt").bytes().all(|it| it.is_ascii_digit());
    let folder = folder.as_deref().and_then(Path::parent).map(name).unwrap_or_default();
    is_a_number || is_input_word(&folder) || words(&text).any(|(_, word)| is_input_word(word))
}

/// Whether its extension, if any, leaves open that it is an input.
fn has_plain_extension(file: &Path) -> bool {
    let extension = extension(file);
    let letters = extension.trim_end_matches(|it: char| it.is_ascii_digit());
    // COCI's tests end in `.in.1a`.
    ["", "txt", "dat", "in", "inp", "input"].contains(&letters) || is_numbered(file)
}

fn is_numbered(file: &Path) -> bool {
    extension(file).trim_start_matches("in").starts_with(|it: char| it.is_ascii_digit())
}

fn is_a_map(file: &Path) -> bool {
    ["map", "scen"].contains(&extension(file).as_str())
}

fn is_program(file: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(file).and_then(|file| file.take(4).read_to_end(&mut start));
    read.is_ok() && PROGRAM_STARTS.iter().any(|magic| start.starts_with(magic))
}

fn is_input_word(word: &str) -> bool {
    INPUT_WORDS.iter().any(|it| it.eq_ignore_ascii_case(word))
}

/// The runs of letters, each with its place.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive(|it: char| !it.is_alphabetic()).scan(0, |next, piece| {
        let at = std::mem::replace(next, *next + piece.len());
        Some((at, piece.trim_end_matches(|it: char| !it.is_alphabetic())))
    })
}

/// `OUTPUT` for `INPUT`, and `Output` for `Input`.
fn in_case_of(model: &str, word: &str) -> String {
    match model.bytes().filter(u8::is_ascii_uppercase).count() {
        0 => word.to_owned(),
        1 => word[..1].to_uppercase() + &word[1..],
        _ => word.to_uppercase(),
    }
}

fn name(path: &Path) -> String {
    path.file_name().map(OsStr::to_string_lossy).unwrap_or_default().into_owned()
}

fn extension(path: &Path) -> String {
    path.extension().map(OsStr::to_string_lossy).unwrap_or_default().to_lowercase()
}
