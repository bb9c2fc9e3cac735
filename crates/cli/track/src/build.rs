//! One run of `cargo build`, and the files that it made or found fresh.

use std::collections::BTreeSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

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
    crates: Vec<Message>,
}

/// The part of cargo's JSON messages that is read here.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    package_id: String,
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
        let crates: Vec<Message> =
            printed.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        for message in &crates {
            if is_dependency(&message.manifest_path) {
                dates.extend(message.filenames.iter().map(|file| (file, files::date(file))));
            }
            executable = executable.or(message.executable.clone());
            products.extend(message.filenames.iter().chain(&message.out_dir).cloned());
        }
        let mut hasher = DefaultHasher::new();
        dates.hash(&mut hasher);
        let executable = executable.ok_or_else(|| Error::failed("cargo", "it built no program"))?;
        Ok(Self { executable, dependencies_key: hasher.finish(), products, crates })
    }

    /// The source files that the program is compiled from, but for those of downloaded crates.
    /// Returns `None` if cargo's list of them cannot be read.
    pub(crate) fn sources(&self, root: &Path) -> Option<BTreeSet<PathBuf>> {
        listed_sources(&self.executable.with_extension("d"), root)
    }

    /// The same for the library of the package called `name` alone, without its dependencies.
    pub(crate) fn sources_of(&self, name: &str, root: &Path) -> Option<BTreeSet<PathBuf>> {
        let start = format!("{}-", name.replace('-', "_"));
        self.products.iter().find_map(|library| {
            let stem = library.file_stem()?.to_str()?.strip_prefix("lib")?;
            let list = library.with_file_name(format!("{stem}.d"));
            stem.starts_with(&start).then(|| listed_sources(&list, root))?
        })
    }

    /// The IDs of the packages within `folder` that were compiled before `time`.
    pub(crate) fn packages_older_than(&self, time: SystemTime, folder: &Path) -> BTreeSet<&str> {
        let is_old = |message: &&Message| {
            message.manifest_path.starts_with(folder)
                && message.filenames.iter().filter_map(|it| files::date(it)).any(|it| it < time)
        };
        self.crates.iter().filter(is_old).map(|message| message.package_id.as_str()).collect()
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
    files::set_date(copy, fs::metadata(file)?.modified()?)
}

/// The real paths of the files in a Makefile rule, as cargo and rustc write one beside each product.
/// Relative paths start from the workspace's `root`.
fn listed_sources(rule: &Path, root: &Path) -> Option<BTreeSet<PathBuf>> {
    let text = fs::read_to_string(rule).ok()?;
    let (_, names) = text.lines().next()?.split_once(": ")?;
    // A space within a name has a backslash before it. No name can hold a NUL.
    let names = names.replace("\\ ", "\0");
    names
        .split(' ')
        .map(|name| dunce::canonicalize(root.join(name.replace('\0', " "))).ok())
        .collect()
}
