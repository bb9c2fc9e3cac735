//! Wrong taxi solvers: one plain simulation, with one [`Slip`] switched on.

use gridbench_definition::stress::Mistake;

use self::Slip::*;
use crate::{Grid, Passenger, Pos, Problem, Taxi};

pub(super) const MISTAKES: &[Mistake<Taxi>] = &[
    Mistake::new("ties-by-queue-order", |it| drive(it, TiesByQueue(READING_ORDER))),
    Mistake::new("ties-by-clockwise-queue", |it| drive(it, TiesByQueue(CLOCKWISE))),
    Mistake::new("ties-by-column-first", |it| drive(it, TiesByColumn)),
    Mistake::new("ties-by-row-alone", |it| drive(it, TiesByRowAlone)),
    Mistake::new("ties-by-input-order", |it| drive(it, TiesByInputOrder)),
    Mistake::new("nearest-by-manhattan", |it| drive(it, NearestByManhattan)),
    Mistake::new("ride-by-manhattan", |it| drive(it, RideByManhattan)),
    Mistake::new("own-cell-missed-at-first", |it| drive(it, OwnCellMissedAtFirst)),
    Mistake::new("own-cell-missed-later", |it| drive(it, OwnCellMissedLater)),
    Mistake::new("destination-erases-a-start", |it| drive(it, DestinationErasesStart)),
    Mistake::new("start-erases-a-destination", |it| drive(it, StartErasesDestination)),
    Mistake::new("one-destination-a-cell", |it| drive(it, OneDestinationACell)),
    Mistake::new("empty-tank-fails-midway", |it| drive(it, EmptyTankFailsMidway)),
    Mistake::new("empty-tank-fails-at-the-end", |it| drive(it, EmptyTankFailsAtTheEnd)),
    Mistake::new("fuel-checked-after-refund", |it| drive(it, FuelCheckedAfterRefund)),
    Mistake::new("fuel-checked-for-each-leg", |it| drive(it, FuelCheckedForEachLeg)),
    Mistake::new("fuel-checked-at-the-end", |it| drive(it, FuelCheckedAtTheEnd)),
    Mistake::new("approach-refunded", |it| drive(it, ApproachRefunded)),
    Mistake::new("tank-capped-at-first-fuel", |it| drive(it, TankCap(it.fuel() as i64))),
    Mistake::new("cut-off-passenger-left-behind", |it| drive(it, CutOffPassengerLeft)),
    Mistake::new("cut-off-passenger-at-no-distance", |it| drive(it, CutOffPassengerFetched)),
    Mistake::new("cut-off-destination-at-no-distance", |it| drive(it, CutOffDestinationReached)),
    Mistake::new("ties-by-row-times-10", |it| drive(it, TiesByKey(10))).large(),
    Mistake::new("ties-by-row-times-19", |it| drive(it, TiesByKey(19))).large(),
    Mistake::new("tank-capped-at-500000", |it| drive(it, TankCap(500_000))).large(),
    Mistake::new("fuel-in-16-bits", |it| drive(it, TankCap(u16::MAX.into()))).large(),
    Mistake::new("distance-in-7-bits", |it| drive(it, DistancesBelow(128))).large(),
    Mistake::new("distance-under-225", |it| drive(it, DistancesBelow(225))).large(),
    Mistake::new("passenger-number-in-7-bits", |it| drive(it, NumbersBelow(128))).large(),
    Mistake::new("passenger-number-in-8-bits", |it| drive(it, NumbersBelow(256))).large(),
    Mistake::new("arrays-one-short", |it| drive(it, NumbersBelow(400))).large(),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Slip {
    /// The first passenger whom a search that looks in these directions comes upon.
    TiesByQueue(Directions),
    TiesByColumn,
    TiesByRowAlone,
    TiesByInputOrder,
    /// The least `row * this + column`, where a row has more columns than this.
    TiesByKey(usize),
    NearestByManhattan,
    RideByManhattan,
    OwnCellMissedAtFirst,
    OwnCellMissedLater,
    /// These three mark passengers in one grid, where a later mark replaces an earlier one.
    DestinationErasesStart,
    StartErasesDestination,
    OneDestinationACell,
    EmptyTankFailsMidway,
    EmptyTankFailsAtTheEnd,
    FuelCheckedAfterRefund,
    /// The approach and the ride must each fit in the tank, but not both together.
    FuelCheckedForEachLeg,
    FuelCheckedAtTheEnd,
    ApproachRefunded,
    TankCap(i64),
    CutOffPassengerLeft,
    CutOffPassengerFetched,
    CutOffDestinationReached,
    /// Whatever is farther counts as out of reach.
    DistancesBelow(i64),
    /// Passengers with higher numbers are never found.
    NumbersBelow(usize),
}

/// Steps down and to the right.
type Directions = [(i32, i32); 4];

/// The order that breaks most ties rightly, and so passes the most tests.
const READING_ORDER: Directions = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const CLOCKWISE: Directions = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// How a search came to a cell.
#[derive(Clone, Copy)]
struct Visit {
    distance: i64,
    turn: usize,
}

fn drive(input: &Taxi, slip: Slip) -> i64 {
    fuel_left(input, slip).filter(|&fuel| fuel >= 0).unwrap_or(-1)
}

fn fuel_left(input: &Taxi, slip: Slip) -> Option<i64> {
    let (grid, mut waiting) = (input.grid(), input.passengers().to_vec());
    if loses_a_passenger(&waiting, slip) {
        return None;
    }
    let (mut taxi, mut fuel) = (input.position(), input.fuel() as i64);
    while !waiting.is_empty() {
        let is_first = waiting.len() == input.passengers().len();
        let Some((index, approach)) = nearest(grid, taxi, &waiting, slip, is_first) else {
            return (slip == CutOffPassengerLeft && !is_first).then_some(fuel);
        };
        let Passenger { start, destination } = waiting.remove(index);
        let ride = match (search(grid, start, slip)[grid.size().index(destination)], slip) {
            (Some(_), RideByManhattan) => start.manhattan(destination).into(),
            (None, CutOffDestinationReached) => 0,
            (visit, _) => visit?.distance,
        };
        (taxi, fuel) = (destination, refuel(fuel, approach, ride, slip, waiting.is_empty())?);
    }
    Some(fuel)
}

fn loses_a_passenger(passengers: &[Passenger], slip: Slip) -> bool {
    let erases = |earlier: &Passenger, later: &Passenger| match slip {
        DestinationErasesStart => later.destination == earlier.start,
        StartErasesDestination => later.start == earlier.destination,
        OneDestinationACell => later.destination == earlier.destination,
        _ => false,
    };
    matches!(slip, NumbersBelow(limit) if passengers.len() >= limit)
        || (passengers.iter().enumerate())
            .any(|(index, later)| passengers[..index].iter().any(|earlier| erases(earlier, later)))
}

/// The index of the next passenger, and the length of the approach.
fn nearest(
    grid: &Grid,
    taxi: Pos,
    waiting: &[Passenger],
    slip: Slip,
    is_first: bool,
) -> Option<(usize, i64)> {
    let visits = search(grid, taxi, slip);
    let misses_own_cell = slip == if is_first { OwnCellMissedAtFirst } else { OwnCellMissedLater };
    let ranked = waiting.iter().enumerate().filter_map(|(index, &Passenger { start, .. })| {
        let unvisited = (slip == CutOffPassengerFetched).then_some(Visit { distance: 0, turn: 0 });
        let Visit { distance, turn } = visits[grid.size().index(start)].or(unvisited)?;
        let (row, col) = (start.row as usize, start.col as usize);
        let rank = match slip {
            _ if misses_own_cell && start == taxi => return None,
            TiesByQueue(_) => (distance, turn, 0),
            TiesByColumn => (distance, col, row),
            TiesByRowAlone => (distance, row, index),
            TiesByKey(base) => (distance, row * base + col, index),
            TiesByInputOrder => (distance, index, 0),
            NearestByManhattan => (taxi.manhattan(start).into(), row, col),
            _ => (distance, row, col),
        };
        Some((rank, index, distance))
    });
    ranked.min().map(|(_, index, distance)| (index, distance))
}

fn refuel(fuel: i64, approach: i64, ride: i64, slip: Slip, is_last: bool) -> Option<i64> {
    let on_arrival = fuel - approach - ride;
    let arrives = match slip {
        EmptyTankFailsMidway if !is_last => on_arrival > 0,
        EmptyTankFailsAtTheEnd if is_last => on_arrival > 0,
        FuelCheckedAfterRefund => fuel > approach && on_arrival + 2 * ride > 0,
        FuelCheckedForEachLeg => fuel >= approach.max(ride),
        FuelCheckedAtTheEnd => !is_last || on_arrival >= 0,
        _ => on_arrival >= 0,
    };
    arrives.then_some(match slip {
        ApproachRefunded => on_arrival + 2 * (approach + ride),
        TankCap(cap) => cap.min(on_arrival + 2 * ride),
        _ => on_arrival + 2 * ride,
    })
}

/// A breadth-first search, with a visit for each cell that it reaches.
fn search(grid: &Grid, source: Pos, slip: Slip) -> Vec<Option<Visit>> {
    let directions = if let TiesByQueue(directions) = slip { directions } else { READING_ORDER };
    let limit = if let DistancesBelow(limit) = slip { limit } else { i64::MAX };
    let size = grid.size();
    let (mut visits, mut queue, mut turn) = (vec![None; size.cells()], vec![(source, 0)], 0);
    while let Some(&(pos, distance)) = queue.get(turn) {
        if grid.is_open(pos) && distance < limit && visits[size.index(pos)].is_none() {
            visits[size.index(pos)] = Some(Visit { distance, turn });
            queue.extend(directions.map(|(down, right)| {
                let (row, col) =
                    (pos.row.wrapping_add_signed(down), pos.col.wrapping_add_signed(right));
                (Pos::new(row, col), distance + 1)
            }));
        }
        turn += 1;
    }
    visits
}
