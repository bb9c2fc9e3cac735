//! Internal: chooses the method that answers each question.
//!
//! There is one rule, and [`budget::Budget`] implements it: use the cheap method until it has cost
//! as much as the expensive one would, and then switch. [`costs`] has the prices.
//!
//! | Question | Cheap method | Expensive method | File |
//! |---|---|---|---|
//! | One distance | A dive | Floods from both ends | `pair` |
//! | Distances, one at a time | Searches | The index | `lazy_index` |
//! | A list of distances | Searches | Fields from shared ends, or the index | `list` |
//! | The nearest of some cells | A queue | A flood, and then look-ups in the index | `nearest` |
//! | The distance of every cell | Ramps | A queue | `field` |
//! | Distances to one goal | The index | A table | `../toward` |
//! | The longest shortest path | Boards or floods | A queue | `../diameter` |
//!
//! A few choices cannot use a budget, because there is no cheap method to try first:
//!
//! - A `Toward` builds the map's index at once. Its only other method is a table, which costs about as
//!   much and serves only one goal.
//! - A field skips ramps when the map has so many runs that visiting them costs more than a queue.
//! - A list builds the optional parts of its index (`gridbench_index::list`) by counting their uses.
//! - The diameter alternates balls and hubs by their progress, since neither has a known price.

pub mod budget;
pub mod buffers;
pub mod costs;
pub mod field;
pub mod lazy_index;
pub mod list;
pub mod nearest;
pub mod pair;
