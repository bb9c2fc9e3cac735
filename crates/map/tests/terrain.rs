//! `Terrain` against a plain Dijkstra, under every rule of moves, by each method at each SIMD level.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridbench_generators::Rng;
use gridbench_grid::simd::SimdLevel;
use gridbench_grid::tuning::Tuning;
use gridbench_map::terrain::{BUCKETS, SWEEPS};
use gridbench_map::{Moves, Pos, Size, Terrain, TerrainField};

const MAX: u32 = Terrain::MAX_TOTAL;

/// The cost of one step, if it is allowed.
fn step(terrain: &Terrain, from: Pos, to: Pos) -> Option<u64> {
    let (moves, is_open) = (terrain.moves(), |row, col| terrain.cost(Pos::new(row, col)) != 0);
    let is_clear = moves.cuts_corners() || is_open(from.row, to.col) && is_open(to.row, from.col);
    let factor = match (from.row.abs_diff(to.row), from.col.abs_diff(to.col)) {
        (0, 1) | (1, 0) => moves.straight(),
        (1, 1) if is_clear => moves.diagonal()?,
        _ => return None,
    };
    is_open(to.row, to.col).then(|| u64::from(terrain.cost(to)) * u64::from(factor))
}

/// The least totals from `sources`, or of the ways to them if the walker goes `backwards`.
fn dijkstra(terrain: &Terrain, sources: &[(Pos, u32)], backwards: bool) -> Vec<Option<u64>> {
    let mut totals = vec![None; terrain.size().cells()];
    let mut heap: BinaryHeap<_> =
        sources.iter().map(|&(pos, total)| Reverse((u64::from(total), pos))).collect();
    while let Some(Reverse((total, pos))) = heap.pop() {
        if totals[terrain.size().index(pos)].is_none() {
            totals[terrain.size().index(pos)] = Some(total);
            let near = |at: u32| {
                Pos::new((pos.row + at / 3).wrapping_sub(1), (pos.col + at % 3).wrapping_sub(1))
            };
            let stepped = |next| {
                let (from, to) = if backwards { (next, pos) } else { (pos, next) };
                Some(Reverse((total + step(terrain, from, to)?, next)))
            };
            heap.extend((0..9).map(near).filter(|&it| terrain.cost(it) != 0).filter_map(stepped));
        }
    }
    totals
}

fn walk(terrain: &Terrain, path: &[Pos]) -> u64 {
    path.windows(2).map(|pair| step(terrain, pair[0], pair[1]).expect("an allowed step")).sum()
}

/// Each level, and then the bucket queue alone.
fn tunings() -> Vec<Tuning> {
    let levels = SimdLevel::available().map(Tuning::new);
    levels.chain([Tuning::new(SimdLevel::best()).without(SWEEPS)]).collect()
}

/// Seeded terrains, each with eight of its open cells. The sides lie around those of the tiles. The
/// factors include cheap and dear diagonals, and steps that strain or overflow 16 bits.
fn terrains() -> impl Iterator<Item = (Terrain, [Pos; 8])> {
    const SIDES: [u32; 10] = [1, 2, 9, 15, 16, 17, 30, 31, 46, 70];
    const FACTORS: [(u32, u32); 9] =
        [(1, 1), (2, 3), (5, 2), (1, 3), (10, 14), (100, 141), (192, 1), (1000, 1414), (1, 70_000)];
    (0..270).filter_map(|seed| {
        let mut rng = Rng::new(seed);
        let mut below = |count: usize| rng.below(count as u32) as usize;
        let (straight, diagonal) = FACTORS[seed as usize / 3 % FACTORS.len()];
        let moves =
            Moves::new(straight, (seed % 3 > 0).then_some(diagonal), seed % 3 == 2).unwrap();
        let size = Size::of(SIDES[below(10)], SIDES[below(10)]);
        let costs: &[u8] = [&[1][..], &[7], &[1, 2, 3, 5, 9], &[1, 255], &[200, 255]][below(5)];
        let (walls, is_winding) = ([0, 10, 35, 55][below(4)], below(4) == 0);
        let cost = |Pos { row, col }| {
            let door = if row % 8 == 3 { 0 } else { size.cols() - 1 };
            let is_wall = if is_winding { row % 4 == 3 && col != door } else { below(100) < walls };
            if is_wall { 0 } else { costs[below(costs.len())] }
        };
        let terrain = Terrain::from_fn(size, cost, moves);
        let open: Vec<_> = size.positions().filter(|&pos| terrain.cost(pos) != 0).collect();
        (!open.is_empty()).then(|| (terrain, [(); 8].map(|()| open[below(open.len())])))
    })
}

#[test]
fn fields_have_the_least_totals_and_descend_to_a_source() {
    for (terrain, cells) in terrains() {
        let (size, unit) = (terrain.size(), terrain.moves().straight());
        let firsts = [0, 9 * unit, 100_000, 3].into_iter();
        let several: Vec<_> = cells.into_iter().zip(firsts).collect();
        for sources in [&several[..1], &several] {
            let totals = dijkstra(&terrain, sources, false);
            let some_total = totals[size.index(cells[4])].map(|total| total as u32);
            for limit in [None, some_total.or(Some(0))] {
                let is_within = |&total: &u32| limit.is_none_or(|limit| total <= limit);
                let expected = |pos| totals[size.index(pos)].map(|it| it as u32).filter(is_within);
                let within = size.positions().filter_map(|pos| Some((pos, expected(pos)?)));
                let within: Vec<_> = within.collect();
                for tuning in tunings() {
                    let field = terrain.with_tuning(tuning).field_from(sources, limit).unwrap();
                    let array =
                        size.positions().map(|it| expected(it).unwrap_or(TerrainField::NO_WAY));
                    assert!(array.eq(field.to_vec()), "{terrain:?}, {limit:?}, {tuning:?}");
                    let mut reached: Vec<_> = field.reached().collect();
                    reached.sort_unstable();
                    assert_eq!(reached, within);

                    let path = terrain.descend(&field, cells[5]).unwrap();
                    let total = path.map(|mut path| {
                        path.reverse();
                        let firsts = sources.iter().filter(|&&(pos, _)| pos == path[0]);
                        firsts.map(|&(_, first)| first).min().unwrap()
                            + walk(&terrain, &path) as u32
                    });
                    assert_eq!((total, field.get(cells[5])), (expected(cells[5]), total));
                }
            }
        }
    }
}

#[test]
fn paths_are_cheapest_and_the_same_at_every_level() {
    for (terrain, [from, goals @ ..]) in terrains() {
        let (totals, size) = (dijkstra(&terrain, &[(from, 0)], false), terrain.size());
        let total = |pos| totals[size.index(pos)].map(|total| total as u32);
        for tuning in tunings() {
            let searches = terrain.with_tuning(tuning);
            for &to in &goals[..3] {
                assert_eq!(searches.distance(from, to), Ok(total(to)), "{terrain:?}, {tuning:?}");
                let path = searches.path(from, to).unwrap();
                let walked = path.as_ref().map(|it| (it[0], it[it.len() - 1], walk(&terrain, it)));
                assert_eq!(walked, total(to).map(|total| (from, to, total.into())));
                assert!(!tuning.allows(SWEEPS) || Ok(path) == terrain.path(from, to));
            }
            let nearest = goals.iter().enumerate().filter_map(|(at, &to)| Some((total(to)?, at)));
            assert_eq!(searches.nearest(from, &goals), Ok(nearest.min().map(|(it, at)| (at, it))));
            let pairs = goals.map(|to| (from, to));
            assert_eq!(searches.distances(&pairs), Ok(goals.map(total).to_vec()));
        }
        let back = dijkstra(&terrain, &[(from, 0)], true);
        let expected = goals.map(|pos| back[size.index(pos)].map(|total| total as u32)).to_vec();
        assert_eq!(terrain.distances(&goals.map(|pos| (pos, from))), Ok(expected));
        let mixed = [(from, goals[0]), (goals[1], goals[1])];
        assert_eq!(terrain.distances(&mixed), Ok(vec![total(goals[0]), Some(0)]));
    }
}

#[test]
fn steps_toward_goals_pay_what_a_walker_pays() {
    for (terrain, cells) in terrains() {
        let (size, unit) = (terrain.size(), terrain.moves().straight());
        let goals: Vec<_> = cells.into_iter().zip([0, 9 * unit, 100_000]).collect();
        let totals = dijkstra(&terrain, &goals, true);
        let limit = totals[size.index(cells[3])].filter(|total| total % 2 == 0);
        let expected = |pos| {
            let is_within = |&total: &u64| limit.is_none_or(|limit| total <= limit);
            totals[size.index(pos)].filter(is_within).map(|total| total as u32)
        };
        for tuning in tunings() {
            let limit = limit.map(|limit| limit as u32);
            let toward = terrain.with_tuning(tuning).toward_from(&goals, limit).unwrap();
            for pos in size.positions() {
                assert_eq!(
                    toward.field().get(pos),
                    expected(pos),
                    "{terrain:?}, {pos:?}, {tuning:?}"
                );
            }
            for cell in cells {
                assert_eq!(toward.distance(cell), Ok(expected(cell)));
                let may_stay = expected(cell).is_none_or(|total| goals.contains(&(cell, total)));
                let next = toward.next_step(cell).unwrap();
                let paid =
                    next.map(|next| expected(next).unwrap() + walk(&terrain, &[cell, next]) as u32);
                assert_eq!(paid, expected(cell).filter(|_| !may_stay), "{terrain:?}, {tuning:?}");
            }
        }
    }
}

#[test]
fn a_path_to_the_closest_cell_may_start_and_aim_anywhere() {
    for (terrain, cells) in terrains() {
        // The row of one open cell and the column of another give a cell that may be a wall.
        let anywhere = |at: usize| Pos::new(cells[at].row, cells[at + 1].col);
        let (size, from) = (terrain.size(), anywhere(0));
        let totals = dijkstra(&terrain, &[(from, 0)], false);
        for to in (1..5).map(anywhere) {
            let ranks = size.positions().filter_map(|pos| {
                let square = pos.row.abs_diff(to.row).pow(2) + pos.col.abs_diff(to.col).pow(2);
                Some((square, totals[size.index(pos)]?, pos))
            });
            let (_, cost, end) = ranks.min().unwrap();
            for tuning in tunings() {
                let path = terrain.with_tuning(tuning).path_to_closest(from, to).unwrap();
                let found = (path[0], path[path.len() - 1], walk(&terrain, &path));
                assert_eq!(found, (from, end, cost), "{terrain:?}, {to:?}, {tuning:?}");
            }
        }
    }
}

#[test]
fn an_edited_terrain_equals_a_new_one() {
    let (size, mut rng) = (Size::of(70, 70), Rng::new(1));
    let mut terrain = Terrain::from_fn(size, |_| 9, Moves::FOUR_WAYS);
    for turn in 0..200 {
        let pos = size.pos(rng.below(10) as usize * 541);
        terrain.set_cost(pos, [0, 1, 9, 255][turn % 4]);
        assert_eq!(
            Ok(&terrain),
            Terrain::from_bytes(size, terrain.costs(), terrain.moves()).as_ref()
        );
    }
}

#[test]
fn a_total_past_the_greatest_is_an_error_only_where_it_is_the_answer() {
    let [a, b, c, lone] = [0, 1, 2, 4].map(|col| Pos::new(0, col));
    let moves = Moves::new(MAX, None, false).unwrap();
    let terrain = Terrain::from_bytes(Size::of(1, 5), &[1, 1, 255, 0, 1], moves).unwrap();
    assert_eq!((terrain.distance(a, b), terrain.distance(a, lone)), (Ok(Some(MAX)), Ok(None)));
    assert!(terrain.distance(a, c).unwrap_err().to_string().contains("past 2147483647"));
    assert!(terrain.path(a, c).is_err() && terrain.path_to_closest(a, c).is_err());
    assert!(terrain.nearest(a, &[c, lone]).is_err() && terrain.field(&[a]).is_err());
    assert_eq!(terrain.nearest(a, &[c, b]), Ok(Some((1, MAX))));
    assert_eq!(terrain.field_from(&[(a, 0)], Some(MAX)).unwrap().reached().count(), 2);

    let open = Terrain::from_fn(Size::of(40, 40), |_| 1, Moves::FOUR_WAYS);
    let field = |first, limit| open.field_from(&[(a, first)], limit);
    assert_eq!(field(MAX - 78, None).unwrap().get(Pos::new(39, 39)), Some(MAX));
    assert!(field(MAX - 77, None).is_err() && field(MAX - 77, Some(u32::MAX)).is_err());
    assert!(field(MAX + 1, Some(0)).is_err());
}

#[test]
fn an_error_in_a_list_names_its_first_bad_pair() {
    let terrain = Terrain::from_bytes(Size::of(1, 2), &[1, 0], Moves::FOUR_WAYS).unwrap();
    let (open, wall) = (Pos::new(0, 0), Pos::new(0, 1));
    let error = terrain.distances(&[(open, wall), (wall, open)]).unwrap_err();
    assert!(error.to_string().starts_with("the goal of pair 1 is on a wall"), "{error}");
}

#[test]
fn a_list_from_one_start_is_right_when_its_long_searches_are_put_off() {
    let cost = |pos: Pos| 1 + ((pos.row * 7 + pos.col * 3) % 5) as u8;
    let terrain = Terrain::from_fn(Size::of(300, 300), cost, Moves::FOUR_WAYS);
    let mut pairs = [(Pos::new(0, 0), Pos::new(1, 1)); 40];
    pairs[0].1 = Pos::new(299, 299);
    let singly: Vec<_> =
        pairs.iter().map(|&(from, to)| terrain.distance(from, to).unwrap()).collect();
    assert_eq!(terrain.distances(&pairs), Ok(singly));
}

/// The work of each method that `ask` used.
fn work(ask: impl FnOnce(Tuning)) -> [Option<u64>; 2] {
    let ((), steps) = Tuning::new(SimdLevel::best()).explain(ask);
    [SWEEPS, BUCKETS].map(|method| steps.iter().find(|it| it.method == method).map(|it| it.work))
}

#[test]
fn a_limit_or_a_near_goal_costs_the_same_on_a_larger_map() {
    let [small, large] = [64, 600].map(|side| {
        let terrain = Terrain::from_fn(Size::of(side, side), |_| 1, Moves::FOUR_WAYS);
        work(|tuning| {
            terrain.with_tuning(tuning).field_from(&[(Pos::new(22, 22), 0)], Some(20)).unwrap();
            terrain.with_tuning(tuning).path(Pos::new(22, 22), Pos::new(35, 35)).unwrap();
        })
    });
    assert!(small == large && matches!(small, [Some(_), None]), "{small:?}, {large:?}");
}

#[test]
fn a_goal_inside_a_building_costs_the_same_on_a_larger_map() {
    for is_hollow in [false, true] {
        let [small, large] = [200, 600].map(|side| {
            let depth = |pos: Pos| 10 - pos.row.abs_diff(50).max(pos.col.abs_diff(50)) as i32;
            let cost = |pos| u8::from(depth(pos) < 0 || is_hollow && depth(pos) > 0);
            let terrain = Terrain::from_fn(Size::of(side, side), cost, Moves::FOUR_WAYS);
            work(|tuning| {
                let (from, to) = (Pos::new(35, 50), Pos::new(42, 50));
                let path = terrain.with_tuning(tuning).path_to_closest(from, to).unwrap();
                assert_eq!(path.last(), Some(&Pos::new(39, 50)));
            })
        });
        assert_eq!(small, large);
    }
}

#[test]
fn large_factors_take_as_many_passes_as_small_ones() {
    let [small, large] = [1, 1000].map(|scale| {
        let (moves, mut rng) =
            (Moves::new(5 * scale, Some(7 * scale), false).unwrap(), Rng::new(2));
        let terrain = Terrain::from_fn(Size::of(90, 90), |_| 1 + rng.below(9) as u8, moves);
        work(|tuning| drop(terrain.with_tuning(tuning).field(&[Pos::new(0, 0)])))
    });
    assert!(small == large && matches!(small, [Some(_), None]), "{small:?}, {large:?}");
}

#[test]
fn sweeps_hand_over_on_a_staircase_and_leave_a_thin_map_alone() {
    let field = |terrain: Terrain| {
        work(|tuning| drop(terrain.with_tuning(tuning).field_from(&[(Pos::new(0, 0), 0)], None)))
    };
    let stairs = |pos: Pos| u8::from(pos.col.wrapping_sub(pos.row) < 2);
    let [passes, cells] = field(Terrain::from_fn(Size::of(900, 900), stairs, Moves::FOUR_WAYS));
    assert!(passes.is_some() && cells == Some(1799), "{passes:?}, {cells:?}");
    assert_eq!(
        field(Terrain::from_fn(Size::of(2, 900), |_| 1, Moves::FOUR_WAYS)),
        [None, Some(1800)]
    );
}
