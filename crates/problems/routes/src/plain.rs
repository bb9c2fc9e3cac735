//! The plain form, whose positions count from 1.

use std::fmt;

use gridbench_core::require_open;
use gridbench_grid::text::{Alphabet, Location, Scanner, read_rows, write_rows};

use crate::input::too_many_pairs;
use crate::{Grid, MAX_PAIRS, ParseError, Pos, Routes, Size};

/// For a file that is in none of them.
pub(crate) const FORMS: &str = "it reads `ROWS COLUMNS PAIRS` with its rows and pairs, a Moving AI \
    scenario, a planner's map with its agents after it, and a list of agents with --map";

const MAP: Alphabet =
    Alphabet { open: b".", closed: b"#", marks: b"", legend: "'.' (open) or '#' (wall)" };

pub(crate) fn read(scanner: &mut Scanner<'_>) -> Result<Routes, ParseError> {
    let location = scanner.location();
    let [rows, cols, (count, count_location)] =
        header(scanner).map_err(|it| it.as_unknown_form(FORMS))?;
    let size = Size::new(rows.0, cols.0).map_err(|error| location.error(error))?;
    if count > MAX_PAIRS as u64 {
        return Err(count_location.error(too_many_pairs()));
    }
    let grid = read_rows(scanner, Some(size), &MAP, |_, _, _| Ok(()))?;
    // The list grows with the text, so that a header alone allocates nothing.
    let mut pairs = Vec::new();
    for number in 1..=count {
        let pair = format_args!("pair {number} of {count}");
        let start = position(scanner, &grid, format_args!("the start of {pair}"))?;
        pairs.push((start, position(scanner, &grid, format_args!("the goal of {pair}"))?));
        scanner.end_line(pair)?;
    }
    scanner.end_input(format_args!("the {count} pairs that the header gives"))?;
    Ok(Routes::of_checked(grid, pairs))
}

fn header(scanner: &mut Scanner<'_>) -> Result<[(u64, Location); 3], ParseError> {
    let mut count = |what| scanner.number(format_args!("the number of {what}"), 0..=u64::MAX);
    let counts = [count("rows")?, count("columns")?, count("pairs")?];
    scanner.end_line("the number of pairs").map(|()| counts)
}

fn position(
    scanner: &mut Scanner<'_>,
    grid: &Grid,
    what: fmt::Arguments<'_>,
) -> Result<Pos, ParseError> {
    let (pos, location) = scanner.position(grid.size(), what)?;
    require_open(grid, pos, what).map(|()| pos).map_err(|error| location.error(error))
}

impl fmt::Display for Routes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (grid, size) = (self.grid(), self.grid().size());
        writeln!(out, "{} {} {}", size.rows(), size.cols(), self.pairs().len())?;
        write_rows(out, size, None, |pos| if grid.is_open(pos) { '.' } else { '#' })?;
        self.pairs().iter().try_for_each(|(start, goal)| {
            writeln!(out, "{} {} {} {}", start.row + 1, start.col + 1, goal.row + 1, goal.col + 1)
        })
    }
}
