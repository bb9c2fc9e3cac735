//! The built-in cross-check passes for every problem, and fails when a variant is wrong.

use gridbench_definition::suite::{TestInput, TestSet, every_map, families};
use gridbench_definition::{AnyAnswer, AnyProblem};
use gridbench_generators::{Family, Rng};
use gridbench_problems::{Answer, Problem, SimdLevel, Size, Treasure, Variant, all, named};
use gridbench_stress::cross_check::{Checker, Tallies};
use gridbench_stress::outcome::{Fault, Outcome};

/// One slot of a set in so many is sampled, and fewer of a set that would still give over [`MOST_SAMPLED`].
const SAMPLED_ONE_IN: usize = 8;
const MOST_SAMPLED: usize = 4000;

#[test]
fn every_problems_variants_agree_on_a_sample() {
    // On the global pool, it would hold up the searches of other tests until their time is over.
    let pool = gridbench_definition::solver_pool();
    for problem in all() {
        for TestSet { name, slots, input } in problem.suite(0) {
            // Drawn and not strided, since a set's slots go through its families in turn.
            let count = slots.div_ceil(SAMPLED_ONE_IN).min(MOST_SAMPLED);
            let sample = Rng::new(0).sample(&mut Vec::from_iter(0..slots), count).to_vec();
            let set = TestSet { name, slots: count, input: Box::new(move |at| input(sample[at])) };
            pool.install(|| check_all(problem, &set));
        }
    }
}

/// Each line of `refused.txt` is a family, and for each problem how many of its recipes cannot be met.
#[test]
#[ignore = "it takes minutes, so `.ci/full` runs it"]
fn every_problems_variants_agree_and_no_input_goes_missing() {
    let mut lines: Vec<_> = families().iter().map(ToString::to_string).collect();
    for problem in all() {
        let refused = Vec::from_iter(problem.suite(0).iter().flat_map(|it| check_all(problem, it)));
        for (line, family) in lines.iter_mut().zip(families()) {
            if let count @ 1.. = refused.iter().filter(|&it| *it == family).count() {
                *line += &format!(" {}={count}", problem.name);
            }
        }
    }
    lines.retain(|line| !include_str!("refused.txt").lines().any(|it| it == line));
    assert!(lines.is_empty(), "if they are right, put these in refused.txt:\n{}", lines.join("\n"));
}

/// Requires that all variants agree on `set`. Gives the family of each recipe that had no input.
fn check_all(problem: &'static AnyProblem, set: &TestSet) -> Vec<Family> {
    let (name, tallies) =
        (format!("{}, {}", problem.name, set.name), Checker::new(problem).check_set(set, &|| ()));
    let wrong = tallies.variants.iter().filter(|it| it.failed > 0);
    let wrong: Vec<_> = wrong.map(|it| (it.variant.name, &it.first_miss)).collect();
    assert!(wrong.is_empty(), "{name}: {wrong:?}");
    let agreed = tallies.variants[problem.variants.len() - 1].agreed as usize;
    assert_eq!(agreed + tallies.refused.len(), set.slots, "{name}");
    assert!(agreed > set.slots / 2, "{name}");
    tallies.refused
}

/// Checks `planted` on every map of 1 x 11.
fn check_planted(planted: Variant<Treasure>) -> Tallies {
    let problem = crate::with_planted(planted.cost(|_| 0));
    let maps = every_map(problem, "", [Size::of(1, 11)], Treasure::new);
    Checker::new(problem).check_set(&maps, &|| ())
}

fn capped(input: &Treasure, _: SimdLevel) -> Answer {
    Answer::Value(input.solve().to_i64().min(9) as u64)
}

#[test]
fn a_planted_wrong_variant_is_caught() {
    let tallies = check_planted(Variant::new("planted", "", capped).vectorized());
    assert!(!tallies.passed());
    let miss = tallies.variants[1].first_miss.as_ref().unwrap();
    let right = miss.failure.input.typed::<Treasure>().solve().to_i64();
    assert_eq!(miss.failure.run.outcome, Outcome::Printed(AnyAnswer::Number(9)));
    assert_eq!(
        (miss.failure.expected.as_ref().unwrap().sum(), miss.depends_on_level),
        (right, false)
    );
}

#[test]
fn a_variant_that_is_checked_alone_never_judges_itself() {
    let mut definition = gridbench_problems::definitions().into_iter();
    let problem = Box::leak(Box::new(definition.find(|it| it.name == "treasure").unwrap()));
    let planted = Box::leak(Box::new(Variant::new("planted", "", capped).cost(|_| 0)));
    problem.variants[0] = gridbench_definition::AnyVariant::of(planted);
    let problem = &*problem;
    let checker = Checker { variants: vec![problem.oracle()], ..Checker::new(problem) };
    let (mut tallies, input) =
        (checker.no_tallies(), problem.read(&b"1 11\nLLLLLLLLLLL"[..]).unwrap());
    checker.check(&TestInput { origin: String::new(), input, answer: None }, &mut tallies);
    assert_eq!((tallies.variants.len(), tallies.passed()), (1, false));
}

#[test]
fn an_inexact_miss_is_reported_and_passes() {
    let tallies = check_planted(Variant::new("planted", "", capped).inexact());
    assert!(tallies.passed() && tallies.variants[1].missed > 0);
}

#[test]
fn a_panic_is_a_miss_with_its_message() {
    let solve = |input: &Treasure, _| match input.grid().open_count() {
        11 => panic!("all land"),
        _ => input.solve(),
    };
    let tallies = check_planted(Variant::new("planted", "", solve).inexact());
    assert!(!tallies.passed(), "even in an inexact variant");
    let failure = &tallies.variants[1].first_miss.as_ref().unwrap().failure;
    assert!(failure.fault == Fault::Crash && failure.run.stderr.ends_with("all land"));
}

#[test]
fn a_fault_at_one_simd_level_is_caught() {
    let solve = |input: &Treasure, level: SimdLevel| match level.name() {
        "portable" => capped(input, level),
        _ => input.solve(),
    };
    let tallies = check_planted(Variant::new("planted", "", solve).vectorized());
    let miss = tallies.variants[1].first_miss.as_ref().unwrap();
    let has_others = SimdLevel::available().count() > 1;
    assert_eq!((miss.level.name(), miss.depends_on_level), ("portable", has_others));
}

#[test]
fn a_known_answer_outranks_variants_that_agree() {
    let checker = Checker::new(named("bucket").unwrap());
    let (mut tallies, input) = (checker.no_tallies(), checker.problem.read(&b"B.L"[..]).unwrap());
    let answer = Some(AnyAnswer::Number(2));
    checker.check(&TestInput { origin: String::new(), input, answer }, &mut tallies);
    assert!(tallies.variants.iter().all(|tally| tally.missed == 1));
}

#[test]
fn bounded_is_stopped_on_a_loop_that_its_estimate_misjudges() {
    use std::time::Duration;

    use gridbench_definition::Attempt;
    use gridbench_generators::Recipe;

    let (problem, level) = (named("treasure").unwrap(), SimdLevel::best());
    let bounded = problem.variant("bounded").unwrap();
    let on = |family: &str| {
        let recipe = Recipe::default().family(family.parse().unwrap()).size("500".parse().unwrap());
        problem.generate(&recipe).unwrap()
    };
    let stopped = bounded.attempt_if_quick(Duration::from_millis(1), &on("folded"), level);
    assert!(matches!(stopped, Attempt::Overran(_)));
    assert!(matches!(
        bounded.attempt(&on("open"), level),
        Attempt::Answered(AnyAnswer::Number(998), _)
    ));
}
