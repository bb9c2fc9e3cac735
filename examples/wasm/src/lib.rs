//! Distances for JavaScript. Only numbers cross, so cells and lists lie in the module's memory.
//!
//! A cell is `row * columns + column`. An answer is -1 where there is no way, and -3 for bad input.

use std::cell::RefCell;

use gridbench_map::{InvalidInput, Map, Moves, Octile, Pos, Prepared, Size, Terrain};

const NO_WAY: i32 = -1;
const BAD_INPUT: i32 = -3;

struct Level {
    map: Prepared,
    octile: Octile,
    terrain: Terrain,
}

thread_local! {
    static BUFFER: RefCell<Vec<i32>> = const { RefCell::new(Vec::new()) };
    static LEVEL: RefCell<Option<Level>> = const { RefCell::new(None) };
}

/// The address of room for `count` numbers, which the caller fills before `load` or `distances`.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(count: usize) -> *mut i32 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(count, 0);
        buffer.as_mut_ptr()
    })
}

/// Takes the buffer as a level, in which a cell costs 1 to 255, and 0 is a wall. Gives 0 if it is one.
#[unsafe(no_mangle)]
pub extern "C" fn load(rows: u32, cols: u32) -> i32 {
    let level = BUFFER.with_borrow(|buffer| {
        let size = Size::new(rows.into(), cols.into()).ok()?;
        let costs: Vec<u8> = buffer.iter().map(|&it| it.try_into().ok()).collect::<Option<_>>()?;
        Some(Level {
            map: Map::from_bytes(size, &costs).ok()?.prepare(),
            octile: Octile::from_bytes(size, &costs).ok()?,
            terrain: Terrain::from_bytes(size, &costs, Moves::FOUR_WAYS).ok()?,
        })
    });
    let status = if level.is_some() { 0 } else { BAD_INPUT };
    LEVEL.set(level);
    status
}

/// The steps between two cells, in four ways.
#[unsafe(no_mangle)]
pub extern "C" fn distance(from: u32, to: u32) -> f64 {
    ask(|it| Ok(it.map.distance(it.pos(from), it.pos(to))?.map(f64::from)))
}

/// The length between two cells, in eight ways.
#[unsafe(no_mangle)]
pub extern "C" fn octile_distance(from: u32, to: u32) -> f64 {
    ask(|it| Ok(it.octile.distance(it.pos(from), it.pos(to))?.map(|length| length.to_f64())))
}

/// The least total cost between two cells, in four ways.
#[unsafe(no_mangle)]
pub extern "C" fn terrain_distance(from: u32, to: u32) -> f64 {
    ask(|it| Ok(it.terrain.distance(it.pos(from), it.pos(to))?.map(f64::from)))
}

/// Takes the buffer as pairs of cells, and writes their steps over its first half. Gives their count.
#[unsafe(no_mangle)]
pub extern "C" fn distances() -> f64 {
    ask(|level| {
        BUFFER.with_borrow_mut(|buffer| {
            let pair = |ends: &[i32; 2]| ends.map(|cell| level.pos(cell as u32)).into();
            let pairs: Vec<_> = buffer.as_chunks().0.iter().map(pair).collect();
            for (place, steps) in buffer.iter_mut().zip(level.map.distances(&pairs)?) {
                *place = steps.map_or(NO_WAY, |steps| steps as i32);
            }
            Ok(Some(pairs.len() as f64))
        })
    })
}

impl Level {
    fn pos(&self, cell: u32) -> Pos {
        let cols = self.terrain.size().cols();
        Pos::new(cell / cols, cell % cols)
    }
}

fn ask(question: impl FnOnce(&Level) -> Result<Option<f64>, InvalidInput>) -> f64 {
    LEVEL.with_borrow(|level| match level.as_ref().map(question) {
        Some(Ok(answer)) => answer.unwrap_or(NO_WAY.into()),
        _ => BAD_INPUT.into(),
    })
}
