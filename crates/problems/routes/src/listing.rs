//! What a published file says besides its pairs: how it names cells, which pairs have an end on a
//! wall or in water, and the lengths that it states.

use gridbench_definition::Written;

use crate::ParseError;

/// How a file names a cell. Both ways count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Axes {
    #[default]
    RowAndColumn,
    /// A Moving AI scenario's, in which x is the column.
    XAndY,
}

/// What a file listed besides the pairs that became its input.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub(crate) axes: Axes,
    /// The indices in the file of the pairs that are left out, in rising order.
    pub left_out: Vec<usize>,
    /// A scenario's length for each pair that is kept, as it is written. Empty if it has none.
    pub lengths: Vec<Written>,
    /// The error for the first end on a wall, for callers that refuse such pairs.
    pub(crate) first_fault: Option<ParseError>,
}

impl Axes {
    pub(crate) fn cell(self, row: u64, col: u64) -> String {
        match self {
            Self::RowAndColumn => format!("row {row}, column {col}, counted from 0"),
            Self::XAndY => format!("x {col}, y {row}"),
        }
    }

    pub(crate) fn swap_hint(self) -> &'static str {
        match self {
            Self::RowAndColumn => "rows and columns may be swapped: the row comes first",
            Self::XAndY => "x and y may be swapped: x is the column",
        }
    }
}

impl Listing {
    /// The number in its file, from 1, of the pair at `index` among those that are kept.
    pub fn pair_number(&self, index: usize) -> usize {
        1 + self.left_out.iter().fold(index, |at, &gap| at + usize::from(gap <= at))
    }

    /// For each pair of the file, the next of `kept` unless it is left out.
    pub fn in_file_order<T: Copy>(&self, kept: &[T]) -> impl Iterator<Item = Option<T>> {
        let (count, mut kept) = (kept.len() + self.left_out.len(), kept.iter().copied());
        (0..count).map(move |at| self.left_out.binary_search(&at).err().and_then(|_| kept.next()))
    }

    /// What the user should be told, if pairs were left out beside the `kept` ones.
    pub fn left_out_note(&self, kept: usize) -> Option<String> {
        let (line, count) = (self.first_fault.as_ref()?.line(), self.left_out.len());
        Some(format!(
            "pairs with an end on a wall or in water are left out: {count} of {}, the first on line {line}",
            count + kept
        ))
    }
}
