//! Which program of a cargo workspace holds the variants.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use gridbench_measure::tool;
use serde::Deserialize;

use crate::Error;

/// The package, and the program, whose `main` is `Workbench::run` with nothing added.
pub(crate) const GRIDBENCH: &str = "gridbench";

/// A program that answers a probe's requests.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// The folder of its workspace.
    pub(crate) root: PathBuf,
    /// The folder that holds its `results/`.
    pub(crate) home: PathBuf,
    pub(crate) name: String,
    /// The arguments that make cargo build it.
    pub(crate) selection: Vec<String>,
    /// The packages that need debug information for their functions to be named.
    pub(crate) own_packages: Vec<String>,
    /// The manifests of the workspace's packages.
    pub(crate) members: Vec<PathBuf>,
    /// The names of the workspace's packages, each with those of the packages that it is built from.
    pub(crate) dependencies: BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
struct Metadata {
    workspace_root: PathBuf,
    workspace_default_members: Vec<String>,
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    id: String,
    name: String,
    manifest_path: PathBuf,
    dependencies: Vec<Dependency>,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    /// `dev`, `build`, or nothing for an ordinary one.
    kind: Option<String>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

impl Program {
    /// The program called `name` in the workspace around `folder`. Failing that, gridbench
    /// itself, or else the only one there that depends on it.
    pub(crate) fn find(folder: &Path, name: &str) -> Result<Self, Error> {
        if !folder.ancestors().any(|it| it.join("Cargo.toml").is_file()) {
            return Err(Error::NoCheckout(folder.into()));
        }
        // Which members are the default ones depends on the folder that cargo is asked in.
        let Metadata { workspace_root: root, workspace_default_members, packages } =
            metadata(&metadata(folder)?.workspace_root)?;
        let mut programs: Vec<_> = (packages.iter())
            .flat_map(|package| package.targets.iter().map(move |target| (package, target)))
            .filter(|(_, target)| target.kind == ["bin"] || target.kind == ["example"])
            .collect();
        let exists = |name: &&str| programs.iter().any(|(_, target)| target.name == *name);
        match [name, GRIDBENCH].into_iter().find(exists) {
            Some(name) => programs.retain(|(_, target)| target.name == name),
            None => {
                programs.retain(|(it, _)| it.dependencies.iter().any(|it| it.name == GRIDBENCH))
            }
        }
        let (package, target) = match programs[..] {
            [] => return Err(Error::NoCheckout(folder.into())),
            [only] => only,
            _ => return Err(Error::SeveralPrograms(root)),
        };
        // As `cargo run` selects it, since another selection can change the dependencies' features.
        let mut selection = vec![format!("--{}={}", target.kind[0], target.name)];
        if !workspace_default_members.contains(&package.id) {
            selection.push(format!("--package={}", package.id));
        }
        let names = packages.iter().map(|package| package.name.clone());
        let own_folder = package.manifest_path.parent().filter(|_| package.name != GRIDBENCH);
        let dependencies = |package: &Package| {
            let built = package.dependencies.iter().filter(|it| it.kind.as_deref() != Some("dev"));
            (package.name.clone(), built.map(|it| it.name.clone()).collect())
        };
        Ok(Self {
            dependencies: packages.iter().map(dependencies).collect(),
            home: own_folder.unwrap_or(&root).into(),
            root,
            name: target.name.clone(),
            selection,
            // gridbench's libraries keep their own settings, or they would be compiled again.
            own_packages: names.filter(|name| !name.starts_with("gridbench-")).collect(),
            members: packages.iter().map(|package| package.manifest_path.clone()).collect(),
        })
    }
}

fn metadata(folder: &Path) -> Result<Metadata, Error> {
    let arguments = ["metadata", "--format-version=1", "--no-deps"];
    Ok(tool::json(Command::new("cargo").args(arguments).current_dir(folder))?)
}
