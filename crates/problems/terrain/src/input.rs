//! The input, and the rules that make it valid.

use gridbench_grid::not_open;

use crate::{InvalidInput, Pos, Terrain};

/// The most pairs that an input may have, as in `routes`.
pub(crate) const MAX_PAIRS: usize = 1 << 24;
/// The greatest `straight` or `diagonal`. It keeps a ring of buckets small.
pub(crate) const MAX_FACTOR: u32 = 255;

/// The input of the problem `terrain`: pairs of open cells, each of which asks for its least total cost.
///
/// `Display` writes the plain form, and `FromStr` reads it.
#[derive(Clone, Debug)]
pub struct Journeys {
    terrain: Terrain,
    pairs: Vec<(Pos, Pos)>,
    /// Whether it was read from bare rows, which a program may then expect too.
    pub(crate) was_bare: bool,
}

impl PartialEq for Journeys {
    fn eq(&self, other: &Self) -> bool {
        self.terrain == other.terrain && self.pairs == other.pairs
    }
}

impl Eq for Journeys {}

impl Journeys {
    /// An input, if there are at most 2^24 pairs, all their cells are open, the factors of the moves
    /// are at most 255, and no answer is past [`Terrain::MAX_TOTAL`].
    pub fn new(terrain: Terrain, pairs: Vec<(Pos, Pos)>) -> Result<Self, InvalidInput> {
        let input = Self { terrain, pairs, was_bare: false };
        let (terrain, factor) = (&input.terrain, input.greatest_factor());
        require_few_pairs(input.pairs.len() as u64)?;
        if factor > MAX_FACTOR {
            return Err(InvalidInput::new(format!("a step's factor is at most {MAX_FACTOR}")));
        }
        // A path enters no cell twice. Only where that bound is too high does it take a search to tell.
        let sum: u64 = terrain.costs().iter().map(|&cost| u64::from(cost)).sum();
        let may_overflow = sum * u64::from(factor) > Terrain::MAX_TOTAL.into();
        for (&(start, goal), number) in input.pairs.iter().zip(1..) {
            require_open(terrain, start, format_args!("the start of pair {number}"))?;
            require_open(terrain, goal, format_args!("the goal of pair {number}"))?;
            if may_overflow && terrain.distance(start, goal).is_err() {
                let most = Terrain::MAX_TOTAL;
                return Err(InvalidInput::new(format!(
                    "the total of pair {number} is past {most}"
                )));
            }
        }
        Ok(input)
    }

    /// The map, with its rule of moves.
    #[inline]
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// Each start with its goal, in the order of the text.
    #[inline]
    pub fn pairs(&self) -> &[(Pos, Pos)] {
        &self.pairs
    }

    fn greatest_factor(&self) -> u32 {
        let moves = self.terrain.moves();
        moves.straight().max(moves.diagonal().unwrap_or(0))
    }

    /// No step costs more than this.
    pub(crate) fn dearest_step(&self) -> u32 {
        u32::from(self.terrain.costs().iter().copied().fold(1, u8::max)) * self.greatest_factor()
    }

    /// About the cells that Dijkstra's searches settle: half the map for each pair. Eight ways count
    /// double.
    pub(crate) fn expected_cells(&self) -> u64 {
        let open = self.terrain.costs().iter().filter(|&&cost| cost != 0).count() as u64;
        let ways = if self.terrain.moves().diagonal().is_some() { 2 } else { 1 };
        (1 + self.pairs.len() as u64) * (ways * open / 2 + self.terrain.size().cells() as u64 / 32)
    }
}

pub(crate) fn require_few_pairs(count: u64) -> Result<(), InvalidInput> {
    if count <= MAX_PAIRS as u64 {
        return Ok(());
    }
    Err(InvalidInput::new(format!("that is over the limit of {MAX_PAIRS} pairs")))
}

pub(crate) fn require_open(
    terrain: &Terrain,
    pos: Pos,
    what: std::fmt::Arguments<'_>,
) -> Result<(), InvalidInput> {
    if terrain.cost(pos) != 0 { Ok(()) } else { Err(not_open(terrain.size(), pos, &what)) }
}
