//! The `fast_paths` crate: a contraction hierarchy over the open cells.

use fast_paths::InputGraph;
use gridbench_problems::{Grid, Pos};

use super::indexes::Distance;
use super::{Peer, Run};

pub const PEER: Peer = Peer { name: "fast_paths", problem: "routes", run: Run::Index(prepare) };

fn prepare(grid: &Grid) -> Distance {
    let (size, mut graph) = (grid.size(), InputGraph::new());
    let mut nodes = vec![0; size.cells()];
    for (node, pos) in grid.open_cells().enumerate() {
        nodes[size.index(pos)] = node;
        for earlier in grid.open_neighbours(pos).filter(|&next| next < pos) {
            graph.add_edge_bidir(nodes[size.index(earlier)], node, 1);
        }
    }
    graph.freeze();
    let hierarchy = fast_paths::prepare(&graph);
    let mut calculator = fast_paths::create_calculator(&hierarchy);
    Box::new(move |from: Pos, to: Pos| {
        let path = calculator.calc_path(&hierarchy, nodes[size.index(from)], nodes[size.index(to)]);
        path.map(|path| path.get_weight() as u32)
    })
}
