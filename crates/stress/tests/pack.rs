//! The strong inputs against the known mistakes.

use gridbench_problems::{all, named};
use gridbench_stress::inputs::pack;

#[test]
fn every_problems_pack_shows_every_known_mistake() {
    for problem in all() {
        // A witness that goes last takes seconds to find.
        let is_slow = problem.stress.mistakes().iter().any(|it| it.goes_last);
        for seed in 0..if is_slow { 1 } else { 5 } {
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
