//! Searching and shrinking, against solvers with mistakes that the zoo does not have.

use std::time::Duration;

use gridbench_problems::{Answer, Bucket, Problem, SimdLevel, Taxi, Treasure, Variant};
use gridbench_stress::outcome::Fault;
use gridbench_stress::referee::{Failure, Solution};
use gridbench_stress::search::{Report, Search, SearchError, Verdict};
use gridbench_stress::{Scope, Subject};

/// For searches that end by finding a failure.
fn patient(scope: Scope, seed: u64) -> Search {
    Search { scope, seed, time: Duration::from_secs(600), shrink_time: None }
}

fn run<P: Subject>(search: &Search, variant: &Variant<P>) -> Result<Report<P>, SearchError> {
    search.run(Solution::Variant(variant, SimdLevel::best()), &|_| {})
}

fn failure<P: Subject>(search: &Search, variant: &Variant<P>) -> Failure<P> {
    match run(search, variant).unwrap().verdict {
        Verdict::Failed { failure, .. } => failure,
        _ => panic!("no failure was found"),
    }
}

fn solver<P>(solve: fn(&P, SimdLevel) -> Answer) -> Variant<P> {
    Variant::new("wrong", "", |_| 0, solve)
}

/// Right unless `is_wrong`. It panics on an input that the judge would not send.
fn wrong_if(input: &impl Problem, is_wrong: bool) -> Answer {
    assert!(input.suits_judge());
    if is_wrong { Answer::Value(u32::MAX.into()) } else { input.solve() }
}

fn scope(family: Option<&str>, size: Option<&str>) -> Scope {
    Scope { family: family.map(|it| it.parse().unwrap()), size: size.map(|it| it.parse().unwrap()) }
}

#[test]
fn the_inexact_pruning_is_refuted() {
    let (pruned, naive) =
        (Treasure::variant("pruned").unwrap(), Treasure::variant("naive").unwrap());
    for seed in 1..=3 {
        let search = Search {
            shrink_time: Some(Duration::from_millis(200)),
            ..patient(Scope::default(), seed)
        };
        let Failure { input, expected, .. } = failure(&search, pruned);
        assert!(input.grid().size().cells() <= 100);
        assert_eq!(naive.solve(&input), Some(expected));
        assert_ne!(pruned.solve(&input), Some(expected));
    }
}

#[test]
fn a_taxi_failure_is_shrunk_to_what_it_needs() {
    let variant = solver(|it: &Taxi, _| wrong_if(it, it.passengers().len() >= 3));
    let input = failure(&patient(scope(Some("maze"), None), 0), &variant).input;
    assert_eq!((input.grid().open_count(), input.passengers().len()), (4, 3), "{input}");
    assert!(input.fuel() <= 20, "{input}");
}

#[test]
fn a_treasure_failure_keeps_two_land_cells_that_touch() {
    let variant = solver(|it: &Treasure, _| wrong_if(it, it.grid().size().cols() >= 23));
    let input = failure(&patient(Scope::default(), 0), &variant).input;
    assert_eq!((input.grid().size().to_string().as_str(), input.grid().open_count()), ("1x23", 2));
}

#[test]
fn a_farm_stays_as_the_judge_has_it() {
    let variant = solver(|it: &Bucket, _| wrong_if(it, it.barn().row > it.lake().row + 6));
    let Failure { input, fault, .. } = failure(&patient(Scope::default(), 0), &variant);
    assert_eq!((fault, input.barn().row - input.lake().row), (Fault::WrongAnswer, 7));
}

#[test]
fn shrinking_keeps_the_kind_of_failure() {
    // The open family shows only the crash, and any water turns that into a wrong answer.
    let variant = solver(|it: &Treasure, _| {
        assert!(it.grid().open_count() < it.grid().size().cells() || it.grid().size().cells() < 6);
        wrong_if(it, it.grid().open_count() < it.grid().size().cells())
    });
    let Failure { input, fault, .. } = failure(&patient(scope(Some("open"), None), 0), &variant);
    assert_eq!((fault, input.grid().size().cells()), (Fault::Crash, input.grid().open_count()));
}

#[test]
fn larger_maps_are_sent_only_when_asked_for() {
    let variant =
        solver(
            |it: &Taxi, _| {
                if it.suits_judge() { it.solve() } else { Answer::Value(u32::MAX.into()) }
            },
        );
    let brief = Search { time: Duration::from_secs(1), ..patient(Scope::default(), 0) };
    assert!(!matches!(run(&brief, &variant).unwrap().verdict, Verdict::Failed { .. }));
    let input = failure(&patient(scope(None, Some("30")), 0), &variant).input;
    assert_eq!(input.grid().size().rows(), 21);
}

#[test]
fn a_search_that_tests_nothing_is_no_pass() {
    let tuned = Treasure::variant("tuned").unwrap();
    for scope in [scope(None, Some("1")), scope(Some("noise:land=0"), None)] {
        assert!(matches!(run(&patient(scope, 0), tuned), Err(SearchError::NoInput(_))));
    }
    let endless = Variant::new("endless", "", |_| u64::MAX, |it: &Bucket, _| it.solve());
    let brief = Search { time: Duration::from_millis(50), ..patient(Scope::default(), 0) };
    assert!(matches!(run(&brief, &endless), Err(SearchError::NothingTried(_))));
}
