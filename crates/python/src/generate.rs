//! The generators' maps.

use gridbench_core::Problem;
use gridbench_generators::Recipe;
use gridbench_map::Size;
use gridbench_treasure::Treasure;
use pyo3::prelude::*;

use crate::arrays::{Table, table, value_error};

/// The map of `gridbench gen treasure` with those flags. `size` is a side, or (rows, columns).
#[pyfunction]
#[pyo3(signature = (family, size, seed = 0))]
pub fn generate<'py>(
    py: Python<'py>,
    family: &str,
    size: &Bound<'py, PyAny>,
    seed: u64,
) -> PyResult<Table<'py, bool>> {
    let sides: [i64; 2] = size.extract().map(|side: i64| [side; 2]).or_else(|_| size.extract())?;
    let size = Size::new(sides[0].max(0) as u64, sides[1].max(0) as u64).map_err(value_error)?;
    let recipe =
        Recipe::default().family(family.parse().map_err(value_error)?).size(size).seed(seed);
    let treasure: Treasure = py.detach(|| recipe.generate()).map_err(value_error)?;
    let open = (0..size.cells()).map(|cell| treasure.grid().bits().get(cell)).collect();
    table(py, open, size.cols() as usize)
}
