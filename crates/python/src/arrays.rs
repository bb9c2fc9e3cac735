//! Positions and cells, from Python's objects and to numpy's arrays.

use std::fmt::Display;

use gridbench_map::{Grid, Map, Pos, Size};
use numpy::prelude::*;
use numpy::{PyArray1, PyArray2, PyReadonlyArray2, PyUntypedArray};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;

pub type Table<'py, T> = Bound<'py, PyArray2<T>>;

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

fn as_array<'py>(any: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyUntypedArray>> {
    Ok(any.py().import("numpy")?.call_method1("asarray", (any,))?.cast_into()?)
}

/// The same numbers, row by row and aligned, as this `dtype`.
fn in_order<'py, T: numpy::Element>(
    array: &Bound<'py, PyAny>,
) -> PyResult<PyReadonlyArray2<'py, T>> {
    let arguments = (array, numpy::dtype::<T>(array.py()), "CA");
    Ok(array
        .py()
        .import("numpy")?
        .call_method1("require", arguments)?
        .cast_into::<PyArray2<T>>()?
        .try_readonly()?)
}

pub fn map(open: &Bound<'_, PyAny>) -> PyResult<Map> {
    let open = as_array(open)?;
    if open.dtype().kind() != b'b' {
        return Err(PyTypeError::new_err(format!(
            "a map is an array of bool, not of {}, as 0 and 1 can each mean a wall: \
             pass `cells == 0` or `cells != 0`, whichever is True where it is open",
            open.dtype()
        )));
    }
    let &[rows, cols] = open.shape() else {
        return Err(value_error(format_args!("a map has 2 dimensions, not {}", open.ndim())));
    };
    let size = Size::new(rows as u64, cols as u64).map_err(value_error)?;
    let bytes = in_order::<u8>(&open.call_method1("view", ("uint8",))?)?;
    Map::from_bytes(size, bytes.as_slice()?).map_err(value_error)
}

pub fn cells<'py>(py: Python<'py>, grid: &Grid) -> PyResult<Table<'py, bool>> {
    let open = (0..grid.size().cells()).map(|cell| grid.bits().get(cell)).collect();
    table(py, open, grid.size().cols() as usize)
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

/// The open cell that the argument called `name` gives.
pub fn position(grid: &Grid, given: &Bound<'_, PyAny>, name: &str) -> PyResult<Pos> {
    match given.extract() {
        Ok(numbers) => open_cell(grid, numbers, name),
        Err(error) if error.is_instance_of::<PyOverflowError>(given.py()) => {
            Err(value_error(format_args!("{name} = {given} is off the map")))
        }
        Err(error) => Err(error),
    }
}

/// The open cells that the argument called `name` gives.
pub fn positions(grid: &Grid, given: &Bound<'_, PyAny>, name: &str) -> PyResult<Vec<Pos>> {
    let array = as_array(given)?;
    match (array.shape(), array.dtype().kind()) {
        ([0] | [0, 2], _) => Ok(Vec::new()),
        ([_, 2], b'i') => {
            let numbers = in_order::<i64>(&array)?;
            let rows = numbers.as_slice()?.as_chunks().0.iter().enumerate();
            rows.map(|(at, &numbers)| open_cell(grid, numbers, format_args!("{name}[{at}]")))
                .collect()
        }
        ([_, 2], b'u') if array.dtype().itemsize() < 8 => {
            positions(grid, &array.call_method1("astype", ("int64",))?, name)
        }
        // These may hold numbers that no `i64` does.
        (&[count, 2], b'u' | b'O') => (0..count)
            .map(|at| position(grid, &array.get_item(at)?, &format!("{name}[{at}]")))
            .collect(),
        ([_, 2], _) => {
            Err(PyTypeError::new_err(format!("{name} must be integers, not {}", array.dtype())))
        }
        _ => Err(value_error(format_args!(
            "{name} must have the shape (n, 2), not {}",
            array.getattr("shape")?
        ))),
    }
}

/// Each of `firsts`, the argument called `name`, with its goal.
pub fn pairs(
    grid: &Grid,
    firsts: &Bound<'_, PyAny>,
    goals: &Bound<'_, PyAny>,
    name: &str,
) -> PyResult<Vec<(Pos, Pos)>> {
    let (firsts, goals) = (positions(grid, firsts, name)?, positions(grid, goals, "goals")?);
    if firsts.len() != goals.len() {
        return Err(value_error(format_args!(
            "there are {} {name} but {} goals",
            firsts.len(),
            goals.len()
        )));
    }
    Ok(firsts.into_iter().zip(goals).collect())
}

fn open_cell(grid: &Grid, [row, col]: [i64; 2], name: impl Display) -> PyResult<Pos> {
    let pos = Pos::new(row.try_into().unwrap_or(u32::MAX), col.try_into().unwrap_or(u32::MAX));
    if grid.is_open(pos) {
        return Ok(pos);
    }
    let fault = if grid.size().contains(pos) { "on a wall" } else { "off the map" };
    Err(value_error(format_args!("{name} = ({row}, {col}) is {fault}")))
}
