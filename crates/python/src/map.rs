//! `Map`: moves go four ways and cost 1.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use gridbench_map::{InvalidInput, Pos, Prepared, Searcher};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arrays::{self, OpenCells, Table, path_table, table, value_error};
use crate::files::read_map;
use crate::once::ForkSafeOnce;
use crate::positions::{pairs, position, positions};

/// A map of open cells and walls, made from a 2-D bool array in which True is open.
#[pyclass(frozen, module = "gridbench")]
pub struct Map {
    map: gridbench_map::Map,
    index: ForkSafeOnce<Arc<Prepared>>,
    /// Whether `prepare` was called. The index and a search may choose different shortest paths, so
    /// an index that the map built by itself is used for distances alone.
    is_prepared: AtomicBool,
    /// A thread takes one, and puts it back.
    searchers: Mutex<Vec<Searcher<'static>>>,
    open: OpenCells,
}

/// A row and a column.
type Position = (u32, u32);

impl Map {
    fn of(map: gridbench_map::Map) -> Self {
        let (index, is_prepared, searchers, open) = Default::default();
        Self { map, index, is_prepared, searchers, open }
    }

    fn searchers(&self, _: Python<'_>) -> MutexGuard<'_, Vec<Searcher<'static>>> {
        self.searchers.lock().expect("no search runs under the lock")
    }

    /// Runs `search` without the GIL.
    fn by_search<T: Send>(
        &self,
        py: Python<'_>,
        search: impl FnOnce(&mut Searcher) -> T + Send,
    ) -> T {
        let kept = self.searchers(py).pop();
        let mut searcher = kept.unwrap_or_else(|| self.map.clone().into_searcher());
        let result = py.detach(|| search(&mut searcher));
        self.searchers(py).push(searcher);
        result
    }

    /// Runs `ask` without the GIL, and first builds the index if there is none.
    fn by_index<T: Send>(&self, py: Python<'_>, ask: impl FnOnce(&Arc<Prepared>) -> T + Send) -> T {
        let index = self.index.lock(py);
        py.detach(|| ask(index.get_or_init(|| Arc::new(self.map.prepare()))))
    }

    /// Answers by searches until they have cost as much as preparing would, and then by the index.
    fn answer<T: Send>(
        &self,
        py: Python<'_>,
        ask: impl FnOnce(&Prepared) -> Result<T, InvalidInput> + Send,
        search: impl FnOnce(&mut Searcher) -> Result<T, InvalidInput> + Send,
    ) -> PyResult<T> {
        let searched = match self.index.lock(py).get() {
            Some(_) => None,
            None => self.by_search(py, |it| (!it.would_repay_preparing()).then(|| search(it))),
        };
        searched.unwrap_or_else(|| self.by_index(py, |it| ask(it))).map_err(value_error)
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

    /// Its cells, read-only.
    #[getter]
    fn open<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.open.array(py, self.map.grid())
    }

    /// Builds the index now, and reads paths from it too. They may be other shortest paths.
    fn prepare(&self, py: Python<'_>) {
        self.by_index(py, |_| self.is_prepared.store(true, Ordering::Relaxed));
    }

    /// The steps between two cells, or None if there is no way.
    fn distance(
        &self,
        py: Python<'_>,
        a: &Bound<'_, PyAny>,
        b: &Bound<'_, PyAny>,
    ) -> PyResult<Option<u32>> {
        let (a, b) = (position(self.map.grid(), a, "a")?, position(self.map.grid(), b, "b")?);
        self.answer(py, |it| it.distance(a, b), |it| it.distance(a, b))
    }

    /// The steps of each pair, with -1 where there is no way.
    fn distances<'py>(
        &self,
        py: Python<'py>,
        starts: &Bound<'py, PyAny>,
        goals: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyArray1<i32>>> {
        let pairs = pairs(self.map.grid(), starts, goals, "starts")?;
        let steps = self.answer(py, |it| it.distances(&pairs), |it| it.distances(&pairs))?;
        Ok(PyArray1::from_iter(py, steps.into_iter().map(|steps| steps.map_or(-1, |it| it as i32))))
    }

    /// The steps to each goal from its cell, and from above, below, left and right of that.
    /// -1 is for no way, and -2 for a neighbour that is a wall or off the map.
    fn around<'py>(
        &self,
        py: Python<'py>,
        cells: &Bound<'py, PyAny>,
        goals: &Bound<'py, PyAny>,
    ) -> PyResult<Table<'py, i32>> {
        let (pairs, size) =
            (pairs(self.map.grid(), cells, goals, "cells")?, self.map.grid().size());
        // The index's own two codes become -1 and -2 when read as signed.
        let steps = self.by_index(py, |index| {
            let around =
                |&(cell, goal): &(Pos, Pos)| index.unchecked_around(cell, size.index(goal) as u32);
            pairs.iter().flat_map(around).map(|steps| steps as i32).collect()
        });
        table(py, steps, 5)
    }

    /// The first of the cells above, below, left and right of `cell` that is nearer to `goal`, or None
    /// if there is no way, and at the goal itself.
    fn next_step(
        &self,
        py: Python<'_>,
        cell: &Bound<'_, PyAny>,
        goal: &Bound<'_, PyAny>,
    ) -> PyResult<Option<Position>> {
        let (cell, goal) =
            (position(self.map.grid(), cell, "cell")?, position(self.map.grid(), goal, "goal")?);
        let next = self.by_index(py, |index| index.next_step(cell, goal)).map_err(value_error)?;
        Ok(next.map(|pos| (pos.row, pos.col)))
    }

    /// The distances to one goal, in place of a planner's table.
    fn toward(&self, py: Python<'_>, goal: &Bound<'_, PyAny>) -> PyResult<Toward> {
        let goal = position(self.map.grid(), goal, "goal")?;
        let toward = self.by_index(py, |index| gridbench_map::Toward::new(Arc::clone(index), goal));
        toward.map(Toward).map_err(value_error)
    }

    /// The index of the nearest target and its steps, or None if there is no way. Of equals, the first in
    /// reading order.
    fn nearest(
        &self,
        py: Python<'_>,
        a: &Bound<'_, PyAny>,
        targets: &Bound<'_, PyAny>,
    ) -> PyResult<Option<(usize, u32)>> {
        let (a, targets) =
            (position(self.map.grid(), a, "a")?, positions(self.map.grid(), targets, "targets")?);
        let nearest = self.by_search(py, |it| it.nearest(a, &targets)).map_err(value_error)?;
        Ok(nearest.map(|(pos, steps)| (targets.iter().take_while(|&&it| it != pos).count(), steps)))
    }

    /// A shortest path with both its ends, or None if there is no way.
    fn path<'py>(
        &self,
        py: Python<'py>,
        a: &Bound<'py, PyAny>,
        b: &Bound<'py, PyAny>,
    ) -> PyResult<Option<Table<'py, i32>>> {
        let (a, b) = (position(self.map.grid(), a, "a")?, position(self.map.grid(), b, "b")?);
        let path = match self.is_prepared.load(Ordering::Relaxed) {
            true => self.by_index(py, |index| index.path(a, b)),
            false => self.by_search(py, |searcher| searcher.path(a, b)),
        };
        path_table(py, path.map_err(value_error)?)
    }

    /// The steps to every cell from the nearest source; -1 on walls and out of reach.
    fn field<'py>(
        &self,
        py: Python<'py>,
        sources: &Bound<'py, PyAny>,
    ) -> PyResult<Table<'py, i32>> {
        let sources = positions(self.map.grid(), sources, "sources")?;
        let field = |searcher: &mut Searcher| {
            searcher
                .field(&sources)
                .map(|field| field.as_slice().iter().map(|&steps| steps as i32).collect())
        };
        let steps = self.by_search(py, field).map_err(value_error)?;
        table(py, steps, self.map.grid().size().cols() as usize)
    }

    /// The longest shortest path's steps and ends, or None if no cell is open.
    fn diameter(&self, py: Python<'_>) -> Option<(u32, Position, Position)> {
        let diameter = py.detach(|| self.map.diameter())?;
        let (a, b) = diameter.ends;
        Some((diameter.steps, (a.row, a.col), (b.row, b.col)))
    }

    /// A copy of a prepared map is prepared too, so that it gives the same paths.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let state = self.is_prepared.load(Ordering::Relaxed).then_some(true);
        (py.get_type::<Self>(), (self.open(py)?,), state).into_pyobject(py)
    }

    fn __setstate__(&self, py: Python<'_>, is_prepared: bool) {
        if is_prepared {
            self.prepare(py);
        }
    }

    fn __repr__(&self) -> String {
        format!("<gridbench.Map of {} cells>", self.map.grid().size())
    }
}

/// The distances to one goal. It keeps its map alive.
#[pyclass(module = "gridbench")]
pub struct Toward(gridbench_map::Toward<Arc<Prepared>>);

#[pymethods]
impl Toward {
    /// The steps from a cell to the goal, or None if there is no way.
    fn distance(&mut self, cell: &Bound<'_, PyAny>) -> PyResult<Option<u32>> {
        let cell = position(self.0.map().grid(), cell, "cell")?;
        self.0.distance(cell).map_err(value_error)
    }
}
