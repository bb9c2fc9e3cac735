//! Arranges the corners in a tree, so that every edge joins a corner to one of its ancestors.
//!
//! Corners are removed from the graph one by one. Removing a corner joins its neighbours to each
//! other, and whichever of them is removed first becomes its parent. Corners with at most two
//! neighbours go first, which takes mazes apart. The rest are ordered by nested dissection: a
//! straight line divides them, and a *cut* is a set of corners that meets every edge across that
//! line. Both sides are removed in the same way, and the cut last.
//!
//! Any order gives exact answers. A poor one only makes the tree taller, and so the labels longer.

use std::ops::Range;

use super::cover::Cover;
use super::graph::Graph;
use super::labels::LARGEST_CLIMB;

/// A part with no more corners than this is not cut again.
const SMALL_PART: usize = 10;
/// A line is a row, a column or either diagonal.
const AXES: usize = 4;
const NONE: u32 = u32::MAX;

/// The tree of a map's corners.
pub(super) struct Tree {
    /// For each corner, its place in depth-first order.
    pub(super) places: Vec<u32>,
    /// For each place, the number of its ancestors.
    pub(super) depths: Vec<u32>,
    /// For each place, the number of corners in its subtree, including itself.
    pub(super) sizes: Vec<u32>,
}

/// Returns the tree of `graph`. It gives up as soon as the corners that cannot do without labels need
/// over `most_lengths` in them, so that a map whose index cannot fit wastes little time.
pub(super) fn tree(graph: &Graph, most_lengths: usize) -> Option<Tree> {
    let mut rest = Neighbours {
        ranges: graph.edges.ranges.clone(),
        all: graph.edges.all.iter().map(|edge| edge.to).collect(),
    };
    let (mut order, mut core) = rest.peel();
    Dissection::new(graph, &rest).arrange(&mut core, most_lengths)?;
    order.append(&mut core);

    // Liu's algorithm: a corner adopts the roots of the trees that it has an edge into.
    let (mut parents, mut towards_root) = (vec![NONE; order.len()], vec![NONE; order.len()]);
    for &corner in &order {
        towards_root[corner as usize] = corner;
        for edge in graph.edges.of(corner) {
            let mut at = edge.to as usize;
            while towards_root[at] != NONE && towards_root[at] != corner {
                let next = std::mem::replace(&mut towards_root[at], corner) as usize;
                if next == at {
                    parents[at] = corner;
                }
                at = next;
            }
        }
    }
    Some(depth_first(&order, &parents))
}

/// Numbers a forest depth first. In `order`, children come before their parents.
fn depth_first(order: &[u32], parents: &[u32]) -> Tree {
    let (mut sizes, mut places, mut trees) = (vec![1; order.len()], vec![0; order.len()], 0);
    // A child comes after its parent and the subtrees of its earlier siblings.
    for corner in order.iter().map(|&corner| corner as usize) {
        let size = sizes[corner];
        let before = sizes.get_mut(parents[corner] as usize).unwrap_or(&mut trees);
        (places[corner], *before) = (*before, *before + size);
    }
    let (mut depths, mut sizes_by_place) = (vec![0; order.len()], vec![0; order.len()]);
    for corner in order.iter().rev().map(|&corner| corner as usize) {
        if let Some(&above) = places.get(parents[corner] as usize) {
            places[corner] += above;
            depths[places[corner] as usize] = depths[above as usize] + 1;
        }
        sizes_by_place[places[corner] as usize] = sizes[corner];
    }
    Tree { places, depths, sizes: sizes_by_place }
}

/// The graph while corners leave it.
struct Neighbours {
    ranges: Vec<Range<u32>>,
    all: Vec<u32>,
}

impl Neighbours {
    fn of(&self, corner: u32) -> &[u32] {
        let Range { start, end } = self.ranges[corner as usize];
        &self.all[start as usize..end as usize]
    }

    /// Takes out the corners that have at most two neighbours, until none is left. Returns them in that
    /// order, and the others.
    fn peel(&mut self) -> (Vec<u32>, Vec<u32>) {
        let count = self.ranges.len();
        let (mut gone, mut last_rounds) = (Vec::with_capacity(count), vec![0; count]);
        let mut waiting: Vec<_> =
            (0..count as u32).filter(|&corner| self.of(corner).len() <= 2).collect();
        // No two neighbours go in one round, so a chain halves each time and its tree stays low.
        for round in 1.. {
            for corner in std::mem::take(&mut waiting) {
                if last_rounds[corner as usize] == round {
                    waiting.push(corner);
                    continue;
                }
                let [a, b] = [0, 1].map(|at| self.of(corner).get(at).copied().unwrap_or(NONE));
                for (own, other) in [(a, b), (b, a)].into_iter().filter(|&(own, _)| own != NONE) {
                    last_rounds[own as usize] = round;
                    if self.replace(own, corner, other) == Some(2) {
                        waiting.push(own);
                    }
                }
                gone.push(corner);
            }
            if waiting.is_empty() {
                break;
            }
        }
        (gone, (0..count as u32).filter(|&corner| self.of(corner).len() > 2).collect())
    }

    /// Gives `corner` the neighbour `new` in place of `old`. If that is `NONE` or a neighbour already,
    /// the corner has one fewer, and this returns their number.
    fn replace(&mut self, corner: u32, old: u32, new: u32) -> Option<usize> {
        let range = &mut self.ranges[corner as usize];
        let own = &mut self.all[range.start as usize..range.end as usize];
        let at = own.iter().position(|&neighbour| neighbour == old).expect("an edge has two ends");
        let is_fewer = new == NONE || own.contains(&new);
        own[at] = if is_fewer { own[own.len() - 1] } else { new };
        range.end -= u32::from(is_fewer);
        is_fewer.then_some(own.len() - 1)
    }
}

/// How far something reaches along each axis, and then the same backwards, negated.
type Reach = [i32; 2 * AXES];

struct Dissection<'a> {
    graph: &'a Neighbours,
    /// Where each corner is. One in a cut is nowhere: it has the least number throughout.
    own: Vec<Reach>,
    /// How far each corner reaches with its neighbours.
    reach: Vec<Reach>,
    /// For each strip between two lines: the corners in it, and those that reach up and down to it.
    counts: Vec<[u32; 3]>,
    cover: Cover,
}

impl<'a> Dissection<'a> {
    fn new(whole: &Graph, graph: &'a Neighbours) -> Self {
        let at = |pos: &gridbench_grid::Pos| {
            let (row, col) = (pos.row as i32, pos.col as i32);
            [row, col, row + col, row - col, -row, -col, -row - col, col - row]
        };
        let own: Vec<_> = whole.positions.iter().map(at).collect();
        Self { graph, reach: own.clone(), cover: Cover::new(own.len()), own, counts: Vec::new() }
    }

    /// Puts `corners` in the order in which they leave.
    fn arrange(&mut self, corners: &mut [u32], mut most_lengths: usize) -> Option<()> {
        corners.iter().for_each(|&corner| self.measure(corner));
        let mut parts = vec![(corners, 0)];
        while let Some((part, depth)) = parts.pop() {
            let Some((axis, line)) = self.best_line(part) else { continue };
            let cut = self.cut(part, axis, line);
            if part.len() > LARGEST_CLIMB as usize {
                most_lengths = most_lengths.checked_sub(cut * (depth + cut / 2))?;
            }
            let kept = move_to_front(part, |corner| self.own[corner as usize][0] != i32::MIN);
            let first =
                move_to_front(&mut part[..kept], |corner| self.own[corner as usize][axis] < line);
            let (first, second) = part[..kept].split_at_mut(first);
            parts.extend([(first, depth + cut), (second, depth + cut)]);
        }
        Some(())
    }

    fn measure(&mut self, corner: u32) {
        let neighbours = self.graph.of(corner).iter().map(|&next| self.own[next as usize]);
        self.reach[corner as usize] = neighbours.fold(self.own[corner as usize], farther);
    }

    /// Chooses the line that separates the most pairs of corners per corner in its cut. Returns its axis
    /// and the first coordinate beyond it, or `None` if the part is small.
    fn best_line(&mut self, part: &[u32]) -> Option<(usize, i32)> {
        if part.len() <= SMALL_PART {
            return None;
        }
        let bounds = part
            .iter()
            .map(|&corner| self.own[corner as usize])
            .fold([i32::MIN; 2 * AXES], farther);
        let (mut best, mut best_score) = (None, 0.0);
        for axis in 0..AXES {
            // Lines are tried 2^shift apart, so that there are fewer of them than corners.
            let (low, length) = (-bounds[AXES + axis], (bounds[axis] + bounds[AXES + axis]) as u32);
            let shift = (2 * (length / (part.len() as u32 / 2)) + 1).ilog2();
            let strip = |at: i32| ((at - low) as u32 >> shift) as usize;
            self.counts.clear();
            self.counts.resize((length >> shift) as usize + 1, [0; 3]);
            for corner in part.iter().map(|&corner| corner as usize) {
                self.counts[strip(self.own[corner][axis])][0] += 1;
                self.counts[strip(self.reach[corner][axis])][1] += 1;
                self.counts[strip(-self.reach[corner][AXES + axis])][2] += 1;
            }
            let [mut before, mut wholly_before, mut partly_before] = [0; 3];
            for (counts, strips) in self.counts.iter().zip(1..) {
                (before, wholly_before, partly_before) =
                    (before + counts[0], wholly_before + counts[1], partly_before + counts[2]);
                // The ends of the crossing edges on either side would make a cut.
                let cut = (before - wholly_before).min(partly_before - before);
                let score = before as f32 * (part.len() as u32 - before) as f32 / (cut + 1) as f32;
                if score > best_score {
                    (best, best_score) = (Some((axis, low + (strips << shift))), score);
                }
            }
        }
        best
    }

    /// Takes out the fewest corners that leave no edge across the line, and returns their number.
    fn cut(&mut self, part: &[u32], axis: usize, line: i32) -> usize {
        let Self { graph, own, reach, cover, .. } = self;
        let is_after = |reach: &[Reach], corner: u32| reach[corner as usize][axis] >= line;
        cover.clear();
        for &corner in
            part.iter().filter(|&&corner| !is_after(own, corner) & is_after(reach, corner))
        {
            cover.add(corner, graph.of(corner).iter().copied().filter(|&next| is_after(own, next)));
        }
        let cut = cover.smallest();
        cut.iter().for_each(|&corner| self.own[corner as usize] = [i32::MIN; 2 * AXES]);
        let mut beside: Vec<_> =
            cut.iter().flat_map(|&corner| self.graph.of(corner)).copied().collect();
        // A reach that is cleared marks a corner as listed, so that each is measured once.
        beside.retain(|&corner| {
            std::mem::replace(&mut self.reach[corner as usize][0], i32::MIN) != i32::MIN
                && self.own[corner as usize][0] != i32::MIN
        });
        beside.into_iter().for_each(|corner| self.measure(corner));
        cut.len()
    }
}

#[inline(always)]
fn farther(a: Reach, b: Reach) -> Reach {
    std::array::from_fn(|at| a[at].max(b[at]))
}

/// Moves the corners that are `wanted` to the front, without a branch, and returns their number.
fn move_to_front(corners: &mut [u32], wanted: impl Fn(u32) -> bool) -> usize {
    let mut count = 0;
    for at in 0..corners.len() {
        let is_wanted = wanted(corners[at]);
        corners.swap(at, count);
        count += usize::from(is_wanted);
    }
    count
}
