//! Random inputs from a problem's generator, and edits to their text.

use std::ops::Range;

use gridbench_core::{Pos, Size};
use gridbench_generators::{Family, Rng};

use super::table::Table;
use crate::edit::{Edit, drops, rectangles, square_cuts, straight_cuts};
use crate::stress::{AnyStress, CELLS_AN_ITEM, Stream, Weight};
use crate::{AnyInput, AnyProblem, Scope, maps};

/// A size or a count stands among the first numbers of an input.
const MOST_PLACES_TRIED: usize = 4;
/// With more numbers than this, lower ones would make nothing clearer.
const MOST_NUMBERS_LOWERED: usize = 40;

pub(crate) struct ByText;

impl AnyStress for ByText {
    fn is_within(&self, _: &AnyInput, _: &Scope) -> bool {
        true
    }

    fn random(
        &self,
        of: &'static AnyProblem,
        size: Size,
        scope: &Scope,
        rng: &mut Rng,
    ) -> Option<AnyInput> {
        let side = size.rows().min(size.cols());
        // Some generators take only squares.
        [size, Size::of(side, side)]
            .into_iter()
            .find_map(|it| of.random_on(maps::random(it, scope, rng), rng))
    }

    fn extremes(
        &self,
        of: &'static AnyProblem,
        size: Size,
        mut rng: Rng,
    ) -> Stream<'static, (&'static str, AnyInput)> {
        let thin =
            [("one-row", Size::of(1, size.cols())), ("one-column", Size::of(size.rows(), 1))];
        let thin = thin.into_iter().map(|(name, size)| (name, "open", size));
        let maps = thin.chain(Family::all().map(move |it| (it.name(), it.name(), size)));
        Box::new(maps.filter_map(move |(name, family, size)| {
            Some((name, of.random_on(maps::draw(family, size, &mut rng), &mut rng)?))
        }))
    }

    fn weight(&self, input: &AnyInput) -> Weight {
        let cells = input.size().cells();
        let Some(table) = Table::of(input) else {
            return Weight { bulk: cells, clutter: 0, numbers: 0 };
        };
        Weight {
            bulk: cells + CELLS_AN_ITEM * (table.lines.len() - table.header_lines),
            clutter: table.background().1,
            numbers: table.numbers().fold(0, |sum, (_, number)| sum.saturating_add(number)),
        }
    }

    fn is_small(&self, input: &AnyInput) -> bool {
        self.weight(input).bulk <= 12
    }

    fn simplifications<'a>(&self, input: &'a AnyInput) -> Stream<'a, Edit> {
        let Some(table) = Table::of(input) else { return Box::new([].into_iter()) };
        let (size, (state, _)) = (table.size, table.background());
        let listed = (table.lines.len() - table.header_lines) as u32;
        let paints = rectangles(size).map(move |(rows, cols)| Edit::Paint { rows, cols, state });
        let numbers: Vec<_> = table.numbers().take(MOST_NUMBERS_LOWERED).collect();
        let lower = numbers.into_iter().flat_map(|(index, number)| {
            [number / 2, number.saturating_sub(1)].map(|value| Edit::SetNumber { index, value })
        });
        let cuts = straight_cuts(size).chain(square_cuts(size));
        Box::new(drops(listed).chain(cuts).chain(paints).chain(lower))
    }

    fn mutation(&self, input: &AnyInput, rng: &mut Rng) -> Edit {
        let Pos { row, col } = rng.pos(input.size());
        let state = rng.below(Table::of(input).map_or(0, |it| it.words.len() as u32)) as usize;
        Edit::Paint { rows: row..row + 1, cols: col..col + 1, state }
    }

    fn edited(&self, input: &AnyInput, edit: &Edit, _: &Scope) -> Option<AnyInput> {
        let mut table = Table::of(input)?;
        // Numbers that the text may state somewhere, before and after the edit.
        let mut counts = Vec::new();
        match edit {
            Edit::Cut { rows, cols } => {
                let old = table.size;
                cut(&mut table, rows, cols)?;
                counts.extend([(old.rows(), table.size.rows()), (old.cols(), table.size.cols())]);
            }
            Edit::Paint { rows, cols, state } => {
                for pos in
                    rows.clone().flat_map(|row| cols.clone().map(move |col| Pos::new(row, col)))
                {
                    table.cells[table.size.index(pos)] = *state;
                }
            }
            Edit::DropItems(items) => {
                let (first, width) = (table.header_lines, table.lines.last()?.len());
                let listed = table.lines[first..].iter().rev().take_while(|it| it.len() == width);
                let listed = listed.count() as u32;
                table.lines.drain(first + items.start as usize..first + items.end as usize);
                counts.push((listed, listed.checked_sub(items.len() as u32)?));
            }
            Edit::SetNumber { index, value } => table.set_number(*index, *value),
            _ => return None,
        }
        counts.retain(|(old, new)| old != new);
        restated(&table, &counts, input.problem)
    }
}

fn cut(table: &mut Table, rows: &Range<u32>, cols: &Range<u32>) -> Option<()> {
    let old = table.size;
    let (height, width) = (old.rows() - rows.len() as u32, old.cols() - cols.len() as u32);
    table.size = Size::new(height.into(), width.into()).ok()?;
    let mut kept = old.positions().map(|it| !rows.contains(&it.row) && !cols.contains(&it.col));
    table.cells.retain(|_| kept.next() == Some(true));
    Some(())
}

/// The input of `table`, with each of `counts` changed in the first place that the parser takes,
/// or in none.
fn restated(
    table: &Table,
    counts: &[(u32, u32)],
    problem: &'static AnyProblem,
) -> Option<AnyInput> {
    let [(old, new), others @ ..] = counts else {
        return problem
            .read(table.to_string().as_bytes())
            .ok()
            .filter(|it| it.size() == table.size);
    };
    let places = table.numbers().filter(|&(_, number)| number == u64::from(*old));
    let changed = places.take(MOST_PLACES_TRIED).find_map(|(place, _)| {
        let mut table = table.clone();
        table.set_number(place, u64::from(*new));
        restated(&table, others, problem)
    });
    changed.or_else(|| restated(table, others, problem))
}
