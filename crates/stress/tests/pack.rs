//! The strong inputs against the zoo.

use gridbench_problems::{Bucket, Taxi, Treasure};
use gridbench_stress::{Subject, inputs};

fn defeats_the_zoo<P: Subject>(seed: u64) {
    let pack = inputs::pack::<P>(seed);
    assert!(pack.len() < 100, "file names have two digits");
    for (name, input) in &pack {
        assert!(input.suits_judge(), "{name}:\n{input}");
    }
    for mistake in P::ZOO {
        let defeats = pack.iter().filter(|(_, input)| mistake.fails(input)).count();
        // A solver that is always wrong has more than its one mistake.
        assert!((1..pack.len()).contains(&defeats), "{}, seed {seed}", mistake.name());
    }
}

#[test]
fn taxi() {
    (0..5).for_each(defeats_the_zoo::<Taxi>);
}

#[test]
fn bucket() {
    (0..5).for_each(defeats_the_zoo::<Bucket>);
}

#[test]
fn treasure() {
    defeats_the_zoo::<Treasure>(0);
}

#[test]
fn the_seed_alone_decides_it() {
    assert_eq!(inputs::pack::<Taxi>(7), inputs::pack(7));
    assert_ne!(inputs::pack::<Taxi>(7), inputs::pack(8));
}
