//! A problem's own page: every case, a size at a time.

use gridbench_measure::{CaseResults, Kind, Measurement, ranking, units};
use plotters::prelude::{BindKeyPoints, IntoLogRange};

use super::charts::{self, Axis};
use super::heat_map;
use super::page::{File, Page, is_variant};
use crate::{Error, Record};

/// The family whose time is drawn against size.
const SIZED_FAMILY: &str = "noise";

pub(super) fn page(
    newest: &Record,
    problem: &str,
    all: &[CaseResults],
) -> Result<Vec<File>, Error> {
    let mut page = Page::details(newest, problem, problem);
    sizes(&mut page, problem, all)?;
    page.add(format!("In the heat maps: {}", heat_map::LEGEND));
    page.add(format!("In the tables: {}", ranking::LEGEND));
    for cases in ranking::by_size(all) {
        let CaseResults { size, default_variant, .. } = &cases[0];
        page.add(format!("## Size {size}"));
        let has_rival = |case: &CaseResults| {
            let is_rival = |it: &&Measurement| is_variant(it) || it.kind == Kind::Peer;
            case.results.iter().filter(is_rival).any(|it| it.variant != *default_variant)
        };
        if (cases.len() > 1 || size == "map") && cases.iter().any(has_rival) {
            let title = format!("{problem}: each variant's time over {default_variant}'s");
            let svg = heat_map::svg(&title, &[cases.iter().collect()]);
            page.chart(&format!("{problem}-size-{size}"), &title, svg);
        }
        page.add(ranking::table(cases).markdown());
    }
    Ok(page.finish())
}

fn sizes(page: &mut Page<'_>, problem: &str, cases: &[CaseResults]) -> Result<(), Error> {
    // A thin map has no one side.
    let is_sized = |it: &&CaseResults| it.family == SIZED_FAMILY && it.size.parse::<u32>().is_ok();
    let mut sized: Vec<_> = cases.iter().filter(is_sized).cloned().collect();
    sized.sort_by_key(|case| case.cells);
    if sized.len() < 2 {
        return Ok(());
    }
    let side = |case: &CaseResults| (case.cells as f64).sqrt();
    let variants = ranking::benchmarks(&sized).into_iter().filter(is_variant);
    let lines = variants.filter(|it| it.threads == 1).map(|variant| {
        let points = sized.iter().filter_map(|it| Some((side(it), it.time(&variant.variant)?)));
        page.series(variant, points.collect())
    });
    let (first, last) = (side(&sized[0]), side(&sized[sized.len() - 1]));
    let range = (first / 1.2..last * 1.2).log_scale();
    let x = Axis {
        title: "side of the map; a line stops where the variant is too slow to run",
        range: range.with_key_points(sized.iter().map(side).collect()),
        label: &|&side| charts::tick(side),
    };
    let title = format!("{problem}: time against size, on {SIZED_FAMILY}");
    let y = ("time on one thread", units::time as fn(f64) -> String);
    let svg = charts::lines(&title, x, y, &lines.collect::<Vec<_>>())?;
    page.chart(&format!("{problem}-sizes"), &title, svg);
    Ok(())
}
