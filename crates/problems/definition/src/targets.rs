//! The speed and memory that a problem holds itself to.

/// One figure, the cases that it is taken on, and how good it must be.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// What selects it on a command line.
    pub name: &'static str,
    /// What it measures.
    pub about: &'static str,
    /// What is worked out for each case.
    pub figure: Figure,
    /// A regular expression for the whole name of a case.
    pub cases: &'static str,
    /// The goal for the geometric mean.
    pub mean_goal: Option<f64>,
    /// The goal for every case.
    pub each_goal: Option<f64>,
}

/// What a target works out for one case. The first four are better high, and the others low.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// How many times faster the default variant is than this one.
    SpeedUpOver(&'static str),
    /// How many times faster the default variant is than the fastest peer.
    SpeedUpOverPeers,
    /// How many times faster this variant is on two threads than on one.
    TwoThreads(&'static str),
    /// How many times faster the first of these benchmarks is than the second.
    SpeedUp(&'static str, &'static str),
    /// The time of the first of these benchmarks over that of the second.
    TimeOver(&'static str, &'static str),
    /// The default variant's time over its best time without one of the methods that it used. If
    /// its costs are right, the rule by which it chooses keeps this figure at 2 or less.
    OverReduced,
    /// The default variant's time over the best of the other exact variants that are quick enough to run,
    /// and of itself without one of the methods that it used.
    OverAnyOther,
    /// The default variant's peak heap over the cells.
    BytesPerCell,
    /// The time of a whole `solve` over that of `wc -l`.
    OverWc,
}

impl Target {
    /// A target with no goal yet.
    pub const fn new(name: &'static str, cases: &'static str, figure: Figure) -> Self {
        Self { name, about: name, figure, cases, mean_goal: None, each_goal: None }
    }

    /// With these words for what it measures.
    pub const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    /// With a goal for the geometric mean.
    pub const fn mean(self, goal: f64) -> Self {
        Self { mean_goal: Some(goal), ..self }
    }

    /// With a goal for every case.
    pub const fn each(self, goal: f64) -> Self {
        Self { each_goal: Some(goal), ..self }
    }
}
