//! Why tracking could not be done.

use std::io;
use std::path::{Path, PathBuf};

/// A count, diff, record or report that could not be made.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// No folder from here up is a checkout.
    #[error(
        "this command works on a checkout of gridbench, or of a program that calls \
         `Workbench::run`, and {0} is not in one"
    )]
    NoCheckout(PathBuf),
    /// It is not known which program to measure.
    #[error(
        "several programs in {0} could be meant; run this command through `cargo run --bin NAME`"
    )]
    SeveralPrograms(PathBuf),
    /// Instructions cannot be counted.
    #[error(
        "counts and profiles need valgrind; install it with your package manager (on Debian or \
         Ubuntu: sudo apt-get install valgrind). `diff --time-only`, `compare` and `cargo bench` \
         work without it"
    )]
    NoValgrind,
    /// The program was built for more than valgrind can run.
    #[error(
        "this build has instructions that valgrind cannot run, such as AVX-512 from `-C \
         target-cpu=native`; take that out of RUSTFLAGS or .cargo/config.toml, and build again. \
         gridbench picks its vector instructions at run time"
    )]
    UnknownInstruction,
    /// Callgrind never saw the counted function.
    #[error(
        "this build has no symbols, so callgrind cannot find the solve; take `strip` out of \
         RUSTFLAGS, .cargo/config.toml or the profile in Cargo.toml, and build again"
    )]
    NoSymbols,
    /// LLD, which Rust links with, takes a `%` anywhere in its output's path for a wildcard.
    #[error("the linker cannot write to {0}, because of the `%`; move or rename the checkout")]
    PercentInPath(PathBuf),
    /// There are no commits to compare or to name.
    #[error("{0} is not in a git repository; run `git init`, and commit it")]
    NoRepository(PathBuf),
    /// The base pins a commit of a submodule that was never fetched.
    #[error(
        "the base has the submodule {name} at {commit}, which this clone lacks; fetch it there"
    )]
    NoSubmoduleCommit {
        /// Its folder.
        name: String,
        /// The full hash.
        commit: String,
    },
    /// The gate has history, and nothing to compare with.
    #[error("the gate cannot run: {0}")]
    NoGate(String),
    /// Git does not know the base.
    #[error("this clone has no commit {0:?}")]
    NoRevision(String),
    /// The base is from before there were counts.
    #[error("{0} has no program that can be counted")]
    NoProbe(String),
    /// The working tree's program cannot be asked what it has.
    #[error(
        "the working tree's gridbench is too old for this `diff` to time it; update it, or give \
         --counts-only"
    )]
    NoCatalog,
    /// A problem or a variant was named that neither side has.
    #[error("the working tree has no {kind} {name:?}; it has {}", known.join(", "))]
    UnknownName {
        /// What the name should be of, in words.
        kind: &'static str,
        /// The name.
        name: String,
        /// Those that there are.
        known: Vec<String>,
    },
    /// The selection leaves nothing.
    #[error(
        "no case matches; names look like PROBLEM/FAMILY/SIZE/VARIANT, and large cases are only \
         timed"
    )]
    NoMatch,
    /// The selection leaves only what was left out.
    #[error("all {0} that match expect to be too slow; --slow counts them, up to side 128")]
    OnlySlow(usize),
    /// A variant hung, panicked or gave a wrong answer, which is a finding.
    #[error("{0}")]
    VariantFailed(String),
    /// The report has no data.
    #[error("{0} holds no record; `gridbench record` makes one")]
    NoRecord(PathBuf),
    /// The report would replace a file that it did not write.
    #[error(
        "{0} is not part of a report of gridbench's, so it is not replaced; move it away first"
    )]
    NotAReport(PathBuf),
    /// A record cannot be read.
    #[error("{path} is a damaged record: {cause}")]
    DamagedRecord {
        /// The file.
        path: PathBuf,
        /// What is wrong, and where.
        cause: String,
    },
    /// A record is from a later release.
    #[error("{path} is a record of format {format}; it needs a newer gridbench than this one")]
    NewerRecord {
        /// The file.
        path: PathBuf,
        /// Its format.
        format: u64,
    },
    /// A file cannot be read or written.
    #[error("{path}")]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// A tool or a measurement failed.
    #[error(transparent)]
    Measure(#[from] gridbench_measure::Error),
}

impl Error {
    /// For `map_err`: names the file that an error is about.
    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::File { path: path.to_owned(), source }
    }

    pub(crate) fn failed(what: &str, cause: impl ToString) -> Self {
        gridbench_measure::Error::failed(what, cause).into()
    }
}
