//! `cargo bench --bench targets`: variants and peers in interleaved rounds, against the targets.

mod costs;
mod library;
mod methods;
mod peers;
mod processes;

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Parser;
use gridbench_commands::Verdict;
use gridbench_definition::cases::Case;
use gridbench_definition::targets::{Figure, Target};
use gridbench_measure::{
    CaseResults, Comparison, Fault, HeapMeter, Kind, RunResults, Selection, Setup, Table,
    cases_with_maps, ranking, targets,
};
use gridbench_problems::Routes;
use indicatif::{ProgressBar, ProgressStyle};
use regex_lite::Regex;

use crate::peers::{PEERS, Presence};

#[global_allocator]
static HEAP: HeapMeter = HeapMeter;

/// Time the variants and their peers in interleaved rounds, and hold them to the targets
#[derive(Debug, Parser)]
#[command(
    bin_name = "cargo bench --bench targets --",
    after_help = "\
Examples:
  cargo bench --bench targets -- --list
  cargo bench --bench targets -- judge
  cargo bench --bench targets -- treasure-large --cases 'ring|border'
  cargo bench --bench targets -- treasure-maps --maps ../maps
  cargo bench --bench targets -- --costs --maps ../maps"
)]
struct Arguments {
    /// Only what the targets whose names match need [default: every benchmark on every case]
    #[arg(value_name = "REGEX")]
    targets: Option<Regex>,

    /// Only the cases whose names match
    #[arg(long, value_name = "REGEX")]
    cases: Option<Regex>,

    /// A folder of Moving AI .map files, absolute or from the root of the checkout
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,

    /// The milliseconds for each benchmark on each case, in which it takes up to 11 samples
    #[arg(long, value_name = "MS", default_value_t = 150)]
    budget: u32,

    /// Name the targets and the cases, and run nothing
    #[arg(long)]
    list: bool,

    /// Print the costs by which `tuned` chooses, beside their values on this machine, and nothing else
    #[arg(long)]
    costs: bool,

    /// Print the results as `gridbench record` reads them
    #[arg(long, hide = true)]
    json: bool,

    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> ExitCode {
    if env::args_os().nth(1).is_some_and(|it| it == processes::SOLVE) {
        return gridbench_commands::run(gridbench_problems::definitions());
    }
    if env::args_os().nth(1).is_some_and(|it| it == peers::indexes::CHILD) {
        let child = |verdict: &mut Verdict| {
            verdict.has_nothing_to_test();
            peers::indexes::child()
        };
        return Verdict::conclude(child).into();
    }
    Verdict::conclude(|verdict| run(&Arguments::parse(), verdict)).into()
}

fn run(arguments: &Arguments, verdict: &mut Verdict) -> Result<()> {
    let mut chosen = targets::all(gridbench_problems::all());
    chosen.retain(|it| arguments.targets.as_ref().is_none_or(|only| only.is_match(it.name)));
    let cases = cases(arguments, &chosen)?;
    if arguments.list {
        verdict.has_nothing_to_test();
        return Ok(list(&chosen, &cases)?);
    }
    if arguments.costs {
        verdict.has_nothing_to_test();
        return print_costs(arguments, &cases);
    }
    let style = ProgressStyle::with_template("{msg:32} {wide_bar} {pos}/{len}")?;
    let bar = ProgressBar::new(cases.len() as u64).with_style(style);
    let (setup, versions, missing) = (Setup::with_threads(&[2])?, BTreeMap::new(), BTreeSet::new());
    let mut run = Run { arguments, chosen: &chosen, setup, versions, missing };
    let mut measured = Vec::new();
    for case in bar.wrap_iter(cases.iter()) {
        bar.set_message(case.name());
        verdict.tested("the cases", 1);
        match run.measure(case)? {
            Ok(results) => measured.push(results),
            Err(fault) => bar.suspend(|| verdict.found_fault(fault.on(&case.name()))),
        }
    }
    bar.finish_and_clear();
    for note in &run.missing {
        let _ = writeln!(io::stderr(), "note: {note}");
    }
    for target in chosen
        .iter()
        .filter(|_| arguments.targets.is_some() && !verdict.has_findings())
        .collect::<Vec<_>>()
    {
        let has_a_case = cases.iter().any(|case| targets::covers(target, &case.name()));
        if has_a_case && targets::result(target, &measured).is_none() {
            verdict.could_not_test(target.name, "none of its cases gave a figure");
        }
    }
    let simd = run.setup.level.to_string();
    if arguments.json {
        let results = RunResults::new(run.setup.level, measured);
        let extras = PEERS.iter().filter(|peer| !peer.extra.is_empty());
        let peer_extras = extras.map(|peer| (peer.name.into(), peer.extra.into())).collect();
        let results = RunResults { peers: run.versions, peer_extras, ..results };
        return Ok(serde_json::to_writer(io::stdout().lock(), &results)?);
    }
    let (rankings, verdicts) =
        (ranking::tables(&measured, &simd), targets::table(&chosen, &measured));
    Ok(writeln!(io::stdout(), "{rankings}\n{verdicts}")?)
}

/// The cases that the `chosen` targets need, by problem and then by size. A bad map file is found
/// now, and not minutes from now.
fn cases(arguments: &Arguments, chosen: &[Target]) -> Result<Vec<Case>> {
    let problems = Vec::from_iter(gridbench_problems::all());
    let mut cases = cases_with_maps(&problems, arguments.maps.as_deref())?;
    cases.retain(|case| {
        arguments.cases.as_ref().is_none_or(|only| only.is_match(&case.name()))
            && (arguments.targets.is_none()
                || chosen.iter().any(|it| targets::covers(it, &case.name())))
    });
    ensure!(!cases.is_empty(), "nothing matches; see --list, and --maps for maps");
    Ok(cases)
}

/// Measures the costs on the map files, or on the generated maps of side 256 if none were given.
fn print_costs(arguments: &Arguments, cases: &[Case]) -> Result<()> {
    let size = if arguments.maps.is_some() { "map" } else { "256" };
    let is_wanted = |case: &&Case| {
        case.problem.name == "routes" && case.size == size && !case.family.contains(',')
    };
    let map_of = |case: &Case| Ok(case.inputs(1)?[0].typed::<Routes>().grid().clone());
    let maps = cases.iter().filter(is_wanted).map(map_of).collect::<Result<Vec<_>>>()?;
    ensure!(!maps.is_empty(), "the costs are measured on the maps of routes, and none matches");
    Ok(writeln!(io::stdout(), "{}", costs::table(&maps))?)
}

struct Run<'a> {
    arguments: &'a Arguments,
    chosen: &'a [Target],
    setup: Setup,
    /// The version of each peer that said one.
    versions: BTreeMap<String, String>,
    /// Why peers did not run.
    missing: BTreeSet<String>,
}

impl Run<'_> {
    fn measure(&mut self, case: &Case) -> Result<Result<CaseResults, Fault>> {
        let (name, default) = (case.name(), case.problem.default_variant().name);
        let covering = self.chosen.iter().filter(|target| targets::covers(target, &name));
        let figures: Vec<_> = covering.map(|target| target.figure).collect();
        let mut comparison = self.setup.comparison(case, case.pool)?;
        if figures.contains(&Figure::SpeedUpOverPeers) {
            self.add_peers(case, &mut comparison)?;
        }
        if let Err(fault) = library::add(case.problem.name, &figures, &mut comparison)? {
            return Ok(Err(fault));
        }
        if (figures.contains(&Figure::OverReduced) || figures.contains(&Figure::OverAnyOther))
            && let Err(fault) = methods::add(&mut comparison)
        {
            return Ok(Err(fault));
        }
        if figures.contains(&Figure::OverWc) {
            processes::add(&mut comparison)?;
        }
        let takes_all = self.arguments.targets.is_none();
        let budget = Duration::from_millis(self.arguments.budget.into());
        Ok(comparison.measure(case, budget, |benchmark| {
            let is_ours = benchmark.kind != Kind::Peer;
            let unnamed = if takes_all && is_ours { Selection::IfQuick } else { Selection::Never };
            let named =
                figures.iter().map(|&figure| targets::selection(figure, benchmark, default));
            named.fold(unnamed, Selection::max)
        })?)
    }

    fn add_peers(&mut self, case: &Case, comparison: &mut Comparison) -> Result<()> {
        for peer in PEERS.iter().filter(|peer| peer.problem == case.problem.name) {
            match peer.add(comparison)? {
                Presence::BuiltIn => {}
                Presence::Installed(version) => {
                    drop(self.versions.insert(peer.name.into(), version))
                }
                Presence::Missing(cause) => {
                    comparison.skip(peer.name, "not installed");
                    self.missing.insert(format!("{} did not run: {cause}", peer.name));
                }
            }
        }
        Ok(())
    }
}

fn list(chosen: &[Target], cases: &[Case]) -> io::Result<()> {
    let mut targets = Table::new(2, ["target", "figure"]);
    chosen.iter().for_each(|it| targets.row([it.name, it.about].map(String::from)));
    let mut table = Table::new(2, ["case", "why", "inputs"]);
    cases.iter().for_each(|it| table.row([it.name(), it.why.to_owned(), it.pool.to_string()]));
    writeln!(io::stdout(), "{targets}\n\n{table}")
}
