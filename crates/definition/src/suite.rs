//! The built-in inputs of a cross-check.

use gridbench_generators::{Dice, Family, Generate, Recipe};
use gridbench_problems::{Answer, Grid, Pos, Size};

/// An input to check.
pub struct Case<P> {
    /// How to get it again: a file name, a `gen` command or a description.
    pub origin: String,
    /// The input.
    pub input: P,
    /// The answer, where it is known without a solver.
    pub answer: Option<Answer>,
}

/// Cases that are made on demand, so that threads can share the work.
pub struct Batch<P> {
    /// What they have in common.
    pub name: &'static str,
    /// How many slots there are.
    pub slots: usize,
    /// The case in a slot. An impossible combination leaves its slot empty.
    pub case: Box<dyn Fn(usize) -> Option<Case<P>> + Sync>,
}

/// A problem with built-in inputs.
pub trait Suite: Generate {
    /// The exhaustive, seeded and known-answer batches. `seed` moves the seeded ones.
    fn batches(seed: u64) -> Vec<Batch<Self>>;
}

/// Sides around the edges of tiles (8), vectors (8 rows each), blocks (48), words (64) and the
/// judges' limits.
pub(super) const SIDES: [u32; 33] = [
    1, 2, 3, 4, 7, 8, 9, 11, 12, 15, 16, 17, 20, 21, 22, 24, 25, 31, 32, 33, 40, 41, 47, 48, 49,
    56, 57, 63, 64, 65, 96, 97, 129,
];

/// Every family, and the settings that give a family another character.
pub(super) fn families() -> Vec<Family> {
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
pub(super) fn seeded<P: Generate>(
    name: &'static str,
    sides: &'static [u32],
    rounds: usize,
    seed: u64,
    finish: fn(Recipe, u32, &mut Dice) -> Recipe,
) -> Batch<P> {
    let families = families();
    let slots = families.len() * sides.len() * rounds;
    let case = move |slot: usize| {
        let seed = seed.wrapping_mul(slots as u64).wrapping_add(slot as u64);
        let recipe = Recipe::default().family(families[slot % families.len()].clone()).seed(seed);
        let recipe = finish(recipe, sides[slot / families.len() / rounds], &mut Dice::new(!seed));
        let origin = format!("gridbench gen {} {recipe}", P::NAME);
        Some(Case { origin, input: recipe.generate().ok()?, answer: None })
    };
    Batch { name, slots, case: Box::new(case) }
}

/// `side` by one of [`SIDES`], either way round.
pub(super) fn rectangle(recipe: Recipe, side: u32, dice: &mut Dice) -> Recipe {
    let other = dice.pick(&SIDES).unwrap_or(side);
    recipe.size(if dice.chance(50) { Size::of(side, other) } else { Size::of(other, side) })
}

/// A description, an answer worked out on paper, and the input that has it.
pub(super) type Known<P> = (&'static str, u64, fn() -> P);

pub(super) fn known<P: 'static>(cases: &'static [Known<P>]) -> Batch<P> {
    let case = |slot: usize| {
        let (origin, answer, input) = cases[slot];
        Some(Case {
            origin: origin.to_owned(),
            input: input(),
            answer: Some(Answer::Value(answer)),
        })
    };
    Batch { name: "large, with known answers", slots: cases.len(), case: Box::new(case) }
}

pub(super) fn open(rows: u32, cols: u32) -> Grid {
    Grid::from_fn(Size::of(rows, cols), |_| true)
}

/// The steps from one end of [`snake`] to the other: 201 rows of 400, and 200 turns of 2.
pub(super) const SNAKE_STEPS: u64 = 201 * 400 + 200 * 2;
pub(super) const SNAKE_ENDS: (Pos, Pos) = (Pos::new(0, 0), Pos::new(400, 400));

/// One corridor that fills 401 x 401, too long for a 16-bit distance.
pub(super) fn snake() -> Grid {
    Grid::from_fn(Size::of(401, 401), |pos| match pos.row % 4 {
        1 => pos.col == 400,
        3 => pos.col == 0,
        _ => true,
    })
}

/// The steps from end to end of [`snake_with_loop`], whose first bend is 2 x 2 steps shorter.
pub(super) const LOOPED_SNAKE_STEPS: u64 = SNAKE_STEPS - 4;

/// [`snake`] with a short cut across its first bend, so that the map is not a tree.
pub(super) fn snake_with_loop() -> Grid {
    let mut grid = snake();
    grid.set_open(Pos::new(1, 398), true);
    grid
}
