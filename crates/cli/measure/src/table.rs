//! A table of plain text, for a terminal or for Markdown.

use std::fmt;

use comfy_table::{CellAlignment, TableStyle, presets};

/// Rows under a header. `Display` lays it out for a terminal.
#[derive(Clone, Debug)]
pub struct Table {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
    word_columns: usize,
}

impl Table {
    /// A table whose first `word_columns` are set left, and the others right, as numbers are.
    pub fn new(word_columns: usize, header: impl IntoIterator<Item = impl ToString>) -> Self {
        let header = header.into_iter().map(|it| it.to_string()).collect();
        Self { header, rows: Vec::new(), word_columns }
    }

    /// Adds a row.
    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }

    /// How many rows it has.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether it has no rows.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The table in Markdown, where every cell stays text.
    pub fn markdown(&self) -> String {
        self.lay_out(presets::ASCII_MARKDOWN, (1, 1), markdown_text)
    }

    fn lay_out(&self, style: TableStyle, padding: (u16, u16), text: fn(&str) -> String) -> String {
        let cells = |row: &Vec<String>| row.iter().map(|cell| text(cell)).collect::<Vec<_>>();
        let mut table = comfy_table::Table::new();
        table.load_style(style).set_header(cells(&self.header));
        table.add_rows(self.rows.iter().map(cells));
        for (at, column) in table.column_iter_mut().enumerate() {
            column.set_padding(padding);
            if at >= self.word_columns {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        table.trim_fmt()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.lay_out(presets::NOTHING, (2, 0), one_line))
    }
}

/// How a command sets out its findings. Whatever it is given stays text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// For a terminal.
    Plain,
    /// For a pull request or a job's summary.
    Markdown,
}

impl Layout {
    /// `table` under `title`, as whole lines. An empty table gives nothing.
    pub fn table(self, title: &str, table: &Table) -> String {
        match self {
            _ if table.is_empty() => String::new(),
            Self::Plain => format!("{}\n{table}\n", one_line(title)),
            Self::Markdown => format!("### {}\n\n{}\n", markdown_text(title), table.markdown()),
        }
    }

    /// `items` as whole lines, under `title` unless that is empty. No items give nothing.
    pub fn list(self, title: &str, items: &[String]) -> String {
        let (heading, bullet, text): (_, _, fn(&str) -> String) = match self {
            _ if items.is_empty() => return String::new(),
            Self::Plain if title.is_empty() => (String::new(), "  ", one_line),
            Self::Plain => (format!("{}\n", one_line(title)), "  ", one_line),
            Self::Markdown if title.is_empty() => ("\n".to_owned(), "- ", markdown_text),
            Self::Markdown => (format!("### {}\n\n", markdown_text(title)), "- ", markdown_text),
        };
        items.iter().fold(heading, |lines, item| format!("{lines}{bullet}{}\n", text(item)))
    }
}

/// `text` on one line, with a backslash before whatever Markdown would act on.
pub fn markdown_text(text: &str) -> String {
    let escape = |letter| r"\`*_[]<>|&~$".contains(letter).then_some('\\');
    one_line(text).chars().flat_map(|letter| escape(letter).into_iter().chain([letter])).collect()
}

/// `text` with a space for each control character, and for the other two that XML forbids.
pub fn one_line(text: &str) -> String {
    text.replace(|it: char| it.is_control() || matches!(it, '\u{FFFE}' | '\u{FFFF}'), " ")
}
