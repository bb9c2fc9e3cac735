//! A picture of a map and its route, as text and as SVG.
//!
//! **Internal.** Any release may change this crate; the `gridbench` command is its stable face.

mod raster;
#[cfg(feature = "svg")]
mod svg;
mod text;

#[cfg(feature = "svg")]
pub use svg::svg;
pub use text::{brief_text, text};
