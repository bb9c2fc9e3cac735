//! The text form, whose positions count from 1.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use gridbench_grid::text::{Alphabet, Scanner, read_rows, write_rows};

use super::input::Builder;
use super::{MAX_FUEL, Passenger, Taxi};
use crate::{ParseError, Problem, Size};

const CITY: Alphabet =
    Alphabet { open: b"0", closed: b"1", marks: b"", legend: "0 (road) or 1 (wall)" };

pub(super) fn read(source: &mut dyn Read) -> Result<Taxi, ParseError> {
    let scanner = &mut Scanner::new(source);
    let hint = "a taxi input starts with the line `SIDE PASSENGERS FUEL`";
    let (size, passengers, fuel) = header(scanner).map_err(|error| error.with_hint(hint))?;
    let grid = read_rows(scanner, Some(size), &CITY, |_, _, _| Ok(()))?;

    let (taxi, location) = scanner.position(size, "the taxi")?;
    let mut builder = Builder::new(grid, taxi, fuel).map_err(|error| location.error(error))?;
    scanner.end_line("the taxi's row and column")?;
    for number in 1..=passengers {
        let who = format_args!("passenger {number} of {passengers}");
        let (start, location) = scanner.position(size, format_args!("the start of {who}"))?;
        builder.claim_start(start).map_err(|error| location.error(error))?;
        let (end, location) = scanner.position(size, format_args!("the destination of {who}"))?;
        builder.add(start, end).map_err(|error| location.error(error))?;
        scanner.end_line(who)?;
    }
    scanner.end_input(format_args!("passenger {passengers}, the last that the header gives"))?;
    Ok(builder.taxi)
}

fn header(scanner: &mut Scanner<'_>) -> Result<(Size, u64, u64), ParseError> {
    scanner.peek_past_lines()?;
    let (side, location) = scanner.number("the side of the map", 0..=u64::MAX)?;
    let size = Size::new(side, side).map_err(|error| location.error(error))?;
    let (passengers, _) = scanner.number("the number of passengers", 1..=size.cells() as u64)?;
    let (fuel, _) = scanner.number("the fuel", 1..=MAX_FUEL)?;
    scanner.end_line("the fuel").map(|()| (size, passengers, fuel))
}

impl FromStr for Taxi {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text.as_bytes())
    }
}

impl fmt::Display for Taxi {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (grid, taxi) = (self.grid(), self.position());
        writeln!(out, "{} {} {}", grid.size().rows(), self.passengers().len(), self.fuel())?;
        write_rows(out, grid.size(), Some(' '), |pos| if grid.is_open(pos) { '0' } else { '1' })?;
        writeln!(out, "{} {}", taxi.row + 1, taxi.col + 1)?;
        for Passenger { start, destination: end } in self.passengers() {
            writeln!(out, "{} {} {} {}", start.row + 1, start.col + 1, end.row + 1, end.col + 1)?;
        }
        Ok(())
    }
}
