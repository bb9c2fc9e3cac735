use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::Outcome;
use crate::arguments::{ProblemName, with_problem};
use crate::files::read_input;

/// Show a map and the route behind its answer
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  gridbench draw taxi input.txt
  gridbench gen treasure --family caves --size 1024 | gridbench draw treasure --svg caves.svg")]
pub struct Draw {
    /// The problem that the input is for
    #[arg(ignore_case = true)]
    problem: ProblemName,

    /// The input; standard input if it is missing or -
    file: Option<PathBuf>,

    /// Write the picture to this file too, as SVG
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
}

impl Draw {
    pub fn run(self) -> Result<Outcome> {
        with_problem!(self.problem, P => self.draw::<P>())
    }

    fn draw<P: gridbench_draw::Draw>(&self) -> Result<Outcome> {
        let input = read_input::<P>(self.file.as_deref())?;
        let picture = input.picture();
        if let Some(path) = &self.svg {
            fs::write(path, picture.svg()).with_context(|| path.display().to_string())?;
        }
        write!(anstream::stdout(), "{}", picture.text())?;
        Ok(Outcome::Fine)
    }
}
