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
    exercise(map, "treasure", &["bounded", "balls"], 4);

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

#[test]
fn a_map_answers_every_kind_of_question() -> Result<(), InvalidInput> {
    use gridbench_problems::Map;
    use gridbench_problems::map::{Diameter, Field, Searcher};

    let map: Map = "2 5\n...#.\n.#.#.\n".parse().unwrap();
    assert_eq!(Map::read("2 5\nLLLWL\nLWLWL".as_bytes()), Ok(Map::new(map.grid().clone())));
    let [a, b, wall, apart] = [0, 2, 1, 4].map(|col| Pos::new(1, col));
    let Diameter { steps, ends, .. } = map.diameter().unwrap();
    assert_eq!((steps, ends), (4u32, (a, b)));

    let mut searcher: Searcher<'_> = map.searcher();
    assert_eq!((searcher.distance(a, b)?, searcher.distance(a, apart)?), (Some(4u32), None));
    assert_eq!(searcher.distances(&[(a, a), (b, a), (apart, a)])?, [Some(0u32), Some(4), None]);
    assert_eq!(searcher.path(b, Pos::new(0, 2))?, Some(vec![b, Pos::new(0, 2)]));
    assert_eq!(searcher.nearest(Pos::new(0, 1), &[apart, b, a])?, Some((a, 2u32)));
    let field: Field<'_> = searcher.field(&[a, b])?;
    assert_eq!((field.get(Pos::new(0, 1)), field.get(wall)), (Some(2u32), None));
    assert_eq!(field.as_slice()[..4], [1u32, 2, 1, Field::NO_WAY]);
    assert!(message(searcher.distance(a, wall).unwrap_err()).contains("wall"));

    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(map.searcher().distance(a, b), Ok(Some(4))));
        scope.spawn(move || assert_eq!(searcher.distance(b, a), Ok(Some(4))));
    });
    Ok(())
}

#[test]
fn routes_are_built_read_written_and_solved() -> Result<(), InvalidInput> {
    use gridbench_problems::{MAX_PAIRS, Routes};

    let routes: Routes = "1 3 2\n.#.\n1 1 1 1\n1 1 1 3\n".parse().unwrap();
    assert_eq!(routes.solve(), vec![Some(0u32), None]);
    let pairs: Vec<(Pos, Pos)> = routes.pairs().to_vec();
    assert_eq!(Routes::new(routes.grid().clone(), pairs)?.to_string().parse(), Ok(routes.clone()));
    let error: ParseError = Routes::read_file("no-such.scen").unwrap_err();
    assert!(message(error).contains("no-such.scen"));
    assert_eq!(MAX_PAIRS, 1usize << 24);
    Ok(())
}

#[test]
fn every_contest_problem_has_the_variant_queue() {
    assert!(Taxi::variant("queue").is_some() && Bucket::variant("queue").is_some());
    assert!(Treasure::variant("queue").is_some());
}

#[test]
fn a_prepared_map_is_exported_too() {
    use gridbench_problems::{BadPosition, Map, Prepared, map};

    let prepared: Prepared = "1 2\n.#\n".parse::<Map>().unwrap().prepare();
    let prepared: map::Prepared = prepared;
    let error = prepared.distance(Pos::new(0, 0), Pos::new(0, 1)).unwrap_err();
    assert_eq!(error.position().map(|it: BadPosition| it.pos), Some(Pos::new(0, 1)));
}

#[test]
fn journeys_are_built_read_written_and_solved() -> Result<(), InvalidInput> {
    use gridbench_problems::map::TerrainField;
    use gridbench_problems::{Journeys, Moves, Terrain};

    let journeys: Journeys = "1 4 2\n12#3\n1 1 1 2\n1 1 1 4\n".parse().unwrap();
    assert_eq!(journeys.solve(), vec![Some(2u32), None]);
    let (terrain, pairs): (&Terrain, &[(Pos, Pos)]) = (journeys.terrain(), journeys.pairs());
    let field: TerrainField = terrain.field(&[pairs[0].0])?;
    assert_eq!((terrain.moves(), field.get(pairs[0].1)), (Moves::FOUR_WAYS, Some(2)));
    assert_eq!(Journeys::new(terrain.clone(), pairs.to_vec())?.to_string().parse(), Ok(journeys));
    Ok(())
}

#[test]
fn eight_way_routes_are_built_read_written_and_solved() -> Result<(), InvalidInput> {
    use gridbench_problems::map::{Length, Octile, Toward};
    use gridbench_problems::{OctileRoutes, Routes};

    let text = "2 4 2\n..#.\n..#.\n1 1 2 2\n1 1 1 4\n";
    let input: OctileRoutes = text.parse().unwrap();
    let pairs: Vec<(Pos, Pos)> = input.pairs().to_vec();
    let lengths: Vec<Option<Length>> = input.solve();
    assert_eq!((lengths[0].unwrap().to_string().as_str(), lengths[1]), ("1.41421356", None));
    assert_eq!(Octile::new(input.grid().clone()).distances(&pairs)?, lengths);
    assert_eq!(OctileRoutes::new(input.grid().clone(), pairs)?.to_string(), text);
    assert_eq!(OctileRoutes::from(text.parse::<Routes>().unwrap()), input);
    assert!(message(OctileRoutes::read_file("no-such.scen").unwrap_err()).contains("no-such.scen"));
    let _: Option<Toward<&gridbench_problems::Prepared>> = None;
    Ok(())
}
