//! A test pack of a chosen size, as a judge or a teacher would set it.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use gridbench_definition::{AnyInput, AnyProblem, Scope};
use gridbench_generators::Rng;

use crate::inputs::pack;

type Test = (&'static str, AnyInput);

/// The random draws at one size before a larger size is tried. The least sizes have few inputs.
const DRAWS_PER_SIZE: u32 = 30;

/// Returns `count` different inputs within the judge's limits, from the smallest to the largest. There
/// are fewer only if the problem has no more.
///
/// The inputs that matter most are chosen first: the oracle's most work, the smallest input, and then
/// as few as defeat every known mistake. The other inputs of the [`pack`] get up to half of the
/// room that is left. Random inputs of evenly rising sizes fill the rest.
pub fn graded_pack(problem: &'static AnyProblem, seed: u64, count: usize) -> Vec<Test> {
    let mut spare = pack(problem, seed);
    let mut tests = take_essential(problem, &mut spare);
    tests.truncate(count);
    spare.retain(|&(name, _)| name != "random");
    tests.extend(spare.into_iter().take((count - tests.len()) / 2));

    let (scope, rng) = (&Scope::of(problem), &mut Rng::new(seed));
    let mut seen: HashSet<_> = tests.iter().map(|(_, input)| input.to_string()).collect();
    let (missing, largest) = ((count - tests.len()) as u64, scope.largest().rows());
    for step in 1..=missing {
        let least_side = (u64::from(largest) * step).div_ceil(missing) as u32;
        let sides = (least_side..=largest).flat_map(|side| (0..DRAWS_PER_SIZE).map(move |_| side));
        let mut draws = sides.filter_map(|side| {
            problem.stress.random(problem, scope.up_to(side), scope, rng)?.fitted(scope)
        });
        tests.extend(
            draws.find(|input| seen.insert(input.to_string())).map(|input| ("random", input)),
        );
    }
    tests.sort_by_cached_key(|(_, input)| (input.size().cells(), input.weight()));
    tests
}

/// Takes from `spare` the inputs that no pack should lack, the most important first.
fn take_essential(problem: &'static AnyProblem, spare: &mut Vec<Test>) -> Vec<Test> {
    let mut take_best = |merit: &dyn Fn(&AnyInput) -> i128| {
        let best = (0..spare.len()).max_by_key(|&at| (merit(&spare[at].1), Reverse(at)))?;
        Some(spare.remove(best))
    };
    let most_work = |input: &AnyInput| {
        (input.size().cells() as i128) << 64 | problem.oracle().estimate(input).as_nanos() as i128
    };
    let ends = [take_best(&most_work), take_best(&|input| -(input.weight().bulk as i128))];
    let mut tests = Vec::from_iter(ends.into_iter().flatten());

    let shown = |(_, input): &Test| -> BTreeSet<_> {
        (0..problem.stress.mistakes().len()).filter(|&it| problem.stress.shows(it, input)).collect()
    };
    let mut defeated: BTreeSet<_> = tests.iter().flat_map(shown).collect();
    let mut shown_by_spare = Vec::from_iter(spare.iter().map(shown));
    loop {
        let gain = |at: &usize| shown_by_spare[*at].difference(&defeated).count();
        let best = (0..spare.len()).max_by_key(|at| (gain(at), Reverse(*at)));
        let Some(best) = best.filter(|at| gain(at) > 0) else { return tests };
        defeated.extend(shown_by_spare.remove(best));
        tests.push(spare.remove(best));
    }
}
