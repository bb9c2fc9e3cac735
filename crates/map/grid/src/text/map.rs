//! Reads a map that comes with no questions, and works out its file format from its content.
//!
//! A map starts with a Moving AI header, with the line `ROWS COLUMNS`, or directly with its first
//! row. Formats use different letters for open cells and walls, and each set of letters is an
//! *alphabet*. Reading starts with a small alphabet, and moves to a larger one when it meets a
//! letter that the current one lacks.

use std::io::Read;

use super::kinds::{ZEROS_AND_ONES, is_zeros_and_ones, kind_of};
use super::rows::read_rows_in_any;
use super::{Alphabet, Location, ParseError, Scanner};
use crate::{Grid, MAX_CELLS, Size};

const fn letters(open: &'static [u8], closed: &'static [u8], legend: &'static str) -> Alphabet {
    Alphabet { open, closed, marks: b"", legend }
}

const PLANNERS: &str = "one of . G S E (land) or @ O T W (not land)";
const BAEKJOON: Alphabet = letters(b"Ll", b"Ww", "L (land) or W (water)");
const ATCODER: Alphabet = letters(b".", b"#", "'.' (land) or '#' (water)");
/// A start for maps whose first cells are all '.', and so do not yet tell which alphabet they use.
const DOTS: Alphabet = letters(b".", b"", "'.' (land), or '#' or '@' (not land)");
/// Puzzles mark a start, and a goal or an exit. Their walls may be either '#' or '@'.
const ENDS: Alphabet = letters(b".SGEsge", b"", DOTS.legend);
const MAZE: Alphabet = letters(ENDS.open, b"#", "one of . S G E (land) or '#' (water)");
/// Most planners' maps have only these letters, and a smaller alphabet is quicker to read.
const USUAL: Alphabet = letters(b".", b"@T", PLANNERS);
const TERRAIN: Alphabet = letters(b".GSgs", b"@OTWot", PLANNERS);
/// In some warehouses `w` is a workstation, so it is water only in a map with no warehouse letter.
const LOWER_CASE: Alphabet = letters(b".GSgs", b"@OTWotw", "one of . g s (land) or @ o t w");
const WAREHOUSE: Alphabet =
    letters(b".GSEgser", b"@OTWot", "one of . S E e r (floor) or @ T (not floor)");

/// This many opening bytes are kept, to name the kind of file if it cannot be read.
const OPENING_BYTES: usize = 256;
const FORMS: &str = "a map starts with a Moving AI header, the line `ROWS COLUMNS` or its first row, \
    and has rows of L and W, of . and #, or of . and @";
/// Far more than `type` and any name need.
const LONGEST_TYPE: usize = 64;

/// The row and the column of an agent's start or goal, counted from 0, and their place in the text.
pub type AgentEnd = (u64, u64, Location);
type OnAgent<'a> = &'a mut dyn FnMut(&Grid, [AgentEnd; 2]) -> Result<(), ParseError>;

/// Reads a map to its end. Its form is told by its content.
pub fn read_map(source: &mut dyn Read) -> Result<Grid, ParseError> {
    read_map_and_agents(&mut Scanner::new(source), &mut |_, _| Ok(()))
}

/// As [`read_map`], and hands over each agent that a planner's instance lists after its rows.
pub fn read_map_and_agents(
    scanner: &mut Scanner<'_>,
    on_agent: OnAgent<'_>,
) -> Result<Grid, ParseError> {
    scanner.peek_past_lines()?;
    let (start, mut opening, ahead) = (scanner.location(), [0; OPENING_BYTES], scanner.ahead()?);
    let opening = &mut opening[..ahead.len().min(OPENING_BYTES)];
    opening.copy_from_slice(&ahead[..opening.len()]);
    read_any_form(scanner, on_agent).map_err(|error| {
        let kind = kind_of(opening).or(is_zeros_and_ones(opening).then_some(ZEROS_AND_ONES));
        kind.map_or(error, |kind| start.whole_error(format_args!("this is {kind}")))
    })
}

fn read_any_form(scanner: &mut Scanner<'_>, on_agent: OnAgent<'_>) -> Result<Grid, ParseError> {
    let first = scanner.peek()?;
    let is_named = first.is_some_and(|it| !it.is_ascii_digit());
    let named = if is_named { moving_ai_header(scanner)? } else { None };
    let size = match named {
        None if is_named && first.is_some_and(|it| BAEKJOON.has(it) || is_planners_letter(it)) => {
            None
        }
        None => Some(plain_header(scanner)?),
        named => named,
    };
    let first = scanner.peek()?;
    let is_contest = named.is_none() && !first.is_some_and(is_planners_letter);
    let alphabets: &[&Alphabet] = match named {
        _ if matches!(first, Some(b'0' | b'1')) => {
            return Err(scanner.location().error(format_args!("this is {ZEROS_AND_ONES}")));
        }
        Some(_) => &[&USUAL, &TERRAIN, &LOWER_CASE, &WAREHOUSE],
        None if is_contest => &[&BAEKJOON],
        None => &[&DOTS, &ATCODER, &USUAL, &ENDS, &MAZE, &WAREHOUSE],
    };
    let first_line = scanner.location().line;
    let grid = read_rows_in_any(scanner, size, alphabets, |_, _, _| Ok(())).map_err(|error| {
        if size.is_none() && error.line() == first_line {
            error.as_unknown_form(FORMS)
        } else {
            error
        }
    })?;
    if named.is_none() && !is_contest && scanner.peek()?.is_some_and(|it| it.is_ascii_digit()) {
        read_agents(scanner, &grid, on_agent)?;
    }
    let rows = grid.size().rows();
    scanner.end_input(format_args!("row {rows}, the last that the header gives")).map(|()| grid)
}

fn is_planners_letter(letter: u8) -> bool {
    !BAEKJOON.has(letter) && (ATCODER.has(letter) || WAREHOUSE.has(letter))
}

/// `ROWS COLUMNS`, or `ROWS,COLUMNS` and then perhaps the three counts of a Kiva warehouse.
fn plain_header(scanner: &mut Scanner<'_>) -> Result<Size, ParseError> {
    let (location, first) = (scanner.location(), scanner.peek()?);
    let mut sides = || {
        let (rows, has_comma) = scanner.number_and_comma("the number of rows")?;
        let (cols, _) = scanner.number("the number of columns", 0..=u64::MAX)?;
        scanner.end_line("the number of columns").map(|()| (rows, cols, has_comma))
    };
    let (rows, cols, has_comma) = sides()
        .map_err(|error| if first.is_some() { error.as_unknown_form(FORMS) } else { error })?;
    let size = Size::new(rows, cols).map_err(|error| location.error(error))?;
    if has_comma && scanner.peek()?.is_some_and(|it| it.is_ascii_digit()) {
        for what in ["the number of endpoints", "the number of robots", "the number of steps"] {
            let count = scanner.number(what, 0..=u64::MAX).and_then(|_| scanner.end_line(what));
            count.map_err(|error| error.with_hint("a Kiva map has three counts, a line each"))?;
        }
    }
    Ok(size)
}

/// `type`, `height` and `width` in any order, and then `map`. The type may be any or none: it tells of
/// the moves, which are for the caller to choose.
fn moving_ai_header(scanner: &mut Scanner<'_>) -> Result<Option<Size>, ParseError> {
    let start = scanner.location();
    let missing = |scanner: &mut Scanner<'_>, word: &str| {
        scanner.expected(format_args!("`{word}` in a Moving AI header"))
    };
    let side = |scanner: &mut Scanner<'_>, name: &str| {
        let side = scanner.number(name, 1..=MAX_CELLS)?;
        scanner.end_line(name).map(|()| Some(side))
    };
    let (mut has_type, mut height, mut width) = (false, None, None);
    loop {
        if !has_type && scanner.accept("type")? {
            has_type = true;
            scanner.rest_of_line(&mut String::new(), LONGEST_TYPE)?;
            scanner.peek_past_lines()?;
        } else if height.is_none() && scanner.accept("height")? {
            height = side(scanner, "the height")?;
        } else if width.is_none() && scanner.accept("width")? {
            width = side(scanner, "the width")?;
        } else if scanner.location() == start {
            return Ok(None);
        } else {
            break;
        }
    }
    let (rows, _) = height.ok_or_else(|| missing(scanner, "height"))?;
    let (cols, location) = width.ok_or_else(|| missing(scanner, "width"))?;
    let size = Size::new(rows, cols).map_err(|error| location.error(error))?;
    if !scanner.accept("map")? {
        return Err(missing(scanner, "map"));
    }
    scanner.end_line("`map`").map(|()| Some(size))
}

/// Reads a count of agents, and then to the end a line for each, with or without commas.
pub fn read_agents(
    scanner: &mut Scanner<'_>,
    grid: &Grid,
    on_agent: OnAgent<'_>,
) -> Result<(), ParseError> {
    let hint = "after a map's rows, any text but a list of agents is left over";
    let what = "the number of agents";
    let count =
        scanner.number(what, 1..=MAX_CELLS).and_then(|it| scanner.end_line(what).and(Ok(it)));
    let (count, _) = count.map_err(|error| error.with_hint(hint))?;
    for number in 1..=count {
        let what = format_args!("agent {number} of {count}");
        let mut end = |end: &str| -> Result<AgentEnd, ParseError> {
            let location = scanner.peek().map(|_| scanner.location())?;
            let (row, _) = scanner.number_and_comma(format_args!("the {end} row of {what}"))?;
            let (col, _) = scanner.number_and_comma(format_args!("the {end} column of {what}"))?;
            Ok((row, col, location))
        };
        on_agent(grid, [end("start")?, end("goal")?])?;
        scanner.end_line(what)?;
    }
    scanner.end_input(format_args!("agent {count}, the last of the list"))
}
