//! The shortcuts of every corner, which an index keeps if it cannot label them all.
//!
//! A shortcut leads from a corner to one of its ancestors. It is either an edge of the graph, or stands
//! for two other shortcuts from a deeper corner, its *middle*. So it can be unpacked into edges.

use std::ops::Range;

use super::labels::NONE;
use super::order::Tree;
use crate::runs::bytes_of;
use crate::shortcuts::Shortcuts;

#[derive(Clone)]
pub(super) struct Hierarchy {
    /// By place.
    corners: Vec<Corner>,
    shortcuts: Vec<Shortcut>,
}

#[derive(Clone)]
pub(super) struct Corner {
    /// The rank of its label, or `NONE`.
    pub(super) rank: u32,
    pub(super) depth: u32,
    shortcuts: Range<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Shortcut {
    /// The place of the ancestor.
    pub(super) to: u32,
    pub(super) steps: u32,
    /// The place of its middle, or `NONE` for an edge.
    middle: u32,
}

impl Hierarchy {
    /// Returns the memory that the hierarchy of these `shortcuts` would hold.
    pub(super) fn bytes_for(shortcuts: &Shortcuts) -> usize {
        let bytes =
            |place| size_of::<Corner>() + shortcuts.from(place).len() * size_of::<Shortcut>();
        (0..shortcuts.depths.len()).map(bytes).sum()
    }

    /// Copies `shortcuts` and finds their middles. They must have been built with `unpackable` set,
    /// so that both halves of every shortcut are among them.
    pub(super) fn new(tree: &Tree, shortcuts: &Shortcuts, ranks: &[u32]) -> Self {
        let count = (0..ranks.len()).map(|place| shortcuts.from(place).len()).sum();
        let (mut corners, mut all) =
            (Vec::with_capacity(ranks.len()), Vec::<Shortcut>::with_capacity(count));
        // For the ancestors of the current corner: which shortcut leads from one depth to another. An
        // entry may be left over from an earlier corner at that depth.
        let mut by_depths: Vec<Vec<u32>> = Vec::new();
        let mut depths = Vec::new();
        for (place, (&rank, &depth)) in ranks.iter().zip(&tree.depths).enumerate() {
            let (own, first) = (shortcuts.from(place), all.len() as u32);
            if by_depths.len() == depth as usize {
                by_depths.push(vec![NONE; depth as usize]);
            }
            depths.clear();
            depths.extend(own.iter().map(|edge| tree.depths[edge.to as usize] as usize));
            for (index, deeper) in own.iter().enumerate() {
                let theirs: &Corner = &corners[deeper.to as usize];
                for (higher, &higher_depth) in own.iter().zip(&depths).skip(index + 1) {
                    let across = by_depths[depths[index]][higher_depth];
                    if theirs.shortcuts.contains(&across)
                        && all[across as usize].steps == deeper.steps + higher.steps
                    {
                        all[across as usize].middle = place as u32;
                    }
                }
                by_depths[depth as usize][depths[index]] = all.len() as u32;
                all.push(Shortcut { to: deeper.to, steps: deeper.steps, middle: NONE });
            }
            corners.push(Corner { rank, depth, shortcuts: first..all.len() as u32 });
        }
        Self { corners, shortcuts: all }
    }

    #[inline(always)]
    pub(super) fn corner(&self, place: u32) -> &Corner {
        &self.corners[place as usize]
    }

    /// Returns the shortcuts from a corner, to the deepest ancestor first.
    #[inline(always)]
    pub(super) fn shortcuts(&self, from: &Corner) -> &[Shortcut] {
        &self.shortcuts[from.shortcuts.start as usize..from.shortcuts.end as usize]
    }

    /// Calls `visit` with the place of each corner that a `shortcut` passes between its two ends.
    /// `from` is its lower end, and the corners come in the order from there if it goes `upwards`.
    pub(super) fn unpack(
        &self,
        from: u32,
        shortcut: Shortcut,
        upwards: bool,
        visit: &mut impl FnMut(u32),
    ) {
        if shortcut.middle == NONE {
            return;
        }
        let halves = self.shortcuts(self.corner(shortcut.middle));
        let ends = if upwards { [from, shortcut.to] } else { [shortcut.to, from] };
        let [first, second] = ends.map(|end| {
            *halves.iter().find(|half| half.to == end).expect("a middle has both halves")
        });
        self.unpack(shortcut.middle, first, false, visit);
        visit(shortcut.middle);
        self.unpack(shortcut.middle, second, true, visit);
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.corners) + bytes_of(&self.shortcuts)
    }
}
