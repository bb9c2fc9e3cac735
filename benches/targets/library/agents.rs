//! Agents walk to their goals in turns. Each turn, each asks for the distances around its cell, and steps
//! to the first neighbour that is nearer.

use std::collections::VecDeque;

use gridbench_problems::{Map, Pos};
use gridbench_search::padded::Padded;

/// With a prepared map, whose preparation is part of the work. Gives the sum of all that they were told.
pub fn by_index(map: &Map, agents: &[(Pos, Pos)]) -> u64 {
    let prepared = map.to_map().prepare();
    let toward = |&(_, goal): &(Pos, Pos)| prepared.toward(goal).expect("an open cell");
    let mut tables: Vec<_> = agents.iter().map(toward).collect();
    walk(agents, |agent, Pos { row, col }| {
        let five = [
            (row, col),
            (row.wrapping_sub(1), col),
            (row + 1, col),
            (row, col.wrapping_sub(1)),
            (row, col + 1),
        ];
        five.map(|(row, col)| {
            let pos = Some(Pos::new(row, col)).filter(|&pos| map.grid().is_open(pos))?;
            tables[agent].distance(pos).expect("an open cell")
        })
    })
}

/// With a table for each agent, as planners keep them: a search from its goal goes on whenever a
/// distance is missing.
pub fn by_tables(map: &Map, agents: &[(Pos, Pos)]) -> u64 {
    const UNSEEN: u32 = u32::MAX;
    let open = Padded::new(map.grid());
    let five = |cell: u32| [cell, cell - open.stride, cell + open.stride, cell - 1, cell + 1];
    let table = |&(_, goal): &(Pos, Pos)| {
        let mut steps = vec![UNSEEN; open.bytes.len()];
        steps[open.cell(goal) as usize] = 0;
        (steps, VecDeque::from([open.cell(goal)]))
    };
    let mut tables: Vec<_> = agents.iter().map(table).collect();
    walk(agents, |agent, pos| {
        let (steps, queue) = &mut tables[agent];
        five(open.cell(pos)).map(|cell| {
            (open.bytes[cell as usize] == 1).then_some(())?;
            while steps[cell as usize] == UNSEEN {
                let from = queue.pop_front()?;
                for &next in &five(from)[1..] {
                    if open.bytes[next as usize] == 1 && steps[next as usize] == UNSEEN {
                        steps[next as usize] = steps[from as usize] + 1;
                        queue.push_back(next);
                    }
                }
            }
            Some(steps[cell as usize])
        })
    })
}

fn walk(agents: &[(Pos, Pos)], mut around: impl FnMut(usize, Pos) -> [Option<u32>; 5]) -> u64 {
    let (mut walking, mut told): (Vec<_>, _) =
        (agents.iter().map(|it| it.0).enumerate().collect(), 0);
    while !walking.is_empty() {
        walking.retain_mut(|(agent, pos)| {
            let steps = around(*agent, *pos);
            told += steps
                .iter()
                .zip(1..)
                .map(|(steps, side)| side * u64::from(steps.unwrap_or(0)))
                .sum::<u64>();
            let Some(side) = (1..5).find(|&side| steps[side].is_some() && steps[side] < steps[0])
            else {
                return false;
            };
            let (down, right) = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)][side];
            *pos = Pos::new(pos.row.wrapping_add_signed(down), pos.col.wrapping_add_signed(right));
            true
        });
    }
    told
}
