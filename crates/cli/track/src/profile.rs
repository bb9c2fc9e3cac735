//! Where the work of one solve goes.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, slice};

use inferno::flamegraph;

use crate::callgrind::{Breakdown, Callgrind, Dump, SIMULATION, Symbols, require_valgrind};
pub use crate::callgrind::{Cost, SourceLine};
use crate::output::Existing;
use crate::{Error, files};

/// The simulation, in words.
pub const SIMULATED: &str = "The misses are simulated, with a simple branch predictor, 32 KiB of \
    first-level cache and 8 MiB of last-level. They compare variants, and do not predict a CPU.";

/// How many of a function's callers a flame graph tells apart.
const DEEPEST_STACK: usize = 24;

/// A program that makes one counted call.
#[derive(Clone, Debug)]
pub struct Subject {
    /// Its absolute path.
    pub program: PathBuf,
    /// Its arguments. It runs in another folder.
    pub arguments: Vec<OsString>,
    /// What is added to its environment.
    pub variables: Vec<(&'static str, OsString)>,
}

/// The costs of one solve. A function's leave out its callees', and the costliest is first.
#[derive(Clone, Debug)]
pub struct Profile {
    /// The last line that the program printed.
    pub printed: String,
    /// In all.
    pub total: Cost,
    /// By function.
    pub functions: Vec<(String, Cost)>,
    /// By line, as far as the program has debug information.
    pub lines: Vec<(SourceLine, Cost)>,
}

impl Subject {
    /// Runs it under callgrind, whose own file is kept at `path`.
    pub fn profile(&self, path: &Path) -> Result<Profile, Error> {
        let (printed, dump, file) = self.run(&SIMULATION)?;
        files::write(path, file, Existing::Replace)?;
        let Breakdown { functions, lines } = Symbols::default().break_down(&dump);
        let (functions, lines) = (costliest_first(functions), costliest_first(lines));
        Ok(Profile { printed, total: dump.total(), functions, lines })
    }

    /// Runs it again without the simulation, and returns its instructions.
    pub fn count(&self) -> Result<u64, Error> {
        Ok(self.run(&[])?.1.total().instructions)
    }

    /// Runs it again with whole call stacks, and writes their instructions to `path` as SVG.
    pub fn flame_graph(&self, title: &str, path: &Path) -> Result<(), Error> {
        let callers = format!("--separate-callers={DEEPEST_STACK}");
        let (_, dump, _) = self.run(&[&callers])?;
        let lines: Vec<_> =
            stacks(&dump).iter().map(|(stack, count)| format!("{stack} {count}")).collect();
        let (mut options, mut svg) = (flamegraph::Options::default(), Vec::new());
        (options.title, options.count_name) = (title.to_owned(), "instructions".to_owned());
        options.deterministic = true;
        flamegraph::from_lines(&mut options, lines.iter().map(String::as_str), &mut svg)
            .map_err(Error::at(path))?;
        // Outside a browser, `monospace` alone may show no text, and inferno takes only one font.
        let fonts = "font-family:Menlo,Consolas,DejaVu Sans Mono,monospace";
        let svg = String::from_utf8_lossy(&svg).replacen("font-family:monospace", fonts, 1);
        files::write(path, svg, Existing::Replace)
    }

    /// Gives the last line that it printed, its profile, and the bytes of that profile.
    fn run(&self, options: &[&str]) -> Result<(String, Dump, Vec<u8>), Error> {
        require_valgrind()?;
        let mut callgrind = Callgrind::new(options, &self.program, &self.arguments);
        callgrind.0.envs(self.variables.iter().cloned());
        let work = tempfile::tempdir().map_err(Error::at(&env::temp_dir()))?;
        let path = work.path().join("kept");
        let printed = callgrind.run(work.path(), slice::from_ref(&path))?;
        let last_line = printed.lines().last().unwrap_or_default().to_owned();
        Ok((last_line, Dump::read(&path)?, fs::read(&path).map_err(Error::at(&path))?))
    }
}

fn costliest_first<K>(costs: BTreeMap<K, Cost>) -> Vec<(K, Cost)> {
    let mut costs: Vec<_> = costs.into_iter().collect();
    costs.sort_by_key(|(_, cost)| std::cmp::Reverse(cost.instructions));
    costs
}

/// The instructions of each stack, whose functions are joined by `;`.
///
/// Callgrind calls a symbol `name'caller'caller...`. Where that caller calls it from several
/// places, it goes under the one that costs most.
fn stacks(dump: &Dump) -> BTreeMap<String, u64> {
    let mut calls: Vec<_> = (dump.symbols.iter())
        .flat_map(|caller| caller.calls.iter().map(move |call| (caller, call)))
        .filter(|(caller, call)| caller.name != call.callee && !caller.own.is_empty())
        .collect();
    calls.sort_by_key(|(_, call)| call.instructions);
    let callers: HashMap<_, _> =
        calls.iter().map(|&(caller, call)| (&call.callee, (caller, call.address))).collect();

    let (mut symbols, mut stacks) = (Symbols::default(), BTreeMap::new());
    for symbol in &dump.symbols {
        for &(address, cost) in &symbol.own {
            let chain = std::iter::successors(Some((symbol, address)), |(it, _)| {
                callers.get(&it.name).copied()
            });
            let mut stack = Vec::new();
            for (symbol, address) in chain.take(DEEPEST_STACK) {
                let name = symbol.name.split('\'').next().unwrap_or_default();
                stack.splice(..0, symbols.stack(&symbol.object, name, address));
            }
            stack.dedup();
            let names: Vec<_> = stack.iter().map(|name| name.replace(';', ",")).collect();
            *stacks.entry(names.join(";")).or_default() += cost.instructions;
        }
    }
    stacks
}
