//! A target's figure on one case, and the benchmarks that it is worked out from.

use gridbench_definition::targets::Figure;

use crate::{Benchmark, CaseResults, Kind, Selection};

/// A whole `gridbench solve`.
pub const SOLVE_PROCESS: &str = "gridbench-solve";
/// A whole `wc -l`.
pub const WC_PROCESS: &str = "wc-l";
/// Choosing a method has a fixed cost, which would decide a race on a tiny map.
const SLACK_NS: f64 = 1000.0;

/// Whether `figure` needs `benchmark`, where the default variant is called `default`.
pub fn selection(figure: Figure, benchmark: &Benchmark, default: &str) -> Selection {
    let label = benchmark.label();
    let is_needed = match figure {
        Figure::SpeedUpOver(other) => label == default || label == other,
        Figure::SpeedUpOverPeers => label == default || benchmark.kind == Kind::Peer,
        Figure::TwoThreads(variant) => benchmark.name == variant && benchmark.threads <= 2,
        Figure::SpeedUp(ours, other) | Figure::TimeOver(ours, other) => {
            label == ours || label == other
        }
        Figure::OverReduced => label == default || is_reduced(&label, benchmark.kind),
        Figure::OverSize(size) => label == default || label == at_size(default, size),
        Figure::OverBestOther | Figure::BytesPerCell => label == default,
        Figure::OverWc => label == SOLVE_PROCESS || label == WC_PROCESS,
    };
    let is_rival = benchmark.kind == Kind::Exact && benchmark.threads == 1;
    match figure {
        _ if is_needed => Selection::Always,
        Figure::OverBestOther if is_rival => Selection::IfQuick,
        _ => Selection::Never,
    }
}

/// What `variant` is called where it runs on a smaller `size` within a larger case's rounds.
pub fn at_size(variant: &str, size: &str) -> String {
    format!("{variant}-at-{size}")
}

/// Whether this is the default variant without a method, timed only to show that method's gain.
pub(crate) fn is_reduced(name: &str, kind: Kind) -> bool {
    kind == Kind::Reader && name.contains(":no-")
}

pub(crate) fn is_better_high(figure: Figure) -> bool {
    matches!(
        figure,
        Figure::SpeedUpOver(_)
            | Figure::SpeedUpOverPeers
            | Figure::TwoThreads(_)
            | Figure::SpeedUp(..)
    )
}

/// The figure on `case`, which is one of `all`, if it was measured.
pub(crate) fn value(figure: Figure, case: &CaseResults, all: &[CaseResults]) -> Option<f64> {
    let default = case.default_variant.as_str();
    match figure {
        Figure::SpeedUpOver(other) => case.speed_up(default, other),
        Figure::SpeedUpOverPeers => {
            Some(case.fastest(|it| it.kind == Kind::Peer)?.1 / case.time(default)?)
        }
        Figure::TwoThreads(variant) => case.speed_up(&format!("{variant}@2"), variant),
        Figure::SpeedUp(ours, other) => case.speed_up(ours, other),
        Figure::TimeOver(ours, other) => case.speed_up(other, ours),
        Figure::OverBestOther => {
            let (_, other) = case.fastest(|it| it.kind == Kind::Exact && it.variant != default)?;
            // The slack excuses a loss. It never makes a win, or a win larger.
            let time = case.time(default)?;
            Some((time - SLACK_NS).max(time.min(other)) / other)
        }
        Figure::OverReduced => {
            Some(case.time(default)? / case.fastest(|it| is_reduced(&it.variant, it.kind))?.1)
        }
        Figure::OverSize(size) if case.size == size => None,
        Figure::OverSize(size) => {
            let name = format!("{}/{}/{size}", case.problem, case.family);
            // An older record has that time only in the smaller case.
            let apart = || all.iter().find(|it| it.name() == name)?.time(default);
            Some(case.time(default)? / case.time(&at_size(default, size)).or_else(apart)?)
        }
        Figure::BytesPerCell => {
            Some(case.result(default)?.peak_heap_bytes? as f64 / case.cells as f64)
        }
        Figure::OverWc => case.speed_up(WC_PROCESS, SOLVE_PROCESS),
    }
}
