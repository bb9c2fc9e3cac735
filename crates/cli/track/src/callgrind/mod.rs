//! Runs a program under callgrind, and reads what each function cost.

mod dump;
mod settings;
mod symbols;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub use self::dump::Cost;
pub(crate) use self::dump::Dump;
use self::settings::{COUNTED_FUNCTION, STEADY_GLIBC};
pub use self::symbols::SourceLine;
pub(crate) use self::symbols::{Breakdown, Symbols};
use crate::Error;

/// What valgrind says before it raises SIGILL.
const ILLEGAL_INSTRUCTION: &str = "SIGILL";
/// The profile's name in its folder. Valgrind would act on a `%` in a longer path.
const PROFILE: &str = "profile";

/// The options that simulate misses. The caches are the same on every machine, so that misses
/// repeat as instructions do.
pub(crate) const SIMULATION: [&str; 5] = [
    "--branch-sim=yes",
    "--cache-sim=yes",
    "--I1=32768,8,64",
    "--D1=32768,8,64",
    "--LL=8388608,16,64",
];

/// Returns valgrind's version. Call it before anything is built, so that a missing one fails early.
pub(crate) fn require_valgrind() -> Result<String, Error> {
    let output = Command::new("valgrind").arg("--version").output().or(Err(Error::NoValgrind))?;
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Whether valgrind is installed.
pub fn has_valgrind() -> bool {
    require_valgrind().is_ok()
}

/// One process under callgrind. What its threads do during each call of [`COUNTED_FUNCTION`] is recorded.
pub(crate) struct Callgrind(pub(crate) Command);

impl Callgrind {
    /// `program`, an absolute path, with more `options` for callgrind.
    pub(crate) fn new(
        options: &[&str],
        program: &Path,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Self {
        let mut command = Command::new("valgrind");
        // The first option makes it ignore `VALGRIND_OPTS` and `.valgrindrc`.
        command.args(["--command-line-only=yes", "--quiet", "--vgdb=no", "--tool=callgrind"]);
        // Callgrind switches counting on and off for one thread at a time. So it stays on for all,
        // and the counters are saved and cleared as the call begins and as it ends. `--zero-before`
        // would leave the costs of library stubs behind. Only the main thread is off: it reads the
        // inputs, and starts the thread that makes the call.
        command.arg(format!("--dump-after={COUNTED_FUNCTION}"));
        command.arg(format!("--dump-before={COUNTED_FUNCTION}"));
        command.args(["--toggle-collect=main", "--collect-atstart=yes"]);
        command.args(["--dump-instr=yes", "--compress-strings=no", "--compress-pos=no"]);
        command.args(["--separate-recs=1", &format!("--callgrind-out-file={PROFILE}")]);
        command.args(options).arg(program).args(arguments).env("GLIBC_TUNABLES", STEADY_GLIBC);
        Self(command)
    }

    /// Runs it, and keeps the profile of each call at the next of `paths`, which are on the file
    /// system of `folder`. Gives what the program printed.
    pub(crate) fn run(mut self, folder: &Path, paths: &[PathBuf]) -> Result<String, Error> {
        let work = fs::create_dir_all(folder).and_then(|()| tempfile::tempdir_in(folder));
        let work = work.map_err(Error::at(folder))?;
        let printed =
            gridbench_measure::tool::output(self.0.current_dir(&work)).map_err(explain)?;
        // The odd files hold what came before each call.
        let part = |call: usize| work.path().join(format!("{PROFILE}.{}", 2 * call));
        match (1..).take_while(|&number| part(number).exists()).count() {
            0 => return Err(Error::NoSymbols),
            calls if calls != paths.len() => {
                let cause = format!("it gave {calls} profiles for {} cases", paths.len());
                return Err(Error::failed("callgrind", cause));
            }
            _ => {}
        }
        for (path, number) in paths.iter().zip(1..) {
            let made = fs::create_dir_all(path.parent().unwrap_or(folder));
            made.and_then(|()| fs::rename(part(number), path)).map_err(Error::at(path))?;
        }
        Ok(printed)
    }
}

/// Names the cause, where valgrind met an instruction that it lacks.
fn explain(error: gridbench_measure::Error) -> Error {
    match error.to_string().contains(ILLEGAL_INSTRUCTION) {
        true => Error::UnknownInstruction,
        false => error.into(),
    }
}
