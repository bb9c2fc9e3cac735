//! How a problem describes itself, with its own types.

use std::any::TypeId;
use std::io::Read;
use std::marker::PhantomData;
use std::sync::Arc;

use gridbench_core::{Grid, ParseError, Size, Variant};
use gridbench_generators::{Draft, Generate, RecipeError};

use crate::cases::Group;
use crate::judge::Judge;
use crate::picture::Picture;
use crate::route::Fields;
use crate::stress::{Stress, Typed};
use crate::suite::TestSet;
use crate::targets::Target;
use crate::{
    AnyInput, AnyProblem, AnyVariant, Flag, Input, Reader, Scenarios, Scope, ToAnswer, defaults,
};

/// The side of a problem that names none: large enough for shape, and quick for any solver.
const USUAL_SIDE: u32 = 32;

/// A problem whose inputs have the type `I`.
///
/// It needs a way to read an input, a generator, and a first [`variant`](Self::variant), which is
/// its reference solver. `I` implements `Display`, which writes what `read` reads. From that text
/// the tools work out how to shrink and draw an input: the map is the lines that have a letter, or
/// a word, for each column.
#[must_use]
pub struct Definition<I> {
    problem: AnyProblem,
    input: PhantomData<fn(I)>,
}

impl<I: Input> Definition<I> {
    /// The problem called `name`.
    ///
    /// `read` must refuse whatever is not a valid input, since shrinking keeps all that it takes.
    /// `size` gives the shape of an input's map. `generate` may fail, and then gets another map.
    pub fn new(
        name: &'static str,
        read: fn(&mut Reader<'_>) -> Result<I, ParseError>,
        size: fn(&I) -> Size,
        generate: fn(Draft<'_>) -> Result<I, RecipeError>,
    ) -> Self {
        Self::streamed(name, move |source| Reader::read_all(source, read), size, generate)
    }

    /// Says what the problem is, in a line, for `list` and `--help`.
    pub fn about(mut self, about: &'static str) -> Self {
        self.problem.about = about;
        self
    }

    /// Sets the side of the map that `gen` makes unless it is told another, which is also the
    /// largest that `stress` sends. It is 32 without this.
    pub fn side(mut self, side: u32) -> Self {
        self.problem.judge_side = side;
        self.problem.groups = defaults::groups(side);
        self
    }

    /// Adds a solver. The first is the reference, which the others are held to and measured
    /// against. The last is the default.
    pub fn variant<A: ToAnswer>(
        mut self,
        name: impl AsRef<str>,
        solve: impl Fn(&I) -> A + Send + Sync + 'static,
    ) -> Self {
        self.problem.variants.push(AnyVariant::function(name, solve));
        self
    }

    /// Gives `gen` the flag `--name`, which the generator reads with [`Draft::flag`]. The first of
    /// `values` is the default, and `check` and `stress` try them all. A user may give any other.
    pub fn flag(
        mut self,
        name: &'static str,
        about: &'static str,
        values: &'static [&'static str],
    ) -> Self {
        self.problem.flags.push(Flag { name, about, default: values.first().copied(), values });
        self
    }
}

/// What the workspace's own problems put in place of the defaults.
#[doc(hidden)]
impl<I: Input> Definition<I> {
    /// As [`new`](Self::new), with a parser that reads the bytes itself.
    pub fn streamed(
        name: &'static str,
        read: impl Fn(&mut dyn Read) -> Result<I, ParseError> + Send + Sync + 'static,
        size: fn(&I) -> Size,
        generate: fn(Draft<'_>) -> Result<I, RecipeError>,
    ) -> Self {
        let problem = AnyProblem {
            name,
            about: "",
            is_added: false,
            variants: Vec::new(),
            flags: Vec::new(),
            default_family: "noise",
            judge_side: USUAL_SIDE,
            judges: &[],
            targets: &[],
            stress: Box::new(defaults::ByText),
            scenarios: None,
            input_type: TypeId::of::<I>(),
            groups: defaults::groups(USUAL_SIDE),
            suite: defaults::suite,
            read: Box::new(move |source| Ok(Arc::new(read(source)?))),
            place: Box::new(move |draft| Ok(Arc::new(generate(draft)?))),
            size: Box::new(move |input| size(input.typed())),
            grid: |_| None,
            suits_judge: |input| input.is_within(&Scope::of(input.problem)),
            picture: Box::new(defaults::picture),
            route: Box::new(|_| Vec::new()),
            item: Box::new(|_, at| format!("line {}", at + 1)),
        };
        Self { problem, input: PhantomData }
    }

    /// All that a contest problem's own traits say of it.
    pub fn contest() -> Self
    where
        I: Generate,
    {
        let (family, side) = I::DEFAULT_MAP;
        let mut new = Self::streamed(I::NAME, |it| I::read(it), |it| it.grid().size(), I::place);
        new.problem.default_family = family;
        new.problem.suits_judge = |input| input.typed::<I>().suits_judge();
        new.problem.grid = |input| Some(input.typed::<I>().grid());
        new.side(side).variants(I::VARIANTS)
    }

    /// As [`flag`](Self::flag), where the generator works the default out.
    pub fn optional_flag(
        mut self,
        name: &'static str,
        about: &'static str,
        values: &'static [&'static str],
    ) -> Self {
        self.problem.flags.push(Flag { name, about, default: None, values });
        self
    }

    /// Adds a table of variants.
    pub fn variants<A: ToAnswer>(mut self, table: &'static [Variant<I, A>]) -> Self {
        self.problem.variants.extend(table.iter().map(AnyVariant::of));
        self
    }

    /// The open cells of an input, on which the balls and passes that its solvers report lie.
    pub fn grid(mut self, grid: fn(&AnyInput) -> Option<&Grid>) -> Self {
        self.problem.grid = grid;
        self
    }

    /// The built-in inputs of `check`, from a seed.
    pub fn suite(mut self, suite: fn(&'static AnyProblem, u64) -> Vec<TestSet>) -> Self {
        self.problem.suite = suite;
        self
    }

    /// Lets `stress` use the input's own edits, extremes and known mistakes.
    pub fn own_stress(mut self) -> Self
    where
        I: Stress,
    {
        self.problem.stress = Box::new(Typed::<I>(PhantomData));
        self
    }

    /// The sites that set it, the usual one first.
    pub fn judges(mut self, judges: &'static [Judge]) -> Self {
        self.problem.judges = judges;
        self
    }

    /// The map with the route behind the answer.
    pub fn picture(mut self, picture: fn(&I) -> Picture<'_>) -> Self {
        self.problem.picture = Box::new(move |input| picture(input.typed()));
        self
    }

    /// The route behind the answer, as data.
    pub fn route(mut self, route: fn(&I) -> Fields<'_>) -> Self {
        self.problem.route = Box::new(move |input| route(input.typed()));
        self
    }

    /// Lets its inputs be scenario files, or one pair.
    pub fn scenarios(mut self, scenarios: Scenarios) -> Self {
        self.problem.scenarios = Some(scenarios);
        self
    }

    /// What the number at a place of a list answer is about.
    pub fn item(mut self, item: fn(&I, usize) -> String) -> Self {
        self.problem.item = Box::new(move |input, at| item(input.typed(), at));
        self
    }

    /// The benchmark cases, and the targets that are read from them.
    pub fn benchmarks(mut self, groups: &[Group], targets: &'static [Target]) -> Self {
        (self.problem.groups, self.problem.targets) = (groups.to_vec(), targets);
        self
    }

    /// The problem, as the tools see it.
    pub fn finish(self) -> AnyProblem {
        self.problem
    }
}
