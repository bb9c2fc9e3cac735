//! A target's figure on one case, and the benchmarks that it is worked out from.

use gridbench_definition::targets::Figure;

use crate::{Benchmark, CaseResults, Kind, Measurement, Selection};

/// A whole `gridbench solve`.
pub const SOLVE_PROCESS: &str = "gridbench-solve";
/// A whole `wc -l`.
pub const WC_PROCESS: &str = "wc-l";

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
        Figure::OverAnyOther if label == default || is_reduced(&label, benchmark.kind) => true,
        Figure::OverAnyOther if benchmark.kind == Kind::Exact && benchmark.threads == 1 => {
            return Selection::IfQuick;
        }
        Figure::OverAnyOther => false,
        Figure::BytesPerCell => label == default,
        Figure::OverWc => label == SOLVE_PROCESS || label == WC_PROCESS,
    };
    if is_needed { Selection::Always } else { Selection::Never }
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

/// The figure on `case`, if it was measured.
pub(crate) fn value(figure: Figure, case: &CaseResults) -> Option<f64> {
    let default = case.default_variant.as_str();
    match figure {
        Figure::SpeedUpOver(other) => case.speed_up(default, other),
        Figure::SpeedUpOverPeers => {
            Some(case.fastest(|it| it.kind == Kind::Peer)?.1 / case.time(default)?)
        }
        Figure::TwoThreads(variant) => case.speed_up(&format!("{variant}@2"), variant),
        Figure::SpeedUp(ours, other) => case.speed_up(ours, other),
        Figure::TimeOver(ours, other) => case.speed_up(other, ours),
        Figure::OverReduced => {
            Some(case.time(default)? / case.fastest(|it| is_reduced(&it.variant, it.kind))?.1)
        }
        Figure::OverAnyOther => {
            let is_other = |other: &Measurement| {
                other.kind == Kind::Exact && other.variant != default
                    || is_reduced(&other.variant, other.kind)
            };
            Some(case.time(default)? / case.fastest(is_other)?.1)
        }
        Figure::BytesPerCell => {
            Some(case.result(default)?.peak_heap_bytes? as f64 / case.cells as f64)
        }
        Figure::OverWc => case.speed_up(WC_PROCESS, SOLVE_PROCESS),
    }
}
