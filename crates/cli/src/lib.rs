//! gridbench's commands and benches, with your own variants and problems.
//!
//! ```no_run
//! use gridbench::{Problem, Treasure, Workbench};
//!
//! fn guess(map: &Treasure) -> usize {
//!     map.grid().open_count() / 2
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     Workbench::new().variant("guess", guess).run()
//! }
//! ```
//!
//! That program takes gridbench's command line: `check treasure` finds, shrinks and draws a map on
//! which `guess` is wrong, and `compare treasure` ranks it. A [`Definition`] adds a whole problem.
//!
//! With `default-features = false`, a crate that has its own problem compiles far less. It gets no
//! built-in problem and no `cargo bench`, `draw`, `profile`, `record`, `report` or `completions`.
//!
//! What this page shows is stable from release to release. Items hidden from it are internal.

mod solver_hash;

use std::any::type_name;
use std::env;
use std::path::Path;
use std::process::ExitCode;

#[doc(hidden)]
pub use gridbench_commands::HeapMeter;
pub use gridbench_core::{Answer, InvalidInput, Problem, Variant};
use gridbench_definition::{AnyProblem, AnyVariant};
pub use gridbench_definition::{Decimal, Definition, Input, Reader, ToAnswer};
pub use gridbench_generators::{Draft, RecipeError};
pub use gridbench_grid::simd::{SimdError, SimdLevel};
pub use gridbench_grid::text::ParseError;
#[doc(inline)]
pub use gridbench_grid::work::report_search;
pub use gridbench_grid::{Grid, MAX_CELLS, Pos, Size, SizeError};
#[cfg(feature = "full")]
pub use gridbench_problems::*;

/// Lets `compare`, `profile`, `diff` and `record` measure each variant's peak heap.
///
/// Write `gridbench::measure_heap!();` once, beside `main`. It sets the program's global allocator
/// to the system's, with a counter that is off while anything is timed. A program that sets another
/// allocator leaves this line out, and gets no heap figures.
#[macro_export]
macro_rules! measure_heap {
    () => {
        #[global_allocator]
        static GRIDBENCH_HEAP_METER: $crate::HeapMeter = $crate::HeapMeter;
    };
}

/// The built-in problems, and whatever is added to them.
#[must_use]
pub struct Workbench {
    problems: Vec<AnyProblem>,
}

impl Default for Workbench {
    fn default() -> Self {
        Self::new()
    }
}

impl Workbench {
    /// The built-in problems with their variants. With `default-features = false` there are none.
    pub fn new() -> Self {
        let problems = cfg_select! {
            feature = "full" => definitions(),
            _ => Vec::new(),
        };
        Self { problems }
    }

    /// Adds a variant to the problem whose input `solve` takes. It is held to that problem's
    /// reference solver, and the default variant stays what it was.
    ///
    /// The name may be made at run time and `solve` may own data, so a loop can add a sweep.
    ///
    /// # Panics
    /// If no problem so far has inputs of the type `I`.
    #[track_caller]
    pub fn variant<I: Input, A: ToAnswer>(
        mut self,
        name: impl AsRef<str>,
        solve: impl Fn(&I) -> A + Send + Sync + 'static,
    ) -> Self {
        let variant = AnyVariant::function(name, solve);
        let Some(problem) = self.problems.iter_mut().rfind(|it| it.takes(&variant)) else {
            panic!("{} takes a {}, which is no problem's input", variant.name, type_name::<I>());
        };
        problem.add_variant(variant);
        self
    }

    /// Adds a problem.
    pub fn problem<I: Input>(mut self, definition: Definition<I>) -> Self {
        let mut problem = definition.finish();
        problem.is_added = true;
        self.problems.push(problem);
        self
    }

    /// Runs this process's command line, and gives its exit status. Call it once, from `main`.
    ///
    /// Under `cargo bench` it runs criterion on the problems that were added or added to. For that,
    /// give the binary `harness = false` and `test = false` in `Cargo.toml`.
    pub fn run(self) -> ExitCode {
        // Cargo puts this flag last. After `--` it would be an outside program's.
        let has = |word: &str| env::args_os().any(|it| it == word);
        if env::args_os().last().is_some_and(|it| it == "--bench") && !has("--") {
            return gridbench_commands::bench(self.problems, &|case| case.is_default);
        }
        if cfg!(feature = "full") {
            gridbench_commands::watch_solvers(has_other_solvers);
        }
        gridbench_commands::run(self.problems)
    }
}

/// Whether `root` is a checkout of gridbench whose solvers differ from those that were compiled.
fn has_other_solvers(root: &Path) -> bool {
    let built_from = const { u64::from_str_radix(env!("GRIDBENCH_SOLVER_HASH"), 10) };
    root.join("crates/problems/treasure").is_dir()
        && built_from != Ok(solver_hash::solver_hash(root))
}
