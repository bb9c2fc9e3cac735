//! The rows of a map, read 64 letters at a time.

use std::fmt;
use std::mem::take;

use super::{Location, ParseError, Scanner};
use crate::bits::{Bits, low_bits, ones};
use crate::simd::{Simd, SimdLevel};
use crate::{Grid, MAX_CELLS, Pos, Size, SizeError, dispatch};

const NO_SPACES: &str = "spaces are not cells, so write '.' for each open one";

/// The letters of one kind of map, in both cases.
pub struct Alphabet {
    /// Open cells.
    pub open: &'static [u8],
    /// Closed cells.
    pub closed: &'static [u8],
    /// Open cells whose places the caller wants.
    pub marks: &'static [u8],
    /// The letters as an error names them.
    pub legend: &'static str,
}

impl Alphabet {
    pub(super) fn has(&self, letter: u8) -> bool {
        [self.open, self.closed, self.marks].iter().any(|letters| letters.contains(&letter))
    }

    /// Whether every letter of `narrower` means the same in this alphabet.
    fn extends(&self, narrower: &Self) -> bool {
        narrower.open.iter().all(|it| self.open.contains(it))
            && narrower.closed.iter().all(|it| self.closed.contains(it))
    }
}

/// Reads a map of `size`, or without one, rows as wide as the first until the input ends.
///
/// Blanks between letters and blank lines between rows are skipped. The scanner is left at the
/// first text after the map.
pub fn read_rows(
    scanner: &mut Scanner<'_>,
    size: Option<Size>,
    alphabet: &Alphabet,
    on_mark: impl FnMut(u8, Pos, Location) -> Result<(), ParseError>,
) -> Result<Grid, ParseError> {
    read_rows_in_any(scanner, size, &[alphabet], on_mark)
}

/// As [`read_rows`], starting with the first of `alphabets`. At an unknown letter it switches to
/// the first alphabet that has that letter and extends the current one.
pub(super) fn read_rows_in_any(
    scanner: &mut Scanner<'_>,
    size: Option<Size>,
    alphabets: &[&Alphabet],
    mut on_mark: impl FnMut(u8, Pos, Location) -> Result<(), ParseError>,
) -> Result<Grid, ParseError> {
    // Mazes are often drawn with '#' and spaces. Here a space is a blank, so that would be misread.
    let mut first_space = None;
    let refuse_spaces = |error: ParseError, space: Option<Location>, alphabet: &Alphabet| {
        if space.is_some() && alphabet.closed == b"#" { error.with_hint(NO_SPACES) } else { error }
    };
    let (level, mut alphabet) = (SimdLevel::best(), alphabets[0]);
    let mut bits = Bits::zeros(0);
    let mut width = size.map(|size| size.cols() as usize);
    let mut row = 0;
    while scanner.peek_past_lines()?.is_some() && size.is_none_or(|size| row < size.rows()) {
        if scanner.blank_line_width > 0 {
            let blank_line = take(&mut scanner.blank_line_width) as usize;
            first_space.get_or_insert(scanner.location());
            if size.is_none() && width == Some(blank_line) && alphabet.closed == b"#" {
                let cause = "a line of blanks before this row is as wide as the map";
                return Err(scanner.location().error(cause).with_hint(NO_SPACES));
            }
        }
        let row_start = bits.count();
        let row_limit = (row_start + width.unwrap_or(usize::MAX)).min(MAX_CELLS as usize);
        loop {
            dispatch!(level, simd => read_letters(simd, scanner, alphabet, &mut bits, row_limit))?;
            let Some(letter) = scanner.peek()? else { break };
            let (col, location) = (bits.count() - row_start, scanner.location());
            let is_mark = alphabet.marks.contains(&letter);
            if !is_mark && !alphabet.open.contains(&letter) && !alphabet.closed.contains(&letter) {
                let wider = alphabets.iter().find(|it| it.has(letter) && it.extends(alphabet));
                alphabet = wider.ok_or_else(|| {
                    scanner.expected(format_args!("{} in row {}", alphabet.legend, row + 1))
                })?;
            } else if width == Some(col) {
                let cause = format!("row {} is too long: the map is {col} cells wide", row + 1);
                return Err(refuse_spaces(location.error(cause), first_space, alphabet));
            } else if bits.count() == row_limit {
                return Err(location.whole_error(SizeError::TooLarge));
            } else if is_mark {
                on_mark(letter.to_ascii_uppercase(), Pos::new(row, col as u32), location)?;
                bits.push(1, 1);
                scanner.advance(1);
            }
        }
        row += 1;
        let (found, wanted) = (bits.count() - row_start, width.unwrap_or(bits.count()));
        if scanner.location().column > found as u64 + 1 {
            first_space.get_or_insert(scanner.location());
        }
        if found < wanted {
            let cause = format!("row {row} is too short: it has {found} of {wanted} cells");
            return Err(refuse_spaces(scanner.location().error(cause), first_space, alphabet));
        }
        width = Some(wanted);
    }
    if let Some(rows) = size.map(Size::rows).filter(|&rows| row < rows) {
        let cause = format!("row {} of {rows} is missing: the input ends here", row + 1);
        return Err(refuse_spaces(scanner.location().error(cause), first_space, alphabet));
    }
    let size = Size::new(row.into(), width.unwrap_or(0) as u64);
    let grid = Grid::from_bits(size.map_err(|error| scanner.location().error(error))?, bits);
    match first_space.filter(|_| alphabet.closed == b"#" && grid.open_count() == 0) {
        Some(space) => {
            Err(space.whole_error(format_args!("the map has no open cell; {NO_SPACES}")))
        }
        None => Ok(grid),
    }
}

/// Appends open and closed letters to `bits`, up to any other character or to `limit` bits.
#[inline(always)]
fn read_letters<S: Simd>(
    simd: S,
    scanner: &mut Scanner<'_>,
    alphabet: &Alphabet,
    bits: &mut Bits,
    limit: usize,
) -> Result<(), ParseError> {
    loop {
        let ahead = scanner.ahead()?;
        let mut padded = [0; 64];
        let chunk = ahead.first_chunk().unwrap_or_else(|| {
            padded[..ahead.len()].copy_from_slice(ahead);
            &padded
        });
        let open = any_of(simd, chunk, alphabet.open);
        let letters = open | any_of(simd, chunk, alphabet.closed);
        let room = limit - bits.count();
        if letters == u64::MAX && room >= 64 {
            bits.push(open, 64);
            scanner.advance(64);
            continue;
        }
        let mut length = (letters | simd.equal_bytes(chunk, b' ')).trailing_ones();
        if (letters & low_bits(length)).count_ones() as usize > room {
            length = ones(letters).nth(room).unwrap_or(length);
        }
        let letters = letters & low_bits(length);
        let without_spaces = if letters == low_bits(length) {
            open
        } else {
            ones(letters)
                .enumerate()
                .fold(0, |packed, (to, from)| packed | (open >> from & 1) << to)
        };
        bits.push(without_spaces, letters.count_ones());
        scanner.advance(length as usize);
        if length < 64 {
            return Ok(());
        }
    }
}

#[inline(always)]
fn any_of<S: Simd>(simd: S, chunk: &[u8; 64], letters: &[u8]) -> u64 {
    let mut found = 0;
    for &letter in letters {
        found |= simd.equal_bytes(chunk, letter);
    }
    found
}

/// Writes a line for each row, with `separator` between letters.
pub fn write_rows(
    out: &mut fmt::Formatter<'_>,
    size: Size,
    separator: Option<char>,
    letter: impl Fn(Pos) -> char,
) -> fmt::Result {
    let mut line = String::new();
    for row in 0..size.rows() {
        line.clear();
        for col in 0..size.cols() {
            line.extend(separator.filter(|_| col > 0));
            line.push(letter(Pos::new(row, col)));
        }
        line.push('\n');
        out.write_str(&line)?;
    }
    Ok(())
}
