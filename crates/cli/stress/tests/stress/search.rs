//! Searching and shrinking, against solvers with mistakes that are not among the known ones.

use std::time::Duration;

use gridbench_definition::{AnyVariant, Scope};
use gridbench_problems::{Answer, Bucket, Problem, SimdLevel, Taxi, Treasure, Variant, named};
use gridbench_stress::failure::Failure;
use gridbench_stress::outcome::Fault;
use gridbench_stress::search::{Search, SearchError, SearchResult};
use gridbench_stress::tester::Solution;

/// A variant, and the search that tests it.
struct Trial {
    variant: &'static AnyVariant,
    problem: &'static gridbench_definition::AnyProblem,
    search: Search,
}

impl Trial {
    /// For searches that end by finding a failure.
    fn new(problem: &'static gridbench_definition::AnyProblem, name: &str) -> Self {
        let (scope, time) = (Scope::of(problem), Duration::from_secs(600));
        let search = Search { scope, seed: 0, time, shrink_time: None };
        Self { variant: problem.variant(name).unwrap(), problem, search }
    }

    fn of<P: Problem>(solve: fn(&P, SimdLevel) -> Answer) -> Self {
        Self::new(crate::with_planted(Variant::new("wrong", "", solve).cost(|_| 0)), "wrong")
    }

    fn within(mut self, family: Option<&str>, size: Option<&str>) -> Self {
        self.search.scope.family = family.map(|it| it.parse().unwrap());
        self.search.scope.size = size.map(|it| it.parse().unwrap());
        self
    }

    fn for_at_most(mut self, milliseconds: u64) -> Self {
        self.search.time = Duration::from_millis(milliseconds);
        self
    }

    fn run(&self) -> Result<SearchResult, SearchError> {
        self.search.run(self.problem, Solution::Variant(self.variant, SimdLevel::best()), &|_| {})
    }

    fn failure<P: Problem>(&self) -> (P, Failure) {
        let failure = self.run().unwrap().finding.expect("a failure").failure;
        (failure.input.typed::<P>().clone(), failure)
    }
}

/// Right unless `is_wrong`. It panics on an input that the judge would not send.
fn wrong_if(input: &impl Problem, is_wrong: bool) -> Answer {
    assert!(input.suits_judge());
    if is_wrong { Answer::Value(u32::MAX.into()) } else { input.solve() }
}

#[test]
fn the_inexact_pruning_is_refuted() {
    let (pruned, naive) =
        (Treasure::variant("pruned").unwrap(), Treasure::variant("naive").unwrap());
    for seed in 1..=3 {
        let mut trial = Trial::new(named("treasure").unwrap(), "pruned");
        (trial.search.seed, trial.search.shrink_time) = (seed, Some(Duration::from_millis(200)));
        let (input, failure) = trial.failure::<Treasure>();
        let expected = Answer::Value(failure.expected.unwrap().sum() as u64);
        assert!(input.grid().size().cells() <= 100);
        assert_eq!(naive.solve(&input), Some(expected));
        assert_ne!(pruned.solve(&input), Some(expected));
    }
}

#[test]
fn a_taxi_failure_is_shrunk_to_what_it_needs() {
    let trial = Trial::of(|it: &Taxi, _| wrong_if(it, it.passengers().len() >= 3));
    let (input, _) = trial.within(Some("maze"), None).failure::<Taxi>();
    assert_eq!((input.grid().open_count(), input.passengers().len()), (4, 3), "{input}");
    assert!(input.fuel() <= 20, "{input}");
}

#[test]
fn a_treasure_failure_keeps_two_land_cells_that_touch() {
    let trial = Trial::of(|it: &Treasure, _| wrong_if(it, it.grid().size().cols() >= 23));
    let (input, _) = trial.failure::<Treasure>();
    assert_eq!((input.grid().size().to_string().as_str(), input.grid().open_count()), ("1x23", 2));
}

#[test]
fn a_farm_stays_as_the_judge_has_it() {
    let trial = Trial::of(|it: &Bucket, _| wrong_if(it, it.barn().row > it.lake().row + 6));
    let (input, Failure { fault, .. }) = trial.failure::<Bucket>();
    assert_eq!((fault, input.barn().row - input.lake().row), (Fault::WrongAnswer, 7));
}

#[test]
fn shrinking_keeps_the_kind_of_failure() {
    // The open family shows only the crash, and any water turns that into a wrong answer.
    let trial = Trial::of(|it: &Treasure, _| {
        assert!(it.grid().open_count() < it.grid().size().cells() || it.grid().size().cells() < 6);
        wrong_if(it, it.grid().open_count() < it.grid().size().cells())
    });
    let (input, Failure { fault, .. }) = trial.within(Some("open"), None).failure::<Treasure>();
    assert_eq!((fault, input.grid().size().cells()), (Fault::Crash, input.grid().open_count()));
}

#[test]
fn larger_maps_are_sent_only_when_asked_for() {
    let trial = || {
        Trial::of(
            |it: &Taxi, _| {
                if it.suits_judge() { it.solve() } else { Answer::Value(u32::MAX.into()) }
            },
        )
    };
    assert!(trial().for_at_most(100).run().unwrap().finding.is_none());
    let (input, _) = trial().within(None, Some("30")).failure::<Taxi>();
    assert_eq!(input.grid().size().rows(), 21);
}

#[test]
fn a_search_that_tests_nothing_is_no_pass() {
    for (family, size) in [(None, Some("1")), (Some("noise:land=0"), None)] {
        let trial = Trial::new(named("treasure").unwrap(), "tuned").within(family, size);
        assert!(matches!(trial.run(), Err(SearchError::NoInput(_))));
    }
    let endless = Variant::new("endless", "", |it: &Bucket, _| it.solve()).cost(|_| u64::MAX);
    let trial = Trial::new(crate::with_planted(endless), "endless").for_at_most(50);
    assert!(matches!(trial.run(), Err(SearchError::NothingTried(_))));
}

/// The variant is slow by sleeping, on a long path, so that no noise can mislead the search.
#[test]
fn the_slow_search_climbs_past_every_family_and_reports_a_wrong_answer() {
    use gridbench_stress::slow::{SlowResult, SlowSearch};

    let search = |trial: Trial, milliseconds| {
        let Trial { problem, variant, search: Search { scope, .. } } =
            trial.within(Some("open"), Some("6"));
        let (solution, time) =
            (Solution::Variant(variant, SimdLevel::best()), Duration::from_millis(milliseconds));
        SlowSearch { problem, scope, solution, against: None, seed: 0, time }.run(&|| ()).unwrap()
    };
    let sleeps = Trial::of(|it: &Treasure, _| {
        let is_long = it.solve().to_i64() > 10;
        std::thread::sleep(Duration::from_millis(if is_long { 50 } else { 0 }));
        it.solve()
    });
    let SlowResult::Found { slowest, .. } = search(sleeps, 1500) else { panic!("it is right") };
    assert!(slowest.input.typed::<Treasure>().solve().to_i64() > 10, "the open map has 10");
    let wrong = Trial::of(|it: &Treasure, _| wrong_if(it, true));
    assert!(matches!(search(wrong, 20), SlowResult::Failed(_)));
}
