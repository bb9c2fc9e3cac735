//! The named benchmark cases, each a pool of inputs called `problem/family/side`.
//!
//! Every bench, count and record reads them, and they take in a new family by themselves.
//!
//! Where the costs of a pool's inputs differ, as with bucket's random pairs, a sample covers many
//! inputs. Treasure's maps cost about the same, so a slow treasure variant may be timed on only
//! part of its pool.

use gridbench_core::{Grid, Size};
use gridbench_generators::{Family, Recipe, RecipeError};

use crate::{AnyInput, AnyProblem};

/// How large a case is, which decides the suites that it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scale {
    /// Within the judge's limits.
    Judge,
    /// Past the code for the judge's sizes, yet small enough to count instructions on.
    Medium,
    /// A quarter of a million cells and more.
    Large,
    /// Far larger than the caches.
    Huge,
}

/// A pool of inputs that differ only in their seed.
#[derive(Clone, Debug)]
pub struct Case {
    /// Whose it is.
    pub problem: &'static AnyProblem,
    /// The family, or the name of a map file, and then what else sets the case apart.
    pub family: String,
    /// The side, `ROWSxCOLUMNS`, or `map` for a map file.
    pub size: String,
    /// How large that is.
    pub scale: Scale,
    /// The inputs that a bench cycles through, so that the branch predictor cannot learn one.
    pub pool: usize,
    /// The fewest inputs that make a fair sample: many where their costs differ. It divides `pool`.
    pub batch: usize,
    /// Whether a plain `cargo bench` runs it.
    pub is_default: bool,
    /// Why it exists.
    pub why: &'static str,
    /// The answer to its first input, where no reference would end in time.
    pub answer: Option<u64>,
    /// The generator's flags that it sets, such as `pairs=2000`.
    pub flags: String,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    Generated(Recipe),
    Given(AnyInput),
}

/// The size in the name of a case that is a user's own input.
pub const FILE_SIZE: &str = "file";

impl Case {
    /// The case of one input of a user's, called `problem/name/file`.
    pub fn of_file(name: &str, input: AnyInput) -> Self {
        let group = Group::new(0, Scale::Medium, "a user's own input");
        let case = group.case(input.problem, name, FILE_SIZE, Recipe::default());
        Self { source: Source::Given(input), ..case }
    }

    /// `problem/family/size`.
    pub fn name(&self) -> String {
        format!("{}/{}/{}", self.problem.name, self.family, self.size)
    }

    /// The first `count` inputs of the pool. An input's place is its seed.
    pub fn inputs(&self, count: usize) -> Result<Vec<AnyInput>, RecipeError> {
        let input = |seed| match &self.source {
            Source::Generated(recipe) => self.problem.generate(&recipe.clone().seed(seed)),
            Source::Given(input) => Ok(input.clone()),
        };
        (0..count as u64).map(input).collect()
    }
}

/// Cases that differ only in their map.
#[derive(Clone, Copy, Debug)]
pub struct Group {
    /// Rows and columns. There are none if the maps come from files.
    shape: Option<(u32, u32)>,
    scale: Scale,
    /// The families, with parameters, unless it has all.
    only: Option<&'static [&'static str]>,
    /// Above the judge's size, the families that a plain `cargo bench` has time for.
    defaults: &'static [&'static str],
    flags: &'static [(&'static str, &'static str)],
    answers: &'static [(&'static str, u64)],
    suffix: &'static str,
    pool: usize,
    batch: usize,
    why: &'static str,
}

impl Group {
    /// One input of every family.
    pub const fn new(side: u32, scale: Scale, why: &'static str) -> Self {
        Self { shape: Some((side, side)), scale, ..Self::on_map_files(why) }
    }

    /// One input on each map file that a bench is given.
    pub const fn on_map_files(why: &'static str) -> Self {
        let (only, defaults, flags): (_, &[_], &[_]) = (None, &[], &[]);
        Self {
            shape: None,
            scale: Scale::Large,
            only,
            defaults,
            flags,
            answers: &[],
            suffix: "",
            pool: 1,
            batch: 1,
            why,
        }
    }

    /// On maps that are not square.
    pub const fn shape(self, rows: u32, cols: u32) -> Self {
        Self { shape: Some((rows, cols)), ..self }
    }

    /// Of these families alone.
    pub const fn only(self, families: &'static [&'static str]) -> Self {
        Self { only: Some(families), ..self }
    }

    /// With this [`Case::pool`] and [`Case::batch`].
    pub const fn pool(self, pool: usize, batch: usize) -> Self {
        Self { pool, batch, ..self }
    }

    /// With these values for the generator's flags, and `suffix` after each family's name.
    pub const fn flags(
        self,
        flags: &'static [(&'static str, &'static str)],
        suffix: &'static str,
    ) -> Self {
        Self { flags, suffix, ..self }
    }

    /// With the answers of these families, for a pool of one.
    pub const fn answers(self, answers: &'static [(&'static str, u64)]) -> Self {
        Self { answers, ..self }
    }

    /// With these families in a plain `cargo bench`, which has all of the judge's size anyway.
    pub const fn by_default(self, defaults: &'static [&'static str]) -> Self {
        Self { defaults, ..self }
    }

    pub(crate) fn cases(&self, problem: &'static AnyProblem) -> Vec<Case> {
        let Some((rows, cols)) = self.shape else { return Vec::new() };
        let families: Vec<Family> = match self.only {
            Some(only) => {
                only.iter().map(|it| it.parse().expect("a family of the table")).collect()
            }
            None => Family::all().collect(),
        };
        let is_known = |name: &&str| families.iter().any(|it| it.to_string() == *name);
        assert!(self.defaults.iter().all(is_known), "{:?} are not all cases", self.defaults);
        let shape = Size::of(rows, cols);
        let size = if rows == cols { rows.to_string() } else { shape.to_string() };
        let case = |family: Family| {
            let name = family.to_string();
            self.case(problem, &name, &size, Recipe::default().family(family).size(shape))
        };
        families.into_iter().map(case).collect()
    }

    pub(crate) fn case_on(
        &self,
        problem: &'static AnyProblem,
        name: &str,
        map: &Grid,
    ) -> Option<Case> {
        self.shape
            .is_none()
            .then(|| self.case(problem, name, "map", Recipe::default().map(map.clone())))
    }

    fn case(&self, problem: &'static AnyProblem, map: &str, size: &str, recipe: Recipe) -> Case {
        let &Self { scale, pool, batch, why, .. } = self;
        let (family, size) = (format!("{map}{}", self.suffix), size.to_owned());
        let is_default = scale == Scale::Judge || self.defaults.contains(&map);
        let recipe =
            self.flags.iter().fold(recipe, |recipe, &(name, value)| recipe.flag(name, value));
        let answer = self.answers.iter().find(|(name, _)| *name == map).map(|&(_, answer)| answer);
        let flags: Vec<_> =
            self.flags.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let (flags, source) = (flags.join(","), Source::Generated(recipe));
        Case { problem, family, size, scale, pool, batch, is_default, why, answer, flags, source }
    }
}

/// Why a problem has every family at the judge's size.
pub const AT_JUDGE_SIZE: &str = "the judge's largest map, in each shape";
/// Why a problem of pairs has lists of short moves.
pub const SHORT_MOVES: &str =
    "many short moves, for which a search is cheaper than any preparation";
/// Why it has them at a medium one.
pub const AT_MEDIUM_SIZE: &str =
    "the code for large maps, at a size that the slow variants can finish";
