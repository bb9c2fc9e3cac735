//! Maps from files. Python opens and reads them, so that its usual `OSError` comes out.

use std::io::{self, Read};

use gridbench_map::Map;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arrays::value_error;

/// A Python file, and the exception that stopped it.
struct File<'py> {
    file: Bound<'py, PyAny>,
    failure: Option<PyErr>,
}

impl Read for File<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.file.call_method1("read", (buffer.len(),));
        match bytes.and_then(|bytes| Ok(bytes.cast_into::<PyBytes>()?)) {
            Ok(bytes) => bytes.as_bytes().read(buffer),
            Err(failure) => {
                self.failure = Some(failure);
                Err(io::ErrorKind::Other.into())
            }
        }
    }
}

/// The map in the file at `path`.
pub fn read_map(path: &Bound<'_, PyAny>) -> PyResult<Map> {
    let py = path.py();
    let path = py.import("os")?.call_method1("fspath", (path,))?;
    let mut file = File { file: py.import("io")?.call_method1("FileIO", (&path,))?, failure: None };
    let map = Map::read(&mut file);
    file.file.call_method0("close")?;
    match file.failure {
        Some(failure) => Err(failure),
        None => map.map_err(|error| value_error(format_args!("{path}: {error}"))),
    }
}
