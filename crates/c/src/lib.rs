//! The C interface. `include/gridbench.h` documents it, and each kind of map has a module.
//!
//! A reference has the layout of a C pointer, and `Option` adds NULL, so only arrays are reached
//! through raw pointers. A panic would abort at this border, and never unwind into C.
#![allow(unsafe_code, reason = "C calls these functions by name, and passes arrays by pointer")]

mod arguments;
mod map;
mod octile;
mod terrain;
mod toward;
