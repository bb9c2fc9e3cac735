//! Two kinds of SVG chart, on log axes.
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
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::Error;

const WIDTH: u32 = 760;
const INK: RGBColor = RGBColor(0x76, 0x7c, 0x85);
const PALETTE: [RGBColor; 10] = [
    RGBColor(0x8b, 0x87, 0x80),
    RGBColor(0xc2, 0x87, 0x00),
    RGBColor(0xc7, 0x5f, 0xa5),
    RGBColor(0x0a, 0x9b, 0x72),
    RGBColor(0x2f, 0x81, 0xf7),
    RGBColor(0x8f, 0x6a, 0xe0),
    RGBColor(0xe0, 0x59, 0x2a),
    RGBColor(0x17, 0x9f, 0xb8),
    RGBColor(0x7a, 0x9e, 0x1c),
    RGBColor(0xa8, 0x6b, 0x5a),
];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<io::Error>>;

/// Something with a name and a colour, which is its place in the palette.
#[derive(Debug)]
pub struct Series<T> {
    /// For the legend.
    pub name: String,
    /// Any number: the palette repeats.
    pub colour: usize,
    /// What is drawn.
    pub data: T,
}

/// A series of points.
pub(super) type Line<X> = Series<Vec<(X, f64)>>;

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
    let steps: &[f64] = match high / low {
        ..2.0 => &[1.0, 1.05, 1.1, 1.2, 1.3, 7.0, 8.0, 9.0, 9.5],
        ..6.0 => &[1.0, 1.5, 2.0, 3.0, 5.0, 7.0],
        ..300.0 => &[1.0, 2.0, 5.0],
        _ => &[1.0],
    };
    let decades = low.log10().floor() as i32..=high.log10().ceil() as i32;
    let ticks = decades.flat_map(|decade| steps.iter().map(move |step| step * 10f64.powi(decade)));
    (low..high).log_scale().with_key_points(ticks.filter(|it| (low..=high).contains(it)).collect())
}

/// A row for each series: a dot at the mean speed-up, on a line from the least to the greatest.
pub(super) fn speed_ups(title: &str, axis: &str, rows: &[Series<Ratios>]) -> Result<String, Error> {
    const ROW: u32 = 26;
    const NAMES: u32 = 320;
    const FIGURES: u32 = 80;
    let count = rows.len() as i32;
    svg(title, 100 + ROW * rows.len() as u32, |area| {
        let values = rows.iter().flat_map(|row| [row.data.least, row.data.greatest]);
        let mut chart = ChartBuilder::on(area)
            .margin_left(NAMES)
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
            area.draw_text(&one_line(&row.name), &text(HPos::Right), (NAMES as i32 - 10, height))?;
            area.draw_text(
                &units::rough_ratio(mean),
                &text(HPos::Right),
                (WIDTH as i32 - 10, height),
            )?;
        }
        Ok(())
    })
}

/// A line through the points of each series, with a legend beside them.
pub(super) fn lines<X: Ranged<ValueType: Copy + Debug + 'static> + ValueFormatter<X::ValueType>>(
    title: &str,
    x: Axis<'_, X>,
    (y_title, y_label): (&str, fn(f64) -> String),
    series: &[Line<X::ValueType>],
) -> Result<String, Error> {
    let longest = series.iter().map(|line| line.name.chars().count() as u32).max().unwrap_or(0);
    let legend = (44 + 8 * longest).clamp(170, WIDTH / 2);
    svg(title, (60 + 24 * series.len() as u32).max(400), |area| {
        let values = series.iter().flat_map(|line| line.data.iter().map(|&(_, value)| value));
        let mut chart = ChartBuilder::on(area)
            .margin_left(8)
            .margin_right(legend)
            .x_label_area_size(50)
            .y_label_area_size(85)
            .build_cartesian_2d(x.range, log_range(values))?;
        style(&mut chart.configure_mesh())
            .x_desc(x.title)
            .y_desc(y_title)
            .x_label_formatter(x.label)
            .y_label_formatter(&|&value| y_label(value))
            .draw()?;
        for (line, height) in series.iter().zip((12..).step_by(24)) {
            let (points, colour) = (line.data.iter().copied(), line.colour());
            chart.draw_series(LineSeries::new(points.clone(), colour.stroke_width(2)))?;
            chart.draw_series(points.map(|point| Circle::new(point, 4, colour.filled())))?;
            let left = (WIDTH - legend) as i32 + 24;
            area.draw(&Circle::new((left, height), 5, colour.filled()))?;
            area.draw_text(&one_line(&line.name), &text(HPos::Left), (left + 12, height))?;
        }
        Ok(())
    })
}

/// Named lines of nanoseconds against something that grows. Each of the `ticks` has a place and a label.
pub fn growth_chart(
    title: &str,
    axis: &str,
    ticks: &[(f64, String)],
    named_lines: &[(String, Vec<(f64, f64)>)],
) -> Result<String, Error> {
    let series = named_lines.iter().cloned().zip(0..);
    let series: Vec<_> =
        series.map(|((name, data), colour)| Series { name, colour, data }).collect();
    growth(title, axis, ticks, &series)
}

/// As [`growth_chart`], in the lines' own colours.
pub(super) fn growth(
    title: &str,
    axis: &str,
    ticks: &[(f64, String)],
    series: &[Series<Vec<(f64, f64)>>],
) -> Result<String, Error> {
    let mut places: Vec<_> = ticks.iter().map(|&(place, _)| place).collect();
    places.sort_by(f64::total_cmp);
    places.dedup();
    let range = (places[0] / 1.2..places[places.len() - 1] * 1.2).log_scale();
    let label =
        |x: &f64| ticks.iter().find(|it| it.0 == *x).map(|it| one_line(&it.1)).unwrap_or_default();
    let x = Axis { title: axis, range: range.with_key_points(places), label: &label };
    lines(title, x, ("time", units::time), series)
}

/// A round number, without the zeros that [`units::number`] would give it.
pub(super) fn tick(value: f64) -> String {
    ((value * 1e6).round() / 1e6).to_string()
}

impl<T> Series<T> {
    fn colour(&self) -> RGBColor {
        PALETTE[self.colour % PALETTE.len()]
    }
}

fn svg(title: &str, height: u32, draw: impl FnOnce(&Area<'_>) -> Drawn) -> Result<String, Error> {
    let mut svg = String::new();
    let render = |area: Area<'_>| {
        let heading = ("sans-serif", 20, FontStyle::Bold).into_font().color(&INK);
        area.draw_text(&one_line(title), &heading, (8, 10))?;
        draw(&area.margin(44, 4, 0, 0))?;
        area.present()
    };
    render(SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area())
        .map_err(|cause| Error::failed("a chart", cause))?;
    Ok(svg)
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
    ("sans-serif", 17).into_font().color(&INK).pos(Pos::new(align, VPos::Center))
}
