//! Baekjoon 2589, and AtCoder's smaller form of it, ABC151 D.

use gridbench_definition::AnyInput;
use gridbench_definition::judge::{Form, Guarantee, Judge};
use gridbench_generators::largest_island;

use crate::{Grid, Problem, Treasure};

pub(super) const JUDGES: &[Judge] = &[
    Judge { form: Some(Form::own("the letters `L` and `W`")), ..Judge::plain("baekjoon") },
    Judge {
        side: Some(20),
        form: Some(Form {
            text: |input| input.to_string().replace('L', ".").replace('W', "#"),
            // The answers are 9, 3 and 8. Without the letters, a program sees 0 or 6.
            samples: &[
                "4 4\nLLLL\nWWWL\nLLLL\nLWWW\n",
                "4 4\nLLLW\nWLWW\nWLWW\nWWWW\n",
                "4 4\nLLLL\nLWWL\nLWWW\nLLWW\n",
            ],
            ..Form::own("the letters `.` and `#`")
        }),
        environment: &[("ATCODER", "1")],
        guarantee: Some(Guarantee {
            holds: is_one_island,
            mend: largest_island_alone,
            harmless_mistakes: &["first-island-only", "last-island-only", "largest-island-only"],
        }),
        ..Judge::plain("atcoder")
    },
];

fn is_one_island(input: &AnyInput) -> bool {
    let grid = input.typed::<Treasure>().grid();
    largest_island(grid).len() == grid.open_count()
}

fn largest_island_alone(input: &AnyInput) -> AnyInput {
    let grid = input.typed::<Treasure>().grid();
    let mut alone = Grid::from_fn(grid.size(), |_| false);
    largest_island(grid).into_iter().for_each(|pos| alone.set_open(pos, true));
    input.problem.input(Treasure::new(alone))
}
