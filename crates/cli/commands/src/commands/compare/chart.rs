//! `compare --chart`: how each variant's time grows with the size, or with a generator's flag.

use anyhow::{Context, Result, ensure};
use gridbench_grid::Size;

use crate::needs_full;

/// Where an input stands in the chart.
pub struct Point {
    /// What the inputs of one line share.
    family: String,
    axis: &'static str,
    x: f64,
    label: String,
}

impl Point {
    pub fn of_size(family: String, size: Size) -> Self {
        let label =
            if size.rows() == size.cols() { size.rows().to_string() } else { size.to_string() };
        Self { family, axis: "size", x: size.cells() as f64, label }
    }

    /// Only a number above zero has a place on a log axis.
    pub fn of_flag(family: String, flag: &'static str, value: &str) -> Option<Self> {
        let x = value.parse().ok().filter(|x| (1e-9..1e18).contains(x))?;
        Some(Self { family, axis: flag, x, label: value.to_owned() })
    }
}

pub struct Chart {
    axis: &'static str,
    ticks: Vec<(f64, String)>,
    /// Set if all inputs have the same.
    family: Option<String>,
    /// Each line's name and points.
    lines: Vec<(String, Vec<(f64, f64)>)>,
}

impl Chart {
    /// An empty chart for inputs at `points`, if they make one.
    pub fn new<'a>(points: impl Iterator<Item = Option<&'a Point>>) -> Result<Self> {
        ensure!(cfg!(feature = "full"), needs_full("--chart"));
        let points: Option<Vec<_>> = points.collect();
        let points = points.filter(|all| all.iter().any(|it| it.x != all[0].x)).context(
            "--chart needs several sizes, such as --size 64,256, or a flag with a list of numbers above 0",
        )?;
        let family = Some(points[0].family.clone())
            .filter(|first| points.iter().all(|it| it.family == *first));
        let ticks = points.iter().map(|it| (it.x, it.label.clone())).collect();
        Ok(Self { axis: points[0].axis, ticks, family, lines: Vec::new() })
    }

    pub fn add(&mut self, point: &Point, variant: String, nanoseconds: f64) {
        let name = match self.family {
            Some(_) => variant,
            None => format!("{variant} on {}", point.family),
        };
        let data = (point.x, nanoseconds);
        match self.lines.iter_mut().find(|line| line.0 == name) {
            Some((_, line)) => line.insert(line.partition_point(|it| it.0 < point.x), data),
            None => self.lines.push((name, vec![data])),
        }
    }

    pub fn svg(&self, problem: &str) -> Result<String> {
        let on = self.family.as_ref().map(|family| format!(", on {family}")).unwrap_or_default();
        let title = format!("{problem}: time against {}{on}", self.axis);
        cfg_select! {
            feature = "full" => {
                Ok(gridbench_track::report::growth_chart(&title, self.axis, &self.ticks, &self.lines)?)
            }
            _ => Err(needs_full(&title)),
        }
    }
}
