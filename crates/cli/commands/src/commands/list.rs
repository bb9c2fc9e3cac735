use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use gridbench_generators::Family;
use gridbench_grid::simd::SimdLevel;

use crate::arguments::{one_or_all, problem_parser};
use crate::verdict::Verdict;
use gridbench_definition::AnyProblem;

/// List the problems, their solver variants and the map families
#[derive(Args, Debug)]
#[command(
    after_help = "Examples:\n  gridbench list\n  gridbench list treasure\n  gridbench list taxi --methods"
)]
pub struct List {
    /// Only this problem's variants
    #[arg(ignore_case = true, value_parser = problem_parser())]
    problem: Option<&'static AnyProblem>,
    /// Print only the problems' names, a line each
    #[arg(long)]
    problems: bool,
    /// Print only the methods that a variant such as tuned:no-METHOD can switch off, a line each
    #[arg(long, requires = "problem", conflicts_with = "problems")]
    methods: bool,
}

impl List {
    pub fn run(self, verdict: &mut Verdict) -> Result<()> {
        verdict.has_nothing_to_test();
        let out = &mut io::stdout().lock();
        let problems = one_or_all(self.problem);
        if self.problems {
            problems.iter().try_for_each(|problem| writeln!(out, "{}", problem.name))?;
            return Ok(());
        }
        if self.methods {
            let mut methods = problems[0].reduced_variants().filter_map(|it| it.method_off);
            methods.try_for_each(|method| writeln!(out, "{}", method.name))?;
            return Ok(());
        }
        problems.iter().try_for_each(|problem| variants(out, problem))?;
        writeln!(out, "families, as NAME or NAME:KEY=VALUE,KEY=VALUE")?;
        for family in Family::all() {
            writeln!(out, "  {:<11} {}", family.name(), family.about())?;
            for parameter in family.parameters() {
                let setting = format!("{}={}", parameter.name, parameter.default);
                writeln!(out, "{:16}{setting:<13} {}", "", parameter.about)?;
            }
        }
        let levels: Vec<_> = SimdLevel::available().map(SimdLevel::name).collect();
        writeln!(out, "\nSIMD levels of this CPU: {}", levels.join(", "))?;
        Ok(())
    }
}

fn variants(out: &mut impl Write, problem: &AnyProblem) -> io::Result<()> {
    let colon = if problem.about.is_empty() { "" } else { ": " };
    writeln!(out, "{}{colon}{}", problem.name, problem.about)?;
    for variant in &problem.variants {
        let warning = if variant.is_exact { "" } else { "(inexact) " };
        let limit = variant.restriction.map(|inputs| format!("; only for {inputs}"));
        let (name, about) = (variant.name, variant.about);
        let line = format!("  {name:<11} {warning}{about}{}", limit.unwrap_or_default());
        writeln!(out, "{}", line.trim_end())?;
    }
    writeln!(out)
}
