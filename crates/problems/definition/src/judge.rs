//! The sites that set a problem, and how they differ.

use crate::AnyInput;

/// One site's form of a problem.
#[derive(Debug)]
pub struct Judge {
    /// The value of `--judge`.
    pub name: &'static str,
    /// The side of its largest map, if that is not the problem's.
    pub side: Option<u32>,
    /// How it writes an input, if the problem's judges differ in that.
    pub form: Option<Form>,
    /// The files that a solution reads and writes, in place of the standard streams.
    pub files: Option<[&'static str; 2]>,
    /// The variables that it sets for every run.
    pub environment: &'static [(&'static str, &'static str)],
    /// What it promises besides the problem's own guarantees.
    pub guarantee: Option<Guarantee>,
}

/// One way to write a problem's inputs.
#[derive(Debug)]
pub struct Form {
    /// What a program is sent, such as "the letters `L` and `W`".
    pub about: &'static str,
    /// Writes an input.
    pub text: fn(&AnyInput) -> String,
    /// Whether an input was read from a file in this form, where that should decide what is sent.
    pub was_read: fn(&AnyInput) -> bool,
    /// Small inputs, in the problem's own form, for a trial of which form a program reads. Their
    /// answers differ from each other, and from those of a misread map.
    pub samples: &'static [&'static str],
}

impl Form {
    /// The problem's own form.
    pub const fn own(about: &'static str) -> Self {
        Self { about, text: |input| input.to_string(), was_read: |_| false, samples: &[] }
    }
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
        Self { name, side: None, form: None, files: None, environment: &[], guarantee: None }
    }

    /// The text of `input` as this judge sends it.
    pub fn text(&self, input: &AnyInput) -> String {
        self.form.as_ref().map_or_else(|| input.to_string(), |form| (form.text)(input))
    }
}
