use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use gridbench_generators::Family;
use gridbench_problems::{Problem, SimdLevel};

use super::Outcome;
use crate::arguments::{ProblemName, with_problem};

/// List the solver variants and the map families
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  gridbench list\n  gridbench list treasure")]
pub struct List {
    /// Only this problem's variants
    #[arg(ignore_case = true)]
    problem: Option<ProblemName>,
}

impl List {
    pub fn run(self) -> Result<Outcome> {
        let out = &mut io::stdout().lock();
        for problem in ProblemName::or_all(self.problem) {
            with_problem!(problem, P => variants::<P>(out))?;
        }
        writeln!(out, "families, as NAME or NAME:KEY=VALUE,KEY=VALUE")?;
        for family in Family::all() {
            writeln!(out, "  {:<11} {}", family.name(), family.about())?;
            for parameter in family.parameters() {
                let setting = format!("{}={}", parameter.name(), parameter.default_value());
                writeln!(out, "{:16}{setting:<13} {}", "", parameter.about())?;
            }
        }
        let levels: Vec<_> = SimdLevel::available().map(SimdLevel::name).collect();
        writeln!(out, "\nSIMD levels of this CPU: {}", levels.join(", "))?;
        Ok(Outcome::Fine)
    }
}

fn variants<P: Problem>(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{} variants", P::NAME)?;
    for variant in P::VARIANTS {
        let warning = if variant.is_exact() { "" } else { "(inexact) " };
        let limit = variant.restriction().map(|inputs| format!("; only for {inputs}"));
        let (name, about) = (variant.name(), variant.about());
        writeln!(out, "  {name:<11} {warning}{about}{}", limit.unwrap_or_default())?;
    }
    writeln!(out)
}
