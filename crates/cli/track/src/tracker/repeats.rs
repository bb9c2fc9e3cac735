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
        let is_threaded = |it: &&CountChange| {
            plans.iter().zip(it.ids()).any(|(plan, id)| plan.threaded.contains(id))
        };
        let rises = [(false, &diff.regressions), (true, &diff.heap_regressions)];
        let mut rises = rises.into_iter();
        let Some((is_heap, rise)) =
            rises.find_map(|(is_heap, rises)| Some((is_heap, rises.iter().find(is_threaded)?)))
        else {
            return Ok(());
        };
        let so_far = repeats.entry((is_heap, rise.id.clone())).or_insert(0);
        if *so_far == REPEATS {
            return Ok(());
        }
        *so_far += 1;
        let picks: [fn(f64, f64) -> f64; 2] = [f64::max, f64::min];
        for (side, id) in rise.ids().into_iter().enumerate() {
            let (probe, pick) = (probes[side], picks[side]);
            let Some((batch, result)) = plans[side].result(id) else { continue };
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
