//! Checks `tuned` distances against a Moving AI scenario file: `scenario MAP SCENARIO`.
//!
//! Scenario lengths allow diagonal steps, so they hold here only on maps that leave no room for
//! one. Each pair is posed as a farm and as a taxi ride, which `tuned` solves by different methods.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Write};

use gridbench_problems::taxi::Passenger;
use gridbench_problems::{Answer, Bucket, Grid, Pos, Problem, Taxi, Treasure};
use rayon::prelude::*;

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

fn main() -> Result<()> {
    let [_, map, scenario] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: scenario MAP SCENARIO".into());
    };
    let (map, scenario) = (Treasure::read(File::open(map)?)?, fs::read_to_string(scenario)?);
    let pairs: Vec<_> = scenario.lines().skip(1).filter(|line| !line.trim().is_empty()).collect();
    if pairs.is_empty() {
        return Err("the scenario has no pairs".into());
    }
    pairs
        .par_iter()
        .try_for_each(|line| check(map.grid(), line).map_err(|error| format!("{error}: {line}")))?;
    Ok(writeln!(io::stdout(), "{} distances agree", pairs.len())?)
}

fn check(grid: &Grid, line: &str) -> Result<()> {
    let [.., x, y, goal_x, goal_y, length] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err("too few fields".into());
    };
    let start = Pos::new(y.parse()?, x.parse()?);
    let destination = Pos::new(goal_y.parse()?, goal_x.parse()?);
    let steps: u64 = length.parse()?;
    let cows = Bucket::new(grid.clone(), start, destination)?.solve();
    let fuel =
        Taxi::new(grid.clone(), start, steps, vec![Passenger { start, destination }])?.solve();
    if (cows, fuel) != (Answer::Value(steps - 1), Answer::Value(2 * steps)) {
        return Err(format!("{cows} cows and {fuel} fuel do not fit {steps} steps").into());
    }
    Ok(())
}
