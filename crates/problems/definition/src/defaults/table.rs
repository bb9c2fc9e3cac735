//! An input's text, taken apart into its map and the words around that.

use std::collections::BTreeSet;
use std::fmt;

use gridbench_core::Size;

use crate::AnyInput;

#[derive(Clone)]
pub(super) struct Table {
    pub(super) size: Size,
    /// The different words or letters of the map, in order.
    pub(super) words: Vec<String>,
    /// For each cell in reading order, its place in `words`.
    pub(super) cells: Vec<usize>,
    is_spaced: bool,
    /// The words of every other line.
    pub(super) lines: Vec<Vec<String>>,
    /// How many of those stand before the map.
    pub(super) header_lines: usize,
}

impl Table {
    /// The table of `input`, if some of its lines in a row have the shape of its map.
    pub(super) fn of(input: &AnyInput) -> Option<Self> {
        let (text, size) = (input.to_string(), input.size());
        let (rows, cols) = (size.rows() as usize, size.cols() as usize);
        let lines: Vec<_> = text.lines().collect();
        let split: Vec<_> = lines.iter().map(|line| cells_of(line, cols)).collect();
        let words_from = |top: usize| -> Option<BTreeSet<&str>> {
            let block = split[top..top + rows].iter().map(Option::as_ref);
            Some(block.collect::<Option<Vec<_>>>()?.into_iter().flatten().copied().collect())
        };
        // A header or a line of positions may be as wide as a narrow map, but has other words.
        let has_header = lines.first()?.split_whitespace().any(|it| it == rows.to_string());
        let tops =
            (0..=lines.len().checked_sub(rows)?).filter_map(|it| Some((it, words_from(it)?)));
        let (top, words) =
            tops.min_by_key(|(top, words)| (has_header && *top == 0, words.len()))?;
        let words = Vec::from_iter(words);
        let cells = split[top..top + rows].iter().flatten().flatten();
        let others = lines[..top].iter().chain(&lines[top + rows..]);
        Some(Self {
            size,
            cells: cells.map(|cell| words.partition_point(|word| word < cell)).collect(),
            words: words.into_iter().map(String::from).collect(),
            is_spaced: lines[top].trim().contains(char::is_whitespace),
            lines: others.map(|it| it.split_whitespace().map(String::from).collect()).collect(),
            header_lines: top,
        })
    }

    /// The words outside the map that are numbers, each with its place among all those words.
    pub(super) fn numbers(&self) -> impl Iterator<Item = (usize, u64)> {
        let words = self.lines.iter().flatten().enumerate();
        words.filter_map(|(place, word)| Some((place, word.parse().ok()?)))
    }

    pub(super) fn set_number(&mut self, place: usize, value: u64) {
        if let Some(word) = self.lines.iter_mut().flatten().nth(place) {
            *word = value.to_string();
        }
    }

    /// The state that most cells have, and how many have another.
    pub(super) fn background(&self) -> (usize, usize) {
        let mut counts = vec![0; self.words.len()];
        self.cells.iter().for_each(|&state| counts[state] += 1);
        let most = counts.into_iter().enumerate().max_by_key(|&(_, count)| count);
        most.map_or((0, 0), |(state, count)| (state, self.cells.len() - count))
    }
}

/// The words of `line`, or else its letters, if there are `count` of them.
fn cells_of(line: &str, count: usize) -> Option<Vec<&str>> {
    let words: Vec<_> = line.split_whitespace().collect();
    let cells = match words[..] {
        [word] if count > 1 => word.split_inclusive(|_| true).collect(),
        _ => words,
    };
    (cells.len() == count).then_some(cells)
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (before, after) = self.lines.split_at(self.header_lines);
        before.iter().try_for_each(|line| writeln!(out, "{}", line.join(" ")))?;
        for row in self.cells.chunks(self.size.cols() as usize) {
            let words: Vec<_> = row.iter().map(|&state| self.words[state].as_str()).collect();
            writeln!(out, "{}", words.join(if self.is_spaced { " " } else { "" }))?;
        }
        after.iter().try_for_each(|line| writeln!(out, "{}", line.join(" ")))
    }
}
