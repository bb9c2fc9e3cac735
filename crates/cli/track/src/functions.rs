//! Which functions a change in the counts comes from.

use std::collections::BTreeMap;

use crate::Error;
use crate::callgrind::{Dump, Symbols};
use crate::diff::{Change, FunctionChange, Trend, by_variant, variant_of};
use crate::probe::Probe;

/// For each variant.
const MOST_FUNCTIONS: usize = 5;
/// Less would be printed as 0.0%.
const LEAST_SHARE: f64 = 0.0005;

/// The profiles that the two sides of a diff left.
pub(crate) struct FunctionChanges<'a> {
    sides: [&'a Probe; 2],
    symbols: Symbols,
}

impl<'a> FunctionChanges<'a> {
    pub(crate) fn between(base: &'a Probe, head: &'a Probe) -> Self {
        Self { sides: [base, head], symbols: Symbols::default() }
    }

    /// For each variant of `changes` whose instructions moved, the functions that moved most. Those
    /// that went the same way as the whole are first.
    pub(crate) fn behind<'c>(
        &mut self,
        changes: impl Iterator<Item = &'c Change>,
    ) -> Result<Vec<FunctionChange>, Error> {
        let mut all = Vec::new();
        let moved = changes.filter(|it| it.is_counted && it.instruction_trend() != Trend::Flat);
        for changes in by_variant(moved) {
            let variant = variant_of(&changes[0].id);
            let mut shares = BTreeMap::<String, f64>::new();
            for change in &changes {
                let [old, new] =
                    [0, 1].map(|at| Dump::read(&self.sides[at].profile(change.ids()[at])));
                let (old, new) = (old?, new?);
                // As shares, so that a small case has the same say as a large one.
                let weight = 1.0 / (old.total().instructions as f64 * changes.len() as f64);
                for (dump, weight) in [(old, -weight), (new, weight)] {
                    for (function, cost) in self.symbols.break_down(&dump).functions {
                        *shares.entry(function).or_default() += cost.instructions as f64 * weight;
                    }
                }
            }
            let mut shares: Vec<_> = shares.into_iter().collect();
            shares.retain(|(_, share)| share.abs() >= LEAST_SHARE);
            shares.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
            shares.truncate(MOST_FUNCTIONS);
            let way = shares.iter().map(|(_, share)| share).sum::<f64>().signum();
            shares.sort_by(|a, b| (way * b.1).total_cmp(&(way * a.1)));
            let change =
                |(function, share)| FunctionChange { variant: variant.clone(), function, share };
            all.extend(shares.into_iter().map(change));
        }
        Ok(all)
    }
}
