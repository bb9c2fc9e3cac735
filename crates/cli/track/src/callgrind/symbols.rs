//! From addresses to functions and source lines.
//!
//! Callgrind names only the function that the linker knows. A SIMD kernel is inlined all the way
//! down, so that is one function of `pulp` for all the work. The debug information knows better.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::LazyLock;

use addr2line::Loader;
use regex_lite::Regex;

use super::dump::{Cost, Dump};

/// Parts of the paths of the standard library's source.
const STANDARD_LIBRARY: [&str; 3] = ["/rustc/", "/rust/deps/", "/rustlib/src/"];
const DOWNLOADED_CRATES: &str = "/registry/src/";
/// Its functions are an instruction or two each, which say more as part of their callers.
const VECTOR_OPERATIONS: &str = "gridbench_grid::simd::";

/// A line of a source file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceLine {
    /// The file, as the compiler found it.
    pub file: PathBuf,
    /// Counted from 1.
    pub line: u32,
}

/// A function that an instruction is in, inlined or not.
struct Frame {
    function: String,
    line: Option<SourceLine>,
}

/// A profile's costs by function and by line, without those of callees.
#[derive(Debug, Default)]
pub(crate) struct Breakdown {
    pub(crate) functions: BTreeMap<String, Cost>,
    pub(crate) lines: BTreeMap<SourceLine, Cost>,
}

/// The debug information of the programs that profiles name, read as it is needed.
#[derive(Default)]
pub(crate) struct Symbols(HashMap<String, Object>);

struct Object {
    loader: Option<Loader>,
    frames: HashMap<u64, Vec<Frame>>,
}

impl Symbols {
    /// Each instruction goes to the innermost function of the project's that it is in.
    pub(crate) fn break_down(&mut self, dump: &Dump) -> Breakdown {
        let mut breakdown = Breakdown::default();
        for symbol in &dump.symbols {
            for &(address, cost) in &symbol.own {
                let frame = self.frames(&symbol.object, address).first();
                let name = frame.map_or_else(|| plain(&symbol.name), |it| it.function.clone());
                *breakdown.functions.entry(name).or_default() += cost;
                if let Some(line) = frame.and_then(|it| it.line.clone()) {
                    *breakdown.lines.entry(line).or_default() += cost;
                }
            }
        }
        breakdown
    }

    /// The functions that `address` of `symbol` is in, outermost first.
    pub(crate) fn stack(&mut self, object: &str, symbol: &str, address: u64) -> Vec<String> {
        match self.frames(object, address) {
            [] => vec![plain(symbol)],
            frames => frames.iter().rev().map(|frame| frame.function.clone()).collect(),
        }
    }

    /// The project's functions at `address`, innermost first.
    fn frames(&mut self, object: &str, address: u64) -> &[Frame] {
        let Object { loader, frames } = (self.0.entry(object.to_owned()))
            .or_insert_with(|| Object { loader: Loader::new(object).ok(), frames: HashMap::new() });
        let look_up = || loader.as_ref().and_then(|it| own_frames(it, address)).unwrap_or_default();
        frames.entry(address).or_insert_with(look_up)
    }
}

fn own_frames(loader: &Loader, address: u64) -> Option<Vec<Frame>> {
    let (mut found, mut frames) = (loader.find_frames(address).ok()?, Vec::new());
    while let Some(frame) = found.next().ok()? {
        let function = plain(&frame.function?.demangle().ok()?);
        let Some((file, line)) = frame.location.and_then(|it| Some((it.file?, it.line))) else {
            continue;
        };
        if is_own(&function, file) {
            let line = line.map(|line| SourceLine { file: file.into(), line });
            frames.push(Frame { function, line });
        }
    }
    Some(frames)
}

/// Whether it is of gridbench or of the crate that uses it, and not of a library under them.
fn is_own(function: &str, file: &str) -> bool {
    let path = function.trim_start_matches('<');
    let is_downloaded = file.contains(DOWNLOADED_CRATES) && !path.starts_with("gridbench");
    let is_standard = STANDARD_LIBRARY.iter().any(|part| file.contains(part));
    !(is_downloaded || is_standard || path.starts_with(VECTOR_OPERATIONS))
}

/// A function's name, the same in either of Rust's manglings. A closure counts with the function
/// that it is written in, and a generic function is one for all its types.
fn plain(symbol: &str) -> String {
    static EXTRAS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"::\{\{closure\}\}|::\{(closure|shim)[^}]*\}|\[[0-9a-f]{8,}\]")
            .expect("a valid pattern")
    });
    let name = addr2line::demangle_auto(symbol.into(), None);
    let mut name = EXTRAS.replace_all(&name, "").into_owned();
    // In the older mangling, `::<impl` begins a part of the path.
    while let Some((start, _)) =
        name.match_indices("::<").find(|it| !name[it.0..].starts_with("::<impl "))
    {
        let mut depth = 0;
        let is_end = |&at: &usize| {
            let bytes = &name.as_bytes()[..=at];
            depth += i32::from(bytes.ends_with(b"<"));
            depth -= i32::from(bytes.ends_with(b">") && !bytes.ends_with(b"->"));
            depth == 0
        };
        let end = (start + 2..name.len()).find(is_end).map_or(name.len(), |at| at + 1);
        name.replace_range(start..end, "");
    }
    name
}

#[cfg(test)]
mod tests {
    use super::plain;

    #[test]
    fn both_manglings_give_one_name() {
        for symbol in [
            "mine::solve::{{closure}}",
            "mine::solve::{closure#0}::{closure#12}",
            "mine[3c1c0a5e7d2b9f10]::solve::<Vec<u8>, fn() -> u8>::{closure#0}",
            "_RNCNvCs1234_4mine5solve0B3_",
        ] {
            assert_eq!(plain(symbol), "mine::solve");
        }
        assert_eq!(plain("a::<impl b::C>::d"), "a::<impl b::C>::d");
    }
}
