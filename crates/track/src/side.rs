//! Builds each side of a diff from its own source and its own settings, and nobody else's.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use gridbench_measure::tool;
use sha2::{Digest, Sha256};

use crate::callgrind::Callgrind;
use crate::{Checkout, Error, files};

const PACKAGE: &str = "gridbench-benches";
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
         fn main() { on_the_clock() }\n",
    ),
];

/// One side of a diff.
pub(crate) struct Side<'a> {
    checkout: &'a Checkout,
    /// What its folders under the scratch folder are called after.
    pub(crate) name: &'static str,
    source: PathBuf,
}

impl<'a> Side<'a> {
    pub(crate) fn working_tree(checkout: &'a Checkout) -> Self {
        Self { checkout, name: "head", source: checkout.root().to_owned() }
    }

    pub(crate) fn commit(checkout: &'a Checkout, commit: &str) -> Result<Self, Error> {
        Ok(Self { checkout, name: "base", source: checkout.export(commit)? })
    }

    /// `cargo bench` on its benches.
    pub(crate) fn bench(&self) -> Command {
        let mut cargo = tool::cargo(&self.source, "bench", PACKAGE);
        cargo.env("CARGO_TARGET_DIR", self.target()).env("CARGO_BUILD_BUILD_DIR", self.target());
        cargo
    }

    /// Builds its probe as `cargo bench` would, with what it takes to name functions.
    pub(crate) fn build_probe(&self) -> Result<PathBuf, Error> {
        self.try_settings()?;
        let mut cargo = self.cargo_build(&self.source, PACKAGE)?;
        Ok(tool::build(cargo.arg("--locked").stderr(Stdio::inherit()), "probe")?)
    }

    /// A name for the build of these source `files`, which changes with anything that it is made
    /// from.
    pub(crate) fn build_key(&self, files: &[PathBuf]) -> Result<String, Error> {
        let mut hash = Sha256::new_with_prefix(self.checkout.compiler()?);
        let mut add = |name: &[u8], content: &[u8]| {
            for part in [name, content] {
                hash.update(part.len().to_le_bytes());
                hash.update(part);
            }
        };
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
        // Git may ignore the side's own configuration. An absolute path replaces the source's.
        let configs = CONFIG_FILES.map(PathBuf::from).into_iter().chain(shared);
        for file in configs.chain(files.iter().cloned()) {
            if let Ok(content) = fs::read(self.source.join(&file)) {
                add(file.as_os_str().as_encoded_bytes(), &content);
            }
        }
        Ok(hash.finalize()[..12].iter().map(|byte| format!("{byte:02x}")).collect())
    }

    fn try_settings(&self) -> Result<(), Error> {
        let folder = self.checkout.scratch().join("trial");
        let has_percent = folder.to_string_lossy().contains('%');
        for (name, text) in TRIAL {
            if fs::read(folder.join(name)).ok().as_deref() != Some(text.as_bytes()) {
                files::replace(&folder.join(name), text)?;
            }
        }
        let program = match tool::build(&mut self.cargo_build(&folder, "trial")?, "trial") {
            Err(cause) if cause.to_string().contains("cannot open output file") && has_percent => {
                return Err(Error::PercentInPath(self.target()));
            }
            program => program?,
        };
        let callgrind = Callgrind::new(&[], &program, [""; 0]);
        let needs_avx512 = callgrind.run(&folder, &[folder.join("profile")])? == "true";
        if needs_avx512 { Err(Error::UnknownInstruction) } else { Ok(()) }
    }

    /// Cargo takes its configuration from the folder that it runs in and those above. The base lies
    /// inside the working tree, so both sides are built from outside, and each is given its own.
    fn cargo_build(&self, source: &Path, package: &str) -> Result<Command, Error> {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(self.outside()).args(["build", "--package", package]);
        cargo.arg("--manifest-path").arg(source.join("Cargo.toml"));
        let own = CONFIG_FILES.iter().map(|name| self.source.join(name)).find(|it| it.is_file());
        cargo.args(own.iter().flat_map(|file| [Path::new("--config"), file]));
        let settings = [
            format!("build.build-dir={}", serde_json::json!(self.target().to_string_lossy())),
            "profile.bench.debug='limited'".to_owned(),
            "profile.bench.split-debuginfo='off'".to_owned(),
            "profile.bench.package.'*'.debug=false".to_owned(),
            format!("profile.bench.package.{package}.strip='none'"),
        ];
        cargo.args(settings.iter().flat_map(|setting| ["--config", setting]));
        cargo.arg("--target-dir").arg(self.target());
        // Outside the checkout, rustup would not see which compiler it asks for.
        cargo.env("RUSTUP_TOOLCHAIN", self.checkout.toolchain()?);
        Ok(cargo)
    }

    /// Cargo tells crates apart by their place in a workspace, and judges them by their dates. So
    /// it would take another checkout's build for this one's, if they shared a folder.
    fn target(&self) -> PathBuf {
        self.checkout.scratch().join(format!("{}-target", self.name))
    }

    fn outside(&self) -> &Path {
        self.checkout.root().parent().unwrap_or(self.checkout.root())
    }
}

/// The probe that was kept under `key`, if there is one.
pub(crate) fn kept(checkout: &Checkout, key: &str) -> Option<PathBuf> {
    Some(checkout.scratch().join("builds").join(key)).filter(|path| path.is_file())
}

/// Keeps a copy of `probe` under `key`, in place of the oldest.
pub(crate) fn keep(checkout: &Checkout, key: &str, probe: &Path) -> Result<(), Error> {
    let folder = checkout.scratch().join("builds");
    let copy = || {
        fs::create_dir_all(&folder)?;
        let mut builds: Vec<_> = fs::read_dir(&folder)?.collect::<Result<_, _>>()?;
        builds.sort_by_key(|build| build.metadata().and_then(|it| it.modified()).ok());
        for old in builds.iter().rev().skip(BUILDS_KEPT - 1) {
            fs::remove_file(old.path())?;
        }
        fs::copy(probe, folder.join("draft"))?;
        fs::rename(folder.join("draft"), folder.join(key))
    };
    copy().map_err(Error::at(&folder))
}
