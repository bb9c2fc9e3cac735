//! How a peer that prepares a map, and then answers pairs on it, is timed.
//!
//! Preparing can take hours, so each run is a process that can be ended. It is sent the first 2,000
//! pairs and answers as many as it can in half a second. The time of more is scaled up from theirs.
//! It prints a JSON list: the nanoseconds of preparing, those of the pairs, and the distances. The
//! list is empty if preparing passed its limit.

use std::collections::BTreeMap;
use std::env;
use std::hint::black_box;
use std::io;
use std::process::Command;
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use gridbench_definition::AnyInput;
use gridbench_measure::{Comparison, Kind, LEAST_SAMPLES, Measurement, STEADY_TIME, Timing, tool};
use gridbench_problems::{Grid, Pos, Routes, SimdLevel};
use tempfile::NamedTempFile;

use super::{PEERS, Run};

/// With this first argument, the bench is one run of a peer that is a crate.
pub const CHILD: &str = "run-peer";

const PAIRS_RUN: usize = 2000;
/// The pairs between two looks at the clock.
const PAIRS_A_LOOK: usize = 16;
/// The most pairs of any case with peers.
const MOST_PAIRS: f64 = 200_000.0;
/// A peer that adds up square roots may be this far from a length.
const MOST_ERROR: f64 = 1e-6;
const LONGEST_PREPARATION: Duration = Duration::from_secs(60);
/// A peer that has lost still gets this long, so that its time is known where that is cheap.
const GRACE: Duration = Duration::from_secs(1);

/// Prepares a map, and gives what measures a pair on it.
pub type Prepare = fn(&Grid) -> Distance;
pub type Distance = Box<dyn FnMut(Pos, Pos) -> Option<f64>>;

/// The nanoseconds of preparing and of one pair, for each run; or why there are none.
type Runs = Result<Vec<[f64; 2]>, &'static str>;

/// A problem's name, and the text that was sent. A map's cases have the same first pairs.
type Sent = (&'static str, String);

/// Each peer's runs so far.
static RUNS: Mutex<BTreeMap<Sent, BTreeMap<&str, Runs>>> = Mutex::new(BTreeMap::new());

/// Adds the result of the crate called `name`.
pub fn add_crate(comparison: &mut Comparison, name: &'static str) -> Result<()> {
    add(comparison, name, Command::new(env::current_exe()?).args([CHILD, name]))
}

/// Adds the result of `command`, whose further arguments are the input's file, and the seconds for
/// preparing and for the pairs.
pub fn add(comparison: &mut Comparison, name: &'static str, command: &mut Command) -> Result<()> {
    // Every problem that has such peers has the text of `routes`.
    let problem = comparison.inputs[0].problem;
    let whole: Routes = comparison.inputs[0].to_string().parse()?;
    let (count, first) = (whole.pairs().len(), whole.pairs().iter().take(PAIRS_RUN));
    let sent = Routes::new(whole.grid().clone(), first.copied().collect())?.to_string();
    let mut all = RUNS.lock().expect("one thread uses it");
    let known = all.entry((problem.name, sent.clone())).or_default();
    if !known.contains_key(name) {
        let runs = measure(name, command, &problem.read(sent.as_bytes())?, known)?;
        known.insert(name, runs);
    }
    match &known[name] {
        Err(reason) => comparison.skip(name, reason),
        Ok(runs) => {
            let times: Vec<_> = runs.iter().map(|&run| total(run, count as f64)).collect();
            let result = Measurement::new(name, Kind::Peer);
            comparison.measured_apart.push(Measurement { time: Timing::of(&times), ..result });
        }
    }
    Ok(())
}

fn total([preparation, pair]: [f64; 2], pairs: f64) -> f64 {
    preparation + pair * pairs
}

fn measure(
    name: &str,
    command: &mut Command,
    sent: &AnyInput,
    others: &BTreeMap<&str, Runs>,
) -> Result<Runs> {
    // Past this, it is slower than a peer before it at every number of pairs that is timed.
    let slowest = |runs: &Vec<_>| runs.iter().map(|&it| total(it, MOST_PAIRS) as u64).max();
    let best = others.values().flatten().filter_map(slowest).min();
    let limit = best.map_or(Duration::MAX, Duration::from_nanos).clamp(GRACE, LONGEST_PREPARATION);
    let file = NamedTempFile::new()?;
    std::fs::write(&file, sent.to_string())?;
    command.arg(file.path()).args([limit, STEADY_TIME].map(|it| it.as_secs_f64().to_string()));
    let expected = sent.problem.solve(sent, SimdLevel::best()).to_string();
    let expected = expected.lines().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    let (mut runs, mut spent) = (Vec::new(), Duration::ZERO);
    while runs.len() < LEAST_SAMPLES as usize && spent < STEADY_TIME {
        match tool::json::<Vec<f64>>(command)?[..] {
            [] if limit == LONGEST_PREPARATION => return Ok(Err("over a minute to prepare")),
            [] => return Ok(Err("still preparing when another peer had ended")),
            [preparation, pairs, ref distances @ ..] if !distances.is_empty() => {
                if distances.iter().zip(&expected).any(|(a, b)| (a - b).abs() > MOST_ERROR) {
                    return Ok(Err("its distances differ from ours"));
                }
                runs.push([preparation, pairs / distances.len() as f64]);
                spent += Duration::from_nanos((preparation + pairs) as u64);
            }
            _ => bail!("{name} printed no distances"),
        }
    }
    Ok(Ok(runs))
}

/// One run of a crate. Its work is on a thread of its own, which ends with the process.
pub fn child() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(2).collect();
    let [name, file, to_prepare, to_search] = &arguments[..] else { bail!("the bench runs this") };
    let [to_prepare, to_search] =
        [to_prepare.parse()?, to_search.parse()?].map(Duration::from_secs_f64);
    let prepare = PEERS.iter().find_map(|peer| match peer.run {
        Run::Index(prepare) if peer.name == name => Some(prepare),
        _ => None,
    });
    let prepare = prepare.context("no such peer")?;
    let (input, (sender, parts)) = (Routes::read_file(file)?, mpsc::channel());
    std::thread::spawn(move || {
        let start = Instant::now();
        let mut distance = prepare(black_box(input.grid()));
        sender.send(vec![start.elapsed().as_nanos() as f64])?;
        let (mut distances, start) = (Vec::with_capacity(PAIRS_RUN), Instant::now());
        for pairs in input.pairs().chunks(PAIRS_A_LOOK).take_while(|_| start.elapsed() < to_search)
        {
            distances.extend(pairs.iter().map(|&(a, b)| distance(a, b).unwrap_or(-1.0)));
        }
        sender.send([vec![start.elapsed().as_nanos() as f64], distances].concat())
    });
    let numbers = match parts.recv_timeout(to_prepare) {
        Err(mpsc::RecvTimeoutError::Timeout) => Vec::new(),
        preparation => [preparation?, parts.recv()?].concat(),
    };
    Ok(serde_json::to_writer(io::stdout().lock(), &numbers)?)
}
