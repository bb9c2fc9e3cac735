//! Random and extreme taxi inputs.

use gridbench_generators::{Dice, Fuel, Generate, Layout, Passengers, Recipe};
use gridbench_problems::taxi::{JUDGE_FUEL, Passenger, least_fuel};
use gridbench_problems::{Grid, Pos, Problem, Size, Taxi, Treasure, treasure};

use super::with_fuel;
use crate::maps::{self, draw, staircase};
use crate::{Scope, Subject};

/// Passengers times cells, which bounds the time of the answer on a large map.
const MOST_WORK: usize = 1 << 26;

type Extreme = (&'static str, fn(Size, &mut Dice) -> Option<Taxi>);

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
    ("ties", |size, dice| crowd(draw("open", size, dice), 10, Layout::Ties, Fuel::Plenty, dice)),
    ("maze", |size, dice| crowd(draw("loops", size, dice), 5, Layout::Random, Fuel::Exact, dice)),
    ("one-passenger-cut-off", |size, dice| {
        crowd(draw("open", size, dice), 70, Layout::CutOff, Fuel::Plenty, dice)
    }),
    ("one-destination-cut-off", |size, dice| {
        crowd(draw("open", size, dice), 70, Layout::CutOffDestination, Fuel::Plenty, dice)
    }),
    ("shared-destinations", |size, dice| {
        crowd(draw("noise", size, dice), 60, Layout::Shared, Fuel::Plenty, dice)
    }),
    ("most-fuel-earned", |size, dice| {
        crowd(staircase(size), 100, Layout::Chain, Fuel::Plenty, dice)
    }),
    ("most-passengers", |size, dice| {
        crowd(draw("open", size, dice), 100, Layout::Random, Fuel::Plenty, dice)
    }),
    ("most-passengers-exact-fuel", |size, dice| {
        crowd(draw("open", size, dice), 100, Layout::Shared, Fuel::Exact, dice)
    }),
    ("most-passengers-short-of-fuel", |size, dice| {
        crowd(draw("open", size, dice), 100, Layout::Shared, Fuel::Short, dice)
    }),
];

pub(super) fn extremes(size: Size, mut dice: Dice) -> impl Iterator<Item = (&'static str, Taxi)> {
    EXTREMES.iter().filter_map(move |&(name, build)| Some((name, build(size, &mut dice)?)))
}

/// The longest corridor, and the way along it.
fn corridor(size: Size) -> (Grid, Vec<Pos>) {
    let map = Treasure::new(staircase(size));
    (map.grid().clone(), treasure::route(&map))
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

/// Passengers on `percent` of the roads.
fn crowd(grid: Grid, percent: usize, layout: Layout, fuel: Fuel, dice: &mut Dice) -> Option<Taxi> {
    let count = (grid.open_count() * percent / 100).min(MOST_WORK / grid.size().cells()).max(2);
    let recipe = Recipe::default().layout(layout).fuel(fuel);
    let place = |passengers, dice: &mut Dice| {
        Taxi::place(grid.clone(), &recipe.clone().passengers(passengers), dice).ok()
    };
    // Some roads may be out of reach, and leave room for fewer.
    place(Passengers::Count(count as u32), dice).or_else(|| {
        (grid.size().cells().pow(2) <= MOST_WORK).then(|| place(Passengers::Full, dice))?
    })
}

pub(super) fn random(size: Size, scope: &Scope, dice: &mut Dice) -> Option<Taxi> {
    let grid = maps::random(size, scope, dice);
    let layout = match dice.pick(Layout::WORDS)? {
        // An answer of -1 hides most mistakes, so these are kept rare.
        (_, Layout::CutOff | Layout::CutOffDestination) if dice.chance(60) => Layout::Random,
        (_, layout) => layout,
    };
    let most_percent = dice.pick(&[10, 30, 100])?;
    let mut input = crowd(grid, 1 + dice.below(most_percent) as usize, layout, Fuel::Plenty, dice)?;
    if dice.chance(10) {
        let (grid, lone) = (input.grid().clone(), input.passengers()[..1].to_vec());
        input = Taxi::new(grid, input.position(), input.fuel(), lone).ok()?;
    }
    // A recipe keeps to one island and one layout. A stray wall or passenger mixes them.
    if scope.family.is_none() && dice.chance(30) {
        input = input.edited(&input.mutation(dice), scope)?;
    }
    let needed = least_fuel(&input).unwrap_or(size.cells() as u64);
    let fuel = match dice.below(10) {
        0..3 => needed,
        3..5 => needed - 1,
        5 => 1 + u64::from(dice.below(2 * needed.min(JUDGE_FUEL) as u32)),
        6 => 1 + u64::from(dice.below(JUDGE_FUEL as u32)),
        _ => input.fuel(),
    };
    with_fuel(&input, fuel)
}
