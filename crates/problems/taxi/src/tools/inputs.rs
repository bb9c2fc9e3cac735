//! Random and extreme taxi inputs.

use gridbench_definition::Scope;
use gridbench_definition::maps::{self, draw, staircase};
use gridbench_definition::stress::Stress;
use gridbench_generators::{Draft, Fuel, Generate, Layout, Levels, Passengers, Recipe, Rng};

use super::fuel::{least_fuel, with_fuel};
use crate::{Grid, JUDGE_FUEL, Passenger, Pos, Problem, Size, Taxi};

/// Passengers times cells, which bounds the time of the answer on a large map.
const MOST_WORK: usize = 1 << 26;

type Extreme = (&'static str, fn(Size, &mut Rng) -> Option<Taxi>);

const EXTREMES: &[Extreme] = &[
    ("last-two-cells", |size, _| {
        let [start, destination] = [1, 2].map(|back| size.pos(size.cells().saturating_sub(back)));
        let grid = Grid::from_fn(size, |pos| pos >= destination);
        Taxi::new(grid, start, 1, vec![Passenger { start, destination }]).ok()
    }),
    ("longest-trip", |size, _| longest_trip(size, |_| JUDGE_FUEL)),
    ("longest-trip-exact-fuel", |size, _| longest_trip(size, |needed| needed)),
    ("longest-trip-short-of-fuel", |size, _| longest_trip(size, |needed| needed - 1)),
    ("far-passengers", |size, _| far_passengers(size)),
    ("tie-across-the-map", |size, _| tie_across(size)),
    ("ties", |size, rng| crowd(draw("open", size, rng), 10, Layout::Ties, Fuel::Plenty, rng)),
    ("maze", |size, rng| crowd(draw("loops", size, rng), 5, Layout::Random, Fuel::Exact, rng)),
    ("one-passenger-cut-off", |size, rng| {
        crowd(draw("open", size, rng), 70, Layout::CutOff, Fuel::Plenty, rng)
    }),
    ("one-destination-cut-off", |size, rng| {
        crowd(draw("open", size, rng), 70, Layout::CutOffDestination, Fuel::Plenty, rng)
    }),
    ("shared-destinations", |size, rng| {
        crowd(draw("noise", size, rng), 60, Layout::Shared, Fuel::Plenty, rng)
    }),
    ("most-fuel-earned", |size, rng| crowd(staircase(size), 100, Layout::Chain, Fuel::Plenty, rng)),
    ("most-passengers", |size, rng| {
        crowd(draw("open", size, rng), 100, Layout::Random, Fuel::Plenty, rng)
    }),
    ("most-passengers-exact-fuel", |size, rng| {
        crowd(draw("open", size, rng), 100, Layout::Shared, Fuel::Exact, rng)
    }),
    ("most-passengers-short-of-fuel", |size, rng| {
        crowd(draw("open", size, rng), 100, Layout::Shared, Fuel::Short, rng)
    }),
];

pub(super) fn extremes(size: Size, mut rng: Rng) -> impl Iterator<Item = (&'static str, Taxi)> {
    EXTREMES.iter().filter_map(move |&(name, build)| Some((name, build(size, &mut rng)?)))
}

/// The longest corridor, and a cell at each distance from one of its ends.
fn corridor(size: Size) -> (Grid, Vec<Pos>) {
    let grid = staircase(size);
    let mut search = Levels::new(&grid);
    search.start(Pos::new(0, 0));
    while search.advance() {}
    search.start(search.frontier()[0]);
    let mut way = search.frontier().to_vec();
    while search.advance() {
        way.push(search.frontier()[0]);
    }
    (grid, way)
}

/// To the far end of the corridor and back. `fuel` gets what that takes.
fn longest_trip(size: Size, fuel: fn(u64) -> u64) -> Option<Taxi> {
    let (grid, way) = corridor(size);
    let (&taxi, &start, needed) = (way.first()?, way.last()?, 2 * (way.len() as u64 - 1));
    Taxi::new(grid, taxi, fuel(needed), vec![Passenger { start, destination: taxi }]).ok()
}

/// Passengers along the far half of the corridor, so that each choice is among long distances.
fn far_passengers(size: Size) -> Option<Taxi> {
    let (grid, way) = corridor(size);
    let &taxi = way.first()?;
    let starts = way[way.len() / 2..].iter().rev().step_by(way.len().div_ceil(16));
    let goals = way.iter().copied();
    let passengers =
        starts.zip(goals).map(|(&start, destination)| Passenger { start, destination });
    Taxi::new(grid, taxi, JUDGE_FUEL, passengers.collect()).ok()
}

/// Two passengers who are equally near: one at the end of a row, and one at the start of the next.
/// A key such as `row * 10 + column` puts them in the wrong order.
fn tie_across(size: Size) -> Option<Taxi> {
    // A tie needs an odd number of columns between them.
    let last = size.cols().checked_sub(1 + size.cols() % 2).filter(|&col| col > 1)?;
    let (first, second, taxi) = (Pos::new(0, last), Pos::new(1, 0), Pos::new(1, last.div_ceil(2)));
    let rides = [(second, Pos::new(0, 0)), (first, second)];
    let passengers = rides.map(|(start, destination)| Passenger { start, destination });
    Taxi::new(Grid::from_fn(size, |_| true), taxi, 10 * u64::from(last), passengers.into()).ok()
}

/// Passengers on `percent` of the roads.
fn crowd(grid: Grid, percent: usize, layout: Layout, fuel: Fuel, rng: &mut Rng) -> Option<Taxi> {
    let count = (grid.open_count() * percent / 100).min(MOST_WORK / grid.size().cells()).max(2);
    let recipe = Recipe::default().layout(layout).fuel(fuel);
    let place = |passengers, rng: &mut Rng| {
        let recipe = &recipe.clone().passengers(passengers);
        Taxi::place(Draft { map: grid.clone(), recipe, rng }).ok()
    };
    // Some roads may be out of reach, and leave room for fewer.
    place(Passengers::Count(count as u32), rng).or_else(|| {
        (grid.size().cells().pow(2) <= MOST_WORK).then(|| place(Passengers::Full, rng))?
    })
}

pub(super) fn random(size: Size, scope: &Scope, rng: &mut Rng) -> Option<Taxi> {
    let grid = maps::random(size, scope, rng);
    let layout = match rng.pick(Layout::WORDS)? {
        // An answer of -1 hides most mistakes, so these are kept rare.
        (_, Layout::CutOff | Layout::CutOffDestination) if rng.chance(60) => Layout::Random,
        (_, layout) => layout,
    };
    let most_percent = rng.pick(&[10, 30, 100])?;
    let mut input = crowd(grid, 1 + rng.below(most_percent) as usize, layout, Fuel::Plenty, rng)?;
    if rng.chance(10) {
        let (grid, lone) = (input.grid().clone(), input.passengers()[..1].to_vec());
        input = Taxi::new(grid, input.position(), input.fuel(), lone).ok()?;
    }
    // A recipe keeps to one island and one layout. A stray wall or passenger mixes them.
    if scope.family.is_none() && rng.chance(30) {
        input = input.edited(&input.mutation(rng), scope)?;
    }
    let needed = least_fuel(&input).unwrap_or(size.cells() as u64);
    let fuel = match rng.below(10) {
        0..3 => needed,
        3..5 => needed - 1,
        5 => 1 + u64::from(rng.below(2 * needed.min(JUDGE_FUEL) as u32)),
        6 => 1 + u64::from(rng.below(JUDGE_FUEL as u32)),
        _ => input.fuel(),
    };
    with_fuel(&input, fuel)
}
