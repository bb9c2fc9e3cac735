//! The input and its text form.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use gridbench_grid::text::{Alphabet, Location, Scanner, read_rows, write_rows};

use crate::{Answer, Grid, InvalidInput, JUDGE_SIDE, ParseError, Pos, Problem, SimdLevel, Variant};
use gridbench_core::{Sealed, require_open};

/// A Bucket Brigade farm. Its closed cells are rocks; the barn and the lake are on open ones.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bucket {
    grid: Grid,
    barn: Pos,
    lake: Pos,
}

const FARM: Alphabet = Alphabet {
    open: b".",
    closed: b"Rr",
    marks: b"BLbl",
    legend: "'.', B (barn), L (lake) or R (rock)",
};

impl Bucket {
    /// A farm, if `barn` and `lake` are two different open cells.
    pub fn new(grid: Grid, barn: Pos, lake: Pos) -> Result<Self, InvalidInput> {
        require_open(&grid, barn, "the barn")?;
        require_open(&grid, lake, "the lake")?;
        if barn == lake {
            return Err(InvalidInput::new("the barn and the lake are on one cell".to_owned()));
        }
        Ok(Self { grid, barn, lake })
    }

    /// Where the barn is.
    #[inline]
    pub fn barn(&self) -> Pos {
        self.barn
    }

    /// Where the lake is.
    #[inline]
    pub fn lake(&self) -> Pos {
        self.lake
    }
}

impl Sealed for Bucket {}

impl Problem for Bucket {
    const NAME: &'static str = "bucket";
    const VARIANTS: &'static [Variant<Self>] = super::VARIANTS;

    fn read(mut source: impl Read) -> Result<Self, ParseError> {
        read(&mut Scanner::new(&mut source))
    }

    #[inline]
    fn grid(&self) -> &Grid {
        &self.grid
    }

    fn suits_judge(&self) -> bool {
        let size = self.grid.size();
        (size.rows(), size.cols()) == (JUDGE_SIDE, JUDGE_SIDE)
            && self.grid.open_count() + 1 == size.cells()
            && self.barn.manhattan(self.lake) > 1
    }

    fn solve(&self) -> Answer {
        super::tuned::solve(self, SimdLevel::best())
    }
}

fn read(scanner: &mut Scanner<'_>) -> Result<Bucket, ParseError> {
    if scanner.peek_past_lines()?.is_none_or(|first| first.is_ascii_digit()) {
        let hint = "a bucket input is the rows of the farm, with no header";
        return Err(scanner.expected(FARM.legend).with_hint(hint));
    }
    let (mut barn, mut lake) = (None, None);
    let grid = read_rows(scanner, None, &FARM, |letter, pos, location| {
        let (place, name) = if letter == b'B' { (&mut barn, "barn") } else { (&mut lake, "lake") };
        match place.replace((pos, location)) {
            Some((_, Location { line, column })) => Err(location.error(format_args!(
                "a second {name}; the first is at line {line}, column {column}"
            ))),
            None => Ok(()),
        }
    })?;
    let missing = |name| scanner.location().error(format_args!("the farm has no {name}"));
    let (barn, _) = barn.ok_or_else(|| missing("barn (B)"))?;
    let (lake, _) = lake.ok_or_else(|| missing("lake (L)"))?;
    Ok(Bucket { grid, barn, lake })
}

impl FromStr for Bucket {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text.as_bytes())
    }
}

impl fmt::Display for Bucket {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_rows(out, self.grid.size(), None, |pos| match self.grid.is_open(pos) {
            _ if pos == self.barn => 'B',
            _ if pos == self.lake => 'L',
            true => '.',
            false => 'R',
        })
    }
}
