//! The probe's side of a timing: one sample for each line that `diff` sends.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Context, Result};
use gridbench_definition::AnyInput;
use gridbench_definition::cases::Case;
use gridbench_generators::Rng;
use gridbench_measure::{Benchmark, Setup};
use gridbench_stress::scheduler::own_cpu_and_wait;
use gridbench_track::SAMPLE_MARK;

/// A sample is about this long, or else one pass through its inputs. That is shorter than the turn
/// that a system gives a program, so on a busy machine most samples are still not interrupted.
const SAMPLE_NS: f64 = 1e6;

/// Answers the request `samples` if `is_current`, and else the request `time`.
pub fn serve(setup: &Setup, cases: &[Case], is_current: bool) -> Result<()> {
    // Requests come in runs, so only the last case's inputs and the last benchmark are kept.
    let mut pool: (String, Vec<AnyInput>) = Default::default();
    let mut last: Option<(String, Benchmark, u64)> = None;
    let mut ballast = Ballast::new();
    for request in io::stdin().lines() {
        let request = request?;
        let (_, benchmark, calls) = match &mut last {
            Some(same) if same.0 == request => same,
            other => {
                let (rest, count) = match request.rsplit_once(' ').filter(|_| is_current) {
                    Some((rest, count)) => (rest, count.parse()?),
                    None => (request.as_str(), usize::MAX),
                };
                let (name, label) = rest.rsplit_once(' ').context("expected CASE LABEL")?;
                let case = cases.iter().find(|case| case.name() == name).context("no such case")?;
                let count = count.clamp(1, case.pool);
                if pool.0 != name || pool.1.len() < count {
                    pool = (name.to_owned(), case.inputs(count)?);
                }
                let mut benchmark =
                    setup.benchmark(label, &pool.1[..count]).context("no such benchmark")?;
                if !is_current {
                    benchmark = benchmark.in_batches_of(case.batch);
                }
                let calls = if is_current {
                    calls_per_sample(&mut benchmark)?
                } else {
                    benchmark.calibrate()?.0
                };
                other.insert((request.clone(), benchmark, calls))
            }
        };
        ballast.shuffle();
        match is_current {
            true => writeln!(io::stdout(), "\n{SAMPLE_MARK}{}", own_time(benchmark, *calls)?),
            false => writeln!(io::stdout(), "{}", benchmark.sample(*calls)?),
        }?;
    }
    Ok(())
}

/// Warms up, and returns the calls of as many whole passes as fill a sample.
fn calls_per_sample(benchmark: &mut Benchmark) -> Result<u64> {
    let (pass, mut passes) = (benchmark.batch() as u64, 1);
    loop {
        let length = own_time(benchmark, passes * pass)? * (passes * pass) as f64;
        if length >= 0.75 * SAMPLE_NS {
            return Ok(passes * pass);
        }
        passes = (passes as f64 * (SAMPLE_NS / length).min(16.0)).ceil() as u64;
    }
}

/// A sample without the time in which other programs had the CPU, where the system tells that. Time
/// in which the variant sleeps, or waits for a lock, stays in.
fn own_time(benchmark: &mut Benchmark, calls: u64) -> Result<f64> {
    let (start, (cpu_before, wait_before)) = (Instant::now(), own_cpu_and_wait());
    let nanoseconds = benchmark.sample(calls)?;
    let ((cpu, wait), elapsed) = (own_cpu_and_wait(), start.elapsed());
    let lost = elapsed
        .saturating_sub(cpu.saturating_sub(cpu_before))
        .min(wait.saturating_sub(wait_before));
    // The loss may have come just outside the timed stretch, which then needs no correction.
    Ok(nanoseconds.min((elapsed - lost).as_nanos() as f64 / calls as f64))
}

/// Blocks of memory that are held only so that a solver's own blocks land somewhere else each time.
///
/// Left alone, `malloc` hands a solver the same addresses in every solve. Whether those straddle cache
/// lines can change its time twofold, so one of two equal programs would seem slower in every sample.
/// Shuffling turns that bias into noise, which the interval takes in. The idea is that of Curtsinger
/// and Berger's Stabilizer.
struct Ballast {
    blocks: Vec<Vec<u8>>,
    rng: Rng,
}

impl Ballast {
    /// Enough that each shuffle is likely to free a block of each of `malloc`'s small sizes.
    const BLOCKS: usize = 1024;
    /// The blocks have up to 2 to this power bytes. They are never written, so they take no cache.
    const LARGEST_POWER: u32 = 14;

    fn new() -> Self {
        Self { blocks: Vec::with_capacity(Self::BLOCKS), rng: Rng::new(0) }
    }

    /// Takes new blocks of random sizes, and frees a random half of all.
    fn shuffle(&mut self) {
        while self.blocks.len() < Self::BLOCKS {
            let most = 2 << self.rng.below(Self::LARGEST_POWER);
            self.blocks.push(Vec::with_capacity(16 + self.rng.below(most) as usize));
        }
        self.blocks.retain(|_| self.rng.chance(50));
    }
}
