//! A user's program, which names every stable item with its type.
//!
//! Later releases must build and pass it as it stands: add to it, and change nothing.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::time::Duration;

use gridbench_problems::taxi::{MAX_FUEL, Passenger};
use gridbench_problems::{
    Answer, Bucket, Grid, InvalidInput, MAX_CELLS, ParseError, Pos, Problem, SimdError, SimdLevel,
    Size, SizeError, Taxi, Treasure, Variant, bucket, taxi, treasure,
};

fn message(error: impl Error + Clone + Eq + Send + Sync + 'static) -> String {
    error.to_string()
}

fn text(value: impl Display + Debug + Copy + Eq + Hash + Send + Sync) -> String {
    value.to_string()
}

/// Whatever can be done with any problem, on an input whose answer is `expected`.
fn exercise<P: Problem + Hash>(input: P, name: &str, variants: &[&str], expected: u64) {
    let written = input.to_string();
    assert_eq!(written.parse::<P>().as_ref(), Ok(&input));
    assert_eq!(P::read(written.as_bytes()).as_ref(), Ok(&input));
    assert_eq!((P::NAME, input.solve()), (name, Answer::Value(expected)));
    let _: (&Grid, bool) = (input.grid(), input.suits_judge());

    for &name in ["naive", "bitset", "pruned", "parallel", "tuned"].iter().chain(variants) {
        let variant: &'static Variant<P> = P::variant(name).unwrap();
        assert!(P::VARIANTS.iter().any(|it| it.name() == name) && variant.applies_to(&input));
        assert_eq!(variant.solve(&input), Some(Answer::Value(expected)));
        assert_eq!(variant.solve_with(&input, SimdLevel::best()), variant.solve(&input));
        let _: (&'static str, Option<&'static str>) = (variant.about(), variant.restriction());
        let _: (bool, Duration) = (variant.is_exact(), variant.estimated_time(&input));
    }
}

#[test]
fn inputs_are_built_read_written_and_solved() -> Result<(), InvalidInput> {
    let (from, to) = (Pos::new(0, 0), Pos { row: 0, col: 2 });
    let grid = Grid::from_fn("3".parse().unwrap(), |pos| pos != Pos::new(0, 1));

    let map: treasure::Treasure = Treasure::new(grid.clone());
    exercise(map, "treasure", &["bounded"], 4);

    let farm: bucket::Bucket = Bucket::new(grid.clone(), from, to)?;
    assert_eq!((farm.barn(), farm.lake()), (from, to));
    exercise(farm, "bucket", &["formula"], 3);

    let passengers = [Passenger { start: from, destination: to }];
    let city: taxi::Taxi = Taxi::new(grid, from, MAX_FUEL, passengers.to_vec())?;
    assert_eq!(
        (city.position(), city.fuel(), city.passengers()),
        (from, MAX_FUEL, &passengers[..])
    );
    exercise(city, "taxi", &[], 10u64.pow(18) + 4);
    Ok(())
}

#[test]
fn grids_are_edited_and_read() {
    let size = Size::new(1u64, 2u64).unwrap();
    assert_eq!((size.rows(), size.cols(), size.cells()), (1u32, 2u32, 2usize));
    assert_eq!((text(size), size.contains(Pos::new(1, 0))), ("1x2".to_owned(), false));

    let mut grid = Grid::from_fn(size, |_| false);
    grid.set_open(Pos::new(0, 1), true);
    assert_eq!((grid.size(), grid.open_count(), grid.is_open(Pos::new(0, 0))), (size, 1, false));
    assert_eq!(grid.open_cells().collect::<Vec<_>>(), [Pos::new(0, 1)]);
}

#[test]
fn answers_and_levels_have_their_text() {
    for (answer, number) in [(Answer::Value(7), 7i64), (Answer::NoWay, -1)] {
        assert_eq!((answer.to_i64(), text(answer)), (number, number.to_string()));
    }
    let portable: SimdLevel = "portable".parse().unwrap();
    assert_eq!((portable.name(), portable.to_string().as_str()), ("portable", "portable"));
    assert!(SimdLevel::available().any(|level| level == portable));
}

#[test]
fn errors_are_typed() {
    let error: ParseError = "1 3\nLLX".parse::<Treasure>().unwrap_err();
    assert_eq!((error.line(), error.column()), (2u64, 3u64));
    assert!(message(error).contains("'X'"));

    let error: SimdError = "mmx".parse::<SimdLevel>().unwrap_err();
    assert!(message(error).contains("mmx"));

    let grid = Grid::from_fn(Size::new(1, 2).unwrap(), |_| false);
    assert!(
        message(Bucket::new(grid, Pos::new(0, 0), Pos::new(0, 1)).unwrap_err()).contains("barn")
    );

    assert_eq!(Size::new(0, 1), Err(SizeError::Empty));
    assert_eq!(Size::new(MAX_CELLS, 2), Err(SizeError::TooLarge));
    assert_eq!("wide".parse::<Size>(), Err(SizeError::Unreadable));
}
