//! The sweep over pairs, against a look at every pair.

use gridbench_generators::Rng;

use super::Narrow;
use crate::Pos;
use crate::diameter::cover::{IslandSearch, Role};
use crate::diameter::scout::Scout;
use crate::diameter::tests::{dented, distances, size};

#[test]
fn the_sweep_keeps_just_the_candidates_with_a_partner() {
    let rng = &mut Rng::new(1);
    for family in ["border", "folded", "ring", "loops", "lattice:pitch=5"].repeat(20) {
        let grid = dented(family, size(rng, 6, 12), rng);
        let mut scout = Scout::new(&grid, grid.open_count());
        let first = scout.next_island(0).unwrap();
        scout.search(first, usize::MAX, 0);
        let island: Vec<_> = scout.log.cells().map(|cell| scout.log.pos(cell)).collect();
        let mut states = vec![0; scout.log.cell(Pos::new(grid.size().rows(), 0))];
        let (mut map, mut left) = (Narrow::new(&mut scout.log, &mut states), island.clone());
        let mut kept = distances(&grid, island[0]);
        for _ in 0..3 {
            map.keep();
            let source = rng.pick(&island).unwrap();
            let best = map.search(map.log.cell(source), Role::First) + rng.below(4);
            map.drop_ball(best);
            let (last, before) = (distances(&grid, source), left.clone());
            let bound = |u, v| [&kept, &last].map(|to| to(u).unwrap() + to(v).unwrap());
            left.retain(|&u| before.iter().any(|&v| bound(u, v).iter().all(|&it| it > best)));
            let is_candidate = |pos: &&Pos| map.state(map.log.cell(**pos)).is_candidate();
            assert!(island.iter().filter(is_candidate).eq(&left));
            assert_eq!(map.candidates, left.len());
            kept = last;
        }
    }
}
