//! Gets the programs of the working tree and of a base, by building them or from earlier runs.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::PathBuf;

use super::{Progress, Tracker};
use crate::build::Build;
use crate::callgrind::require_valgrind;
use crate::counting::Counter;
use crate::kept::Kept;
use crate::probe::{Probe, Role};
use crate::side::Side;
use crate::{Error, Plan, Settings};

/// The working tree, built.
pub(super) struct Head {
    pub(super) build: Build,
    pub(super) probe: Probe,
    /// The settings for counting, with a SIMD level that valgrind can run.
    pub(super) counted: Settings,
    _scratch: File,
}

/// Both sides of a diff, built.
pub(super) struct Builds {
    pub(super) head: Head,
    /// `None` if the base is the same program.
    pub(super) base: Option<Probe>,
    /// The source files that differ, by their paths from the repository's top.
    pub(super) changed_files: BTreeSet<PathBuf>,
}

impl Head {
    pub(super) fn counter(&self) -> Counter<'_> {
        Counter { inputs: &self.probe.inputs, settings: &self.counted }
    }

    /// [Counts](Counter::count) the plans, of which the working tree's is the last.
    pub(super) fn count(
        &self,
        plans: &mut [(&Probe, &mut Plan)],
        uses_kept: bool,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        progress.begin("counting");
        let counted = self.counter().count(plans, uses_kept, progress);
        progress.end();
        counted
    }
}

impl Tracker<'_> {
    /// Builds the working tree, to be counted.
    pub(super) fn build(&self) -> Result<Head, Error> {
        require_valgrind()?;
        let lock = self.checkout.lock_scratch()?;
        self.build_head(&Side::working_tree(self.checkout)?, lock, true)
    }

    pub(super) fn build_both(&self, commit: &str, is_counted: bool) -> Result<Builds, Error> {
        if is_counted {
            require_valgrind()?;
        }
        let (checkout, lock) = (self.checkout, self.checkout.lock_scratch()?);
        let (base, before) = (Side::commit(checkout, commit)?, Side::working_tree(checkout)?);
        let source_before = before.source_key()?;
        let head = self.build_head(&before, lock, is_counted)?;
        let after = Side::working_tree(checkout)?;
        let key = |side: &Side<'_>| {
            side.source_key().map(|source| format!("{source}-{:x}", head.build.dependencies_key))
        };
        // After an edit during the build, nobody knows which source the program is of.
        if after.source_key()? == source_before
            && let Some(other_files) = after.other_sources(&head.build)
        {
            head.probe.kept.set_source(&key(&after)?, other_files)?;
        }
        let changed_files = &base.changed_files(&before) | &base.changed_files(&after);
        if changed_files.is_empty() {
            return Ok(Builds { head, base: None, changed_files });
        }
        let kept = match Kept::built_from(checkout, &key(&base)?) {
            Some(kept) => kept,
            None => {
                let build = base.build_from(&after, &head.build, is_counted)?;
                let kept = Kept::copy_of(checkout, &build.executable)?;
                if let Some(other_files) = base.other_sources(&build) {
                    kept.set_source(&key(&base)?, other_files)?;
                }
                kept
            }
        };
        let base = (kept != head.probe.kept).then(|| Probe::new(kept, Role::Base, checkout));
        Ok(Builds { head, base, changed_files })
    }

    fn build_head(&self, side: &Side<'_>, _scratch: File, is_counted: bool) -> Result<Head, Error> {
        let build = side.build_in_place(is_counted)?;
        let kept = Kept::copy_of(self.checkout, &build.executable)?;
        let probe = Probe::new(kept, Role::Head, self.checkout);
        let mut counted = self.settings.clone();
        if is_counted {
            counted.simd = Some(probe.counted_level(self.settings)?);
        }
        Ok(Head { build, probe, counted, _scratch })
    }
}
