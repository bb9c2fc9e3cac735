//! Removes the dead ends from the graph of runs, one leaf at a time. This is called *peeling*. What
//! remains are the runs that lie on a loop, or on a way between two loops.

use gridbench_grid::Grid;
use gridbench_grid::bits::{Ranks, ones};

/// A run's place in the graph.
#[derive(Clone, Copy, Default)]
pub(crate) struct Node {
    /// The number of its doors to runs that are not peeled, or 0 if it is peeled itself.
    pub(crate) degree: u32,
    /// The XOR of the numbers of the runs behind those doors, which avoids storing a list. With one
    /// door, this is the neighbour's number. With two, XORing it with one neighbour gives the
    /// other. After a run is peeled, this is its parent.
    pub(crate) neighbour: u32,
}

/// The graph of runs, with its dead ends peeled off.
#[derive(Clone)]
pub(crate) struct Peeled {
    pub(crate) nodes: Vec<Node>,
    /// The peeled runs, each listed before its parent. An island without a loop is peeled down to
    /// one run.
    pub(crate) order: Vec<u32>,
    pub(crate) has_loops: bool,
}

impl Peeled {
    /// Returns the graph of `grid`, whose runs have these `numbers`.
    #[inline(always)]
    pub(crate) fn new(grid: &Grid, numbers: &Ranks) -> Self {
        let (mut nodes, mut doors) = (vec![Node::default(); numbers.count], 0);
        let (open, cols) = (grid.bits(), grid.size().cols() as usize);
        for (at, &own) in open.words().iter().enumerate() {
            // A door starts where one of its two runs does.
            let (start, below) = (64 * at, 64 * at + cols);
            let firsts = numbers.word(at) | numbers.window(below);
            for bit in ones(own & open.window(below) & firsts) {
                let upper = numbers.latest(start as u32 + bit);
                let lower = numbers.latest(below as u32 + bit);
                for (run, neighbour) in [(upper, lower), (lower, upper)] {
                    let node = &mut nodes[run as usize];
                    (node.degree, node.neighbour) = (node.degree + 1, node.neighbour ^ neighbour);
                }
                doors += 1;
            }
        }
        let order = peel(&mut nodes);
        Self { nodes, has_loops: order.len() < doors, order }
    }
}

/// Takes away runs with one door until there are none, and lists them.
fn peel(nodes: &mut [Node]) -> Vec<u32> {
    // Whether a run is a leaf is too random to branch on: write it down, then count it or not.
    let (mut queue, mut queued) = (vec![0; nodes.len() + 1], 0);
    for (node, run) in nodes.iter().zip(0..) {
        queue[queued] = run;
        queued += usize::from(node.degree == 1);
    }
    let (mut next, mut peeled) = (0, 0);
    while next < queued {
        let run = queue[next];
        next += 1;
        let Node { degree: 1, neighbour } = nodes[run as usize] else { continue };
        nodes[run as usize].degree = 0;
        let parent = &mut nodes[neighbour as usize];
        parent.degree -= 1;
        parent.neighbour ^= run;
        queue[queued] = neighbour;
        queued += usize::from(parent.degree == 1);
        queue[peeled] = run;
        peeled += 1;
    }
    queue.truncate(peeled);
    queue
}
