//! A page of the report, with its charts.

use gridbench_measure::{Kind, Measurement, markdown_text};

use crate::Record;

pub(super) const FRONT: &str = "README.md";
/// The report's folders under `results/`, and the endings of their files.
pub(super) const CHARTS: (&str, &str) = ("charts", "svg");
pub(super) const DETAILS: (&str, &str) = ("details", "md");

/// A file's path under `results/`, and its text.
pub(super) type File = (String, String);

pub(super) struct Page<'a> {
    pub(super) newest: &'a Record,
    path: String,
    blocks: Vec<String>,
    charts: Vec<File>,
}

impl<'a> Page<'a> {
    pub(super) fn front(newest: &'a Record) -> Self {
        let blocks = vec!["# Results".to_owned()];
        Self { newest, path: FRONT.to_owned(), blocks, charts: Vec::new() }
    }

    pub(super) fn details(newest: &'a Record, name: &str, title: &str) -> Self {
        let back = format!("{} [Back to the summary](../README.md).", circumstances(newest));
        let blocks = vec![format!("# {title}"), back];
        Self { newest, path: details_path(name), blocks, charts: Vec::new() }
    }

    pub(super) fn add(&mut self, block: impl Into<String>) {
        self.blocks.push(block.into());
    }

    pub(super) fn chart(&mut self, name: &str, title: &str, svg: String) {
        let (path, up) = (chart_path(name), "../".repeat(self.path.matches('/').count()));
        self.add(format!("![{}]({up}{path})", markdown_text(title)));
        self.charts.push((path, svg));
    }

    pub(super) fn finish(mut self) -> Vec<File> {
        self.charts.push((self.path, self.blocks.join("\n\n") + "\n"));
        self.charts
    }
}

pub(super) fn chart_path(name: &str) -> String {
    format!("{}/{name}.{}", CHARTS.0, CHARTS.1)
}

pub(super) fn details_path(name: &str) -> String {
    format!("{}/{name}.{}", DETAILS.0, DETAILS.1)
}

pub(super) fn circumstances(record: &Record) -> String {
    let Record { cpu, simd, compiler, date, .. } = record;
    let (day, commit) = (date.split('T').next().unwrap_or_default(), commit(record));
    markdown_text(&format!("Measured on {day} at commit {commit}: {cpu} with {simd}, {compiler}."))
}

pub(super) fn commit(record: &Record) -> String {
    record.short_commit().to_owned() + if record.dirty { " with changes" } else { "" }
}

pub(super) fn is_variant(result: &&Measurement) -> bool {
    matches!(result.kind, Kind::Exact | Kind::Inexact)
}
