use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::time::Duration;
use std::{env, fs, slice};

use anyhow::{Context, Result, bail};
use clap::Args;
use gridbench_definition::work::Work;
use gridbench_definition::{AnyInput, AnyProblem, AnyVariant, Attempt, patience};
use gridbench_grid::simd::SimdLevel;
use gridbench_measure::tool::{INPUTS_VARIABLE, SIMD_VARIABLE};
use gridbench_measure::{Benchmark, Kind, STACK_BYTES, Table, units};
use gridbench_track::profile::{Cost, Profile as Costs, SIMULATED, SourceLine, Subject};
use rayon::prelude::*;
use serde_json::json;

use crate::arguments::{Machine, find_variants, problem_parser};
use crate::commands::probe::save_inputs;
use crate::files::Inputs;
use crate::route_json::work_json;
use crate::terminal::{note, progress};
use crate::tracking::require_countable_level;
use crate::verdict::Verdict;
use crate::{signals, watchdog};

/// A variant that expects to take longer than this is left out, unless it is named or the default.
/// The simulation is some hundreds of times slower than the solve.
const PATIENCE: Duration = Duration::from_millis(80);
/// Two runs count as the same if their instructions differ by no more than this share.
const STEADY_SHARE: f64 = 0.001;
const WIDEST_SOURCE: usize = 60;

/// Say where the work of a solve goes: instructions and misses, by function and line (needs valgrind)
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  gridbench gen treasure --family caves | gridbench profile treasure
  gridbench profile taxi input.txt --variants pruned,tuned --flame")]
pub struct Profile {
    /// The problem that the input is for
    #[arg(ignore_case = true, value_parser = problem_parser())]
    problem: &'static AnyProblem,

    /// The input; standard input if it is missing or -
    file: Option<PathBuf>,

    /// These variants, however slow; a name can be a pattern, such as 'alt-*' [default: all that are quick enough]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    variants: Vec<String>,

    /// How many functions and lines to show for each variant
    #[arg(long, value_name = "N", default_value_t = 6)]
    top: usize,

    /// Where to keep callgrind's files, as PROBLEM-VARIANT.callgrind
    #[arg(long, value_name = "DIR", default_value = "target/profiles")]
    out: PathBuf,

    /// Write a flame graph beside each, as PROBLEM-VARIANT.svg
    #[arg(long)]
    flame: bool,

    /// Print JSON in place of tables
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    inputs: Inputs,
}

struct Profiled {
    variant: &'static AnyVariant,
    costs: Costs,
    native: NativeRun,
}

/// What is measured without valgrind, on one thread.
struct NativeRun {
    /// In bytes, if this program can measure it.
    peak_heap: Option<u64>,
    work: Option<Work>,
    nanoseconds: f64,
}

impl Profile {
    pub fn run(self, machine: &Machine, verdict: &mut Verdict) -> Result<()> {
        require_countable_level(machine)?;
        let named = find_variants(self.problem, &self.variants)?;
        let input = self.inputs.read(self.problem, self.file.as_deref())?;
        if cfg!(debug_assertions) {
            note("this is a debug build, whose profile misleads; use `cargo run --release`");
        }
        watchdog::start(|_| None);
        let variants = self.choose(&named, &input, machine.level(), verdict)?;
        if verdict.has_findings() {
            return Ok(());
        }
        let profiles = self.measure(&variants, &input, machine.level())?;
        let profiled = |(variant, costs)| {
            Ok(Profiled {
                variant,
                costs,
                native: NativeRun::of(variant, &input, machine.level())?,
            })
        };
        let results =
            variants.into_iter().zip(profiles).map(profiled).collect::<Result<Vec<_>>>()?;
        for Profiled { variant, .. } in results.iter().filter(|it| !has_lines(&it.costs)) {
            note(format_args!(
                "{} has no source lines, and what was inlined has no name; build with `debug = \
                 \"limited\"` under [profile.release]",
                variant.name
            ));
        }
        let mut out = io::stdout().lock();
        Ok(match self.json {
            true => writeln!(out, "{:#}", to_json(&input, &results)),
            false => self.print(&mut out, &input, &results),
        }?)
    }

    /// The variants to profile. Each runs once first, since a wrong answer has no cost.
    fn choose(
        &self,
        named: &[&'static AnyVariant],
        input: &AnyInput,
        level: SimdLevel,
        verdict: &mut Verdict,
    ) -> Result<Vec<&'static AnyVariant>> {
        let (mut chosen, mut slow) = (Vec::new(), Vec::new());
        for variant in self.problem.all_variants() {
            let (name, is_named) = (variant.name, named.iter().any(|it| it.name == variant.name));
            let is_required = is_named || name == self.problem.default_variant().name;
            let is_usual = variant.method_off.is_none() && variant.applies_to(input);
            if !is_named && (!named.is_empty() || !is_usual) {
                continue;
            } else if !is_required && variant.estimate(input) > patience::LONG {
                slow.push(name);
                continue;
            }
            let answer = match variant.attempt(input, level) {
                Attempt::Answered(answer, time) if is_required || time <= PATIENCE => answer,
                Attempt::Overran(limit) if is_required => {
                    bail!("{name} takes over {limit:?} without valgrind; try a smaller input")
                }
                Attempt::Answered(..) | Attempt::Overran(_) => {
                    slow.push(name);
                    continue;
                }
                Attempt::Panicked(message) => {
                    verdict.found_fault(format_args!("{name} {message}"));
                    continue;
                }
                Attempt::NotApplicable => {
                    bail!("{name} is only for {}", variant.restriction.unwrap_or("other inputs"))
                }
            };
            match input.expected(Some(name), patience::SAMPLE) {
                Ok((reference, expected)) if answer != expected && variant.is_exact => {
                    let [answer, expected] = input.contrast(&answer, &expected);
                    let reference = reference.name;
                    verdict.found_fault(format_args!(
                        "{name} gives {answer} and {reference} {expected}"
                    ));
                }
                Ok(_) => verdict.tested(name, 1),
                Err(_) => verdict.could_not_test(name, "no other variant can check it in time"),
            }
            chosen.push(variant);
        }
        if !slow.is_empty() {
            note(format_args!(
                "left out as too slow, unless --variants names them: {}",
                slow.join(", ")
            ));
        }
        Ok(chosen)
    }

    fn measure(
        &self,
        variants: &[&AnyVariant],
        input: &AnyInput,
        level: SimdLevel,
    ) -> Result<Vec<Costs>> {
        signals::end_runs_on_interrupt();
        let program = env::current_exe().context("cannot find this program")?;
        let (folder, case) = (tempfile::tempdir()?, format!("{}/input", self.problem.name));
        let (inputs, out) = (path::absolute(folder.path())?, path::absolute(&self.out)?);
        save_inputs(slice::from_ref(input), &inputs, &case)?;
        let bar = progress("profiling", variants.len());
        bar.tick();
        let profile = |variant: &&AnyVariant| {
            let arguments = ["probe", "count", variant.name, &case].map(Into::into).into();
            let variables = vec![
                (INPUTS_VARIABLE, inputs.clone().into()),
                (SIMD_VARIABLE, level.name().into()),
            ];
            let subject = Subject { program: program.clone(), arguments, variables };
            let name = format!("{}-{}", self.problem.name, variant.name);
            let costs = subject.profile(&out.join(format!("{name}.callgrind")))?;
            let [first, again] = [costs.total.instructions, subject.count()?];
            if first.abs_diff(again) as f64 > STEADY_SHARE * first as f64 {
                let (name, [first, again]) = (variant.name, [first, again].map(units::count));
                bar.suspend(|| note(format_args!(
                    "the figures of {name} do not repeat: one run took {first} instructions and \
                     another {again}. Threads, or the order of a HashMap or HashSet, can cause that"
                )));
            }
            if self.flame {
                subject.flame_graph(&name, &out.join(format!("{name}.svg")))?;
            }
            bar.inc(1);
            Ok(costs)
        };
        variants.par_iter().with_max_len(1).map(profile).collect()
    }

    fn print(
        &self,
        out: &mut impl Write,
        input: &AnyInput,
        results: &[Profiled],
    ) -> io::Result<()> {
        let (size, level) = (input.size(), &results[0].costs.printed);
        writeln!(out, "{}, {size}: the solve alone (SIMD level {level})", self.problem.name)?;
        let header = ["variant", "instructions", "a cell", "branch misses", "a cell"];
        let mut table = Table::new(
            1,
            header.iter().chain(&["cache misses", "a cell", "last-level misses", "peak heap"]),
        );
        for Profiled { variant, costs: Costs { total, .. }, native } in results {
            let both = |count: u64| {
                [units::count(count), units::number(count as f64 / size.cells() as f64)]
            };
            let name = variant.name.to_owned() + if variant.is_exact { "" } else { " (inexact)" };
            let counts = [total.instructions, total.branch_misses, total.cache_misses];
            let cells = counts.into_iter().flat_map(both);
            let heap = native.peak_heap.map_or("-".to_owned(), |bytes| units::bytes(bytes as f64));
            let last = [units::count(total.last_level_misses), heap];
            table.row([name].into_iter().chain(cells).chain(last));
        }
        let mut work =
            Table::new(1, ["without valgrind", "time"].iter().chain(&units::WORK_HEADINGS));
        for Profiled { variant, native, .. } in results {
            let counts = units::work(native.work, Some(native.nanoseconds));
            work.row(
                [variant.name.to_owned(), units::time(native.nanoseconds)]
                    .into_iter()
                    .chain(counts),
            );
        }
        writeln!(out, "{table}\n\n{work}")?;
        for Profiled { variant, costs, .. } in results {
            let header = ["instructions", "branch misses", "cache misses"];
            let mut table = Table::new(1, [variant.name].iter().chain(&header));
            let functions = costs.functions.iter().take(self.top).cloned();
            let lines = costs.lines.iter().take(self.top).map(|(it, cost)| (quote(it), *cost));
            for (name, cost) in functions.chain(lines) {
                table.row([format!("  {name}")].into_iter().chain(shares(cost, costs.total)));
            }
            writeln!(out, "\n{table}")?;
        }
        let flames = if self.flame { ", with the flame graphs" } else { "" };
        writeln!(
            out,
            "\n{SIMULATED}\nThe files for KCachegrind are in {}{flames}.",
            self.out.display()
        )
    }
}

impl NativeRun {
    /// The heap is that of a second solve, as `diff` measures it.
    fn of(variant: &AnyVariant, input: &AnyInput, level: SimdLevel) -> Result<Self> {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(STACK_BYTES).build()?;
        let mut benchmark =
            Benchmark::function(variant, Kind::Exact, slice::from_ref(input), level);
        pool.install(|| {
            let nanoseconds = benchmark.rough_time()?;
            benchmark.measure_heap()?;
            let work = variant.record(input, level).and_then(|recorded| recorded.work);
            Ok(Self { peak_heap: benchmark.measurement().peak_heap_bytes, work, nanoseconds })
        })
    }
}

/// Whether a good part of the work has a line. Some of it is in the C library, which has none.
fn has_lines(costs: &Costs) -> bool {
    costs.lines.iter().map(|(_, cost)| cost.instructions).sum::<u64>()
        > costs.total.instructions / 10
}

fn shares(part: Cost, total: Cost) -> [String; 3] {
    let share = |pick: fn(Cost) -> u64| {
        format!("{:.1}%", 100.0 * pick(part) as f64 / pick(total).max(1) as f64)
    };
    [share(|it| it.instructions), share(|it| it.branch_misses), share(|it| it.cache_misses)]
}

/// The line's place, and its text unless the file has changed since this program was built.
fn quote(SourceLine { file, line }: &SourceLine) -> String {
    let modified = |path: &Path| fs::metadata(path).and_then(|it| it.modified()).ok();
    let built = env::current_exe().ok().and_then(|program| modified(&program));
    let source = fs::read_to_string(file).ok().filter(|_| modified(file) <= built);
    let text = source.as_deref().and_then(|it| it.lines().nth(line.checked_sub(1)? as usize));
    let text: String = text.unwrap_or_default().trim().chars().take(WIDEST_SOURCE).collect();
    let file = file.strip_prefix(env::current_dir().unwrap_or_default()).unwrap_or(file);
    format!("{}:{line}  {text}", file.display())
}

fn to_json(input: &AnyInput, results: &[Profiled]) -> serde_json::Value {
    let with = |cost: &Cost, mut fields: serde_json::Value| {
        if let (Some(fields), serde_json::Value::Object(cost)) =
            (fields.as_object_mut(), json!(cost))
        {
            fields.extend(cost);
        }
        fields
    };
    let result = |Profiled { variant, costs, native }: &Profiled| {
        let functions: Vec<_> =
            costs.functions.iter().map(|(name, cost)| with(cost, json!({"name": name}))).collect();
        let lines: Vec<_> = (costs.lines.iter())
            .map(|(it, cost)| {
                with(cost, json!({"file": it.file.to_string_lossy(), "line": it.line}))
            })
            .collect();
        let mut result = json!({"variant": variant.name, "functions": functions, "lines": lines});
        result["peak_heap_bytes"] = json!(native.peak_heap);
        result["work"] = work_json(native.work);
        with(&costs.total, result)
    };
    let (simd, cells) = (&results[0].costs.printed, input.size().cells());
    let results: Vec<_> = results.iter().map(result).collect();
    json!({"format": 1, "simd": simd, "cells": cells, "results": results})
}
