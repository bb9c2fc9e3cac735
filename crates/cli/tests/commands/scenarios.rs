//! Published scenarios, in every command that takes one.

use crate::common::Folder;

const MARSH: &str = "type octile\nheight 3\nwidth 3\nmap\n.@W\n.TW\n...\n";

/// A line for each pair, which is given as its four coordinates.
fn scenario(map: &str, pairs: &[&str]) -> String {
    let lines = pairs.iter().map(|pair| format!("0 {map} 3 3 {pair} 1.0\n"));
    format!("version 1\n{}", lines.collect::<String>())
}

#[test]
fn pairs_that_end_on_a_wall_are_left_out_and_keep_their_places() {
    let pairs = scenario("m.map", &["2 0 2 1", "0 0 2 2", "0 0 1 1", "0 1 0 0", "1 0 0 0"]);
    let folder = Folder::with(&[("m.map", MARSH), ("a.scen", &pairs), ("a.out", "-1 4 -1 1 -1")]);
    let note = "left out: 3 of 5, the first on line 2\n";
    for (command, part) in [
        ("solve routes a.scen", "-1\n4\n-1\n1\n-1\nnote"),
        ("solve routes a.scen --json", r#"[-1,4,-1,1,-1],"paths":[null,[[1,1],[2,1],[3,1],"#),
        ("solve routes a.scen --json", ",null,[[2,1],[1,1]],null]"),
        ("draw routes a.scen", "pair 4"),
        ("check routes a.scen", "answer file: 1 of 1"),
        ("check routes a.scen -- gridbench solve routes", "1 of 1 agree"),
        ("compare routes a.scen --variants tuned", "tuned"),
    ] {
        let printed = folder.run(&format!("gridbench {command}"), 0, &[part]);
        assert_eq!(printed.matches(note).count(), 1, "{printed}");
    }
    folder.write("a.out", "-1 4 -1 7 -1");
    folder.run("gridbench check routes a.scen", 1, &["1 for pair 4, from (2,1) to (1,1)"]);
}

#[test]
fn mostly_walls_suggest_swapped_axes() {
    let pairs = scenario("m.map", &["1 0 2 0", "2 1 1 0"]);
    let folder = Folder::with(&[("m.map", MARSH), ("a.scen", &pairs)]);
    folder.run("gridbench solve routes a.scen", 0, &["-1\n-1\n", "x and y may be swapped"]);
    for command in ["check", "draw", "compare"] {
        folder.run(&format!("gridbench {command} routes a.scen"), 0, &["2 of 2"]);
    }
}

#[test]
fn the_map_of_the_right_size_is_found_from_any_folder() {
    let folder = Folder::with(&[
        ("maps/game/m.map", "1 1\n.\n"),
        ("maps/game512/m.map", MARSH),
        ("scenarios/game512/a.scen", &scenario("maps/game/m.map", &["0 0 2 2"])),
    ]);
    for (from, file) in
        [(".", "scenarios/game512/"), ("scenarios/game512", ""), ("maps", "../scenarios/game512/")]
    {
        assert_eq!(
            folder.run(&format!("cd {from}; gridbench solve routes {file}a.scen"), 0, &[]),
            "4\n"
        );
    }
}

#[test]
fn agents_may_have_a_file_of_their_own() {
    let (agents, cells) = ("2\n0,0,2,2,\n0,0,0,1,\n", "2\n0\n8\n");
    let folder = Folder::with(&[("m.map", MARSH), ("a.agents", agents), ("b.agents", cells)]);
    folder.run("gridbench solve routes a.agents --map m.map", 0, &["4\n-1\n", "1 of 2"]);
    folder.run("gridbench solve routes a.agents", 2, &["needs --map"]);
    folder.run("gridbench solve routes b.agents --map m.map", 2, &["League of Robot Runners"]);
}
