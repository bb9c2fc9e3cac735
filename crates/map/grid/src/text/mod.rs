//! Reading and writing maps as text.
//!
//! Input is streamed through a small buffer: a header over the limit is refused before the rest is
//! read, and a large file costs one bit a cell.

mod error;
mod kinds;
mod map;
mod rows;
mod scanner;

pub use error::{Location, ParseError};
pub use map::{AgentEnd, read_agents, read_map, read_map_and_agents};
pub use rows::{Alphabet, read_rows, write_rows};
pub use scanner::Scanner;
