//! `Octile`: moves go eight ways, at 1 and √2.

use std::sync::Arc;

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arrays::{self, OpenCells, Table, path_table, value_error};
use crate::files::read_map;
use crate::positions::{pairs, position};
use crate::shared::CopyOnWrite;

/// A map of a 2-D bool array in which True is open. A straight step costs 1, and a diagonal one √2. A
/// diagonal step needs both cells beside it open.
#[pyclass(frozen, module = "gridbench")]
pub struct Octile {
    map: CopyOnWrite<gridbench_map::Octile>,
}

impl Octile {
    fn of(map: gridbench_map::Map) -> Self {
        Self { map: CopyOnWrite::new(gridbench_map::Octile::new(map.grid().clone())) }
    }
}

#[pymethods]
impl Octile {
    #[new]
    fn new(open: &Bound<'_, PyAny>) -> PyResult<Self> {
        arrays::map(open).map(Self::of)
    }

    /// The map in a file, such as a Moving AI map.
    #[staticmethod]
    fn read(path: &Bound<'_, PyAny>) -> PyResult<Self> {
        read_map(path).map(Self::of)
    }

    /// A read-only copy of its cells.
    #[getter]
    fn open<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        OpenCells::default().array(py, self.map.get(py).grid())
    }

    /// Opens or closes a cell, in constant time. A change drops the index.
    fn set_open(&self, cell: &Bound<'_, PyAny>, is_open: bool) -> PyResult<()> {
        let size = self.map.get(cell.py()).grid().size();
        let pos = position(&size, cell, "cell")?;
        self.map.edit(cell.py(), |map| Arc::make_mut(map).set_open(pos, is_open));
        Ok(())
    }

    /// Builds the index now, and lets paths use it too. They may then be other shortest paths.
    fn prepare(&self, py: Python<'_>) {
        let map = self.map.get(py);
        py.detach(|| map.prepare_shared());
    }

    /// Whether it has an index now.
    #[getter]
    fn has_index(&self, py: Python<'_>) -> bool {
        self.map.get(py).has_index()
    }

    /// The length of a shortest path, or None if there is no way.
    fn distance(
        &self,
        py: Python<'_>,
        a: &Bound<'_, PyAny>,
        b: &Bound<'_, PyAny>,
    ) -> PyResult<Option<f64>> {
        let map = self.map.get(py);
        let (a, b) = (position(map.grid(), a, "a")?, position(map.grid(), b, "b")?);
        Ok(py.detach(|| map.distance(a, b)).map_err(value_error)?.map(|length| length.to_f64()))
    }

    /// The length of each pair, with -1 where there is no way.
    fn distances<'py>(
        &self,
        py: Python<'py>,
        starts: &Bound<'py, PyAny>,
        goals: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let map = self.map.get(py);
        let pairs = pairs(map.grid(), starts, goals, "starts")?;
        let lengths = py.detach(|| map.distances(&pairs)).map_err(value_error)?;
        Ok(PyArray1::from_iter(
            py,
            lengths.into_iter().map(|length| length.map_or(-1.0, |length| length.to_f64())),
        ))
    }

    /// Every cell of a shortest path, with both its ends, or None if there is no way.
    fn path<'py>(
        &self,
        py: Python<'py>,
        a: &Bound<'py, PyAny>,
        b: &Bound<'py, PyAny>,
    ) -> PyResult<Option<Table<'py, i32>>> {
        let map = self.map.get(py);
        let (a, b) = (position(map.grid(), a, "a")?, position(map.grid(), b, "b")?);
        path_table(py, py.detach(|| map.path(a, b)).map_err(value_error)?)
    }

    /// The ends of that path and each cell where it turns, or None if there is no way.
    fn turns<'py>(
        &self,
        py: Python<'py>,
        a: &Bound<'py, PyAny>,
        b: &Bound<'py, PyAny>,
    ) -> PyResult<Option<Table<'py, i32>>> {
        let map = self.map.get(py);
        let (a, b) = (position(map.grid(), a, "a")?, position(map.grid(), b, "b")?);
        path_table(py, py.detach(|| map.turns(a, b)).map_err(value_error)?)
    }

    /// A copy of a prepared map is prepared too, so that it gives the same paths.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let state = self.map.get(py).is_prepared().then_some(true);
        (py.get_type::<Self>(), (self.open(py)?,), state).into_pyobject(py)
    }

    fn __setstate__(&self, py: Python<'_>, is_prepared: bool) {
        if is_prepared {
            self.prepare(py);
        }
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("<gridbench.Octile of {} cells>", self.map.get(py).grid().size())
    }
}
