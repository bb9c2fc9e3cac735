//! Which search the router runs next, and for how long. These are pure functions of [costs](cost).

use crate::cost;

/// Up to this Manhattan distance a dive is likely to end at once, so it is tried on any map.
const NEAR: u64 = 8;
/// After more than this many searches in a row needed floods, only one search in this many starts
/// with a dive.
const FUTILE_DIVES: u32 = 6;
/// Floods need a Manhattan distance of more than this between their ends.
const SHORTEST_FLOOD: u64 = 2;
/// Floods are tried only where a queue could cost more than this many visits. On a smaller map, reading
/// their blocks takes most of what they could save.
const LEAST_VISITS: u64 = 156;
/// The same from the second such search on, when many searches are likely to share the blocks.
const LEAST_VISITS_AGAIN: u64 = 16;
/// Floods cover an area, so a distance `d` takes about `d * d / SQUARE_STEPS_A_VISIT` visits.
const SQUARE_STEPS_A_VISIT: u64 = 900;
/// The visits that floods make at any distance: one for each end.
const FIRST_VISITS: u64 = 2;
/// A path longer than 1.5 times the Manhattan distance plus this many steps is taken to wind
/// through corridors. Floods follow those, so their estimated cost stops growing at that length.
const WINDING_STEPS: u64 = 32;
/// A dive may cost `1 / QUEUE_SHARE` of a queue search over the whole map.
const QUEUE_SHARE: u64 = 12;
/// Starting again after a detour costs a dive about as much as this many rows.
const DETOUR_ROWS: u64 = 2;
/// A dive that floods fewer rows than this for each detour is in a lone corridor.
const ROWS_A_DETOUR: u64 = 4;
/// A queue, from one end, covers about this many times the cells of floods from both.
const QUEUE_COVERS: u64 = 3;

/// The searches, in the order in which they may take over from each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Search {
    Dive,
    Flood,
    Queue,
}

/// What is known of one pair before any search.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    /// The cells of the map.
    pub(super) cells: u64,
    /// Whether the map is wide enough for blocks.
    pub(super) has_room_for_blocks: bool,
    /// Whether floods or the queue have run on this map before.
    pub(super) is_repeated: bool,
    /// The Manhattan distance.
    pub(super) direct: u64,
    /// The nanoseconds of a flood's visit to a block, at the SIMD level in use.
    pub(super) visit: u64,
}

impl Pair {
    /// The nanoseconds of a set-up that takes `rate` per 64 cells of the map.
    pub(super) fn setup(self, rate: u64) -> u64 {
        self.cells / 64 * rate
    }

    /// Whether the ends are far apart and `budget` covers the queue's set-up. Only then is the map
    /// worth sampling for a maze.
    pub(super) fn may_start_with_queue(self, budget: u64) -> bool {
        self.direct > NEAR && budget > self.setup(cost::QUEUE_SETUP)
    }

    /// The search to begin with, when the last `floods_in_a_row` searches all needed floods.
    pub(super) fn first_search(self, is_maze: bool, floods_in_a_row: u32) -> Search {
        let is_futile =
            floods_in_a_row > FUTILE_DIVES && !floods_in_a_row.is_multiple_of(FUTILE_DIVES);
        if is_maze {
            Search::Queue
        } else if is_futile && self.direct > NEAR {
            self.wide_search()
        } else {
            Search::Dive
        }
    }

    /// The rows that a dive may flood once the path is known to be `at_least` steps long: about the
    /// cost of the next search with its `setup`, plus a row for each step.
    #[inline]
    pub(super) fn dive_rows(self, at_least: u64, setup: u64) -> u64 {
        let steps = at_least.min(WINDING_STEPS + self.direct + self.direct / 2);
        let floods = (FIRST_VISITS + steps * steps / SQUARE_STEPS_A_VISIT) * self.visit;
        let queue = self.cells * cost::QUEUE_CELL / QUEUE_SHARE;
        let rows = steps + (floods + setup) / cost::DIVE_ROW;
        let detours = (at_least - self.direct) / 2;
        rows.min(self.direct + (queue + setup) / cost::DIVE_ROW)
            .saturating_sub(DETOUR_ROWS * detours)
    }

    /// The search that follows a dive which gave up after flooding `rows` and taking `detours`.
    pub(super) fn after_dive(self, rows: u64, detours: u64) -> Search {
        if rows < ROWS_A_DETOUR * (detours + 1) { Search::Queue } else { self.wide_search() }
    }

    /// The search for ground that is not known to be narrow.
    pub(super) fn wide_search(self) -> Search {
        let can_flood = self.has_room_for_blocks && self.direct > SHORTEST_FLOOD;
        let visits = if self.is_repeated { LEAST_VISITS_AGAIN } else { LEAST_VISITS };
        let may_pay = self.cells * cost::QUEUE_CELL > visits * self.visit;
        if can_flood && may_pay { Search::Flood } else { Search::Queue }
    }

    /// The cells that floods must gain at a visit to keep up with the queue.
    pub(super) fn least_pace(self) -> u64 {
        self.visit / (QUEUE_COVERS * cost::QUEUE_CELL)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FAR: Pair = Pair {
        cells: 1 << 20,
        has_room_for_blocks: true,
        is_repeated: false,
        direct: 600,
        visit: 100,
    };
    const CLOSE: Pair = Pair { direct: NEAR, ..FAR };

    #[test]
    fn the_queue_goes_first_only_for_a_far_pair_in_a_maze_that_can_afford_it() {
        assert!(FAR.may_start_with_queue(u64::MAX));
        assert!(!FAR.may_start_with_queue(1000));
        assert!(!CLOSE.may_start_with_queue(u64::MAX));
        assert_eq!(FAR.first_search(true, 0), Search::Queue);
        assert_eq!(FAR.first_search(false, 0), Search::Dive);
    }

    #[test]
    fn futile_dives_are_tried_now_and_then_and_for_near_pairs() {
        assert_eq!(FAR.first_search(false, FUTILE_DIVES + 1), Search::Flood);
        assert_eq!(FAR.first_search(false, 2 * FUTILE_DIVES), Search::Dive);
        assert_eq!(CLOSE.first_search(false, FUTILE_DIVES + 1), Search::Dive);
    }

    #[test]
    fn a_dive_gets_more_rows_for_a_longer_path_until_it_winds() {
        assert!(FAR.dive_rows(600, 0) < FAR.dive_rows(800, 0));
        assert_eq!(FAR.dive_rows(1002, 0), FAR.dive_rows(1000, 0) - DETOUR_ROWS);
        assert_eq!(FAR.dive_rows(600, 10 * cost::DIVE_ROW), FAR.dive_rows(600, 0) + 10);
        let small = Pair { cells: 4000, direct: 100, ..FAR };
        assert!(small.dive_rows(150, 0) * cost::DIVE_ROW < small.cells * cost::QUEUE_CELL / 4);
    }

    #[test]
    fn floods_follow_a_dive_only_on_wide_ground() {
        assert_eq!(FAR.after_dive(1000, 10), Search::Flood);
        assert_eq!(FAR.after_dive(1000, 500), Search::Queue);
        assert_eq!(
            Pair { cells: 600, is_repeated: true, ..FAR }.after_dive(1000, 10),
            Search::Flood
        );
        let thin = Pair { has_room_for_blocks: false, ..FAR };
        for pair in [thin, Pair { cells: 600, ..FAR }, Pair { direct: 2, ..FAR }] {
            assert_eq!(pair.after_dive(1000, 10), Search::Queue);
        }
    }
}
