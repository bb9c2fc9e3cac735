//! The few summaries that every table uses. They assume nothing about the shape of the noise.

/// The pairs of samples that [`paired_ratio`] takes.
pub const PAIRS: usize = 21;

/// The true median lies below the fifth least of 21 samples if at most four fall under it, which
/// has the chance 7,547 / 2^21. Likewise above, so the interval between holds it 99.3% of the time.
const OUTSIDE_INTERVAL: usize = 4;

/// The value that `share` of `values` lie below, between neighbours if need be.
pub fn quantile(values: &[f64], share: f64) -> Option<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let place = sorted.len().checked_sub(1)? as f64 * share;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    Some(below + (above - below) * place.fract())
}

/// Ratios in brief.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratios {
    /// Their geometric mean.
    pub mean: f64,
    /// The least.
    pub least: f64,
    /// The greatest.
    pub greatest: f64,
}

impl Ratios {
    /// The summary of positive `ratios`, unless there are none.
    pub fn of(ratios: impl IntoIterator<Item = f64>) -> Option<Self> {
        let ratios: Vec<_> = ratios.into_iter().collect();
        let (least, greatest) = (quantile(&ratios, 0.0)?, quantile(&ratios, 1.0)?);
        let mean = (ratios.iter().map(|it| it.ln()).sum::<f64>() / ratios.len() as f64).exp();
        Some(Self { mean, least, greatest })
    }
}

/// A median, and an interval that holds the true one 99 times in 100.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The median.
    pub median: f64,
    /// The upper end.
    pub high: f64,
}

/// The second time over the first, from pairs that were each taken back to back.
pub fn paired_ratio(pairs: &[[f64; 2]; PAIRS]) -> Interval {
    let mut ratios = pairs.map(|[first, second]| second / first);
    ratios.sort_by(f64::total_cmp);
    let (low, high) = (ratios[OUTSIDE_INTERVAL], ratios[PAIRS - 1 - OUTSIDE_INTERVAL]);
    Interval { low, median: ratios[PAIRS / 2], high }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_interpolate() {
        assert_eq!(quantile(&[4.0, 1.0, 2.0, 3.0], 0.5), Some(2.5));
        assert_eq!(quantile(&[7.0], 0.25), Some(7.0));
        assert_eq!(quantile(&[], 0.5), None);
    }

    #[test]
    fn the_mean_is_geometric() {
        let ratios = Ratios::of([8.0, 0.5]).unwrap();
        assert!((ratios.mean - 2.0).abs() < 1e-12);
        assert_eq!((ratios.least, ratios.greatest), (0.5, 8.0));
    }

    #[test]
    fn the_interval_is_the_narrowest_that_holds_99_percent() {
        let choose =
            |k: usize| (0..k).fold(1.0, |ways, i| ways * (PAIRS - i) as f64 / (i + 1) as f64);
        let miss = |outside| 2.0 * (0..=outside).map(choose).sum::<f64>() / (1 << PAIRS) as f64;
        assert!(miss(OUTSIDE_INTERVAL) < 0.01 && miss(OUTSIDE_INTERVAL + 1) > 0.01);
    }

    #[test]
    fn drift_and_a_few_spikes_leave_a_paired_ratio_alone() {
        let pairs = std::array::from_fn(|at| {
            let drift = (at + 1) as f64;
            [drift, drift * if at % 6 == 0 { 9.0 } else { 1.5 }]
        });
        assert_eq!(paired_ratio(&pairs), Interval { low: 1.5, median: 1.5, high: 1.5 });
    }
}
