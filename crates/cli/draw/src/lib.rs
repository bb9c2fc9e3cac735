//! A picture of a map and its route, as text and as SVG.
//!
//! **Internal.** Any release may change this crate; the `gridbench` command is its stable face.

mod raster;
mod svg;
mod text;

pub use svg::svg;
pub use text::{brief_text, text};
