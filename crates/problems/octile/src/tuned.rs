//! The default: jump point search that keeps the jumps it has found. It switches to the index of
//! `prepared` once a sample of the pairs shows that building it will pay.
//!
//! It is the map library's `Octile::distances`, which makes the choice.

use gridbench_core::Tuning;
use gridbench_map::Octile;
use gridbench_search::methods::{INDEX, JUMPS, THREADS};

use crate::{Length, Lengths, OctileRoutes, Variant, cost, printed};

pub(super) const VARIANT: Variant =
    Variant::new("tuned", "jumps between corners, until the index pays", |input, level| {
        solve(input, Tuning::new(level))
    })
    .cost(|input| cost::jumps_by_words(input).min(cost::index(input)))
    .methods(&[JUMPS, INDEX, THREADS], solve)
    .vectorized()
    .threaded();

fn solve(input: &OctileRoutes, tuning: Tuning) -> Lengths {
    lengths(input, tuning).into_iter().map(printed).collect()
}

pub(super) fn lengths(input: &OctileRoutes, tuning: Tuning) -> Vec<Option<Length>> {
    let map = Octile::with_tuning(input.grid().clone(), tuning);
    map.distances(input.pairs()).expect("an input's cells are open")
}
