//! The part of a revision that `gridbench diff` builds, on each side, and then drives.
//!
//! A later `diff` will drive this build, so what a command takes and prints must never change.
//!
//! | Command | Does |
//! |---|---|
//! | `levels` | Prints the SIMD levels that it sees, best first |
//! | `plan counts REGEX` | Prints the matching entrants that can be counted, with their answers |
//! | `plan times REGEX` | The same for timing, which takes in large cases and threads |
//! | `count LABEL CASE...` | Runs an entrant on each case's first batch: one counted call a case |
//! | `time` | For each line `CASE LABEL`, prints one sample in nanoseconds an input |

use std::io::{self, Write};
use std::sync::mpsc;
use std::{env, thread};

use anyhow::{Context, Result, bail};
use gridbench_benches::{
    PROBE_PATIENCE, Stage, calling_thread_only, exit, find_case, find_entrant, results,
};
use gridbench_generators::cases::{Case, Scale};
use gridbench_measure::{Heat, Survey, Wish};
use gridbench_problems::SimdLevel;
use regex_lite::Regex;

fn main() {
    let arguments: Vec<_> = env::args().skip(1).collect();
    run(&arguments.iter().map(String::as_str).collect::<Vec<_>>())
        .unwrap_or_else(|error| exit(&error));
}

fn run(arguments: &[&str]) -> Result<()> {
    match arguments {
        ["levels"] => {
            let levels: Vec<_> = SimdLevel::available().map(SimdLevel::name).collect();
            Ok(serde_json::to_writer(io::stdout(), &levels)?)
        }
        ["plan", "counts", filter] => plan(&Stage::one_thread()?, Scale::Medium, filter),
        ["plan", "times", filter] => plan(&Stage::with_threads(&[])?, Scale::Large, filter),
        ["count", label, cases @ ..] => count(&Stage::one_thread()?, label, cases),
        ["time"] => time(&Stage::with_threads(&[])?),
        _ => bail!("this program is run by `gridbench diff`"),
    }
}

fn plan(stage: &Stage, largest: Scale, filter: &str) -> Result<()> {
    let (filter, mut cases) = (Regex::new(filter)?, Vec::new());
    for case in Case::all().filter(|case| case.scale <= largest) {
        let mut heat = stage.heat(&case, case.pool)?;
        let lineup = heat.select(PROBE_PATIENCE, |entrant| {
            let id = format!("{}/{}", case.name(), entrant.label());
            if filter.is_match(&id) { Wish::IfQuick } else { Wish::No }
        });
        lineup.iter().try_for_each(|&at| heat.entrants[at].answer(case.pool))?;
        if !lineup.is_empty() {
            cases.push(results(&case, &heat));
        }
    }
    let survey = Survey { simd: stage.level.to_string(), networkit: None, cases };
    Ok(serde_json::to_writer(io::stdout().lock(), &survey)?)
}

/// What `malloc` costs depends on all that was allocated before, down to the length of this
/// program's path. glibc gives each living thread a heap of its own, so each case gets a new thread
/// that stays until the end, and its count depends on nothing but its own work.
fn count(stage: &Stage, label: &str, cases: &[&str]) -> Result<()> {
    for name in cases {
        let case = find_case(name)?;
        let mut heat = stage.heat(&case, case.batch)?;
        let at = find_entrant(&heat, label)?;
        let mut entrant = heat.entrants.swap_remove(at);
        let (done, finished) = mpsc::sync_channel(1);
        thread::spawn(move || {
            let pool = calling_thread_only().build().map_err(anyhow::Error::from);
            let _ = done.send(pool.and_then(|_pool| Ok(entrant.first_batch()?)));
            loop {
                thread::park();
            }
        });
        finished.recv().with_context(|| format!("{name}/{label} panicked"))??;
    }
    Ok(())
}

fn time(stage: &Stage) -> Result<()> {
    // Requests come in runs, so only the last case and the last calibration are kept.
    let (mut loaded, mut calibrated): (Option<(String, Heat)>, _) = (None, (String::new(), 0));
    for request in io::stdin().lines() {
        let request = request?;
        let (name, label) = request.split_once(' ').context("expected CASE LABEL")?;
        let heat = match &mut loaded {
            Some((loaded_name, heat)) if loaded_name == name => heat,
            other => {
                let case = find_case(name)?;
                &mut other.insert((name.to_owned(), stage.heat(&case, case.pool)?)).1
            }
        };
        let at = find_entrant(heat, label)?;
        let entrant = &mut heat.entrants[at];
        if calibrated.0 != request {
            calibrated = (request, entrant.calibrate()?.0);
        }
        writeln!(io::stdout(), "{}", entrant.sample(calibrated.1)?)?;
    }
    Ok(())
}
