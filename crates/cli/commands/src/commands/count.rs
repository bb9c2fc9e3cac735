use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use gridbench_measure::{Layout, ranking};
use gridbench_track::left_out;

use crate::arguments::Machine;
use crate::tracking::{Choice, enter_counts, left_out_list, require_countable_level, with_tracker};
use crate::verdict::Verdict;

/// Count the instructions of this program's own variants (needs its source and valgrind)
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  gridbench count
  gridbench count --filter 'taxi/.*/tuned'
  gridbench count --inputs routes=scenarios/")]
pub struct Count {
    #[command(flatten)]
    choice: Choice,
}

impl Count {
    pub fn run(self, machine: &Machine, verdict: &mut Verdict) -> Result<()> {
        require_countable_level(machine)?;
        let run = self.choice.with_settings(machine, |settings| {
            let run = with_tracker(settings, verdict, |tracker| tracker.count())?;
            Ok(run.inspect(|run| enter_counts(verdict, run, settings)))
        })?;
        let Some(mut run) = run else { return Ok(()) };
        let wrong = run.wrong();

        // A wrong answer has no count.
        for case in &mut run.cases {
            let name = case.name();
            case.results.retain(|it| !wrong.contains_key(&format!("{name}/{}", it.label())));
        }
        let mut text = left_out_list(Layout::Plain, &left_out(&run.cases));
        for (problem, cases) in ranking::by_problem(&run.cases) {
            let (level, counts) = (&run.simd, ranking::counts(cases));
            text += &format!("{problem}: instructions an input (SIMD level {level})\n{counts}\n");
        }
        let wrong: Vec<_> = wrong.iter().map(|(id, how)| format!("{id}: {how}")).collect();
        text += &Layout::Plain.list("Wrong answers", &wrong);
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}
