//! Pictures say what the solvers say.

use gridbench_definition::{AnyInput, AnyProblem};
use gridbench_generators::{Family, Fuel, Layout, Recipe};
use gridbench_problems::{Pos, SimdLevel, all, named};

fn text(input: &AnyInput) -> String {
    anstream::adapter::strip_str(&gridbench_draw::text(&input.picture())).to_string()
}

fn drawn(problem: &str, input: &str) -> String {
    text(&named(problem).unwrap().read(input.as_bytes()).unwrap())
}

#[test]
fn treasure_shows_both_ends_and_the_path() {
    let expected = "\
Answer 4: the steps between the treasures at (2,1) and (2,3)

   1  2  3
1  *  *  *
2  X  ~  X

. land  ~ water  * path  X treasure
";
    assert_eq!(drawn("treasure", "2 3\nLLL\nLWL\n"), expected);
    assert!(drawn("treasure", "1 2\nLW\n").starts_with("Answer 0: no two land cells touch\n"));
}

#[test]
fn bucket_shows_the_cows() {
    assert!(drawn("bucket", "BRL\n...\n").contains("1  B  R  L\n2  C  C  C\n"));
    assert!(drawn("bucket", "BRL\n").starts_with("Answer -1: rocks leave no way"));
}

#[test]
fn terrain_shows_its_costs_as_digits_and_shades() {
    let input = named("terrain").unwrap().read(&b"19[99]\n11#\n511\n"[..]).unwrap();
    let map = "1  S  9  +\n2  *  *  #\n3  5  *  G\n\n+ over 9  # wall  * path";
    assert!(text(&input).contains(map), "{}", text(&input));
    let picture = input.picture();
    let shades = [(1, 0), (2, 0), (0, 1), (0, 2), (1, 2)]
        .map(|(row, col)| picture.ground[(picture.state)(Pos::new(row, col))].rgb);
    assert!(shades.is_sorted_by(|lighter, darker| lighter > darker), "{shades:x?}");
}

#[test]
fn taxi_shows_the_fuel_after_each_trip() {
    let picture = drawn("taxi", "3 2 9\n0 0 0\n0 1 0\n0 0 0\n1 1\n3 3 3 1\n1 3 2 3\n");
    let table = " trip  passenger   from     to  approach  ride  fuel
start                                              9
    1          2  (1,3)  (2,3)         2     1     8
    2          1  (3,3)  (3,1)         1     2     9
";
    assert!(picture.ends_with(table), "{picture}");
    assert!(picture.contains("1  T  +  P   1  .  .  .\n2  .  #  D   2  .  #  T\n"), "{picture}");
}

#[test]
fn taxi_gives_the_reason_for_no_way() {
    let city = "0 0 0\n0 1 1\n0 1 0\n1 1\n";
    for (fuel, passenger, reason) in [
        (3, "1 3 3 1", "the fuel runs out at (1,2), on trip 1"),
        (9, "3 3 1 3", "passenger 1 at (3,3) cannot be reached"),
        (9, "1 3 3 3", "the destination (3,3) of passenger 1 cannot be reached"),
    ] {
        let picture = drawn("taxi", &format!("3 1 {fuel}\n{city}{passenger}\n"));
        assert_eq!(picture.lines().next(), Some(format!("Answer -1: {reason}").as_str()));
        assert!(picture.contains("X failure"));
    }
}

/// Gives the SVG.
fn agrees_with_the_answer(problem: &'static AnyProblem, recipe: &Recipe) -> Option<String> {
    let input = problem.generate(recipe).ok()?;
    let (text, svg) = (text(&input), gridbench_draw::svg(&input.picture()));
    assert!(
        text.starts_with(&format!("Answer {}:", problem.solve(&input, SimdLevel::best()).brief())),
        "{recipe}"
    );
    assert!(text.is_ascii() && text.lines().all(|line| line.len() <= 110), "{recipe}");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let title = document.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert_eq!(title.text(), text.lines().next());
    Some(svg)
}

#[test]
fn every_family_is_drawn_with_its_answer() {
    let mut count = 0;
    for (family, seed) in Family::all().zip(0..) {
        for size in ["2", "7", "20", "51", "150", "1x300", "300x2"] {
            let recipe =
                Recipe::default().family(family.clone()).size(size.parse().unwrap()).seed(seed);
            let taxis = [recipe.clone().fuel(Fuel::Short), recipe.clone().layout(Layout::CutOff)];
            count += taxis
                .iter()
                .filter_map(|it| agrees_with_the_answer(named("taxi").unwrap(), it))
                .count();
            count += all().iter().filter_map(|it| agrees_with_the_answer(it, &recipe)).count();
        }
    }
    assert!(count > 200);
}

#[test]
fn a_large_map_is_a_small_document() {
    let recipe = Recipe::default().family("maze".parse().unwrap()).size("1024".parse().unwrap());
    let svg = agrees_with_the_answer(named("treasure").unwrap(), &recipe).unwrap();
    assert!(svg.len() < 1 << 20 && svg.matches('<').count() < 100);
}
