//! Inputs aimed at the shortcuts of `tuned`, on which a bound that is off by one gives a wrong
//! answer.

use gridbench_generators::{Family, Fuel, Layout, Passengers, Recipe};
use gridbench_problems::{Answer, Bucket, Grid, Pos, Problem, SimdLevel, Size, Taxi, Treasure};
use gridbench_problems::{bucket, taxi, treasure};

fn assert_tuned_matches<P: Problem>(reference: &str, input: &P) {
    let expected = P::variant(reference).unwrap().solve(input);
    for level in SimdLevel::available() {
        assert_eq!(
            P::variant("tuned").unwrap().solve_with(input, level),
            expected,
            "{level}\n{input}"
        );
    }
}

#[test]
fn taxi_ties_hold_across_blocks_and_trees() {
    for (seed, family) in
        (0..).zip(["open", "noise", "loops", "maze", "serpentine", "rooms"].repeat(2))
    {
        let recipe = Recipe::default().family(family.parse().unwrap()).size("110".parse().unwrap());
        let layout = if seed < 6 { Layout::Ties } else { Layout::Random };
        let recipe = recipe.seed(seed).passengers(Passengers::Count(300)).layout(layout);
        assert_tuned_matches::<Taxi>("pruned", &recipe.fuel(Fuel::Exact).generate().unwrap());
    }
}

/// Approaches grow long here, so that floods take over from the queue, with many ties.
#[test]
fn taxi_pickups_hold_in_corridors_and_from_repeated_destinations() {
    let families =
        ["maze:loops=1", "maze:loops=25", "folded", "border", "serpentine", "noise", "open"];
    let layouts = [
        Layout::Random,
        Layout::Shared,
        Layout::OneDestination,
        Layout::Chain,
        Layout::CutOffDestination,
    ];
    let recipes = families.into_iter().flat_map(|family| layouts.map(|layout| (family, layout)));
    for (seed, (family, layout)) in (0..).zip(recipes) {
        let recipe = Recipe::default().family(family.parse().unwrap()).size("90".parse().unwrap());
        for passengers in [Passengers::Count(60), Passengers::Count(330), Passengers::Full] {
            let recipe = recipe.clone().seed(seed).layout(layout).passengers(passengers);
            if passengers != Passengers::Full || seed % 3 == 0 {
                assert_tuned_matches::<Taxi>("queue", &recipe.generate().unwrap());
            }
        }
    }
}

/// The index takes over at any trip, and the tank may run dry after that.
#[test]
fn taxi_fuel_is_exact_wherever_the_searches_end() {
    for (seed, family) in (0..).zip(["maze:loops=3", "maze", "islands", "caves"].repeat(3)) {
        let recipe = Recipe::default().family(family.parse().unwrap()).size("80".parse().unwrap());
        let layout = [Layout::Random, Layout::Relay, Layout::ShortFirst][seed as usize / 4];
        let recipe = recipe.seed(seed).passengers(Passengers::Count(200)).layout(layout);
        for fuel in [Fuel::Exact, Fuel::Short, Fuel::Amount(1)] {
            if let Ok(city) = recipe.clone().fuel(fuel).generate::<Taxi>() {
                assert_tuned_matches("queue", &city);
            } else {
                assert_eq!(fuel, Fuel::Short, "only no fuel at all is refused");
            }
        }
    }
}

fn is_walk(grid: &Grid, path: &[Pos]) -> bool {
    path.iter().all(|&pos| grid.is_open(pos))
        && path.windows(2).all(|it| it[0].manhattan(it[1]) == 1)
}

#[test]
fn routes_agree_with_answers() {
    for (seed, family) in (0..).zip(Family::all()) {
        for side in ["12", "70"] {
            let recipe =
                Recipe::default().family(family.clone()).size(side.parse().unwrap()).seed(seed);
            let map: Treasure = recipe.generate().unwrap();
            let path = treasure::route(&map);
            assert!(is_walk(map.grid(), &path));
            assert_eq!(Answer::Value(path.len() as u64 - 1), map.solve());

            let farm: Bucket = recipe.generate().unwrap();
            let path = bucket::route(&farm).unwrap();
            assert!(is_walk(farm.grid(), &path));
            assert_eq!(Answer::Value(path.len() as u64 - 2), farm.solve());

            for fuel in [Fuel::Exact, Fuel::Short] {
                let city: Taxi = recipe.clone().fuel(fuel).generate().unwrap();
                assert_eq!(taxi::route(&city, drop).answer(), city.solve());
            }
        }
    }
}

/// A search that asks whether it still grows must not give up one cell before the end.
#[test]
fn taxi_to_the_last_cell_of_a_corridor_of_each_length() {
    let size = Size::of(20, 20);
    let corridor: Vec<_> = (0..10)
        .flat_map(|turn| {
            let col = move |at| if turn % 2 == 0 { at } else { 19 - at };
            let row = (0..20).map(move |at| Pos::new(2 * turn, col(at)));
            row.chain([Pos::new(2 * turn + 1, col(19))])
        })
        .collect();
    for length in 2..corridor.len() {
        let (first, last, lone) = (corridor[0], corridor[length - 1], Pos::new(19, 10));
        let has_lone = length < 180;
        let is_road = |pos| corridor[..length].contains(&pos) || has_lone && pos == lone;
        let mut rides = vec![(first, last), (last, first)];
        rides.extend(has_lone.then_some([(first, lone), (lone, last)]).into_iter().flatten());
        for (start, destination) in rides {
            for fuel in [500, 500_000] {
                let passengers = vec![taxi::Passenger { start, destination }];
                let city = Taxi::new(Grid::from_fn(size, is_road), first, fuel, passengers);
                assert_tuned_matches("naive", &city.unwrap());
            }
        }
    }
}

/// Each method runs on the kind of city that it is for, and `tuned` is exact without it or any other.
#[test]
fn taxi_methods_run_where_they_should_and_can_each_be_switched_off() {
    let (methods, solve) = Taxi::variant("tuned").unwrap().tunable().unwrap();
    for (expected, family, side, passengers, layout) in [
        ("ride-lanes", "noise", 20, 50, Layout::Random),
        ("index", "maze", 61, 600, Layout::Depot),
        ("shared-ends", "noise", 130, 300, Layout::OneDestination),
        ("flood", "open", 200, 500, Layout::Depot),
        ("look-ups", "rooms", 100, 300, Layout::Random),
    ] {
        let recipe = Recipe::default().family(family.parse().unwrap()).size(Size::of(side, side));
        let recipe = recipe.passengers(Passengers::Count(passengers)).layout(layout);
        let city: Taxi = recipe.generate().unwrap();
        let answer = Taxi::variant("queue").unwrap().solve(&city).unwrap();
        let all = gridbench_core::Tuning::new(SimdLevel::best());
        for off in methods.iter().map(Some).chain([None]) {
            let tuning = off.map_or(all, |method| all.without(method));
            let (found, steps) = tuning.explain(|tuning| solve(&city, tuning));
            let ran: Vec<_> = steps.iter().map(|step| step.method).collect();
            assert_eq!(found, answer, "{family}, {layout}, without {off:?}");
            assert!(ran.iter().all(|it| methods.contains(it) && Some(it) != off), "{ran:?}");
            assert!(off.is_some() || ran.iter().any(|it| it.name == expected), "{family}: {ran:?}");
        }
    }
}
