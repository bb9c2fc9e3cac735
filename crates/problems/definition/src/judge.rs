//! The sites that set a problem, and how they differ.

use crate::AnyInput;

/// One site's form of a problem.
#[derive(Debug)]
pub struct Judge {
    /// The value of `--judge`.
    pub name: &'static str,
    /// The side of its largest map, if that is not the problem's.
    pub side: Option<u32>,
    /// Its letters, if they are not the problem's.
    pub letters: Option<Letters>,
    /// The files that a solution reads and writes, in place of the standard streams.
    pub files: Option<[&'static str; 2]>,
    /// The variables that it sets for every run.
    pub environment: &'static [(&'static str, &'static str)],
    /// What it promises besides the problem's own guarantees.
    pub guarantee: Option<Guarantee>,
}

/// Other letters for the same inputs.
#[derive(Debug)]
pub struct Letters {
    /// Each of the problem's own, and what stands for it.
    pub pairs: &'static [(char, char)],
    /// Small inputs of one size, in the problem's own letters, for a trial of which letters a
    /// program reads. Their answers differ from each other, and from those of a misread map.
    pub samples: &'static [&'static str],
}

/// A promise about every input.
#[derive(Debug)]
pub struct Guarantee {
    /// Whether an input keeps it.
    pub holds: fn(&AnyInput) -> bool,
    /// The nearest input that does. Few random ones would.
    pub mend: fn(&AnyInput) -> AnyInput,
    /// The known mistakes that are none under it.
    pub harmless_mistakes: &'static [&'static str],
}

impl Judge {
    /// One that sets the problem just as it is.
    pub const fn plain(name: &'static str) -> Self {
        Self { name, side: None, letters: None, files: None, environment: &[], guarantee: None }
    }

    /// The text of `input` as this judge sends it.
    pub fn text(&self, input: &AnyInput) -> String {
        let pairs = self.letters.iter().flat_map(|letters| letters.pairs);
        let own = |letter| pairs.clone().find(|pair| pair.0 == letter).map_or(letter, |it| it.1);
        match self.letters {
            Some(_) => input.to_string().chars().map(own).collect(),
            None => input.to_string(),
        }
    }
}
