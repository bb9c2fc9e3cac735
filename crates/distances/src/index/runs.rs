//! The map as a graph of *runs*, which are the stretches of open cells within a row, and *doors*,
//! which are the columns that a run shares with one in the next row.
//!
//! ```text
//! a a a a # b b        a - c, over columns 1 to 3
//! # c c c c c #        b - c, over column 5
//! ```
//!
//! This graph has a loop for each wall that open cells surround, and no other.

use gridbench_grid::bits::{Ranks, ones};

use super::bitmap::Bitmap;

/// Where two runs touch.
#[derive(Clone, Copy, Default)]
pub(super) struct Door {
    pub(super) upper: u32,
    pub(super) lower: u32,
    /// The upper run's row.
    pub(super) row: u32,
    pub(super) left: u32,
    pub(super) right: u32,
}

/// A run's place in the graph.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// Its doors to runs that are not peeled off, or 0 if it is peeled off itself.
    pub(super) degree: u32,
    /// The XOR of the numbers of those doors, so no list of them is needed: of one door it is that
    /// door, and of two it turns either into the other. A peeled run keeps the door to its parent.
    pub(super) door: u32,
    /// The same for the runs behind those doors.
    pub(super) neighbour: u32,
}

/// The graph, with its dead ends peeled off.
pub(super) struct Runs {
    /// Gives the run of an open cell. Runs are numbered in reading order.
    pub(super) numbers: Ranks,
    /// In reading order.
    pub(super) doors: Vec<Door>,
    pub(super) nodes: Vec<Node>,
    /// The runs that hang on a parent, each before that parent. An island without a loop is peeled
    /// down to one run.
    pub(super) peeled: Vec<u32>,
}

impl Runs {
    #[inline(always)]
    pub(super) fn new(open: &Bitmap) -> Self {
        let numbers = Ranks::new(&open.run_ends().0.words);
        let doors = find_doors(open, &numbers);
        let mut nodes = vec![Node::default(); numbers.count];
        for (door, number) in doors.iter().zip(0..) {
            for (run, neighbour) in [(door.upper, door.lower), (door.lower, door.upper)] {
                let node = &mut nodes[run as usize];
                node.degree += 1;
                node.door ^= number;
                node.neighbour ^= neighbour;
            }
        }
        let peeled = peel(&mut nodes);
        Self { numbers, doors, nodes, peeled }
    }
}

#[inline(always)]
fn find_doors(open: &Bitmap, runs: &Ranks) -> Vec<Door> {
    let (cols, mut shared) = (open.size.cols(), open.clone());
    for (at, word) in shared.words.iter_mut().enumerate() {
        *word &= open.window(at * 64 + cols as usize);
    }
    let (firsts, lasts) = shared.run_ends();
    let mut count = 0;
    for word in &firsts.words {
        count += word.count_ones() as usize;
    }
    let mut doors = vec![Door::default(); count];
    let (mut begun, mut ended) = (0, 0);
    for ((&firsts, &lasts), at) in firsts.words.iter().zip(&lasts.words).zip(0..) {
        for bit in ones(firsts) {
            let cell = at * 64 + bit;
            let (upper, lower) = (runs.latest(cell), runs.latest(cell + cols));
            doors[begun] = Door { upper, lower, row: cell / cols, left: cell % cols, right: 0 };
            begun += 1;
        }
        for bit in ones(lasts) {
            doors[ended].right = at * 64 + bit - doors[ended].row * cols;
            ended += 1;
        }
    }
    doors
}

/// Takes away runs with one door until there are none, and lists them.
#[inline(always)]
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
        let Node { degree: 1, door, neighbour } = nodes[run as usize] else { continue };
        nodes[run as usize].degree = 0;
        let parent = &mut nodes[neighbour as usize];
        parent.degree -= 1;
        parent.door ^= door;
        parent.neighbour ^= run;
        queue[queued] = neighbour;
        queued += usize::from(parent.degree == 1);
        queue[peeled] = run;
        peeled += 1;
    }
    queue.truncate(peeled);
    queue
}
