//! The page that a visitor reads first, and the long lists that it cuts short.

use gridbench_definition::targets::Target;
use gridbench_measure::{CaseResults, Kind, Table, markdown_text, ranking, targets, units};

use super::page::{File, Page, circumstances, details_path};
use super::speed_up::SpeedUp;
use super::{headline, heat_map, history};
use crate::{Error, Record};

/// The words by which a later report knows that it may replace the page.
pub(super) const SIGNATURE: &str = "`gridbench report` generates";
const TARGETS_PAGE: &str = "targets-and-losses";
const MOST_LOSSES: usize = 10;

const MAPS_CREDIT: &str = "Cases of size `map` are Moving AI maps: N. Sturtevant, \"Benchmarks for \
    Grid-Based Pathfinding\", IEEE TCIAIG 4(2), 2012. The game maps are BioWare's, released for \
    research.";

/// `unpublished` is the number of times that the record had from a single sample.
pub(super) fn page(
    newest: &Record,
    targets: &[Target],
    unpublished: usize,
) -> Result<Vec<File>, Error> {
    let mut page = Page::front(newest);
    page.chart(headline::CHART, headline::TITLE, headline::chart(newest)?);
    page.add(headline::text(newest));
    page.add("## Which variant wins where");
    page.add(heat_map::LEGEND);
    for (problem, cases) in ranking::by_problem(&newest.cases) {
        let title = heat_map::title(&cases[0]);
        page.add(format!("### {problem}"));
        page.chart(&format!("{problem}-families"), &title, heat_map::svg(&title, &sample(cases)));
        page.add(format!("[Every case of {problem}, with its times]({})", details_path(problem)));
    }
    // The peers, the targets and the method's page are those of gridbench's own workspace.
    let is_ours = newest.program.is_none();
    if is_ours {
        peers(&mut page);
        page.add("## The cases we lose");
        losses(&mut page, MOST_LOSSES);
        missed_targets(&mut page, targets);
    }
    page.add("## About these figures");
    let method =
        " [The method and its biases](../docs/benchmarking.md#method) say what they cannot show.";
    page.add(format!(
        "{} {SIGNATURE} these pages from the records in this folder. [results.csv](results.csv) has \
         all their numbers, and [the history]({}) how the instructions have moved.{}",
        circumstances(newest),
        details_path(history::PAGE),
        if is_ours { method } else { "" },
    ));
    if unpublished > 0 {
        page.add(format!(
            "Times that rest on one short sample are left out; there are {unpublished}."
        ));
    }
    if newest.cases.iter().any(|case| case.size == "map") {
        page.add(MAPS_CREDIT);
    }
    Ok(page.finish())
}

pub(super) fn targets_page(newest: &Record, targets: &[Target]) -> Vec<File> {
    let mut page = Page::details(newest, TARGETS_PAGE, "Targets and losses");
    page.add("## Targets");
    page.add("Each figure is worked out for each case. Means are geometric.");
    page.add(targets::table(targets, &newest.cases).markdown());
    page.add("## The cases we lose");
    losses(&mut page, usize::MAX);
    page.finish()
}

/// Two sizes that have most families: that on which most variants ran, and the largest. Families
/// with parameters are left to the problem's own page.
fn sample(cases: &[CaseResults]) -> Vec<Vec<&CaseResults>> {
    let is_plain = |case: &&CaseResults| case.size != "map" && !case.family.contains([':', ',']);
    let has_plain = cases.iter().any(|case| is_plain(&case));
    let mut sizes: Vec<Vec<_>> = ranking::by_size(cases)
        .map(|cases| cases.iter().filter(|case| !has_plain || is_plain(case)).collect())
        .collect();
    let most = sizes.iter().map(Vec::len).max().unwrap_or(0);
    sizes.retain(|cases| 2 * cases.len() > most);
    sizes.sort_by_key(|cases| cases[0].cells);
    let largest = sizes.pop();
    let timed = |cases: &Vec<&CaseResults>| {
        cases.iter().flat_map(|case| &case.results).filter(|it| it.time.is_some()).count()
    };
    sizes.into_iter().max_by_key(timed).into_iter().chain(largest).collect()
}

fn peers(page: &mut Page<'_>) {
    let newest = page.newest;
    let header = ["problem", "peer", "also gives", "worst case", "worst", "mean", "cases"];
    let mut table = Table::new(4, header);
    for (problem, cases) in ranking::by_problem(&newest.cases) {
        let peers = ranking::benchmarks(cases).into_iter().filter(|it| it.kind == Kind::Peer);
        let peers: Vec<_> = peers.map(|it| it.label()).collect();
        let shared = cases.iter().filter(|case| peers.iter().all(|it| case.time(it).is_some()));
        for peer in &peers {
            let ratio = |case: &CaseResults| case.speed_up(&case.default_variant, peer);
            let Some(it) = SpeedUp::of(shared.clone(), ratio) else { continue };
            let extra = newest.peer_extras.iter().find(|(name, _)| peer.starts_with(*name));
            let extra = extra.map(|(_, extra)| extra.clone()).unwrap_or_default();
            let [worst, mean] = [it.ratios.least, it.ratios.mean].map(units::rough_ratio);
            table.row([
                problem.into(),
                peer.clone(),
                extra,
                it.worst_name(),
                worst,
                mean,
                it.cases.to_string(),
            ]);
        }
    }
    page.add("## Peers");
    if table.is_empty() {
        return page.add("No peer ran.");
    }
    let mut versions = newest.peers.clone();
    versions.extend(newest.networkit.clone().map(|version| ("networkit".to_owned(), version)));
    let versions: String = versions.iter().map(|(name, it)| format!("{name} {it}; ")).collect();
    page.add(format!(
        "The default variant's speed-up over [other people's libraries]\
         (../docs/benchmarking.md#targets-and-peers), whose answers equal ours, on the cases that \
         all the peers of a problem finished. Versions: {}crates \
         as in that commit's `Cargo.lock`.",
        markdown_text(&versions)
    ));
    page.add(table.markdown());
}

/// The `most` worst cases on which an exact variant or a peer beats the default.
fn losses(page: &mut Page<'_>, most: usize) {
    let cases = &page.newest.cases;
    let mut losses: Vec<_> = (cases.iter())
        .filter_map(|case| {
            let (winner, best) = case.fastest(|it| matches!(it.kind, Kind::Exact | Kind::Peer))?;
            let ours = case.time(&case.default_variant).filter(|&ours| ours > best)?;
            Some((case, winner, best, ours))
        })
        .collect();
    losses.sort_by(|a, b| (b.3 / b.2).total_cmp(&(a.3 / a.2)));
    let mut table = Table::new(2, ["case", "faster", "its time", "ours", "slower by"]);
    for &(case, winner, best, ours) in losses.iter().take(most) {
        let numbers = [units::time(best), units::time(ours), units::ratio(ours / best)];
        table.row([case.name(), winner.to_owned()].into_iter().chain(numbers));
    }
    let (lost, all) = (losses.len(), cases.len());
    let mut text = format!("An exact variant or a peer beat the default on {lost} of {all} cases.");
    if lost > most {
        let link = details_path(TARGETS_PAGE);
        text += &format!(" These are the worst {most} of [them all]({link}#the-cases-we-lose).");
    }
    page.add(text);
    if lost > 0 {
        page.add(table.markdown());
    }
}

fn missed_targets(page: &mut Page<'_>, all: &[Target]) {
    let cases = &page.newest.cases;
    let is_met = |target: &&Target| targets::result(target, cases).is_some_and(|it| it.is_met);
    let (met, others): (Vec<_>, Vec<_>) = all.iter().partition(is_met);
    let (met, count, link) = (met.len(), all.len(), details_path(TARGETS_PAGE));
    page.add(format!("Of [{count} targets]({link}), this run met {met}."));
    if !others.is_empty() {
        page.add(targets::table(others, cases).markdown());
    }
}
