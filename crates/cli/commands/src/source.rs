//! Keeps a program from vouching for source that it was not built from.
//!
//! Someone who edits a solver and runs an installed `gridbench check` would otherwise test the old
//! code, and be told "ok".

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fs};

use anyhow::{Result, bail};

static HAS_OTHER_SOLVERS: OnceLock<fn(&Path) -> bool> = OnceLock::new();

/// Sets the test of whether a folder is a checkout of gridbench with other solvers than the built-in
/// ones. Only the crate that links those solvers can tell.
pub fn watch_solvers(has_other_solvers: fn(&Path) -> bool) {
    HAS_OTHER_SOLVERS.get_or_init(|| has_other_solvers);
}

/// Fails if the current folder is in a checkout whose solvers are not those of this program.
pub fn require_current() -> Result<()> {
    let (Ok(folder), Ok(program)) = (env::current_dir(), env::current_exe()) else { return Ok(()) };
    let name = program.file_stem().unwrap_or_default().to_string_lossy();
    let mut packages = folder.ancestors().filter(|it| it.join("Cargo.toml").is_file());
    let is_stale = |root: &&Path| {
        HAS_OTHER_SOLVERS.get().is_some_and(|test| test(root))
            || name != "gridbench" && has_newer_source(root, &program)
    };
    let Some(root) = packages.find(is_stale) else { return Ok(()) };
    let words: Vec<_> = env::args_os().skip(1).map(|word| word.display().to_string()).collect();
    bail!(
        "this program was not built from the source now in {}, so it would test old code; run this \
        in its place:\n  cargo run --release -- {}",
        root.display(),
        shlex::try_join(words.iter().map(String::as_str))?
    )
}

/// Whether a source file of an outside `program`, within `root`, was edited after it was built.
///
/// Such a program has no hash of its own source. But cargo lists the sources in a `.d` file beside
/// its build, also when it builds for `cargo install`.
fn has_newer_source(root: &Path, program: &Path) -> bool {
    let own_list = program.with_extension("d");
    let installed = root.join("target/release").join(own_list.file_name().unwrap_or_default());
    let list = fs::read_to_string(own_list).or_else(|_| fs::read_to_string(installed));
    let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    // The list is a line of a makefile: the program, a colon, and then the sources.
    let list = list.unwrap_or_default().replace("\\ ", "\0");
    let sources = list.split_whitespace().skip(1).map(|it| PathBuf::from(it.replace('\0', " ")));
    let mut own = sources.filter(|file| file.starts_with(root) && file.is_file());
    own.any(|file| modified(&file) > modified(program))
}
