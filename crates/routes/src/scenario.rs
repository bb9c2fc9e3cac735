//! Moving AI scenario files. Their x is the column, and both x and y count from 0.

use std::fs::File;
use std::path::{Path, PathBuf};

use gridbench_definition::Origin;
use gridbench_grid::text::{Location, Scanner, read_map};

use crate::input::too_many_pairs;
use crate::{Grid, MAX_PAIRS, ParseError, Pos, Routes};

/// What a user who holds our answers against the file's last column should know.
pub(crate) const REMARK: &str = "a scenario's lengths are for moves in eight directions, so the \
    answers, for four, are not held to them";

/// Far more than any path and nine numbers.
const LONGEST_LINE: usize = 1 << 13;
const FIELDS: &str = "bucket, map, width, height, start x, start y, goal x, goal y, length";

/// Reads what follows the word `version`.
pub(crate) fn read(scanner: &mut Scanner<'_>, origin: Origin<'_>) -> Result<Routes, ParseError> {
    let mut text = String::new();
    let location = scanner.rest_of_line(&mut text, LONGEST_LINE)?;
    if !["1", "1.0"].contains(&text.trim()) {
        return Err(location.error("the version of a scenario must be 1 or 1.0"));
    }
    let (mut map, mut pairs): (Option<(String, Grid)>, _) = (None, Vec::new());
    while scanner.peek_past_lines()?.is_some() {
        let start = scanner.rest_of_line(&mut text, LONGEST_LINE)?;
        let line = Line::new(&text, start)?;
        let (first_name, grid) = match &mut map {
            Some(map) => map,
            none => {
                none.insert((line.map.to_owned(), load(line.map, origin, line.place(line.map))?))
            }
        };
        if line.map != first_name {
            let cause = format!(
                "a second map, {:?}; a scenario has one, and this began with {first_name:?}",
                line.map
            );
            return Err(line.place(line.map).error(cause));
        } else if pairs.len() == MAX_PAIRS {
            return Err(start.error(too_many_pairs()));
        }
        pairs.push(line.pair(grid)?);
    }
    let grid = match (map, origin.map) {
        (Some((_, grid)), _) => grid,
        (None, Some(_)) => load("", origin, location)?,
        (None, None) => {
            return Err(scanner.location().error("the scenario has no pair, and so names no map"));
        }
    };
    let mut routes = Routes::of_checked(grid, pairs);
    routes.is_from_scenario = true;
    Ok(routes)
}

/// One pair's line. The map's name may have spaces, so the numbers are counted from the end.
struct Line<'a> {
    text: &'a str,
    start: Location,
    map: &'a str,
    /// From the width to the goal's y.
    numbers: [&'a str; 6],
}

impl<'a> Line<'a> {
    fn new(text: &'a str, start: Location) -> Result<Self, ParseError> {
        let words: Vec<_> = text.split_whitespace().collect();
        let [bucket, _, .., width, height, x, y, goal_x, goal_y, length] = words[..] else {
            return Err(
                start.error(format_args!("expected 9 fields ({FIELDS}), found {}", words.len()))
            );
        };
        let map = text[offset(text, bucket) + bucket.len()..offset(text, width)].trim();
        let line = Self { text, start, map, numbers: [width, height, x, y, goal_x, goal_y] };
        line.number(bucket, "the bucket")?;
        // Some locales write a comma for the point.
        match length.replace(',', ".").parse::<f64>() {
            Ok(_) => Ok(line),
            Err(_) => {
                Err(line.place(length).error(format_args!("expected the length, found {length:?}")))
            }
        }
    }

    /// Where `word`, which is a part of this line, stands.
    fn place(&self, word: &str) -> Location {
        let before = self.text[..offset(self.text, word)].chars().count();
        Location { column: self.start.column + before as u64, ..self.start }
    }

    fn number(&self, word: &str, what: &str) -> Result<u64, ParseError> {
        word.parse().map_err(|_| {
            self.place(word)
                .error(format_args!("expected {what}, a whole number from 0, found {word:?}"))
        })
    }

    fn pair(&self, grid: &Grid) -> Result<(Pos, Pos), ParseError> {
        let ([width, height, x, y, goal_x, goal_y], size) = (self.numbers, grid.size());
        let (cols, rows) = (self.number(width, "the width")?, self.number(height, "the height")?);
        if (cols, rows) != (size.cols().into(), size.rows().into()) {
            return Err(self.place(width).error(format_args!(
                "another size: this line has width {cols} and height {rows}, and the map {} and {}",
                size.cols(),
                size.rows()
            )));
        }
        let cell = |x_word, y_word, what: &str| {
            let (x, y) = (self.number(x_word, "an x")?, self.number(y_word, "a y")?);
            let fault = match Pos::new(y as u32, x as u32) {
                _ if x >= cols || y >= rows => "off the map",
                pos if grid.is_open(pos) => return Ok(pos),
                _ => "on a wall",
            };
            Err(self.place(x_word).error(format_args!("the {what} is {fault}, at x {x}, y {y}")))
        };
        Ok((cell(x, y, "start")?, cell(goal_x, goal_y, "goal")?))
    }
}

/// The bytes of `text` before `part`, which lies within it.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The user's map, or else the one called `name`: by that path, or by its file name alone.
fn load(
    name: &str,
    Origin { folder, map }: Origin<'_>,
    location: Location,
) -> Result<Grid, ParseError> {
    let path = map.map(Path::to_owned).map_or_else(|| find(name, folder, location), Ok)?;
    let failed =
        |cause: &dyn std::fmt::Display| location.error(format_args!("the map {path:?}: {cause}"));
    read_map(&mut File::open(&path).map_err(|it| failed(&it))?).map_err(|it| failed(&it))
}

fn find(name: &str, folder: &Path, location: Location) -> Result<PathBuf, ParseError> {
    // A file that was made on Windows has backslashes.
    let named = PathBuf::from(name.replace('\\', "/"));
    let mut paths = vec![folder.join(&named), folder.join(named.file_name().unwrap_or_default())];
    paths.dedup();
    paths.iter().find(|path| path.is_file()).cloned().ok_or_else(|| {
        let tried: Vec<_> = paths.iter().map(|path| format!("{path:?}")).collect();
        location.error(format_args!(
            "the map is missing: there is no {}; name it with --map",
            tried.join(" and no ")
        ))
    })
}
