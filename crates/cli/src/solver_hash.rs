//! A hash of the solvers' source. The build script uses this file too.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use walkdir::WalkDir;

/// The folders of a checkout that hold the solvers and all that they call.
pub const SOLVER_FOLDERS: [&str; 2] = ["crates/map", "crates/problems"];

/// Hashes the Rust files of the solvers in the checkout at `root`, without their tests.
pub fn solver_hash(root: &Path) -> u64 {
    let mut hasher = DefaultHasher::new();
    for folder in SOLVER_FOLDERS {
        let walk = WalkDir::new(root.join(folder)).sort_by_file_name().into_iter();
        let is_built = |name: &str| !name.starts_with('.') && !["tests", "target"].contains(&name);
        for entry in walk.filter_entry(|it| is_built(&it.file_name().to_string_lossy())).flatten() {
            if entry.path().extension() == Some("rs".as_ref())
                && let Ok(text) = fs::read_to_string(entry.path())
            {
                // Git may give two checkouts of one commit different line ends.
                text.lines().for_each(|line| line.hash(&mut hasher));
            }
        }
    }
    hasher.finish()
}
