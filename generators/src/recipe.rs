//! Everything that decides a generated input.

use std::fmt;

use gridbench_problems::{Grid, Problem, Size};

use crate::{Dice, Family, Fuel, Layout, Passengers, Rock};

/// How to make one input. The default is seed 0 at the judge's largest size.
///
/// It displays as the flags of `gridbench gen`, less the file name of a given map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recipe {
    pub(crate) family: Option<Family>,
    pub(crate) size: Option<Size>,
    pub(crate) map: Option<Grid>,
    pub(crate) seed: u64,
    pub(crate) passengers: Option<Passengers>,
    pub(crate) fuel: Option<Fuel>,
    pub(crate) layout: Option<Layout>,
    pub(crate) rock: Option<Rock>,
}

/// A recipe, or a word in one, that gives no input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RecipeError(String);

impl RecipeError {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

/// A problem that has generators. Use it through [`Recipe::generate`].
pub trait Generate: Problem {
    /// Internal: the family where a recipe names none.
    #[doc(hidden)]
    const DEFAULT_FAMILY: &'static str;

    /// Internal: one try at an input on `map`.
    #[doc(hidden)]
    fn place(map: Grid, recipe: &Recipe, dice: &mut Dice) -> Result<Self, RecipeError>;
}

/// Tries are bounded, so that an impossible recipe ends: this many, or fewer on a large map.
const MOST_TRIES: usize = 200;
const MOST_CELLS_TRIED: usize = 1 << 20;

impl Recipe {
    /// The kind of map. The default is `open` for bucket, and `noise` for the others.
    pub fn family(self, family: Family) -> Self {
        Self { family: Some(family), ..self }
    }

    /// The size of the map. The default is the judge's largest.
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// A map to build on, in place of a family and a size. Taxi pads it to a square with walls.
    pub fn map(self, map: Grid) -> Self {
        Self { map: Some(map), ..self }
    }

    /// The seed of every random choice.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Taxi only. The default is as many as the map has rows, or as fit.
    pub fn passengers(self, passengers: Passengers) -> Self {
        Self { passengers: Some(passengers), ..self }
    }

    /// Taxi only. The default is [`Fuel::Plenty`].
    pub fn fuel(self, fuel: Fuel) -> Self {
        Self { fuel: Some(fuel), ..self }
    }

    /// Taxi only. The default is [`Layout::Random`].
    pub fn layout(self, layout: Layout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// Bucket only. The default is [`Rock::Anywhere`] on a map without walls, else [`Rock::None`].
    pub fn rock(self, rock: Rock) -> Self {
        Self { rock: Some(rock), ..self }
    }

    /// The input. A map that does not fit the recipe is drawn again, a bounded number of times.
    pub fn generate<P: Generate>(&self) -> Result<P, RecipeError> {
        self.refuse_conflicts(P::NAME)?;
        let family = self.family.clone().map_or_else(|| P::DEFAULT_FAMILY.parse(), Ok)?;
        let size = self.map.as_ref().map(Grid::size).or(self.size);
        let size = size.unwrap_or(Size::of(P::JUDGE_SIDE, P::JUDGE_SIDE));
        let mut dice = Dice::new(self.seed);
        let mut attempt = || {
            let map = self.map.clone().unwrap_or_else(|| family.draw(size, &mut dice));
            P::place(map, self, &mut dice)
        };
        let tries = (MOST_CELLS_TRIED / size.cells()).clamp(1, MOST_TRIES);
        (1..tries).fold(attempt(), |input, _| input.or_else(|_| attempt()))
    }

    fn refuse_conflicts(&self, problem: &str) -> Result<(), RecipeError> {
        if self.map.is_some() && (self.family.is_some() || self.size.is_some()) {
            return Err(RecipeError::new("a given map leaves no choice of family or size"));
        }
        let foreign = self.options().find(|&(_, owner, _)| owner.is_some_and(|it| it != problem));
        match foreign {
            Some((name, Some(owner), _)) => {
                Err(RecipeError::new(format_args!("{name} is an option of {owner}, not {problem}")))
            }
            _ => Ok(()),
        }
    }

    /// The options that are set: the name, the one problem that takes it, and the value.
    fn options(&self) -> impl Iterator<Item = (&'static str, Option<&'static str>, String)> {
        [
            ("family", None, self.family.as_ref().map(Family::to_string)),
            ("size", None, self.size.map(|size| size.to_string())),
            ("seed", None, Some(self.seed.to_string())),
            ("passengers", Some("taxi"), self.passengers.map(|count| count.to_string())),
            ("fuel", Some("taxi"), self.fuel.map(|fuel| fuel.to_string())),
            ("layout", Some("taxi"), self.layout.map(|layout| layout.to_string())),
            ("rock", Some("bucket"), self.rock.map(|rock| rock.to_string())),
        ]
        .into_iter()
        .filter_map(|(name, owner, value)| Some((name, owner, value?)))
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags = self.options().map(|(name, _, value)| format!("--{name} {value}"));
        out.pad(&flags.collect::<Vec<_>>().join(" "))
    }
}
