//! How a peer that prepares a map, and then answers pairs on it, is timed.
//!
//! Preparing can take hours, so each run is a process that can be ended. It is sent the first 2,000
//! pairs, and the time of more is scaled up from theirs. It prints a JSON list: the nanoseconds of
//! preparing, those of the pairs, and the distances; or only -1 or -2, if either part passed its limit.

use std::collections::BTreeMap;
use std::env;
use std::hint::black_box;
use std::io::{self, Write};
use std::process::Command;
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use gridbench_measure::{Comparison, Kind, Measurement, Timing, tool};
use gridbench_problems::{Grid, Pos, Routes};
use tempfile::NamedTempFile;

use super::{PEERS, Run};
use crate::LEAST_SAMPLES;

/// With this first argument, the bench is one run of a peer that is a crate.
pub const CHILD: &str = "run-peer";

const PAIRS_RUN: usize = 2000;
/// The most pairs of any case with peers.
const MOST_PAIRS: f64 = 200_000.0;
const LONGEST_PREPARATION: Duration = Duration::from_secs(60);
/// A peer that has lost still gets this long, so that its time is known where that is cheap.
const GRACE: Duration = Duration::from_secs(1);

/// Prepares a map, and gives what measures a pair on it.
pub type Prepare = fn(&Grid) -> Distance;
pub type Distance = Box<dyn FnMut(Pos, Pos) -> Option<u32>>;

/// The nanoseconds of preparing and of one pair, for each run; or why there are none.
type Runs = Result<Vec<[f64; 2]>, &'static str>;

/// For the text that was sent, each peer's runs. A map's cases have the same first pairs.
static RUNS: Mutex<BTreeMap<String, BTreeMap<&str, Runs>>> = Mutex::new(BTreeMap::new());

/// Adds the result of the crate called `name`.
pub fn add_crate(comparison: &mut Comparison, name: &'static str) -> Result<()> {
    add(comparison, name, Command::new(env::current_exe()?).args([CHILD, name]))
}

/// Adds the result of `command`, whose further arguments are the input's file and the two limits in
/// seconds.
pub fn add(comparison: &mut Comparison, name: &'static str, command: &mut Command) -> Result<()> {
    let whole: &Routes = comparison.inputs[0].typed();
    let (count, first) = (whole.pairs().len(), whole.pairs().iter().take(PAIRS_RUN));
    let sent = Routes::new(whole.grid().clone(), first.copied().collect())?;
    let mut all = RUNS.lock().expect("one thread uses it");
    let known = all.entry(sent.to_string()).or_default();
    if !known.contains_key(name) {
        let runs = measure(name, command, &sent, known)?;
        known.insert(name, runs);
    }
    match &known[name] {
        Err(reason) => comparison.skip(name, reason),
        Ok(runs) => {
            let times: Vec<_> = runs.iter().map(|&run| total(run, count as f64)).collect();
            let (answer, answers_hash, instructions, peak_heap_bytes) = Default::default();
            let (variant, kind, time) = (name.to_owned(), Kind::Peer, Timing::of(&times));
            let result = Measurement {
                variant,
                kind,
                threads: 1,
                answer,
                answers_hash,
                instructions,
                time,
                peak_heap_bytes,
            };
            comparison.measured_apart.push(result);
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
    sent: &Routes,
    others: &BTreeMap<&str, Runs>,
) -> Result<Runs> {
    // Past these, it is slower than a peer before it at every number of pairs that is timed.
    let slowest_of_the_best = |pairs| {
        let slowest = |runs: &Vec<_>| runs.iter().map(|&it| total(it, pairs) as u64).max();
        let best = others.values().flatten().filter_map(slowest).min();
        best.map_or(LONGEST_PREPARATION, Duration::from_nanos).clamp(GRACE, LONGEST_PREPARATION)
    };
    let limits = [MOST_PAIRS, PAIRS_RUN as f64].map(slowest_of_the_best);
    let file = NamedTempFile::new()?;
    std::fs::write(&file, sent.to_string())?;
    command.arg(file.path()).args(limits.map(|limit| limit.as_secs_f64().to_string()));
    let expected: Vec<_> = sent.solve().into_iter().map(|it| it.map_or(-1, i64::from)).collect();
    let mut runs = Vec::new();
    while runs.len() < LEAST_SAMPLES as usize {
        match tool::json::<Vec<i64>>(command)?[..] {
            [-1] if limits[0] == LONGEST_PREPARATION => return Ok(Err("over a minute to prepare")),
            [-1] => return Ok(Err("still preparing when another peer had ended")),
            [-2] => return Ok(Err("still searching when another peer had ended")),
            [preparation, pairs, ref distances @ ..] => {
                ensure!(distances.len() == expected.len(), "{name} left pairs out");
                if distances != expected {
                    return Ok(Err("its distances differ from ours"));
                }
                runs.push([preparation as f64, pairs as f64 / expected.len() as f64]);
            }
            _ => bail!("{name} printed no times"),
        }
    }
    Ok(Ok(runs))
}

/// One run of a crate. Its work is on a thread of its own, which ends with the process.
pub fn child() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(2).collect();
    let [name, file, limits @ ..] = &arguments[..] else { bail!("the bench runs this itself") };
    let prepare = PEERS.iter().find_map(|peer| match peer.run {
        Run::Index(prepare) if peer.name == name => Some(prepare),
        _ => None,
    });
    let prepare = prepare.context("no such peer")?;
    let (input, (sender, parts)) = (Routes::read_file(file)?, mpsc::channel());
    std::thread::spawn(move || {
        let start = Instant::now();
        let mut distance = prepare(black_box(input.grid()));
        sender.send(vec![start.elapsed().as_nanos() as i64])?;
        let start = Instant::now();
        let distances: Vec<_> =
            input.pairs().iter().map(|&(a, b)| distance(a, b).map_or(-1, i64::from)).collect();
        sender.send([vec![start.elapsed().as_nanos() as i64], distances].concat())
    });
    let mut numbers = Vec::new();
    for (limit, code) in limits.iter().zip([-1, -2]) {
        match parts.recv_timeout(Duration::from_secs_f64(limit.parse()?)) {
            Ok(part) => numbers.extend(part),
            Err(mpsc::RecvTimeoutError::Timeout) => return Ok(writeln!(io::stdout(), "[{code}]")?),
            Err(mpsc::RecvTimeoutError::Disconnected) => bail!("{name} panicked"),
        }
    }
    Ok(serde_json::to_writer(io::stdout().lock(), &numbers)?)
}
