//! Proves the benchmarks' stored answers, with no search code from any variant.
//!
//! A way through a landmark is never shorter than the shortest. So two groups of cells are within a
//! limit of each other if, for some landmark, their two farthest distances from it add up to no more.
//! Groups that no landmark settles are halved. A single pair that is left gets a search, and the middle
//! of its path becomes a landmark.

use gridbench_generators::{Generate, Recipe};

use super::benchmarks::LOOPS;
use crate::{Grid, Problem, Size, Treasure};

/// The neighbours of each cell. Cells are numbered depth first, so close numbers are mostly close cells.
type Island = Vec<Vec<usize>>;

fn islands(grid: &Grid) -> Vec<Island> {
    let size = grid.size();
    let (mut numbers, mut islands) = (vec![None; size.cells()], Vec::new());
    for first in grid.open_cells() {
        let (mut stack, mut cells) = (vec![first], Vec::new());
        while let Some(pos) = stack.pop() {
            if numbers[size.index(pos)].is_none() {
                numbers[size.index(pos)] = Some(cells.len());
                cells.push(pos);
                stack.extend(grid.open_neighbours(pos));
            }
        }
        let neighbours =
            |&pos| grid.open_neighbours(pos).map(|it| numbers[size.index(it)].unwrap()).collect();
        islands.extend((!cells.is_empty()).then(|| cells.iter().map(neighbours).collect()));
    }
    islands
}

fn distances(island: &Island, source: usize) -> Vec<u32> {
    let (mut steps, mut queue, mut head) = (vec![u32::MAX; island.len()], vec![source], 0);
    steps[source] = 0;
    while let Some(&cell) = queue.get(head) {
        head += 1;
        for &next in &island[cell] {
            if steps[next] == u32::MAX {
                steps[next] = steps[cell] + 1;
                queue.push(next);
            }
        }
    }
    steps
}

/// Each group's farthest distance from `landmark`. Group 1 is the island, group `g` has the halves `2g`
/// and `2g + 1`, and the groups from `island.len()` on are its cells.
fn farthest_in_groups(island: &Island, landmark: usize) -> Vec<u32> {
    let mut farthest = [vec![0; island.len()], distances(island, landmark)].concat();
    for group in (1..island.len()).rev() {
        farthest[group] = farthest[2 * group].max(farthest[2 * group + 1]);
    }
    farthest
}

/// Whether two cells of `island` are more than `limit` steps apart.
fn has_pair_beyond(island: &Island, limit: u32) -> bool {
    let (cells, mut landmarks) = (island.len(), Vec::<Vec<u32>>::new());
    let mut waiting = vec![(1, 1)];
    while let Some((a, b)) = waiting.pop() {
        let (larger, other) = (usize::min(a, b), usize::max(a, b));
        if let Some(at) = landmarks.iter().position(|it| it[a] + it[b] <= limit) {
            // The next groups are close to these, so the same landmark is likely to serve.
            landmarks[..=at].rotate_right(1);
        } else if larger < cells {
            waiting.extend([(2 * larger, other), (2 * larger + 1, other)]);
        } else {
            let (steps, mut middle) = (distances(island, a - cells), b - cells);
            if steps.iter().any(|&it| it > limit) {
                return true;
            }
            for _ in 0..steps[middle] / 2 {
                middle = *island[middle].iter().min_by_key(|&&it| steps[it]).unwrap();
            }
            landmarks.push(farthest_in_groups(island, middle));
        }
    }
    false
}

fn assert_diameter(input: &Treasure, diameter: u64, name: &str) {
    let (islands, diameter) = (islands(input.grid()), diameter as u32);
    let is_beyond = |limit| islands.iter().any(|island| has_pair_beyond(island, limit));
    assert!(!is_beyond(diameter), "{name} has a path of over {diameter} steps");
    assert!(is_beyond(diameter - 1), "{name} has no path of {diameter} steps");
}

fn generated(family: &str, side: u32) -> Treasure {
    let recipe = Recipe::default().family(family.parse().unwrap()).size(Size::of(side, side));
    recipe.seed(0).run(Treasure::DEFAULT_MAP, Treasure::place).unwrap()
}

#[test]
fn the_proof_agrees_with_the_oracle() {
    for family in LOOPS.iter().map(|it| it.0).chain(["noise:land=60", "maze"]) {
        let input = generated(family, 23);
        let diameter = crate::naive::VARIANT.solve(&input).unwrap().to_i64();
        assert_diameter(&input, diameter as u64, family);
    }
}

#[test]
#[ignore = "slow: .ci/full runs it"]
fn the_stored_answers_are_the_diameters() {
    for &(family, answer) in LOOPS {
        assert_diameter(&generated(family, 1024), answer, family);
    }
}
