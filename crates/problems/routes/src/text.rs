//! Tells the text forms apart.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use gridbench_definition::Origin;
use gridbench_grid::text::{Location, Scanner, read_agents, read_map_and_agents};

use crate::collector::Collector;
use crate::listing::Axes;
use crate::{ParseError, Routes, map_file, plain, scenario};

const NO_PAIRS: &str =
    "this is a map with no pairs; give its scenario, or --map with --from and --to";
const MAP_IS_NOT_FOR_IT: &str = "--map is for a scenario or a list of agents, and this is neither";

enum Form {
    Plain,
    Scenario,
    /// A planner's map with its agents after it.
    Instance,
    /// Those agents in a file of their own.
    Agents,
    BareMap,
}

impl Form {
    /// Tells the form by its first line, as far as `ahead` holds it. The default is the plain form.
    fn of(ahead: &[u8]) -> Self {
        let end = ahead.iter().position(|byte| b"\r\n".contains(byte));
        let line = &ahead[..end.unwrap_or(ahead.len())];
        let starts_with =
            |word: &[u8]| line.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
        match line.first() {
            Some(b'0'..=b'9') if line.iter().any(u8::is_ascii_alphabetic) => {
                // The oldest scenarios start with a bucket and a map's name.
                let mut words = line.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty());
                let is_name = |it: &[u8]| it.len() > 1 && it.iter().any(u8::is_ascii_alphabetic);
                if words.nth(1).is_some_and(is_name) { Self::Scenario } else { Self::Plain }
            }
            Some(b'0'..=b'9') if end.is_some() => {
                match line.split(|it| !it.is_ascii_digit()).filter(|it| !it.is_empty()).count() {
                    1 => Self::Agents,
                    2 => Self::Instance,
                    _ => Self::Plain,
                }
            }
            _ if starts_with(b"version") && !starts_with(b"version http") => Self::Scenario,
            _ if [&b"type "[..], b"height ", b"width "].into_iter().any(starts_with) => {
                Self::BareMap
            }
            Some(_) if line.iter().all(|it| b".#@TSGELW \t".contains(it)) => Self::BareMap,
            _ => Self::Plain,
        }
    }
}

/// Leaves out the pairs of a published file that have an end on a wall. Without an `origin`, no file
/// is opened, and so a scenario is refused.
pub fn read_leaving_out(
    source: &mut dyn Read,
    origin: Option<Origin<'_>>,
) -> Result<Routes, ParseError> {
    let scanner = &mut Scanner::new(source);
    if scanner.peek_past_lines()?.is_none() {
        return Err(scanner.location().error("the input is empty"));
    }
    let (start, mut agents) = (scanner.location(), Collector::new(Axes::RowAndColumn));
    match (Form::of(scanner.ahead()?), origin) {
        (Form::Scenario, Some(origin)) => scenario::read(scanner, origin),
        (Form::Scenario, None) => {
            Err(start.error("a scenario names its map, so it must be read from a file"))
        }
        (Form::Agents, Some(origin @ Origin { map: Some(_), .. })) => {
            let grid = map_file::load("", origin, start, |_| true)?;
            let mut has_agents = false;
            let mut add = |grid: &_, ends| {
                has_agents = true;
                agents.add(grid, ends, None)
            };
            match read_agents(scanner, &grid, &mut add) {
                Err(error) if !has_agents => Err(error.as_unknown_form(plain::FORMS)),
                read => read.and_then(|()| agents.finish(grid)),
            }
        }
        (Form::Plain, Some(Origin { map: Some(_), .. })) => {
            plain::read(scanner).and(Err(start.error(MAP_IS_NOT_FOR_IT)))
        }
        (_, Some(Origin { map: Some(_), .. })) => Err(start.error(MAP_IS_NOT_FOR_IT)),
        (Form::BareMap, _) => Err(start.error(NO_PAIRS)),
        (Form::Instance, _) => {
            let grid =
                read_map_and_agents(scanner, &mut |grid, ends| agents.add(grid, ends, None))?;
            let routes = agents.finish(grid)?;
            if routes.pairs().is_empty() { Err(start.error(NO_PAIRS)) } else { Ok(routes) }
        }
        (Form::Plain | Form::Agents, _) => plain::read(scanner),
    }
}

/// As [`read_leaving_out`], but it refuses a pair with an end on a wall.
pub fn read(source: &mut dyn Read, origin: Option<Origin<'_>>) -> Result<Routes, ParseError> {
    let mut routes = read_leaving_out(source, origin)?;
    routes.listing.first_fault.take().map_or(Ok(routes), Err)
}

impl Routes {
    /// Reads a file in the plain form, a Moving AI scenario with the map that it names, or a
    /// planner's map with its agents. A pair with an end on a wall is refused.
    pub fn read_file(path: impl AsRef<Path>) -> Result<Self, ParseError> {
        let path = path.as_ref();
        let cannot_open = |cause| {
            Location { line: 1, column: 1 }
                .error(format_args!("cannot open {}: {cause}", path.display()))
        };
        let origin = Origin { folder: path.parent().unwrap_or(path), map: None, on_open: |_| () };
        read(&mut File::open(path).map_err(cannot_open)?, Some(origin))
    }
}

impl FromStr for Routes {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read(&mut text.as_bytes(), None)
    }
}
