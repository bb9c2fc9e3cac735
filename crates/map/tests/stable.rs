//! Names every stable item of this crate. Add to it, and never change what it holds.

use gridbench_map::{
    BadPosition, Diameter, Field, Grid, InvalidInput, MAX_CELLS, Map, ParseError, Pos, Prepared,
    Searcher, Size, SizeError,
};

/// Two rooms that a door at the bottom may join, and a lone cell.
fn rooms() -> Map {
    Map::from_bytes(Size::new(2, 5).unwrap(), &[1, 0, 1, 0, 9, 1, 0, 1, 0, 0]).unwrap()
}

#[test]
fn a_map_is_made_from_memory_or_text() {
    let size: Size = Size::new(2, 5).unwrap();
    let is_open = |pos: Pos| pos.col.is_multiple_of(2) && pos != Pos::new(1, 4);
    assert_eq!(Map::from_fn(size, is_open), rooms());
    assert_eq!(Map::new(Grid::from_fn(size, is_open)), rooms());
    assert_eq!("2 5\n.#.#.\n.#.##\n".parse(), Ok(rooms()));
    let error: InvalidInput = Map::from_bytes(size, &[1; 9]).unwrap_err();
    assert_eq!(
        (error.to_string().as_str(), error.position()),
        ("a 2x5 map has 10 cells, not 9", None)
    );
    let _: ParseError = Map::read(&b"2 5\n"[..]).unwrap_err();
    assert_eq!(Size::new(MAX_CELLS, 2), Err(SizeError::TooLarge));
    let Diameter { steps, .. } = rooms().diameter().unwrap();
    assert_eq!(steps, 1);
}

#[test]
fn a_prepared_map_answers_every_kind_of_question() -> Result<(), InvalidInput> {
    let [a, b, lone] = [0, 2, 4].map(|col| Pos::new(0, col));
    let shut: Prepared = rooms().prepare();
    let mut map: Map = shut.to_map();
    map.set_open(Pos::new(1, 1), true);
    let open = map.prepare();
    assert_eq!((shut.distance(a, b)?, open.distance(a, b)?), (None, Some(4u32)));
    assert_eq!(open.distances(&[(a, a), (b, a), (lone, a)])?, [Some(0u32), Some(4), None]);
    assert_eq!(open.around(Pos::new(1, 0), b)?, [Some(3u32), Some(4), None, None, Some(2)]);
    assert_eq!(open.next_step(a, b)?, Some(Pos::new(1, 0)));
    assert_eq!((open.next_step(b, b)?, open.next_step(a, lone)?), (None, None));
    assert_eq!(open.path(Pos::new(1, 1), b)?, Some(vec![Pos::new(1, 1), Pos::new(1, 2), b]));
    assert_eq!((open.path(a, lone)?, open.grid()), (None, map.grid()));
    assert!((1usize..1 << 16).contains(&open.bytes()) && format!("{open:?}").contains("Prepared"));

    let copy = open.clone();
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(open.distance(a, b), Ok(Some(4))));
        scope.spawn(move || assert_eq!(copy.distance(b, a), Ok(Some(4))));
    });
    Ok(())
}

#[test]
fn the_next_step_is_the_first_of_above_below_left_and_right() -> Result<(), InvalidInput> {
    let (open, middle) =
        (Map::from_fn(Size::new(3, 3).unwrap(), |_| true).prepare(), Pos::new(1, 1));
    for (goal, next) in [((0, 0), (0, 1)), ((2, 2), (2, 1)), ((1, 0), (1, 0)), ((1, 2), (1, 2))] {
        assert_eq!(
            open.next_step(middle, Pos::new(goal.0, goal.1))?,
            Some(Pos::new(next.0, next.1))
        );
    }
    Ok(())
}

#[test]
fn a_struct_holds_a_searcher_with_its_map() -> Result<(), InvalidInput> {
    struct Level(Searcher<'static>);
    let (mut level, [a, b]) = (Level(rooms().into_searcher()), [0, 1].map(|row| Pos::new(row, 0)));
    assert_eq!(level.0.nearest(a, &[Pos::new(0, 2), b])?, Some((b, 1)));
    let field: Field<'_> = level.0.field(&[a])?;
    assert_eq!(field.get(b), Some(1));
    assert_eq!(level.0.grid(), rooms().grid());
    Ok(())
}

#[test]
fn an_error_says_which_pair_and_position_were_bad() {
    let (map, [open, wall, beyond]) = (rooms(), [0, 1, 5].map(|col| Pos::new(0, col)));
    let fault = |error: InvalidInput| {
        let BadPosition { pos, is_off_map, index, .. } = error.position().unwrap();
        (pos, is_off_map, index)
    };
    let pairs = [(open, open), (open, wall)];
    assert_eq!(fault(map.prepare().distances(&pairs).unwrap_err()), (wall, false, Some(1usize)));
    assert_eq!(fault(map.searcher().distances(&pairs).unwrap_err()), (wall, false, Some(1)));
    assert_eq!(fault(map.searcher().field(&[beyond]).unwrap_err()), (beyond, true, Some(0)));
    assert_eq!(fault(map.prepare().around(beyond, open).unwrap_err()), (beyond, true, None));
}

#[test]
fn a_terrain_answers_every_kind_of_question() -> Result<(), InvalidInput> {
    use gridbench_map::{Moves, Terrain, TerrainField};

    let (size, moves) = (Size::new(1, 4).unwrap(), Moves::new(2, Some(3), true)?);
    assert_eq!((moves.straight(), moves.diagonal(), moves.cuts_corners()), (2u32, Some(3), true));
    assert_eq!(Moves::new(1, None, false), Ok(Moves::FOUR_WAYS));
    assert!(Moves::new(0, None, false).is_err() && Terrain::MAX_TOTAL == (1u32 << 31) - 1);
    let mut terrain = Terrain::from_fn(size, |pos| pos.col as u8 + 1, moves);
    let [a, b, wall, lone] = [0, 1, 2, 3].map(|col| Pos::new(0, col));
    terrain.set_cost(wall, 0);
    assert_eq!(terrain, Terrain::from_bytes(size, &[1, 2, 0, 4], moves)?);
    assert_eq!((terrain.size(), terrain.moves()), (size, moves));
    assert_eq!((terrain.cost(b), terrain.costs()), (2u8, &[1u8, 2, 0, 4][..]));

    assert_eq!((terrain.distance(a, b)?, terrain.distance(a, lone)?), (Some(4u32), None));
    assert_eq!(terrain.path(a, b)?, Some(terrain.path_to_closest(a, lone)?));
    assert_eq!(terrain.nearest(b, &[lone, a])?, Some((1usize, 2u32)));
    let field: TerrainField = terrain.field(&[a])?;
    assert_eq!((field.get(b), terrain.descend(&field, b)?), (Some(4u32), Some(vec![b, a])));
    let (near, mut totals) = (terrain.field_from(&[(a, 7)], Some(10))?, [0u32; 4]);
    near.write_to(&mut totals);
    assert_eq!((totals[1], near.to_vec()), (TerrainField::NO_WAY, totals.to_vec()));
    assert_eq!(near.reached().collect::<Vec<_>>(), [(a, 7)]);
    let fault = terrain.field(&[a, wall]).unwrap_err().position().unwrap();
    assert_eq!((fault.pos, fault.is_off_map, fault.index), (wall, false, Some(1)));
    Ok(())
}

#[test]
fn a_terrain_gives_lists_and_steps_toward_goals() -> Result<(), InvalidInput> {
    use gridbench_map::{Moves, Terrain, TerrainField, TerrainToward};

    let mut terrain =
        Terrain::from_bytes(Size::new(1, 4).unwrap(), &[1, 2, 0, 4], Moves::FOUR_WAYS)?;
    let [a, b, wall, lone] = [0, 1, 2, 3].map(|col| Pos::new(0, col));
    assert_eq!(terrain.distances(&[(a, b), (b, a), (a, lone)])?, [Some(2u32), Some(1), None]);
    assert_eq!(terrain.path_to_closest(wall, a)?, [wall, b, a]);
    assert_eq!(terrain.toward_from(&[(b, 7)], Some(8))?.distance(a)?, None);
    let toward: TerrainToward = terrain.toward(&[b])?;
    terrain.set_cost(b, 0);
    assert_eq!((toward.distance(a)?, toward.next_step(a)?), (Some(2u32), Some(b)));
    assert_eq!((toward.next_step(b)?, toward.next_step(lone)?), (None, None));
    let field: &TerrainField = toward.field();
    assert_eq!((field.get(a), toward.terrain().cost(b)), (Some(2), 2));
    assert!(toward.distance(wall).is_err() && terrain.bytes() > 4usize);
    Ok(())
}

#[test]
fn a_goal_has_a_table_that_borrows_or_shares_its_map() -> Result<(), InvalidInput> {
    let (prepared, goal) = (std::sync::Arc::new(rooms().prepare()), Pos::new(0, 0));
    let mut table: gridbench_map::Toward<&Prepared> = prepared.toward(goal)?;
    assert_eq!(
        (table.distance(Pos::new(1, 0))?, table.distance(Pos::new(0, 2))?),
        (Some(1u32), None)
    );
    assert!(table.distance(Pos::new(0, 1)).is_err() && prepared.toward(Pos::new(9, 0)).is_err());
    assert!(table.bytes() > 0usize && table.map().grid() == prepared.grid());
    let mut shared = gridbench_map::Toward::new(prepared.clone(), goal)?;
    assert_eq!(std::thread::spawn(move || shared.distance(goal)).join().unwrap(), Ok(Some(0)));
    Ok(())
}

#[test]
fn an_eight_way_map_answers_before_and_after_it_is_prepared() -> Result<(), InvalidInput> {
    use gridbench_map::{Length, Octile};
    let (size, [a, b, lone]) = (rooms().grid().size(), [0, 2, 4].map(|col| Pos::new(0, col)));
    let mut map = Octile::new(rooms().grid().clone());
    let others = [
        Octile::from_fn(size, |pos| map.grid().is_open(pos)),
        Octile::from_bytes(size, &[1, 0, 1, 0, 9, 1, 0, 1, 0, 0])?,
        Octile::read(&b"2 5\n.#.#.\n.#.##\n"[..]).unwrap(),
        "2 5\n.#.#.\n.#.##\n".parse().unwrap(),
    ];
    assert!(others.iter().all(|it| it.grid() == map.grid()));
    (0..2).for_each(|row| map.set_open(Pos::new(row, 1), true));
    for is_prepared in [false, true] {
        let length: Length = map.distance(a, Pos::new(1, 2))?.unwrap();
        assert_eq!((length.straight_steps(), length.diagonal_steps()), (1u32, 1u32));
        assert_eq!((length.to_f64(), length.to_string()), (1.0 + 2f64.sqrt(), "2.41421356".into()));
        assert_eq!(map.distances(&[(a, a), (a, lone)])?, [Some(Length::default()), None]);
        assert_eq!(
            (map.turns(a, b)?, map.path(a, b)?),
            (Some(vec![a, b]), Some(vec![a, Pos::new(0, 1), b]))
        );
        assert!(
            map.is_prepared() == is_prepared && map.bytes() > 0usize && length < length + length
        );
        assert_eq!(map.has_index(), is_prepared);
        map.prepare();
    }
    Ok(())
}

#[test]
fn a_unit_of_two_by_two_cells_needs_a_wider_door() -> Result<(), InvalidInput> {
    let map: Map = "4 6\n......\n...#..\n......\n......\n".parse().unwrap();
    let fits = |Pos { row, col }| {
        [(0, 0), (0, 1), (1, 0), (1, 1)]
            .iter()
            .all(|(down, right)| map.grid().is_open(Pos::new(row + down, col + right)))
    };
    let (large, from, to) = (Map::from_fn(map.grid().size(), fits), Pos::new(0, 0), Pos::new(0, 4));
    assert_eq!(
        (map.searcher().distance(from, to)?, large.searcher().distance(from, to)?),
        (Some(4), Some(8))
    );
    Ok(())
}

#[test]
fn a_map_answers_every_question_itself() -> Result<(), InvalidInput> {
    let (mut map, [a, b, lone]) = (rooms(), [0, 2, 4].map(|col| Pos::new(0, col)));
    assert_eq!((map.distance(a, b)?, map.has_index()), (None, false));
    map.set_open(Pos::new(0, 1), true);
    assert_eq!(map.distances(&[(a, b), (a, lone)])?, [Some(2u32), None]);
    assert_eq!(map.path(a, b)?, Some(vec![a, Pos::new(0, 1), b]));
    assert_eq!(map.next_step(a, b)?, Some(Pos::new(0, 1)));
    assert_eq!(map.nearest(a, &[lone, b])?, Some((1usize, 2u32)));
    let field: gridbench_map::MapField = map.field(&[a])?;
    assert_eq!((field.get(b), field.as_slice()[4]), (Some(2u32), gridbench_map::MapField::NO_WAY));
    assert_eq!(field.to_vec(), field.into_vec());

    map.prepare();
    assert!(map.has_index() && map.is_prepared());
    map.set_open(lone, false);
    assert!(!map.has_index() && !map.is_prepared());
    Ok(())
}
