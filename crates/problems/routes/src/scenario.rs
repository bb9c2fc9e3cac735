//! Moving AI scenario files. Their x is the column, and both x and y count from 0.

use gridbench_definition::{Origin, Written};
use gridbench_grid::text::{AgentEnd, Location, Scanner};

use crate::collector::Collector;
use crate::listing::Axes;
use crate::{Grid, ParseError, Routes, map_file};

/// A note for users who compare the answers with the file's last column.
pub(crate) const REMARK: &str = "a scenario's lengths are for moves in eight directions, so the \
    answers, for four, are not held to them; the problem octile moves that way";

/// The longest line allowed, in bytes: far more than a file path and nine numbers need.
const LONGEST_LINE: usize = 1 << 13;
/// After the map's name come its width and height, which version 0 lacks, the four coordinates,
/// and perhaps the length.
const FEWEST_NUMBERS: usize = 4;
const FEWEST_WITH_SIZE: usize = 6;
const MOST_NUMBERS: usize = 7;

/// Reads a scenario from its first line, which may give its version.
pub(crate) fn read(scanner: &mut Scanner<'_>, origin: Origin<'_>) -> Result<Routes, ParseError> {
    let (mut text, mut fewest, top) = (String::new(), FEWEST_NUMBERS, scanner.location());
    if scanner.accept("version")? {
        let location = scanner.rest_of_line(&mut text, LONGEST_LINE)?;
        fewest = match text.trim() {
            "0" | "0.0" => FEWEST_NUMBERS,
            "1" | "1.0" => FEWEST_WITH_SIZE,
            _ => return Err(location.error("the version of a scenario must be 0 or 1")),
        };
    }
    let (mut first, mut pairs) = (None, Collector::new(Axes::XAndY));
    while scanner.peek_past_lines()?.is_some() {
        let start = scanner.rest_of_line(&mut text, LONGEST_LINE)?;
        let line = Line::new(&text, start, fewest)?;
        let (name, count, grid): &(String, _, _) = match &mut first {
            Some(first) => first,
            none => {
                let fits = |grid: &Grid| line.require_size(grid).is_ok();
                let grid = map_file::load(line.map, origin, line.place(line.map), fits)?;
                none.insert((line.map.to_owned(), line.count, grid))
            }
        };
        if line.map != name {
            let cause = format!(
                "a second map, {:?}; a scenario has one, and this began with {name:?}",
                line.map
            );
            return Err(line.place(line.map).error(cause));
        } else if line.count != *count {
            // Otherwise a line that lost a coordinate would pass for one without a length.
            let (found, wanted) = (line.count + 2, count + 2);
            let cause = format!("this line has {found} fields, and the first pair has {wanted}");
            return Err(start.error(cause));
        }
        line.require_size(grid)?;
        pairs.add(grid, [line.end(0)?, line.end(2)?], line.length)?;
    }
    match (first, origin.map) {
        (Some((_, _, grid)), _) => pairs.finish(grid),
        (None, Some(_)) => pairs.finish(map_file::load("", origin, top, |_| true)?),
        (None, None) => {
            Err(scanner.location().error("the scenario has no pair, and so names no map"))
        }
    }
}

/// One pair's line. The map's name may have spaces, so the numbers are counted from the end.
struct Line<'a> {
    text: &'a str,
    start: Location,
    map: &'a str,
    /// The last `count` of these are the words after the map's name.
    numbers: [&'a str; MOST_NUMBERS],
    count: usize,
    length: Option<Written>,
}

impl<'a> Line<'a> {
    fn new(text: &'a str, start: Location, fewest: usize) -> Result<Self, ParseError> {
        let mut words = text.split_whitespace();
        let (bucket, name) = (words.next().unwrap_or(text), words.next());
        let mut line =
            Self { text, start, map: "", numbers: [""; MOST_NUMBERS], count: 0, length: None };
        for word in words.rev().take(MOST_NUMBERS) {
            // The last word is taken as it is, so that a bad one is named.
            if line.count > 0 && word.bytes().any(|it| it.is_ascii_alphabetic()) {
                break;
            }
            line.count += 1;
            line.numbers[MOST_NUMBERS - line.count] = word;
        }
        let Some(name) = name.filter(|_| line.count >= fewest) else {
            let size = if fewest == FEWEST_WITH_SIZE { "width, height, " } else { "" };
            return Err(start.error(format_args!(
                "expected the bucket, the map, and then {fewest} or {} numbers: {size}start x, \
                start y, goal x, goal y, and perhaps the length; found {}",
                fewest + 1,
                line.count
            )));
        };
        line.map = text[offset(text, name)..offset(text, line.words()[0])].trim_end();
        line.number(bucket, "the bucket")?;
        if line.count % 2 == 1 {
            let (word, place) = (line.numbers[MOST_NUMBERS - 1], |word| line.place(word));
            // Some locales write a comma for the point.
            let length = Written::parse(word).or_else(|| Written::parse(&word.replace(',', ".")));
            let error = || place(word).error(format_args!("expected the length, found {word:?}"));
            line.length = Some(length.ok_or_else(error)?);
        }
        Ok(line)
    }

    fn words(&self) -> &[&'a str] {
        &self.numbers[MOST_NUMBERS - self.count..]
    }

    /// Where `word`, which is a part of this line, stands.
    fn place(&self, word: &str) -> Location {
        let before = &self.text[..offset(self.text, word)];
        let before = if before.is_ascii() { before.len() } else { before.chars().count() };
        Location { column: self.start.column + before as u64, ..self.start }
    }

    fn number(&self, word: &str, what: &str) -> Result<u64, ParseError> {
        word.parse().map_err(|_| {
            self.place(word)
                .error(format_args!("expected {what}, a whole number from 0, found {word:?}"))
        })
    }

    fn require_size(&self, grid: &Grid) -> Result<(), ParseError> {
        let (&[width, height, _, _, _, _, ..], size) = (self.words(), grid.size()) else {
            return Ok(());
        };
        let (cols, rows) = (self.number(width, "the width")?, self.number(height, "the height")?);
        // Some tools write 0 for a size that they do not know.
        if [(0, 0), (size.cols().into(), size.rows().into())].contains(&(cols, rows)) {
            return Ok(());
        }
        Err(self.place(width).error(format_args!(
            "another size: this line has width {cols} and height {rows}, and the map {} and {}; \
            name the map of that size with --map",
            size.cols(),
            size.rows()
        )))
    }

    /// The cell whose x is the coordinate at `index`.
    fn end(&self, index: usize) -> Result<AgentEnd, ParseError> {
        let words = &self.words()[index + if self.count >= FEWEST_WITH_SIZE { 2 } else { 0 }..];
        let (x, y) = (self.number(words[0], "an x")?, self.number(words[1], "a y")?);
        Ok((y, x, self.place(words[0])))
    }
}

/// The bytes of `text` before `part`, which lies within it.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
