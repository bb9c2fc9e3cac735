//! Cells from numpy's arrays, and results to them.

use std::fmt::Display;
use std::sync::OnceLock;

use gridbench_map::{Grid, Map, Pos, Size};
use numpy::prelude::*;
use numpy::{PyArray1, PyArray2, PyReadonlyArray2, PyUntypedArray};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyTuple};

pub type Array<'py> = Bound<'py, PyUntypedArray>;
pub type Table<'py, T> = Bound<'py, PyArray2<T>>;

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// An argument as a plain array, and its mask if that hides any item. `numpy.asarray` alone would
/// drop the mask of a masked array, or of the rows in a list, and show what lies under it.
pub fn array_and_mask<'py>(
    given: &Bound<'py, PyAny>,
) -> PyResult<(Array<'py>, Option<Bound<'py, PyAny>>)> {
    if let Ok(array) = given.cast_exact::<PyUntypedArray>() {
        return Ok((array.clone(), None));
    }
    let is_subclass = |any: &Bound<'py, PyAny>| {
        any.is_instance_of::<PyUntypedArray>() && !any.is_exact_instance_of::<PyUntypedArray>()
    };
    let numpy = given.py().import("numpy")?;
    let is_list = given.is_instance_of::<PyList>() || given.is_instance_of::<PyTuple>();
    let array = match is_list && given.try_iter()?.flatten().any(|row| is_subclass(&row)) {
        true => numpy.getattr("ma")?.call_method1("asarray", (given,))?,
        false => numpy.call_method1("asanyarray", (given,))?,
    };
    let mut mask = None;
    if is_subclass(&array) {
        let hidden = numpy.getattr("ma")?.call_method1("getmask", (&array,))?;
        mask = hidden.call_method0("any")?.is_truthy()?.then_some(hidden);
    }
    Ok((numpy.call_method1("asarray", (array,))?.cast_into()?, mask))
}

/// The cells of a map, and their size. A masked cell becomes 0 or False, which is a wall.
pub fn map_cells<'py>(given: &Bound<'py, PyAny>) -> PyResult<(Size, Array<'py>)> {
    let (mut cells, mask) = array_and_mask(given)?;
    let &[rows, cols] = cells.shape() else {
        return Err(value_error(format_args!("a map has 2 dimensions, not {}", cells.ndim())));
    };
    let size = Size::new(rows as u64, cols as u64).map_err(value_error)?;
    if let Some(mask) = mask {
        cells = cells.call_method0("copy")?.cast_into()?;
        cells.set_item(mask, 0)?;
    }
    Ok((size, cells))
}

/// The same numbers, row by row and aligned, as the type `T`. It copies only if it must.
pub fn in_order<'py, T: numpy::Element>(
    array: &Bound<'py, PyAny>,
) -> PyResult<PyReadonlyArray2<'py, T>> {
    let is_ready = |table: &&Table<'py, T>| table.is_c_contiguous() && table.data().is_aligned();
    if let Some(table) = array.cast().ok().filter(is_ready) {
        return Ok(table.try_readonly()?);
    }
    let arguments = (array, numpy::dtype::<T>(array.py()), "CA");
    let copy = array.py().import("numpy")?.call_method1("require", arguments)?;
    Ok(copy.cast_into::<PyArray2<T>>()?.try_readonly()?)
}

/// The map of a `bool` array.
pub fn map(open: &Bound<'_, PyAny>) -> PyResult<Map> {
    let (size, open) = map_cells(open)?;
    let advice = match open.dtype().kind() {
        b'b' => {
            let bytes = in_order::<u8>(&open.call_method1("view", ("uint8",))?)?;
            return Map::from_bytes(size, bytes.as_slice()?).map_err(value_error);
        }
        b'i' | b'u' => {
            "0 and 1 can each mean a wall, so pass `cells == 0` or `cells > 0`, whichever is True \
             where it is open"
        }
        b'f' => {
            "pass `np.isfinite(cells) & (cells > 0)` for costs in which inf, nan or 0 is a wall, or \
             else a comparison that is True where it is open"
        }
        b'U' => "pass a comparison that is True where it is open, such as `cells == '.'`",
        b'S' => "pass a comparison that is True where it is open, such as `cells == b'.'`",
        _ => "pass a comparison that is True where it is open",
    };
    let dtype = open.dtype();
    Err(PyTypeError::new_err(format!("a map is an array of bool, not of {dtype}: {advice}")))
}

/// The attribute `open` of a map. Its cells lie in a `bytes` object, because numpy lets anyone make
/// an array writable again unless the memory under it is immutable.
#[derive(Default)]
pub struct OpenCells(OnceLock<Py<PyBytes>>);

impl OpenCells {
    /// A read-only array of the cells of `grid`, which must be the same at each call.
    pub fn array<'py>(&self, py: Python<'py>, grid: &Grid) -> PyResult<Bound<'py, PyAny>> {
        let bytes = self.0.get_or_init(|| {
            let cells = (0..grid.size().cells()).map(|cell| u8::from(grid.bits().get(cell)));
            PyBytes::new(py, &cells.collect::<Vec<_>>()).unbind()
        });
        read_only(bytes.bind(py), grid.size(), "bool")
    }
}

/// `bytes` as an array that cannot be made writable.
pub fn read_only<'py>(
    bytes: &Bound<'py, PyBytes>,
    size: Size,
    dtype: &str,
) -> PyResult<Bound<'py, PyAny>> {
    bytes.py().get_type::<PyUntypedArray>().call1(((size.rows(), size.cols()), dtype, bytes))
}

/// `items` as rows of so many `columns`.
pub fn table<T: numpy::Element>(
    py: Python<'_>,
    items: Vec<T>,
    columns: usize,
) -> PyResult<Table<'_, T>> {
    let rows = items.len() / columns;
    PyArray1::from_vec(py, items).reshape([rows, columns])
}

/// A path, if there is one, as a row for each of its cells.
pub fn path_table(py: Python<'_>, path: Option<Vec<Pos>>) -> PyResult<Option<Table<'_, i32>>> {
    let numbers = |pos: Pos| [pos.row as i32, pos.col as i32];
    path.map(|path| table(py, path.into_iter().flat_map(numbers).collect(), 2)).transpose()
}
