//! Families of square chambers, with walls one cell thick between them.

use gridbench_grid::{Grid, Pos, Size};

use crate::Rng;

pub(super) fn maze(size: Size, width: u32, loops: u32, rng: &mut Rng) -> Grid {
    let mut plan = Plan::new(size, width, width);
    plan.join_all(rng);
    if loops > 0 {
        let chambers = plan.chambers;
        let pairs = chambers.positions().flat_map(|a| chambers.neighbours(a).map(move |b| (a, b)));
        let is_shut =
            |&(a, b): &(Pos, Pos)| a < b && !plan.wall(a, b).any(|pos| plan.grid.is_open(pos));
        let mut shut: Vec<_> = pairs.filter(is_shut).collect();
        let count = shut.len().min(loops as usize);
        for &(a, b) in &*rng.sample(&mut shut, count) {
            plan.open_door(a, b, rng);
        }
    }
    plan.grid
}

pub(super) fn loops(size: Size, width: u32, rng: &mut Rng) -> Grid {
    let mut plan = Plan::new(size, width, width);
    plan.join_all(rng);
    for chamber in plan.chambers.positions() {
        let neighbours = plan.chambers.neighbours(chamber);
        let (joined, walled): (Vec<_>, Vec<_>) = neighbours
            .partition(|&next| plan.wall(chamber, next).any(|pos| plan.grid.is_open(pos)));
        if let Some(next) = rng.pick(&walled).filter(|_| joined.len() < 2) {
            plan.open_door(chamber, next, rng);
        }
    }
    plan.grid
}

pub(super) fn rooms(size: Size, side: u32, doors: u32, rng: &mut Rng) -> Grid {
    let mut plan = Plan::new(size, side, 1);
    plan.join_all(rng);
    let chambers = plan.chambers;
    for room in chambers.positions() {
        for next in chambers.neighbours(room).filter(|&next| next > room) {
            if rng.chance(doors) && !plan.wall(room, next).any(|pos| plan.grid.is_open(pos)) {
                plan.open_door(room, next, rng);
            }
        }
    }
    plan.grid
}

struct Plan {
    grid: Grid,
    chambers: Size,
    /// A chamber and its wall.
    pitch: u32,
    door_width: u32,
}

impl Plan {
    fn new(size: Size, side: u32, door_width: u32) -> Self {
        let pitch = side + 1;
        Self {
            grid: Grid::from_fn(size, |pos| pos.row % pitch < side && pos.col % pitch < side),
            chambers: Size::of(size.rows().div_ceil(pitch), size.cols().div_ceil(pitch)),
            pitch,
            door_width,
        }
    }

    /// Opens the doors of a random depth-first spanning tree.
    fn join_all(&mut self, rng: &mut Rng) {
        let mut unvisited = Grid::from_fn(self.chambers, |_| true);
        let mut trail = vec![rng.pos(self.chambers)];
        let mut choices = Vec::new();
        while let Some(&chamber) = trail.last() {
            unvisited.set_open(chamber, false);
            choices.clear();
            choices.extend(unvisited.open_neighbours(chamber));
            match rng.pick(&choices) {
                Some(next) => {
                    self.open_door(chamber, next, rng);
                    trail.push(next);
                }
                None => drop(trail.pop()),
            }
        }
    }

    /// The cells between two neighbouring chambers.
    fn wall(&self, a: Pos, b: Pos) -> impl ExactSizeIterator<Item = Pos> + use<> {
        let (size, side) = (self.grid.size(), self.pitch - 1);
        let (top, left) = (a.row.min(b.row) * self.pitch, a.col.min(b.col) * self.pitch);
        let is_upright = a.row == b.row;
        let room = if is_upright { size.rows() - top } else { size.cols() - left };
        (0..side.min(room)).map(move |at| match is_upright {
            true => Pos::new(top + at, left + side),
            false => Pos::new(top + side, left + at),
        })
    }

    fn open_door(&mut self, a: Pos, b: Pos, rng: &mut Rng) {
        let wall = self.wall(a, b);
        let offset = rng.below((wall.len() as u32).saturating_sub(self.door_width) + 1);
        for pos in wall.skip(offset as usize).take(self.door_width as usize) {
            self.grid.set_open(pos, true);
        }
    }
}
