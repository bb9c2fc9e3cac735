//! The few summaries that every table uses. They assume nothing about the shape of the noise.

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

impl Interval {
    /// The median of `values` with its interval, if there are at least 8.
    pub fn of_median(values: &[f64]) -> Option<Self> {
        let (mut sorted, outside) = (values.to_vec(), Self::values_outside(values.len())?);
        sorted.sort_by(f64::total_cmp);
        let (low, high) = (sorted[outside], sorted[values.len() - 1 - outside]);
        Some(Self { low, median: quantile(values, 0.5)?, high })
    }

    /// How many of `count` values the interval leaves out at each end.
    ///
    /// Each value lies below the true median by the toss of a coin. So the interval misses it as
    /// often as at most that many of `count` coins show heads, or at most that many show tails.
    pub fn values_outside(count: usize) -> Option<usize> {
        let (mut chance, mut miss) = (0.5_f64.powi(count as i32), 0.0);
        let holds = |&outside: &usize| {
            miss += 2.0 * chance;
            chance *= (count - outside) as f64 / (outside + 1) as f64;
            miss <= 0.01
        };
        (0..count).take_while(holds).last()
    }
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
        // Of 21 coins, at most four show heads in 7,547 of 2^21 throws, and at most five in 27,896.
        assert_eq!(
            [7, 8, 11, 12, 21].map(Interval::values_outside),
            [None, Some(0), Some(0), Some(1), Some(4)]
        );
    }

    #[test]
    fn a_few_spikes_leave_the_interval_alone() {
        let values: Vec<_> = (0..21).map(|at| if at % 6 == 0 { 9.0 } else { 1.5 }).collect();
        assert_eq!(
            Interval::of_median(&values),
            Some(Interval { low: 1.5, median: 1.5, high: 1.5 })
        );
    }
}
