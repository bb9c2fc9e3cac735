//! The user's own modules, which must go wherever a script goes.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// A word in an import may by chance name a large folder.
const MOST_ENTRIES: usize = 256;

/// A script, and each file or folder of scripts beside it that it or another of these names where it
/// imports. Scripts are the files with one of `extensions`. Java imports a class by any use of it.
pub(super) fn with_imports(
    source: &Path,
    text: Vec<u8>,
    extensions: &[&str],
) -> Vec<(PathBuf, Vec<u8>)> {
    let (folder, is_java) = (source.with_file_name(""), extensions == ["java"]);
    let is_script = |path: &PathBuf| {
        extensions.iter().any(|&extension| path.extension().is_some_and(|it| it == extension))
    };
    let mut scripts = vec![(PathBuf::from(source.file_name().unwrap_or_default()), text)];
    let mut next = 0;
    while let Some((_, text)) = scripts.get(next) {
        let text = String::from_utf8_lossy(text).into_owned();
        let lines =
            text.lines().filter(|it| is_java || it.contains("import") || it.contains("require"));
        let is_gap = |it: char| !it.is_alphanumeric() && it != '_' && (is_java || it != '-');
        for word in lines.flat_map(|line| line.split(is_gap)).filter(|it| !it.is_empty()) {
            let files = extensions.iter().map(|it| folder.join(word).with_extension(it));
            let package = WalkDir::new(folder.join(word)).into_iter().take(MOST_ENTRIES).flatten();
            for path in files.chain(package.map(|it| it.into_path()).filter(is_script)) {
                let name = path.strip_prefix(&folder).unwrap_or(&path);
                if scripts.iter().all(|(known, _)| known != name)
                    && let Ok(text) = fs::read(&path)
                {
                    scripts.push((name.into(), text));
                }
            }
        }
        next += 1;
    }
    scripts
}
