//! Recipes give what they say, and the same bytes for ever.

use gridbench_generators::{Family, Fuel, Generate, Layout, Passengers, Recipe, Rng, Rock};
use gridbench_problems::taxi::{Ending, route};
use gridbench_problems::{Answer, Bucket, Pos, Problem, Size, Taxi, Treasure, all, named};
use sha2::{Digest, Sha256};

fn recipe(family: &str, size: &str) -> Recipe {
    Recipe::default().family(family.parse().unwrap()).size(size.parse().unwrap())
}

fn draws<P: Generate>(recipe: Recipe) -> impl Iterator<Item = P> {
    (0..20).map(move |seed| recipe.clone().seed(seed).generate().unwrap())
}

/// The start of the SHA-256 of what `gen` prints for seeds 0, 1 and 2 in turn.
fn digest(problem: &str, recipe: &Recipe) -> String {
    let draw = |seed| named(problem).unwrap().generate(&recipe.clone().seed(seed)).unwrap();
    let text: String = (0..3).map(|seed| draw(seed).to_string()).collect();
    Sha256::digest(text)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Each line of `pins.txt` is a digest, a problem and its options. Lines may be added, never
/// changed.
#[test]
fn recipes_keep_their_bytes() {
    let pins = include_str!("pins.txt");
    for line in pins.lines() {
        let words: Vec<_> = line.split(' ').collect();
        let recipe = words[2..].chunks(2).fold(Recipe::default(), |recipe, flag| match flag[0] {
            "--family" => recipe.family(flag[1].parse().unwrap()),
            "--size" => recipe.size(flag[1].parse().unwrap()),
            own => recipe.flag(&own[2..], flag[1]),
        });
        let found = digest(words[1], &recipe);
        assert_eq!(found, words[0], "{line}");
    }
    for family in Family::all() {
        assert!(pins.contains(&format!("--family {family} ")), "{family} has no pin");
    }
    for problem in all() {
        assert!(pins.contains(&format!(" {}\n", problem.name)), "{} has no pin", problem.name);
    }
}

#[test]
fn defaults_suit_the_judge() {
    assert!(draws::<Treasure>(Recipe::default()).all(|input| input.suits_judge()));
    assert!(draws::<Taxi>(Recipe::default()).all(|input| input.suits_judge()));
    for &(_, rock) in Rock::WORDS.iter().filter(|(_, rock)| *rock != Rock::None) {
        assert!(draws::<Bucket>(Recipe::default().rock(rock)).all(|input| input.suits_judge()));
    }
}

#[test]
fn every_family_reads_back_and_has_a_way() {
    fn check<P: Generate>(recipe: Recipe) {
        for input in draws::<P>(recipe).take(3) {
            assert_eq!(input.to_string().parse().as_ref(), Ok(&input));
            assert_ne!(input.solve(), Answer::NoWay, "{input}");
        }
    }
    for family in Family::all() {
        for size in ["3", "10", "33"] {
            check::<Treasure>(recipe(family.name(), size));
            check::<Bucket>(recipe(family.name(), size));
            check::<Taxi>(recipe(family.name(), size));
        }
    }
}

#[test]
fn loops_and_trimmed_maps_have_no_dead_end() {
    for family in ["loops", "trimmed"] {
        for map in draws::<Treasure>(recipe(family, "20x31")) {
            assert!(map.grid().open_cells().all(|pos| map.grid().open_neighbours(pos).count() > 1));
        }
    }
}

#[test]
fn loops_of_streets_are_what_they_say_at_any_size() {
    let draw = |family: &str, rows, cols| {
        family.parse::<Family>().unwrap().draw(Size::of(rows, cols), &mut Rng::new(0))
    };
    for (rows, cols) in (1..20).flat_map(|rows| (1..12).map(move |cols| (rows, cols))) {
        for family in ["corridors:width=3", "folded:width=2,upright=1", "diagonals", "lattice"] {
            assert!(draw(family, rows, cols).is_open(Pos::new(0, 0)));
        }
        let folded = draw("folded", rows, cols);
        if rows.min(cols) >= 3 {
            assert!(folded.open_cells().all(|pos| folded.open_neighbours(pos).count() == 2));
            let half = Answer::Value(folded.open_count() as u64 / 2);
            assert_eq!(Treasure::new(folded).solve(), half);
        }
    }
    let corridors = draw("corridors:count=3,width=2", 13, 9);
    let rows: Vec<_> = (0..13).filter(|&row| corridors.is_open(Pos::new(row, 4))).collect();
    assert_eq!(rows, [0, 1, 5, 6, 11, 12]);
}

#[test]
fn exact_fuel_is_just_enough() {
    let fuelled = |fuel| draws::<Taxi>(Recipe::default().fuel(fuel));
    for (exact, short) in fuelled(Fuel::Exact).zip(fuelled(Fuel::Short)) {
        assert_eq!(exact.fuel(), short.fuel() + 1);
        assert_ne!(Taxi::VARIANTS[0].solve(&exact), Some(Answer::NoWay));
        assert_eq!(Taxi::VARIANTS[0].solve(&short), Some(Answer::NoWay));
    }
}

#[test]
fn layouts_have_their_hard_spot() {
    let all = |layout, test: fn(&Taxi) -> bool| {
        let mut inputs = draws::<Taxi>(recipe("open", "12").layout(layout));
        assert!(inputs.all(|input| test(&input)), "{layout}");
    };
    all(Layout::Ties, |city| {
        let steps = || city.passengers().iter().map(|it| it.start.manhattan(city.position()));
        steps().filter(|&it| Some(it) == steps().min()).count() > 1
    });
    all(Layout::Chain, |city| {
        let riders = city.passengers();
        riders.iter().all(|rider| riders.iter().any(|other| other.start == rider.destination))
    });
    all(Layout::Shared, |city| {
        let riders = city.passengers();
        riders.iter().any(|a| riders.iter().any(|b| a != b && a.destination == b.destination))
    });
    all(Layout::OneDestination, |city| {
        city.passengers().iter().all(|it| it.destination == Pos::new(0, 0))
    });
    // Twelve cells lie within four steps of the corner, and a ride may end beside them.
    all(Layout::Depot, |city| {
        city.passengers().iter().all(|it| it.destination.row + it.destination.col <= 5)
    });
    all(Layout::Relay, |city| route(city, drop).trips.iter().all(|trip| trip.approach == 0));
    all(Layout::ShortFirst, |city| {
        let trips = route(city, drop).trips;
        trips[..4].iter().all(|trip| (trip.approach, trip.ride) == (0, Some(1)))
    });
    all(Layout::AtTaxi, |city| city.passengers().iter().any(|it| it.start == city.position()));
    all(Layout::CutOff, |city| route(city, drop).ending == Ending::PassengerCutOff);
    all(Layout::CutOffDestination, |city| route(city, drop).ending == Ending::DestinationCutOff);
    let mut full = draws::<Taxi>(recipe("open", "20").passengers(Passengers::Full));
    assert!(full.all(|city| city.passengers().len() == 400));
}

#[test]
fn a_rock_in_line_costs_a_detour_and_one_beyond_does_not() {
    for rock in [Rock::InLine, Rock::Top, Rock::Bottom, Rock::Left, Rock::Right, Rock::Beyond] {
        for farm in draws::<Bucket>(Recipe::default().rock(rock)) {
            let (barn, lake) = (farm.barn(), farm.lake());
            let detour = if rock == Rock::Beyond { 0 } else { 2 };
            assert_eq!(farm.solve(), Answer::Value(u64::from(barn.manhattan(lake)) + detour - 1));
            assert!(match rock {
                Rock::Top => (barn.row, lake.row) == (0, 0),
                Rock::Bottom => (barn.row, lake.row) == (9, 9),
                Rock::Left => (barn.col, lake.col) == (0, 0),
                Rock::Right => (barn.col, lake.col) == (9, 9),
                _ => barn.row == lake.row || barn.col == lake.col,
            });
        }
    }
}

#[test]
fn impossible_recipes_are_errors() {
    fn fails<P: Generate>(recipe: Recipe, cause: &str) {
        let error = recipe.generate::<P>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    fails::<Taxi>(Recipe::default().passengers(Passengers::Count(401)), "do not fit");
    fails::<Taxi>(Recipe::default().passengers(Passengers::Count(0)), "1 or more passengers");
    fails::<Taxi>(Recipe::default().fuel(Fuel::Amount(0)), "from 1 to");
    fails::<Taxi>(Recipe::default().layout(Layout::CutOff).fuel(Fuel::Exact), "cut off");
    fails::<Taxi>(recipe("open", "3x4"), "square");
    fails::<Taxi>(recipe("noise:land=0", "5"), "no two roads");
    fails::<Bucket>(recipe("open", "1"), "no room");
    fails::<Bucket>(recipe("open", "2").rock(Rock::InLine), "no room");
    fails::<Treasure>(Recipe::default().rock(Rock::Top), "an option of bucket");
    for text in ["swamp", "noise:land=101", "noise:depth=1", "noise:land", "open:width=1"] {
        assert!(text.parse::<Family>().is_err(), "{text}");
    }
}
