//! A bare map, in the forms that people have.

use std::io::Read;

use super::rows::read_rows_in_any;
use super::{Alphabet, ParseError, Scanner};
use crate::{Grid, MAX_CELLS, Size};

const fn letters(open: &'static [u8], closed: &'static [u8], legend: &'static str) -> Alphabet {
    Alphabet { open, closed, marks: b"", legend }
}

const PLANNERS: &str = "one of . G S E (land) or @ O T W (not land)";
const BAEKJOON: Alphabet = letters(b"Ll", b"Ww", "L (land) or W (water)");
const ATCODER: Alphabet = letters(b".", b"#", "'.' (land) or '#' (water)");
/// A map's first row may have no wall to tell its letters by.
const DOTS: Alphabet = letters(b".", b"", "'.' (land), or '#' or '@' (not land)");
/// Most planners' maps have only these, and fewer letters are read sooner.
const USUAL: Alphabet = letters(b".", b"@T", PLANNERS);
const TERRAIN: Alphabet = letters(b".GSgs", b"@OTWot", PLANNERS);
/// In some warehouses `w` is a workstation, so it is water only in a map with no warehouse letter.
const LOWER_CASE: Alphabet = letters(b".GSgs", b"@OTWotw", "one of . g s (land) or @ o t w");
const WAREHOUSE: Alphabet =
    letters(b".GSEgser", b"@OTWot", "one of . S E e r (floor) or @ T (not floor)");

/// Reads a map to its end. Its form is told by its content.
pub fn read_map(source: &mut dyn Read) -> Result<Grid, ParseError> {
    let scanner = &mut Scanner::new(source);
    let first = scanner.peek_past_lines()?;
    let is_named = first.is_some_and(|it| !it.is_ascii_digit());
    let named = if is_named { moving_ai_header(scanner)? } else { None };
    let size = named.map_or_else(|| plain_header(scanner), Ok)?;
    let is_contest = named.is_none() && !scanner.peek()?.is_some_and(is_planners_letter);
    let alphabets: &[&Alphabet] = match named {
        Some(_) => &[&USUAL, &TERRAIN, &LOWER_CASE, &WAREHOUSE],
        None if is_contest => &[&BAEKJOON],
        None => &[&DOTS, &ATCODER, &USUAL, &WAREHOUSE],
    };
    let grid = read_rows_in_any(scanner, Some(size), alphabets, |_, _, _| Ok(()))?;
    if named.is_none() && !is_contest {
        skip_agents(scanner)?;
    }
    scanner.end_input(format_args!("row {}, the last that the header gives", size.rows()))?;
    Ok(grid)
}

fn is_planners_letter(letter: u8) -> bool {
    !BAEKJOON.has(letter) && (ATCODER.has(letter) || WAREHOUSE.has(letter))
}

/// `ROWS COLUMNS`, or `ROWS,COLUMNS` and then perhaps the three counts of a Kiva warehouse.
fn plain_header(scanner: &mut Scanner<'_>) -> Result<Size, ParseError> {
    let location = scanner.location();
    let mut sides = || {
        let (rows, has_comma) = scanner.number_and_comma("the number of rows")?;
        let (cols, _) = scanner.number("the number of columns", 0..=u64::MAX)?;
        scanner.end_line("the number of columns").map(|()| (rows, cols, has_comma))
    };
    let hint = "a map starts with the line `ROWS COLUMNS`";
    let (rows, cols, has_comma) = sides().map_err(|error| error.with_hint(hint))?;
    let size = Size::new(rows, cols).map_err(|error| location.error(error))?;
    if has_comma && scanner.peek()?.is_some_and(|it| it.is_ascii_digit()) {
        for what in ["the number of endpoints", "the number of robots", "the number of steps"] {
            let count = scanner.number(what, 0..=u64::MAX).and_then(|_| scanner.end_line(what));
            count.map_err(|error| error.with_hint("a Kiva map has three counts, a line each"))?;
        }
    }
    Ok(size)
}

/// `type octile`, `height` and `width` in any order, and then `map`. The type may be left out.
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
            has_type = scanner.accept("octile")?;
            if !has_type {
                return Err(missing(scanner, "octile"));
            }
            scanner.end_line("`type octile`")?;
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

/// A planner's instance may go on with a count of agents, and a start and a goal for each.
fn skip_agents(scanner: &mut Scanner<'_>) -> Result<(), ParseError> {
    if !scanner.peek()?.is_some_and(|it| it.is_ascii_digit()) {
        return Ok(());
    }
    let mut agents = || {
        let (count, _) = scanner.number("the number of agents", 1..=MAX_CELLS)?;
        scanner.end_line("the number of agents")?;
        (1..=count).try_for_each(|agent| {
            for _ in 0..4 {
                scanner.number(format_args!("four numbers for agent {agent}"), 0..=MAX_CELLS)?;
            }
            scanner.end_line(format_args!("agent {agent}"))
        })
    };
    agents().map_err(|error| error.with_hint("any other text after the last row is left over"))
}
