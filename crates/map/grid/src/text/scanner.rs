//! A cursor over streamed text that knows its line and column.

use std::fmt::Display;
use std::io::Read;
use std::ops::RangeInclusive;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::kinds::kind_of;
use super::{Location, ParseError};
use crate::{Pos, Size};

/// The bytes that are always in view, unless the input ends first.
const LOOKAHEAD: usize = 64;
/// The buffer starts small, for judge-sized inputs, and grows while reads fill it.
const FIRST_BUFFER: usize = 1 << 10;
const LAST_BUFFER: usize = 1 << 16;
/// The most digits in a number. This limit and `MOST_BLANK_BYTES` stop the scanner from reading
/// endless input. It is below `LOOKAHEAD`, so all the digits of a number are in view at once.
const MOST_DIGITS: usize = 60;
const MOST_BLANK_BYTES: usize = 1 << 24;
const START: Location = Location { line: 1, column: 1 };

/// Reads numbers, words and line ends from UTF-8, or from UTF-16 with a byte order mark.
///
/// Lines end in LF, CRLF or CR. Blanks are tabs and spaces of any kind.
pub struct Scanner<'a> {
    source: DecodeReaderBytes<&'a mut dyn Read, [u8; FIRST_BUFFER]>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    exhausted: bool,
    /// How many bytes in a row have been blanks or line ends, counted a buffer at a time. It is
    /// checked against `MOST_BLANK_BYTES`.
    blank_bytes: usize,
    /// The width of the last line that held only blanks. `read_rows` reads and clears it, to notice
    /// a maze whose open cells are drawn as spaces.
    pub(super) blank_line_width: u64,
    location: Location,
}

impl<'a> Scanner<'a> {
    /// A scanner at the start of `source`.
    pub fn new(source: &'a mut dyn Read) -> Self {
        let source = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build_with_buffer(source, [0; FIRST_BUFFER])
            .expect("the decoder's buffer is over its minimum of 4 bytes");
        let buffer = vec![0; FIRST_BUFFER];
        Self {
            source,
            buffer,
            start: 0,
            end: 0,
            exhausted: false,
            blank_bytes: 0,
            blank_line_width: 0,
            location: START,
        }
    }

    /// Where the next character is.
    #[inline]
    pub fn location(&self) -> Location {
        self.location
    }

    /// The unread bytes in view: 64 or more, unless the input ends sooner.
    #[inline]
    pub fn ahead(&mut self) -> Result<&[u8], ParseError> {
        if self.end - self.start < LOOKAHEAD && !self.exhausted {
            self.refill()?;
        }
        Ok(&self.buffer[self.start..self.end])
    }

    #[cold]
    fn refill(&mut self) -> Result<(), ParseError> {
        let read = &self.buffer[..self.start];
        self.blank_bytes = if is_all_blank(read) { self.blank_bytes + read.len() } else { 0 };
        if self.blank_bytes > MOST_BLANK_BYTES {
            let mebibytes = MOST_BLANK_BYTES >> 20;
            return Err(self.location.whole_error(format_args!(
                "blanks and empty lines go on for over the limit of {mebibytes} MiB"
            )));
        }
        self.buffer.copy_within(self.start..self.end, 0);
        if self.end == self.buffer.len() {
            self.buffer.resize(LAST_BUFFER.min(self.end * 4), 0);
        }
        (self.start, self.end) = (0, self.end - self.start);
        while self.end < LOOKAHEAD && !self.exhausted {
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(count) => (self.end, self.exhausted) = (self.end + count, count == 0),
                Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
                Err(error) => {
                    return Err(self.location.error(format_args!("cannot read: {error}")));
                }
            }
        }
        Ok(())
    }

    /// Moves past `count` one-byte characters on this line.
    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.start += count;
        self.location.column += count as u64;
    }

    /// Skips blanks, and gives the next byte unless the line ends there.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<u8>, ParseError> {
        loop {
            match self.ahead()? {
                [] | [b'\n' | b'\r', ..] => return Ok(None),
                [b' ' | b'\t', ..] => self.advance(1),
                &[byte, ..] if byte.is_ascii() => return Ok(Some(byte)),
                bytes @ &[byte, ..] => match first_char(bytes).filter(|&found| is_blank(found)) {
                    Some(blank) => {
                        self.start += blank.len_utf8();
                        self.location.column += 1;
                    }
                    None => return Ok(Some(byte)),
                },
            }
        }
    }

    /// Skips blanks and line ends, and gives the next byte unless the input ends there.
    #[inline]
    pub fn peek_past_lines(&mut self) -> Result<Option<u8>, ParseError> {
        loop {
            // Most lines end, and most start, with no blank.
            match *self.ahead()? {
                [b'\n', ..] => {
                    self.start += 1;
                    self.location = Location { line: self.location.line + 1, column: 1 };
                    continue;
                }
                [byte, ..] if byte.is_ascii_graphic() => return Ok(Some(byte)),
                _ => {}
            }
            let is_line_start = self.location.column == 1;
            if let Some(byte) = self.peek()? {
                return Ok(Some(byte));
            } else if is_line_start && self.location.column > 1 {
                self.blank_line_width = self.location.column - 1;
            }
            self.start += match self.ahead()? {
                [] => return Ok(None),
                [b'\r', b'\n', ..] => 2,
                _ => 1,
            };
            self.location = Location { line: self.location.line + 1, column: 1 };
        }
    }

    /// Reads a whole number within `range` from this line, and says where it stood.
    pub fn number(
        &mut self,
        what: impl Display,
        range: RangeInclusive<u64>,
    ) -> Result<(u64, Location), ParseError> {
        let (value, location, next) = self.digits(&what)?;
        if next.is_ascii_graphic() {
            return Err(self.expected(format_args!("only digits in {what}")));
        }
        if !range.contains(&value) {
            let (low, high) = range.into_inner();
            return Err(location.error(format_args!("{what} must be from {low} to {high}")));
        }
        Ok((value, location))
    }

    /// Reads a row and a column within `size`, counted from 1, and says where they stood.
    #[inline]
    pub fn position(
        &mut self,
        size: Size,
        what: impl Display,
    ) -> Result<(Pos, Location), ParseError> {
        let mut coordinate = |axis: &str, most: u32| {
            let (value, location) =
                self.number(format_args!("the {axis} of {what}"), 0..=u64::MAX)?;
            if (1..=most.into()).contains(&value) {
                return Ok((value as u32 - 1, location));
            }
            Err(location.error(format_args!("{what} is off the map: a {axis} is from 1 to {most}")))
        };
        let (row, location) = coordinate("row", size.rows())?;
        Ok((Pos::new(row, coordinate("column", size.cols())?.0), location))
    }

    /// Reads a whole number, and says whether a comma follows, which it reads too.
    pub(super) fn number_and_comma(
        &mut self,
        what: impl Display,
    ) -> Result<(u64, bool), ParseError> {
        let (value, _, next) = self.digits(&what)?;
        if next.is_ascii_graphic() && next != b',' {
            return Err(self.expected(format_args!("only digits in {what}")));
        }
        let has_comma = self.peek()? == Some(b',');
        self.advance(has_comma.into());
        Ok((value, has_comma))
    }

    /// The value of the next digits, their place, and the byte after them or else 0.
    #[inline(always)]
    fn digits(&mut self, what: &impl Display) -> Result<(u64, Location, u8), ParseError> {
        if !self.peek()?.is_some_and(|byte| byte.is_ascii_digit()) {
            return Err(self.expected(what));
        }
        let (location, ahead) = (self.location, &self.buffer[self.start..self.end]);
        let (mut value, mut count) = (0u64, 0);
        while let Some(digit @ b'0'..=b'9') = ahead.get(count) {
            value = value.saturating_mul(10).saturating_add(u64::from(digit - b'0'));
            count += 1;
        }
        if count > MOST_DIGITS {
            let cause = format_args!("{what} is over the limit of {MOST_DIGITS} digits");
            // Digits that start a line may be a row of costs, which the caller's advice then covers.
            let refuse = if location.column == 1 { Location::error } else { Location::whole_error };
            return Err(refuse(location, cause));
        }
        let next = ahead.get(count).copied().unwrap_or(0);
        self.advance(count);
        Ok((value, location, next))
    }

    /// As [`number`](Self::number), with a minus sign where it is below 0.
    pub fn integer(&mut self, what: impl Display) -> Result<(i128, Location), ParseError> {
        self.peek()?;
        let location = self.location;
        let is_negative = matches!(self.ahead()?, [b'-', b'0'..=b'9', ..]);
        self.advance(is_negative.into());
        let magnitude = i128::from(self.number(what, 0..=u64::MAX)?.0);
        Ok((if is_negative { -magnitude } else { magnitude }, location))
    }

    /// Reads up to the next blank or line end, and says where that stood. It takes at most `most`
    /// bytes, which must be fewer than 64.
    pub fn word(&mut self, what: &str, most: usize) -> Result<(String, Location), ParseError> {
        self.peek()?;
        let (location, ahead) = (self.location, self.ahead()?);
        let letters = ahead.iter().take(most + 1).take_while(|byte| byte.is_ascii_graphic());
        let word: String = letters.map(|&byte| char::from(byte)).collect();
        if word.is_empty() {
            return Err(self.expected(what));
        } else if word.len() > most {
            return Err(location.error(format_args!("{what} is over the limit of {most} bytes")));
        }
        self.advance(word.len());
        Ok((word, location))
    }

    /// Puts the rest of this line into `line`, without the blanks before it, and says where that
    /// stood. A line of over `most` bytes is refused.
    pub fn rest_of_line(&mut self, line: &mut String, most: usize) -> Result<Location, ParseError> {
        self.peek()?;
        let (location, mut bytes) = (self.location, std::mem::take(line).into_bytes());
        bytes.clear();
        loop {
            let ahead = self.ahead()?;
            let length = ahead.iter().take_while(|byte| !b"\r\n".contains(byte)).count();
            bytes.extend(&ahead[..length]);
            self.start += length;
            if bytes.len() > most {
                return Err(
                    location.error(format_args!("this line is over the limit of {most} bytes"))
                );
            } else if length == 0 {
                break;
            }
        }
        *line = String::from_utf8(bytes).map_err(|_| location.error("this line is not UTF-8"))?;
        self.location.column += line.chars().count() as u64;
        Ok(location)
    }

    /// Moves past `word`, in either case, if it comes next on this line.
    pub fn accept(&mut self, word: &str) -> Result<bool, ParseError> {
        self.peek()?;
        let next = self.ahead()?.get(..word.len());
        let found = next.is_some_and(|next| next.eq_ignore_ascii_case(word.as_bytes()));
        self.advance(if found { word.len() } else { 0 });
        Ok(found)
    }

    /// Requires that this line holds nothing more, and moves to the next text.
    pub fn end_line(&mut self, after: impl Display) -> Result<(), ParseError> {
        match self.peek()? {
            Some(_) => Err(self.expected(format_args!("the end of the line after {after}"))),
            None => self.peek_past_lines().map(drop),
        }
    }

    /// Requires that the input holds nothing more.
    pub fn end_input(&mut self, after: impl Display) -> Result<(), ParseError> {
        match self.peek_past_lines()? {
            Some(_) => Err(self.location.error(format_args!("left-over text after {after}"))),
            None => Ok(()),
        }
    }

    /// The error for finding the next character where `what` should be. At the very start, it
    /// names the kind of file instead, if that is another known one.
    #[cold]
    pub fn expected(&mut self, what: impl Display) -> ParseError {
        if self.location == START
            && let Some(kind) = self.ahead().ok().and_then(kind_of)
        {
            return START.whole_error(format_args!("this is {kind}"));
        }
        let found = match self.ahead() {
            Err(error) => return error,
            Ok([]) => "the end of the input".to_owned(),
            Ok([b'\n' | b'\r', ..]) => "the end of the line".to_owned(),
            Ok(bytes) => match first_char(bytes) {
                Some(found) if found.is_ascii() => format!("{found:?}"),
                Some(found) => format!("{found:?} (U+{:04X})", u32::from(found)),
                None => format!("the byte 0x{:02X}, which is not UTF-8", bytes[0]),
            },
        };
        self.location.error(format_args!("expected {what}, found {found}"))
    }
}

fn first_char(bytes: &[u8]) -> Option<char> {
    bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

fn is_all_blank(bytes: &[u8]) -> bool {
    !bytes.iter().any(u8::is_ascii_graphic)
        && str::from_utf8(bytes).is_ok_and(|text| text.chars().all(is_blank))
}

/// Text copied from a web page brings no-break and zero-width spaces.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}' | '\u{FEFF}')
}
