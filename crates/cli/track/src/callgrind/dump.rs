//! The reader of callgrind's format, as it is written without compression.

use std::fs;
use std::iter::Sum;
use std::ops::AddAssign;
use std::path::Path;

use serde::Serialize;

use super::settings::COUNTED_FUNCTION;
use crate::Error;

/// What some code cost. The misses are 0 unless they were simulated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Cost {
    /// Instructions executed.
    pub instructions: u64,
    /// Conditional and indirect branches that were mispredicted.
    pub branch_misses: u64,
    /// Reads and writes that missed the first-level data cache.
    pub cache_misses: u64,
    /// Those of them that missed the last level too.
    pub last_level_misses: u64,
}

impl Cost {
    fn add_event(&mut self, event: &str, count: u64) {
        match event {
            "Ir" => self.instructions += count,
            "Bcm" | "Bim" => self.branch_misses += count,
            "D1mr" | "D1mw" => self.cache_misses += count,
            "DLmr" | "DLmw" => self.last_level_misses += count,
            _ => {}
        }
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.instructions += other.instructions;
        self.branch_misses += other.branch_misses;
        self.cache_misses += other.cache_misses;
        self.last_level_misses += other.last_level_misses;
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        let mut total = Self::default();
        costs.for_each(|cost| total += cost);
        total
    }
}

/// The profile of one counted call.
#[derive(Debug, Default)]
pub(crate) struct Dump {
    /// A symbol can stand more than once.
    pub(crate) symbols: Vec<Symbol>,
}

/// A function as the linker knows it, with all that was inlined into it.
#[derive(Debug, Default)]
pub(crate) struct Symbol {
    /// The path of its program or library.
    pub(crate) object: String,
    pub(crate) name: String,
    /// The cost at each address, without callees.
    pub(crate) own: Vec<(u64, Cost)>,
    pub(crate) calls: Vec<Call>,
}

#[derive(Debug)]
pub(crate) struct Call {
    pub(crate) address: u64,
    pub(crate) callee: String,
    pub(crate) instructions: u64,
}

impl Dump {
    /// Reads a profile. One that is cut short or empty is an error, and never a count of 0.
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        let bytes = fs::read(path).map_err(Error::at(path))?;
        let unreadable = || Error::failed("callgrind", format!("{} is no profile", path.display()));
        Self::parse(&String::from_utf8_lossy(&bytes)).ok_or_else(unreadable)
    }

    pub(crate) fn total(&self) -> Cost {
        self.symbols.iter().flat_map(|symbol| &symbol.own).map(|&(_, cost)| cost).sum()
    }

    /// Whether the total holds more than the counted call, which only another thread can add.
    pub(crate) fn has_other_threads(&self) -> bool {
        let name = COUNTED_FUNCTION.trim_start_matches('*');
        let counted = self.symbols.iter().filter(|symbol| symbol.name.ends_with(name));
        let instructions = |symbol: &Symbol| {
            let own = symbol.own.iter().map(|(_, cost)| cost.instructions);
            own.chain(symbol.calls.iter().map(|call| call.instructions)).sum::<u64>()
        };
        self.total().instructions > counted.map(instructions).sum()
    }

    fn parse(text: &str) -> Option<Self> {
        let (mut dump, mut events, mut positions) = (Self::default(), Vec::new(), 1);
        let (mut object, mut callee, mut is_call, mut stated) = ("", "", false, None);
        for line in text.lines() {
            if line.starts_with(|it: char| it.is_ascii_digit()) {
                let mut words = line.split_whitespace();
                let address =
                    u64::from_str_radix(words.next()?.trim_start_matches("0x"), 16).ok()?;
                let cost = cost(&events, words.skip(positions - 1))?;
                let symbol = dump.symbols.last_mut()?;
                if std::mem::take(&mut is_call) {
                    let (callee, instructions) = (callee.to_owned(), cost.instructions);
                    symbol.calls.push(Call { address, callee, instructions });
                } else {
                    symbol.own.push((address, cost));
                }
                continue;
            }
            match line.split_once(['=', ':']) {
                Some(("positions", names)) => positions = names.split_whitespace().count().max(1),
                Some(("events", names)) => events = names.split_whitespace().collect(),
                Some(("totals", counts)) => stated = cost(&events, counts.split_whitespace()),
                Some(("ob", path)) => object = path,
                Some(("cfn", name)) => callee = name,
                Some(("calls", _)) => is_call = true,
                Some(("fn", name)) => {
                    let (object, name) = (object.to_owned(), name.to_owned());
                    dump.symbols.push(Symbol { object, name, ..Symbol::default() });
                }
                _ => {}
            }
        }
        let total = dump.total();
        (Some(total) == stated && total.instructions > 0).then_some(dump)
    }
}

/// Zeros at the end of a line are left out.
fn cost<'a>(events: &[&str], counts: impl Iterator<Item = &'a str>) -> Option<Cost> {
    let mut cost = Cost::default();
    for (event, count) in events.iter().zip(counts) {
        cost.add_event(event, count.parse().ok()?);
    }
    Some(cost)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "positions: instr line\nevents: Ir D1mr D1mw Bcm\nob=/a=b\nfn=a::outer\n\
        0x10 7 5 1 2\ncfn=a::inner\ncalls=1 0x40 9\n0x14 7 30 0 0 4\n0x19 8 1\n\n\
        fn=a::inner\n0x40 9 30 0 0 4\ntotals: 36 1 2 4\n";

    #[test]
    fn a_callee_is_not_counted_twice() {
        let dump = Dump::parse(TEXT).unwrap();
        let total = Cost { instructions: 36, branch_misses: 4, cache_misses: 3, ..Cost::default() };
        assert_eq!(dump.total(), total);
        let outer = &dump.symbols[0];
        assert_eq!((&*outer.object, &*outer.name, outer.own.len()), ("/a=b", "a::outer", 2));
        assert_eq!((outer.calls[0].address, &*outer.calls[0].callee), (0x14, "a::inner"));
    }

    #[test]
    fn a_cut_or_empty_profile_is_refused() {
        assert!(Dump::parse(TEXT.split("totals").next().unwrap()).is_none());
        assert!(Dump::parse(&TEXT.replace("0x19 8 1\n", "")).is_none());
        assert!(Dump::parse("events: Ir\ntotals: 0\n").is_none());
    }
}
