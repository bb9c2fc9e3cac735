//! A bare map, in the forms that people have.

use std::io::Read;

use super::{Alphabet, ParseError, Scanner, read_rows};
use crate::{Grid, MAX_CELLS, Size};

const BAEKJOON: Alphabet =
    Alphabet { open: b"Ll", closed: b"Ww", marks: b"", legend: "L (land) or W (water)" };
const ATCODER: Alphabet =
    Alphabet { open: b".", closed: b"#", marks: b"", legend: "'.' (land) or '#' (water)" };
const MOVING_AI: Alphabet = Alphabet {
    open: b".GSgs",
    closed: b"@OTWotw",
    marks: b"",
    legend: "one of . G S (land) or @ O T W (not land)",
};

/// Reads a map to its end. Its form is told by its content.
pub fn read_map(source: &mut dyn Read) -> Result<Grid, ParseError> {
    let scanner = &mut Scanner::new(source);
    scanner.peek_past_lines()?;
    let (size, alphabet) = if scanner.accept("type")? {
        (moving_ai_header(scanner)?, &MOVING_AI)
    } else {
        let size = contest_header(scanner)?;
        (size, if matches!(scanner.peek()?, Some(b'.' | b'#')) { &ATCODER } else { &BAEKJOON })
    };
    let grid = read_rows(scanner, Some(size), alphabet, |_, _, _| Ok(()))?;
    scanner.end_input(format_args!("row {}, the last that the header gives", size.rows()))?;
    Ok(grid)
}

fn contest_header(scanner: &mut Scanner<'_>) -> Result<Size, ParseError> {
    let location = scanner.location();
    let mut sides = || {
        let (rows, _) = scanner.number("the number of rows", 0..=u64::MAX)?;
        let (cols, _) = scanner.number("the number of columns", 0..=u64::MAX)?;
        scanner.end_line("the number of columns").map(|()| (rows, cols))
    };
    let hint = "a map starts with the line `ROWS COLUMNS`";
    let (rows, cols) = sides().map_err(|error| error.with_hint(hint))?;
    Size::new(rows, cols).map_err(|error| location.error(error))
}

fn moving_ai_header(scanner: &mut Scanner<'_>) -> Result<Size, ParseError> {
    let keyword = |scanner: &mut Scanner<'_>, word: &str| match scanner.accept(word)? {
        true => Ok(()),
        false => Err(scanner.expected(format_args!("`{word}` in a Moving AI header"))),
    };
    let side = |scanner: &mut Scanner<'_>, name: &str| {
        keyword(scanner, name)?;
        let side = scanner.number(format_args!("the {name}"), 1..=MAX_CELLS)?;
        scanner.end_line(format_args!("the {name}")).map(|()| side)
    };
    keyword(scanner, "octile")?;
    scanner.end_line("`type octile`")?;
    let ((rows, _), (cols, location)) = (side(scanner, "height")?, side(scanner, "width")?);
    let size = Size::new(rows, cols).map_err(|error| location.error(error))?;
    keyword(scanner, "map")?;
    scanner.end_line("`map`").map(|()| size)
}
