//! The four diagonal directions, and which of them a path may take from a corner.

/// A set of quadrants. A quadrant is a diagonal direction, together with the two straight directions
/// beside it and all the mixtures between.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Quadrants(u8);

const DOWN_RIGHT: u8 = 1;
const DOWN_LEFT: u8 = 2;
const UP_RIGHT: u8 = 4;
const UP_LEFT: u8 = 8;
const DOWN: u8 = DOWN_RIGHT | DOWN_LEFT;
const UP: u8 = UP_RIGHT | UP_LEFT;
const RIGHT: u8 = DOWN_RIGHT | UP_RIGHT;
const LEFT: u8 = DOWN_LEFT | UP_LEFT;

/// For each pattern of 3 x 3 cells, the directions of the walls that the middle cell is a corner of.
static CORNER_OF: [u8; 512] = {
    /// Each diagonal neighbour's place in the pattern, and those of the two cells in between.
    const PLACES: [[usize; 3]; 4] = [[8, 5, 7], [6, 3, 7], [2, 1, 5], [0, 1, 3]];
    let (mut table, mut entry) = ([0; 512], 0);
    while entry < 4 * 512 {
        let (open, [diagonal, first, second]) = (entry / 4, PLACES[entry % 4]);
        let is_corner = !(open >> diagonal) & open >> first & open >> second & 1;
        table[open] |= (is_corner as u8) << (entry % 4);
        entry += 1;
    }
    table
};

impl Quadrants {
    pub(super) const NONE: Self = Self(0);
    pub(super) const ALL: Self = Self(DOWN | UP);
    /// The two that go down, and the two that go up.
    pub(super) const HALVES: [Self; 2] = [Self(DOWN), Self(UP)];

    /// Returns the quadrants that hold the way so many rows `down` and columns `right`. A straight way
    /// lies in two.
    #[inline(always)]
    pub(super) fn of(down: i32, right: i32) -> Self {
        let vertical = (u8::from(down >= 0) * DOWN) | (u8::from(down <= 0) * UP);
        Self(vertical & ((u8::from(right >= 0) * RIGHT) | (u8::from(right <= 0) * LEFT)))
    }

    /// Returns where a path may go on from a corner, after a jump of so many rows `down` and columns
    /// `right`. `around` has the 3 x 3 cells around that corner.
    ///
    /// A jump ends with straight steps. The path may turn around each wall that those have just passed.
    #[inline(always)]
    pub(super) fn after_jump(down: i32, right: i32, around: u32) -> Self {
        let [along_row, along_column] = Self::past_walls(around);
        match down.abs() < right.abs() {
            true => along_row.within(Self::of(0, right)),
            false => along_column.within(Self::of(down, 0)),
        }
    }

    /// Returns where a path may go on from a corner, after any jump.
    #[inline(always)]
    pub(super) fn after_any_jump(around: u32) -> Self {
        let [along_row, along_column] = Self::past_walls(around);
        Self(along_row.0 | along_column.0)
    }

    /// Returns the quadrants beyond each wall of a corner, along the row and along the column. For a wall
    /// above left, those are above right, and below left.
    #[inline(always)]
    fn past_walls(around: u32) -> [Self; 2] {
        let walls = CORNER_OF[around as usize % 512];
        [
            Self((walls & RIGHT) << 1 | (walls & LEFT) >> 1),
            Self((walls & DOWN) << 2 | (walls & UP) >> 2),
        ]
    }

    #[inline(always)]
    pub(super) fn within(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub(super) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
