//! The pairs of a published file, some of which may have an end on a wall or in water.

use gridbench_grid::text::AgentEnd;

use crate::input::too_many_pairs;
use crate::{Grid, MAX_PAIRS, ParseError, Pos, Routes};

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
pub(crate) struct Listing {
    pub(crate) axes: Axes,
    /// The indices in the file of the pairs that are left out, in rising order.
    pub(crate) left_out: Vec<usize>,
    /// The error for the first end on a wall, for callers that refuse such pairs.
    pub(crate) first_fault: Option<ParseError>,
    ends_on_walls: usize,
}

/// Collects the pairs of a file.
pub(crate) struct Collector {
    pairs: Vec<(Pos, Pos)>,
    listing: Listing,
}

impl Axes {
    fn cell(self, row: u64, col: u64) -> String {
        match self {
            Self::RowAndColumn => format!("row {row}, column {col}, counted from 0"),
            Self::XAndY => format!("x {col}, y {row}"),
        }
    }

    fn swap_hint(self) -> &'static str {
        match self {
            Self::RowAndColumn => "rows and columns may be swapped: the row comes first",
            Self::XAndY => "x and y may be swapped: x is the column",
        }
    }
}

impl Collector {
    pub(crate) fn new(axes: Axes) -> Self {
        Self { pairs: Vec::new(), listing: Listing { axes, ..Listing::default() } }
    }

    /// Keeps a pair, or leaves it out if an end is on a wall. An end off the map is an error, since
    /// the file is then for another map.
    pub(crate) fn add(&mut self, grid: &Grid, ends: [AgentEnd; 2]) -> Result<(), ParseError> {
        let (place, listing) = (self.pairs.len() + self.listing.left_out.len(), &mut self.listing);
        let (rows, cols) = (u64::from(grid.size().rows()), u64::from(grid.size().cols()));
        if place == MAX_PAIRS {
            return Err(ends[0].2.error(too_many_pairs()));
        }
        let walls_before = listing.ends_on_walls;
        let mut cell = |(row, col, location): AgentEnd, end: &str| {
            let (axes, pos) = (listing.axes, Pos::new(row as u32, col as u32));
            let fault = |fault: &str| {
                location.error(format_args!("the {end} is {fault}, at {}", axes.cell(row, col)))
            };
            if row >= rows || col >= cols {
                let (error, fits) = (fault("off the map"), col < rows && row < cols);
                return Err(if fits { error.with_hint(axes.swap_hint()) } else { error });
            } else if !grid.is_open(pos) {
                listing.ends_on_walls += 1;
                listing.first_fault.get_or_insert_with(|| fault("on a wall"));
            }
            Ok(pos)
        };
        let pair = (cell(ends[0], "start")?, cell(ends[1], "goal")?);
        match listing.ends_on_walls == walls_before {
            true => self.pairs.push(pair),
            false => listing.left_out.push(place),
        }
        Ok(())
    }

    pub(crate) fn finish(self, grid: Grid) -> Routes {
        let mut routes = Routes::of_checked(grid, self.pairs);
        routes.listing = self.listing;
        routes
    }
}

impl Routes {
    /// For each pair of its file, the pair unless it is left out.
    pub(crate) fn listed_pairs(&self) -> impl Iterator<Item = Option<(Pos, Pos)>> {
        let (mut pairs, left_out) = (self.pairs().iter().copied(), &self.listing.left_out);
        (0..self.pairs().len() + left_out.len())
            .map(move |place| left_out.binary_search(&place).err().and_then(|_| pairs.next()))
    }

    /// The number in its file, from 1, of the pair at `index`.
    pub(crate) fn pair_number(&self, index: usize) -> usize {
        1 + self.listing.left_out.iter().fold(index, |at, &gap| at + usize::from(gap <= at))
    }

    /// What the user should be told, if pairs were left out.
    pub(crate) fn left_out_note(&self) -> Option<String> {
        let Listing { axes, left_out, first_fault, ends_on_walls } = &self.listing;
        let (line, count) = (first_fault.as_ref()?.line(), left_out.len());
        let all = count + self.pairs().len();
        let note = format!(
            "pairs with an end on a wall or in water are left out: {count} of {all}, the first on \
            line {line}"
        );
        // A pair has two ends, so more than `all` is over half of them.
        Some(match *ends_on_walls > all {
            true => format!("{note}; most ends are on walls, so {}", axes.swap_hint()),
            false => note,
        })
    }
}
