//! Builds each side of a diff from its own source and its own settings, and nobody else's.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use sha2::{Digest, Sha256};

use crate::build::Build;
use crate::callgrind::Callgrind;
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
const BUILDS_KEPT: usize = 8;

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
    exported: Option<Exported<'a>>,
    /// The folder of its workspace.
    root: PathBuf,
}

struct Exported<'a> {
    commit: &'a str,
    folder: PathBuf,
    /// The files that a build can depend on, from that folder.
    sources: BTreeSet<PathBuf>,
}

impl<'a> Side<'a> {
    pub(crate) fn working_tree(checkout: &'a Checkout) -> Self {
        Self { checkout, exported: None, root: checkout.root().to_owned() }
    }

    pub(crate) fn commit(checkout: &'a Checkout, commit: &'a str) -> Result<Self, Error> {
        let (repository, folder) = (checkout.repository()?, checkout.scratch().join("base"));
        let files = repository.export(commit, &folder, &folder.with_extension("index"))?;
        let (sources, top) = (checkout.sources(files)?, repository.folder);
        let root = folder.join(checkout.root().strip_prefix(top).expect("it is inside"));
        if !root.join("Cargo.toml").is_file() {
            return Err(Error::NoProbe(commit.to_owned()));
        }
        Ok(Self { checkout, exported: Some(Exported { commit, folder, sources }), root })
    }

    /// What its folders under the scratch folder are called after.
    pub(crate) fn name(&self) -> &'static str {
        if self.is_working_tree() { "head" } else { "base" }
    }

    pub(crate) fn is_working_tree(&self) -> bool {
        self.exported.is_none()
    }

    /// Builds the working tree where `cargo run --release` does, so that they share their work.
    pub(crate) fn build_in_place(&self) -> Result<Build, Error> {
        self.build(&self.checkout.program, &self.checkout.target())
    }

    /// Builds a commit from a copy of the working tree's build, so that only what differs is compiled.
    pub(crate) fn build_from(&self, head: &Build) -> Result<Build, Error> {
        let Exported { commit, folder, sources } = self.exported.as_ref().expect("it is a commit");
        let checkout = self.checkout;
        export::prepare(folder, sources, &checkout.repository()?.folder, checkout.root())?;
        let program = match Program::find(&self.root, &checkout.program.name) {
            Err(Error::NoCheckout(_)) => return Err(Error::NoProbe((*commit).to_owned())),
            program => program?,
        };
        // Cargo looks upwards, where the working tree is.
        if !program.root.starts_with(folder) {
            return Err(Error::NoProbe((*commit).to_owned()));
        }
        let target = checkout.scratch().join("base-target");
        head.copy(&checkout.target(), &target)?;
        self.build(&program, &target)
    }

    /// Builds `program` as `cargo bench` would, with what it takes to name functions.
    fn build(&self, program: &Program, target: &Path) -> Result<Build, Error> {
        self.try_settings()?;
        let mut cargo = self.cargo_build(&self.root, target, &program.own_packages)?;
        if self.is_working_tree() && self.root.join("Cargo.lock").is_file() {
            cargo.arg("--locked");
        }
        let is_dependency = |it: &PathBuf| !program.members.contains(it);
        Build::run(cargo.args(&program.selection).stderr(Stdio::inherit()), is_dependency)
    }

    /// A name for its build, which changes with anything in the repository or the settings that it
    /// is made from.
    pub(crate) fn source_key(&self) -> Result<String, Error> {
        let repository = self.checkout.repository()?;
        let (files, folder) = match &self.exported {
            Some(it) => (it.sources.clone(), it.folder.clone()),
            None => (self.checkout.sources(repository.files()?)?, repository.folder),
        };
        let mut hash = Sha256::new_with_prefix(self.checkout.compiler()?);
        let mut add = |name: &[u8], content: &[u8]| {
            for part in [name, content] {
                hash.update(part.len().to_le_bytes());
                hash.update(part);
            }
        };
        add(b"program", self.checkout.program.name.as_bytes());
        let mut variables: Vec<(OsString, OsString)> = env::vars_os().collect();
        variables.sort();
        for (name, value) in variables {
            if BUILD_VARIABLES.iter().any(|start| name.to_string_lossy().starts_with(start)) {
                add(name.as_encoded_bytes(), value.as_encoded_bytes());
            }
        }
        let home = env::var_os("CARGO_HOME").map(PathBuf::from);
        let home = home.or_else(|| Some(env::home_dir()?.join(".cargo"))).unwrap_or_default();
        let shared =
            self.outside().ancestors().flat_map(|it| CONFIG_FILES.map(|name| it.join(name)));
        let shared = shared.chain(["config", "config.toml"].map(|name| home.join(name)));
        // Git may ignore the side's own configuration. An absolute path replaces the root.
        let configs = CONFIG_FILES.map(PathBuf::from).into_iter().chain(shared);
        let configs = configs.map(|file| (self.root.join(&file), file));
        for (path, name) in configs.chain(files.into_iter().map(|file| (folder.join(&file), file)))
        {
            if let Ok(content) = fs::read(path) {
                add(name.as_os_str().as_encoded_bytes(), &content);
            }
        }
        Ok(hash.finalize()[..12].iter().map(|byte| format!("{byte:02x}")).collect())
    }

    fn try_settings(&self) -> Result<(), Error> {
        let folder = self.checkout.scratch().join("trial");
        let has_percent = folder.to_string_lossy().contains('%');
        for (name, text) in TRIAL {
            if fs::read(folder.join(name)).ok().as_deref() != Some(text.as_bytes()) {
                files::write(&folder.join(name), text, Existing::Replace)?;
            }
        }
        let mut cargo = self.cargo_build(&folder, &folder.join("target"), &["trial".into()])?;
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
    /// inside the working tree, so both sides are built from outside, and each is given its own.
    ///
    /// The packages `to_name` get debug information, and keep their symbols.
    fn cargo_build(
        &self,
        source: &Path,
        target: &Path,
        to_name: &[String],
    ) -> Result<Command, Error> {
        let mut cargo = Command::new("cargo");
        git::shield(&mut cargo).current_dir(self.outside()).args(["build", "--profile=bench"]);
        cargo.arg("--manifest-path").arg(source.join("Cargo.toml")).arg("--target-dir").arg(target);
        let own = CONFIG_FILES.iter().map(|name| self.root.join(name)).find(|it| it.is_file());
        cargo.args(own.iter().flat_map(|file| [Path::new("--config"), file]));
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

    fn outside(&self) -> &Path {
        self.checkout.root().parent().unwrap_or(self.checkout.root())
    }
}

/// The probe that was kept under `key`, if there is one.
pub(crate) fn kept(checkout: &Checkout, key: &str) -> Option<PathBuf> {
    Some(checkout.scratch().join("builds").join(key)).filter(|path| path.is_file())
}

/// Keeps a copy of `probe` under `key`, in place of the oldest, and gives its path.
pub(crate) fn keep(checkout: &Checkout, key: &str, probe: &Path) -> Result<PathBuf, Error> {
    let folder = checkout.scratch().join("builds");
    let copy = || {
        fs::create_dir_all(&folder)?;
        fs::copy(probe, folder.join("draft"))?;
        fs::rename(folder.join("draft"), folder.join(key))?;
        let mut builds: Vec<_> = fs::read_dir(&folder)?.collect::<Result<_, _>>()?;
        builds.sort_by_key(|build| build.metadata().and_then(|it| it.modified()).ok());
        builds.iter().rev().skip(BUILDS_KEPT).try_for_each(|old| fs::remove_file(old.path()))
    };
    copy().map(|()| folder.join(key)).map_err(Error::at(&folder))
}
