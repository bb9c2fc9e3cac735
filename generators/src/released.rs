//! The typed way to generate the three contest problems. Programs import these names from this
//! crate, which lies beneath the problems. Every other problem's flags are plain text.

use std::fmt;
use std::str::FromStr;

use gridbench_core::Problem;

use crate::{Draft, Recipe, RecipeError};

/// A problem that has generators. Use it through [`Recipe::generate`].
pub trait Generate: Problem {
    /// Internal: the family and the side where a recipe names none.
    #[doc(hidden)]
    const DEFAULT_MAP: (&'static str, u32);

    /// Internal: one try at an input.
    #[doc(hidden)]
    fn place(draft: Draft<'_>) -> Result<Self, RecipeError>;
}

impl Recipe {
    /// Taxi only. The default is as many as the map has rows, or as fit.
    pub fn passengers(self, passengers: Passengers) -> Self {
        self.flag("passengers", passengers)
    }

    /// Taxi only. The default is [`Fuel::Plenty`].
    pub fn fuel(self, fuel: Fuel) -> Self {
        self.flag("fuel", fuel)
    }

    /// Taxi only. The default is [`Layout::Random`].
    pub fn layout(self, layout: Layout) -> Self {
        self.flag("layout", layout)
    }

    /// Bucket only. The default is [`Rock::Anywhere`] on a map without walls, else [`Rock::None`].
    pub fn rock(self, rock: Rock) -> Self {
        self.flag("rock", rock)
    }

    /// The input. A map that does not fit the recipe is drawn again, a bounded number of times.
    pub fn generate<P: Generate>(&self) -> Result<P, RecipeError> {
        let owner = |flag| if flag == "rock" { "bucket" } else { "taxi" };
        match self.flag_names().find(|&flag| owner(flag) != P::NAME) {
            Some(flag) => Err(RecipeError::new(format_args!(
                "{flag} is an option of {}, not {}",
                owner(flag),
                P::NAME
            ))),
            None => self.run(P::DEFAULT_MAP, P::place),
        }
    }
}

/// How many passengers a taxi input has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Passengers {
    /// This many.
    Count(u32),
    /// `full`: one on every cell that the taxi can reach.
    Full,
}

/// The fuel that a taxi starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fuel {
    /// This much.
    Amount(u64),
    /// `plenty`: enough for any route; the judge's 500,000 at the judge's sizes.
    Plenty,
    /// `exact`: the least that delivers everyone.
    Exact,
    /// `short`: one less than that.
    Short,
}

/// Where the passengers of a taxi input wait and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// `random`: anywhere that the taxi can reach.
    Random,
    /// `ties`: starts packed at equal distances from the taxi.
    Ties,
    /// `chain`: every destination is another passenger's start.
    Chain,
    /// `shared`: the passengers share a few destinations.
    Shared,
    /// `at-taxi`: one passenger waits on the taxi's cell.
    AtTaxi,
    /// `cut-off`: one passenger cannot be reached.
    CutOff,
    /// `cut-off-destination`: one destination cannot be reached.
    CutOffDestination,
    /// `one-destination`: everyone goes to the first road in reading order.
    OneDestination,
    /// `relay`: evenly spaced along a walk from the taxi, each going to where the next one waits.
    Relay,
    /// `short-first`: four rides of one step lead off from the taxi, and the others are random. With
    /// little fuel, the tank runs dry on the fifth.
    ShortFirst,
    /// `depot`: everyone goes to a road of their own, among those nearest to the first road in reading
    /// order.
    Depot,
    /// `depots`: the same around four roads, which are drawn at random.
    Depots,
}

/// Where a bucket input gets a rock, besides the walls of its family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rock {
    /// `none`: nowhere.
    None,
    /// `anywhere`: on any free cell.
    Anywhere,
    /// `in-line`: between the barn and the lake, all in one row or column.
    InLine,
    /// `beyond`: in line with them, but not between.
    Beyond,
    /// `top`: between them, in the top row.
    Top,
    /// `bottom`: between them, in the bottom row.
    Bottom,
    /// `left`: between them, in the left column.
    Left,
    /// `right`: between them, in the right column.
    Right,
}

/// Gives an option `WORDS`, `FromStr` and `Display`. `$number` names the case that holds a number.
macro_rules! words {
    ($option:ident $(or $number:ident)?: $($word:literal => $case:ident),+) => {
        impl $option {
            /// Internal: the cases that have a word.
            #[doc(hidden)]
            pub const WORDS: &[(&str, Self)] = &[$(($word, Self::$case)),+];
        }

        impl FromStr for $option {
            type Err = RecipeError;

            fn from_str(text: &str) -> Result<Self, RecipeError> {
                $(if let Ok(number) = text.parse() {
                    return Ok(Self::$number(number));
                })?
                let found = Self::WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
                found.map(|&(_, case)| case).ok_or_else(|| {
                    let choices = [$({ let _ = Self::$number; "a number" },)? $($word),+].join(", ");
                    RecipeError::new(format_args!("expected one of: {choices}"))
                })
            }
        }

        impl fmt::Display for $option {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$number(number) => number.fmt(out),)?
                    $(Self::$case => $word.fmt(out),)+
                }
            }
        }
    };
}

words!(Passengers or Count: "full" => Full);
words!(Fuel or Amount: "plenty" => Plenty, "exact" => Exact, "short" => Short);
words!(Layout:
    "random" => Random, "ties" => Ties, "chain" => Chain, "shared" => Shared, "at-taxi" => AtTaxi,
    "cut-off" => CutOff, "cut-off-destination" => CutOffDestination,
    "one-destination" => OneDestination, "relay" => Relay, "short-first" => ShortFirst, "depot" => Depot, "depots" => Depots);
words!(Rock:
    "none" => None, "anywhere" => Anywhere, "in-line" => InLine, "beyond" => Beyond,
    "top" => Top, "bottom" => Bottom, "left" => Left, "right" => Right);
