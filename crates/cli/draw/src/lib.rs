//! Pictures of a map with its route, or with the work of its solvers, as text and as SVG.
//!
//! **Internal.** Any release may change this crate; the `gridbench` command is its stable face.

mod palette;
mod raster;
#[cfg(feature = "svg")]
mod svg;
mod text;
#[cfg(feature = "svg")]
pub mod work;

pub use palette::variant_colour;
#[cfg(feature = "svg")]
pub use svg::svg;
pub use text::{brief_text, text};
