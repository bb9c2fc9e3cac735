//! A problem's own page: every case, a size at a time.

use gridbench_measure::{CaseResults, Kind, Measurement, ranking};

use super::charts::{GrowthPanel, Series, growth_chart};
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
            let title = heat_map::title(&cases[0]);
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
    // A line must show what size alone does, so its cases have the same passengers or pairs.
    let alike = |like: &CaseResults| {
        cases.iter().filter(is_sized).filter(|it| it.flags == like.flags).cloned().collect()
    };
    let mut sized: Vec<_> =
        cases.iter().filter(is_sized).map(alike).max_by_key(Vec::len).unwrap_or_default();
    sized.sort_by_key(|case| case.cells);
    if sized.len() < 2 {
        return Ok(());
    }
    let variants = ranking::benchmarks(&sized).into_iter().filter(is_variant);
    let lines = variants.filter(|it| it.threads == 1).map(|variant| {
        let points =
            sized.iter().filter_map(|it| Some((it.cells as f64, it.time(&variant.variant)?)));
        Series::of(&variant.variant, variant.title(), points.collect())
    });
    let ticks: Vec<_> = sized.iter().map(|case| (case.cells as f64, case.size.clone())).collect();
    let flags = if sized[0].flags.is_empty() { "" } else { " with " }.to_owned() + &sized[0].flags;
    let title = format!("{problem}: time on one thread, on {SIZED_FAMILY}{flags}");
    let notes = vec!["A line stops where the variant is too slow to run.".to_owned()];
    let (axis, lines) = ("size".to_owned(), lines.collect());
    let svg = growth_chart(&[GrowthPanel { title: title.clone(), axis, ticks, lines, notes }])?;
    page.chart(&format!("{problem}-sizes"), &title, svg);
    Ok(())
}
