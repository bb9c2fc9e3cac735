//! The direction of an edge, and the directions that may follow it on a shortest path.

/// Sixteenths of a turn, clockwise from the right. An even one is a single kind of step: 0 is right, 2 is
/// down and right, and 4 is down. An odd one mixes the two kinds beside it.
#[derive(Clone, Copy)]
pub(super) struct Bearing(u8);

/// For each bearing and each set of walls, a bit for each bearing that may follow.
static ONWARD: [[u16; 16]; 16] = {
    let (mut table, mut entry) = ([[0; 16]; 16], 0);
    while entry < 256 {
        let (bearing, walls) = (entry / 16, entry % 16);
        // A turn counts from the step of the arrival that is farthest from it.
        let (first, last) = (16 + bearing - bearing % 2, 16 + bearing + bearing % 2);
        let clockwise =
            if first % 4 == 0 && walls >> ((first + 6) % 16 / 4) & 1 == 1 { 4 } else { 2 };
        let back = if last % 4 == 0 && walls >> ((last - 6) % 16 / 4) & 1 == 1 { 4 } else { 2 };
        let count = (first + clockwise) - (last - back) + 1;
        table[bearing][walls] = ((1u16 << count) - 1).rotate_left((last - back) as u32);
        entry += 1;
    }
    table
};

impl Bearing {
    /// The bearing of an edge that goes so many rows `down` and columns `right`.
    #[inline(always)]
    pub(super) fn of(down: i32, right: i32) -> Self {
        let (rows, cols) = (down.abs(), right.abs());
        let from_row = u8::from(rows > 0)
            + u8::from(rows >= cols)
            + u8::from(rows > cols)
            + u8::from(cols == 0);
        let half = if right < 0 { 8 - from_row } else { from_row };
        Self(if down < 0 { 16 - half } else { half })
    }

    /// A bit for each bearing in which a shortest path can leave a corner that it reaches in this one.
    /// `walls` has a bit for each cell diagonally beside the corner, clockwise from below right.
    ///
    /// The steps of both edges can be taken in any order, so no step of one may be at a right angle or
    /// more to a step of the other. The exception is two straight steps around a wall. Any other path
    /// could be made shorter, so this loses no shortest path, whichever of several equal ones came first.
    #[inline(always)]
    pub(super) fn onward(self, walls: u8) -> u16 {
        ONWARD[usize::from(self.0 % 16)][usize::from(walls % 16)]
    }

    #[inline(always)]
    pub(super) fn is_in(self, bearings: u16) -> bool {
        u32::from(bearings) >> self.0 & 1 == 1
    }
}
