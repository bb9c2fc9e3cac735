//! `cargo bench --bench field -- [MAP...]`: a whole distance field against a padded queue search.
//!
//! A field is no problem's answer, so it has no variants, and is timed here. Both sides reuse their
//! buffers, and each call has another source.

use std::fs::File;
use std::hint::black_box;
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use gridbench_generators::{Family, Rng, largest_island};
use gridbench_measure::statistics::{Ratios, quantile};
use gridbench_measure::{Table, units};
use gridbench_problems::map::Field;
use gridbench_problems::{Grid, Map, Pos, Size};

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
        (largest_island(grid), Queue::new(grid), map.searcher());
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

/// The best plain search that keeps distances: walls around the map, and no branch for a cell.
struct Queue {
    stride: usize,
    open: Vec<u8>,
    unseen: Vec<u8>,
    distances: Vec<u32>,
    queue: Vec<u32>,
}

impl Queue {
    fn new(grid: &Grid) -> Self {
        let stride = grid.size().cols() as usize + 1;
        let mut open = vec![0; (grid.size().rows() as usize + 2) * stride];
        grid.open_cells()
            .for_each(|pos| open[(pos.row as usize + 1) * stride + pos.col as usize] = 1);
        let (distances, queue) = (vec![0; open.len()], vec![0; grid.open_count() + 1]);
        Self { stride, unseen: open.clone(), open, distances, queue }
    }

    fn cell(&self, pos: Pos) -> usize {
        (pos.row as usize + 1) * self.stride + pos.col as usize
    }

    fn search(&mut self, source: Pos) {
        let (source, stride) = (self.cell(source), self.stride);
        let (unseen, distances, queue) =
            (&mut self.unseen[..], &mut self.distances[..], &mut self.queue[..]);
        unseen.copy_from_slice(&self.open);
        distances.fill(Field::NO_WAY);
        (queue[0], unseen[source]) = (source as u32, 0);
        let (mut frontier, mut reached, mut level) = (0..1, 1, 0);
        while !frontier.is_empty() {
            for at in frontier.clone() {
                let cell = queue[at] as usize;
                distances[cell] = level;
                for next in [cell - stride, cell - 1, cell + 1, cell + stride] {
                    queue[reached] = next as u32;
                    reached += usize::from(std::mem::take(&mut unseen[next]));
                }
            }
            (frontier, level) = (frontier.end..reached, level + 1);
        }
    }

    fn get(&self, pos: Pos) -> Option<u32> {
        Some(self.distances[self.cell(pos)]).filter(|&it| it != Field::NO_WAY)
    }
}
