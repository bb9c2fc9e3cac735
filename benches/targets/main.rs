//! `cargo bench --bench targets`: variants and peers in interleaved rounds, against the targets.

mod heap;
mod maps;
mod networkit;
mod pathfinding;
mod processes;

use std::env;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use gridbench_benches::{Stage, exit, print_rankings, require_right, results};
use gridbench_generators::cases::Case;
use gridbench_measure::targets::{
    self, Figure, NETWORKIT, PATHFINDING, SOLVE_PROCESS, TARGETS, Target,
};
use gridbench_measure::{CaseResults, Heat, Kind, Survey, Table, Wish};
use gridbench_problems::{Bucket, Problem, Taxi, Treasure};
use indicatif::{ProgressBar, ProgressStyle};
use regex_lite::Regex;

use crate::networkit::NetworKit;

/// A variant that no target names is skipped if it expects one sample to take longer.
const PATIENCE: Duration = Duration::from_millis(300);

/// Time the variants and their peers in interleaved rounds, and hold them to the targets
#[derive(Debug, Parser)]
#[command(
    bin_name = "cargo bench --bench targets --",
    after_help = "\
Examples:
  cargo bench --bench targets -- --list
  cargo bench --bench targets -- judge
  cargo bench --bench targets -- treasure-large --cases 'ring|border'
  cargo bench --bench targets -- treasure-maps --maps ../maps"
)]
struct Arguments {
    /// Only what the targets whose names match need [default: every entrant on every case]
    #[arg(value_name = "REGEX")]
    targets: Option<Regex>,

    /// Only the cases whose names match
    #[arg(long, value_name = "REGEX")]
    cases: Option<Regex>,

    /// A folder of Moving AI .map files, absolute or from the root of the checkout
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,

    /// The milliseconds for each entrant on each case, in which it takes up to 11 samples
    #[arg(long, value_name = "MS", default_value_t = 400)]
    budget: u32,

    /// Name the targets and the cases, and run nothing
    #[arg(long)]
    list: bool,

    /// Print the results as `gridbench record` reads them
    #[arg(long, hide = true)]
    json: bool,

    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    run(&Arguments::parse()).unwrap_or_else(|error| exit(&error));
}

fn run(arguments: &Arguments) -> Result<()> {
    let cases: Vec<_> = Case::all().filter(|case| arguments.wants(&case.name())).collect();
    let mut maps = arguments.maps.as_deref().map(maps::files).transpose()?.unwrap_or_default();
    maps.retain(|file| arguments.wants(&maps::case(file).name()));
    ensure!(cases.len() + maps.len() > 0, "nothing matches; see --list, and --maps for maps");
    if arguments.list {
        return Ok(list(arguments, &cases)?);
    }
    // A bad file is found now, and not minutes from now.
    let maps = maps.iter().map(|file| Ok((maps::case(file), maps::read(file)?)));
    let maps = maps.collect::<Result<Vec<_>>>()?;

    let style = ProgressStyle::with_template("{msg:32} {wide_bar} {pos}/{len}")?;
    let bar = ProgressBar::new((cases.len() + maps.len()) as u64).with_style(style);
    let stage = Stage::with_threads(&[2])?;
    let mut run = Run { arguments, stage, networkit: NetworKit::default(), bar };
    let mut measured = cases.iter().map(|case| run.case(case)).collect::<Result<Vec<_>>>()?;
    for (case, map) in maps {
        measured.push(run.map(case, map)?);
    }
    run.bar.finish_and_clear();
    if let Some(cause) = run.networkit.failure() {
        let remedy = "`pip install networkit numpy` gets it";
        let _ = writeln!(io::stderr(), "note: NetworKit did not run ({cause}); {remedy}");
    }

    if arguments.json {
        let (simd, networkit) = (run.stage.level.to_string(), run.networkit.version());
        let survey = Survey { simd, networkit, cases: measured };
        return Ok(serde_json::to_writer(io::stdout().lock(), &survey)?);
    }
    print_rankings(&measured, run.stage.level)?;
    Ok(writeln!(io::stdout(), "\n{}", targets::table(arguments.targets(), &measured))?)
}

impl Arguments {
    fn targets(&self) -> impl Iterator<Item = &'static Target> {
        TARGETS.iter().filter(|it| self.targets.as_ref().is_none_or(|only| only.is_match(it.name)))
    }

    fn wants(&self, case: &str) -> bool {
        self.cases.as_ref().is_none_or(|only| only.is_match(case))
            && self.targets().any(|target| target.covers(case))
    }

    /// Whether a chosen target needs `peer` on `case`.
    fn needs(&self, case: &str, peer: &str) -> bool {
        self.targets().any(|target| target.covers(case) && target.figure.names(peer))
    }
}

struct Run<'a> {
    arguments: &'a Arguments,
    stage: Stage,
    networkit: NetworKit,
    bar: ProgressBar,
}

impl Run<'_> {
    fn case(&mut self, case: &Case) -> Result<CaseResults> {
        let (name, arguments) = (case.name(), self.arguments);
        let mut heat = match case.problem {
            Taxi::NAME if arguments.needs(&name, PATHFINDING) => {
                let (mut heat, inputs) = self.stage.heat_of(case, case.pool)?;
                heat.enter(pathfinding::taxi(inputs));
                heat
            }
            Bucket::NAME => {
                let (mut heat, inputs) = self.stage.heat_of(case, case.pool)?;
                pathfinding::bucket(&inputs).into_iter().for_each(|peer| heat.enter(peer));
                if arguments.needs(&name, SOLVE_PROCESS) {
                    let pair =
                        self.bar.suspend(|| processes::pair(&inputs[0], self.stage.level))?;
                    pair.into_iter().for_each(|process| heat.enter(process));
                }
                heat
            }
            Treasure::NAME if arguments.needs(&name, NETWORKIT) => {
                let (mut heat, inputs) = self.stage.heat_of(case, case.pool)?;
                self.networkit.enter(&mut heat, &inputs[0])?;
                heat
            }
            _ => self.stage.heat(case, case.pool)?,
        };
        self.race(&name, &mut heat)?;
        let mut results = results(case, &heat);
        let is_about_heap = |it: &Target| it.figure == Figure::BytesPerCell && it.covers(&name);
        if arguments.json || arguments.targets().any(is_about_heap) {
            heap::measure(&mut results)?;
        }
        Ok(results)
    }

    fn map(&mut self, case: CaseResults, map: Treasure) -> Result<CaseResults> {
        let inputs: Arc<[Treasure]> = Arc::new([map]);
        let mut heat = Heat::new(Treasure::VARIANTS, &inputs, 1, self.stage.level);
        if self.arguments.needs(&case.name(), NETWORKIT) {
            self.networkit.enter(&mut heat, &inputs[0])?;
        }
        self.race(&case.name(), &mut heat)?;
        let (cells, input_hash) = (inputs[0].grid().size().cells() as u64, heat.input_hash());
        let (results, skipped) = (heat.measurements(), heat.skipped);
        Ok(CaseResults { cells, input_hash, results, skipped, ..case })
    }

    fn race(&self, case: &str, heat: &mut Heat) -> Result<()> {
        self.bar.set_message(case.to_owned());
        let targets: Vec<_> = self.arguments.targets().filter(|it| it.covers(case)).collect();
        let takes_all = self.arguments.targets.is_none();
        heat.select(PATIENCE.max(heat.patience_for_a_rival()), |entrant| {
            let is_ours = entrant.kind != Kind::Peer;
            let unnamed = if takes_all && is_ours { Wish::IfQuick } else { Wish::No };
            targets.iter().map(|target| target.wish(entrant)).fold(unnamed, Wish::max)
        });
        let budget = Duration::from_millis(self.arguments.budget.into());
        let faults = heat.race(budget).with_context(|| case.to_owned())?;
        self.bar.inc(1);
        require_right(faults.into_iter().next(), case)
    }
}

/// Cargo runs a bench in its package's folder, so the user's own folder is not known.
fn checkout() -> Result<PathBuf> {
    Ok(path_from_cargo("CARGO_MANIFEST_DIR")?.with_file_name(""))
}

/// Read at run time: cargo does not rebuild when a checkout is moved or copied, so a path that was
/// compiled in would lead to the old one.
fn path_from_cargo(variable: &str) -> Result<PathBuf> {
    Ok(env::var_os(variable).context("this bench must be run by `cargo bench`")?.into())
}

fn list(arguments: &Arguments, cases: &[Case]) -> io::Result<()> {
    let mut targets = Table::new(2, ["target", "figure"]);
    arguments.targets().for_each(|it| targets.row([it.name, it.about].map(String::from)));
    let mut table = Table::new(2, ["case", "why", "inputs"]);
    cases.iter().for_each(|it| table.row([it.name(), it.why.to_owned(), it.pool.to_string()]));
    writeln!(io::stdout(), "{targets}\n\n{table}")
}
