//! A user's program, which names every stable item of the `gridbench` crate with its type.
//!
//! Later releases must build and pass it as it stands: add to it, and change nothing.

use std::fmt;
use std::process::ExitCode;

use gridbench::{
    Answer, Bucket, Definition, Draft, Grid, Input, ParseError, Pos, Problem, Reader, RecipeError,
    Size, Taxi, ToAnswer, Treasure, Workbench,
};

struct Row(Vec<char>);

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}\n{}", self.0.len(), String::from_iter(&self.0))
    }
}

fn read(text: &mut Reader<'_>) -> Result<Row, ParseError> {
    let count: usize = text.number("the length", 1..=9)?;
    text.end_line()?;
    let letters: Vec<char> = (0..count).map(|_| text.letter("ab")).collect::<Result<_, _>>()?;
    if letters.contains(&'a') { Ok(Row(letters)) } else { Err(text.error("there is no a")) }
}

fn generate(mut draft: Draft<'_>) -> Result<Row, RecipeError> {
    let (cell, count): (Pos, u32) = (draft.pos(), draft.below(9u32));
    draft.join(&[cell, Pos::new(0, 0)]);
    let map: &Grid = draft.map();
    match map.is_open(cell) && draft.flag::<bool>("wanted")? {
        true => Ok(Row(vec!['a'; count as usize + 1])),
        false => Err(RecipeError::new("it is not wanted")),
    }
}

fn is_input<I: Input>() {}

fn is_answer<A: ToAnswer>() {}

#[test]
fn a_workbench_takes_variants_and_problems() {
    let row: Definition<Row> =
        Definition::new("row", read, |row| Size::new(1, row.0.len() as u64).unwrap(), generate)
            .about("A row of letters")
            .side(9u32)
            .flag("wanted", "Whether to make one", &["true"])
            .variant("naive", |row| row.0.len());
    let workbench: Workbench = Workbench::new()
        .problem(row)
        .variant("again", |row: &Row| row.0.len())
        .variant("mine", |map: &Treasure| map.solve());
    let _: (Workbench, Workbench) = (workbench, Workbench::default());
    let _: fn(Workbench) -> ExitCode = Workbench::run;

    let _ = (is_input::<Row>, is_input::<Taxi>, is_input::<Bucket>);
    let _ = [is_answer::<Answer>, is_answer::<i32>, is_answer::<i64>, is_answer::<u32>];
    let _ = [is_answer::<u64>, is_answer::<usize>, is_answer::<Option<u32>>];
    let _ = [is_answer::<Vec<Answer>>, is_answer::<Vec<i64>>, is_answer::<Vec<Option<u32>>>];
    assert_eq!(RecipeError::new("a cause").to_string(), "a cause");
}

#[test]
#[should_panic(expected = "no problem's input")]
fn a_variant_needs_its_problem() {
    let _ = Workbench::new().variant("early", |row: &Row| row.0.len());
}

#[test]
fn a_loop_adds_variants_that_own_their_names_and_parameters() {
    let size = |row: &Row| Size::new(1, row.0.len() as u64).unwrap();
    let mut row = Definition::new("row", read, size, generate);
    let mut workbench = Workbench::new();
    for count in [1, 4] {
        let (letters, cells) = (vec!['a'; count], vec![Pos::new(0, 0); count]);
        row = row.variant(format!("own-{count}"), move |row: &Row| row.0.len() + letters.len());
        workbench = workbench.variant(format!("alt-{count}"), move |_: &Treasure| cells.len());
    }
    let _ = workbench.problem(row).variant(String::from("leaked").leak(), |row: &Row| row.0.len());
}

gridbench::measure_heap!();

#[test]
fn an_answer_may_have_decimals_and_a_reader_sees_the_ends() {
    use gridbench::Decimal;

    let Decimal::<8>(_length) = Decimal(1.5f64);
    let _ = [is_answer::<Decimal<2>>, is_answer::<Vec<Option<Decimal<8>>>>];
    type Question = fn(&mut Reader<'static>) -> Result<bool, ParseError>;
    let _: [Question; 2] = [Reader::is_at_line_end, Reader::is_at_end];
}

#[test]
fn a_search_is_reported_lazily() {
    gridbench::report_search([Pos::new(0, 0)]);
    gridbench::report_search(std::iter::repeat_with(|| -> Pos { panic!("nothing is recorded") }));
}
