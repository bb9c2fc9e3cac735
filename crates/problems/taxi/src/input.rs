//! The input, and the rules that make it valid.

use gridbench_core::require_open;
use gridbench_grid::bits::Bits;

use crate::{Grid, InvalidInput, Pos};

/// The most fuel that a taxi may start with: 10^18.
pub const MAX_FUEL: u64 = 1_000_000_000_000_000_000;

/// The most fuel that the judge gives.
pub(crate) const JUDGE_FUEL: u64 = 500_000;

/// Someone who waits for the taxi.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Passenger {
    /// Where they wait.
    pub start: Pos,
    /// Where they are going.
    pub destination: Pos,
}

/// A Start Taxi input: a square city whose open cells are roads, the taxi and its passengers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Taxi {
    grid: Grid,
    position: Pos,
    fuel: u64,
    passengers: Vec<Passenger>,
}

impl Taxi {
    /// An input, if the map is square, the fuel is from 1 to [`MAX_FUEL`], every position is a
    /// road, and there are passengers, each with a start of their own and a destination elsewhere.
    pub fn new(
        grid: Grid,
        position: Pos,
        fuel: u64,
        passengers: Vec<Passenger>,
    ) -> Result<Self, InvalidInput> {
        let size = grid.size();
        if size.rows() != size.cols() {
            return Err(InvalidInput::new(format!("a taxi map is square, and this one is {size}")));
        } else if !(1..=MAX_FUEL).contains(&fuel) {
            return Err(InvalidInput::new(format!("the fuel must be from 1 to {MAX_FUEL}")));
        } else if passengers.is_empty() {
            return Err(InvalidInput::new("there must be at least one passenger".to_owned()));
        }
        let mut builder = Builder::new(grid, position, fuel)?;
        for Passenger { start, destination } in passengers {
            builder.claim_start(start)?;
            builder.add(start, destination)?;
        }
        Ok(builder.taxi)
    }

    #[inline]
    pub(crate) fn roads(&self) -> &Grid {
        &self.grid
    }

    /// Where the taxi starts.
    #[inline]
    pub fn position(&self) -> Pos {
        self.position
    }

    /// The fuel at the start.
    #[inline]
    pub fn fuel(&self) -> u64 {
        self.fuel
    }

    /// The passengers, in the order of the text.
    #[inline]
    pub fn passengers(&self) -> &[Passenger] {
        &self.passengers
    }
}

/// Checks positions one by one, so that the parser can report the line and column of a bad one.
pub(super) struct Builder {
    pub(super) taxi: Taxi,
    starts: Bits,
}

impl Builder {
    pub(super) fn new(grid: Grid, position: Pos, fuel: u64) -> Result<Self, InvalidInput> {
        require_open(&grid, position, "the taxi")?;
        let starts = Bits::zeros(grid.size().cells());
        Ok(Self { taxi: Taxi { grid, position, fuel, passengers: Vec::new() }, starts })
    }

    pub(super) fn claim_start(&mut self, start: Pos) -> Result<(), InvalidInput> {
        let Taxi { grid, passengers, .. } = &self.taxi;
        let number = passengers.len() + 1;
        require_open(grid, start, format_args!("the start of passenger {number}"))?;
        if self.starts.get(grid.size().index(start)) {
            let first = 1 + passengers.iter().take_while(|other| other.start != start).count();
            return Err(InvalidInput::new(format!(
                "passengers {first} and {number} share a start"
            )));
        }
        self.starts.set(grid.size().index(start), true);
        Ok(())
    }

    pub(super) fn add(&mut self, start: Pos, destination: Pos) -> Result<(), InvalidInput> {
        let number = self.taxi.passengers.len() + 1;
        let what = format_args!("the destination of passenger {number}");
        require_open(&self.taxi.grid, destination, what)?;
        if start == destination {
            return Err(InvalidInput::new(format!("{what} is the same as their start")));
        }
        self.taxi.passengers.push(Passenger { start, destination });
        Ok(())
    }
}
