//! Tells a regression of a variant with threads from chance.

use std::collections::HashMap;

use crate::diff::{CountChange, Diff, Thresholds};
use crate::probe::Probe;
use crate::{Error, Plan, Settings};

/// How many more times a rise is measured where threads share the work. Were a figure high or low
/// by the toss of a coin, it would seem to have risen every time in one case of 260,000.
const REPEATS: usize = 8;

/// What threads do depends on their timing, so their figures do not repeat. A rise of theirs stands
/// only if the head's least figure stays above the base's greatest. The first that does ends this,
/// since the diff has failed by then.
pub(super) fn measure_rises_again(
    probes: [&Probe; 2],
    plans: &mut [Plan; 2],
    thresholds: Thresholds,
    settings: &Settings,
) -> Result<(), Error> {
    let mut repeats = HashMap::new();
    loop {
        let diff = Diff::between(&plans[0].cases, &plans[1].cases, thresholds);
        let is_threaded =
            |it: &&CountChange| plans.iter().any(|plan| plan.threaded.contains(&it.id));
        let rises = [(false, &diff.regressions), (true, &diff.heap_regressions)];
        let Some((is_heap, id)) = rises
            .into_iter()
            .find_map(|(is_heap, rises)| Some((is_heap, &rises.iter().find(is_threaded)?.id)))
        else {
            return Ok(());
        };
        if *repeats.entry((is_heap, id.clone())).and_modify(|it| *it += 1).or_insert(1) > REPEATS {
            return Ok(());
        }
        let picks: [fn(f64, f64) -> f64; 2] = [f64::max, f64::min];
        for ((probe, plan), pick) in probes.iter().zip(&mut *plans).zip(picks) {
            let Some((batch, result)) = plan.result(id) else { continue };
            if is_heap {
                let both = result.peak_heap_bytes.zip(probe.heap_again(id, settings)?);
                result.peak_heap_bytes = both.map(|(a, b)| pick(a as f64, b as f64) as u64);
            } else {
                let again = probe.count_again(id, settings)? as f64 / batch as f64;
                result.instructions = result.instructions.map(|first| pick(first, again));
            }
        }
    }
}
