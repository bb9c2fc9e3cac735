//! How each variant's time moves along a list, such as of sizes: where one overtakes another, and the
//! chart of that.
//!
//! The chart's axis is the size, or else the first list of numbers, or else the threads. Where
//! there are several seeds, a point is the geometric mean of their times.

use anyhow::Result;
use gridbench_grid::Size;
use gridbench_measure::Timing;
use gridbench_measure::statistics::Ratios;
use serde::Serialize;

/// One variant is ahead of another if its slow samples beat the other's quick ones by this factor.
/// Smaller leads come and go with the machine's noise.
const LEAD: f64 = 1.1;

/// Where a result stands in the chart.
#[derive(Clone)]
pub struct Point {
    /// What the inputs of one panel share.
    pub panel: String,
    /// What they differ in.
    pub axis: String,
    pub x: f64,
    pub label: String,
}

impl Point {
    pub fn of_size(panel: String, size: Size) -> Self {
        let label =
            if size.rows() == size.cols() { size.rows().to_string() } else { size.to_string() };
        Self { panel, axis: "size".to_owned(), x: size.cells() as f64, label }
    }
}

/// The times so far, by panel.
#[derive(Default)]
pub struct Sweep {
    panels: Vec<Panel>,
}

struct Panel {
    name: String,
    axis: String,
    /// The places along the axis with their labels, in rising order.
    ticks: Vec<(f64, String)>,
    lines: Vec<Line>,
}

/// One variant at one SIMD level and number of threads.
struct Line {
    variant: String,
    title: String,
    /// A place has a time for each seed.
    times: Vec<(f64, Timing)>,
}

/// Where a variant that was behind another comes to be ahead of it.
#[derive(Serialize)]
pub struct Overtaking {
    family: String,
    axis: String,
    variant: String,
    overtakes: String,
    /// The last place at which it is clearly behind, and the first at which it is clearly ahead.
    between: [String; 2],
}

impl Overtaking {
    pub fn sentence(&self) -> String {
        let Self { axis, variant, overtakes, between: [before, after], .. } = self;
        format!("{variant} overtakes {overtakes} between {axis} {before} and {after}")
    }

    pub fn family(&self) -> &str {
        &self.family
    }
}

impl Sweep {
    pub fn add(&mut self, point: &Point, variant: &str, title: String, time: Timing) {
        let Point { panel: name, axis, x, label } = point.clone();
        let at =
            self.panels.iter().position(|it| it.name == name && it.axis == axis).unwrap_or_else(
                || {
                    self.panels.push(Panel { name, axis, ticks: Vec::new(), lines: Vec::new() });
                    self.panels.len() - 1
                },
            );
        let Panel { ticks, lines, .. } = &mut self.panels[at];
        if let Err(place) = ticks.binary_search_by(|tick| tick.0.total_cmp(&x)) {
            ticks.insert(place, (x, label));
        }
        match lines.iter_mut().find(|line| line.title == title) {
            Some(line) => line.times.push((x, time)),
            None => lines.push(Line { variant: variant.to_owned(), title, times: vec![(x, time)] }),
        }
    }

    pub fn overtakings(&self) -> Vec<Overtaking> {
        self.panels.iter().flat_map(Panel::overtakings).collect()
    }

    #[cfg(feature = "full")]
    pub fn svg(&self, problem: &str) -> Result<String> {
        use gridbench_track::report::{GrowthPanel, Series, growth_chart};

        let panel = |panel: &Panel| {
            let points = |line: &Line| {
                let point = |&(x, _): &(f64, _)| Some((x, line.mean_at(x, |time| time.median_ns)?));
                Series::of(
                    &line.variant,
                    line.title.clone(),
                    panel.ticks.iter().filter_map(point).collect(),
                )
            };
            GrowthPanel {
                title: format!("{problem}: time against {}, on {}", panel.axis, panel.name),
                axis: panel.axis.clone(),
                ticks: panel.ticks.clone(),
                lines: panel.lines.iter().map(points).collect(),
                notes: panel.overtakings().iter().map(Overtaking::sentence).collect(),
            }
        };
        Ok(growth_chart(&Vec::from_iter(self.panels.iter().map(panel)))?)
    }

    #[cfg(not(feature = "full"))]
    pub fn svg(&self, _: &str) -> Result<String> {
        Err(crate::needs_full("--chart"))
    }
}

impl Panel {
    fn overtakings(&self) -> Vec<Overtaking> {
        let mut found = Vec::new();
        for (line, other) in self.lines.iter().flat_map(|a| self.lines.iter().map(move |b| (a, b)))
        {
            let mut last_behind = None;
            for (x, label) in &self.ticks {
                if other.is_ahead_of(line, *x) {
                    last_behind = Some(label.clone());
                } else if line.is_ahead_of(other, *x)
                    && let Some(before) = last_behind.take()
                {
                    found.push(Overtaking {
                        family: self.name.clone(),
                        axis: self.axis.clone(),
                        variant: line.title.clone(),
                        overtakes: other.title.clone(),
                        between: [before, label.clone()],
                    });
                }
            }
        }
        found
    }
}

impl Line {
    /// The geometric mean over the seeds of one `figure` of its times at `x`.
    fn mean_at(&self, x: f64, figure: fn(&Timing) -> f64) -> Option<f64> {
        let times = self.times.iter().filter(|&&(place, _)| place == x);
        Some(Ratios::of(times.map(|(_, time)| figure(time)))?.mean)
    }

    fn is_ahead_of(&self, other: &Self, x: f64) -> bool {
        let times = self.mean_at(x, |time| time.high_ns).zip(other.mean_at(x, |time| time.low_ns));
        times.is_some_and(|(own, other)| own * LEAD < other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overtaking_spans_the_ties_between_two_clear_leads() {
        let mut sweep = Sweep::default();
        let times = [
            ("flat", [10.0; 4]),
            ("steep", [1.0, 5.0, 10.5, 40.0]),
            ("close", [9.8, 10.2, 9.8, 10.2]),
        ];
        for (variant, times) in times {
            for (side, time) in [8, 16, 32, 64].into_iter().zip(times) {
                let point = Point::of_size("open".to_owned(), Size::of(side, side));
                sweep.add(&point, variant, variant.to_owned(), Timing::of(&[time]).unwrap());
            }
        }
        let sentences = Vec::from_iter(sweep.overtakings().iter().map(Overtaking::sentence));
        let expected =
            ["flat", "close"].map(|it| format!("{it} overtakes steep between size 16 and 64"));
        assert_eq!(sentences, expected);
    }
}
