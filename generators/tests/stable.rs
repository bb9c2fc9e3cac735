//! A user's program, which names every stable item with its type.
//!
//! Later releases must build and pass it as it stands: add to it, and change nothing.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use gridbench_generators::{Family, Fuel, Generate, Layout, Passengers, Recipe, RecipeError, Rock};
use gridbench_problems::{Bucket, Problem, Taxi, Treasure};

fn assert_words<T>(words: &str, options: &[T])
where
    T: FromStr<Err = RecipeError> + Display + Debug + Copy + Eq,
{
    let read: Result<Vec<T>, _> = words.split(' ').map(str::parse).collect();
    assert_eq!(read.unwrap(), options);
    assert_eq!(options.iter().map(T::to_string).collect::<Vec<_>>().join(" "), words);
}

#[test]
fn options_have_their_words() {
    use Layout::*;
    use Rock::*;
    assert_words("3 full", &[Passengers::Count(3u32), Passengers::Full]);
    assert_words(
        "3 plenty exact short",
        &[Fuel::Amount(3u64), Fuel::Plenty, Fuel::Exact, Fuel::Short],
    );
    assert_words(
        "random ties chain shared at-taxi cut-off cut-off-destination",
        &[Random, Ties, Chain, Shared, AtTaxi, CutOff, CutOffDestination],
    );
    assert_words(
        "none anywhere in-line beyond top bottom left right",
        &[None, Anywhere, InLine, Beyond, Top, Bottom, Left, Right],
    );
}

#[test]
fn recipes_are_built_and_written() -> Result<(), RecipeError> {
    fn make<P: Generate>(recipe: &Recipe) -> Result<P, RecipeError> {
        recipe.generate()
    }
    let family: Family = Family::all().find(|family| family.name() == "open").unwrap();
    let _: &'static str = family.about();
    assert_eq!(family.to_string().parse(), Ok(family.clone()));

    let recipe = Recipe::default().family(family).size("5".parse().unwrap()).seed(9u64);
    assert_eq!(recipe.to_string(), "--family open --size 5x5 --seed 9");
    let on_map = Recipe::default().map(make::<Treasure>(&recipe)?.grid().clone());
    assert_eq!(make::<Bucket>(&on_map.clone().rock(Rock::Top))?.grid().open_count(), 24);

    let city = on_map.passengers(Passengers::Count(2)).fuel(Fuel::Amount(8)).layout(Layout::Chain);
    assert_eq!(make::<Taxi>(&city)?.fuel(), 8);
    assert!(make::<Bucket>(&city).is_err());
    Ok(())
}
