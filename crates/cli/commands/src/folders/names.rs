//! What a test file's name says: whether it is an input, and where its answer is.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};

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
/// This many opening bytes tell a program or a note from a test.
const OPENING_BYTES: u64 = 1 << 12;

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

pub fn is_named_as_input(file: &Path) -> bool {
    let (text, folder) = (name(file), path::absolute(file).ok());
    let is_a_number = text.trim_end_matches(".txt").bytes().all(|it| it.is_ascii_digit());
    let folder = folder.as_deref().and_then(Path::parent).map(name).unwrap_or_default();
    is_a_number || is_input_word(&folder) || words(&text).any(|(_, word)| is_input_word(word))
}

/// Whether its extension, if any, leaves open that it is an input.
pub fn has_plain_extension(file: &Path) -> bool {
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

pub fn is_program(file: &Path) -> bool {
    let start = opening(file);
    PROGRAM_STARTS.iter().any(|magic| start.starts_with(magic))
}

/// The first bytes of a file, or as many as can be read.
pub fn opening(file: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = File::open(file).and_then(|file| file.take(OPENING_BYTES).read_to_end(&mut bytes));
    bytes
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

pub fn name(path: &Path) -> String {
    path.file_name().map(OsStr::to_string_lossy).unwrap_or_default().into_owned()
}

pub fn extension(path: &Path) -> String {
    path.extension().map(OsStr::to_string_lossy).unwrap_or_default().to_lowercase()
}
