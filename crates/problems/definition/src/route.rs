//! The route behind an answer, as data for `solve --json`.

use gridbench_core::Pos;

/// A value of the route.
pub enum Detail<'a> {
    /// There is none.
    Null,
    /// A count.
    Number(u64),
    /// A fixed word.
    Word(&'static str),
    /// One cell.
    Cell(Pos),
    /// Cells in order, such as a path.
    Cells(Vec<Pos>),
    /// Values with names.
    Fields(Fields<'a>),
    /// A list whose items are handed over one by one, because together they can be far larger than
    /// the input.
    List(Box<Items<'a>>),
}

/// Values with names.
pub type Fields<'a> = Vec<(&'static str, Detail<'a>)>;

/// Calls its argument with each item of a list.
pub type Items<'a> = dyn Fn(&mut dyn FnMut(Detail<'_>)) + 'a;

impl Detail<'_> {
    /// The number, or else null.
    pub fn number(number: Option<impl Into<u64>>) -> Self {
        number.map_or(Self::Null, |number| Self::Number(number.into()))
    }

    /// The path, or null if it has no cells.
    pub fn path(cells: Vec<Pos>) -> Self {
        if cells.is_empty() { Self::Null } else { Self::Cells(cells) }
    }
}
