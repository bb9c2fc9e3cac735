//! The rule by which methods are chosen: use the cheap method until it has cost as much as the
//! expensive one would, and then switch.
//!
//! Whichever method turns out to be better, this takes at most twice its time, provided that the
//! price of the expensive one is right. It is the classic answer to "rent skis or buy them?".

use gridbench_grid::Pos;
pub use gridbench_search::OverBudget;

/// An estimated time in nanoseconds: a count of work, multiplied by an entry of
/// [`costs`](super::costs). No clock is read, so every run makes the same choices.
pub type Nanos = u64;

/// A list is cut into this many stretches, and the searches take one pair from each in turn. So the
/// first searches are a fair sample, even if the list is sorted by length.
const STRETCHES: usize = 32;
/// A forecast is trusted once its sample has cost the price divided by this. So the sample adds about
/// 3% to a long list that needs the expensive method.
pub const PRICE_PER_SAMPLE: u64 = 32;
/// A search of a list may always cost this many times `price / pairs` before it is put off. Where
/// searching is the better way, few searches cost that much. On maps of 32 x 32, lists took 7% longer
/// with 2, and about as long with 4 or 5.
const SHARES_PER_SEARCH: u64 = 3;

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
    /// One long search can cost a good part of the price, so `search` is passed a limit, at which
    /// it may give up. That pair is put off until the end, and is then searched without a limit.
    ///
    /// `search` returns its outcome, and how much longer it took than the expensive method would
    /// take per pair. Working out a price takes time too, so the budget may start with a lower
    /// bound. `price` is called for a better estimate whenever the current one appears to be reached.
    #[inline]
    pub fn search_list<T: Clone + Default>(
        &mut self,
        pairs: &[(Pos, Pos)],
        mut price: impl FnMut() -> Nanos,
        mut search: impl FnMut(Pos, Pos, Budget) -> (Result<T, OverBudget>, Nanos),
    ) -> Option<Vec<T>> {
        let (mut answers, mut put_off) = (vec![T::default(); pairs.len()], Vec::new());
        let mut sample = Sample::new(pairs.len() as u64, self.price);
        let stretch = pairs.len().div_ceil(STRETCHES);
        let mut order = (0..stretch).flat_map(|offset| (offset..pairs.len()).step_by(stretch));
        while sample.unanswered > 0 {
            if self.should_switch(sample) {
                self.price = price();
                sample.limit = search_limit(self.price, pairs.len() as u64);
                if self.should_switch(sample) {
                    return None;
                }
            }
            let (place, limit) = match order.next() {
                // A short list gets no limits: repeating a search would cost more than it saves.
                Some(place) if stretch > 1 => (place, Budget::new(sample.limit)),
                place => (place.or_else(|| put_off.pop())?, Budget::UNLIMITED),
            };
            let (outcome, cost) = search(pairs[place].0, pairs[place].1, limit);
            sample.add(cost, outcome.is_ok());
            self.spend(cost);
            match outcome {
                Ok(answer) => answers[place] = answer,
                Err(OverBudget) => put_off.push(place),
            }
        }
        Some(answers)
    }

    #[inline]
    fn should_switch(self, sample: Sample) -> bool {
        let Sample { searches, total, largest, unanswered, limit } = sample;
        if self.is_spent() {
            // Near the end of the list, finishing it may still be cheaper than switching. To be safe,
            // assume that each remaining search is as expensive as the worst so far.
            return searches == 0 || largest.saturating_mul(unanswered) > self.price;
        }
        // One search adds at most `limit`, so a sample of one is never trusted.
        let is_trusted = total > limit.max(self.price / PRICE_PER_SAMPLE);
        // Switch if the mean cost times the unanswered pairs exceeds the price.
        is_trusted && total.saturating_mul(unanswered) > self.price.saturating_mul(searches)
    }
}

/// Returns what one search of a list may cost before it is put off: half of what the sample may
/// cost, or more if the list has few `pairs`.
#[inline]
fn search_limit(price: Nanos, pairs: u64) -> Nanos {
    let share = price / pairs.max(1);
    (price / (2 * PRICE_PER_SAMPLE)).max(share.saturating_mul(SHARES_PER_SEARCH))
}

/// The costs of the searches that a list has had so far.
#[derive(Clone, Copy)]
struct Sample {
    searches: u64,
    unanswered: u64,
    /// What one search may cost.
    limit: Nanos,
    /// No search adds more than `limit` to this. So one unreachable goal in a list of short moves
    /// does not decide for all of them.
    total: Nanos,
    largest: Nanos,
}

impl Sample {
    #[inline]
    fn new(pairs: u64, price: Nanos) -> Self {
        Self {
            searches: 0,
            unanswered: pairs,
            limit: search_limit(price, pairs),
            total: 0,
            largest: 0,
        }
    }

    #[inline]
    fn add(&mut self, cost: Nanos, is_answered: bool) {
        self.searches += 1;
        self.unanswered -= u64::from(is_answered);
        self.total += cost.min(self.limit);
        self.largest = self.largest.max(cost);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PRICE: Nanos = 100_000;

    /// Returns what the searches of a list with these `costs` have spent, and whether they answered
    /// all of it.
    fn spent(costs: &[Nanos]) -> (Nanos, bool) {
        let pairs: Vec<_> =
            (0..costs.len() as u32).map(|row| (Pos::new(row, 0), Pos::new(0, 0))).collect();
        let search = |from: Pos, _, limit: Budget| match costs[from.row as usize] {
            cost if cost > limit.price => (Err(OverBudget), limit.price),
            cost => (Ok(from.row), cost),
        };
        let mut budget = Budget::new(PRICE);
        let answers = budget.search_list(&pairs, || PRICE, search);
        let is_complete = answers.is_some();
        assert!(answers.is_none_or(|rows| rows.into_iter().eq(0..costs.len() as u32)));
        (budget.spent, is_complete)
    }

    #[test]
    fn a_list_that_costs_less_than_the_price_is_searched() {
        for length in [0, 1, 31, 32, 33, 999] {
            assert_eq!(spent(&vec![100; length]), (100 * length as Nanos, true));
        }
    }

    #[test]
    fn a_price_that_is_too_low_is_estimated_again_before_switching() {
        let pairs = [(Pos::new(0, 0), Pos::new(0, 0)); 999];
        let answers = Budget::new(1).search_list(&pairs, || PRICE, |_, _, _| (Ok(7), 100));
        assert_eq!(answers, Some(vec![7; 999]));
    }

    #[test]
    fn an_expensive_list_stops_after_its_sample() {
        assert_eq!(spent(&[1000; 1000]), (4000, false));
    }

    #[test]
    fn long_searches_do_not_make_the_sample_expensive() {
        let (spent, is_complete) = spent(&[PRICE / 2; 1000]);
        assert!(spent < PRICE / 20 && !is_complete);
    }

    #[test]
    fn a_sorted_list_is_sampled_throughout() {
        assert_eq!(spent(&[[0; 5000], [1000; 5000]].concat()), (4000, false));
    }

    #[test]
    fn one_expensive_search_does_not_decide_and_is_still_answered() {
        let mut costs = [1; 10_000];
        costs[0] = PRICE / 2;
        assert_eq!(spent(&costs), (9999 + PRICE / 64 + PRICE / 2, true));
    }

    #[test]
    fn the_last_few_pairs_are_searched_even_if_the_budget_is_spent() {
        assert_eq!(spent(&[1020; 100]), (102_000, true));
    }

    #[test]
    fn a_misleading_sample_costs_little_more_than_the_price() {
        // The last pair of each stretch is expensive, and those are searched last.
        let costs: Vec<_> =
            (1..=3200).map(|at| if at % 100 == 0 { PRICE / 4 } else { 0 }).collect();
        // All 32 are put off at their limit, and then three of them use up the budget.
        assert_eq!(spent(&costs), (32 * (PRICE / 64) + 3 * (PRICE / 4), false));
    }
}
