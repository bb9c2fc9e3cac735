//! The two text forms: the plain one, whose positions count from 1, and bare rows.

use std::fmt::{self, Write};
use std::io::Read;
use std::str::FromStr;

use gridbench_core::MAX_CELLS;
use gridbench_grid::SizeError;
use gridbench_grid::text::Scanner;

use crate::input::{MAX_FACTOR, require_few_pairs, require_open};
use crate::{Journeys, Moves, ParseError, Pos, Size, Terrain};

const FORMS: &str = "terrain reads the line `ROWS COLUMNS PAIRS` with its rows and pairs, or bare rows \
    of digits with no header and no spaces";
const CELLS: &str = "a digit from 1 to 9, a cost up to [255], or '#' (wall)";
const CUT_CORNERS: &str = "cut-corners";

pub(crate) fn read(source: &mut dyn Read) -> Result<Journeys, ParseError> {
    let scanner = &mut Scanner::new(source);
    if scanner.peek_past_lines()?.is_none() {
        return Err(scanner.location().error("the input is empty"));
    }
    // A header has several words, and a bare row is one.
    let (start, ahead) = (scanner.location(), scanner.ahead()?);
    let line = ahead.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    let mut words = line.split(|byte| !byte.is_ascii_graphic()).filter(|word| !word.is_empty());
    let is_row = |word: &[u8]| word.iter().all(|it| it.is_ascii_digit() || b"#[]".contains(it));
    let is_bare = words.next().is_some_and(is_row) && words.next().is_none();
    // A file in another form can look like one of ours for many lines, so any error names them.
    let parts = if is_bare { read_bare(scanner) } else { read_plain(scanner) };
    let (terrain, pairs) = parts.map_err(|error| error.with_hint(FORMS))?;
    let mut input = Journeys::new(terrain, pairs).map_err(|error| start.error(error))?;
    input.was_bare = is_bare;
    Ok(input)
}

type Parts = (Terrain, Vec<(Pos, Pos)>);

/// Rows alone ask for the way from the top left to the bottom right.
fn read_bare(scanner: &mut Scanner<'_>) -> Result<Parts, ParseError> {
    let terrain = read_terrain(scanner, None, Moves::FOUR_WAYS)?;
    let pair = corner_to_corner(terrain.size());
    Ok((terrain, vec![pair]))
}

pub(crate) fn corner_to_corner(size: Size) -> (Pos, Pos) {
    (Pos::new(0, 0), Pos::new(size.rows() - 1, size.cols() - 1))
}

fn read_plain(scanner: &mut Scanner<'_>) -> Result<Parts, ParseError> {
    let mut count = |what| {
        let count = scanner.number(format_args!("the number of {what}"), 0..=u64::MAX);
        count.map_err(|error| error.as_unknown_form(FORMS))
    };
    let [(rows, start), (cols, _), (count, at)] =
        [count("rows")?, count("columns")?, count("pairs")?];
    let size = Size::new(rows, cols).map_err(|error| start.error(error))?;
    require_few_pairs(count).map_err(|error| at.error(error))?;
    let moves = read_moves(scanner)?;
    let terrain = read_terrain(scanner, Some(size), moves)?;
    // The list grows with the text, so that a header alone allocates nothing.
    let mut pairs = Vec::new();
    for number in 1..=count {
        let mut end = |end: &str| {
            let what = format_args!("the {end} of pair {number} of {count}");
            let (pos, at) = scanner.position(size, what)?;
            require_open(&terrain, pos, what).map(|()| pos).map_err(|error| at.error(error))
        };
        pairs.push((end("start")?, end("goal")?));
        scanner.end_line(format_args!("pair {number} of {count}"))?;
    }
    scanner.end_input(format_args!("the {count} pairs that the header gives"))?;
    Ok((terrain, pairs))
}

/// The rest of the header: nothing, or `STRAIGHT [DIAGONAL [cut-corners]]`.
fn read_moves(scanner: &mut Scanner<'_>) -> Result<Moves, ParseError> {
    let mut factor = |what: &str| match scanner.peek()? {
        Some(_) => Ok(Some(scanner.number(what, 1..=MAX_FACTOR.into())?.0 as u32)),
        None => Ok::<_, ParseError>(None),
    };
    let straight = factor("the factor of a straight step")?.unwrap_or(1);
    let diagonal = factor("the factor of a diagonal step")?;
    let cut_corners = scanner.accept(CUT_CORNERS)?;
    scanner.end_line(format_args!("the factors, and perhaps `{CUT_CORNERS}`"))?;
    Ok(Moves::new(straight, diagonal, cut_corners).expect("factors within their range"))
}

/// Reads a map of `size`, or without one, rows as wide as the first until the input ends.
fn read_terrain(
    scanner: &mut Scanner<'_>,
    size: Option<Size>,
    moves: Moves,
) -> Result<Terrain, ParseError> {
    let (mut costs, mut rows) = (Vec::new(), 0);
    let mut width = size.map(|size| size.cols() as usize);
    while scanner.peek_past_lines()?.is_some() && size.is_none_or(|size| rows < size.rows()) {
        rows += 1;
        let (before, start) = (costs.len(), scanner.location());
        read_row(scanner, &mut costs)?;
        let (found, wanted) = (costs.len() - before, *width.get_or_insert(costs.len()));
        if found != wanted {
            return Err(start.error(format_args!("row {rows} has {found} cells, not {wanted}")));
        }
    }
    if let Some(wanted) = size.map(Size::rows).filter(|&wanted| rows < wanted) {
        let cause = format!("row {} of {wanted} is missing: the input ends here", rows + 1);
        return Err(scanner.location().error(cause));
    }
    let size = Size::of(rows, width.unwrap_or(0) as u32);
    Ok(Terrain::from_bytes(size, &costs, moves).expect("whole rows"))
}

/// Appends the costs on the rest of this line. Blanks are skipped.
fn read_row(scanner: &mut Scanner<'_>, costs: &mut Vec<u8>) -> Result<(), ParseError> {
    while scanner.peek()?.is_some() {
        let (start, ahead) = (scanner.location(), scanner.ahead()?);
        let mut length = ahead.iter().take_while(|it| matches!(it, b'1'..=b'9' | b'#')).count();
        // A '#' comes before the digits in ASCII, so it becomes 0.
        costs.extend(ahead[..length].iter().map(|letter| letter.saturating_sub(b'0')));
        if length == 0 && ahead[0] == b'[' {
            let text = &ahead[..ahead.len().min("[255]".len())];
            let text = text.split_inclusive(|&it| it == b']').next().unwrap_or(text);
            let text = String::from_utf8_lossy(text);
            let cost = text[1..].strip_suffix(']').and_then(|digits| digits.parse().ok());
            let refusal = || {
                start.error(format_args!(
                    "expected {CELLS}, found {:?}",
                    text.lines().next().unwrap_or_default()
                ))
            };
            costs.push(cost.filter(|&cost| cost != 0).ok_or_else(refusal)?);
            length = text.len();
        } else if length == 0 {
            return Err(scanner.expected(CELLS));
        }
        scanner.advance(length);
        if costs.len() as u64 > MAX_CELLS {
            return Err(start.error(SizeError::TooLarge));
        }
    }
    Ok(())
}

/// Writes the rows of costs, without a header.
pub(crate) fn write_rows(out: &mut impl Write, terrain: &Terrain) -> fmt::Result {
    let mut line = String::new();
    for row in terrain.costs().chunks(terrain.size().cols() as usize) {
        line.clear();
        for &cost in row {
            match cost {
                0 => line.push('#'),
                1..=9 => line.push(char::from(b'0' + cost)),
                _ => write!(line, "[{cost}]")?,
            }
        }
        writeln!(out, "{line}")?;
    }
    Ok(())
}

impl FromStr for Journeys {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read(&mut text.as_bytes())
    }
}

impl fmt::Display for Journeys {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, moves) = (self.terrain().size(), self.terrain().moves());
        let mut line = format!("{} {} {}", size.rows(), size.cols(), self.pairs().len());
        if moves != Moves::FOUR_WAYS {
            write!(line, " {}", moves.straight())?;
            moves.diagonal().map_or(Ok(()), |diagonal| write!(line, " {diagonal}"))?;
            line.extend([" ", CUT_CORNERS].into_iter().filter(|_| moves.cuts_corners()));
        }
        writeln!(out, "{line}")?;
        write_rows(out, self.terrain())?;
        self.pairs().iter().try_for_each(|(start, goal)| {
            writeln!(out, "{} {} {} {}", start.row + 1, start.col + 1, goal.row + 1, goal.col + 1)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "it reads 320 MiB, so `.ci/full` runs it"]
    fn the_widest_row_of_the_highest_costs_is_read() {
        let text = format!("1 {MAX_CELLS} 0\n{}", "[255]".repeat(MAX_CELLS as usize));
        assert_eq!(text.parse::<Journeys>().unwrap().terrain().size().cols(), MAX_CELLS as u32);
    }
}
