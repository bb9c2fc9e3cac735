//! How the problems' targets came out, read from the results of one run.

use gridbench_definition::AnyProblem;
use gridbench_definition::targets::Target;
use regex_lite::Regex;

pub use crate::figure::{SOLVE_PROCESS, WC_PROCESS, selection};
use crate::figure::{is_better_high, value};
use crate::statistics::Ratios;
use crate::{CaseResults, Table, units};

/// Every target of `problems`.
pub fn all(problems: &[AnyProblem]) -> Vec<Target> {
    problems.iter().flat_map(|problem| problem.targets).copied().collect()
}

/// Whether `target` needs the case called `name`.
pub fn covers(target: &Target, name: &str) -> bool {
    Regex::new(&format!("(?s)^(?:{})$", target.cases)).expect("a valid pattern").is_match(name)
}

/// How a target came out.
#[derive(Clone, Debug)]
pub struct TargetResult<'a> {
    /// The figure of each case that has one.
    pub figures: Vec<(&'a CaseResults, f64)>,
    /// Their geometric mean.
    pub mean: f64,
    /// The case with the worst figure, and that figure.
    pub worst: (&'a CaseResults, f64),
    /// Whether these cases reach the goal.
    pub is_met: bool,
}

/// How `target` came out on `cases`, unless none of them has its figure.
pub fn result<'a>(target: &Target, cases: &'a [CaseResults]) -> Option<TargetResult<'a>> {
    let covered = cases.iter().filter(|case| covers(target, &case.name()));
    let figures: Vec<_> =
        covered.filter_map(|case| Some((case, value(target.figure, case)?))).collect();
    let mean = Ratios::of(figures.iter().map(|&(_, figure)| figure))?.mean;
    let merit = |figure: f64| if is_better_high(target.figure) { figure } else { -figure };
    let worst = *figures.iter().min_by(|a, b| merit(a.1).total_cmp(&merit(b.1)))?;
    let reaches = |figure, goal: Option<f64>| goal.is_none_or(|it| merit(figure) >= merit(it));
    let is_met = reaches(mean, target.mean_goal) && reaches(worst.1, target.each_goal);
    Some(TargetResult { figures, mean, worst, is_met })
}

fn goal(target: &Target) -> String {
    let sign = if is_better_high(target.figure) { '≥' } else { '≤' };
    let goals = [("mean", target.mean_goal), ("each", target.each_goal)];
    let goals = goals.iter().filter_map(|&(of, goal)| Some(format!("{of} {sign} {}", goal?)));
    goals.collect::<Vec<_>>().join(", ")
}

/// A row for each of `targets`, with what `cases` show of it.
pub fn table<'a>(targets: impl IntoIterator<Item = &'a Target>, cases: &[CaseResults]) -> Table {
    let header = ["target", "figure", "goal", "verdict", "worst case", "worst", "mean", "cases"];
    let mut table = Table::new(5, header);
    for target in targets {
        let measured = match result(target, cases) {
            Some(TargetResult { figures, mean, worst: (case, worst), is_met }) => vec![
                if is_met { "met" } else { "MISSED" }.to_owned(),
                case.name(),
                units::number(worst),
                units::number(mean),
                figures.len().to_string(),
            ],
            None => vec!["not measured".to_owned()],
        };
        let start = [target.name.to_owned(), target.about.to_owned(), goal(target)];
        table.row(start.into_iter().chain(measured));
    }
    table
}
