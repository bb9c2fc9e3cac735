//! Families by variants, coloured by time, with a thumbnail of each family.

use gridbench_generators::{Family, Rng};
use gridbench_grid::{Pos, Size};
use gridbench_measure::statistics::Ratios;
use gridbench_measure::{CaseResults, Kind, Skip, one_line, ranking, units};

use super::charts::FONTS;
use super::page::is_variant;
use super::speed_up::best_peer_time;

pub(super) const LEGEND: &str = "A number says how many times longer than the default variant \
    another takes, on one thread: the darker the blue, the longer. Orange is a win for the other. A \
    mean is geometric, and is given only for a variant that ran on every row.";

/// Lengths, in pixels.
const ROW: usize = 30;
const COLUMN: usize = 54;
const TIME_COLUMN: usize = 64;
const GAP: usize = 14;
const TOP: usize = 84;
const LETTER: usize = 7;
const THUMBNAIL: u32 = 27;

/// The ratio that has the darkest blue.
const DARKEST: f64 = 3000.0;
const BLUES: [[f64; 3]; 2] = [[226.0, 237.0, 248.0], [16.0, 68.0, 148.0]];
const ORANGE: &str = "#f6a04d";
/// Like the other charts, it has no background, and mid-tone words that hold on any page.
const STYLE: &str = "text{font-size:12px;fill:#767c85;text-anchor:middle}\
    .left{text-anchor:start}.bold{font-weight:bold}.title{font-size:16px}.small{font-size:10px}\
    .dark{fill:#14202e}.light{fill:#fff}";

/// A variant, or the best of the peers.
struct Column {
    /// None for the peers.
    variant: Option<String>,
    heading: [String; 2],
}

impl Column {
    /// Wide enough for its heading.
    fn width(&self) -> usize {
        COLUMN.max(LETTER * (self.heading[0].chars().count() + 1))
    }

    fn ratio(&self, case: &CaseResults) -> Option<f64> {
        match &self.variant {
            Some(variant) => case.speed_up(&case.default_variant, variant),
            None => Some(best_peer_time(case)? / case.time(&case.default_variant)?),
        }
    }

    fn why_empty(&self, case: &CaseResults) -> &'static str {
        let skip = case.skipped.iter().find(|it| Some(&it.variant) == self.variant.as_ref());
        if skip.is_some_and(|it| it.reason == Skip::TOO_SLOW) { "slow" } else { "–" }
    }
}

/// The heat map of one problem's `cases`, with a panel for each size. There is none unless the default
/// variant and another were timed.
pub fn heat_map(cases: &[CaseResults]) -> Option<String> {
    let panels = Vec::from_iter(ranking::by_size(cases).map(Vec::from_iter));
    let has_ratios = panels.iter().any(|cases| !columns(cases).is_empty());
    has_ratios.then(|| svg(&title(&cases[0]), &panels))
}

pub(super) fn title(case: &CaseResults) -> String {
    format!("{}: each variant's time over {}'s", case.problem, case.default_variant)
}

/// The `panels` side by side, each the cases of one size, with a row for each family.
pub(super) fn svg(title: &str, panels: &[Vec<&CaseResults>]) -> String {
    let mut rows: Vec<&CaseResults> = Vec::new();
    for &case in panels.iter().flatten() {
        if rows.iter().all(|row| row.family != case.family) {
            rows.push(case);
        }
    }
    let mut body = text(8, 22, "left bold title", title);
    for (row, y) in rows.iter().zip((TOP..).step_by(ROW)) {
        body += &thumbnail(row, y).unwrap_or_default();
        body += &text(ROW + 14, y + 19, "left", &row.family);
    }
    let bottom = TOP + ROW * rows.len() + 4;
    body += &text(ROW + 14, bottom + 19, "left bold", "mean");
    let longest = rows.iter().map(|row| row.family.chars().count()).max().unwrap_or(0);
    let mut x = ROW + 14 + LETTER * longest.max(6) + GAP;
    for cases in panels {
        let place = |case: &CaseResults| {
            TOP + ROW * rows.iter().take_while(|row| row.family != case.family).count()
        };
        let (size, default) = (&cases[0].size, &cases[0].default_variant);
        let caption = if size == "map" { "map files".to_owned() } else { format!("size {size}") };
        body += &text(x + 2, 48, "left bold", &caption);
        for column in columns(cases) {
            let width = column.width();
            body += &heading(x + width / 2, &column.heading);
            for case in cases {
                let y = place(case);
                let empty = || text(x + width / 2, y + 19, "small", column.why_empty(case));
                body += &column.ratio(case).map_or_else(empty, |it| cell((x, y), width, it, ""));
            }
            let all: Option<Vec<_>> = cases.iter().map(|case| column.ratio(case)).collect();
            body.extend(
                all.and_then(Ratios::of).map(|it| cell((x, bottom), width, it.mean, " bold")),
            );
            x += width;
        }
        let time_width = TIME_COLUMN.max(LETTER * (default.chars().count() + 1));
        body += &heading(x + time_width / 2, &[default.clone(), "its time".to_owned()]);
        for case in cases {
            let time = case.time(default).map_or("–".to_owned(), units::time);
            body += &text(x + time_width / 2, place(case) + 19, "", &time);
        }
        x += time_width + GAP;
    }
    let (width, height) = (x.max(9 * title.len() + 16), bottom + ROW + 6);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
         viewBox='0 0 {width} {height}'>\n<style>text{{font-family:{FONTS}}}{STYLE}</style>\n{body}</svg>\n"
    )
}

/// Those that have a time on some case.
fn columns(cases: &[&CaseResults]) -> Vec<Column> {
    let owned: Vec<_> = cases.iter().copied().cloned().collect();
    let variants = ranking::benchmarks(&owned).into_iter().filter(is_variant);
    let others = variants.filter(|it| it.threads == 1 && it.variant != cases[0].default_variant);
    let columns = others.map(|it| {
        let remark = if it.kind == Kind::Inexact { "inexact" } else { "" };
        Column { variant: Some(it.variant.clone()), heading: [it.variant.clone(), remark.into()] }
    });
    let peers = Column { variant: None, heading: ["peer", "the best"].map(String::from) };
    columns.chain([peers]).filter(|it| cases.iter().any(|case| it.ratio(case).is_some())).collect()
}

fn heading(x: usize, [name, remark]: &[String; 2]) -> String {
    text(x, TOP - 18, "", name) + &text(x, TOP - 6, "small", remark)
}

fn cell((x, y): (usize, usize), column: usize, ratio: f64, class: &str) -> String {
    let (depth, label) = (ratio.log(DARKEST).clamp(0.0, 1.0), units::rough_ratio(ratio));
    let [red, green, blue] =
        [0, 1, 2].map(|at| (BLUES[0][at] + depth * (BLUES[1][at] - BLUES[0][at])) as u8);
    // By the label, so that no orange cell says 1.0.
    let is_win = label.starts_with('0');
    let fill = if is_win { ORANGE.to_owned() } else { format!("#{red:02x}{green:02x}{blue:02x}") };
    let class = format!("{}{class}", if depth > 0.6 { "light" } else { "dark" });
    let (width, height) = (column - 2, ROW - 2);
    format!(
        "<rect x='{}' y='{}' width='{width}' height='{height}' rx='3' fill='{fill}'/>",
        x + 1,
        y + 1
    ) + &text(x + column / 2, y + 19, &class, label.trim_end_matches('x'))
}

/// A small map of the case's family, a pixel a cell. A map file has none.
fn thumbnail(case: &CaseResults, y: usize) -> Option<String> {
    // Whatever else sets a case apart follows its family, after a comma.
    let mut names = std::iter::successors(Some(&*case.family), |it| Some(it.rsplit_once(',')?.0));
    let family: Family = names.find_map(|name| name.parse().ok()).filter(|_| case.size != "map")?;
    let map = family.draw(Size::of(THUMBNAIL, THUMBNAIL), &mut Rng::new(0));
    let mut runs = String::new();
    for row in 0..THUMBNAIL {
        let cells: Vec<_> =
            (0..THUMBNAIL).map(|col| (col, map.is_open(Pos::new(row, col)))).collect();
        for run in cells.chunk_by(|a, b| a.1 == b.1).filter(|run| !run[0].1) {
            runs += &format!("M{} {row}.5h{}", run[0].0, run.len());
        }
    }
    Some(format!(
        "<g transform='translate(8 {})' shape-rendering='crispEdges'><rect width='{THUMBNAIL}' \
         height='{THUMBNAIL}' fill='#e9e4d4'/><path stroke='#4a5461' d='{runs}'/></g>\n",
        y + 1
    ))
}

fn text(x: usize, y: usize, class: &str, words: &str) -> String {
    let words = one_line(words).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<text x='{x}' y='{y}' class='{class}'>{words}</text>\n")
}
