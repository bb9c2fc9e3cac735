//! The strong inputs against the known mistakes.

use gridbench_definition::Scope;
use gridbench_problems::{all, named};
use gridbench_stress::graded::graded_pack;
use gridbench_stress::inputs::{pack, pack_within};

#[test]
fn every_problems_pack_shows_every_known_mistake() {
    for problem in all() {
        // A witness that goes last takes seconds to find.
        let is_slow = problem.stress.mistakes().iter().any(|it| it.goes_last);
        for seed in 0..if is_slow { 1 } else { 2 } {
            let pack = pack(problem, seed);
            assert!((1..100).contains(&pack.len()), "file names have two digits");
            for (name, input) in &pack {
                assert!(input.suits_judge(), "{name}:\n{input}");
            }
            for (place, mistake) in problem.stress.mistakes().iter().enumerate() {
                let shows = pack.iter().filter(|(_, it)| problem.stress.shows(place, it)).count();
                // A solver that is always wrong has more than its one mistake.
                assert!((1..pack.len()).contains(&shows), "{}, seed {seed}", mistake.name);
            }
        }
    }
}

#[test]
fn the_seed_alone_decides_it() {
    let taxi = named("taxi").unwrap();
    assert_eq!(pack(taxi, 7), pack(taxi, 7));
    assert_ne!(pack(taxi, 7), pack(taxi, 8));
}

#[test]
fn each_judges_pack_keeps_its_promises_and_shows_the_mistakes_that_matter() {
    for problem in all() {
        for judge in problem.judges {
            let Some(guarantee) = &judge.guarantee else { continue };
            let scope = Scope::on(problem, Some(judge));
            let pack = Vec::from_iter(pack_within(problem, &scope, 0));
            for (name, input) in &pack {
                let side = input.size().rows().max(input.size().cols());
                let is_kept =
                    judge.side.is_none_or(|most| side <= most) && (guarantee.holds)(input);
                assert!(is_kept && input.is_within(&scope), "{name}:\n{input}");
                assert_eq!(&problem.read(judge.text(input).as_bytes()).unwrap(), input);
            }
            let mistakes = problem.stress.mistakes().into_iter().enumerate();
            for (place, mistake) in mistakes.filter(|(_, it)| !it.needs_large) {
                let shows = pack.iter().any(|(_, input)| problem.stress.shows(place, input));
                let is_harmless = guarantee.harmless_mistakes.contains(&mistake.name);
                assert_ne!(shows, is_harmless, "{}", mistake.name);
            }
        }
    }
}

#[test]
fn a_graded_pack_has_that_many_different_inputs_and_shows_every_mistake() {
    for (name, count) in [("taxi", 25), ("taxi", 1), ("bucket", 120), ("terrain", 12)] {
        let problem = named(name).unwrap();
        let inputs =
            Vec::from_iter(graded_pack(problem, 0, count).into_iter().map(|(_, input)| input));
        let texts =
            std::collections::HashSet::<_>::from_iter(inputs.iter().map(ToString::to_string));
        assert_eq!((inputs.len(), texts.len()), (count, count), "{name}");
        assert!(inputs.iter().all(|input| input.suits_judge()), "{name}");
        assert!(inputs.is_sorted_by_key(|input| input.size().cells()), "{name}");
        assert_eq!(inputs[count - 1].size().rows(), problem.judge_side, "{name}");
        for (place, mistake) in problem.stress.mistakes().iter().enumerate().filter(|_| count > 1) {
            assert!(inputs.iter().any(|it| problem.stress.shows(place, it)), "{}", mistake.name);
        }
    }
}
