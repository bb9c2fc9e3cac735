//! Of all the equal paths, follow only the one that takes its diagonal steps first. This is jump point
//! search (Harabor and Grastien, 2011).
//!
//! ```text
//! s - - - - - - -     A diagonal may go on, or turn into its row or its column.
//! . \ - - - - - -     A straight line may turn only just past the end of a wall, at J:
//! . | \ - - - J .     anywhere else, an earlier diagonal step would have done as well.
//! . | | \ # # . .
//! ```
//!
//! So only those *jump points* and the goal enter the heap, and the cells between are merely looked
//! at. It gains least in noise, where most cells are jump points. On open ground it looks at far more
//! cells than `astar` visits.

use crate::astar::{AStar, Visit};
use crate::moves::{HEADINGS, Heading, Padded, ahead};
use crate::{Length, Lengths, OctileRoutes, Pos, SimdLevel, Variant, cost, printed};

pub(super) const VARIANT: Variant =
    Variant::new("pruned", "jump point search, cell by cell", solve).cost(cost::jumps_by_cells);

fn solve(input: &OctileRoutes, _: SimdLevel) -> Lengths {
    let map = Padded::new(input.grid());
    let mut search = AStar::new(&map);
    let length = |&(start, goal): &(Pos, Pos)| {
        printed(by_jumps(&mut search, &map, start, goal, |pos, way| jump(&map, pos, way, goal)))
    };
    input.pairs().iter().map(length).collect()
}

/// Returns the goal or the first jump point on a straight line from `pos`, unless a wall comes first.
#[inline]
fn jump(map: &Padded, mut pos: Pos, heading: Heading, goal: Pos) -> Option<Pos> {
    while map.is_open(pos, heading) {
        pos = ahead(pos, heading, 1);
        if pos == goal || sides(heading).iter().any(|&side| may_turn(map, pos, heading, side)) {
            return Some(pos);
        }
    }
    None
}

#[inline]
fn sides((down, right): Heading) -> [Heading; 2] {
    [(right, down), (-right, -down)]
}

/// Returns whether a wall on `side` has just ended, for a straight line that has come to `pos`.
#[inline]
fn may_turn(map: &Padded, pos: Pos, heading: Heading, side: Heading) -> bool {
    map.is_open(pos, side) & !map.is_open(pos, (side.0 - heading.0, side.1 - heading.1))
}

/// Returns the length of a shortest path, where `jump` does what [`jump`] does.
pub(crate) fn by_jumps(
    search: &mut AStar<'_>,
    map: &Padded,
    start: Pos,
    goal: Pos,
    jump: impl Fn(Pos, Heading) -> Option<Pos>,
) -> Option<Length> {
    let follow = |search: &mut AStar<'_>, from: Visit, heading @ (down, right): Heading| {
        let mut pos = from.pos;
        if down == 0 || right == 0 {
            return jump(pos, heading)
                .into_iter()
                .for_each(|point| search.reach(from, point, heading));
        }
        while map.may_step(pos, heading) {
            pos = ahead(pos, heading, 1);
            if pos == goal {
                return search.reach(from, pos, heading);
            }
            for straight in [(down, 0), (0, right)] {
                jump(pos, straight)
                    .into_iter()
                    .for_each(|point| search.reach(from, point, straight));
            }
        }
    };
    search.length(start, goal, |search, from @ Visit { pos, heading, .. }| {
        if pos == start {
            return HEADINGS.into_iter().for_each(|heading| follow(search, from, heading));
        }
        follow(search, from, heading);
        for side in sides(heading).into_iter().filter(|&side| may_turn(map, pos, heading, side)) {
            follow(search, from, side);
            follow(search, from, (heading.0 + side.0, heading.1 + side.1));
        }
    })
}
