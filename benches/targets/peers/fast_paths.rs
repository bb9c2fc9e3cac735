//! The `fast_paths` crate: a contraction hierarchy over the open cells.

use fast_paths::{FastGraph32, InputGraph, Params};
use gridbench_problems::{Grid, Pos};

use super::indexes::Distance;
use super::{Peer, Run};

pub const PEER: Peer = Peer {
    name: "fast_paths",
    problem: "routes",
    extra: "a path of shortcuts",
    run: Run::Index(prepare),
};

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
    // Of eleven settings tried on four grids, this was best overall. It prepares in under half the
    // default's time, and its queries are about as quick.
    let params = Params::new(0.02, 100, 3, 100);
    let mut hierarchy = FastGraph32::new(&fast_paths::prepare_with_params(&graph, &params));
    // It has no call for a length alone. With each shortcut made a plain edge, it unpacks none.
    for edge in hierarchy.edges_fwd.iter_mut().chain(&mut hierarchy.edges_bwd) {
        (edge.replaced_in_edge, edge.replaced_out_edge) = (u32::MAX, u32::MAX);
    }
    let hierarchy = hierarchy.convert_to_usize();
    let mut calculator = fast_paths::create_calculator(&hierarchy);
    Box::new(move |from: Pos, to: Pos| {
        let path = calculator.calc_path(&hierarchy, nodes[size.index(from)], nodes[size.index(to)]);
        path.map(|path| path.get_weight() as f64)
    })
}
