//! The inputs of a stress test, in the order in which they are sent.
//!
//! A slow program gets a few hundred runs. So the first inputs are sifted, in process, from many
//! thousands: for each known mistake, one on which it shows. The extremes of the limits
//! follow. Those are the *strong* inputs, which every search must get through. Random ones fill the
//! rest of its time. All of it depends on the seed alone.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::iter::repeat_with;

use gridbench_definition::stress::MistakeInfo;
use gridbench_definition::{AnyInput, AnyProblem, Scope};
use gridbench_generators::Rng;
use gridbench_grid::Size;

use crate::shrink::{Candidates, Shrinker};

/// The sides of inputs that can be traced by hand, and of those that any program solves at once.
const SMALL_SIDE: u32 = 8;
const MEDIUM_SIDE: u32 = 20;
/// Random inputs that go before the large extremes, where a failure takes longer to shrink.
const WARM_UP: usize = 6;
/// Maps of a chosen family that stand in for the extremes.
const FAMILY_HEAVIEST: usize = 4;
/// Many times what the rarest mistake needs.
const MOST_SIFTED: usize = 1_000_000;
/// Descents that a witness gets after its first, unless it is small.
const RESTARTS: usize = 20;

/// An input with its name. Every candidate that is sifted out leaves a gap.
type Named = Option<(&'static str, AnyInput)>;

/// The inputs that go first. They are built as they are asked for.
pub(crate) fn strong(
    problem: &'static AnyProblem,
    scope: &Scope,
    seed: u64,
) -> impl Iterator<Item = Named> + Send {
    let mut seeds = Rng::new(seed);
    let mut rng = move || seeds.fork();
    let first = witnesses(problem, scope, Rng::new(seed), false);
    let warm_up = up_to(problem, scope.up_to(SMALL_SIDE), scope, rng()).take(WARM_UP).flatten();

    // Extremes have maps of their own, so a chosen family leaves them out.
    let mut extremes = |size: Option<Size>| {
        let size = size.filter(|_| scope.family.is_none());
        size.map(|size| problem.stress.extremes(problem, size, rng())).into_iter().flatten()
    };
    let (judge, largest) = (scope.up_to(scope.judge.rows()), scope.largest());
    let large = extremes(Some(judge)).chain(extremes(Some(largest).filter(|&it| it != judge)));
    let least = extremes(Some(scope.up_to(2)));
    let (mut draws, count) = (rng(), if scope.family.is_some() { FAMILY_HEAVIEST } else { 0 });
    let of_family = repeat_with(move || problem.stress.random(problem, largest, scope, &mut draws));
    let random = warm_up.chain(of_family.take(count).flatten()).map(|input| ("random", input));

    let (mut seen, hasher) = (HashSet::new(), RandomState::new());
    first.chain(random.chain(large).chain(least).map(Some)).map(move |named| {
        let (name, input) = named?;
        let input = input.fitted(scope)?;
        seen.insert(hasher.hash_one(input.to_string())).then_some((name, input))
    })
}

/// The witnesses that take so long to find that no strong input should wait for them.
pub(crate) fn rare(
    problem: &'static AnyProblem,
    scope: &Scope,
    seed: u64,
) -> impl Iterator<Item = Named> + Send {
    let fitted = |(name, input): (_, AnyInput)| Some((name, input.fitted(scope)?));
    witnesses(problem, scope, Rng::new(seed), true).map(move |named| named.and_then(fitted))
}

/// A [`witness`] for each known mistake that matters in `scope`. A chosen family leaves them out.
fn witnesses(
    problem: &'static AnyProblem,
    scope: &Scope,
    mut rng: Rng,
    goes_last: bool,
) -> impl Iterator<Item = Named> + Send {
    let harmless = scope.guarantee.map_or(&[][..], |guarantee| guarantee.harmless_mistakes);
    let mistakes = problem.stress.mistakes().into_iter().enumerate();
    let mistakes = mistakes.filter(move |(_, it)| {
        scope.family.is_none() && it.goes_last == goes_last && !harmless.contains(&it.name)
    });
    mistakes.flat_map(move |mistake| witness(problem, scope, mistake, rng.fork()))
}

/// Named inputs within the judge's limits. Every known mistake shows on at least one.
pub fn pack(problem: &'static AnyProblem, seed: u64) -> Vec<(&'static str, AnyInput)> {
    pack_within(problem, &Scope::of(problem), seed).collect()
}

/// As [`pack`], for any one judge. Each is built when it is asked for.
pub fn pack_within(
    problem: &'static AnyProblem,
    scope: &Scope,
    seed: u64,
) -> impl Iterator<Item = (&'static str, AnyInput)> {
    strong(problem, scope, seed).chain(rare(problem, scope, seed)).flatten()
}

/// Random inputs without end, most of them small. A failed draw leaves a gap.
pub(crate) fn random(
    problem: &'static AnyProblem,
    scope: &Scope,
    seed: u64,
) -> impl Iterator<Item = Option<AnyInput>> + Send {
    let (mut rng, largest) = (Rng::new(!seed), scope.largest());
    // Whoever names a size wants to see it tried.
    let percent_largest = if scope.size.is_some() { 25 } else { 5 };
    repeat_with(move || {
        let size = match rng.below(100) {
            roll if roll < percent_largest => largest,
            roll if roll < percent_largest + 5 => size_up_to(largest, &mut rng),
            ..55 => size_up_to(scope.up_to(MEDIUM_SIDE), &mut rng),
            _ => size_up_to(scope.up_to(SMALL_SIDE), &mut rng),
        };
        problem.stress.random(problem, size, scope, &mut rng)?.fitted(scope)
    })
}

/// As [`random`], with sides up to those of `limit`.
pub(crate) fn up_to(
    problem: &'static AnyProblem,
    limit: Size,
    scope: &Scope,
    mut rng: Rng,
) -> impl Iterator<Item = Option<AnyInput>> + Send {
    repeat_with(move || {
        let size = size_up_to(limit, &mut rng);
        problem.stress.random(problem, size, scope, &mut rng)?.fitted(scope)
    })
}

/// Each side is the larger of two draws, as there are few inputs of the least sizes.
fn size_up_to(limit: Size, rng: &mut Rng) -> Size {
    let mut side = |most| 1 + rng.below(most).max(rng.below(most));
    Size::of(side(limit.rows()), side(limit.cols()))
}

/// Gaps, and then a *witness*: a small input within the judge's limits on which the problem's
/// mistake at `place` shows.
fn witness(
    problem: &'static AnyProblem,
    scope: &Scope,
    (place, mistake): (usize, MistakeInfo),
    mut rng: Rng,
) -> impl Iterator<Item = Named> + use<> {
    let scope = Scope { size: None, ..scope.clone() };
    let (stress, mut is_over) = (&problem.stress, mistake.needs_large);
    (0..MOST_SIFTED).map_while(move |_| {
        if is_over {
            return None;
        }
        let candidate = stress.draw_for(problem, place, &mut rng).or_else(|| {
            stress.random(problem, size_up_to(scope.up_to(SMALL_SIDE), &mut rng), &scope, &mut rng)
        });
        let found = candidate.and_then(|it| it.fitted(&scope)).filter(|it| stress.shows(place, it));
        is_over = found.is_some();
        Some(found.map(|input| (mistake.name, shrunk(input, place, &scope, &mut rng))))
    })
}

fn shrunk(input: AnyInput, mistake: usize, scope: &Scope, rng: &mut Rng) -> AnyInput {
    let problem = input.problem;
    let first_failing = |candidates: Candidates<'_>| {
        let failing = candidates.map(|it| it.filter(|it| problem.stress.shows(mistake, it)));
        failing.enumerate().find_map(|(place, input)| Some((place, input?)))
    };
    let mut shrinker = Shrinker { scope, first_failing };
    let mut best = shrinker.descend(input);
    for _ in 0..RESTARTS {
        if best.is_small() {
            break;
        }
        // A mutation adds no bulk, so the descent ends no larger.
        let start = shrinker.wander(best, rng);
        best = shrinker.descend(start);
    }
    best
}
