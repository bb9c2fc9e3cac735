//! A kind of map with values for its parameters, and its text form `name:key=value,key=value`.

use std::fmt;
use std::str::FromStr;

use gridbench_grid::{Grid, Size};

use crate::maps::{Entry, FAMILIES, Parameter};
use crate::{RecipeError, Rng};

/// A family of maps, read from text such as `maze` or `noise:land=60`.
#[derive(Clone, Debug)]
pub struct Family {
    entry: &'static Entry,
    values: Vec<u32>,
}

impl Family {
    /// Every family, with its default parameters. Later releases may add more.
    pub fn all() -> impl Iterator<Item = Self> {
        FAMILIES.iter().map(|entry| Self {
            entry,
            values: entry.parameters.iter().map(|parameter| parameter.default).collect(),
        })
    }

    /// The name, without parameters.
    pub fn name(&self) -> &'static str {
        self.entry.name
    }

    /// What its maps look like, in a line.
    pub fn about(&self) -> &'static str {
        self.entry.about
    }

    /// Internal: the parameters that it takes.
    #[doc(hidden)]
    pub fn parameters(&self) -> &'static [Parameter] {
        self.entry.parameters
    }

    /// Internal: one map.
    #[doc(hidden)]
    pub fn draw(&self, size: Size, rng: &mut Rng) -> Grid {
        (self.entry.draw)(size, &self.values, rng)
    }

    /// Internal: a random family, whose parameters `choose` sets. Each is kept within its range.
    #[doc(hidden)]
    pub fn random(rng: &mut Rng, choose: impl Fn(&Parameter, &mut Rng) -> u32) -> Self {
        let entry = &FAMILIES[rng.below(FAMILIES.len() as u32) as usize];
        let value = |it: &Parameter| choose(it, rng).clamp(*it.range.start(), *it.range.end());
        Self { entry, values: entry.parameters.iter().map(value).collect() }
    }

    fn set(&mut self, setting: &str) -> Result<(), RecipeError> {
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
        let (name, key, parameters) = (self.name(), key.trim(), self.parameters());
        let at =
            parameters.iter().position(|parameter| parameter.name == key).ok_or_else(|| {
                let keys: Vec<_> = parameters.iter().map(|it| it.name).collect();
                let keys = if keys.is_empty() { "none".to_owned() } else { keys.join(", ") };
                RecipeError::new(format_args!("{name} has no parameter {key:?}; it takes {keys}"))
            })?;
        let range = &parameters[at].range;
        let value = value.trim().parse().ok().filter(|value| range.contains(value));
        self.values[at] = value.ok_or_else(|| {
            let (low, high) = (range.start(), range.end());
            RecipeError::new(format_args!("{name}:{key} takes a whole number from {low} to {high}"))
        })?;
        Ok(())
    }
}

impl PartialEq for Family {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name() && self.values == other.values
    }
}

impl Eq for Family {}

impl FromStr for Family {
    type Err = RecipeError;

    fn from_str(text: &str) -> Result<Self, RecipeError> {
        let text = text.to_ascii_lowercase();
        let mut parts = text.split([':', ',']);
        let name = parts.next().unwrap_or_default().trim();
        let mut family = Self::all().find(|family| family.name() == name).ok_or_else(|| {
            let names = FAMILIES.iter().map(|entry| entry.name).collect::<Vec<_>>().join(", ");
            RecipeError::new(format_args!("there is no family {name:?}; there are {names}"))
        })?;
        parts.try_for_each(|setting| family.set(setting))?;
        Ok(family)
    }
}

impl fmt::Display for Family {
    /// Writes the name and the parameters that differ from their defaults.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.name().to_owned();
        for (parameter, value) in self.parameters().iter().zip(&self.values) {
            if *value != parameter.default {
                let separator = if text.contains(':') { ',' } else { ':' };
                text += &format!("{separator}{}={value}", parameter.name);
            }
        }
        out.pad(&text)
    }
}
