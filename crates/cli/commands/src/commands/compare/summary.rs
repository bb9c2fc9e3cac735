//! What several inputs say together: who is fastest in the mean, and how each time grows.

use gridbench_measure::statistics::Ratios;
use gridbench_measure::{Layout, Table, units};
use serde::Serialize;

use super::sweep::Overtaking;

/// The right and exact results on one input, fastest first.
pub struct Times {
    pub family: Option<String>,
    pub cells: usize,
    pub nanoseconds: Vec<(String, f64)>,
}

#[derive(Default, Serialize)]
pub struct Summary {
    summary: Vec<Standing>,
    growth: Vec<Growth>,
    pub overtakings: Vec<Overtaking>,
}

/// One variant's times over the fastest on each input.
#[derive(Serialize)]
struct Standing {
    variant: String,
    inputs: usize,
    wins: usize,
    mean_over_fastest: f64,
    worst_over_fastest: f64,
}

/// The power of the cells that one variant's time follows on one family.
#[derive(Serialize)]
struct Growth {
    family: String,
    variant: String,
    exponent: f64,
    sizes: usize,
}

impl Times {
    fn of(&self, variant: &str) -> Option<f64> {
        self.nanoseconds.iter().find(|(name, _)| name == variant).map(|&(_, time)| time)
    }
}

impl Summary {
    /// It is empty for one input.
    pub fn of(inputs: &[Times]) -> Self {
        let mut variants = Vec::new();
        for (name, _) in inputs.iter().filter(|_| inputs.len() > 1).flat_map(|it| &it.nanoseconds) {
            if !variants.contains(&name) {
                variants.push(name);
            }
        }
        let mut summary: Vec<_> = variants.iter().filter_map(|it| standing(it, inputs)).collect();
        // A variant that missed some inputs is not on equal terms, so it comes after those that did not.
        summary.sort_by(|a, b| {
            b.inputs.cmp(&a.inputs).then(a.mean_over_fastest.total_cmp(&b.mean_over_fastest))
        });
        let families = inputs.chunk_by(|a, b| a.family == b.family);
        let growth =
            families.flat_map(|inputs| summary.iter().filter_map(|it| growth(&it.variant, inputs)));
        Self { growth: growth.collect(), summary, overtakings: Vec::new() }
    }

    pub fn text(&self, layout: Layout) -> String {
        let mut standings = Table::new(1, ["variant", "inputs", "wins", "mean", "worst"]);
        for it in &self.summary {
            // A mean over fewer inputs could not be set beside the others.
            let ratios = [it.mean_over_fastest, it.worst_over_fastest].map(units::ratio);
            let ratios = ratios.into_iter().filter(|_| it.inputs == self.summary[0].inputs);
            standings.row(
                [it.variant.clone(), it.inputs.to_string(), it.wins.to_string()]
                    .into_iter()
                    .chain(ratios),
            );
        }
        let mut growth = Table::new(2, ["family", "variant", "exponent", "sizes"]);
        for Growth { family, variant, exponent, sizes } in &self.growth {
            growth.row([
                family.clone(),
                variant.clone(),
                format!("{exponent:.2}"),
                sizes.to_string(),
            ]);
        }
        let tables = [
            ("Summary: time over the fastest on each input, as a geometric mean", standings),
            ("Growth: time as a power of the cells, where 1 is linear and 2 quadratic", growth),
        ];
        let filled = tables.iter().filter(|(_, table)| !table.is_empty());
        let tables = filled.map(|(title, table)| layout.table(title, table));
        let changes =
            self.overtakings.iter().map(|it| format!("on {}, {}", it.family(), it.sentence()));
        let changes = layout.list("Where the order changes", &Vec::from_iter(changes));
        tables
            .chain([changes])
            .filter(|text| !text.is_empty())
            .map(|text| format!("\n{text}"))
            .collect()
    }
}

fn standing(variant: &str, inputs: &[Times]) -> Option<Standing> {
    let ratios: Vec<_> =
        inputs.iter().filter_map(|it| Some(it.of(variant)? / it.nanoseconds[0].1)).collect();
    let (inputs, wins) = (ratios.len(), ratios.iter().filter(|&&it| it <= 1.0).count());
    let Ratios { mean, greatest, .. } = Ratios::of(ratios)?;
    Some(Standing {
        variant: variant.to_owned(),
        inputs,
        wins,
        mean_over_fastest: mean,
        worst_over_fastest: greatest,
    })
}

/// The slope of the line that fits the logarithms best, by least squares.
fn growth(variant: &str, inputs: &[Times]) -> Option<Growth> {
    let family = inputs[0].family.clone()?;
    let points: Vec<_> = inputs
        .iter()
        .filter_map(|it| Some(((it.cells as f64).ln(), it.of(variant)?.ln())))
        .collect();
    let mean = points.iter().map(|(x, _)| x).sum::<f64>() / points.len() as f64;
    let spread: f64 = points.iter().map(|(x, _)| (x - mean).powi(2)).sum();
    let exponent = points.iter().map(|(x, y)| (x - mean) * y).sum::<f64>() / spread;
    (spread > 1e-9).then(|| Growth {
        family,
        variant: variant.to_owned(),
        exponent,
        // Each size may have several seeds.
        sizes: points.chunk_by(|a, b| a.0 == b.0).count(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exponents_and_standings_follow_the_times() {
        let input = |cells: usize| {
            let mut nanoseconds = vec![("linear".to_owned(), 1000.0 * cells as f64)];
            nanoseconds.extend(
                (cells < 1000).then(|| ("square".to_owned(), 500.0 * (cells * cells) as f64)),
            );
            Times { family: Some("open".to_owned()), cells, nanoseconds }
        };
        let Summary { summary, growth, .. } = Summary::of(&[4, 64, 4096].map(input));
        let standings = summary
            .iter()
            .map(|it| (it.inputs, it.wins, it.mean_over_fastest.round(), it.worst_over_fastest));
        assert_eq!(Vec::from_iter(standings), [(3, 3, 1.0, 1.0), (2, 0, 8.0, 32.0)]);
        assert_eq!(
            Vec::from_iter(growth.iter().map(|it| format!("{:.2}", it.exponent))),
            ["1.00", "2.00"]
        );
        assert!(Summary::of(&[4, 4].map(input)).growth.is_empty());
    }
}
