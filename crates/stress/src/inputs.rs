//! The inputs of a stress test, in the order in which they are sent.
//!
//! A slow program gets a few hundred runs. So the first inputs are sifted, in process, from many
//! thousands: for each mistake in the zoo, one on which it shows. The extremes of the limits
//! follow, and then random inputs. All of it depends on the seed alone.

use std::collections::HashSet;
use std::iter::repeat_with;

use gridbench_generators::Dice;
use gridbench_problems::Size;

use crate::shrink::{Candidates, Shrinker};
use crate::subject::Habitat;
use crate::{Mistake, Scope, Subject};

/// The sides of inputs that can be traced by hand, and of those that any program solves at once.
const SMALL_SIDE: u32 = 8;
const MEDIUM_SIDE: u32 = 20;
/// Random inputs that go before the large extremes, each of which may take a slow program seconds.
const WARM_UP: usize = 24;
/// Many times what the rarest mistake needs.
const MOST_SIFTED: usize = 1_000_000;
/// Descents that a witness gets after its first, unless it is small.
const RESTARTS: usize = 20;

/// The inputs that go first, each with a name. They are built as they are asked for, and every
/// candidate that is sifted out leaves a gap.
pub(crate) fn strong<P: Subject>(
    scope: &Scope,
    seed: u64,
) -> impl Iterator<Item = Option<(&'static str, P)>> + Send {
    let mut seeds = Dice::new(seed);
    let mut dice = move || fork(&mut seeds);
    // Witnesses and extremes have maps of their own, so a chosen family leaves them out.
    let is_free = scope.family.is_none();
    let [first, last] = [false, true].map(|goes_last| {
        let zoo = P::ZOO.iter().filter(|it| is_free && it.goes_last == goes_last);
        let zoo: Vec<_> = zoo.map(|mistake| (mistake, dice())).collect();
        zoo.into_iter().flat_map(|(mistake, dice)| hunt(mistake, dice))
    });

    let mut extremes = |size: Option<Size>| {
        let size = size.filter(|_| is_free);
        size.map(|size| P::extremes(size, dice())).into_iter().flatten()
    };
    let (judge, largest) = (scope.up_to::<P>(P::JUDGE_SIDE), scope.largest::<P>());
    let least = extremes(Some(scope.up_to::<P>(2)));
    let large = extremes(Some(judge)).chain(extremes(Some(largest).filter(|&it| it != judge)));
    let warm_up = up_to(scope.up_to::<P>(SMALL_SIDE), scope, dice()).take(WARM_UP).flatten();
    let built = least.chain(warm_up.map(|input| ("random", input))).chain(large);

    let mut seen = HashSet::new();
    first.chain(built.map(Some)).chain(last).map(move |named| {
        named.filter(|(_, input)| input.is_within(scope) && seen.insert(input.clone()))
    })
}

/// Named inputs within the judge's limits. Every solver of the zoo fails on at least one.
pub fn pack<P: Subject>(seed: u64) -> Vec<(&'static str, P)> {
    strong(&Scope::default(), seed).flatten().collect()
}

/// Random inputs without end, most of them small. A failed draw leaves a gap.
pub(crate) fn random<P: Subject>(
    scope: &Scope,
    seed: u64,
) -> impl Iterator<Item = Option<P>> + Send {
    let (mut dice, largest) = (Dice::new(!seed), scope.largest::<P>());
    // Whoever names a size wants to see it tried.
    let percent_largest = if scope.size.is_some() { 25 } else { 5 };
    repeat_with(move || {
        let size = match dice.below(100) {
            roll if roll < percent_largest => largest,
            roll if roll < percent_largest + 5 => size_up_to(largest, &mut dice),
            ..55 => size_up_to(scope.up_to::<P>(MEDIUM_SIDE), &mut dice),
            _ => size_up_to(scope.up_to::<P>(SMALL_SIDE), &mut dice),
        };
        P::random(size, scope, &mut dice).filter(|input| input.is_within(scope))
    })
}

/// As [`random`], with sides up to those of `limit`.
pub(crate) fn up_to<P: Subject>(
    limit: Size,
    scope: &Scope,
    mut dice: Dice,
) -> impl Iterator<Item = Option<P>> + Send {
    repeat_with(move || {
        let size = size_up_to(limit, &mut dice);
        P::random(size, scope, &mut dice).filter(|input| input.is_within(scope))
    })
}

/// Dice of their own, for a stream that is drawn later or in part.
pub(crate) fn fork(dice: &mut Dice) -> Dice {
    Dice::new(dice.below(u32::MAX).into())
}

/// Each side is the larger of two draws, as there are few inputs of the least sizes.
fn size_up_to(limit: Size, dice: &mut Dice) -> Size {
    let mut side = |most| 1 + dice.below(most).max(dice.below(most));
    Size::of(side(limit.rows()), side(limit.cols()))
}

/// Gaps, and then a *witness*: a small input within the judge's limits on which `mistake` shows.
fn hunt<P: Subject>(
    mistake: &'static Mistake<P>,
    mut dice: Dice,
) -> impl Iterator<Item = Option<(&'static str, P)>> {
    let (scope, mut is_found) = (Scope::default(), false);
    (0..MOST_SIFTED).map_while(move |_| {
        let candidate = match mistake.habitat {
            _ if is_found => return None,
            Habitat::Large => return None,
            Habitat::Rare(draw) => Some(draw(&mut dice)),
            Habitat::Small => {
                P::random(size_up_to(scope.up_to::<P>(SMALL_SIDE), &mut dice), &scope, &mut dice)
            }
        };
        let found = candidate.filter(|input| input.is_within(&scope) && mistake.fails(input));
        is_found = found.is_some();
        Some(found.map(|input| (mistake.name, shrunk(input, mistake, &mut dice))))
    })
}

fn shrunk<P: Subject>(input: P, mistake: &Mistake<P>, dice: &mut Dice) -> P {
    let first_failing = |candidates: Candidates<'_, P>| {
        let failing = candidates.map(|input| input.filter(|input| mistake.fails(input)));
        failing.enumerate().find_map(|(place, input)| Some((place, input?)))
    };
    let mut shrinker = Shrinker { scope: &Scope::default(), first_failing };
    let mut best = shrinker.descend(input);
    for _ in 0..RESTARTS {
        if best.is_small() {
            break;
        }
        // A mutation adds no bulk, so the descent ends no larger.
        let start = shrinker.wander(best, dice);
        best = shrinker.descend(start);
    }
    best
}
