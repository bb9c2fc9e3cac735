//! Two kinds of SVG chart, with times on a log axis.
//!
//! They have no background, and only mid-tone colours, so they hold on a light or a dark page.

use std::fmt::Debug;
use std::io;

use gridbench_measure::statistics::Ratios;
use gridbench_measure::{one_line, units};
use plotters::chart::MeshStyle;
use plotters::coord::Shift;
use plotters::coord::combinators::{LogCoord, WithKeyPoints};
use plotters::coord::ranged1d::ValueFormatter;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::Error;

const INK: RGBColor = RGBColor(0x76, 0x7c, 0x85);
/// Outside a browser, `sans-serif` alone may stand for a font that is not installed, and show no text.
pub(super) const FONTS: &str = "Helvetica,Arial,Liberation Sans,DejaVu Sans,sans-serif";
/// The width of a letter, and the height of a line of text, in pixels.
const LETTER: u32 = 8;
const LINE: u32 = 24;
/// The width and the height of the plot of a chart of lines, in pixels.
const PLOT: (u32, u32) = (500, 300);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<io::Error>>;

/// Something with a name and a colour.
#[derive(Debug)]
pub struct Series<T> {
    /// For the legend.
    pub name: String,
    /// As `0xRRGGBB`.
    pub colour: u32,
    /// What is drawn.
    pub data: T,
}

/// An SVG document, with its width and its height.
pub(super) struct Chart {
    pub(super) svg: String,
    size: (u32, u32),
}

/// A series of points.
pub type Line<X> = Series<Vec<(X, f64)>>;

/// An axis: what it shows, its coordinates and ticks, and how a tick is written.
pub(super) struct Axis<'a, R: Ranged> {
    pub(super) title: &'a str,
    pub(super) range: R,
    pub(super) label: &'a dyn Fn(&R::ValueType) -> String,
}

/// A log range around positive `values`, with round ticks.
pub(super) fn log_range(values: impl IntoIterator<Item = f64>) -> WithKeyPoints<LogCoord<f64>> {
    let (low, high) = Ratios::of(values).map_or((1.0, 1.0), |it| (it.least, it.greatest));
    let margin = (high / low).powf(0.06).max(1.05);
    let (low, high) = (low / margin, high * margin);
    // The roundest numbers come first, and a later one is kept only where it has room.
    let (mut ticks, room) = (Vec::<f64>::new(), (high / low).ln() / 9.0);
    let steps =
        [1.0, 2.0, 5.0, 3.0, 7.0, 1.5].into_iter().filter(|&step| step == 1.0 || high / low < 1e3);
    let fine =
        (21..200).map(|twentieths| f64::from(twentieths) / 20.0).filter(|_| high / low < 2.5);
    for step in steps.chain(fine) {
        for decade in low.log10().floor() as i32..=high.log10().ceil() as i32 {
            let tick = step * 10f64.powi(decade);
            if (low..=high).contains(&tick) && ticks.iter().all(|it| (it / tick).ln().abs() >= room)
            {
                ticks.push(tick);
            }
        }
    }
    ticks.sort_by(f64::total_cmp);
    (low..high).log_scale().with_key_points(ticks)
}

/// A row for each series: a dot at the mean speed-up, on a line from the least to the greatest.
pub(super) fn speed_ups(title: &str, axis: &str, rows: &[Series<Ratios>]) -> Result<Chart, Error> {
    const ROW: u32 = 26;
    const FIGURES: u32 = 80;
    let (count, names) = (rows.len() as i32, longest_name(rows) + 20);
    let width = names + PLOT.0;
    svg(title, (width, 100 + ROW * rows.len() as u32), |area| {
        let values = rows.iter().flat_map(|row| [row.data.least, row.data.greatest]);
        let mut chart = ChartBuilder::on(area)
            .margin_left(names)
            .margin_right(FIGURES)
            .x_label_area_size(50)
            .build_cartesian_2d(log_range(values.chain([1.0])), 0..2 * count.max(1))?;
        style(&mut chart.configure_mesh())
            .disable_y_mesh()
            .x_desc(axis)
            .x_label_formatter(&|&value| format!("{}x", tick(value)))
            .draw()?;
        chart.draw_series(LineSeries::new([(1.0, 0), (1.0, 2 * count)], INK))?;
        for (row, y) in rows.iter().zip((0..count).rev().map(|at| 2 * at + 1)) {
            let (Ratios { mean, least, greatest }, colour) = (row.data, row.colour());
            chart.draw_series(LineSeries::new(
                [(least, y), (greatest, y)],
                colour.stroke_width(2),
            ))?;
            chart.draw_series([Circle::new((mean, y), 5, colour.filled())])?;
            let height = chart.backend_coord(&(mean, y)).1 - area.get_base_pixel().1;
            area.draw_text(&one_line(&row.name), &text(HPos::Right), (names as i32 - 10, height))?;
            area.draw_text(
                &units::rough_ratio(mean),
                &text(HPos::Right),
                (width as i32 - 10, height),
            )?;
        }
        Ok(())
    })
}

/// A line through the points of each series, with a legend beside them and `notes` below. Where several
/// have one colour, the later ones are dashed.
pub(super) fn lines<X: Ranged<ValueType: Copy + Debug + 'static> + ValueFormatter<X::ValueType>>(
    title: &str,
    x: Axis<'_, X>,
    (y_title, y_label): (&str, fn(f64) -> String),
    series: &[Line<X::ValueType>],
    notes: &[String],
) -> Result<Chart, Error> {
    const LEFT: u32 = 100;
    let (legend, below) = (longest_name(series) + 80, LINE * notes.len() as u32);
    let widest_note =
        notes.iter().map(|note| LETTER * note.chars().count() as u32).max().unwrap_or(0);
    let widest_title = (LETTER + 2) * title.chars().count() as u32;
    let width = (LEFT + PLOT.0 + legend).max(widest_note.max(widest_title) + 16);
    let height = (PLOT.1 + 100).max(60 + LINE * series.len() as u32);
    svg(title, (width, height + below), |area| {
        let values = series.iter().flat_map(|line| line.data.iter().map(|&(_, value)| value));
        let mut chart = ChartBuilder::on(area)
            .margin_left(8)
            .margin_right(width - LEFT - PLOT.0)
            .margin_bottom(below)
            .x_label_area_size(50)
            .y_label_area_size(LEFT - 8)
            .build_cartesian_2d(x.range, log_range(values))?;
        style(&mut chart.configure_mesh())
            .x_desc(x.title)
            .y_desc(y_title)
            .x_label_formatter(x.label)
            .y_label_formatter(&|&value| y_label(value))
            .draw()?;
        for (at, line) in series.iter().enumerate() {
            let (points, colour) = (line.data.iter().copied(), line.colour());
            let (left, y) = ((LEFT + PLOT.0 + 24) as i32, 12 + (LINE * at as u32) as i32);
            let (sample, pen) = ([(left, y), (left + 36, y)], colour.stroke_width(2));
            match series[..at].iter().filter(|earlier| earlier.colour == line.colour).count() as u32
            {
                0 => {
                    chart.draw_series(LineSeries::new(points.clone(), pen))?;
                    area.draw(&PathElement::new(sample, pen))?;
                }
                earlier => {
                    let (dash, gap) = ((14 / earlier).max(2), 2 + earlier);
                    chart.draw_series(DashedLineSeries::new(points.clone(), dash, gap, pen))?;
                    area.draw(&DashedPathElement::new(sample, dash, gap, pen))?;
                }
            }
            chart.draw_series(points.map(|point| Circle::new(point, 4, colour.filled())))?;
            area.draw_text(&one_line(&line.name), &text(HPos::Left), (left + 44, y))?;
        }
        for (note, y) in notes.iter().zip((height as i32 - 40..).step_by(LINE as usize)) {
            area.draw_text(&one_line(note), &text(HPos::Left), (8, y))?;
        }
        Ok(())
    })
}

/// The pixels that the longest name takes.
fn longest_name<T>(series: &[Series<T>]) -> u32 {
    series.iter().map(|it| LETTER * it.name.chars().count() as u32).max().unwrap_or(0)
}

/// Times against something that grows.
#[derive(Debug)]
pub struct GrowthPanel {
    /// What stands above it.
    pub title: String,
    /// What grows.
    pub axis: String,
    /// The places along that axis with their labels, in rising order. There is at least one.
    pub ticks: Vec<(f64, String)>,
    /// Each has a place and the nanoseconds for each point.
    pub lines: Vec<Line<f64>>,
    /// Sentences that stand below it.
    pub notes: Vec<String>,
}

/// One document with the `panels` below each other.
pub fn growth_chart(panels: &[GrowthPanel]) -> Result<String, Error> {
    let (mut body, mut width, mut height) = (String::new(), 1, 0);
    for panel in panels {
        let Chart { svg, size } = growth(panel)?;
        body += &format!("<g transform='translate(0 {height})'>\n{svg}</g>\n");
        (width, height) = (width.max(size.0), height + size.1);
    }
    Ok(format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
         viewBox='0 0 {width} {height}'>\n{body}</svg>\n"
    ))
}

fn growth(
    GrowthPanel { title, axis, ticks, lines: named, notes }: &GrowthPanel,
) -> Result<Chart, Error> {
    // Sizes and counts grow by factors. Percentages do not, and may be 0.
    let (first, last) = (ticks[0].0, ticks[ticks.len() - 1].0);
    let is_logarithmic = first > 0.0 && (axis == "size" || last / first >= 8.0);
    let scaled = |x: f64| if is_logarithmic { x.ln() } else { x };
    let share = |x: f64| (scaled(x) - scaled(first)) / (scaled(last) - scaled(first)).max(1e-9);
    // Places are in pixels, so that a label which would touch the one before can be left out.
    const MARGIN: f64 = 30.0;
    let place = |x: f64| (MARGIN + share(x) * (f64::from(PLOT.0) - 2.0 * MARGIN)) as i32;
    let mut labels: Vec<(i32, String)> = Vec::new();
    let half = |label: &str| (LETTER * (label.chars().count() as u32 + 1) / 2) as i32;
    for (x, label) in ticks {
        if labels.last().is_none_or(|(at, last)| at + half(last) <= place(*x) - half(label)) {
            labels.push((place(*x), one_line(label)));
        }
    }
    let range = (0..PLOT.0 as i32).with_key_points(ticks.iter().map(|&(x, _)| place(x)).collect());
    let label =
        |at: &i32| labels.iter().find(|it| it.0 == *at).map(|it| it.1.clone()).unwrap_or_default();
    let series = named.iter().map(|line| Series {
        name: line.name.clone(),
        colour: line.colour,
        data: line.data.iter().map(|&(x, time)| (place(x), time)).collect(),
    });
    lines(
        title,
        Axis { title: axis, range, label: &label },
        ("time", units::time),
        &Vec::from_iter(series),
        notes,
    )
}

/// A round number, without the zeros that [`units::number`] would give it.
pub(super) fn tick(value: f64) -> String {
    ((value * 1e6).round() / 1e6).to_string()
}

impl<T> Series<T> {
    /// The series called `name`, in the colour of `variant`.
    pub fn of(variant: &str, name: String, data: T) -> Self {
        Self { name, colour: gridbench_draw::variant_colour(variant), data }
    }

    fn colour(&self) -> RGBColor {
        let [_, red, green, blue] = self.colour.to_be_bytes();
        RGBColor(red, green, blue)
    }
}

fn svg(
    title: &str,
    size: (u32, u32),
    draw: impl FnOnce(&Area<'_>) -> Drawn,
) -> Result<Chart, Error> {
    let mut svg = String::new();
    let render = |area: Area<'_>| {
        let heading = (FONTS, 20, FontStyle::Bold).into_font().color(&INK);
        area.draw_text(&one_line(title), &heading, (8, 10))?;
        draw(&area.margin(44, 4, 0, 0))?;
        area.present()
    };
    render(SVGBackend::with_string(&mut svg, size).into_drawing_area())
        .map_err(|cause| Error::failed("a chart", cause))?;
    Ok(Chart { svg, size })
}

fn style<'m, 'a, 'b, 's, X, Y>(
    mesh: &'m mut MeshStyle<'a, 'b, X, Y, SVGBackend<'s>>,
) -> &'m mut MeshStyle<'a, 'b, X, Y, SVGBackend<'s>>
where
    X: Ranged + ValueFormatter<X::ValueType>,
    Y: Ranged + ValueFormatter<Y::ValueType>,
{
    mesh.axis_style(INK).bold_line_style(INK.mix(0.25)).light_line_style(TRANSPARENT);
    mesh.label_style(text(HPos::Center)).axis_desc_style(text(HPos::Center))
}

fn text(align: HPos) -> TextStyle<'static> {
    (FONTS, 17).into_font().color(&INK).pos(Pos::new(align, VPos::Center))
}
