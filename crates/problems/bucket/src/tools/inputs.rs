//! Random and extreme farms.

use gridbench_definition::Scope;
use gridbench_generators::{Draft, Generate, Recipe, Rng, Rock};

use crate::{Bucket, Grid, Pos, Size};

/// The row and column of the barn, the lake and the rock. -1 is the last.
type Shape = [(i32, i32); 3];

/// Each shape stands for several of its images, since a solution may be wrong one way round only.
const EXTREMES: &[(&str, Shape, &[u8])] = &[
    ("blocked-along-the-border", [(0, 0), (0, -1), (0, 1)], &[0, 1, 2, 3, 4, 5, 6, 7]),
    ("blocked-inside", [(1, 1), (1, 3), (1, 2)], &[0, 3, 4, 7]),
    ("rock-beyond", [(0, 1), (0, -2), (0, -1)], &[0, 3, 4, 7]),
    ("rock-behind", [(0, 1), (0, -1), (0, 0)], &[0, 3, 4, 7]),
    ("opposite-corners", [(0, 0), (-1, -1), (0, 1)], &[0, 3, 5, 6]),
    ("diagonal-neighbours", [(0, 0), (1, 1), (1, 0)], &[0, 3, 5, 6]),
];

pub(super) fn extremes(size: Size) -> impl Iterator<Item = (&'static str, Bucket)> {
    EXTREMES.iter().flat_map(move |&(name, shape, images)| {
        images.iter().filter_map(move |&image| {
            Some((name, farm(size, shape.map(|cell| image_of(cell, image, size)))?))
        })
    })
}

/// The bits of `image` mirror the rows, mirror the columns, and swap rows with columns.
fn image_of((row, col): (i32, i32), image: u8, size: Size) -> Pos {
    let (row, col) = if image & 4 == 0 { (row, col) } else { (col, row) };
    let place = |at: i32, mirror: u8, count: u32| {
        (if image & mirror == 0 { at } else { -1 - at }).rem_euclid(count as i32) as u32
    };
    Pos::new(place(row, 1, size.rows()), place(col, 2, size.cols()))
}

pub(super) fn random(size: Size, scope: &Scope, rng: &mut Rng) -> Option<Bucket> {
    if scope.family.is_none() && rng.chance(60) {
        return huddle(size, rng);
    }
    let (_, rock) = rng.pick(Rock::WORDS)?;
    let grid = match &scope.family {
        Some(family) => family.draw(size, rng),
        None => Grid::from_fn(size, |_| true),
    };
    Bucket::place(Draft { map: grid, recipe: &Recipe::default().rock(rock), rng }).ok()
}

/// A farm whose three things often share a row or a column, or just miss one, or touch the border.
fn huddle(size: Size, rng: &mut Rng) -> Option<Bucket> {
    let centre = rng.pos(size);
    let mut near = |centre: u32, count: u32| match rng.below(8) {
        0..3 => centre,
        3 => centre.saturating_sub(1),
        4 => (centre + 1).min(count - 1),
        5 => rng.below(2) * (count - 1),
        _ => rng.below(count),
    };
    farm(
        size,
        [(); 3].map(|()| Pos::new(near(centre.row, size.rows()), near(centre.col, size.cols()))),
    )
}

fn farm(size: Size, [barn, lake, rock]: [Pos; 3]) -> Option<Bucket> {
    Bucket::new(Grid::from_fn(size, |pos| pos != rock), barn, lake).ok()
}
