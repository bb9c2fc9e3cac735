//! A problem with nothing but its input, solvers and generator: list answers, three states, a
//! counted list of positions, and cells that are joined.

use std::fmt;
use std::time::Duration;

use gridbench_definition::{AnyProblem, Definition, Reader, Scope};
use gridbench_generators::{Draft, Family, Levels, Recipe, RecipeError};
use gridbench_grid::simd::SimdLevel;
use gridbench_grid::text::ParseError;
use gridbench_grid::{Grid, Pos, Size};
use gridbench_stress::cross_check::Checker;
use gridbench_stress::search::Search;
use gridbench_stress::tester::Solution;

/// The steps from the top left to each goal. `~` is as open as `.`.
struct Field {
    size: Size,
    letters: Vec<char>,
    goals: Vec<Pos>,
}

impl fmt::Display for Field {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{} {} {}", self.size.rows(), self.size.cols(), self.goals.len())?;
        for row in self.letters.chunks(self.size.cols() as usize) {
            writeln!(out, "{}", String::from_iter(row))?;
        }
        self.goals.iter().try_for_each(|goal| writeln!(out, "{} {}", goal.row, goal.col))
    }
}

fn read(text: &mut Reader<'_>) -> Result<Field, ParseError> {
    let size = Size::of(text.number("rows", 1..=999)?, text.number("columns", 1..=999)?);
    let (count, mut letters, mut goals) = (text.number("goals", 1..=99)?, Vec::new(), Vec::new());
    for pos in size.positions() {
        if pos.col == 0 {
            text.end_line()?;
        }
        letters.push(text.letter(".~<")?);
    }
    for _ in 0..count {
        text.end_line()?;
        let row = text.number("a row", 0..=size.rows() - 1)?;
        goals.push(Pos::new(row, text.number("a column", 0..=size.cols() - 1)?));
    }
    Ok(Field { size, letters, goals })
}

fn generate(mut draft: Draft<'_>) -> Result<Field, RecipeError> {
    let goals: Vec<_> = (0..draft.flag("goals")?).map(|_: u32| draft.pos()).collect();
    draft.join(&[&[Pos::new(0, 0)], &goals[..]].concat());
    let size = draft.map().size();
    let letter =
        |pos| if draft.map().is_open(pos) { ['.', '.', '~'][draft.below(3) as usize] } else { '<' };
    Ok(Field { size, letters: size.positions().map(letter).collect(), goals })
}

fn distances(field: &Field, open: &str) -> Vec<Option<u32>> {
    let grid = Grid::from_fn(field.size, |pos| open.contains(field.letters[field.size.index(pos)]));
    let (mut search, start) = (Levels::new(&grid), Pos::new(0, 0));
    let mut distance =
        |goal| (grid.is_open(start) && grid.is_open(goal)).then(|| search.distance(start, goal));
    field.goals.iter().map(|&goal| distance(goal).flatten()).collect()
}

fn problem() -> &'static AnyProblem {
    let field = Definition::new("field", read, |field| field.size, generate)
        .flag("goals", "How many", &["5", "9"])
        .variant("naive", |field| distances(field, ".~"))
        .variant("dry", |field| distances(field, "."));
    Box::leak(Box::new(field.finish()))
}

#[test]
fn joined_cells_have_a_way_on_every_family() {
    let problem = problem();
    for family in Family::all().chain(["noise:land=0".parse().unwrap()]) {
        let input = problem.generate(&Recipe::default().family(family)).unwrap();
        let answer = problem.oracle().solve(&input, SimdLevel::best()).unwrap().to_string();
        assert!(answer.lines().count() == 5 && !answer.contains('-'), "{input}");
    }
}

#[test]
fn a_mistake_is_found_by_the_default_suite() {
    let problem = problem();
    assert!(!Checker::new(problem).check_set(&problem.suite(0)[0], &|| ()).passed());
}

#[test]
fn a_failure_loses_its_rows_columns_and_goals_and_names_its_line() {
    let problem = problem();
    let scope = Scope { family: Some("open".parse().unwrap()), ..Scope::of(problem) };
    let search = Search { scope, seed: 0, time: Duration::from_secs(600), shrink_time: None };
    let solution = Solution::Variant(problem.default_variant(), SimdLevel::best());
    let failure = search.run(problem, solution, &|_| {}).unwrap().finding.unwrap().failure;
    assert_eq!(failure.input.to_string(), "1 1 1\n~\n0 0\n");
    assert_eq!(failure.contrast(), ["gives -1 for line 1", "0"]);
}

#[test]
fn the_picture_shows_each_state() {
    let input = problem().read(&b"\xEF\xBB\xBF2 2 1\r\n. ~\r\n\r\n<.\r\n1 1"[..]).unwrap();
    let picture = input.picture();
    let shown = input.size().positions().map(|pos| picture.ground[(picture.state)(pos)].glyph);
    assert_eq!(
        (picture.headline.as_str(), String::from_iter(shown).as_str()),
        ("Answer 2", ".~<.")
    );
}

#[test]
fn the_reader_names_the_place_and_the_cause() {
    for (text, message) in [
        ("1 1 1\nx\n0 0", "line 2, column 1: expected one of \".~<\", found 'x'"),
        ("1 1 1\n.\n0 -1", "line 3, column 3: a column must be from 0 to 0"),
        ("1 1 1\n.\n0 0\n7", "line 4, column 1: left-over text after the input"),
    ] {
        assert_eq!(problem().read(text.as_bytes()).unwrap_err().to_string(), message);
    }
}
