//! The input, which is that of `routes`.

use std::borrow::Borrow;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use gridbench_core::{InvalidInput, ParseError};
use gridbench_routes::Routes;

use crate::{Grid, Pos};

/// Pairs of open cells on one map, each of which asks for its length where moves go eight ways.
///
/// It has the text forms of [`Routes`], and can be made from one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OctileRoutes(pub(crate) Routes);

impl OctileRoutes {
    /// An input, on the terms of [`Routes::new`].
    pub fn new(grid: Grid, pairs: Vec<(Pos, Pos)>) -> Result<Self, InvalidInput> {
        Routes::new(grid, pairs).map(Self)
    }

    /// Reads a file, as [`Routes::read_file`] does.
    pub fn read_file(path: impl AsRef<Path>) -> Result<Self, ParseError> {
        Routes::read_file(path).map(Self)
    }

    /// The map.
    #[inline]
    pub fn grid(&self) -> &Grid {
        self.0.grid()
    }

    /// Each start with its goal, in the order of the text.
    #[inline]
    pub fn pairs(&self) -> &[(Pos, Pos)] {
        self.0.pairs()
    }
}

impl From<Routes> for OctileRoutes {
    fn from(routes: Routes) -> Self {
        Self(routes)
    }
}

impl Borrow<Routes> for OctileRoutes {
    fn borrow(&self) -> &Routes {
        &self.0
    }
}

impl FromStr for OctileRoutes {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().map(Self)
    }
}

impl fmt::Display for OctileRoutes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
