//! The inputs that `compare` generates: one for every combination of the values in its lists.

use anyhow::{Context, Result};
use gridbench_definition::AnyProblem;
use gridbench_generators::{Family, Recipe, RecipeError};
use gridbench_grid::Size;

use super::Named;
use super::sweep::Point;
use crate::flags::ProblemFlags;

/// A family whose parameters may have lists, as in `rooms:side=7,15,doors=20`.
#[derive(Clone, Debug)]
pub struct FamilySweep {
    name: String,
    /// For each combination, the family, and the text of each parameter that was given.
    families: Vec<(Family, Vec<Setting>)>,
}

#[derive(Clone, Debug)]
struct Setting {
    key: String,
    value: String,
    has_a_list: bool,
}

impl FamilySweep {
    pub fn parse(text: &str) -> Result<Self, RecipeError> {
        let mut words = text.split([':', ',']).map(str::trim);
        let (name, mut lists) = (words.next().unwrap_or_default(), Vec::<(_, Vec<_>)>::new());
        for word in words {
            match (word.split_once('='), lists.last_mut()) {
                (Some((key, value)), _) => lists.push((key, vec![value])),
                (None, Some((_, values))) => values.push(word),
                // The family's own parser says what is wrong with it.
                (None, None) => drop(text.parse::<Family>()?),
            }
        }
        let mut combinations = vec![Vec::new()];
        for (key, values) in lists {
            let setting = |value: &str| Setting {
                key: key.into(),
                value: value.into(),
                has_a_list: values.len() > 1,
            };
            let with_each = |earlier: &Vec<_>| {
                Vec::from_iter(
                    values.iter().map(|value| [earlier.clone(), vec![setting(value)]].concat()),
                )
            };
            combinations = combinations.iter().flat_map(with_each).collect();
        }
        let family = |settings: Vec<_>| Ok((written(name, &settings, ':').parse()?, settings));
        let families = combinations.into_iter().map(family).collect::<Result<_, _>>()?;
        Ok(Self { name: name.to_lowercase(), families })
    }
}

/// `start` with the `settings` after it, as in `rooms:side=7,doors=20`.
fn written(start: &str, settings: &[Setting], separator: char) -> String {
    let words = Vec::from_iter(settings.iter().map(|it| format!("{}={}", it.key, it.value)));
    if words.is_empty() {
        start.to_owned()
    } else {
        format!("{start}{separator}{}", words.join(","))
    }
}

/// What to generate. No list is empty.
pub struct Lists<'a> {
    pub families: &'a [FamilySweep],
    pub flags: &'a ProblemFlags,
    pub sizes: &'a [Size],
    pub seeds: &'a [u64],
}

impl Lists<'_> {
    pub fn generate(&self, problem: &'static AnyProblem) -> Result<Vec<Named>> {
        let mut inputs = Vec::new();
        for sweep in self.families {
            for (family, parameters) in &sweep.families {
                for (flags, swept) in self.flags.sweep(problem) {
                    let recipe = flags.add_to(Recipe::default().family(family.clone()), problem)?;
                    let swept = swept.into_iter().map(|(key, value)| Setting {
                        key: key.into(),
                        value,
                        has_a_list: true,
                    });
                    let swept = Vec::from_iter(swept);
                    let family = written(&family.to_string(), &swept, ',');
                    for &size in self.sizes {
                        let point = match self.sizes.len() {
                            1 => point_on_a_list(&sweep.name, [&parameters[..], &swept].concat()),
                            _ => Some(Point::of_size(family.clone(), size)),
                        };
                        for &seed in self.seeds {
                            let seed_word = if self.seeds.len() > 1 {
                                format!(",seed={seed}")
                            } else {
                                String::new()
                            };
                            let name = format!("{family}{seed_word}/{size}");
                            let input = problem.generate(&recipe.clone().size(size).seed(seed));
                            let input = input.with_context(|| name.clone())?;
                            let (family, point) = (Some(family.clone()), point.clone());
                            inputs.push(Named { name, family, point, input, answer: None });
                        }
                    }
                }
            }
        }
        Ok(inputs)
    }
}

/// The place of an input along the first of its `settings` that has a list of numbers. The other
/// settings name its panel.
fn point_on_a_list(family: &str, mut settings: Vec<Setting>) -> Option<Point> {
    let number = |setting: &Setting| setting.value.parse().ok().filter(|x: &f64| x.is_finite());
    let axis =
        settings.iter().position(|setting| setting.has_a_list && number(setting).is_some())?;
    let axis = settings.remove(axis);
    let (panel, x) = (written(family, &settings, ':'), number(&axis)?);
    Some(Point { panel, axis: axis.key, x, label: axis.value })
}
