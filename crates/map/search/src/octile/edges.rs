//! The edges that a scan finds.

/// The way from the cell that was scanned to a corner.
#[derive(Clone, Copy, Default)]
pub struct Edge {
    /// The rows down to the corner.
    pub down: i32,
    /// The columns right to the corner.
    pub right: i32,
}

/// A buffer for the edges of one cell.
#[derive(Default)]
pub struct Edges {
    slots: Vec<Edge>,
}

/// The edges that a scan has found so far.
pub struct Found<'a> {
    slots: &'a mut Vec<Edge>,
    count: usize,
}

impl Edges {
    /// Starts an empty list in this buffer.
    #[inline(always)]
    pub fn begin(&mut self) -> Found<'_> {
        Found { slots: &mut self.slots, count: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        self.slots.capacity() * size_of::<Edge>()
    }
}

impl<'a> Found<'a> {
    /// Adds an edge if it `is_found`. That is too random to branch on, so the edge is always written,
    /// and then counted or not.
    #[inline(always)]
    pub fn add_if(&mut self, is_found: bool, down: i32, right: i32) {
        if self.count >= self.slots.len() {
            grow(self.slots);
        }
        self.slots[self.count] = Edge { down, right };
        self.count += usize::from(is_found);
    }

    /// Returns the edges.
    #[inline(always)]
    pub fn finish(self) -> &'a [Edge] {
        &self.slots[..self.count]
    }
}

#[cold]
fn grow(slots: &mut Vec<Edge>) {
    slots.resize(2 * slots.len() + 64, Edge::default());
}
