//! The one pass over pairs, against a look at every pair.

use gridbench_generators::Rng;
use gridbench_grid::tuning::Tuning;

use super::QueueSearch;
use crate::diameter::Longest;
use crate::diameter::budgets::FloodThreshold;
use crate::diameter::cover::{IslandSearch, Role};
use crate::diameter::finder::IslandFinder;
use crate::diameter::tests::{dented, distances, size};
use crate::{Pos, SimdLevel};

#[test]
fn a_candidate_stays_only_if_neither_source_bounds_one_of_its_pairs() {
    let (rng, tuning) = (&mut Rng::new(1), Tuning::new(SimdLevel::best()));
    for family in ["border", "folded", "ring", "loops", "lattice:pitch=5"].repeat(20) {
        let grid = dented(family, size(rng, 6, 12), rng);
        let mut finder = IslandFinder::new(&grid, grid.open_count());
        let first = finder.next_island(&Longest::default()).unwrap();
        finder.search(first, FloodThreshold::NEVER);
        let island: Vec<_> = finder.order.cells().map(|cell| finder.order.pos(cell)).collect();
        let mut states = vec![0; finder.order.cell(Pos::new(grid.size().rows(), 0))];
        let (mut map, mut left) =
            (QueueSearch::new(&mut finder.order, &mut states, tuning), island.clone());
        let mut kept = distances(&grid, island[0]);
        for _ in 0..3 {
            map.keep_distances();
            let kept_eccentricity = map.order.eccentricity();
            let source = rng.pick(&island).unwrap();
            let eccentricity = map.search(source, Role::Whole).unwrap();
            let best = eccentricity.max(kept_eccentricity) + rng.below(4);
            map.drop_ball(best);
            let (last, before) = (distances(&grid, source), left.clone());
            let bound = |u, v| [&kept, &last].map(|to| to(u).unwrap() + to(v).unwrap());
            left.retain(|&u| before.iter().any(|&v| bound(u, v).iter().all(|&it| it > best)));
            let is_candidate = |pos: &&Pos| map.state(map.order.cell(**pos)).is_candidate();
            assert!(island.iter().filter(is_candidate).eq(&left));
            assert_eq!(map.candidates, left.len());
            kept = last;
        }
    }
}
