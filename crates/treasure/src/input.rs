//! The input and its three text forms.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use gridbench_grid::text::{Alphabet, Scanner, read_rows, write_rows};

use crate::problem::Sealed;
use crate::{Answer, Grid, MAX_CELLS, ParseError, Problem, SimdLevel, Size, Variant};

/// A Treasure Island map, whose open cells are land.
///
/// It is read from Baekjoon's `L` and `W`, AtCoder's `.` and `#`, or a Moving AI map.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Treasure {
    grid: Grid,
}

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

impl Treasure {
    /// The input with this map. Any map is valid.
    pub fn new(grid: Grid) -> Self {
        Self { grid }
    }

    /// Internal: whether two land cells touch. The statement defines no answer otherwise.
    #[doc(hidden)]
    pub fn has_path(&self) -> bool {
        self.grid.open_cells().any(|pos| self.grid.open_neighbours(pos).next().is_some())
    }
}

impl Sealed for Treasure {}

impl Problem for Treasure {
    const NAME: &'static str = "treasure";
    const VARIANTS: &'static [Variant<Self>] = super::VARIANTS;
    const JUDGE_SIDE: u32 = 50;

    fn read(mut source: impl Read) -> Result<Self, ParseError> {
        read(&mut Scanner::new(&mut source))
    }

    fn grid(&self) -> &Grid {
        &self.grid
    }

    fn suits_judge(&self) -> bool {
        let size = self.grid.size();
        size.rows().max(size.cols()) <= Self::JUDGE_SIDE && self.has_path()
    }

    fn solve(&self) -> Answer {
        super::tuned::solve(self, SimdLevel::best())
    }
}

fn read(scanner: &mut Scanner<'_>) -> Result<Treasure, ParseError> {
    scanner.peek_past_lines()?;
    let (size, alphabet) = if scanner.accept("type")? {
        (moving_ai_header(scanner)?, &MOVING_AI)
    } else {
        let size = contest_header(scanner)?;
        (size, if matches!(scanner.peek()?, Some(b'.' | b'#')) { &ATCODER } else { &BAEKJOON })
    };
    let grid = read_rows(scanner, Some(size), alphabet, |_, _, _| Ok(()))?;
    scanner.end_input(format_args!("row {}, the last that the header gives", size.rows()))?;
    Ok(Treasure { grid })
}

fn contest_header(scanner: &mut Scanner<'_>) -> Result<Size, ParseError> {
    let location = scanner.location();
    let mut sides = || {
        let (rows, _) = scanner.number("the number of rows", 0..=u64::MAX)?;
        let (cols, _) = scanner.number("the number of columns", 0..=u64::MAX)?;
        scanner.end_line("the number of columns").map(|()| (rows, cols))
    };
    let hint = "a treasure input starts with the line `ROWS COLUMNS`";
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

impl FromStr for Treasure {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text.as_bytes())
    }
}

impl fmt::Display for Treasure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.grid.size();
        writeln!(out, "{} {}", size.rows(), size.cols())?;
        write_rows(out, size, None, |pos| if self.grid.is_open(pos) { 'L' } else { 'W' })
    }
}
