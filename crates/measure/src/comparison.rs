//! The entrants on one pool of inputs: who runs, who vouches for whom, and the rounds.

use std::sync::Arc;
use std::time::Duration;

use gridbench_problems::{Answer, Problem, SimdLevel, Variant};

use crate::results::fingerprint;
use crate::{BASELINE, DEFAULT, Entrant, Error, Kind, Measurement, Skip, WrongAnswer};

const ROUNDS: u32 = 11;
/// A batch this long is not slowed much by cold caches, so the first one counts too.
const LONG_BATCH: Duration = Duration::from_millis(100);
/// What a more trusted referee may cost, before the quickest one is taken instead.
const REFEREE_PATIENCE: Duration = Duration::from_millis(100);

/// Whether an entrant is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wish {
    /// No. It may still referee.
    No,
    /// Unless it expects to take too long.
    IfQuick,
    /// However long it takes.
    Always,
}

/// Entrants that get the same inputs.
pub struct Heat {
    /// The variants in the order of their table, and then whoever was entered.
    pub entrants: Vec<Entrant>,
    /// Those that do not run, and why.
    pub skipped: Vec<Skip>,
    /// The answers, if they are known from elsewhere.
    pub known_answers: Option<Vec<Answer>>,
    lineup: Vec<usize>,
    batch: usize,
    hash: Box<dyn Fn() -> String>,
}

impl Heat {
    /// The `variants` on `inputs`, of which a sample covers at least `batch`. Nobody is selected.
    pub fn new<P: Problem>(
        variants: &'static [Variant<P>],
        inputs: &Arc<[P]>,
        batch: usize,
        level: SimdLevel,
    ) -> Self {
        let hashed = inputs.clone();
        let mut heat = Self {
            entrants: Vec::new(),
            skipped: Vec::new(),
            known_answers: None,
            lineup: Vec::new(),
            batch,
            hash: Box::new(move || fingerprint(&hashed)),
        };
        for variant in variants {
            match Entrant::variant(variant, inputs, level) {
                Some(entrant) => heat.enter(entrant),
                None => heat.skip(variant.name(), "not applicable"),
            }
        }
        heat
    }

    /// Adds an entrant on the same inputs.
    pub fn enter(&mut self, mut entrant: Entrant) {
        entrant.batch = self.batch;
        self.entrants.push(entrant);
    }

    /// Notes that `variant` does not run.
    pub fn skip(&mut self, variant: &str, reason: &str) {
        self.skipped.push(Skip { variant: variant.to_owned(), reason: reason.to_owned() });
    }

    /// A hash of the inputs' text.
    pub fn input_hash(&self) -> String {
        (self.hash)()
    }

    /// The patience at which the default variant has an exact rival.
    pub fn patience_for_a_rival(&self) -> Duration {
        let quickest = self.quickest_rival(DEFAULT);
        quickest.map_or(Duration::ZERO, |at| self.entrants[at].estimated_batch())
    }

    /// Chooses who runs, and gives their places. The default variant is never too slow.
    pub fn select(&mut self, patience: Duration, wish: impl Fn(&Entrant) -> Wish) -> Vec<usize> {
        for at in 0..self.entrants.len() {
            let entrant = &self.entrants[at];
            let is_slow = entrant.name != DEFAULT && entrant.estimated_batch() > patience;
            match wish(entrant) {
                Wish::No => {}
                Wish::IfQuick if is_slow => self.skip(&entrant.label(), "too slow"),
                Wish::IfQuick | Wish::Always => self.lineup.push(at),
            }
        }
        self.lineup.clone()
    }

    /// Holds every answer that an entrant has given, and at least a batch, against the referee's.
    /// An inexact variant is held to them too: it is for the caller to forgive it.
    pub fn check(&mut self, at: usize) -> Result<Option<WrongAnswer>, Error> {
        self.entrants[at].first_batch()?;
        let answers = self.entrants[at].answers().to_vec();
        let entrant = self.entrants[at].label();
        let (referee, expected) = match (&self.known_answers, self.referee_for(at)) {
            (Some(known), _) => ("the known answer".to_owned(), &known[..]),
            (None, Some(referee)) => {
                let referee = &mut self.entrants[referee];
                referee.answer(answers.len())?;
                (referee.label(), referee.answers())
            }
            (None, None) => return Err(Error::failed(entrant, "no other variant can check it")),
        };
        let miss = answers.iter().zip(expected).position(|(answer, expected)| answer != expected);
        Ok(miss.map(|input| {
            let (answer, expected) = (answers[input], expected[input]);
            WrongAnswer { entrant, answer, referee, expected, input }
        }))
    }

    /// As [`check`](Self::check), but only an inexact variant may miss.
    pub fn fault(&mut self, at: usize) -> Result<Option<WrongAnswer>, Error> {
        Ok(self.check(at)?.filter(|_| self.entrants[at].kind != Kind::Inexact))
    }

    /// Times the selected in turns, for about `budget` each or one sample if that is longer.
    /// Whoever is at [`fault`](Self::fault), before or after, gets no time and is in the result.
    pub fn race(&mut self, budget: Duration) -> Result<Vec<WrongAnswer>, Error> {
        for &at in &self.lineup {
            self.entrants[at].first_batch()?;
        }
        let (mut faults, mut turns) = (Vec::new(), Vec::new());
        for at in self.lineup.clone() {
            match self.fault(at)? {
                Some(fault) => faults.push(fault),
                None => turns.push(self.plan_turns(at, budget)?),
            }
        }
        for round in 0..ROUNDS {
            // Few samples are spread over the rounds, and each round has a new starter.
            for turn in turns.iter().filter(|it| round * it.samples % ROUNDS < it.samples) {
                let entrant = &mut self.entrants[turn.at];
                let sample = entrant.sample(turn.calls)?;
                entrant.samples.push(sample);
            }
            let shift = turns.len().min(1);
            turns.rotate_left(shift);
        }
        for Turns { at, .. } in turns {
            if let Some(fault) = self.fault(at)? {
                self.entrants[at].samples.clear();
                faults.push(fault);
            }
        }
        Ok(faults)
    }

    /// What is known of the selected.
    pub fn measurements(&self) -> Vec<Measurement> {
        self.lineup.iter().map(|&at| self.entrants[at].measurement()).collect()
    }

    fn plan_turns(&mut self, at: usize, budget: Duration) -> Result<Turns, Error> {
        let entrant = &mut self.entrants[at];
        let (calls, length) = entrant.calibrate()?;
        let mut samples = (budget.div_duration_f64(length) as u32).clamp(1, ROUNDS);
        if length > LONG_BATCH {
            let first = entrant.first_batch()?;
            entrant.samples.push(first);
            samples -= 1;
        }
        Ok(Turns { at, calls, samples })
    }

    /// The most trusted exact variant that has these answers or gets them quickly, or else the
    /// quickest. Only the oracle vouches for itself.
    fn referee_for(&self, at: usize) -> Option<usize> {
        let (name, count) = (self.entrants[at].name.as_str(), self.entrants[at].answers().len());
        let is_affordable = |it: &Entrant| {
            let owed = count.saturating_sub(it.answers().len());
            it.estimate.saturating_mul(owed as u32) < REFEREE_PATIENCE
        };
        let trusted = self.entrants.iter().position(|it| {
            it.kind == Kind::Exact && (it.name != name || name == BASELINE) && is_affordable(it)
        });
        trusted.or_else(|| self.quickest_rival(name))
    }

    fn quickest_rival(&self, name: &str) -> Option<usize> {
        let all = self.entrants.iter().enumerate();
        let rivals = all.filter(|(_, it)| it.kind == Kind::Exact && it.name != name);
        rivals.min_by_key(|(_, it)| it.estimate).map(|(at, _)| at)
    }
}

/// An entrant's share of the rounds.
struct Turns {
    at: usize,
    calls: u64,
    samples: u32,
}
