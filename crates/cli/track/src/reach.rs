//! Which problems an edit can reach, so that the others need not be measured again.
//!
//! Each built-in problem is a crate of its own, on which only the list of problems depends. So an
//! edit to a file that only such a crate is compiled from cannot change another problem's code. Any
//! other edit is taken to reach everything.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::Checkout;
use crate::build::Build;

/// Cargo reads files of these kinds only where a crate is compiled from them.
const PASSIVE_EXTENSIONS: [&str; 2] = ["rs", "md"];

/// Those of `problems` that the `changed` files cannot affect. The files' paths start from `top`.
pub(crate) fn unreached_problems(
    checkout: &Checkout,
    build: &Build,
    problems: &BTreeSet<String>,
    top: &Path,
    changed: &BTreeSet<PathBuf>,
) -> BTreeSet<String> {
    let reached = reached_packages(checkout, build, problems, top, changed);
    let is_unreached = |problem: &&String| {
        let package = package_of(problem);
        checkout.program.dependencies.contains_key(&package)
            && reached.as_ref().is_some_and(|reached| !reached.contains(&package))
    };
    problems.iter().filter(is_unreached).cloned().collect()
}

/// The packages whose code may have changed, or `None` if any may have.
fn reached_packages(
    checkout: &Checkout,
    build: &Build,
    problems: &BTreeSet<String>,
    top: &Path,
    changed: &BTreeSet<PathBuf>,
) -> Option<BTreeSet<String>> {
    // An outside crate's variant can call any problem's code.
    if checkout.outside_program().is_some() {
        return None;
    }
    let (root, mut reached) = (checkout.root(), BTreeSet::new());
    let compiled = build.sources(root)?;
    let with_sources = |package: String| Some((build.sources_of(&package, root)?, package));
    let packages: Vec<_> =
        problems.iter().map(|it| with_sources(package_of(it))).collect::<Option<_>>()?;
    for name in changed {
        // Nothing says what a deleted file was a part of.
        let file = dunce::canonicalize(top.join(name)).ok()?;
        let mut users = packages.iter().filter(|(sources, _)| sources.contains(&file)).peekable();
        let is_passive = PASSIVE_EXTENSIONS.iter().any(|it| file.extension() == Some(it.as_ref()));
        if users.peek().is_none() && (compiled.contains(&file) || !is_passive) {
            return None;
        }
        reached.extend(users.map(|(_, package)| package.clone()));
    }
    // One problem may be built on another.
    while let Some((dependent, _)) =
        checkout.program.dependencies.iter().find(|(package, needs)| {
            !reached.contains(*package) && needs.iter().any(|need| reached.contains(need))
        })
    {
        reached.insert(dependent.clone());
    }
    Some(reached)
}

fn package_of(problem: &str) -> String {
    format!("gridbench-{problem}")
}
