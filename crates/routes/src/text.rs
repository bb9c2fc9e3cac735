//! Tells the two text forms apart.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use gridbench_definition::Origin;
use gridbench_grid::text::{Location, Scanner};

use crate::{ParseError, Routes, plain, scenario};

/// Without an `origin`, no file is opened, and so a scenario is refused.
pub(crate) fn read(
    source: &mut dyn Read,
    origin: Option<Origin<'_>>,
) -> Result<Routes, ParseError> {
    let scanner = &mut Scanner::new(source);
    scanner.peek_past_lines()?;
    let start = scanner.location();
    match (scanner.accept("version")?, origin) {
        (true, Some(origin)) => scenario::read(scanner, origin),
        (true, None) => {
            Err(start.error("a scenario names its map, so it must be read from a file"))
        }
        (false, Some(Origin { map: Some(_), .. })) => {
            Err(start.error("--map is for a scenario, which starts with `version 1`"))
        }
        (false, _) if scanner.accept("type")? || scanner.accept("height")? => Err(start.error(
            "this is a map with no pairs; give its scenario, or --map with --from and --to",
        )),
        (false, _) => plain::read(scanner),
    }
}

impl Routes {
    /// Reads a file in the plain form, or a Moving AI scenario with the map that it names.
    pub fn read_file(path: impl AsRef<Path>) -> Result<Self, ParseError> {
        let path = path.as_ref();
        let cannot_open = |cause| {
            Location { line: 1, column: 1 }
                .error(format_args!("cannot open {}: {cause}", path.display()))
        };
        let origin = Origin { folder: path.parent().unwrap_or(path), map: None };
        read(&mut File::open(path).map_err(cannot_open)?, Some(origin))
    }
}

impl FromStr for Routes {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read(&mut text.as_bytes(), None)
    }
}
