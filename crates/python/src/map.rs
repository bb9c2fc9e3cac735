//! `Map`: moves go four ways and cost 1.

use std::sync::{Arc, Mutex, MutexGuard};

use gridbench_map::{MapField, Pos};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arrays::{self, OpenCells, Table, path_table, table, value_error};
use crate::files::read_map;
use crate::positions::{pairs, position, positions};
use crate::shared::CopyOnWrite;

/// A map of open cells and walls, made from a 2-D bool array in which True is open.
#[pyclass(frozen, module = "gridbench")]
pub struct Map {
    map: CopyOnWrite<gridbench_map::Map>,
    /// The cells as an array, kept until the next edit so that `map.open[cell]` is quick.
    open: Mutex<Arc<OpenCells>>,
}

/// A row and a column.
type Position = (u32, u32);

impl Map {
    fn of(map: gridbench_map::Map) -> Self {
        Self { map: CopyOnWrite::new(map), open: Mutex::default() }
    }

    fn open_cells(&self, _: Python<'_>) -> MutexGuard<'_, Arc<OpenCells>> {
        self.open.lock().expect("nothing panics under this lock")
    }
}

#[pymethods]
impl Map {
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
        let cells = Arc::clone(&self.open_cells(py));
        cells.array(py, self.map.get(py).grid())
    }

    /// Opens or closes a cell, in constant time. After a change the map searches again.
    fn set_open(&self, py: Python<'_>, cell: &Bound<'_, PyAny>, is_open: bool) -> PyResult<()> {
        let size = self.map.get(py).grid().size();
        let pos = position(&size, cell, "cell")?;
        self.map.edit(py, |map| Arc::make_mut(map).set_open(pos, is_open));
        *self.open_cells(py) = Arc::default();
        Ok(())
    }

    /// Builds the index now, and reads paths from it too. They may be other shortest paths.
    fn prepare(&self, py: Python<'_>) {
        let map = self.map.get(py);
        py.detach(|| map.prepare());
    }

    /// Whether the map has an index now.
    #[getter]
    fn has_index(&self, py: Python<'_>) -> bool {
        self.map.get(py).has_index()
    }

    /// The steps between two cells, or None if there is no way.
    fn distance(
        &self,
        py: Python<'_>,
        a: &Bound<'_, PyAny>,
        b: &Bound<'_, PyAny>,
    ) -> PyResult<Option<u32>> {
        let map = self.map.get(py);
        let (a, b) = (position(map.grid(), a, "a")?, position(map.grid(), b, "b")?);
        py.detach(|| map.distance(a, b)).map_err(value_error)
    }

    /// The steps of each pair, with -1 where there is no way.
    fn distances<'py>(
        &self,
        py: Python<'py>,
        starts: &Bound<'py, PyAny>,
        goals: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyArray1<i32>>> {
        let map = self.map.get(py);
        let pairs = pairs(map.grid(), starts, goals, "starts")?;
        let steps = py.detach(|| map.distances(&pairs)).map_err(value_error)?;
        Ok(PyArray1::from_iter(
            py,
            steps.into_iter().map(|steps| steps.map_or(-1, u32::cast_signed)),
        ))
    }

    /// The steps to each goal from its cell, and from above, below, left and right of that.
    /// -1 is for no way, and -2 for a neighbour that is a wall or off the map.
    fn around<'py>(
        &self,
        py: Python<'py>,
        cells: &Bound<'py, PyAny>,
        goals: &Bound<'py, PyAny>,
    ) -> PyResult<Table<'py, i32>> {
        let map = self.map.get(py);
        let (pairs, size) = (pairs(map.grid(), cells, goals, "cells")?, map.grid().size());
        let around =
            |&(cell, goal): &(Pos, Pos)| map.unchecked_around(cell, size.index(goal) as u32);
        // The library's two codes become -1 and -2 when read as signed.
        table(py, py.detach(|| pairs.iter().flat_map(around).map(u32::cast_signed).collect()), 5)
    }

    /// The first of the cells above, below, left and right of `cell` that is nearer to `goal`, or None
    /// if there is no way, and at the goal itself.
    fn next_step(
        &self,
        py: Python<'_>,
        cell: &Bound<'_, PyAny>,
        goal: &Bound<'_, PyAny>,
    ) -> PyResult<Option<Position>> {
        let map = self.map.get(py);
        let (cell, goal) =
            (position(map.grid(), cell, "cell")?, position(map.grid(), goal, "goal")?);
        let next = py.detach(|| map.next_step(cell, goal)).map_err(value_error)?;
        Ok(next.map(|pos| (pos.row, pos.col)))
    }

    /// The distances to one goal, in place of a planner's table. Later edits do not change them.
    fn toward(&self, py: Python<'_>, goal: &Bound<'_, PyAny>) -> PyResult<Toward> {
        let map = self.map.get(py);
        let goal = position(map.grid(), goal, "goal")?;
        py.detach(|| gridbench_map::Toward::new(map, goal)).map(Toward).map_err(value_error)
    }

    /// The index of the nearest target and its steps, or None if there is no way. Of equals, the first in
    /// reading order.
    fn nearest(
        &self,
        py: Python<'_>,
        a: &Bound<'_, PyAny>,
        targets: &Bound<'_, PyAny>,
    ) -> PyResult<Option<(usize, u32)>> {
        let map = self.map.get(py);
        let (a, targets) =
            (position(map.grid(), a, "a")?, positions(map.grid(), targets, "targets")?);
        py.detach(|| map.nearest(a, &targets)).map_err(value_error)
    }

    /// A shortest path with both its ends, or None if there is no way.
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

    /// The steps to every cell from the nearest source; -1 on walls and out of reach.
    fn field<'py>(
        &self,
        py: Python<'py>,
        sources: &Bound<'py, PyAny>,
    ) -> PyResult<Table<'py, i32>> {
        let map = self.map.get(py);
        let sources = positions(map.grid(), sources, "sources")?;
        let signed = |field: MapField| field.into_vec().into_iter().map(u32::cast_signed).collect();
        let steps = py.detach(|| map.field(&sources).map(signed)).map_err(value_error)?;
        table(py, steps, map.grid().size().cols() as usize)
    }

    /// The longest shortest path's steps and ends, or None if no cell is open.
    fn diameter(&self, py: Python<'_>) -> Option<(u32, Position, Position)> {
        let map = self.map.get(py);
        let diameter = py.detach(|| map.diameter())?;
        let (a, b) = diameter.ends;
        Some((diameter.steps, (a.row, a.col), (b.row, b.col)))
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
        format!("<gridbench.Map of {} cells>", self.map.get(py).grid().size())
    }
}

/// The distances to one goal. It keeps the map as it was when it was made.
#[pyclass(module = "gridbench")]
pub struct Toward(gridbench_map::Toward<Arc<gridbench_map::Map>>);

#[pymethods]
impl Toward {
    /// The steps from a cell to the goal, or None if there is no way.
    fn distance(&mut self, cell: &Bound<'_, PyAny>) -> PyResult<Option<u32>> {
        let cell = position(self.0.map().grid(), cell, "cell")?;
        self.0.distance(cell).map_err(value_error)
    }
}
