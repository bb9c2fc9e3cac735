//! The tables of `diff`, with one row for each benchmark that changed.

use gridbench_measure::statistics::Ratios;
use gridbench_measure::{Table, units};
use gridbench_track::diff::{Change, Figures, Speed, Trend, by_variant, variant_of};

/// Misses that moved by less than this factor do not explain a change in time.
const TELLING_FACTOR: f64 = 1.25;
/// Roughly how many instructions take as long as a branch miss, and as a miss of the first-level cache.
const MISS_COSTS: [f64; 2] = [50.0, 20.0];
/// Nor do misses explain anything if their change costs less than this share of the instructions.
const TELLING_SHARE: f64 = 0.05;
/// A smaller change would be printed as 0.0%.
const LEAST_CHANGE: f64 = 0.0005;

/// The verdict on one benchmark, in a few words.
pub fn verdict_of(change: &Change) -> String {
    let speed = match change.speed() {
        Speed::Slower => Some("slower"),
        Speed::MoreInstructions => Some("more instructions"),
        Speed::Faster => Some("faster"),
        Speed::FewerInstructions => Some("fewer instructions"),
        Speed::Same => None,
    };
    let heap = match change.heap_trend() {
        Trend::Rose => Some("more heap"),
        Trend::Fell => Some("less heap"),
        Trend::Flat => None,
    };
    speed.into_iter().chain(heap).collect::<Vec<_>>().join(", ")
}

/// Where the clock is clear and the instructions did not go its way, says so, with the likely cause.
pub fn disagreement(change: &Change) -> Option<String> {
    let (clock, counts) = (change.time?.trend, change.instructions?);
    let instructions = match counts.trend {
        _ if clock == Trend::Flat || clock == counts.trend => return None,
        Trend::Rose => "more instructions",
        Trend::Fell => "fewer instructions",
        Trend::Flat => "about the same instructions",
    };
    let sign = if clock == Trend::Rose { 1.0 } else { -1.0 };
    let misses = [(change.branch_misses, "branch"), (change.cache_misses, "cache")];
    let causes = misses.into_iter().zip(MISS_COSTS).filter_map(|((misses, kind), cost)| {
        let Figures { base, head, .. } = misses?;
        let ratio = head.max(1.0) / base.max(1.0);
        let is_telling = ratio.powf(sign) > TELLING_FACTOR
            && sign * (head - base) * cost > TELLING_SHARE * counts.base;
        is_telling.then(|| match ratio > 1.0 {
            true => format!("{} the {kind} misses", units::ratio(ratio)),
            false => format!("{:.0}% fewer {kind} misses", (100.0 * (1.0 - ratio)).min(99.0)),
        })
    });
    let (causes, time) =
        (causes.collect::<Vec<_>>(), if clock == Trend::Rose { "slower" } else { "faster" });
    Some(match change.branch_misses {
        _ if !causes.is_empty() => format!("{instructions}, but {}", causes.join(" and ")),
        Some(_) => format!("{instructions}, but {time}, and the simulated misses do not show why"),
        None => format!("{instructions}, but {time}"),
    })
}

/// A row for each of `changes`.
pub fn changes(changes: &[&Change]) -> Table {
    let row = |change: &&Change| {
        let name = match change.base_id.rsplit_once('/').filter(|_| change.base_id != change.id) {
            Some((_, old)) => format!("{}, as the default in place of {old}", change.id),
            None => change.id.clone(),
        };
        let ratio = |figures: Option<Figures>| {
            figures.map(|it| signed(it.head.max(1.0) / it.base.max(1.0)))
        };
        let heap = change.heap.map(|heap| match heap.trend {
            Trend::Flat if heap.base > 0.0 || heap.head == 0.0 => signed(heap.ratio()),
            _ => format!("{} to {}", units::bytes(heap.base), units::bytes(heap.head)),
        });
        vec![
            Some(name),
            Some(verdict_of(change)),
            change.time.map(|time| signed(time.ratio.median)),
            change
                .time
                .map(|time| format!("{} to {}", signed(time.ratio.low), signed(time.ratio.high))),
            ratio(change.instructions),
            ratio(change.branch_misses),
            ratio(change.cache_misses),
            heap,
        ]
    };
    let header = [
        "case",
        "verdict",
        "time",
        "99% interval",
        "instructions",
        "branch misses",
        "cache misses",
        "heap",
    ];
    without_empty_columns(2, &header, changes.iter().map(row).collect())
}

/// A row for each variant of which anything moved, with the means over all its cases.
pub fn variants(changes: &[Change]) -> Table {
    let row = |changes: Vec<&Change>| {
        let counts = Ratios::of(changes.iter().filter_map(|it| Some(it.instructions?.ratio())));
        let times = Ratios::of(changes.iter().filter_map(|it| Some(it.time?.ratio.median)));
        let have_moved = |it: Ratios| (it.greatest - 1.0).max(1.0 - it.least) >= LEAST_CHANGE;
        let is_same = changes.iter().all(|it| it.speed() == Speed::Same);
        // A single case that moved has its own row already.
        if is_same && !counts.is_some_and(have_moved) || !is_same && changes.len() == 1 {
            return None;
        }
        let name = [Some(variant_of(&changes[0].id)), Some(changes.len().to_string())];
        let range = |it: Ratios| format!("{} to {}", signed(it.least), signed(it.greatest));
        let figures =
            [times, counts].map(|ratios| [ratios.map(|it| signed(it.mean)), ratios.map(range)]);
        Some([name, figures[0].clone(), figures[1].clone()].concat())
    };
    let header = ["variant", "cases", "time", "range", "instructions", "range"];
    without_empty_columns(1, &header, by_variant(changes).into_iter().filter_map(row).collect())
}

/// A row for each new variant and size: how many times the default's figures it takes.
pub fn new_variants(changes: &[Change]) -> Table {
    let size = |change: &Change| change.id.rsplit('/').nth(1).unwrap_or_default().to_owned();
    let mut rows = Vec::new();
    for mut changes in by_variant(changes) {
        changes.sort_by_key(|change| (size(change).len(), size(change)));
        for changes in changes.chunk_by(|a, b| size(a) == size(b)) {
            let ratios = |ratio: fn(&Change) -> Option<f64>| {
                Ratios::of(changes.iter().filter_map(|it| ratio(it)))
            };
            let times = ratios(|change| Some(change.time?.ratio.median));
            let counts = ratios(|change| Some(change.instructions?.ratio()));
            let most = |pick: fn(Figures) -> f64| {
                changes.iter().filter_map(|it| it.heap.map(pick)).reduce(f64::max)
            };
            rows.push(vec![
                Some(variant_of(&changes[0].id)),
                changes[0].base_id.rsplit('/').next().map(String::from),
                Some(size(changes[0])),
                Some(changes.len().to_string()),
                times.map(|it| units::rough_ratio(it.mean)),
                times.map(|it| {
                    format!(
                        "{} to {}",
                        units::rough_ratio(it.least),
                        units::rough_ratio(it.greatest)
                    )
                }),
                counts.map(|it| units::ratio(it.mean)),
                most(|heap| heap.head).map(units::bytes),
                most(|heap| heap.base).map(units::bytes),
            ]);
        }
    }
    let header = [
        "variant",
        "default",
        "size",
        "cases",
        "time",
        "range",
        "instructions",
        "heap",
        "default's heap",
    ];
    without_empty_columns(2, &header, rows)
}

/// `+73.0%`, or `286x` where a percentage would be hard to read.
pub fn signed(ratio: f64) -> String {
    if ratio >= 10.0 { units::ratio(ratio) } else { units::change(ratio) }
}

/// A measure that was not taken is a dash, and one that no row has gets no column.
fn without_empty_columns(
    word_columns: usize,
    header: &[&str],
    rows: Vec<Vec<Option<String>>>,
) -> Table {
    let columns: Vec<_> =
        (0..header.len()).filter(|&at| rows.iter().any(|row| row[at].is_some())).collect();
    let mut table = Table::new(word_columns, columns.iter().map(|&at| header[at]));
    for row in rows {
        table.row(columns.iter().map(|&at| row[at].clone().unwrap_or_else(|| "-".to_owned())));
    }
    table
}

#[cfg(test)]
mod tests {
    use gridbench_measure::statistics::Interval;
    use gridbench_track::diff::Time;

    use super::*;

    #[test]
    fn only_misses_that_can_explain_the_clock_are_named() {
        let sentence = |clock, (instructions, trend), branch_misses, cache_misses| {
            let ratio = Interval { low: 1.0, median: 1.0, high: 1.0 };
            let figures = |[base, head]: [f64; 2]| Some(Figures { base, head, trend });
            disagreement(&Change {
                time: Some(Time { base_ns: 1.0, ratio, trend: clock }),
                instructions: figures([1e6, instructions]),
                branch_misses: figures(branch_misses),
                cache_misses: figures(cache_misses),
                ..Change::default()
            })
        };
        let (fewer, more) = ((5e5, Trend::Fell), (2e6, Trend::Rose));
        assert_eq!(
            sentence(Trend::Rose, fewer, [100.0, 28600.0], [2.0, 8.0]).unwrap(),
            "fewer instructions, but 286x the branch misses"
        );
        assert_eq!(
            sentence(Trend::Fell, more, [9e3, 9e4], [4e4, 1e4]).unwrap(),
            "more instructions, but 75% fewer cache misses"
        );
        assert_eq!(sentence(Trend::Rose, more, [1.0, 9e4], [1.0, 1.0]), None);
    }
}
