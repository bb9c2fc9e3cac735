//! The reader that an outside problem's parser is given.

use std::fmt::Display;
use std::io::Read;
use std::ops::RangeInclusive;

use gridbench_core::ParseError;
use gridbench_grid::text::{Location, Scanner};

/// Reads an input's numbers and letters, however its file was saved: with any line ends, blanks,
/// blank lines or byte order mark. Its errors give the line and the column.
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    last: Location,
    /// Where this line ended, if the scanner has had to look past that for the end of the input.
    line_end: Option<Location>,
}

impl<'a> Reader<'a> {
    /// What `read` makes of `source`, unless text is left over.
    pub(crate) fn read_all<I>(
        source: &'a mut dyn Read,
        read: fn(&mut Reader<'_>) -> Result<I, ParseError>,
    ) -> Result<I, ParseError> {
        let mut scanner = Scanner::new(source);
        scanner.peek_past_lines()?;
        let mut reader = Self { last: scanner.location(), scanner, line_end: None };
        let input = read(&mut reader)?;
        reader.scanner.end_input("the input").map(|()| input)
    }

    /// The next number of this line, which must be within `range`. Errors call it `what`.
    pub fn number<T: TryFrom<i128> + PartialOrd + Display>(
        &mut self,
        what: &str,
        range: RangeInclusive<T>,
    ) -> Result<T, ParseError> {
        self.require_more(what)?;
        let (number, location) = self.scanner.integer(what)?;
        self.last = location;
        T::try_from(number).ok().filter(|it| range.contains(it)).ok_or_else(|| {
            self.error(format_args!("{what} must be from {} to {}", range.start(), range.end()))
        })
    }

    /// The next letter of this line, which must be one of `letters`. The other case is taken for
    /// it, unless that is a letter of its own.
    pub fn letter(&mut self, letters: &str) -> Result<char, ParseError> {
        self.require_more(format_args!("one of {letters:?}"))?;
        let next = self.scanner.peek()?;
        self.last = self.scanner.location();
        let exact = letters.chars().filter(|&it| next.map(char::from) == Some(it));
        for letter in exact.chain(letters.chars()) {
            if self.scanner.accept(letter.encode_utf8(&mut [0; 4]))? {
                return Ok(letter);
            }
        }
        Err(self.scanner.expected(format_args!("one of {letters:?}")))
    }

    /// Requires that this line holds nothing more, and moves to the next that holds anything.
    pub fn end_line(&mut self) -> Result<(), ParseError> {
        match self.line_end.take() {
            Some(_) => Ok(()),
            None => self.scanner.end_line("its last item"),
        }
    }

    /// Whether this line holds nothing more. It reads nothing.
    pub fn is_at_line_end(&mut self) -> Result<bool, ParseError> {
        Ok(self.line_end.is_some() || self.scanner.peek()?.is_none())
    }

    /// Whether the input holds nothing more. It reads nothing.
    pub fn is_at_end(&mut self) -> Result<bool, ParseError> {
        if self.is_at_line_end()? {
            self.line_end.get_or_insert(self.scanner.location());
        }
        Ok(self.scanner.peek_past_lines()?.is_none())
    }

    fn require_more(&self, what: impl Display) -> Result<(), ParseError> {
        let error =
            |end: Location| end.error(format_args!("expected {what}, found the end of the line"));
        self.line_end.map(error).map_or(Ok(()), Err)
    }

    /// An error at the number or letter that was read last.
    pub fn error(&self, cause: impl Display) -> ParseError {
        self.last.error(cause)
    }
}
