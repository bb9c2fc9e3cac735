//! The built-in inputs of a cross-check.

use gridbench_core::{Grid, Pos, Size};
use gridbench_generators::{Family, Recipe, Rng};

use crate::{AnyAnswer, AnyInput, AnyProblem, Input};

/// An input to check.
pub struct TestInput {
    /// How to get it again: a file name, a `gen` command or a description.
    pub origin: String,
    /// The input.
    pub input: AnyInput,
    /// The answer, where it is known without a solver.
    pub answer: Option<AnyAnswer>,
}

/// Inputs that are made on demand, so that threads can share the work.
pub struct TestSet {
    /// What they have in common.
    pub name: &'static str,
    /// How many slots there are.
    pub slots: usize,
    /// The input in a slot, or the family of a recipe that cannot be met. A test counts those for
    /// each family, so that no input goes missing unseen.
    pub input: Box<dyn Fn(usize) -> Result<TestInput, Family> + Sync>,
}

impl TestSet {
    /// A set with an input in each of its `slots`.
    pub fn new(
        name: &'static str,
        slots: usize,
        input: impl Fn(usize) -> TestInput + Sync + 'static,
    ) -> Self {
        Self { name, slots, input: Box::new(move |slot| Ok(input(slot))) }
    }
}

/// The `input` of every map of each of `sizes`.
pub fn every_map<I: Input>(
    problem: &'static AnyProblem,
    name: &'static str,
    sizes: impl IntoIterator<Item = Size>,
    input: fn(Grid) -> I,
) -> TestSet {
    let maps = sizes.into_iter().flat_map(|size| (0..1u32 << size.cells()).map(move |n| (size, n)));
    let maps = Vec::from_iter(maps);
    TestSet::new(name, maps.len(), move |slot| {
        let (size, open) = maps[slot];
        let input = problem.input(input(Grid::from_fn(size, |it| open >> size.index(it) & 1 == 1)));
        TestInput { origin: format!("a {size} map"), input, answer: None }
    })
}

/// Sides around the edges of vectors (8 rows each), blocks (48), words (64) and the
/// judges' limits.
pub const SIDES: [u32; 33] = [
    1, 2, 3, 4, 7, 8, 9, 11, 12, 15, 16, 17, 20, 21, 22, 24, 25, 31, 32, 33, 40, 41, 47, 48, 49,
    56, 57, 63, 64, 65, 96, 97, 129,
];

/// Every family, and the settings that give a family another character.
pub fn families() -> Vec<Family> {
    let settings = [
        "noise:land=60",
        "noise:land=92",
        "maze:width=3",
        "loops:width=2",
        "rooms:side=3",
        "serpentine:upright=1",
        "border:width=2",
        "ring:thickness=10",
    ];
    Family::all().chain(settings.map(|text| text.parse().expect("a valid family"))).collect()
}

/// `rounds` recipes for each family and each of `sides`, which `finish` gives a size and options.
pub fn seeded(
    problem: &'static AnyProblem,
    name: &'static str,
    sides: &'static [u32],
    rounds: usize,
    seed: u64,
    finish: impl Fn(Recipe, u32, &mut Rng) -> Recipe + Sync + 'static,
) -> TestSet {
    let families = families();
    let (draws, count) = (sides.len() * rounds, families.len());
    let input = move |slot: usize| {
        // A recipe does not depend on how many families there are, so a new one moves no other's.
        let (family, draw) = (families[slot % count].clone(), slot / count);
        let seed = seed.wrapping_mul(draws as u64).wrapping_add(draw as u64);
        let hash = family.to_string().bytes().fold(seed, |sum, it| sum.rotate_left(7) ^ it as u64);
        let recipe = Recipe::default().family(family.clone()).seed(seed);
        let recipe = finish(recipe, sides[draw / rounds], &mut Rng::new(hash));
        let origin = format!("gridbench gen {} {recipe}", problem.name);
        Ok(TestInput { origin, input: problem.generate(&recipe).or(Err(family))?, answer: None })
    };
    TestSet { name, slots: draws * count, input: Box::new(input) }
}

/// `side` by one of [`SIDES`], either way round.
pub fn rectangle(recipe: Recipe, side: u32, rng: &mut Rng) -> Recipe {
    let other = rng.pick(&SIDES).unwrap_or(side);
    recipe.size(if rng.chance(50) { Size::of(side, other) } else { Size::of(other, side) })
}

/// Inputs on ever larger maps with few open cells, which are cheap for most solvers. The later ones
/// have cell numbers, columns and rows past 16 bits. A problem that takes no such map leaves it out.
pub fn nearly_empty_maps(
    problem: &'static AnyProblem,
    seed: u64,
) -> impl Iterator<Item = TestInput> {
    /// The side of the patch of open cells, in the corner that has the highest cell numbers.
    const PATCH: u32 = 9;
    let patch = move |rows: u32, cols: u32| {
        let (rng, size) = (&mut Rng::new(seed), Size::of(rows, cols));
        let is_open =
            |pos: Pos| rows - pos.row <= PATCH && cols - pos.col <= PATCH && rng.chance(85);
        let origin = format!("a {size} map that is open only in its last corner");
        (origin, Recipe::default().seed(seed).map(Grid::from_fn(size, is_open)))
    };
    // One loop along the edge has cells whose numbers are equal in their low 16 bits.
    let border = move || {
        let family = "border".parse().expect("a valid family");
        let recipe = Recipe::default().family(family).size(Size::of(300, 300)).seed(seed);
        (format!("gridbench gen {} {recipe}", problem.name), recipe)
    };
    let squares = [40, 80, 160, 300].into_iter().map(move |side| patch(side, side));
    let strips = [(3, 70_000), (70_000, 3)].into_iter().map(move |(rows, cols)| patch(rows, cols));
    squares.chain(strips).chain(std::iter::once_with(border)).filter_map(|(origin, recipe)| {
        Some(TestInput { origin, input: problem.generate(&recipe.hasty()).ok()?, answer: None })
    })
}

/// A description, an answer worked out on paper, and the input that has it.
pub type Known<I> = (&'static str, u64, fn() -> I);

/// The inputs of `table`, each held to its answer.
pub fn known<I: Input>(problem: &'static AnyProblem, table: &'static [Known<I>]) -> TestSet {
    TestSet::new("large, with known answers", table.len(), move |slot| {
        let (origin, answer, input) = table[slot];
        let answer = AnyAnswer::whole(answer as i64, problem.answer_form());
        TestInput { origin: origin.into(), input: problem.input(input()), answer: Some(answer) }
    })
}

/// A map with no walls.
pub fn open(rows: u32, cols: u32) -> Grid {
    Grid::from_fn(Size::of(rows, cols), |_| true)
}

/// The steps from one end of [`snake`] to the other: 201 rows of 400, and 200 turns of 2.
pub const SNAKE_STEPS: u64 = 201 * 400 + 200 * 2;
/// The two ends of [`snake`].
pub const SNAKE_ENDS: (Pos, Pos) = (Pos::new(0, 0), Pos::new(400, 400));

/// One corridor that fills 401 x 401, too long for a 16-bit distance.
pub fn snake() -> Grid {
    Grid::from_fn(Size::of(401, 401), |pos| match pos.row % 4 {
        1 => pos.col == 400,
        3 => pos.col == 0,
        _ => true,
    })
}

/// The steps from end to end of [`snake_with_loop`], whose first bend is 2 x 2 steps shorter.
pub const LOOPED_SNAKE_STEPS: u64 = SNAKE_STEPS - 4;

/// [`snake`] with a short cut across its first bend, so that the map is not a tree.
pub fn snake_with_loop() -> Grid {
    let mut grid = snake();
    grid.set_open(Pos::new(1, 398), true);
    grid
}
