//! Chooses pairs of sources for an island whose balls are all small.
//!
//! Such an island is a loop, or a bundle of them. A pair of sources settles the cells whose long
//! paths all pass one of the two, so the best pair is a narrow cut. None of this bears on
//! exactness, and each round searches from a candidate, which drops at least that one.

use std::collections::VecDeque;

use super::log::Cell;
use super::{Narrow, State};
use crate::Pos;
use crate::diameter::Longest;
use crate::diameter::cover::{Role, search_and_drop};

fn search(map: &mut Narrow<'_>, source: Cell, longest: &mut Longest) -> Option<Cell> {
    search_and_drop(map, source, Role::First, longest)
}

/// Tries the opposite corners of the island. Streets that run one way from a frame to itself, at
/// any slant, lie on shortest paths between two of them.
pub(super) fn search_corners(map: &mut Narrow<'_>, longest: &mut Longest) -> Option<()> {
    let mut corners = [(i32::MIN, 0); 4];
    for cell in map.log.cells() {
        let Pos { row, col } = map.log.pos(cell);
        let (sum, difference) = ((row + col) as i32, row as i32 - col as i32);
        for (corner, reach) in corners.iter_mut().zip([difference, -difference, sum, -sum]) {
            if reach > corner.0 {
                *corner = (reach, cell);
            }
        }
    }
    for (_, corner) in corners {
        search(map, corner, longest)?;
        map.keep();
    }
    Some(())
}

/// Tries two hubs of one candidate. Gives the farthest candidate from the second, if any are left.
///
/// The first hub is where many of the candidate's long paths pass, such as the end of its corridor.
/// The second is the same for the partners that the first leaves open, and lies far from the first.
/// On a loop the two are opposite each other. In a bundle they cut off the candidate's side, and as
/// the candidate is a random one, that is a fair share of them all, as with a pivot of quicksort.
pub(super) fn search_hubs(map: &mut Narrow<'_>, longest: &mut Longest) -> Option<Cell> {
    let start = any_candidate(map);
    search(map, start, longest)?;
    search(map, hub(map, |_| true, |_| 1), longest)?;
    map.keep();
    search(map, start, longest)?;
    let reach = longest.steps - map.state(start).kept();
    let farthest = search(map, hub(map, |it| it.kept() > reach, State::kept), longest)?;
    map.keep();
    Some(farthest)
}

/// A candidate, by a hash of their number.
fn any_candidate(map: &Narrow<'_>) -> Cell {
    let fraction = (map.candidates as u32).wrapping_mul(0x9E37_79B9);
    let place = (u64::from(fraction) * map.candidates as u64) >> 32;
    let mut candidates = map.log.cells().filter(|&cell| map.state(cell).is_candidate());
    candidates.nth(place as usize).expect("the candidates are counted")
}

/// The cell of the last search's tree with the largest product of its depth, its `merit`, and the
/// number of candidates behind it that are `open`. The first and the last are a guess at how many
/// shortest paths pass it.
fn hub(map: &Narrow<'_>, is_open: impl Fn(State) -> bool, merit: impl Fn(State) -> u32) -> Cell {
    // Children are logged in the order of their parents, so a queue brings each count to its own.
    let (mut subtrees, mut hub) = (VecDeque::new(), (-1.0, map.log.source()));
    for (entry, depth) in map.log.inwards() {
        let (cell, state) = (entry.cell(), map.state(entry.cell()));
        let mut behind = u32::from(state.is_candidate() && is_open(state));
        while let Some((_, count)) = subtrees.pop_front_if(|&mut (parent, _)| parent == cell as u32)
        {
            behind += count;
        }
        if behind == 0 {
            continue;
        }
        subtrees.push_back((map.log.parent(entry) as u32, behind));
        let score = behind as f32 * depth as f32 * merit(state) as f32;
        if score > hub.0 {
            hub = (score, cell);
        }
    }
    hub.1
}
