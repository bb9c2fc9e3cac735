//! Changes to an input, for shrinking.

use std::iter::successors;
use std::ops::Range;

use gridbench_core::{Grid, Pos, Size};
use gridbench_generators::Rng;

/// One change. A *mark* is a position that the input names, such as the barn or a destination.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each case names its fields")]
pub enum Edit {
    /// Removes these rows and these columns. Marks on them move to the next that stays.
    Cut { rows: Range<u32>, cols: Range<u32> },
    /// Opens or closes a rectangle.
    Fill { rows: Range<u32>, cols: Range<u32>, open: bool },
    /// Moves the mark with this index.
    Move { mark: usize, to: Pos },
    /// Removes some of the items that the input lists, such as passengers.
    DropItems(Range<u32>),
    /// Starts where this many items have been dealt with, and removes them.
    SkipItems(u32),
    /// Sets one of the input's other numbers, such as the fuel.
    SetNumber { index: usize, value: u64 },
    /// Gives a rectangle one of the map's states, where it has more than two.
    Paint { rows: Range<u32>, cols: Range<u32>, state: usize },
}

impl Edit {
    /// The map after this edit, which also moves `marks`. Their cells stay open.
    pub fn apply(&self, grid: &Grid, marks: &mut [Pos]) -> Option<Grid> {
        let mut grid = match self {
            Self::Cut { rows, cols } => cut(grid, rows, cols, marks)?,
            Self::Fill { rows, cols, open } => {
                let mut grid = grid.clone();
                for row in rows.clone() {
                    cols.clone().for_each(|col| grid.set_open(Pos::new(row, col), *open));
                }
                grid
            }
            Self::Move { mark, to } => {
                marks[*mark] = *to;
                grid.clone()
            }
            _ => grid.clone(),
        };
        marks.iter().for_each(|&mark| grid.set_open(mark, true));
        Some(grid)
    }

    /// Flips a random cell, or moves one of `marks` there.
    pub fn random(grid: &Grid, marks: usize, rng: &mut Rng) -> Self {
        let pos @ Pos { row, col } = rng.pos(grid.size());
        match marks > 0 && rng.chance(50) {
            true => Self::Move { mark: rng.below(marks as u32) as usize, to: pos },
            false => {
                Self::Fill { rows: row..row + 1, cols: col..col + 1, open: !grid.is_open(pos) }
            }
        }
    }
}

fn cut(grid: &Grid, rows: &Range<u32>, cols: &Range<u32>, marks: &mut [Pos]) -> Option<Grid> {
    let width = |gap: &Range<u32>| gap.end - gap.start;
    let (height, length) = (grid.size().rows() - width(rows), grid.size().cols() - width(cols));
    let size = Size::new(height.into(), length.into()).ok()?;
    let new = |at: u32, gap: &Range<u32>| at.min(gap.start) + at.saturating_sub(gap.end);
    for Pos { row, col } in marks {
        (*row, *col) = (new(*row, rows).min(height - 1), new(*col, cols).min(length - 1));
    }
    let old = |at: u32, gap: &Range<u32>| if at < gap.start { at } else { at + width(gap) };
    Some(Grid::from_fn(size, |pos| grid.is_open(Pos::new(old(pos.row, rows), old(pos.col, cols)))))
}

/// Half of `count`, a quarter, and so on down to 1.
pub fn halvings(count: u32) -> impl Iterator<Item = u32> + Clone {
    successors(Some(count.div_ceil(2)), |&length| (length > 1).then(|| length.div_ceil(2)))
}

/// `0..count` in pieces of `length`.
pub fn pieces(count: u32, length: u32) -> impl Iterator<Item = Range<u32>> + Clone {
    (0..count).step_by(length as usize).map(move |start| start..count.min(start + length))
}

/// Removals of ever fewer of `count` listed items.
pub fn drops(count: u32) -> impl Iterator<Item = Edit> {
    halvings(count.max(1)).flat_map(move |length| pieces(count, length)).map(Edit::DropItems)
}

/// Cuts of rows alone and of columns alone.
pub fn straight_cuts(size: Size) -> impl Iterator<Item = Edit> {
    halvings(size.rows().max(size.cols())).flat_map(move |length| {
        let rows = pieces(size.rows(), length).map(|rows| Edit::Cut { rows, cols: 0..0 });
        rows.chain(pieces(size.cols(), length).map(|cols| Edit::Cut { rows: 0..0, cols }))
    })
}

/// Cuts of as many rows as columns, which keep a square a square.
pub fn square_cuts(size: Size) -> impl Iterator<Item = Edit> {
    rectangles(size)
        .filter(|(rows, cols)| rows.len() == cols.len())
        .map(|(rows, cols)| Edit::Cut { rows, cols })
}

/// Fills of ever smaller rectangles, down to single cells.
pub fn fills(size: Size, open: bool) -> impl Iterator<Item = Edit> {
    rectangles(size).map(move |(rows, cols)| Edit::Fill { rows, cols, open })
}

/// Moves of each mark towards the top left corner.
pub fn moves(marks: Vec<Pos>) -> impl Iterator<Item = Edit> {
    marks.into_iter().enumerate().flat_map(|(mark, Pos { row, col })| {
        let (above, left) = (row.saturating_sub(1), col.saturating_sub(1));
        let places = [(row / 2, col / 2), (above, col), (row, left)];
        places.map(|(row, col)| Edit::Move { mark, to: Pos::new(row, col) })
    })
}

/// Ever smaller rectangles, as rows and columns, down to single cells.
pub fn rectangles(size: Size) -> impl Iterator<Item = (Range<u32>, Range<u32>)> {
    halvings(size.rows().max(size.cols())).flat_map(move |side| {
        pieces(size.rows(), side)
            .flat_map(move |rows| pieces(size.cols(), side).map(move |cols| (rows.clone(), cols)))
    })
}
