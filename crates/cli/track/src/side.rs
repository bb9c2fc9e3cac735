//! Builds each side of a diff from its own source and its own settings, and nobody else's.
//!
//! The working tree is built in `target`, where it shares its work with `cargo run --release`. The
//! base is exported into the scratch folder, and built from a copy of that build, so only the crates
//! that differ, and those that depend on them, are compiled.
//!
//! Each side has its own `[profile.bench]`, submodules and `.cargo/config.toml` files. What lies
//! outside the repository is shared: the compiler, the environment, cargo's configuration there, and
//! path dependencies such as `../gridbench`.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;
use std::{env, fs};

use gridbench_measure::tool;

use crate::build::Build;
use crate::callgrind::Callgrind;
use crate::git::Listing;
use crate::output::Existing;
use crate::program::Program;
use crate::{Checkout, Error, export, files, git};

/// Cargo reads the first of these that a folder has.
const CONFIG_FILES: [&str; 2] = [".cargo/config", ".cargo/config.toml"];
/// How the variables that change what cargo builds begin.
const BUILD_VARIABLES: [&str; 7] = [
    "CARGO_BUILD_",
    "CARGO_ENCODED_",
    "CARGO_INCREMENTAL",
    "CARGO_PROFILE_",
    "CARGO_TARGET_",
    "RUSTC",
    "RUSTFLAGS",
];

/// A program that is built in a second, and shows whether the real one could be counted.
const TRIAL: [(&str, &str); 2] = [
    ("Cargo.toml", "[package]\nname = \"trial\"\nedition = \"2024\"\n[workspace]\n"),
    (
        "src/main.rs",
        "#[inline(never)]\nfn on_the_clock() { print!(\"{}\", cfg!(target_feature = \"avx512f\")) }\n\
         fn main() { std::thread::spawn(on_the_clock).join().unwrap() }\n",
    ),
];

/// One side of a diff.
pub(crate) struct Side<'a> {
    checkout: &'a Checkout,
    /// Its commit, unless this is the working tree.
    commit: Option<&'a str>,
    /// The top of its repository. A commit is there only once it has been exported.
    top: PathBuf,
    /// The folder of its workspace.
    root: PathBuf,
    /// The files that a build can depend on, by their paths from `top`.
    sources: Listing,
}

impl<'a> Side<'a> {
    /// The working tree as it is now. The scratch folder must exist.
    pub(crate) fn working_tree(checkout: &'a Checkout) -> Result<Self, Error> {
        let root = checkout.root().to_owned();
        // Counting needs no repository.
        let (sources, top) = match checkout.repository() {
            Ok(it) => (checkout.sources(it.working_files(&checkout.scratch())?)?, it.folder),
            Err(_) => (Listing::new(), root.clone()),
        };
        Ok(Self { checkout, commit: None, top, root, sources })
    }

    pub(crate) fn commit(checkout: &'a Checkout, commit: &'a str) -> Result<Self, Error> {
        let (repository, top) = (checkout.repository()?, checkout.scratch().join("base"));
        let sources = checkout.sources(repository.committed_files(commit)?)?;
        let workspace = checkout.root().strip_prefix(repository.folder).expect("it is inside");
        if !sources.contains_key(&workspace.join("Cargo.toml")) {
            return Err(Error::NoProbe(commit.to_owned()));
        }
        Ok(Self { checkout, commit: Some(commit), root: top.join(workspace), top, sources })
    }

    /// The source files that differ between the two sides, by their paths from the repository's top.
    pub(crate) fn changed_files(&self, other: &Self) -> BTreeSet<PathBuf> {
        let names = self.sources.keys().chain(other.sources.keys());
        let changed = names.filter(|&name| self.sources.get(name) != other.sources.get(name));
        let ignored = self.ignored_configs().into_iter().chain(other.ignored_configs());
        changed.cloned().chain(ignored).collect()
    }

    /// Builds the working tree. With `is_counted`, settings that valgrind cannot take are refused.
    pub(crate) fn build_in_place(&self, is_counted: bool) -> Result<Build, Error> {
        // Cargo judges a file by its date, so it overlooks a link that now leads to an older file.
        let links = self.sources.iter().filter(|(_, content)| content.is_link);
        let dates = links.flat_map(|(name, _)| self.top.join(name).symlink_metadata()?.modified());
        self.build(&self.checkout.program, &self.checkout.target(), dates.max(), is_counted)
    }

    /// Exports the commit, and builds it from a copy of `build`, which is that of `working_tree`.
    pub(crate) fn build_from(
        &self,
        working_tree: &Self,
        build: &Build,
        is_counted: bool,
    ) -> Result<Build, Error> {
        let (checkout, commit) = (self.checkout, self.commit.expect("it is a commit"));
        let repository = checkout.repository()?;
        repository.export(commit, &self.top, &checkout.scratch())?;
        export::prepare(&self.top, &self.sources, &repository.folder, checkout.root())?;
        let program = match Program::find(&self.root, &checkout.program.name) {
            Err(Error::NoCheckout(_)) => return Err(Error::NoProbe(commit.to_owned())),
            program => program?,
        };
        // Cargo looks upwards for a workspace, and may have found that of the working tree.
        if !program.root.starts_with(self.real_top()?) {
            return Err(Error::NoProbe(commit.to_owned()));
        }
        let target = checkout.scratch().join("base-target");
        build.copy(&checkout.target(), &target)?;
        let started = SystemTime::now();
        let build = self.build(&program, &target, None, is_counted)?;

        // Cargo can take a part of the copy for fresh although its source differs. It overlooks a
        // link that leads elsewhere, and it knows a file outside a package by its place in the
        // working tree.
        let (sources, working_top) = (build.sources(&self.root), working_tree.real_top()?);
        let is_overlooked = |name: &PathBuf| {
            [self, working_tree].iter().any(|it| it.sources.get(name).is_some_and(|it| it.is_link))
                || sources.as_ref().is_none_or(|sources| sources.contains(&working_top.join(name)))
        };
        match self.changed_files(working_tree).iter().any(is_overlooked) {
            true => self.build(&program, &target, Some(started), is_counted),
            false => Ok(build),
        }
    }

    /// Builds `program` as `cargo bench` would. Its packages that were compiled before
    /// `stale_before` are compiled again.
    fn build(
        &self,
        program: &Program,
        target: &Path,
        stale_before: Option<SystemTime>,
        is_counted: bool,
    ) -> Result<Build, Error> {
        if is_counted {
            self.try_settings()?;
        }
        // Only valgrind needs the names. Where it runs, all builds have them, so that one serves all.
        let has_names = is_counted || cfg!(target_os = "linux");
        let to_name = if has_names { &program.own_packages[..] } else { &[] };
        let run = || {
            let mut cargo = self.cargo("build", &self.root, target, to_name)?;
            if self.commit.is_none() && self.root.join("Cargo.lock").is_file() {
                cargo.arg("--locked");
            }
            let is_dependency = |manifest: &PathBuf| !program.members.contains(manifest);
            Build::run(cargo.args(&program.selection).stderr(Stdio::inherit()), is_dependency)
        };
        let build = run()?;
        let stale = stale_before.map(|time| build.packages_older_than(time, &self.top));
        let Some(stale) = stale.filter(|packages| !packages.is_empty()) else { return Ok(build) };
        let mut clean = self.cargo("clean", &self.root, target, &[])?;
        tool::output(clean.args(stale.iter().map(|id| format!("--package={id}"))))?;
        run()
    }

    /// A name for its build, which changes with anything in the repository or the settings that it
    /// is made from.
    pub(crate) fn source_key(&self) -> Result<String, Error> {
        let mut parts = vec![OsString::from(self.checkout.compiler()?)];
        parts.push(self.checkout.program.name.clone().into());
        let mut variables: Vec<_> = env::vars_os().collect();
        variables.sort();
        for (name, value) in variables {
            if BUILD_VARIABLES.iter().any(|start| name.to_string_lossy().starts_with(start)) {
                parts.extend([name, value]);
            }
        }
        for (name, content) in &self.sources {
            // By its parts, since Windows has two separators.
            parts.extend(name.iter().map(OsString::from).chain([content.hash.clone().into()]));
        }
        let outside = self.outside();
        let shared = outside.ancestors().flat_map(|it| CONFIG_FILES.map(|name| it.join(name)));
        let shared = shared.chain(["config", "config.toml"].map(|name| cargo_home().join(name)));
        let ignored = self.ignored_configs().into_iter().map(|name| self.top.join(name));
        // Both sides use the working tree's lock file if git ignores it.
        let lock = self.root.strip_prefix(&self.top).expect("it is inside").join("Cargo.lock");
        let lock =
            (!self.sources.contains_key(&lock)).then(|| self.checkout.root().join("Cargo.lock"));
        for path in shared.chain(ignored).chain(lock) {
            if let Ok(content) = fs::read(&path) {
                parts.extend([path.into(), files::hash_name([content]).into()]);
            }
        }
        Ok(files::hash_name(parts.iter().map(|part| part.as_encoded_bytes())))
    }

    /// The files that `build` was compiled from and that [`Self::source_key`] does not cover, such as
    /// ignored files and those behind a link. Returns `None` if they are not known.
    pub(crate) fn other_sources(&self, build: &Build) -> Option<Vec<PathBuf>> {
        let (top, target) =
            (self.real_top().ok()?, dunce::canonicalize(self.checkout.target()).ok()?);
        let is_covered = |file: &PathBuf| {
            // A build script's output follows from the other files.
            file.starts_with(&target)
                || file.strip_prefix(&top).is_ok_and(|name| self.sources.contains_key(name))
        };
        Some(build.sources(&self.root)?.into_iter().filter(|file| !is_covered(file)).collect())
    }

    /// The top of its repository, without links.
    fn real_top(&self) -> Result<PathBuf, Error> {
        dunce::canonicalize(&self.top).map_err(Error::at(&self.top))
    }

    fn try_settings(&self) -> Result<(), Error> {
        let folder = self.checkout.scratch().join("trial");
        let has_percent = folder.to_string_lossy().contains('%');
        for (name, text) in TRIAL {
            if fs::read(folder.join(name)).ok().as_deref() != Some(text.as_bytes()) {
                files::write(&folder.join(name), text, Existing::Replace)?;
            }
        }
        let mut cargo = self.cargo("build", &folder, &folder.join("target"), &["trial".into()])?;
        let program = match Build::run(&mut cargo, |_| false) {
            Err(cause) if cause.to_string().contains("cannot open output file") && has_percent => {
                return Err(Error::PercentInPath(self.checkout.target()));
            }
            build => build?.executable,
        };
        let callgrind = Callgrind::new(&[], &program, [""; 0]);
        let needs_avx512 = callgrind.run(&folder, &[folder.join("profile")])? == "true";
        if needs_avx512 { Err(Error::UnknownInstruction) } else { Ok(()) }
    }

    /// Cargo takes its configuration from the folder that it runs in and those above. The base lies
    /// inside the working tree, so both sides are built from outside the repository, and each is
    /// given its own configuration.
    ///
    /// The packages `to_name` get debug information, and keep their symbols.
    fn cargo(
        &self,
        command: &str,
        source: &Path,
        target: &Path,
        to_name: &[String],
    ) -> Result<Command, Error> {
        let mut cargo = Command::new("cargo");
        git::shield(&mut cargo).current_dir(self.outside()).args([command, "--profile=bench"]);
        cargo.arg("--manifest-path").arg(source.join("Cargo.toml")).arg("--target-dir").arg(target);
        for file in self.configs() {
            cargo.arg("--config").arg(file);
        }
        cargo.arg(format!(
            "--config=build.build-dir={}",
            serde_json::json!(target.to_string_lossy())
        ));
        for package in to_name {
            let settings = ["debug='limited'", "split-debuginfo='off'", "strip='none'"];
            cargo.args(
                settings.map(|it| format!("--config=profile.bench.package.'{package}'.{it}")),
            );
        }
        // Outside the checkout, rustup would not see which compiler it asks for.
        cargo.env("RUSTUP_TOOLCHAIN", self.checkout.toolchain()?);
        Ok(cargo)
    }

    /// Cargo's configuration files within its repository, the outermost first.
    fn configs(&self) -> Vec<PathBuf> {
        let mut folders: Vec<_> =
            self.root.ancestors().take_while(|folder| folder.starts_with(&self.top)).collect();
        // Cargo reads its home by itself, and would take each list in it twice.
        folders.retain(|folder| folder.join(".cargo") != cargo_home());
        let config =
            |folder: &&Path| CONFIG_FILES.iter().map(|it| folder.join(it)).find(|it| it.is_file());
        folders.iter().rev().filter_map(config).collect()
    }

    /// Those of them that git ignores, by their paths from the top. Only a working tree has any.
    fn ignored_configs(&self) -> Vec<PathBuf> {
        let configs = if self.commit.is_none() { self.configs() } else { Vec::new() };
        let names = configs.iter().filter_map(|file| file.strip_prefix(&self.top).ok());
        names.filter(|&name| !self.sources.contains_key(name)).map(Path::to_owned).collect()
    }

    /// The folder that holds the user's repository.
    fn outside(&self) -> PathBuf {
        let top = self.checkout.repository().map_or(self.checkout.root().into(), |it| it.folder);
        top.parent().unwrap_or(&top).to_owned()
    }
}

fn cargo_home() -> PathBuf {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    home.or_else(|| Some(env::home_dir()?.join(".cargo"))).unwrap_or_default()
}
