//! Wrong bucket solvers. Most are the closed form, with a wrong test for the detour.

use gridbench_definition::maps::closed_cells;
use gridbench_definition::stress::Mistake;

use crate::{Bucket, Pos, Problem};

pub(super) const MISTAKES: &[Mistake<Bucket>] = &[
    Mistake::new("rock-ignored", |farm| detour_if(farm, |_, _| false)),
    Mistake::new("detour-whenever-in-line", |farm| detour_if(farm, |line, _| line.is_shared())),
    Mistake::new("detour-in-rows-only", |farm| unless(farm, |row, _| !row.is_shared())),
    Mistake::new("detour-in-columns-only", |farm| unless(farm, |row, _| row.is_shared())),
    Mistake::new("no-detour-upwards", |farm| unless(farm, |row, _| row.lake < row.barn)),
    Mistake::new("no-detour-downwards", |farm| unless(farm, |row, _| row.lake > row.barn)),
    Mistake::new("no-detour-leftwards", |farm| unless(farm, |_, col| col.lake < col.barn)),
    Mistake::new("no-detour-rightwards", |farm| unless(farm, |_, col| col.lake > col.barn)),
    Mistake::new("detour-for-a-rock-beside-the-line", |farm| {
        detour_if(farm, |line, along| line.barn == line.lake && along.is_between())
    }),
    Mistake::new("detour-for-a-rock-in-line-with-the-barn", |farm| {
        detour_if(farm, |line, along| line.barn == line.rock && along.is_between())
    }),
    Mistake::new("detour-for-a-rock-in-line-with-the-lake", |farm| {
        detour_if(farm, |line, along| line.lake == line.rock && along.is_between())
    }),
    Mistake::new("detour-for-a-rock-in-the-rectangle", |farm| {
        detour_if(farm, |line, along| {
            blocks(line, along) || line.is_between() && along.is_between()
        })
    }),
    Mistake::new("sign-of-a-difference-kept", |farm| {
        let [row, col] = axes(farm);
        (row.lake - row.barn + col.lake - col.barn).abs() - 1 + detour_if(farm, blocks)
            - direct(farm)
    }),
];

/// The rows of the three things, or their columns.
#[derive(Clone, Copy)]
struct Axis {
    barn: i64,
    lake: i64,
    rock: i64,
}

impl Axis {
    fn is_shared(self) -> bool {
        self.barn == self.lake && self.lake == self.rock
    }

    fn is_between(self) -> bool {
        (self.rock - self.barn) * (self.rock - self.lake) < 0
    }
}

fn axes(farm: &Bucket) -> [Axis; 2] {
    let rock = closed_cells(farm.grid()).next().expect("a judge's farm has a rock");
    let axis = |of: fn(Pos) -> u32| {
        let [barn, lake, rock] = [farm.barn(), farm.lake(), rock].map(|pos| of(pos).into());
        Axis { barn, lake, rock }
    };
    [axis(|pos| pos.row), axis(|pos| pos.col)]
}

/// The right test.
fn blocks(line: Axis, along: Axis) -> bool {
    line.is_shared() && along.is_between()
}

fn direct(farm: &Bucket) -> i64 {
    i64::from(farm.barn().manhattan(farm.lake())) - 1
}

/// `test` is asked of the rows and the columns, and then of the columns and the rows.
fn detour_if(farm: &Bucket, test: fn(Axis, Axis) -> bool) -> i64 {
    let [row, col] = axes(farm);
    direct(farm) + if test(row, col) || test(col, row) { 2 } else { 0 }
}

/// Right, but for the detours that `is_forgotten` picks by their rows and columns.
fn unless(farm: &Bucket, is_forgotten: fn(Axis, Axis) -> bool) -> i64 {
    let [row, col] = axes(farm);
    if is_forgotten(row, col) { direct(farm) } else { detour_if(farm, blocks) }
}
