//! Any problem, as the tools see it.

use std::any::TypeId;
use std::fmt;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use gridbench_core::{Grid, InvalidInput, ParseError, Pos, SimdLevel, Size};
use gridbench_generators::{Draft, Recipe, RecipeError, Rng};

use crate::cases::{Case, Group};
use crate::judge::Judge;
use crate::picture::Picture;
use crate::route::Fields;
use crate::stress::AnyStress;
use crate::suite::TestSet;
use crate::targets::Target;
use crate::{AnswerForm, AnyAnswer, AnyInput, AnyVariant, Input};

/// A problem, made from a [`Definition`](crate::Definition).
pub struct AnyProblem {
    /// The name on the command line.
    pub name: &'static str,
    /// What it is, in a line.
    pub about: &'static str,
    /// Whether an outside crate added it.
    pub is_added: bool,
    /// From the oracle, which is first, to the default, which is last.
    pub variants: Vec<AnyVariant>,
    /// The flags of its generator, besides those that all have.
    pub flags: Vec<Flag>,
    /// The family where a recipe names none.
    pub default_family: &'static str,
    /// The side of the judge's largest map, which is that of a recipe that names none.
    pub judge_side: u32,
    /// The sites that set it, the usual one first.
    pub judges: &'static [Judge],
    /// Its speed and memory targets.
    pub targets: &'static [Target],
    /// How `stress` makes and shrinks its inputs.
    pub stress: Box<dyn AnyStress>,
    /// Set if its inputs are pairs of cells on a map, which may be in a file of its own.
    pub scenarios: Option<Scenarios>,
    pub(crate) input_type: TypeId,
    pub(crate) groups: Vec<Group>,
    pub(crate) suite: fn(&'static Self, u64) -> Vec<TestSet>,
    pub(crate) read: Box<ReadFn>,
    pub(crate) place: Box<PlaceFn>,
    pub(crate) size: Box<dyn Fn(&AnyInput) -> Size + Send + Sync>,
    /// The open cells of an input, if its solvers report balls or passes, which are on that map.
    pub(crate) grid: fn(&AnyInput) -> Option<&Grid>,
    pub(crate) suits_judge: fn(&AnyInput) -> bool,
    pub(crate) picture: Box<PictureFn>,
    pub(crate) route: Box<RouteFn>,
    pub(crate) item: Box<ItemFn>,
}

type ReadFn = dyn Fn(&mut dyn Read) -> Result<Arc<dyn Input>, ParseError> + Send + Sync;
type PlaceFn = dyn Fn(Draft<'_>) -> Result<Arc<dyn Input>, RecipeError> + Send + Sync;
type PictureFn = dyn Fn(&AnyInput) -> Picture<'_> + Send + Sync;
type RouteFn = dyn Fn(&AnyInput) -> Fields<'_> + Send + Sync;
type ItemFn = dyn Fn(&AnyInput, usize) -> String + Send + Sync;

/// A flag of one problem's generator.
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    /// Without its dashes.
    pub name: &'static str,
    /// What `--help` says of it.
    pub about: &'static str,
    /// Its value where none is given, unless the generator works one out.
    pub default: Option<&'static str>,
    /// Values to test with.
    pub values: &'static [&'static str],
}

/// Where an input's text is from, which tells where its map is.
#[derive(Clone, Copy, Debug)]
pub struct Origin<'a> {
    /// The folder of its file.
    pub folder: &'a Path,
    /// The map that the user named.
    pub map: Option<&'a Path>,
    /// Is told of each other file that is read for the input.
    pub on_open: fn(&Path),
}

/// The other ways in which a problem of pairs gets its inputs.
#[derive(Clone, Copy)]
pub struct Scenarios {
    /// Reads an input that may name its map. It leaves out a scenario's pairs that end on a wall.
    pub read: fn(&'static AnyProblem, &mut dyn Read, Origin<'_>) -> Result<AnyInput, ParseError>,
    /// The input of one pair.
    pub pair: fn(&'static AnyProblem, Grid, Pos, Pos) -> Result<AnyInput, InvalidInput>,
    /// What a user who checks this input should know, if anything.
    pub remark: fn(&AnyInput) -> Option<&'static str>,
    /// The places of the pairs that `read` left out, among all of their file and in order.
    pub left_out: fn(&AnyInput) -> &[usize],
    /// What to tell the user of those, if there are any.
    pub left_out_note: fn(&AnyInput) -> Option<String>,
    /// The answer that the input's own file states, which serves where it has no answer file.
    pub stated_answer: fn(&AnyInput) -> Option<AnyAnswer>,
}

impl AnyProblem {
    /// Reads an input to its end.
    pub fn read(&'static self, mut source: impl Read) -> Result<AnyInput, ParseError> {
        Ok(AnyInput::new(self, (self.read)(&mut source)?))
    }

    /// What its answers look like.
    pub fn answer_form(&self) -> AnswerForm {
        self.oracle().form
    }

    /// An input of its own type, as one of any.
    pub fn input<I: Input>(&'static self, input: I) -> AnyInput {
        assert_eq!(TypeId::of::<I>(), self.input_type, "not an input of {}", self.name);
        AnyInput::new(self, Arc::new(input))
    }

    /// The input of `recipe`.
    pub fn generate(&'static self, recipe: &Recipe) -> Result<AnyInput, RecipeError> {
        let mut recipe = recipe.clone();
        for flag in &self.flags {
            if let Some(default) = flag.default
                && recipe.flag_names().all(|name| name != flag.name)
            {
                recipe = recipe.flag(flag.name, default);
            }
        }
        let value = recipe.run((self.default_family, self.judge_side), &self.place)?;
        Ok(AnyInput::new(self, value))
    }

    /// One try at an input on `map`, with any of the listed values of its flags.
    pub fn random_on(&'static self, map: Grid, rng: &mut Rng) -> Option<AnyInput> {
        let recipe = &self.with_random_flags(Recipe::default(), rng);
        Some(AnyInput::new(self, (self.place)(Draft { map, recipe, rng }).ok()?))
    }

    /// `recipe`, with any of the listed values of its flags.
    pub fn with_random_flags(&self, recipe: Recipe, rng: &mut Rng) -> Recipe {
        self.flags.iter().fold(recipe, |recipe, flag| match rng.pick(flag.values) {
            Some(value) => recipe.flag(flag.name, value),
            None => recipe,
        })
    }

    /// The plainest variant, which the others are held to and measured against.
    pub fn oracle(&self) -> &AnyVariant {
        &self.variants[0]
    }

    /// The variant that answers where none is named.
    pub fn default_variant(&self) -> &AnyVariant {
        &self.variants[self.variants.len() - 1]
    }

    /// The default variant's answer.
    pub fn solve(&self, input: &AnyInput, level: SimdLevel) -> AnyAnswer {
        self.default_variant().solve(input, level).expect("the default takes every input")
    }

    /// Its variants with one method switched off. Only `check` runs them unasked.
    pub fn reduced_variants(&self) -> impl Iterator<Item = &AnyVariant> + Clone {
        self.variants.iter().flat_map(|variant| &variant.reduced)
    }

    /// Every variant that can be named: those of the table, and then the reduced ones.
    pub fn all_variants(&self) -> impl Iterator<Item = &AnyVariant> + Clone {
        self.variants.iter().chain(self.reduced_variants())
    }

    /// The variant called `name`, in either case.
    pub fn variant(&self, name: &str) -> Option<&AnyVariant> {
        self.all_variants().find(|variant| variant.name.eq_ignore_ascii_case(name))
    }

    /// Whether `variant` is for inputs of this problem's type.
    pub fn takes(&self, variant: &AnyVariant) -> bool {
        variant.input_type == self.input_type
    }

    /// Adds an outside crate's variant. The default stays the last.
    pub fn add_variant(&mut self, mut variant: AnyVariant) {
        variant.is_added = true;
        self.variants.insert(self.variants.len().saturating_sub(1).max(1), variant);
    }

    /// Its benchmark cases, by size.
    pub fn cases(&'static self) -> impl Iterator<Item = Case> {
        self.groups.iter().flat_map(move |group| group.cases(self))
    }

    /// Its benchmark cases on a map from a file.
    pub fn cases_on(&'static self, name: &str, map: &Grid) -> Vec<Case> {
        self.groups.iter().filter_map(|group| group.case_on(self, name, map)).collect()
    }

    /// The built-in inputs of a cross-check. `seed` moves the seeded ones.
    pub fn suite(&'static self, seed: u64) -> Vec<TestSet> {
        (self.suite)(self, seed)
    }

    /// What keeps the tools from using it, if anything.
    pub fn flaw(&self) -> Option<String> {
        let (name, variants) = (self.name, &self.variants);
        let names = variants.iter().map(|it| it.name).chain(self.flags.iter().map(|it| it.name));
        if let Some(bad) = names.chain([name]).find(|it| !is_word(it)) {
            return Some(format!("{bad:?} is no name: use letters, digits, `-` and `_`"));
        } else if variants.is_empty() {
            return Some(format!("{name} has no variant; its first is its reference solver"));
        } else if Size::new(self.judge_side.into(), self.judge_side.into()).is_err() {
            return Some(format!("the side of {name} must be from 1 to 8192"));
        }
        variants.iter().enumerate().find_map(|(place, variant)| {
            let mut taken = variants[..place].iter().map(|it| it.name).chain(["parse", "program"]);
            let cause = if taken.any(|it| it.eq_ignore_ascii_case(variant.name)) {
                "has a name that is taken"
            } else if variant.form != self.answer_form() {
                "and the reference solver must both give a list or one number, whole or with decimals"
            } else {
                return None;
            };
            Some(format!("the {name} variant {} {cause}", variant.name))
        })
    }
}

/// Names become flags, file names and parts of a case's name.
fn is_word(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(|it| it.is_alphanumeric() || "-_".contains(it))
}

impl fmt::Debug for AnyProblem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name)
    }
}
