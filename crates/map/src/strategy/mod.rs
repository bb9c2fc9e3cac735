//! Internal: which method answers each question.
//!
//! There is one rule: **do the cheap thing until it has cost as much as the dear one would, and then
//! do the dear one.** Whichever was better in hindsight, that takes at most twice its time, if the
//! price of the dear one is right. Where the question itself shows that the dear one pays, as a long
//! list does, it goes first.
//!
//! | File | Question | First | Then |
//! |---|---|---|---|
//! | `pair` | One distance | A dive | Floods from both ends |
//! | `stream` | Distances or paths, one at a time | Searches | The index |
//! | `list` | A list of distances | Searches | Fields from shared ends, or the index |
//! | `nearest` | The nearest of some cells | A queue | A flood |
//! | `field` | The distance of every cell | Ramps | A queue |
//! | `../diameter` | The longest shortest path | Boards or floods | A queue |
//!
//! Work is counted and never timed, so on one thread every run makes the same choices. Each file has
//! the costs that it needs, in nanoseconds, as profiles of the Moving AI maps show them. Only their
//! ratios matter, and a wrong one costs time, never an answer.

pub mod budget;
pub mod costs;
pub mod field;
pub mod lazy_index;
pub mod list;
pub mod nearest;
pub mod pair;
pub mod price;
pub mod stream;
