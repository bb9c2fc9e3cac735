//! The text forms of `routes`, as people save them and as they get them wrong.

use std::fs;

use gridbench_problems::{ParseError, Routes};

const PLAIN: &str = "2 3 2\n...\n.#.\n2 1 2 3\n1 2 1 2\n";
const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n...\n.@.\n";
const SCENARIO: &str =
    "version 1\n0\ta.map\t3\t2\t0\t1\t2\t1\t2.82\n1\ta.map\t3\t2\t1\t0\t1\t0\t0\n";
const OLDEST: &str = " 0 a.map 0 1 2 1 2.82\n 1 a.map 1 0 1 0 0\n";
const INSTANCE: &str = "2 3\n. . .\n. @ .\n2\n1 0 1 2\n0 1 0 1\n";

/// Reads `scenario` from the folder `root/scenarios/set`, from which the map is at `map_path`.
fn read(scenario: impl AsRef<[u8]>, map_path: &str) -> Result<Routes, ParseError> {
    let folder = tempfile::tempdir().unwrap();
    let set = folder.path().join("root/scenarios/set");
    let [map, file] = [map_path, "a.scen"].map(|name| set.join(name));
    fs::create_dir_all(set).unwrap();
    fs::create_dir_all(map.parent().unwrap()).unwrap();
    fs::write(map, MAP).unwrap();
    fs::write(&file, scenario).unwrap();
    Routes::read_file(file)
}

#[test]
fn every_form_gives_one_input_however_it_is_saved() {
    let clean: Routes = PLAIN.parse().unwrap();
    assert_eq!((clean.to_string().as_str(), clean.solve()), (PLAIN, vec![Some(4), Some(0)]));
    let no_length = &SCENARIO.replace("\t2.82", "").replace("\t0\t0\n", "\t0\n");
    let (no_version, version_0) =
        (&SCENARIO.replace("version 1\n", ""), &format!("version 0\n{OLDEST}"));
    for text in [PLAIN, SCENARIO, no_length, no_version, OLDEST, version_0, INSTANCE] {
        let wide: Vec<_> =
            format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read(wide, "a.map").as_ref(), Ok(&clean));
        for saved in [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{FEFF}\n{}", text.replace('\n', " \t\n\n")),
            text.replace('\t', "  "),
            text.replace(' ', "\t"),
            text.replace("version 1", "Version 1.0").replace("2.82", "2,82"),
            text.trim_end().to_owned(),
        ] {
            assert_eq!(read(&saved, "a.map").as_ref(), Ok(&clean), "{saved:?}");
        }
    }
}

#[test]
fn the_map_is_found_by_its_path_or_else_its_name() {
    for (named, path) in [
        ("maps/a.map", "maps/a.map"),
        ("maps/a.map", "a.map"),
        (r"maps\dao\a.map", "a.map"),
        ("my maps/level 2.map", "my maps/level 2.map"),
        ("8room.map", "8room.map"),
        ("maps/dao/a.map", "../../maps/dao/a.map"),
        ("maps/unscaled/a.map", "../../maps/set/a.map"),
        ("a.map", "../mapf-map/a.map"),
        ("a.map", "../a.map"),
    ] {
        for text in [SCENARIO, OLDEST] {
            assert_eq!(read(text.replace("a.map", named), path), PLAIN.parse(), "{named}");
        }
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    let plain = |old, new| PLAIN.replacen(old, new, 1);
    let scenario = |old, new| SCENARIO.replacen(old, new, 1);
    for (text, line, column, cause) in [
        (plain("2 1 2 3", "2 1 2 2"), 4, 5, "the goal of pair 1 of 2 is on a wall"),
        (plain("2 1 2 3", "2 1 2 4"), 4, 7, "off the map"),
        (plain("2 1 2 3", "0 1 2 3"), 4, 1, "off the map"),
        (plain("2 3 2", "2 3 3"), 6, 1, "pair 3 of 3, found the end of the input"),
        (plain("2 3 2", "2 3 1"), 5, 1, "left-over text"),
        (plain("2 3 2", "2 3 16777217"), 1, 5, "over the limit of 16777216 pairs"),
        (plain("2 3 2", "9000 9000 2"), 1, 1, "over the limit"),
        (plain("2 3 2", "2 3"), 4, 3, "the end of the line after the number of agents"),
        (plain("2 3 2", "2 3 x"), 1, 5, "no form that gridbench reads"),
        ("2 3\n...\n.#.\n".to_owned(), 1, 1, "a map with no pairs"),
        ("...\n.#.\n".to_owned(), 1, 1, "a map with no pairs"),
        (INSTANCE.replace("1 0 1 2", "1 0 1 1"), 5, 5, "the goal is on a wall, at row 1, column 1"),
        (INSTANCE.replace("1 0 1 2", "0 1 2 1"), 5, 5, "rows and columns may be swapped"),
        (INSTANCE.replace("\n2\n", "\n3\n"), 7, 1, "agent 3 of 3"),
        (OLDEST.replace("2 1 2.82", "2 2.82"), 1, 16, "expected a y"),
        ("\n".to_owned(), 2, 1, "empty"),
        (MAP.to_owned(), 1, 1, "a map with no pairs"),
        (scenario("version 1", "version 2"), 1, 9, "must be 0 or 1"),
        (scenario("a.map", "b.map"), 2, 3, "the map is missing"),
        (scenario("1\ta.map", "1\tb.map"), 3, 3, "a second map, \"b.map\""),
        (scenario("3\t2", "2\t3"), 2, 9, "another size"),
        (scenario("0\t1\t2\t1", "1\t1\t2\t1"), 2, 13, "the start is on a wall, at x 1, y 1"),
        (scenario("0\t1\t2\t1", "0\t1\t4294967296\t1"), 2, 17, "the goal is off the map"),
        (scenario("0\t1\t2\t1", "0\t-1\t2\t1"), 2, 15, "a whole number from 0"),
        (scenario("\t2.82", ""), 3, 1, "has 9 fields, and the first pair has 8"),
        (scenario("\t1\t2.82", ""), 2, 1, "6 or 7 numbers"),
        (scenario("2.82", "far"), 2, 21, "expected the length"),
        ("version 1\n".to_owned(), 2, 1, "no pair"),
    ] {
        let error = read(&text, "a.map").unwrap_err();
        assert_eq!((error.line(), error.column()), (line, column), "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert!(SCENARIO.parse::<Routes>().unwrap_err().to_string().contains("from a file"));
}

#[test]
fn a_scenarios_lengths_are_kept_as_written() {
    let routes = read(SCENARIO, "a.map").unwrap();
    let lengths = routes.listing().lengths.iter().map(ToString::to_string);
    assert_eq!(Vec::from_iter(lengths), ["2.82", "0"]);
}
