//! Reads whole numbers and arrays of them. A refusal ends with advice on what to pass instead.

use std::ops::RangeInclusive;

use numpy::prelude::*;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyBool;

use crate::arrays::{Array, value_error};

/// Returns the number that the argument called `name` holds.
pub fn whole_number(
    given: &Bound<'_, PyAny>,
    name: &str,
    range: RangeInclusive<u32>,
    advice: &str,
) -> PyResult<u32> {
    let refusal = || {
        let (least, most) = (range.start(), range.end());
        format!("{name} must be a whole number from {least} to {most}, not {given}: {advice}")
    };
    match given.extract() {
        Ok(number) if range.contains(&number) => Ok(number),
        Err(error) if error.is_instance_of::<PyTypeError>(given.py()) => {
            Err(PyTypeError::new_err(refusal()))
        }
        _ => Err(value_error(refusal())),
    }
}

/// Checks that the array called `name` holds integers from 0 to `most`. `advice` has one text for
/// another dtype, and one for a number out of range.
pub fn require_whole_numbers(
    array: &Array<'_>,
    name: &str,
    most: u32,
    advice: [&str; 2],
) -> PyResult<()> {
    let dtype = array.dtype();
    match (dtype.kind(), dtype.itemsize()) {
        _ if array.is_empty() => Ok(()),
        (b'b' | b'u', 1) if most >= u8::MAX.into() => Ok(()),
        (b'i' | b'u', _) => ["min", "max"].into_iter().try_for_each(|end| {
            let name = format!("each number in {name}");
            whole_number(&array.call_method0(end)?, &name, 0..=most, advice[1]).map(drop)
        }),
        _ => Err(PyTypeError::new_err(format!(
            "{name} must be integers, not {dtype}: {}",
            advice[0]
        ))),
    }
}

/// Like [`whole_number`], but also refuses True and False. Python counts them as 1 and 0, but whoever
/// passes one has taken the argument for a switch.
pub fn amount(
    given: &Bound<'_, PyAny>,
    name: &str,
    range: RangeInclusive<u32>,
    advice: &str,
) -> PyResult<u32> {
    if given.is_instance_of::<PyBool>() {
        return Err(PyTypeError::new_err(format!(
            "{name} must be a number, not {given}: {advice}"
        )));
    }
    whole_number(given, name, range, advice)
}
