//! `cargo bench --bench field -- [MAP...]`: a whole distance field against a padded queue search.
//!
//! It takes any map, or else each family. Both sides reuse their buffers, and each call has another source.

#[path = "targets/library/queue.rs"]
mod queue;

use std::fs::File;
use std::hint::black_box;
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use gridbench_generators::{Family, Rng, largest_island};
use gridbench_measure::statistics::{Ratios, quantile};
use gridbench_measure::{Table, units};
use gridbench_problems::{Map, Size};

use self::queue::FieldQueue;

const SIDE: u32 = 512;
const ROUNDS: usize = 11;
const MEAN_GOAL: f64 = 2.0;
const MOST_LOSS: f64 = 1.25;

fn main() -> Result<()> {
    let draw =
        |it: Family| (it.to_string(), Map::new(it.draw(Size::of(SIDE, SIDE), &mut Rng::new(0))));
    let mut maps = Vec::new();
    for file in std::env::args().skip(1).filter(|it| it != "--bench") {
        // Cargo runs a bench in its package's folder.
        let map =
            Map::read(File::open(Path::new("..").join(&file)).with_context(|| file.clone())?)?;
        maps.push((file, map));
    }
    if maps.is_empty() {
        maps.extend(Family::all().map(draw));
    }
    let (mut table, mut ratios) =
        (Table::new(1, ["map", "queue", "field", "speed-up"]), Vec::new());
    for (name, map) in maps {
        let [queue, ours] = medians(&map).with_context(|| name.clone())?;
        table.row([name, units::time(queue), units::time(ours), units::ratio(queue / ours)]);
        ratios.push(queue / ours);
    }
    let Ratios { mean, least, .. } = Ratios::of(ratios).context("there is no map")?;
    let verdict = if mean >= MEAN_GOAL && least * MOST_LOSS >= 1.0 { "met" } else { "MISSED" };
    let (mean, least, floor) = (units::ratio(mean), units::ratio(least), 1.0 / MOST_LOSS);
    Ok(writeln!(
        io::stdout(),
        "{table}\n\nmean {mean} (goal {MEAN_GOAL}x), worst {least} (goal {floor}x): {verdict}"
    )?)
}

/// The nanoseconds of the queue and of the library, from interleaved rounds.
fn medians(map: &Map) -> Result<[f64; 2]> {
    let (grid, rng) = (map.grid(), &mut Rng::new(0));
    let (island, mut queue, mut searcher) =
        (largest_island(grid), FieldQueue::new(grid), map.searcher());
    let mut samples = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        let source = rng.pick(&island).context("no cell is open")?;
        let start = Instant::now();
        black_box(&mut queue).search(source);
        let between = Instant::now();
        let field = black_box(searcher.field(&[source])?);
        samples[1].push(between.elapsed().as_nanos() as f64);
        samples[0].push((between - start).as_nanos() as f64);
        ensure!(
            grid.size().positions().all(|pos| field.get(pos) == queue.get(pos)),
            "the fields differ"
        );
    }
    Ok(samples.map(|it| quantile(&it, 0.5).expect("there are samples")))
}
