//! One variant's speed-up over another, on the cases that both ran.

use gridbench_measure::statistics::Ratios;
use gridbench_measure::{CaseResults, Kind};

pub(super) struct SpeedUp<'a> {
    pub(super) ratios: Ratios,
    pub(super) worst: &'a CaseResults,
    /// On how many cases both ran.
    pub(super) cases: usize,
}

impl<'a> SpeedUp<'a> {
    /// The summary of `ratio` over those of `cases` that have one, unless none has.
    pub(super) fn of(
        cases: impl IntoIterator<Item = &'a CaseResults>,
        ratio: impl Fn(&CaseResults) -> Option<f64>,
    ) -> Option<Self> {
        let all: Vec<_> = cases.into_iter().filter_map(|case| Some((case, ratio(case)?))).collect();
        let &(worst, _) = all.iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(Self { ratios: Ratios::of(all.iter().map(|it| it.1))?, worst, cases: all.len() })
    }

    /// The worst case, without its problem.
    pub(super) fn worst_name(&self) -> String {
        format!("{}/{}", self.worst.family, self.worst.size)
    }
}

/// The time of whichever peer is fastest on `case`.
pub(super) fn best_peer_time(case: &CaseResults) -> Option<f64> {
    Some(case.fastest(|it| it.kind == Kind::Peer)?.1)
}
