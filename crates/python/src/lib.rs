//! The Python package `gridbench`. `gridbench/_native.pyi` has its types.

mod arrays;

use std::fs::File;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use gridbench_core::Problem;
use gridbench_generators::Recipe;
use gridbench_map::{InvalidInput, Pos, Prepared, Searcher, Size};
use gridbench_treasure::Treasure;
use numpy::prelude::*;
use numpy::{PyArray1, PyArray2};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

use self::arrays::{Table, pairs, position, positions, table, value_error};

/// A map of open cells and walls, made from a 2-D bool array in which True is open.
#[pyclass(frozen, module = "gridbench")]
struct Map {
    map: gridbench_map::Map,
    prepared: OnceLock<Prepared>,
    /// A thread takes one, and puts it back.
    searchers: Mutex<Vec<Searcher<'static>>>,
    open: PyOnceLock<Py<PyArray2<bool>>>,
}

/// A row and a column.
type Position = (u32, u32);

impl Map {
    fn of(map: gridbench_map::Map) -> Self {
        Self {
            map,
            prepared: OnceLock::new(),
            searchers: Mutex::default(),
            open: PyOnceLock::new(),
        }
    }

    fn prepared(&self) -> &Prepared {
        self.prepared.get_or_init(|| self.map.prepare())
    }

    fn with_searcher<T>(&self, search: impl FnOnce(&mut Searcher) -> T) -> T {
        let searchers = || self.searchers.lock().expect("no search runs under the lock");
        let mut searcher = searchers().pop().unwrap_or_else(|| self.map.clone().into_searcher());
        let result = search(&mut searcher);
        searchers().push(searcher);
        result
    }

    /// Answers by searches until they have cost as much as preparing would, and then by the index.
    fn answer<T: Send>(
        &self,
        py: Python<'_>,
        by_index: impl Fn(&Prepared) -> Result<T, InvalidInput> + Sync,
        by_search: impl Fn(&mut Searcher) -> Result<T, InvalidInput> + Sync,
    ) -> PyResult<T> {
        let search = |searcher: &mut Searcher| match searcher.would_repay_preparing() {
            true => by_index(self.prepared()),
            false => by_search(searcher),
        };
        py.detach(|| self.prepared.get().map_or_else(|| self.with_searcher(search), &by_index))
            .map_err(value_error)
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
    fn read(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let named = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
        let file =
            File::open(&path).map_err(|error| std::io::Error::new(error.kind(), named(&error)))?;
        py.detach(|| gridbench_map::Map::read(file))
            .map(Self::of)
            .map_err(|error| value_error(named(&error)))
    }

    /// Its cells, read-only.
    #[getter]
    fn open<'py>(&self, py: Python<'py>) -> PyResult<Table<'py, bool>> {
        let open = self.open.get_or_try_init(py, || {
            let cells = arrays::cells(py, self.map.grid())?;
            cells.readwrite().make_nonwriteable();
            PyResult::Ok(cells.unbind())
        })?;
        Ok(open.bind(py).clone())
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
        let around = |&(cell, goal): &(Pos, Pos)| {
            self.prepared().unchecked().around(cell, size.index(goal) as u32)
        };
        table(
            py,
            py.detach(|| pairs.iter().flat_map(around).map(|steps| steps as i32).collect()),
            5,
        )
    }

    /// A shortest path with both its ends, or None if there is no way.
    fn path<'py>(
        &self,
        py: Python<'py>,
        a: &Bound<'py, PyAny>,
        b: &Bound<'py, PyAny>,
    ) -> PyResult<Option<Table<'py, i32>>> {
        let (a, b) = (position(self.map.grid(), a, "a")?, position(self.map.grid(), b, "b")?);
        let numbers = |path: Vec<Pos>| {
            path.into_iter().flat_map(|pos| [pos.row as i32, pos.col as i32]).collect()
        };
        self.answer(py, |it| it.path(a, b), |it| it.path(a, b))?
            .map(|path| table(py, numbers(path), 2))
            .transpose()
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
        let steps = py.detach(|| self.with_searcher(field)).map_err(value_error)?;
        table(py, steps, self.map.grid().size().cols() as usize)
    }

    /// The longest shortest path's steps and ends, or None if no cell is open.
    fn diameter(&self, py: Python<'_>) -> Option<(u32, Position, Position)> {
        let diameter = py.detach(|| self.map.diameter())?;
        let (a, b) = diameter.ends;
        Some((diameter.steps, (a.row, a.col), (b.row, b.col)))
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, (Table<'py, bool>,))> {
        Ok((py.get_type::<Self>(), (self.open(py)?,)))
    }

    fn __repr__(&self) -> String {
        format!("<gridbench.Map of {} cells>", self.map.grid().size())
    }
}

/// The map of `gridbench gen treasure` with those flags. `size` is a side, or (rows, columns).
#[pyfunction]
#[pyo3(signature = (family, size, seed = 0))]
fn generate<'py>(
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
    arrays::cells(py, treasure.grid())
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    // All work stays on the calling thread. A pool's threads would be missing after `os.fork`, and a
    // worker of `multiprocessing` would wait for them for ever. It fails only on a second import.
    let _ = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global();
    module.add_class::<Map>()?;
    module.add_function(wrap_pyfunction!(generate, module)?)
}
