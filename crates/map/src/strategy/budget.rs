//! The rule by which methods are chosen: use the cheap method until it has cost as much as the
//! expensive one would, and then switch.
//!
//! Whichever method turns out to be better, this takes at most twice its time, provided that the
//! price of the expensive one is right. It is the classic answer to "rent skis or buy them?".

use gridbench_grid::Pos;

/// An estimated time in nanoseconds: a count of work, multiplied by an entry of
/// [`costs`](super::costs). No clock is read, so every run makes the same choices.
pub type Nanos = u64;

/// A list is read as this many stretches side by side, so that its first searches are a fair sample
/// even if the list is sorted by length.
const STRETCHES: usize = 32;
/// A forecast is trusted once its sample has cost one part in this many of the price. So the sample
/// adds about 6% to a list that needs the expensive method.
const PRICE_PER_SAMPLE: u64 = 16;

/// What a cheap method may spend before the expensive one takes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// What the expensive method would cost.
    pub price: Nanos,
    /// What the cheap method has cost so far.
    pub spent: Nanos,
}

impl Budget {
    /// The budget of a cheap method that has no alternative.
    pub const UNLIMITED: Self = Self::new(Nanos::MAX);

    /// Returns a budget of `price`, with nothing spent.
    #[inline]
    pub const fn new(price: Nanos) -> Self {
        Self { price, spent: 0 }
    }

    /// Records work that the cheap method has done.
    #[inline]
    pub fn spend(&mut self, cost: Nanos) {
        self.spent = self.spent.saturating_add(cost);
    }

    /// Returns whether it is time to switch to the expensive method.
    #[inline]
    pub fn is_spent(self) -> bool {
        self.spent > self.price
    }

    /// Returns how many more units of work fit in the budget, if each costs `unit_cost`.
    #[inline]
    pub fn affords(self, unit_cost: Nanos) -> u64 {
        self.price.saturating_sub(self.spent) / unit_cost.max(1)
    }

    /// Answers `pairs` by searching, or returns `None` as soon as the expensive method is the
    /// better way to answer them. Four-way and eight-way maps both answer their lists like this.
    ///
    /// A list shows how many questions are still to come, so there is no need to spend the whole
    /// budget: searching also stops once a sample forecasts that the remaining pairs would spend
    /// it.
    ///
    /// `search` returns an answer, and how much longer it took than the expensive method would take
    /// per pair. Working out a price takes time too, so the budget may start with a lower bound.
    /// `price` is called for a better estimate whenever the current one appears to be reached.
    #[inline]
    pub fn search_list<T: Clone + Default>(
        &mut self,
        pairs: &[(Pos, Pos)],
        mut price: impl FnMut() -> Nanos,
        mut search: impl FnMut(Pos, Pos) -> (T, Nanos),
    ) -> Option<Vec<T>> {
        let mut answers = vec![T::default(); pairs.len()];
        let mut sample = Sample { searches: 0, total: 0, largest: 0 };
        let stretch = pairs.len().div_ceil(STRETCHES);
        let mut starts: [usize; STRETCHES] = std::array::from_fn(|number| number * stretch);
        let starts = &mut starts[..pairs.len().div_ceil(stretch.max(1))];
        if stretch > 1 {
            // One long search can cost a good part of the price. Short ones are often enough to show
            // that the list needs the expensive method, so they go first.
            starts.sort_unstable_by_key(|&start| (pairs[start].0.manhattan(pairs[start].1), start));
        }
        for offset in 0..stretch {
            for place in
                starts.iter().map(|start| start + offset).filter(|&place| place < pairs.len())
            {
                let remaining = pairs.len() as u64 - sample.searches;
                if self.should_switch(sample, remaining) {
                    self.price = price();
                    if self.should_switch(sample, remaining) {
                        return None;
                    }
                }
                let (from, to) = pairs[place];
                let (answer, cost) = search(from, to);
                answers[place] = answer;
                sample.add(cost);
                self.spend(cost);
            }
        }
        Some(answers)
    }

    #[inline]
    fn should_switch(self, sample: Sample, remaining: u64) -> bool {
        if self.is_spent() {
            // The last few pairs are still searched, if even at the worst cost so far they are cheaper.
            return sample.searches == 0 || sample.largest.saturating_mul(remaining) > self.price;
        }
        sample.total > self.price / PRICE_PER_SAMPLE && sample.forecast(remaining) > self.price
    }
}

/// The costs of the searches that a list has had so far.
#[derive(Clone, Copy)]
struct Sample {
    searches: u64,
    total: Nanos,
    largest: Nanos,
}

impl Sample {
    #[inline]
    fn add(&mut self, cost: Nanos) {
        self.searches += 1;
        self.total += cost;
        self.largest = self.largest.max(cost);
    }

    /// Returns the likely cost of `remaining` more searches. It ignores the most expensive search
    /// so far, so that one unreachable goal in a list of short moves does not decide for all of
    /// them.
    #[inline]
    fn forecast(self, remaining: u64) -> Nanos {
        (self.total - self.largest).saturating_mul(remaining) / (self.searches.max(2) - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PRICE: Nanos = 100_000;

    /// Returns the searches made for a list with these `costs`, and whether they answered all of
    /// it.
    fn searches(costs: &[Nanos]) -> (usize, bool) {
        let pairs: Vec<_> =
            (0..costs.len() as u32).map(|row| (Pos::new(row, 0), Pos::new(0, 0))).collect();
        let mut count = 0;
        let search = |from: Pos, _| {
            count += 1;
            (from.row, costs[from.row as usize])
        };
        let answers = Budget::new(1).search_list(&pairs, || PRICE, search);
        let is_complete = answers.is_some();
        assert!(answers.is_none_or(|rows| rows.into_iter().eq(0..costs.len() as u32)));
        (count, is_complete)
    }

    #[test]
    fn a_list_that_costs_less_than_the_price_is_searched() {
        for length in [0, 1, 31, 32, 33, 999] {
            assert_eq!(searches(&vec![100; length]), (length, true));
        }
    }

    #[test]
    fn an_expensive_list_stops_after_its_sample() {
        assert_eq!(searches(&[1000; 1000]), (7, false));
    }

    #[test]
    fn a_sorted_list_is_sampled_throughout() {
        let (count, is_complete) = searches(&[[0; 5000], [1000; 5000]].concat());
        assert!(count < STRETCHES && !is_complete);
    }

    #[test]
    fn one_expensive_search_does_not_decide() {
        let mut costs = [1; 10_000];
        costs[0] = PRICE / 2;
        assert_eq!(searches(&costs), (costs.len(), true));
    }

    #[test]
    fn the_last_few_pairs_are_searched_even_if_the_budget_is_spent() {
        assert_eq!(searches(&[1020; 100]), (100, true));
    }

    #[test]
    fn a_misleading_sample_costs_no_more_than_the_price() {
        // The last pair of each stretch is expensive, and those are searched last.
        let costs: Vec<_> =
            (1..=3200).map(|at| if at % 100 == 0 { PRICE / 4 } else { 0 }).collect();
        assert_eq!(searches(&costs), (3200 - STRETCHES + 5, false));
    }
}
