//! Internal: the named benchmark cases, each a pool of inputs called `problem/family/side`.
//!
//! Every bench, count and record reads this table, and it takes in a new family by itself.

use gridbench_problems::{Bucket, Problem, Size, Taxi, Treasure};

use crate::{Family, Generate, Passengers, Recipe, RecipeError};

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
    /// The problem's name.
    pub problem: &'static str,
    /// The family, followed by `,full` where every road has a passenger.
    pub family: String,
    /// The rows and the columns.
    pub side: u32,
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
    recipe: Recipe,
}

impl Case {
    /// Every case, by problem and then by size.
    pub fn all() -> impl Iterator<Item = Self> {
        GROUPS.iter().flat_map(|group| {
            let every = Family::all().filter(|_| group.every_family);
            let named = group.families.iter().map(|it| it.parse().expect("a family of the table"));
            every.chain(named).map(|family| group.case(family))
        })
    }

    /// `problem/family/side`.
    pub fn name(&self) -> String {
        format!("{}/{}/{}", self.problem, self.family, self.side)
    }

    /// The first `count` inputs of the pool. An input's place is its seed.
    pub fn inputs<P: Generate>(&self, count: usize) -> Result<Vec<P>, RecipeError> {
        (0..count as u64).map(|seed| self.recipe.clone().seed(seed).generate()).collect()
    }
}

/// Cases that differ only in their family.
struct Group {
    problem: &'static str,
    side: u32,
    scale: Scale,
    every_family: bool,
    /// Further families, with parameters.
    families: &'static [&'static str],
    /// Above the judge's size, the families that a plain `cargo bench` has time for.
    defaults: &'static [&'static str],
    passengers: Option<Passengers>,
    pool: usize,
    batch: usize,
    why: &'static str,
}

impl Group {
    /// One input of every family.
    const fn new(problem: &'static str, side: u32, scale: Scale, why: &'static str) -> Self {
        Self {
            problem,
            side,
            scale,
            every_family: true,
            families: &[],
            defaults: &[],
            passengers: None,
            pool: 1,
            batch: 1,
            why,
        }
    }

    const fn only(self, families: &'static [&'static str]) -> Self {
        Self { every_family: false, families, ..self }
    }

    const fn pool(self, pool: usize, batch: usize) -> Self {
        Self { pool, batch, ..self }
    }

    const fn passengers(self, passengers: Passengers) -> Self {
        Self { passengers: Some(passengers), ..self }
    }

    const fn by_default(self, defaults: &'static [&'static str]) -> Self {
        Self { defaults, ..self }
    }

    fn case(&self, family: Family) -> Case {
        let &Self { problem, side, scale, pool, batch, why, .. } = self;
        let suffix = if self.passengers == Some(Passengers::Full) { ",full" } else { "" };
        let name = format!("{family}{suffix}");
        let is_default = scale == Scale::Judge || self.defaults.contains(&name.as_str());
        let recipe = Recipe::default().family(family).size(Size::of(side, side));
        let recipe = self.passengers.into_iter().fold(recipe, Recipe::passengers);
        Case { problem, family: name, side, scale, pool, batch, is_default, why, recipe }
    }
}

const JUDGE: &str = "the judge's largest map, in each shape";
const MEDIUM: &str = "the code for large maps, at a size that the slow variants can finish";

const GROUPS: &[Group] = &[
    Group::new(Taxi::NAME, 20, Scale::Judge, JUDGE).pool(64, 8),
    Group::new(Taxi::NAME, 20, Scale::Judge, "the judge's most work: a passenger on every road")
        .only(&["open", "noise:land=90", "noise:land=80", "noise:land=70"])
        .passengers(Passengers::Full)
        .pool(16, 4),
    Group::new(Taxi::NAME, 128, Scale::Medium, MEDIUM).by_default(&["noise", "maze", "rooms"]),
    Group::new(Taxi::NAME, 512, Scale::Large, "2,000 long rides, with short approaches between")
        .passengers(Passengers::Count(2000)),
    Group::new(Bucket::NAME, 10, Scale::Judge, "the judge's size; `open` has the judge's one rock")
        .pool(1024, 64),
    Group::new(Bucket::NAME, 128, Scale::Medium, MEDIUM).pool(8, 8),
    Group::new(Bucket::NAME, 1024, Scale::Large, "random pairs, near and far, where set-up counts")
        .pool(8, 8)
        .by_default(&["noise", "maze"]),
    Group::new(Bucket::NAME, 4096, Scale::Huge, "a file that takes longer to read than to solve")
        .only(&["open"]),
    Group::new(Treasure::NAME, 20, Scale::Judge, "small enough to count a search from every cell")
        .pool(64, 1),
    Group::new(Treasure::NAME, 50, Scale::Judge, JUDGE).pool(16, 1),
    Group::new(Treasure::NAME, 50, Scale::Judge, "the judge's most work: one large island")
        .only(&["noise:land=80", "noise:land=85", "noise:land=90", "noise:land=95"])
        .pool(16, 1),
    Group::new(Treasure::NAME, 128, Scale::Medium, MEDIUM),
    Group::new(Treasure::NAME, 1024, Scale::Large, "too large to search from every cell")
        .by_default(&["caves", "maze"]),
    Group::new(Treasure::NAME, 1024, Scale::Large, "land that barely joins up, among many islets")
        .only(&["noise:land=60"]),
    Group::new(Treasure::NAME, 1024, Scale::Large, "what the 4096 map's time is set against")
        .only(&["noise:land=80"]),
    Group::new(Treasure::NAME, 4096, Scale::Huge, "memory, and time once the caches are outgrown")
        .only(&["open", "noise:land=80"]),
];

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use gridbench_problems::Answer;

    use super::*;

    #[test]
    fn names_are_unique_and_batches_divide_pools() {
        let mut names = BTreeSet::new();
        for case in Case::all() {
            assert!(names.insert(case.name()), "{} stands twice", case.name());
            assert_eq!(case.pool % case.batch, 0, "{}", case.name());
        }
    }

    #[test]
    fn every_default_names_a_case() {
        let named: usize = GROUPS.iter().map(|group| group.defaults.len()).sum();
        let found = Case::all().filter(|case| case.is_default && case.scale > Scale::Judge);
        assert_eq!(found.count(), named);
    }

    #[test]
    fn small_cases_have_a_way() {
        fn check<P: Generate>() {
            for case in Case::all().filter(|it| it.problem == P::NAME && it.scale == Scale::Judge) {
                let inputs = case.inputs::<P>(case.pool).unwrap();
                assert!(inputs.iter().all(|it| it.solve() != Answer::NoWay), "{}", case.name());
            }
        }
        check::<Taxi>();
        check::<Bucket>();
    }

    #[test]
    fn the_open_farm_is_the_judges() {
        let case = Case::all().find(|case| case.name() == "bucket/open/10").unwrap();
        assert!(case.inputs::<Bucket>(case.pool).unwrap().iter().all(Bucket::suits_judge));
    }
}
