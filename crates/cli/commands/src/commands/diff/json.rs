//! `diff --json`. Scripts read it, so its fields may be added to and never changed.

use gridbench_track::diff::{AnswerChange, Change, Figures, FunctionChange, Speed, Time, Trend};
use serde_json::{Value, json};

use super::findings::Findings;
use super::rows::{disagreement, verdict_of};

const FORMAT: u32 = 1;

pub fn of(findings: &Findings) -> Value {
    let Findings { diff, verdict, base, .. } = findings;
    let moved = |speeds: [Speed; 2], trend: Trend| -> Value {
        let entries_of = |change: &Change| {
            let is_included = speeds.contains(&change.speed());
            let time =
                change.time.filter(|time| time.trend == trend).map(|it| time_entry(change, it));
            // Instructions that went against a clear clock are neither a regression nor a gain.
            let counts = change.instructions.filter(|counts| is_included && counts.trend == trend);
            let counts = counts.map(|it| entry(&change.id, "instructions", it.base, it.head));
            counts.into_iter().chain(time)
        };
        let heap_entry = |change: &Change| {
            let heap = change.heap.filter(|heap| heap.trend == trend)?;
            Some(entry(&change.id, "heap", heap.base as u64, heap.head as u64))
        };
        let heaps = diff.changes.iter().filter_map(heap_entry);
        diff.changes.iter().flat_map(entries_of).chain(heaps).collect()
    };
    let answer = |it: &AnswerChange| entry(&it.id, "answer", it.first[0], it.first[1]);
    let times = diff.changes.iter().filter_map(|change| Some(time_entry(change, change.time?)));
    let judged = |change: &Change| {
        let mut row = row(change);
        (row["verdict"], row["note"]) = (verdict_of(change).into(), disagreement(change).into());
        row
    };
    json!({
        "format": FORMAT,
        "passed": verdict.holds(),
        "reason": findings.reason(),
        "base": base,
        "compared": diff.count(|change| change.is_counted),
        "changes": diff.changes.iter().filter(|it| it.has_moved()).map(judged).collect::<Value>(),
        "new_variants": diff.new_variants.iter().map(row).collect::<Value>(),
        "regressions": moved([Speed::Slower, Speed::MoreInstructions], Trend::Rose),
        "gains": moved([Speed::Faster, Speed::FewerInstructions], Trend::Fell),
        "regressed_functions": functions(&diff.regressed_functions),
        "gained_functions": functions(&diff.gained_functions),
        "wrong_answers": diff.wrong,
        "answers": diff.answers.iter().map(answer).collect::<Value>(),
        "times": times.collect::<Value>(),
        "added": diff.added,
        "removed": diff.removed,
        "changed_inputs": diff.changed_inputs,
        "lost_heaps": diff.lost_heaps,
        "not_tested": verdict.gaps(),
        "left_out": diff.left_out,
        "unreached": diff.unreached,
    })
}

fn entry(id: &str, measure: &str, base: impl Into<Value>, now: impl Into<Value>) -> Value {
    let (case, variant) = id.rsplit_once('/').unwrap_or_default();
    json!({"case": case, "variant": variant, "measure": measure, "base": base.into(), "now": now.into()})
}

fn time_entry(change: &Change, time: Time) -> Value {
    let mut entry = times(time);
    let (case, variant) = change.id.rsplit_once('/').unwrap_or_default();
    (entry["case"], entry["variant"], entry["measure"]) =
        (case.into(), variant.into(), "time".into());
    entry
}

fn times(Time { base_ns, ratio, .. }: Time) -> Value {
    let [low, now, high] = [ratio.low, ratio.median, ratio.high].map(|ratio| ratio * base_ns);
    json!({"base": base_ns, "now": now, "low": low, "high": high})
}

/// Every measure of one benchmark.
fn row(change: &Change) -> Value {
    let (case, variant) = change.id.rsplit_once('/').unwrap_or_default();
    let both =
        |figures: Option<Figures>| figures.map(|it| json!({"base": it.base, "now": it.head}));
    json!({
        "case": case,
        "variant": variant,
        "base_variant": change.base_id.rsplit('/').next(),
        "time": change.time.map(times),
        "instructions": both(change.instructions),
        "branch_misses": both(change.branch_misses),
        "cache_misses": both(change.cache_misses),
        "heap": both(change.heap),
    })
}

fn functions(changes: &[FunctionChange]) -> Value {
    let function = |FunctionChange { variant, function, share }: &FunctionChange| json!({"variant": variant, "function": function, "share": share});
    changes.iter().map(function).collect()
}
