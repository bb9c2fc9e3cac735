//! The `grid_pathfinding` crate: jump point search in four directions.

use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use gridbench_problems::{Grid, Pos};

use super::indexes::Distance;
use super::{Peer, Run};

pub const PEER: Peer = Peer {
    name: "grid_pathfinding",
    problem: "routes",
    extra: "the waypoints",
    run: Run::Index(prepare),
};

fn prepare(grid: &Grid) -> Distance {
    let (size, point) = (grid.size(), |pos: Pos| Point::new(pos.col as i32, pos.row as i32));
    let mut map = PathingGrid::new(size.cols() as usize, size.rows() as usize, true);
    map.allow_diagonal_move = false;
    // The map's own `set_point` would update each cell's neighbours, which `initialize` does for all.
    grid.open_cells().for_each(|pos| map.grid.set_point(point(pos), false));
    map.initialize();
    map.generate_components();
    Box::new(move |from, to| {
        // Waypoints are its quickest result; it would take longer to fill in the path between them.
        let waypoints = map.get_waypoints_single_goal(point(from), point(to), false)?;
        Some(waypoints.windows(2).map(|it| it[0].manhattan_distance(&it[1])).sum::<i32>().into())
    })
}
