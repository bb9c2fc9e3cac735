//! The pictures of work in the README and the lessons.
//!
//! A picture stands between `<!-- work PROBLEM/FAMILY/SIZE A,B -->` and `<!-- end -->`. It shows the
//! variants A and B on the first input of that benchmark case. After the variants, `#N` picks the input
//! N of the pool, and `animated` plays the searches. The times come from the record, so the same record
//! and source always give the same bytes.

use gridbench_definition::AnyProblem;
use gridbench_draw::work::{Entrant, Exhibit};
use gridbench_grid::simd::SimdLevel;
use regex_lite::{Captures, Regex};

use super::page::{File, chart_path};
use crate::{Error, Record};

const MARKED: &str = r"(?s)(<!-- work (\S+) (\S+)(?: #(\d+))?( animated)? -->).*?(<!-- end -->)";

/// What a marker asks for.
struct Request<'a> {
    case: &'a str,
    variants: Vec<&'a str>,
    input: usize,
    is_animated: bool,
}

impl<'a> Request<'a> {
    fn of(found: &Captures<'a>) -> Self {
        let part = |group| found.get(group).map_or("", |it| it.as_str());
        let (case, variants) = (part(2), part(3).split(',').collect());
        Self {
            case,
            variants,
            input: part(4).parse().unwrap_or(0),
            is_animated: !part(5).is_empty(),
        }
    }

    fn path(&self) -> String {
        let name = format!("work-{}-{}", self.case, self.variants.join("-"));
        let ending = if self.is_animated { "-animated" } else { "" };
        chart_path(&(name.replace(|it: char| !it.is_ascii_alphanumeric(), "-") + ending))
    }

    fn svg(&self, record: &Record, problems: &'static [AnyProblem]) -> Option<String> {
        let case = problems.iter().flat_map(AnyProblem::cases).find(|it| it.name() == self.case)?;
        let results = record.cases.iter().find(|it| it.name() == self.case)?;
        // Some choices of `tuned` depend on the level, so the record's is used where this CPU has it.
        let level = record.simd.parse().unwrap_or_else(|_| SimdLevel::best());
        let inputs = case.inputs(case.pool).ok()?;
        let entrant = |name: &&str| {
            let variant = case.problem.variant(name)?;
            let cells = inputs.iter().map(|input| Some(variant.record(input, level)?.work?.cells));
            let mean_cells = cells.sum::<Option<u64>>().map(|sum| sum as f64 / inputs.len() as f64);
            Some(Entrant { variant, nanoseconds: results.time(name)?, mean_cells })
        };
        // The record's times are on one thread.
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().ok()?;
        let entrants =
            one_thread.install(|| self.variants.iter().map(entrant).collect::<Option<_>>())?;
        let input = inputs.get(self.input)?;
        let exhibit = Exhibit::record(
            input,
            &case.problem.solve(input, level),
            entrants,
            level,
            self.is_animated,
        );
        Some(exhibit.svg(&match case.pool {
            1 => format!("The benchmark case {}.", self.case),
            pool => format!("The times are means over the {pool} inputs of {}.", self.case),
        }))
    }
}

/// The pictures that `page` asks for.
pub(super) fn draw(
    page: &str,
    record: &Record,
    problems: &'static [AnyProblem],
) -> Result<Vec<File>, Error> {
    let picture = |found: Captures<'_>| {
        let request = Request::of(&found);
        let missing = "the newest record has no time for one of those variants on that case";
        let svg = request.svg(record, problems).ok_or_else(|| Error::failed(&found[1], missing))?;
        Ok((request.path(), svg))
    };
    Regex::new(MARKED).expect("a valid pattern").captures_iter(page).map(picture).collect()
}

/// `page` with a link to each picture that it asks for. `results` leads from the page to that folder.
pub(super) fn link(page: &str, results: &str) -> String {
    let link = |found: &Captures<'_>| {
        let request = Request::of(found);
        let (names, path) = (request.variants.join(", "), request.path());
        format!("{}\n\n![The searches of {names}]({results}/{path})\n\n{}", &found[1], &found[6])
    };
    Regex::new(MARKED).expect("a valid pattern").replace_all(page, link).into_owned()
}
