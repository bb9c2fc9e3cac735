//! A map and the route behind its answer, as text and as SVG.
//!
//! **Internal.** Any release may change this crate; the `gridbench` command is its stable face.
//!
//! Each problem says what to show, as a [`Picture`]. The two renderers know nothing of problems.

mod bucket;
mod ink;
mod picture;
mod raster;
mod svg;
mod taxi;
mod text;
mod treasure;

pub use picture::{Draw, Picture};
