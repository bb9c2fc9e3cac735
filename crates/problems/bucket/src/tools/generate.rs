//! Bucket inputs: a barn and a lake on the largest island, and perhaps one more rock.

use gridbench_generators::{Draft, Generate, RecipeError, Rng, Rock, largest_island};

use crate::{Bucket, JUDGE_SIDE, Pos};

impl Generate for Bucket {
    const DEFAULT_MAP: (&'static str, u32) = ("open", JUDGE_SIDE);

    fn place(Draft { mut map, recipe, rng }: Draft<'_>) -> Result<Self, RecipeError> {
        let size = map.size();
        let mut island = largest_island(&map);
        // A rock in a single row would cut the way.
        let is_bare = island.len() == size.cells() && size.rows().min(size.cols()) > 1;
        let rock =
            recipe.flag_value("rock")?.unwrap_or(if is_bare { Rock::Anywhere } else { Rock::None });
        let no_room =
            || RecipeError::new("the map has no room for the barn, the lake and the rock");

        let anchor = rng.pick(&island).ok_or_else(no_room)?;
        let (row, col) = match rock {
            Rock::InLine | Rock::Beyond if rng.chance(50) && size.cols() > 2 || size.rows() < 3 => {
                (Some(anchor.row), None)
            }
            Rock::InLine | Rock::Beyond => (None, Some(anchor.col)),
            Rock::Top => (Some(0), None),
            Rock::Bottom => (Some(size.rows() - 1), None),
            Rock::Left => (None, Some(0)),
            Rock::Right => (None, Some(size.cols() - 1)),
            _ => (None, None),
        };
        island
            .retain(|pos| row.is_none_or(|it| it == pos.row) && col.is_none_or(|it| it == pos.col));
        let (barn, lake, stone) = choose_cells(&mut island, rock, rng).ok_or_else(no_room)?;
        if let Some(stone) = stone {
            map.set_open(stone, false);
        }
        Self::new(map, barn, lake).map_err(RecipeError::new)
    }
}

/// The barn, the lake and the rock. The first two touch only if many draws find nothing else.
fn choose_cells(cells: &mut [Pos], rock: Rock, rng: &mut Rng) -> Option<(Pos, Pos, Option<Pos>)> {
    const DRAWS: u32 = 64;
    let mut draw = || {
        let count = if rock == Rock::None { 2 } else { 3 };
        let chosen = rng.sample(cells, (cells.len() >= count).then_some(count)?);
        if !matches!(rock, Rock::None | Rock::Anywhere) {
            chosen.sort_unstable();
            if rng.chance(50) {
                chosen.reverse();
            }
            if rock != Rock::Beyond {
                chosen.swap(1, 2);
            }
            if rng.chance(50) {
                chosen.swap(0, 1);
            }
        }
        Some((chosen[0], chosen[1], chosen.get(2).copied()))
    };
    let apart = (0..DRAWS).filter_map(|_| draw()).find(|(barn, lake, _)| barn.manhattan(*lake) > 1);
    apart.or_else(draw)
}
