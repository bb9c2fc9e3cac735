//! The built-in cross-check passes, and fails when a variant is wrong.

use gridbench_problems::{Answer, Bucket, Problem, SimdLevel, Taxi, Treasure, Variant};
use gridbench_stress::cross_check::{Case, Checker, Report, Suite};

fn check_everything<P: Suite>() {
    let checker = Checker::<P>::default();
    for batch in P::batches(0) {
        let report = checker.check_batch(&batch, || ());
        let wrong = report.0.iter().find(|tally| tally.is_exact && tally.missed > 0);
        assert!(report.passed(), "{}: {wrong:?}", batch.name);
        let tuned = report.0.last().unwrap();
        assert!(tuned.agreed as usize > batch.slots / 2, "{}: {tuned:?}", batch.name);
    }
}

#[test]
fn treasure_variants_agree() {
    check_everything::<Treasure>();
}

#[test]
fn taxi_variants_agree() {
    check_everything::<Taxi>();
}

#[test]
fn bucket_variants_agree() {
    check_everything::<Bucket>();
}

/// Checks `planted` against `naive` on every map up to 4 x 4.
fn check_planted(planted: Variant<Treasure>) -> Report<Treasure> {
    let oracle =
        Variant::new("naive", "", |_| 0, |input, _| Treasure::VARIANTS[0].solve(input).unwrap());
    let variants = [oracle, planted];
    let checker = Checker { variants: &variants, ..Checker::default() };
    checker.check_batch(&Treasure::batches(0)[0], || ())
}

fn capped(input: &Treasure, _: SimdLevel) -> Answer {
    Answer::Value(input.solve().to_i64().min(9) as u64)
}

#[test]
fn a_planted_wrong_variant_is_caught() {
    let report = check_planted(Variant::new("planted", "", |_| 0, capped));
    assert!(!report.passed());
    let miss = report.0[1].first_miss.as_ref().unwrap();
    assert_eq!((miss.answer, miss.expected), (Answer::Value(9), miss.input.solve()));
}

#[test]
fn an_inexact_miss_is_reported_and_passes() {
    let report = check_planted(Variant::new("planted", "", |_| 0, capped).inexact());
    assert!(report.passed() && report.0[1].missed > 0);
}

#[test]
fn a_fault_at_one_simd_level_is_caught() {
    let solve = |input: &Treasure, level: SimdLevel| match level.name() {
        "portable" => capped(input, level),
        _ => input.solve(),
    };
    let report = check_planted(Variant::new("planted", "", |_| 0, solve).vectorized());
    assert_eq!(report.0[1].first_miss.as_ref().unwrap().level.name(), "portable");
}

#[test]
fn a_known_answer_outranks_variants_that_agree() {
    let checker = Checker::<Bucket>::default();
    let mut report = checker.empty_report();
    let case = Case {
        origin: String::new(),
        input: "B.L".parse().unwrap(),
        answer: Some(Answer::Value(2)),
    };
    checker.check(&case, &mut report);
    assert!(report.0.iter().all(|tally| tally.missed == 1));
}
