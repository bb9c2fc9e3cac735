//! Taxi inputs: the taxi and its passengers on the largest island, unless one is to be cut off.

use gridbench_generators::{
    Draft, Fuel, Generate, Layout, Levels, Passengers, Recipe, RecipeError, Rng, largest_island,
};

use super::fuel::least_fuel;
use crate::{Grid, JUDGE_FUEL, JUDGE_SIDE, MAX_FUEL, Passenger, Pos, Size, Taxi};

/// The depots of the layout `depots`.
const DEPOTS: usize = 4;

impl Generate for Taxi {
    const DEFAULT_MAP: (&'static str, u32) = ("noise", JUDGE_SIDE);

    fn place(Draft { map, recipe, rng }: Draft<'_>) -> Result<Self, RecipeError> {
        let layout = recipe.flag_value("layout")?.unwrap_or(Layout::Random);
        let fuel = recipe.flag_value("fuel")?.unwrap_or(Fuel::Plenty);
        let mut map = square(map, recipe)?;
        // An island's list takes 8 bytes a road, so a count that no map of this size can hold is refused
        // first. Refusing any other here would skip draws of `rng`, and change the recipe's next map.
        if let Some(Passengers::Count(count)) = recipe.flag_value("passengers")?
            && let cells = map.size().cells()
            && count as usize > cells
        {
            return Err(RecipeError::new(format_args!(
                "{count} passengers do not fit on {cells} cells"
            )));
        }
        let mut island = largest_island(&map);
        let is_cut_off = matches!(layout, Layout::CutOff | Layout::CutOffDestination);
        let outpost = is_cut_off.then(|| cut_off_cell(&mut map, &mut island, rng));
        let taxi = rng.pick(&island).filter(|_| island.len() > 1);
        let taxi = taxi.ok_or_else(|| RecipeError::new("the map has no two roads that touch"))?;

        let count = passenger_count(recipe, layout, map.size(), island.len())?;
        if let Some(passengers) = planned_rides(layout, &map, taxi, count, &mut island, rng) {
            return with_fuel(map, taxi, passengers, fuel);
        }
        let starts = match layout {
            Layout::Ties => tied_starts(&map, taxi, count, rng)?,
            _ => rng.sample(&mut island, count).to_vec(),
        };
        let goals = match layout {
            Layout::Chain => starts.clone(),
            Layout::Shared => rng.sample(&mut island, 2 + count / 16).to_vec(),
            _ => island,
        };
        let mut passengers: Vec<_> = starts.into_iter().map(|it| ride(it, &goals, rng)).collect();
        let special = rng.below(count as u32) as usize;
        match (layout, outpost) {
            (Layout::AtTaxi, _) if passengers.iter().all(|passenger| passenger.start != taxi) => {
                passengers[special] = ride(taxi, &goals, rng);
            }
            (Layout::Shared, _) if !has_shared_destination(&passengers) => {
                return Err(RecipeError::new("the map is too small for shared destinations"));
            }
            (Layout::CutOff, Some(outpost)) => passengers[special].start = outpost,
            (_, Some(outpost)) => passengers[special].destination = outpost,
            _ => {}
        }
        with_fuel(map, taxi, passengers, fuel)
    }
}

/// The passengers of the layouts in which starts and destinations depend on each other. One road has
/// no passenger, so there may be one fewer than `count`.
fn planned_rides(
    layout: Layout,
    map: &Grid,
    taxi: Pos,
    count: usize,
    island: &mut [Pos],
    rng: &mut Rng,
) -> Option<Vec<Passenger>> {
    let count = count.min(island.len() - 1);
    let relay = |stops: &[Pos]| {
        stops
            .windows(2)
            .map(|it| Passenger { start: it[0], destination: it[1] })
            .collect::<Vec<_>>()
    };
    match layout {
        Layout::OneDestination => {
            let (&mut destination, others) = island.split_first_mut()?;
            Some(
                rng.sample(others, count)
                    .iter()
                    .map(|&start| Passenger { start, destination })
                    .collect(),
            )
        }
        Layout::Relay => {
            let step = (island.len() - 1) / count;
            Some(relay(
                &depth_first(map, taxi)
                    .into_iter()
                    .step_by(step)
                    .take(count + 1)
                    .collect::<Vec<_>>(),
            ))
        }
        Layout::ShortFirst => {
            let (mut walk, short) = (depth_first(map, taxi), count.min(4));
            let mut passengers = relay(&walk[..=short]);
            let starts = rng.sample(&mut walk[short..], count - short);
            passengers.extend(starts.iter().map(|&start| ride(start, island, rng)));
            Some(passengers)
        }
        Layout::Depot | Layout::Depots => {
            let centres = match layout {
                Layout::Depot => island[..1].to_vec(),
                _ => rng.sample(island, DEPOTS.min(count)).to_vec(),
            };
            let each = count.div_ceil(centres.len());
            let mut bays: Vec<_> =
                centres.iter().flat_map(|&it| nearest_roads(map, it, each)).collect();
            let rides = rng.sample(&mut bays, count).iter().zip(rng.sample(island, count));
            let passenger = |(&destination, &mut start)| {
                // Whoever waits in their own bay goes next door.
                let beside = map.open_neighbours(start).next().filter(|_| start == destination);
                Passenger { start, destination: beside.unwrap_or(destination) }
            };
            Some(rides.map(passenger).collect())
        }
        _ => None,
    }
}

/// The `count` roads nearest to `centre`. Its island must have that many.
fn nearest_roads(map: &Grid, centre: Pos, count: usize) -> Vec<Pos> {
    let (mut search, mut roads) = (Levels::new(map), vec![centre]);
    search.start(centre);
    while roads.len() < count && search.advance() {
        let known = roads.len();
        roads.extend(search.frontier());
        roads[known..].sort_unstable();
    }
    roads.truncate(count);
    roads
}

/// The roads that `first` reaches, in depth-first order.
fn depth_first(map: &Grid, first: Pos) -> Vec<Pos> {
    let (mut unseen, mut stack, mut order) = (map.clone(), vec![first], Vec::new());
    while let Some(pos) = stack.pop() {
        if unseen.is_open(pos) {
            unseen.set_open(pos, false);
            order.push(pos);
            stack.extend(unseen.open_neighbours(pos));
        }
    }
    order
}

fn square(map: Grid, recipe: &Recipe) -> Result<Grid, RecipeError> {
    let size = map.size();
    if size.rows() == size.cols() {
        return Ok(map);
    } else if !recipe.has_map() {
        return Err(RecipeError::new(format_args!("a taxi map is square, and {size} is not")));
    }
    let side = size.rows().max(size.cols()).into();
    Ok(Grid::from_fn(Size::new(side, side).map_err(RecipeError::new)?, |pos| map.is_open(pos)))
}

fn passenger_count(
    recipe: &Recipe,
    layout: Layout,
    size: Size,
    room: usize,
) -> Result<usize, RecipeError> {
    let count = match recipe.flag_value("passengers")? {
        Some(Passengers::Count(count)) => count as usize,
        Some(_) => room,
        None => room.min(size.rows() as usize),
    };
    let least = if matches!(layout, Layout::Ties | Layout::Chain | Layout::Shared) { 2 } else { 1 };
    if count < least {
        Err(RecipeError::new(format_args!("the {layout} layout needs {least} or more passengers")))
    } else if count > room {
        Err(RecipeError::new(format_args!("{count} passengers do not fit on {room} joined roads")))
    } else {
        Ok(count)
    }
}

/// A road that `island` does not reach. If the map has none, one is walled in.
fn cut_off_cell(map: &mut Grid, island: &mut Vec<Pos>, rng: &mut Rng) -> Pos {
    let others: Vec<_> =
        map.open_cells().filter(|pos| island.binary_search(pos).is_err()).collect();
    rng.pick(&others).unwrap_or_else(|| {
        let (size, outpost) = (map.size(), rng.pos(map.size()));
        size.neighbours(outpost).for_each(|pos| map.set_open(pos, false));
        map.set_open(outpost, true);
        *island = largest_island(map);
        outpost
    })
}

/// Whole levels of a search from the taxi, from one that has two cells or more.
fn tied_starts(
    map: &Grid,
    taxi: Pos,
    count: usize,
    rng: &mut Rng,
) -> Result<Vec<Pos>, RecipeError> {
    let mut search = Levels::new(map);
    search.start(taxi);
    let (mut cells, mut ties) = (vec![taxi], Vec::new());
    while search.advance() {
        let first = cells.len();
        cells.extend(search.frontier());
        let level = &mut cells[first..];
        level.sort_unstable();
        if rng.sample(level, level.len()).len() > 1 {
            ties.push(first);
        }
    }
    ties.retain(|first| first + count <= cells.len());
    let first = if count == cells.len() { Some(0) } else { rng.pick(&ties) };
    let first = first.ok_or_else(|| RecipeError::new("the map has no room for ties"))?;
    Ok(rng.sample(&mut cells[first..first + count], count).to_vec())
}

/// A ride from `start` to another of `goals`, which are two or more different cells.
fn ride(start: Pos, goals: &[Pos], rng: &mut Rng) -> Passenger {
    let at = rng.below(goals.len() as u32) as usize;
    let at = if goals[at] == start { (at + 1) % goals.len() } else { at };
    Passenger { start, destination: goals[at] }
}

fn has_shared_destination(passengers: &[Passenger]) -> bool {
    let mut seen = std::collections::BTreeSet::new();
    !passengers.iter().all(|passenger| seen.insert(passenger.destination))
}

fn with_fuel(
    map: Grid,
    taxi: Pos,
    passengers: Vec<Passenger>,
    fuel: Fuel,
) -> Result<Taxi, RecipeError> {
    let amount = match fuel {
        Fuel::Amount(amount) => amount,
        Fuel::Exact | Fuel::Short => {
            let unlimited = Taxi::new(map.clone(), taxi, MAX_FUEL, passengers.clone());
            let least = least_fuel(&unlimited.map_err(RecipeError::new)?).ok_or_else(|| {
                RecipeError::new(format_args!("no fuel is {fuel} when someone is cut off"))
            })?;
            least - u64::from(fuel == Fuel::Short)
        }
        _ => JUDGE_FUEL.max(2 * map.size().cells() as u64 * passengers.len() as u64),
    };
    Taxi::new(map, taxi, amount, passengers).map_err(RecipeError::new)
}
