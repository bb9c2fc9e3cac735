//! Everything that decides a generated input.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use gridbench_grid::{Grid, Size};

use crate::{Draft, Family, RecipeError, Rng};

/// How to make one input. The default is seed 0 at the judge's largest size.
///
/// It displays as the flags of `gridbench gen`, less the file name of a given map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recipe {
    family: Option<Family>,
    size: Option<Size>,
    map: Option<Grid>,
    seed: u64,
    /// The flags that belong to one problem, by name.
    flags: BTreeMap<&'static str, String>,
    is_hasty: bool,
}

/// Tries are bounded, so that an impossible recipe ends: this many, or fewer on a large map.
const MOST_TRIES: usize = 200;
const MOST_CELLS_TRIED: usize = 1 << 20;
const MOST_HASTY_TRIES: usize = 20;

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

    /// Internal: gives up sooner, for a test suite in which many recipes cannot be met. Where it
    /// gives an input, that is the usual one.
    #[doc(hidden)]
    pub fn hasty(self) -> Self {
        Self { is_hasty: true, ..self }
    }

    /// Internal: sets one of a problem's own flags.
    #[doc(hidden)]
    pub fn flag(mut self, name: &'static str, value: impl fmt::Display) -> Self {
        self.flags.insert(name, value.to_string());
        self
    }

    /// Internal: the value of one of a problem's own flags, if it is set.
    #[doc(hidden)]
    pub fn flag_value<T: FromStr<Err: fmt::Display>>(
        &self,
        name: &str,
    ) -> Result<Option<T>, RecipeError> {
        let read = |text: &String| {
            text.parse().map_err(|cause| RecipeError::new(format_args!("--{name} {text}: {cause}")))
        };
        self.flags.get(name).map(read).transpose()
    }

    /// Internal: the names of the flags of a problem's own that are set.
    #[doc(hidden)]
    pub fn flag_names(&self) -> impl Iterator<Item = &'static str> {
        self.flags.keys().copied()
    }

    /// Internal: whether it builds on a given map.
    #[doc(hidden)]
    pub fn has_map(&self) -> bool {
        self.map.is_some()
    }

    /// Internal: what `generate` makes of a draft, where the defaults are `family` and `side`. A
    /// map that does not fit the recipe is drawn again, a bounded number of times.
    #[doc(hidden)]
    pub fn run<T>(
        &self,
        (family, side): (&str, u32),
        generate: impl Fn(Draft<'_>) -> Result<T, RecipeError>,
    ) -> Result<T, RecipeError> {
        if self.map.is_some() && (self.family.is_some() || self.size.is_some()) {
            return Err(RecipeError::new("a given map leaves no choice of family or size"));
        }
        let family = self.family.clone().map_or_else(|| family.parse(), Ok)?;
        let size = self.map.as_ref().map(Grid::size).or(self.size).unwrap_or(Size::of(side, side));
        let mut rng = Rng::new(self.seed);
        let mut attempt = || {
            let map = self.map.clone().unwrap_or_else(|| family.draw(size, &mut rng));
            generate(Draft { map, recipe: self, rng: &mut rng })
        };
        let most = if self.is_hasty { MOST_HASTY_TRIES } else { MOST_TRIES };
        let tries = (MOST_CELLS_TRIED / size.cells()).clamp(1, most);
        (1..tries).fold(attempt(), |input, _| input.or_else(|_| attempt()))
    }
}

/// Scripts may have stored a recipe's text, so these flags keep their order.
const FIRST_FLAGS: [&str; 4] = ["passengers", "fuel", "layout", "rock"];

impl fmt::Display for Recipe {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words = Vec::from_iter(self.family.as_ref().map(|it| format!("--family {it}")));
        words.extend(self.size.map(|size| format!("--size {size}")));
        words.push(format!("--seed {}", self.seed));
        let mut flags = Vec::from_iter(&self.flags);
        flags.sort_by_key(|(name, _)| FIRST_FLAGS.iter().take_while(|it| it != name).count());
        words.extend(flags.iter().map(|(name, value)| format!("--{name} {value}")));
        out.pad(&words.join(" "))
    }
}
