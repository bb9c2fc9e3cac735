//! The gains in the pages of the lesson.
//!
//! A gain stands between `<!-- gain PROBLEM VARIANT over OTHER -->` and `<!-- end -->`.

use gridbench_measure::{markdown_text, units};
use regex_lite::{Captures, Regex};

use super::speed_up::SpeedUp;
use crate::Record;

const MARKED: &str = r"(?s)(<!-- gain (\S+) (\S+) over (\S+) -->).*?(<!-- end -->)";

/// `page` with every gain as `record` has it.
pub(super) fn fill(page: &str, record: &Record) -> String {
    let gain = |found: &Captures<'_>| {
        let (_, [start, problem, variant, other, end]) = found.extract();
        let cases = record.cases.iter().filter(|case| case.problem == problem);
        let text = match SpeedUp::of(cases, |case| case.speed_up(variant, other)) {
            None => "not in the newest record".to_owned(),
            Some(it) => {
                let ratios = [it.ratios.mean, it.ratios.least, it.ratios.greatest];
                let [mean, least, greatest] = ratios.map(units::rough_ratio);
                let ending = if it.cases == 1 { "" } else { "s" };
                let (cases, worst) = (it.cases, markdown_text(&it.worst_name()));
                format!(
                    "**{mean}** over `{other}` on {cases} case{ending}, from {least} ({worst}) to {greatest}"
                )
            }
        };
        format!("{start}{text}{end}")
    };
    Regex::new(MARKED).expect("a valid pattern").replace_all(page, gain).into_owned()
}
