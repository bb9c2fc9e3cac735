//! One run of `cargo build`, and the files that it made or found fresh.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use gridbench_measure::tool;
use regex_lite::Regex;
use serde::Deserialize;
use walkdir::WalkDir;

use crate::{Error, files};

pub(crate) struct Build {
    pub(crate) executable: PathBuf,
    /// Changes whenever a dependency from outside the workspace is compiled again.
    pub(crate) dependencies_key: u64,
    /// Its libraries and the output of its build scripts.
    products: Vec<PathBuf>,
}

/// The part of cargo's JSON messages that is read here.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    manifest_path: PathBuf,
    executable: Option<PathBuf>,
    filenames: Vec<PathBuf>,
    out_dir: Option<PathBuf>,
}

impl Build {
    /// Runs `cargo`, which builds one program. `is_dependency` is asked of each package's manifest.
    pub(crate) fn run(
        cargo: &mut Command,
        is_dependency: impl Fn(&PathBuf) -> bool,
    ) -> Result<Self, Error> {
        let printed = tool::output(cargo.arg("--message-format=json-render-diagnostics"))?;
        let (mut executable, mut products, mut dates) = (None, Vec::new(), BTreeSet::new());
        for message in printed.lines().filter_map(|it| serde_json::from_str::<Message>(it).ok()) {
            if is_dependency(&message.manifest_path) {
                let date = |file: &PathBuf| fs::metadata(file).and_then(|it| it.modified()).ok();
                dates.extend(message.filenames.iter().map(|file| (file.clone(), date(file))));
            }
            executable = executable.or(message.executable);
            products.extend(message.filenames.into_iter().chain(message.out_dir));
        }
        let mut hasher = DefaultHasher::new();
        dates.hash(&mut hasher);
        let executable = executable.ok_or_else(|| Error::failed("cargo", "it built no program"))?;
        Ok(Self { executable, dependencies_key: hasher.finish(), products })
    }

    /// Makes `copy` a target folder that holds this build's part of `target`, with its dates.
    ///
    /// Cargo puts one hash in the names of all the files of a crate's build. Were a file missed,
    /// that crate would only be compiled again.
    pub(crate) fn copy(&self, target: &Path, copy: &Path) -> Result<(), Error> {
        let pattern = Regex::new("[0-9a-f]{16}").expect("a valid pattern");
        let hash = |path: &Path| Some(pattern.find(path.to_str()?)?.as_str().to_owned());
        let products = self.products.iter().filter_map(|it| it.strip_prefix(target).ok());
        let hashes: BTreeSet<_> = products.clone().filter_map(hash).collect();
        let folders: BTreeSet<_> = products.filter_map(|it| it.iter().next()).collect();

        files::remove_folder(copy)?;
        for entry in folders.iter().flat_map(|folder| WalkDir::new(target.join(folder))).flatten() {
            let name = entry.path().strip_prefix(target).expect("it is inside");
            if entry.file_type().is_file() && hash(name).is_some_and(|it| hashes.contains(&it)) {
                copy_with_date(entry.path(), &copy.join(name)).map_err(Error::at(entry.path()))?;
            }
        }
        Ok(())
    }
}

fn copy_with_date(file: &Path, copy: &Path) -> io::Result<()> {
    fs::create_dir_all(copy.parent().unwrap_or(copy))?;
    fs::copy(file, copy)?;
    File::open(copy)?.set_modified(fs::metadata(file)?.modified()?)
}
